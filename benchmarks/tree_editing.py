"""From a key to the repainted tree, in the trees-only layout: `python benchmarks/tree_editing.py`.

The sentences are imported, so that no repair follows; `window.py` times those.
"""

import os
import statistics
import tempfile
import time
from pathlib import Path

from PySide6.QtWidgets import QApplication

from tagstudio.operations.importing import import_files
from tagstudio.store import Project
from tagstudio.ui.window import MainWindow

CLAUSE = (
    "(S (NP (DT the) (NN owl)) (VP (VBD saw) (NP (DT a) (NN bat))"
    " (PP (IN in) (NP (DT the) (JJ old) (NN barn)))) (, ,))"
)
STEPS = ("tree right", "tree widen", "tree remove", "undo")


def main(folder: Path) -> None:
    os.environ["TAGSTUDIO_HOME"] = str(folder)
    application, window = QApplication(["", "-platform", "offscreen"]), MainWindow()
    (folder / "a.mrg").write_text("".join(f"(S {CLAUSE * n})\n" for n in (4, 10, 100)))
    import_files(folder / "a.tagstudio", [folder / "a.mrg"])
    window.show()
    window.take(Project.open(folder / "a.tagstudio"))
    window.bring_forward("Trees only")
    for number in (1, 2, 3):
        window.desk.go(number)
        times: dict[str, list[float]] = {step: [] for step in STEPS}
        for _ in range(9):
            window.desk.select(3)
            for step in STEPS:
                start = time.process_time()
                window.commands[step].trigger()
                application.processEvents()
                times[step].append((time.process_time() - start) * 1000)
        medians = (f"{step} {statistics.median(ms):.0f} ms" for step, ms in times.items())
        print(f"{len(window.desk.sentence.words)} words:", ", ".join(medians))
    window.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(Path(name))
