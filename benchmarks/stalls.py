"""Find what blocks the window, on a copy of a project that `large_projects.py` has made.

    xvfb-run -s "-screen 0 1440x900x24" python benchmarks/stalls.py PROJECT [PART...]

The parts are opening, moving, editing, extremes and memory; the default is the first three.
A stall is the main thread's CPU time in one turn of the event loop, so a busy machine changes it
little. Beside it is that turn's wall time, which includes waiting for the disk.
"""

import multiprocessing
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication, QDialog

from tagstudio.operations.importing import import_files
from tagstudio.store import Project
from tagstudio.ui import theme
from tagstudio.ui.app import spare_collections
from tagstudio.ui.editing import head_edit
from tagstudio.ui.window import MainWindow
from tagstudio.ui.worker import Worker

PATIENCE = 2.0  # seconds that background work is watched for, before the next action
DIALOGS = (
    *("export", "go", "add", "palette", "assign", "labels", "send a copy", "annotator"),
    *("search", "build", "experiments train"),
)
FILTERS = "e", "in spite of", "is:accepted", "is:flagged", "has:comment", "is:mine", ""


class Detector:
    def __init__(self, window: MainWindow) -> None:
        self.window, self.desk = window, window.desk
        self.stalls: dict[str, tuple[float, float]] = {}

    def turn(self, name: str) -> None:
        cpu, wall = time.thread_time(), time.perf_counter()
        QApplication.processEvents()
        stall = time.thread_time() - cpu, time.perf_counter() - wall
        self.stalls[name] = max(stall, self.stalls.get(name, (0, 0)))

    def do(self, name: str, action: Callable[[], object], least: float = 0.03) -> None:
        """Act, and watch until the workers have answered, or for as long as patience lasts."""
        QTimer.singleShot(0, action)
        self.turn(name)
        started, workers = time.monotonic(), self.window.findChildren(Worker)
        while (waited := time.monotonic() - started) < PATIENCE:
            self.turn(name)
            if waited > least and not any(worker.current for worker in workers):
                return
            time.sleep(0.005)
        for worker in workers:
            worker.cancel()

    def run(self, command: str, name: str = "") -> None:
        self.do(name or command, self.window.commands[command].trigger)
        for dialog in self.window.findChildren(QDialog):
            self.do(f"close {command}", dialog.reject)

    def go(self, number: int, name: str = "jump") -> None:
        self.do(name, partial(self.desk.go, number))

    def report(self) -> None:
        ranked = sorted(self.stalls.items(), key=lambda item: item[1], reverse=True)
        over = sum(cpu >= 0.1 for _, (cpu, _) in ranked)
        print(f"{over} of {len(ranked)} kinds of action block the window for 100 ms. The longest:")
        for name, (cpu, wall) in ranked[: max(25, over)]:
            print(f"{name:44} {1000 * cpu:7.0f} ms CPU {1000 * wall:7.0f} ms")


def opening(watch: Detector) -> None:
    """Show everything for the first time, then change the theme of all that has been built."""
    names = list(watch.window.commands)
    for name in DIALOGS:
        watch.do("select a word", partial(watch.desk.select, 1))
        watch.run(name)
    for kind in " tab", " panel", " layout", " layout", " workspace", " page":
        for name in names:
            if name.endswith(kind) and name not in ("next page", "previous page"):
                watch.run(name)
    for name in "Annotate workspace", "dark", "light":
        watch.run(name)


def moving(watch: Detector) -> None:
    chance = random.Random(0)
    for document in watch.desk.project.documents():
        for _ in range(5):
            watch.go(document.first + chance.randrange(document.size))
            watch.run("next")
    for name in "doubtful sentence", "my sentences":
        watch.run(name)
    for text in FILTERS:
        typing = partial(watch.window.sentences.filter.setText, text)
        watch.do(f"filter by “{text}”", typing, least=0.3)
        watch.run("next", "next, filtered")


