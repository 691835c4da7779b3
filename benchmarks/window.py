"""Time the window: launch, moving and editing, from key press to finished paint.

    TAGSTUDIO_DATA=… xvfb-run -s "-screen 0 1440x900x24" python benchmarks/window.py [PROJECT]

PROJECT is one that `large_projects.py` has made, and a copy of it is edited. Without it, pin and
repair is timed on small projects.

Times are wall time, and include the commit to disk.
"""

import os
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from itertools import islice
from multiprocessing import get_context
from pathlib import Path

from PySide6.QtCore import QEventLoop, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tagstudio.formats import ReadOptions
from tagstudio.operations.correcting import next_to_check
from tagstudio.operations.importing import import_files
from tagstudio.operations.parsing import parse_project
from tagstudio.operations.rendering import View
from tagstudio.operations.sources import read_sentences
from tagstudio.store import Project
from tagstudio.tag import derive
from tagstudio.tag.edits import differing
from tagstudio.ui import theme
from tagstudio.ui.app import spare_collections
from tagstudio.ui.editing import head_edit, supertag_edit
from tagstudio.ui.window import MainWindow

# The real command, which reports and stops once a sentence has been painted.
LAUNCH = """
import os, sys
from tagstudio.cli import main
from tagstudio.ui.canvas import Canvas
from PySide6.QtCore import QTimer
paint = Canvas.drawBackground
def watched(canvas, *arguments):
    paint(canvas, *arguments)
    if canvas.drawing:
        QTimer.singleShot(0, lambda: os._exit(0))
Canvas.drawBackground = watched
main(sys.argv[1:])
"""


def time_launch(project: Path) -> None:
    times = []
    for _ in range(5):
        started = time.perf_counter()
        subprocess.run(
            [sys.executable, "-c", LAUNCH, project], check=True, stderr=subprocess.DEVNULL
        )
        times.append(time.perf_counter() - started)
    median = statistics.median(times)
    print(f"launch to a sentence: median {median:.2f} s, slowest {max(times):.2f} s")


class Stopwatch:
    def __init__(self, window: MainWindow) -> None:
        self.window, self.times = window, defaultdict(list)

    def time(self, name: str, action, *arguments) -> None:
        started, corrector = time.perf_counter(), self.window.corrector
        action(*arguments)
        was_repairing = corrector.is_repairing
        QApplication.processEvents()
        self.times[name].append(time.perf_counter() - started)
        if was_repairing:
            self.wait(lambda: not corrector.is_repairing)
            self.times[f"{name}, and its repair"].append(time.perf_counter() - started)
        self.rest()

    def wait(self, condition) -> None:
        while not condition():
            QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
        QApplication.sendPostedEvents()  # which paints

    def rest(self) -> None:
        QApplication.processEvents()
        self.wait(lambda: not self.window.corrector.worker.current)

    def press(self, name: str, key: Qt.Key, modifier=Qt.KeyboardModifier.NoModifier) -> None:
        self.time(name, QTest.keyClick, self.window.annotate.canvas, key, modifier)

    def report(self) -> None:
        for name, times in self.times.items():
            median, high = statistics.median(times), statistics.quantiles(times, n=20)[-1]
            figures = f"median {1000 * median:5.1f} ms   95th {1000 * high:5.1f} ms"
            print(f"{name:44} {figures}   of {len(times)}")


def time_syntax(watch: Stopwatch, sentences: int) -> None:
    window, chance = watch.window, random.Random(0)
    for _ in range(200):
        watch.time("jump to a sentence", window.desk.go, chance.randint(1, sentences - 2))
        watch.press("next sentence", Qt.Key.Key_Down)
        count = len(window.desk.sentence.words)
        if count < 2:
            continue
        token, head = chance.sample(range(1, count + 1), 2)
        watch.time("select a word", window.desk.select, token)
        watch.press("choose a supertag", Qt.Key.Key_2)
        watch.press("undo", Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
        watch.time("re-attach", window.annotate.canvas.attached.emit, token, head)
        watch.press("undo", Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
        watch.press("accept and advance", Qt.Key.Key_Return)


def time_pins(watch: Stopwatch, folder: Path, name: str, gold: list) -> None:
    """Parse the sentences, and put their first mistakes right from the root downwards."""
    window, path, text = watch.window, folder / f"{len(gold)}.tagstudio", folder / "words.txt"
    text.write_text("".join(" ".join(each.words) + "\n" for each in gold), encoding="utf-8")
    import_files(path, [text], ReadOptions(lines=True, tokenized=True))
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:  # as in the window
        pool.submit(parse_project, path).result()
    window.take(Project.open(path))
    for number, right in enumerate(gold, 1):
        window.desk.go(number)
        watch.rest()
        for _ in range(4):
            shown = window.desk.derivation
            wrong = set(differing(shown, right))
            token = next_to_check(shown, set(range(1, len(right.entries) + 1)) - wrong)
            if token is None:
                break
            window.desk.select(token)
            watch.rest()
            entry = right.entry(token)
            edit = head_edit(token, entry.attachment.head)
            if entry.supertag != shown.entry(token).supertag:
                edit = supertag_edit(token, entry.supertag)
            watch.time(name, window.corrector.correct, edit)


def sample(path: Path, lengths: range, count: int) -> list:
    fitting = (each for each in read_sentences(path) if len(each.words) in lengths)
    return [derive(each.syntax) for each in islice(fitting, count)]


def time_other_layers(watch: Stopwatch, dependencies: int, graphs: int) -> None:
    window = watch.window
    window.desk.go(dependencies)
    for _ in range(200):
        watch.press("next sentence, EWT train", Qt.Key.Key_Down)
    window.desk.go(graphs)
    editor = window.annotate.tabs.tab(View.GRAPH).text.field
    for _ in range(200):
        watch.press("next graph, Bio dev", Qt.Key.Key_Down)
        editor.setPlainText(editor.text[:-1] + " :polarity -)")
        watch.time("edit a graph, Bio dev", window.desk.leaving.emit)


def time_project(watch: Stopwatch, folder: Path, original: Path) -> None:
    path = Path(shutil.copy(original, folder))
    time_launch(path)
    watch.window.take(Project.open(path))
    watch.wait(lambda: watch.window.corrector.ready)
    print(f"{watch.window.desk.count:,} sentences")
    _, dependencies, *_, graphs = watch.window.desk.project.documents()
    time_syntax(watch, dependencies.first)
    time_other_layers(watch, dependencies.first, graphs.first)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["TAGSTUDIO_HOME"] = folder
        theme.apply(QApplication([]))
        window = MainWindow()
        window.show()
        window.activateWindow()
        spare_collections()
        watch = Stopwatch(window)
        if sys.argv[1:]:
            time_project(watch, Path(folder), Path(sys.argv[1]))
        else:
            data = Path(os.environ["TAGSTUDIO_DATA"])
            usual = sample(data / "masc/dev.mrg", range(2, 41), 2000)[::8]
            longest = sample(data / "craft/dev.tree", range(90, 111), 8)
            time_pins(watch, Path(folder), "pin, up to 40 words", usual)
            time_pins(watch, Path(folder), "pin, 90 to 110 words", longest)
        watch.report()
        window.close()


if __name__ == "__main__":
    main()
