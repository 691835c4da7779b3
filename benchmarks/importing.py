"""Time importing MASC train as a whole process, beside NLTK merely reading it.

    TAGSTUDIO_DATA=… python benchmarks/importing.py [--tenfold]

Then time what the window asks of the resulting project. Peak memory needs a POSIX system.
"""

import argparse
import gzip
import importlib.util
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from tagstudio.model.syntax import Syntax
from tagstudio.model.tree import Tree
from tagstudio.operations import recutting
from tagstudio.store import Project, SentenceView
from tagstudio.tag import default_rules

TAGSTUDIO = [sys.executable, "-c", "from tagstudio.cli import main; main()"]
NLTK_READ = """
import sys
from nltk.corpus.reader import BracketParseCorpusReader
print(sum(1 for _ in BracketParseCorpusReader(sys.argv[1], sys.argv[2]).parsed_sents()), "trees")
"""


def time_process(name: str, command: list[str | Path], folder: Path) -> None:
    started = time.perf_counter()
    process = subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        env=os.environ | {"NLTK_DATA": str(folder)},  # NLTK reads only from its data folders
    )
    assert process.stdout
    output = process.stdout.read().strip()
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{name} failed:\n{output}")
    seconds, cpu = time.perf_counter() - started, usage.ru_utime + usage.ru_stime
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    said = output.splitlines()[-1].replace(f"{folder}{os.sep}", "")
    print(f"{name:22} {seconds:6.2f} s  {cpu:6.2f} s CPU  {megabytes:5.0f} MB  {said}")


def time_calls(name: str, call: Callable[[int], object], sentences: int, calls: int = 200) -> None:
    chance, walls, cpus = random.Random(0), [], []
    for _ in range(calls):
        wall, cpu = time.perf_counter(), time.process_time()
        call(chance.randint(1, sentences))
        walls.append(1000 * (time.perf_counter() - wall))
        cpus.append(1000 * (time.process_time() - cpu))
    wall, cpu = (statistics.quantiles(times, n=20)[-1] for times in (walls, cpus))
    print(f"  {name:20} {wall:6.1f} ms {cpu:6.1f} ms CPU at the 95th percentile")


def split_token(project: Project, view: SentenceView) -> None:
    recutting.edit_token(project, view, 2, ["a", "b"], default_rules())


def split_sentence(project: Project, view: SentenceView) -> None:
    recutting.split_sentence(project, view, 5, default_rules())


def on_a_long_sentence(
    project: Project, edit: Callable[[Project, SentenceView], None], number: int
) -> None:
    views = map(project.view, range(number, project.count()))
    edit(project, next(view for view in views if len(view.bare.words) > 10))


def time_project(path: Path) -> None:
    with Project.open(path) as project:

        def edit(number: int) -> None:
            view = project.view(number)
            assert view.sentence.syntax and view.sentence.syntax.tree
            wrapped = Syntax(Tree("X", (view.sentence.syntax.tree,)))
            project.edit(view, "syntax", wrapped, "Wrap the tree")

        count = project.count()
        time_calls("open", lambda _: Project.open(path).close(), count)
        time_calls("read a sentence", lambda number: project.view(number).sentence, count)
        time_calls("list 100 rows", lambda number: project.rows(number, 100), count)
        time_calls("filter by text", lambda number: project.matches(str(number)), count, 20)
        time_calls("read and edit", edit, count)
        time_calls("undo", lambda _: project.undo(), count)
        for name, recut in ("split a token", split_token), ("split a sentence", split_sentence):
            time_calls(name, partial(on_a_long_sentence, project, recut), count - 100, 20)
        time_calls("stream every tree", lambda _: sum(1 for _ in project.stream("syntax")), 1, 2)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tenfold", action="store_true", help="also try ten times the size")
    tenfold = parser.parse_args().tenfold
    masc = Path(os.environ["TAGSTUDIO_DATA"]) / "masc" / "train.mrg.gz"
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        plain, large = folder / "train.mrg", folder / "tenfold.mrg"
        plain.write_bytes(gzip.decompress(masc.read_bytes()))
        if importlib.util.find_spec("nltk"):
            time_process("NLTK reads", [sys.executable, "-c", NLTK_READ, name, plain.name], folder)
        if tenfold:
            with large.open("wb") as stream:
                stream.writelines([plain.read_bytes(), b"\n"] * 10)
        for file in [masc, large] if tenfold else [masc]:
            project = folder / f"{file.stem}.tagstudio"
            time_process(
                "import (target 5 s)" if file == masc else "import tenfold",
                [*TAGSTUDIO, "import", project, file],
                folder,
            )
            time_process("export", [*TAGSTUDIO, "export", project, "-o", folder / "out"], folder)
            time_project(project)


if __name__ == "__main__":
    main()
