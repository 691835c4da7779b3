"""Processes killed at random moments, and several writing at once."""

import random
import subprocess
import sys
import time
from collections import Counter

import pytest

from tagstudio.model.graph import Graph, Instance
from tagstudio.store import Project

pytestmark = pytest.mark.slow

EDIT_FOREVER = """
import itertools, pathlib, sys
from tagstudio.model.graph import Graph, Instance
from tagstudio.store import Project

project = Project.open(pathlib.Path(sys.argv[1]), annotator=sys.argv[2])
view = project.view(int(sys.argv[3]))
start = int(view.sentence.graph.instances[0].concept) if view.sentence.graph else 0
for step in itertools.count(start + 1):
    view = project.edit(view, "graph", Graph((Instance("x", str(step)),)), str(step)).view
    print(step, flush=True)
"""
IMPORT = """
import pathlib, sys
from tagstudio.operations.importing import import_files

def report(done, total):
    print(done, flush=True)

import_files(pathlib.Path(sys.argv[1]), [pathlib.Path(sys.argv[2])], progress=report)
"""


EDIT_500_TIMES = """
import sys
from tagstudio.model.graph import Graph, Instance
from tagstudio.store import Project

project = Project.open(sys.argv[1], annotator=sys.argv[2])
print("ready", flush=True)
sys.stdin.readline()
for step in range(500):
    project.edit(project.view(step % 3 + 1), "graph", Graph((Instance("x", str(step)),)), "Edit")
"""


def start(script, *arguments):
    command = [sys.executable, "-c", script, *map(str, arguments)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stdin=subprocess.PIPE, text=True)


def kill(process):
    """Kill a process that must still be running, and return the numbers it has yet to deliver."""
    assert process.poll() is None
    process.kill()
    with process:
        return [int(line) for line in process.stdout if line.endswith("\n")]


def last_step(path, annotator, number):
    with Project.open(path, annotator=annotator) as project:
        project.verify()
        step = project.view(number).sentence.graph.instances[0].concept
        assert project.next_undo() == step, "an edit and its history entry go together"
        return int(step)


def test_killing_two_editors_loses_no_acknowledged_edit(project):
    chance = random.Random(0)
    for _ in range(4):
        editors = {name: start(EDIT_FOREVER, project.path, name, name) for name in "12"}
        firsts = {name: int(editor.stdout.readline()) for name, editor in editors.items()}
        time.sleep(chance.uniform(0, 0.1))
        acknowledged = {name: max([firsts[name], *kill(editors[name])]) for name in editors}

        for name, step in acknowledged.items():
            assert last_step(project.path, name, int(name)) - step in (0, 1)


def test_eight_processes_making_500_edits_each_lose_none_and_all_get_turns(project):
    names = [f"annotator {number}" for number in range(8)]
    for name in names:  # or each first edit would race with the colleague's graph that it shows
        with Project.open(project.path, annotator=name) as own:
            graph = Graph((Instance("x", name),))
            own.edit_many([(view, "graph", graph) for view in own.views()], "Start")
    editors = [start(EDIT_500_TIMES, project.path, name) for name in names]
    for editor in editors:
        editor.stdout.readline()
    for editor in editors:
        print(file=editor.stdin, flush=True)
    for editor in editors:
        editor.communicate()

    assert [editor.returncode for editor in editors] == [0] * 8
    authors = [each.author for each in project.activity()[3 * 8 :]]
    assert Counter(authors) == dict.fromkeys(names, 500)
    assert set(authors[:2000]) == set(names)
    for name in names:
        views = project.seen_by(name).views()
        assert [view.sentence.graph.instances[0].concept for view in views] == ["498", "499", "497"]


def test_killing_an_import_leaves_the_project_as_it_was(project, treebank):
    large = treebank.with_name("large.mrg")
    large.write_text(treebank.read_text() * 20_000)
    chance = random.Random(0)
    for round in range(5):
        importer = start(IMPORT, project.path, large)
        while int(importer.stdout.readline()) < 1000:
            pass
        project.comment(project.view(1), "syntax", "Made during an import")
        time.sleep(chance.uniform(0, 0.1))
        kill(importer)

        with Project.open(project.path) as again:
            again.verify()
            assert (again.count(), len(again.comments(again.view(1)))) == (3, round + 1)
