"""Accuracy and speed of the roles parser, with gold tokens, on one thread.

    TAGSTUDIO_DATA=… python benchmarks/roles.py [--split test] [--model DIR]

For the run without supertags, give a model that `train roles --no-supertags` made.
"""

import argparse
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from accuracy import DATA, tagstudio

from tagstudio.operations.garbage import seldom_collecting
from tagstudio.operations.parsing import load_parser
from tagstudio.operations.sources import read_sentences
from tagstudio_builtins.supertagging.tagger import Supertagger

SHOWN = ("role_precision", "role_recall", "role_f1", "role_span_f1", "predicate_f1", "sense")


def with_words(split, folder):
    """Fill in PropBank's masked words. The few sentences that do not line up are left out."""
    skeleton, out = DATA / f"propbank-ewt/{split}.gold_skel.gz", folder / f"{split}.jsonl"
    words = DATA / f"ud-english-ewt/en_ewt-ud-{split}.conllu"
    program = Path(sys.executable).with_name("tagstudio")
    subprocess.run([program, "convert", skeleton, "--words", words, "-o", out], capture_output=True)
    return out


def accuracy(name, gold, model, folder):
    out = folder / f"out{gold.suffix}"
    for how, options in (("predicates given", ["--given-predicates"]), ("end to end", [])):
        tagstudio("parse", gold, "--parser", "roles", "--model", model, "-o", out, *options)
        scores = tagstudio("evaluate", gold, out)
        listed = ", ".join(f"{key} {scores[key]:.2f}" for key in SHOWN if key in scores)
        print(f"{name}, {how}: {listed}", flush=True)


def speed(gold, model):
    """Once the tagger has run, the encoder remembers the sentence; its own layers run again."""
    parser, tagger = load_parser("roles", model), Supertagger("accurate")
    sentences = [sentence.words for sentence in read_sentences(gold)]
    moments = []
    with seldom_collecting():
        for words in sentences:
            moments.append([time.process_time()])
            for work in (tagger.score, tagger.score, parser.parse):
                work(words)
                moments[-1].append(time.process_time())
    tagging, again, rest = (sum(m[n + 1] - m[n] for m in moments) for n in range(3))
    words = sum(map(len, sentences))
    print(f"{words / (rest - again):,.0f} words a second, supertagging apart; target 2,000")
    print(f"{words / (tagging + rest - again):,.0f} with the encoder and the supertagger")


if __name__ == "__main__":
    options = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    options.add_argument("--split", choices=("dev", "test"), default="dev")
    options.add_argument("--model", default="roles")
    split, model = vars(options.parse_args()).values()
    with tempfile.TemporaryDirectory() as name:
        propbank = with_words(split, Path(name))
        accuracy("PropBank EWT", propbank, model, Path(name))
        propositions = DATA / f"up-english-ewt/en_ewt-up-{split}.conllu"
        accuracy("Universal Propositions", propositions, model, Path(name))
        speed(propbank, model)
