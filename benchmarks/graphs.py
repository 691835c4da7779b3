"""How still the graph editor's picture stays, and how quickly it follows an edit.

python benchmarks/graphs.py CORPORA
"""

import gc
import math
import os
import random
import statistics
import sys
import tempfile
import time
from itertools import combinations
from pathlib import Path

from tagstudio.amr.commands import run_command
from tagstudio.drawing import GraphNotes, Text
from tagstudio.drawing.graph import arrange, arranged_scene
from tagstudio.operations.sources import read_sentences

CORPORA = {"Little Prince dev": "amr-little-prince/dev.txt", "Bio dev": "amr-bio/dev.txt"}
FAR = 20  # pixels, which is stricter than points


def new_edges(graph, chance):
    """Commands that add an edge to a new node, to a constant, and to a node that is there."""
    source, target = (chance.choice(graph.instances).variable for _ in range(2))
    return [f"{source} :ARG9 believe-01", f"{source} :ARG8 -", f"{source} :ARG7 {target}"]


def overlaps(arrangement):
    labels = [shape.box for shape in arranged_scene(arrangement).shapes if isinstance(shape, Text)]
    return sum(one.meets(other) for one, other in combinations(labels, 2))


def moved(before, after):
    nodes = [box.key for box in before.boxes if box.kind in ("instance", "constant")]
    distances = [math.dist(before.places[key].centre, after.places[key].centre) for key in nodes]
    return sum(distance > FAR for distance in distances), len(nodes)


def stillness(name, path):
    chance, notes, counts, overlapping = random.Random(1), GraphNotes(), [], 0
    for sentence in read_sentences(path):
        graph, before = sentence.graph, arrange(sentence.graph, notes=notes)
        overlapping += overlaps(before)
        for command in new_edges(graph, chance):
            graph = run_command(graph, command).graph
            after = arrange(graph, notes=notes, earlier=before)
            counts.append((*moved(before, after), moved(before, arrange(graph, notes=notes))[0]))
            before = after
        overlapping += overlaps(before)
    far, nodes, afresh = map(sum, zip(*counts, strict=True))
    print(
        f"{name}: {far / nodes:.1%} of nodes move over 20 points in {len(counts):,} edits "
        f"({afresh / nodes:.1%} if laid out afresh); {overlapping} labels overlap"
    )


def large_graph(size):
    chance, graph = random.Random(2), run_command(None, "top and").graph
    for number in range(1, size):
        source, target = (chance.choice(graph.instances).variable for _ in range(2))
        extra = f" :mod {target}" if number % 10 == 0 else ""
        graph = run_command(graph, f"{source} :op{number} protein{extra}").graph
    return graph


def timings(corpora, folder):
    from PySide6.QtWidgets import QApplication

    from tagstudio.formats.penman import format_graph
    from tagstudio.operations.frames import load_frames
    from tagstudio.operations.importing import import_files
    from tagstudio.operations.rendering import View
    from tagstudio.store import Project
    from tagstudio.ui import theme
    from tagstudio.ui.window import MainWindow

    load_frames(corpora / "propbank-frames/rolesets.jsonl.gz")
    large = folder / "large.amr"
    large.write_text(f"# ::snt Many proteins .\n{format_graph(large_graph(200))}\n")
    import_files(folder / "bio.tagstudio", [corpora / CORPORA["Bio dev"], large])
    app = QApplication([])
    theme.apply(app, dark=False)
    window = MainWindow()
    window.show()
    window.take(Project.open(folder / "bio.tagstudio"))
    editor, chance, times = window.annotate.tabs.tab(View.GRAPH).editor, random.Random(1), {}

    def timed(title, step, *arguments):
        start, cpu = time.perf_counter(), time.thread_time()
        step(*arguments)
        app.processEvents()  # paints
        times.setdefault(title, []).append((time.perf_counter() - start, time.thread_time() - cpu))

    app.processEvents()
    gc.freeze()  # as the application does once it has started
    last = window.desk.count
    for number in [*range(1, last), *[last, 1] * 5]:
        corpus = "200 nodes" if number == last else "Bio dev"
        timed(f"Next graph, {corpus}", window.desk.go, number)
        edge = chance.choice(new_edges(window.desk.sentence.graph, chance))
        timed(f"Edit stored and repainted, {corpus}", editor.run, edge)
        window.desk.change(window.desk.project.undo)
    window.quit()
    for title, pairs in times.items():
        wall, cpu = (statistics.quantiles(each, n=20) for each in zip(*pairs, strict=True))
        print(
            f"{title}: median {wall[9] * 1000:.0f} ms, 95th percentile {wall[18] * 1000:.0f} ms "
            f"({cpu[18] * 1000:.0f} ms of CPU time)"
        )


if __name__ == "__main__":
    for name, path in CORPORA.items():
        stillness(name, Path(sys.argv[1]) / path)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["TAGSTUDIO_HOME"] = folder
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
        timings(Path(sys.argv[1]), Path(folder))
