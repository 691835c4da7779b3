"""Time the parser's share of a correction: the repair, and then the new probabilities.

Each parse gets gold pins from the root downwards. Each gold tree, as if imported, gets the
runner-up supertag of its root. Times are the processor's, with the network's scores cached.

TAGSTUDIO_DATA=… OMP_NUM_THREADS=1 python benchmarks/repairing.py
"""

import os
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np

from tagstudio.operations import correcting
from tagstudio.operations.parsing import default_parser
from tagstudio.operations.sources import read_sentences
from tagstudio.plugin import Pin, PinConflict, Syntax, derive
from tagstudio.tag import edits
from tagstudio.tag.pins import choice_pin

TIMES: dict[str, list[float]] = defaultdict(list)


def timed(name: str, work: Callable[..., object], *arguments: object) -> object:
    started = time.process_time()
    with suppress(PinConflict):
        try:
            return work(*arguments)
        finally:
            TIMES[name].append(1000 * (time.process_time() - started))
    return None


def correct(name: str, syntax: Syntax, pin: Pin) -> Syntax | None:
    correction = correcting.Correction("", replace(syntax, pins=(*syntax.pins, pin)), pin)
    result = timed(f"{name}: repair", correcting.repair, correction)
    if not isinstance(result, tuple):
        return None
    timed(f"{name}: probabilities", default_parser().weigh, result[0])
    return result[0]  # type: ignore[no-any-return]


def main() -> None:
    data, parser = Path(os.environ["TAGSTUDIO_DATA"]), default_parser()
    short = [s for s in read_sentences(data / "masc/dev.mrg") if 0 < len(s.words) <= 40][::8]
    long = [s for s in read_sentences(data / "craft/dev.tree") if 90 <= len(s.words) <= 110][:5]
    for name, sentences in (("up to 40 words", short), ("about 100 words", long)):
        for sentence in sentences:
            syntax = parser.parse(sentence.words).layers["syntax"]
            assert sentence.syntax
            assert isinstance(syntax, Syntax)
            gold, odds = derive(sentence.syntax), parser.weigh(syntax)
            root = gold.heads.index(0) + 1
            other = next(
                tag for tag, _ in odds.supertags[root - 1] if tag != gold.entry(root).supertag
            )
            imported = replace(sentence.syntax, derivation=gold, baseline=gold)
            correct(f"{name}, imported", imported, Pin(root, other))
            while syntax and (wrong := edits.differing(derive(syntax), gold)):
                token = min(wrong, key=lambda token: len(list(gold.ancestry(token))))
                syntax = correct(f"{name}, parsed", syntax, choice_pin(gold, token))
    for name, times in TIMES.items():
        median, p95, most = np.percentile(times, [50, 95, 100])
        print(f"{name:42}{len(times):5}  median {median:6.1f}  p95 {p95:6.1f}  most {most:6.1f} ms")


if __name__ == "__main__":
    main()
