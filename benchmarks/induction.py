"""The time and memory of `tagstudio induce`, and how well and how fast its model parses.

    python benchmarks/induction.py --raw RAW... --gold TREEBANK...

Without --raw it scores the bundled model. Each treebank is scored four ways: sentences of up to
ten words and of any length, without and with punctuation.
"""

import argparse
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tagstudio.operations.sources import read_sentences
from tagstudio_builtins.induced import BUNDLED, SHORT
from tagstudio_builtins.induced.experiment import arcs_right, short_sentences
from tagstudio_builtins.induced.parser import InducedParser


def induce(raw: list[str], folder: str) -> None:
    started = time.perf_counter()
    command = [sys.executable, "-c", "from tagstudio.cli import main; main()", "induce"]
    subprocess.run([*command, *raw, "-o", folder], check=True)
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    size = sum(path.stat().st_size for path in Path(folder).iterdir())
    print(
        f"induce: {time.perf_counter() - started:.0f} s, {used.ru_utime + used.ru_stime:.0f} s of "
        f"CPU, {used.ru_maxrss / 1e6:.2f} GB; the model is {size / 1e6:.1f} MB"
    )


def score(parser: InducedParser, treebank: str) -> None:
    sentences = list(read_sentences(treebank))
    print(f"{treebank}: directed accuracy of ours, left and right")
    for most, punctuation in ((SHORT, False), (SHORT, True), (None, False), (None, True)):
        golds = short_sentences(sentences, most, punctuation)
        started = time.process_time()
        parses = list(parser.parse_many(gold.words for gold in golds))
        seconds, words = time.process_time() - started, sum(len(gold.words) for gold in golds)
        systems = (
            [parse.layers["dependencies"].heads for parse in parses],
            [[*range(2, len(gold.words) + 1), 0] for gold in golds],
            [range(len(gold.words)) for gold in golds],
        )
        right = [
            sum(arcs_right(gold.heads, heads)[0] for gold, heads in zip(golds, trees, strict=True))
            for trees in systems
        ]
        print(
            f"  {most or 'any':>3} words, {'with' if punctuation else 'no':>4} punctuation:",
            *(f"{100 * count / words:5.1f}" for count in right),
            f" {words / seconds:,.0f} words a second",
        )


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--raw", nargs="+")
    options.add_argument("--gold", nargs="+", default=[])
    given = options.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        if given.raw:
            induce(given.raw, folder)
        parser = InducedParser(folder if given.raw else BUNDLED)
        parser.parse(["Ready", "."])
        for treebank in given.gold:
            score(parser, treebank)


if __name__ == "__main__":
    main()
