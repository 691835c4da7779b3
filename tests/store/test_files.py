import os
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest
from alembic.script import ScriptDirectory
from sqlalchemy import create_engine, inspect
from sqlalchemy.dialects import postgresql
from sqlalchemy.schema import CreateIndex, CreateTable

from tagstudio.formats import read_document
from tagstudio.model.errors import Cancelled
from tagstudio.operations.importing import import_files
from tagstudio.store import DamagedProject, Project, StoreError, backups, loading, migrations
from tagstudio.store.files import list_backups
from tagstudio.store.local import APPLICATION_ID
from tagstudio.store.tables import SCHEMA_VERSION, metadata


@pytest.fixture
def place(tmp_path):
    return tmp_path / "work.tagstudio"


def sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()


def schema(path):
    engine = create_engine(f"sqlite:///{path}")
    inspector = inspect(engine)
    tables = {
        name: repr(
            [
                sorted(inspector.get_columns(name), key=lambda column: column["name"]),
                inspector.get_pk_constraint(name),
                inspector.get_foreign_keys(name),
                inspector.get_unique_constraints(name),
            ]
        )
        for name in inspector.get_table_names()
        if name != "alembic_version"
    }
    engine.dispose()
    indexes = sql(path, "SELECT name, sql FROM sqlite_master WHERE type = 'index' ORDER BY name")
    return tables, indexes, sql(path, "SELECT * FROM alembic_version")


def damage(path):
    with path.open("r+b") as file:
        file.seek(path.stat().st_size - 3 * 4096)
        file.write(b"\xff" * 4096)


def test_migrating_gives_the_tables_schema_after_a_backup(project, tmp_path):
    old = tmp_path / "old.tagstudio"
    sql(old, f"PRAGMA application_id = {APPLICATION_ID}")

    Project.open(old).close()

    assert schema(old) == schema(project.path)
    assert sql(old, "PRAGMA user_version") == [(SCHEMA_VERSION,)]
    assert ScriptDirectory(migrations.__path__[0]).get_heads() == [str(SCHEMA_VERSION)]
    (backup,) = list_backups(old)
    assert sql(backup, "PRAGMA user_version") == [(0,)]


def test_a_project_of_format_1_opens_whole_and_can_be_undone_and_merged(run, place):
    with closing(sqlite3.connect(place)) as connection:
        connection.executescript(Path(__file__).with_name("format_1.sql").read_text("utf-8"))
    assert run("copy", place, "copy.tagstudio", "--for", "second").status == 0
    assert run("merge", place, "copy.tagstudio").status == 0

    with Project.open(place, annotator="annotator") as project:
        assert "(NNPS Owls)" in str(project.view(1).sentence.syntax.tree)
        assert project.view(2).status == "accepted"
        assert [comment.text for comment in project.comments(project.view(2))] == ["Straße?"]
        for _ in range(3):
            project.undo()
        assert "(NNS Owls)" in str(project.view(1).sentence.syntax.tree)
        project.redo()
        assert "(NNPS Owls)" in str(project.view(1).sentence.syntax.tree)


def test_the_schema_compiles_for_postgresql():
    for table in metadata.tables.values():
        for statement in (CreateTable(table), *map(CreateIndex, table.indexes)):
            assert table.name in str(statement.compile(dialect=postgresql.dialect()))


