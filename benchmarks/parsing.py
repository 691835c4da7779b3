"""Score and time the bundled parser through the commands, with gold tokens.

TAGSTUDIO_DATA=… OMP_NUM_THREADS=1 python benchmarks/parsing.py
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

TAGSTUDIO = [sys.executable, "-c", "from tagstudio.cli import main; main()"]


def command(*arguments: object) -> dict[str, float]:
    words = [*TAGSTUDIO, *map(str, arguments), "--json"]
    return json.loads(subprocess.run(words, check=True, capture_output=True).stdout)


def main() -> None:
    data = Path(os.environ["TAGSTUDIO_DATA"])
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder) / "parsed.mrg"
        for name in ("masc/dev.mrg", "craft/dev.tree"):
            run = command("parse", data / name, "-o", out)
            scores = command("evaluate", data / name, out)
            figures = (
                f"{key} {scores[key]:.1f}" for key in ("f1", "exact", "supertag", "uas", "las")
            )
            print(f"{name:16}", *figures, f"{run['words'] / run['seconds']:,.0f} words/s", sep="  ")


if __name__ == "__main__":
    main()