def editing(watch: Detector) -> None:
    """Edit just past the annotated top of the longest document, where much is renumbered."""
    views = watch.desk.project.numbered(range(watch.desk.count // 50, watch.desk.count))
    here = next(view.number for view in views if len(view.bare.words) > 12)
    edits = "rank 2", "accept", "flag", "delete token", "split sentence", "join sentences"
    for name in (*edits, "later", "delete"):
        watch.go(here)
        watch.do("select a word", partial(watch.desk.select, 5))
        watch.run(name)
        watch.run("undo", f"undo {name}")


def extremes(watch: Detector) -> None:
    """Draw and edit the longest tree and the largest graph that are allowed."""
    file = watch.desk.project.path.with_name("extreme.mrg")
    clause = "(S (NP-SBJ (DT the) (JJ old) (NN cat)) (VP (VBD sat) (PP (IN on) (NP (NNS mats)))))"
    file.write_text("".join(f"(S {' (CC and) '.join([clause] * n)})\n" for n in (14, 43, 142)))
    graphs = file.with_suffix(".amr")
    branch = ":op{0} (w{0} / want-01 :ARG0 (b{0} / boy) :ARG1 (g{0} / go-02 :ARG0 b{0}))".format
    wide = (" ".join(map(branch, range(1, n))) for n in (67, 200, 660))
    graphs.write_text("".join(f"# ::snt Boys want to go.\n(a / and {each})\n\n" for each in wide))
    import_files(file.with_suffix(".tagstudio"), [file, graphs])
    watch.do("open", lambda: watch.window.take(Project.open(file.with_suffix(".tagstudio"))))
    for number, size in enumerate(("100 words", "300 words", "1,000 words"), 1):
        watch.run("Tree tab", f"show {size}")
        watch.go(number, f"show {size}")
        watch.do(f"select among {size}", partial(watch.desk.select, 2))
        watch.do(f"edit {size}", partial(watch.window.corrector.correct, head_edit(2, 10)))
        watch.run("undo", f"undo at {size}")
        watch.run("Step by step page", f"trace {size}")
        watch.run("Annotate workspace", f"show {size}")
    for number, size in enumerate(("200 nodes", "600 nodes", "2,000 nodes"), 4):
        watch.go(number, f"show {size}")


def megabytes(pid: int) -> float:
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(pid)])) / 1024


def memory(watch: Detector) -> None:
    """View 5,000 sentences, with a word selected so that the parser is asked about each."""
    chance = random.Random(1)
    for viewed in range(1, 5001):
        watch.desk.go(chance.randint(1, watch.desk.count))
        watch.desk.select(1 if watch.desk.sentence.words else None)
        watch.turn("view")
        while watch.window.corrector.worker.current:
            QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
        if viewed in (500, 1000, 2000, 3000, 4000, 5000):
            children = [round(megabytes(each.pid)) for each in multiprocessing.active_children()]
            own = megabytes(os.getpid())
            print(f"{viewed:,}: the window {own:.0f} MB, its processes {children}", flush=True)


def main() -> None:
    parts = {each.__name__: each for each in (opening, moving, editing, extremes, memory)}
    with tempfile.TemporaryDirectory(dir=Path(sys.argv[1]).parent) as folder:
        os.environ["TAGSTUDIO_HOME"] = folder
        path = shutil.copy(sys.argv[1], folder)
        theme.apply(QApplication([]))
        watch = Detector(window := MainWindow())
        spare_collections()
        watch.do("first paint", window.show, least=0.5)
        window.activateWindow()
        watch.do("open", lambda: window.take(Project.open(path)))
        print(f"{window.desk.count:,} sentences")
        while not window.corrector.ready:
            watch.do("start the parser", lambda: None)
        for name in sys.argv[2:] or list(parts)[:3]:
            parts[name](watch)
        watch.do("close", window.close)
        watch.report()


if __name__ == "__main__":
    main()
