"""Time copying, merging, bulk edits and eight writers at once.

python benchmarks/teams.py TREES.mrg [POSTGRESQL_URL]

The trees are repeated up to 50,000 sentences. The URL must name a database without a project.
"""

import multiprocessing
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tagstudio.addresses import locate
from tagstudio.model.graph import Graph, Instance
from tagstudio.operations.importing import import_files
from tagstudio.operations.sharing import copy_project, merge_copies
from tagstudio.store import Project

SENTENCES, CHANGED, WRITERS, EDITS = 50_000, 5_000, 8, 500


@contextmanager
def timed(what: str) -> Iterator[None]:
    wall, cpu = time.perf_counter(), time.process_time()
    yield
    print(f"{what}: {time.perf_counter() - wall:.1f} s ({time.process_time() - cpu:.1f} s of CPU)")


def graph(concept: object) -> Graph:
    return Graph((Instance("x", str(concept)),))


def write(path: Path, number: int) -> float:
    """Edit one sentence without a pause, and return the longest that an edit took."""
    longest = 0.0
    with Project.open(path, annotator=f"writer {number}") as project:
        for step in range(EDITS):
            start = time.perf_counter()
            project.edit(project.view(number), "graph", graph(step), "Edit")
            longest = max(longest, time.perf_counter() - start)
    return longest


def main(trees: Path, address: str | None, folder: Path) -> None:
    path, copy = folder / "lead.tagstudio", folder / "copy.tagstudio"
    each = import_files(folder / "count.tagstudio", [trees]).sentences
    (folder / "all.mrg").write_text(trees.read_text() * -(-SENTENCES // each))
    print(f"{import_files(path, [folder / 'all.mrg']).sentences:,} sentences")
    if address:
        with timed("Copy to the server"):
            copy_project(path, address)
        path = locate(address)
    with timed("Send out a copy"):
        copy_project(path, copy, "bo")
    with Project.open(copy) as project:
        views = [view for view, _ in zip(project.views(), range(CHANGED), strict=False)]
        with timed(f"Change {CHANGED:,} sentences at once"):
            project.edit_many([(view, "graph", graph("bo")) for view in views], "Change")
    with timed("Merge them back"):
        merge_copies(path, [copy])
    pool = multiprocessing.get_context("spawn").Pool(WRITERS)
    with timed(f"{WRITERS} writers, {EDITS} edits each"), pool:
        waits = pool.starmap(write, [(path, number + 1) for number in range(WRITERS)], 1)
    with Project.open(path) as project:
        stored = sum(each.author.startswith("writer") for each in project.activity())
    print(f"{stored:,} edits stored; the slowest took {max(waits):.2f} s")


if __name__ == "__main__":
    with TemporaryDirectory() as temporary:
        main(Path(sys.argv[1]), next(iter(sys.argv[2:]), None), Path(temporary))
