"""Time building and painting scenes: python benchmarks/drawing.py CORPORA

Times are the process's CPU time, with each sentence drawn for the first time.
"""

import statistics
import sys
import time
from pathlib import Path

from PySide6.QtWidgets import QApplication

from tagstudio.drawing import graph_scene, supertags_scene, tree_scene
from tagstudio.model.graph import Edge, Graph, Instance
from tagstudio.model.limits import MAX_GRAPH_NODES
from tagstudio.operations.sources import read_sentences
from tagstudio.tag import derive
from tagstudio.ui import pictures, theme
from tagstudio.ui.canvas import Canvas
from tagstudio.ui.painting import measure


def report(name, cases):
    """Time each case: a list of drawing functions, each with its value and its own canvas."""
    canvases = [Canvas() for _ in cases[0]]
    for canvas in canvases:
        canvas.resize(1000, 380)
        canvas.show()
    QApplication.processEvents()
    times = []
    for case in cases:
        start = time.process_time()
        for canvas, (draw, value) in zip(canvases, case, strict=True):
            canvas.show_scene(draw(value, measure))
            canvas.select(1)
            canvas.viewport().repaint()
        times.append(1000 * (time.process_time() - start))
    median, slow = statistics.median(times), statistics.quantiles(times, n=20)[-1]
    print(f"{name} ({len(times)}): median {median:.1f} ms, 95th percentile {slow:.1f} ms")


def largest_graph():
    nodes = range(MAX_GRAPH_NODES)
    edges = [Edge(f"v{n // 3}", ":op", f"v{n}", defines=True) for n in nodes[1:]]
    edges += [Edge(f"v{n}", ":ARG0", f"v{n * 7 % len(nodes)}") for n in nodes[::5]]
    return Graph(tuple(Instance(f"v{n}", "and") for n in nodes), tuple(edges))


def main(corpora):
    pictures.start_qt()
    theme.apply(QApplication.instance(), dark=False)
    long = [s.syntax for s in read_sentences(corpora / "masc/dev.mrg") if 42 <= len(s.words) <= 48]
    report(
        "Supertags and tree, MASC dev, 42 to 48 words",
        [[(supertags_scene, derive(syntax)), (tree_scene, syntax.tree)] for syntax in long],
    )
    graphs = [sentence.graph for sentence in read_sentences(corpora / "amr-bio/dev-aligned.txt")]
    report("Graph, Bio dev", [[(graph_scene, graph)] for graph in graphs])
    report(f"Graph of {MAX_GRAPH_NODES:,} nodes", [[(graph_scene, largest_graph())]] * 20)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
