"""How long the error report takes: `python benchmarks/debugging.py PROJECT`.

The project needs gold trees and a parser's proposals: `tagstudio import`, then `tagstudio parse`.
"""

import pickle
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtWidgets import QApplication

from tagstudio.operations.debugging import compare_sides, sides
from tagstudio.ui.parsers.reports import Reports


@contextmanager
def timed(what: str) -> Iterator[None]:
    start = time.process_time()
    yield
    print(f"{what:<52}{(time.process_time() - start) * 1000:>9,.0f} ms")


def main(path: Path) -> None:
    application, pane = QApplication(["", "-platform", "offscreen"]), Reports()
    pane.show()
    with timed("background: list the authors"):
        gold, system, *_ = sides(path)["syntax"]
    with timed("background: first 600 sentences"):
        compare_sides(path, "syntax", gold, system, 600)
    with timed("background: all sentences"):
        compare_sides(path, "syntax", gold, system)
    with timed("background: again, as after a correction"):
        sent = pickle.dumps(compare_sides(path, "syntax", gold, system))
    with timed("window: receive the report"):
        report = pickle.loads(sent)
    with timed(f"window: show {len(report.sentences):,} sentences"):
        pane.show_report(report)
        application.processEvents()
    for row, title in enumerate(report.tables):
        with timed(f"window: show {title}"):
            pane.titles.setCurrentRow(row)
            application.processEvents()


if __name__ == "__main__":
    main(Path(sys.argv[1]))