def test_opening_an_up_to_date_project_does_not_load_alembic(project):
    script = (
        "import sys, pathlib; from tagstudio.store import Project;"
        "Project.open(pathlib.Path(sys.argv[1])).view(1); sys.exit('alembic' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script, project.path]).returncode == 0


def test_the_settings_that_keep_a_project_safe_and_in_one_file(project):
    project.set_status(project.view(1), ["syntax"], "accepted")

    with project._database.reading() as connection:
        names = "journal_mode", "synchronous", "foreign_keys"
        found = [connection.exec_driver_sql(f"PRAGMA {name}").scalar() for name in names]

    assert found == ["delete", 3, 1]
    assert list(project.path.parent.glob("work*")) == [project.path]


@pytest.mark.parametrize("create", [False, True])
@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda path: sql(path, "PRAGMA user_version = 999"), "a newer TAG Studio"),
        (lambda path: sql(path, "PRAGMA application_id = 0"), "not a TAG Studio project"),
        (lambda path: path.write_text("(S (NN text))" * 99), "not a TAG Studio project"),
        (lambda path: path.write_bytes(path.read_bytes()[:20_000]), "damaged"),
    ],
)
def test_newer_foreign_and_damaged_files_are_refused_untouched(project, spoil, message, create):
    project.close()
    spoil(project.path)
    before = project.path.read_bytes()

    with pytest.raises(StoreError, match=message):
        Project.open(project.path, create=create)

    assert project.path.read_bytes() == before


def test_a_path_with_awkward_characters_is_only_a_path(tmp_path, treebank):
    path = tmp_path / "50% é #1&mode=ro.tagstudio"

    import_files(path, [treebank])

    assert sql(path, "SELECT size FROM documents") == [(3,)]


def test_backups_rotate_and_open_as_projects(project):
    kept = backups.back_up(project.path, keep_as="format-0")
    made = [backups.back_up(project.path) for _ in range(backups.KEPT + 2)]

    assert list_backups(project.path) == [kept, *made[2:]]
    with Project.open(made[-1]) as backup:
        assert backup.count() == 3


def test_a_backup_is_due_a_while_after_the_last_if_something_has_changed(project):
    backup = project.maintain()
    project.set_status(project.view(1), ["syntax"], "accepted")
    assert project.maintain() is None

    os.utime(backup, (0, time.time() - 7200))
    assert project.maintain() is not None


def test_damage_never_replaces_a_good_backup_and_is_not_written_to(project, treebank):
    good = backups.back_up(project.path)
    project.close()
    damage(project.path)
    damaged = project.path.read_bytes()

    with pytest.raises(DamagedProject, match="--restore 1"):
        backups.back_up(project.path)
    with pytest.raises(DamagedProject):
        import_files(project.path, [treebank])

    assert list(good.parent.iterdir()) == [good]
    assert project.path.read_bytes() == damaged


@pytest.mark.skipif(os.name == "nt", reason="Windows does not let an open file move")
def test_a_project_moved_while_open_says_so(project):
    view = project.view(1)
    project.path.rename(project.path.with_name("moved.tagstudio"))

    with pytest.raises(StoreError, match="moved or deleted while open"):
        project.set_status(view, ["syntax"], "accepted")

    assert not project.path.exists()


def test_an_import_is_hidden_until_done_and_lets_others_edit(project, treebank, monkeypatch):
    monkeypatch.setattr(loading, "BATCH_SIZE", 2)
    with Project.open(project.path) as other, other.importing() as staging:
        staging.add(read_document(treebank), treebank.name)
        project.set_status(project.view(1), ["syntax"], "accepted")
        project.maintain()
        assert project.count() == 3

    assert [row.text for row in project.rows(3, 9)] == ["Owls hunt", "Bells ring", "Gulls follow"]


def test_a_cancelled_import_leaves_no_rows(project, treebank):
    def cancel_at_the_end(done, total):
        if total:
            raise Cancelled

    with pytest.raises(Cancelled):
        import_files(project.path, [treebank, treebank], progress=cancel_at_the_end)

    for table, count in {"documents": 1, "sentences": 3, "tokenizations": 3, "analyses": 3}.items():
        assert sql(project.path, f"SELECT count(*) FROM {table}") == [(count,)]


def test_an_abandoned_import_is_discarded_and_cannot_be_revealed(project, treebank):
    staging = loading.Staging(project._database, "ada")
    staging.add(read_document(treebank), treebank.name)
    sql(project.path, "UPDATE documents SET changed_at = 0")

    project.maintain()

    assert sql(project.path, "SELECT count(*) FROM sentences") == [(3,)]
    with pytest.raises(StoreError, match="discarded"):
        staging.reveal()
