"""The chunk parser's accuracy and speed on MASC, and what each of its parts is worth.

    TAGSTUDIO_DATA=… python benchmarks/chunking.py [--split test] [--variants EPOCHS]

Speed is that of `tagstudio parse` on one thread, with reading, tagging and writing.
`--variants` also trains four models for that many epochs each, and scores them on dev.
"""

import argparse
import os
import tempfile
from pathlib import Path

from accuracy import DATA, tagstudio

MASC = DATA / "masc"
ROUNDS = 3
VARIANTS = ("", "window", "no-transitions", "no-history")


def main():
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--split", choices=("dev", "test"), default="dev")
    options.add_argument("--variants", type=int, metavar="EPOCHS")
    given = options.parse_args()
    os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"
    with tempfile.TemporaryDirectory() as folder:
        gold, out = MASC / f"{given.split}.mrg", Path(folder, "out.mrg")
        runs = [tagstudio("parse", gold, "--parser", "chunk", "-o", out) for _ in range(ROUNDS)]
        speed = max(run["words"] / run["seconds"] for run in runs)
        scores = tagstudio("evaluate", gold, out)
        shown = ", ".join(f"{name} {scores[name]:.1f}" for name in ("f1", "exact"))
        print(f"MASC {given.split}: {shown}, {speed:,.0f} words a second")
        for variant in VARIANTS if given.variants else ():
            data = "--train", MASC / "train.mrg.gz", "--dev", MASC / "dev.mrg"
            how = "--epochs", str(given.variants), *(("--variant", variant) if variant else ())
            scores = tagstudio("train", "chunk", *data, *how, "-o", Path(folder, f"m-{variant}"))
            print(f"{variant or 'sentence':<16}dev f1 {scores['f1']:.1f}")


if __name__ == "__main__":
    main()
