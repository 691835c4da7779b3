"""BLEU and CPU time of generation and of the pipeline.

    python benchmarks/generation.py [--model DIR] [--pipeline] AMR...

For each file: BLEU with and without the language model, then the read-back's time and the number of
graphs whose negations or names it lacks. With --pipeline, the round trip's BLEU under each ranking.
"""

import argparse
import statistics
import time
from itertools import product

from tagstudio.generation.faithfulness import omissions
from tagstudio.operations import paraphrasing
from tagstudio.operations.generating import bleu, load_generator
from tagstudio.operations.sources import read_sentences


def generation(generator, sentences):
    references = list(map(str, sentences))
    for name, each in (("with", generator), ("without", generator.without_language_model())):
        outputs = [each.generate(sentence.graph)[0].sentence for sentence in sentences]
        print(f"  BLEU {name} the language model: {bleu(outputs, references):.1f}")


def read_back(generator, sentences):
    literal, times, lacking = generator.literal(), [], 0
    for sentence in sentences:
        start = time.process_time()
        [output] = literal.generate(sentence.graph)
        times.append((time.process_time() - start) * 1000)
        lacking += bool(omissions(sentence.graph, output.words))
    median, high = statistics.median(times), statistics.quantiles(times, n=20)[-1]
    print(f"  read-back: median {median:.0f} ms, 95th percentile {high:.0f} ms; {lacking} lacking")


def round_trip(model, sentences):
    references = list(map(str, sentences))
    for acceptor, language in product((True, False), repeat=2):
        pipeline = paraphrasing.Pipeline(
            generator=model, trees=1, uses_acceptor=acceptor, uses_language_model=language
        )
        outputs = [paraphrasing.paraphrase(pipeline, s.words).best.sentence for s in sentences]
        score = bleu(outputs, references)
        print(f"  round trip, acceptor {acceptor}, language model {language}: BLEU {score:.1f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("files", nargs="+")
    parser.add_argument("--model")
    parser.add_argument("--pipeline", action="store_true")
    options = parser.parse_args()
    start = time.process_time()
    generator = load_generator(options.model)
    print(f"loading: {time.process_time() - start:.2f} s")
    for path in options.files:
        sentences = [sentence for sentence in read_sentences(path) if sentence.graph]
        print(f"{path}: {len(sentences):,} graphs")
        read_back(generator, sentences)
        generation(generator, sentences)
        if options.pipeline:
            round_trip(options.model, sentences)
