"""Time the Grammar workspace on a project: python benchmarks/grammar.py PROJECT

Times are CPU time. Those marked "window" are spent on the window's thread, the rest beside it.
"""

import os
import sys
import tempfile
import time
from collections import deque
from pathlib import Path

from PySide6.QtCore import QSize

from tagstudio.operations import browsing
from tagstudio.operations.embedding import EVERY, Space
from tagstudio.ui import pictures
from tagstudio.ui.embeddings.plot import PlotView
from tagstudio.ui.grammar.gallery import Gallery


def timed(what, work):
    start = time.process_time()
    result = work()
    print(f"{what:<46}{1000 * (time.process_time() - start):>9,.0f} ms")
    return result


def main(project: Path) -> None:
    source = browsing.Source(project)
    timed("count", lambda: deque(browsing.count(project), 0))
    timed("count again", lambda: deque(browsing.count(project), 0))
    timed("count in a later launch", lambda: deque(browsing.Census(project).count(), 0))
    for search in ("", "NP1 PP", "passive", "rel:0", '"give"', ""):
        asked = source, search, "category", None, "commonest"
        listing = timed(f"search {search!r}", lambda asked=asked: browsing.browse(*asked))
    trees = listing.trees
    print(f"{len(trees):,} supertags, {sum(tree.frequency for tree in trees):,} words")
    timed("words and examples", lambda: browsing.uses(source, trees[0], None))
    plots = [
        timed(
            f"plot {n or 'all'}", lambda n=n: browsing.in_space(source, lambda s: s.plot(n, EVERY))
        )
        for n in (300, None)
    ]
    timed("analogy test", lambda: browsing.in_space(source, Space.tests))

    pictures.start_qt()
    gallery, view = Gallery("Trees", QSize(146, 150)), PlotView()
    for widget in (gallery, view):
        widget.resize(900, 700)
        widget.show()
    gallery.fill(trees[:40])
    gallery.grab()  # which loads the fonts
    timed("window: list every tree", lambda: (gallery.fill(trees), gallery.grab()))
    timed("window: scroll to unseen trees", lambda: (gallery.scrollToBottom(), gallery.grab()))
    for plot in plots:
        points = f"{len(plot.trees):,} points"
        timed(f"window: draw {points}", lambda plot=plot: (view.show_plot(plot), view.grab()))
        timed("window: zoom", lambda: (view.zoom_in(), view.grab()))
        timed("window: point at one", lambda: (view.choose(30), view.grab()))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:  # where the count is cached
        os.environ["TAGSTUDIO_HOME"] = home
        main(Path(sys.argv[1]))
