"""How fast the amr parser drafts, ranks and learns, and what a project's graphs teach it.

python benchmarks/amr_drafts.py TRAIN DEV
"""

import sys
import time
from pathlib import Path

from tagstudio.analysis.smatch import smatch
from tagstudio.operations.parsing import load_parser
from tagstudio.operations.sources import read_sentences


def timed(work):
    start = time.process_time()
    return work(), time.process_time() - start


def main(*paths):
    train, dev = (list(read_sentences(Path(path))) for path in paths)
    parser = load_parser("amr")

    def score():
        drafts = [parse.layers["graph"] for parse in parser.parse_many(s.words for s in dev)]
        return zip((sentence.graph for sentence in dev), drafts, strict=True)

    pairs, seconds = timed(score)
    words = sum(len(sentence.words) for sentence in dev)
    print(f"bundled: Smatch {smatch(pairs):.1f}, {words / seconds:,.0f} words a second")
    _, seconds = timed(lambda: [parser.rank_graphs(sentence.words, 10) for sentence in dev[:30]])
    print(f"ten best graphs: {1000 * seconds / 30:.0f} ms a sentence")
    for count in (1, 20, 100, 400, 401):
        _, seconds = timed(lambda count=count: parser.learn_graphs(train[:count]))
        print(f"{count} accepted: Smatch {smatch(score()):.1f}, learnt in {seconds:.2f} s")


if __name__ == "__main__":
    main(*sys.argv[1:])
