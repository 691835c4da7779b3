"""The window killed at random moments while it edits, imports, exports and migrates.

TAGSTUDIO_KILLS says how many times in all.
"""

import json
import os
import random
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest

from tagstudio.operations.importing import import_files
from tagstudio.store import Project

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform != "linux", reason="it forks Qt")]
KILLS = int(os.environ.get("TAGSTUDIO_KILLS", 40))
HERE, SIZE = Path(__file__).parent, 1500
TREE = "( (S (NP-SBJ (NNS Owls)) (VP (VBP hunt) (NP (NNS mice)))))\n"


@pytest.fixture
def doom():
    """Start a window on a job, kill it while it is busy, and return all that it said."""
    command, chance = [sys.executable, HERE / "doomed.py"], random.Random(0)
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as maker:
        lines = map(json.loads, maker.stdout)

        def doom(job, project, file, step, within):
            print(json.dumps([job, str(project), str(file), step]), file=maker.stdin, flush=True)
            (window,), said = next(lines), []
            while ["busy"] not in said and ["dead"] not in said:
                said.append(next(lines))
            time.sleep(chance.uniform(0, within))
            os.killpg(window, signal.SIGKILL)  # with its workers, as a power cut would
            said += iter(lines.__next__, ["dead"])
            assert [each for each in said if each[0] == "refused"] == []
            return said

        yield doom


@pytest.fixture
def treebank(tmp_path):
    (tmp_path / "owls.mrg").write_text(TREE * SIZE)
    return tmp_path / "owls.mrg"


def latest(said, what, default):
    return max((each[1] for each in said if each[0] == what), default=default)


@pytest.mark.parametrize(("job", "within"), [("edit", 0.1), ("import", 0.25), ("export", 0.15)])
def test_every_acknowledged_edit_is_there_and_files_are_whole(doom, treebank, job, within):
    path, out = treebank.with_name("work.tagstudio"), treebank.with_name("out.mrg")
    import_files(path, [treebank])
    step, documents, interrupted = 0, 1, 0
    for _ in range(KILLS // 4):
        out.write_text("An earlier export")
        said = doom(job, path, out if job == "export" else treebank, step + 1, within)

        with Project.open(path) as project:
            project.verify()
            acknowledged = latest(said, "stored", step)
            step = int(project.view(1).sentence.graph.instances[0].concept)
            assert step - acknowledged in (0, 1)
            sizes = [document.size for document in project.documents()]
            assert set(sizes) == {SIZE} and len(sizes) >= latest(said, "documents", documents)
        is_written = out.read_text() == TREE * SIZE
        assert is_written or (out.read_text() == "An earlier export" and ["exported"] not in said)
        interrupted += not is_written and len(sizes) == documents
        documents = len(sizes)
    assert interrupted, "the kills came too late to show anything"


def test_a_migration_is_all_or_nothing(doom, tmp_path):
    script, interrupted = (HERE.parent / "store" / "format_1.sql").read_text("utf-8"), 0
    for number in range(KILLS // 4):
        path = tmp_path / f"{number}.tagstudio"
        with closing(sqlite3.connect(path)) as connection:
            connection.executescript(f"PRAGMA synchronous = OFF; {script}")
        doom("migrate", path, "", 0, 0.2)

        with closing(sqlite3.connect(path)) as connection:
            interrupted += connection.execute("PRAGMA user_version").fetchone() == (1,)
        with Project.open(path, annotator="annotator") as project:
            project.verify()
            assert "(NNPS Owls)" in str(project.view(1).sentence.syntax.tree)
            assert [comment.text for comment in project.comments(project.view(2))] == ["Straße?"]
    assert interrupted, "the kills came too late to show anything"
