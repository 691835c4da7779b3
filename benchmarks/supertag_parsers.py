"""Words a second of the parsers that read supertags, on one core.

    python benchmarks/supertag_parsers.py [--sentences N]

Supertagging is done beforehand. The time covers the search, the derivation and the Penn tree.
For accuracy, run `tagstudio compare-parsers masc/test.mrg`.
"""

import argparse
import os
import time
from itertools import islice
from pathlib import Path

from tagstudio.operations.parsing import load_parser
from tagstudio.operations.sources import read_sentences

DEV = Path(os.environ["TAGSTUDIO_DATA"]) / "masc/dev.mrg"


def apart_from_supertagging(parser, sentences):
    def timed(words, outputs):
        ranking, start = parser.tagger.ranking(outputs), time.process_time()
        parser.finish(words, parser.attach(ranking), outputs)
        return time.process_time() - start

    return sum(map(len, sentences)) / sum(parser.tagger.map(timed, sentences))


def main():
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--sentences", type=int)
    worded = (sentence.words for sentence in read_sentences(DEV) if sentence.words)
    sentences = list(islice(worded, options.parse_args().sentences))
    words = [word for sentence in sentences for word in sentence]
    for name in ("chart", "arc-eager"):
        parser = load_parser(name)
        print(f"{name}: {apart_from_supertagging(parser, sentences):,.0f} words a second")
        for length in (100, 1_000):
            speed = apart_from_supertagging(parser, [words[:length]])
            print(f"  on one sentence of {length:,} words: {speed:,.0f}")
    parser, start = load_parser("maxent"), time.process_time()
    count = sum(len(parse.layers["syntax"].tree.words) for parse in parser.parse_many(sentences))
    print(f"maxent, with supertagging: {count / (time.process_time() - start):,.0f}")


if __name__ == "__main__":
    main()
