"""Search against NLTK's tgrep: `python benchmarks/searching.py PROJECT`.

Import MASC train and CRAFT train and dev into the project. NLTK's trees are in memory before its
clock starts, while our time includes reading the project. Times are this process's CPU time, but
the last column is the wall time until the window lists a first match, with its worker running.
"""

import gc
import sys
import time
from pathlib import Path

from nltk import ParentedTree, tgrep
from PySide6.QtWidgets import QApplication

from tagstudio.operations.corpus import open_corpus
from tagstudio.operations.searching import Query, Search
from tagstudio.store import Project
from tagstudio.ui.window import MainWindow

PATTERNS = (
    "NP < PP",
    "NP",
    "VP << (PP < (IN < with))",
    "S < (/^NP/ $.. VP) !< ADVP",
    "/^VB/ . /^NP/",
    "NP [< NN | < NNS] > PP",
    "SBAR <, (IN < whether)",
    "NN < zebrafish",
)


def as_nltk(tree) -> ParentedTree:
    return ParentedTree(tree.label, [tree.word] if tree.word else [*map(as_nltk, tree.children)])


def address(part) -> tuple[int, ...]:
    """A word has its tag's address here, and one of its own in NLTK."""
    return part.key + (1,) * (part.kind == "leaf")


def first_results(path: Path) -> dict[str, float]:
    application, window, waits = QApplication(["", "-platform", "offscreen"]), MainWindow(), {}
    window.show()
    window.take(Project.open(path))
    window.bring_forward("Search")
    tab = window.page("Search")

    def wait(condition) -> None:
        while not condition():
            application.processEvents()
            time.sleep(0.001)

    for pattern in PATTERNS:
        wait(lambda: not (tab.worker.current or window.corrector.worker.current))
        start = time.perf_counter()
        tab.ask(Query(pattern))
        wait(lambda: tab.listing.lines.rowCount() or not tab.stream.is_running)
        waits[pattern] = time.perf_counter() - start
        tab.stream.stop()
    window.close()
    return waits


def main(path: Path) -> None:
    waits = first_results(path)
    with open_corpus(path) as corpus:
        trees = {e.number: as_nltk(e.value("syntax").tree) for e in corpus.entries("syntax")}
        gc.freeze()  # neither side should pay for collections that walk NLTK's trees
        print(f"{len(trees):,} trees")
        print(f"{'':<30}{'matches':>9}{'same':>6}{'NLTK s':>8}{'ours s':>8}{'times':>7}{'ms':>6}")
        for pattern in PATTERNS:
            start = time.process_time()
            theirs = list(tgrep.tgrep_positions(pattern, trees.values()))
            middle = time.process_time()
            ours = [(m.number, address(m.parts[0])) for m in Search(corpus, Query(pattern))]
            slow, quick = middle - start, time.process_time() - middle
            pairs = zip(trees, theirs, strict=True)
            expected = [(number, tuple(n + 1 for n in at)) for number, its in pairs for at in its]
            print(
                f"{pattern:<30}{len(ours):>9,}{ours == expected!s:>6}{slow:>8.2f}{quick:>8.2f}"
                f"{slow / quick:>7.1f}{waits[pattern] * 1000:>6.0f}"
            )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
