"""Projects on PostgreSQL: addresses and passwords, copying either way, and lost connections."""

import sys
from pathlib import Path

import pytest

from tagstudio.addresses import is_address, locate, secrets_of, shown, split_inner_name
from tagstudio.operations.importing import import_files
from tagstudio.operations.transducing import EXAMPLE_GRAPHS, EXAMPLE_RULES, RULE_SETS
from tagstudio.store import ConnectionLost, LoginRefused, Project, StoreError
from tests.postgresql import PASSWORD


@pytest.mark.parametrize(
    ("url", "clean", "password"),
    [
        ("postgresql://ada:p%40ss@localhost:5433/db", "ada@localhost:5433/db", "p@ss"),
        ("postgres://ada:a@b/c:d?@localhost/db", "ada@localhost/db", "a@b/c:d?"),
        ("postgresql://ada@lab:pw@localhost/db", "ada%40lab@localhost/db", "pw"),
        ("postgresql+psycopg://[::1]/db?password=p+w&user=ada", "[::1]/db?user=ada", "p+w"),
        ("postgresql:///db?host=/run/here", "/db?host=%2Frun%2Fhere", None),
    ],
)  # fmt: skip
def test_an_address_keeps_its_meaning_as_a_path_and_loses_its_password(url, clean, password):
    path = locate(url)

    assert shown(path) == f"postgresql://{clean}"
    assert locate(shown(path)) == locate(Path(str(path))) == path and is_address(path)
    assert secrets_of(path).get("password") == password
    assert secrets_of(locate("postgresql://ada@localhost/another")) == {}


def test_a_name_inside_a_project_is_parted_from_its_address_and_the_password_follows():
    project, name = split_inner_name(str(locate("postgresql://ada:pw@[::1]:5/db:my rules?user=bo")))

    assert (shown(project), name) == ("postgresql://ada@[::1]:5/db?user=bo", "my rules")
    assert secrets_of(project) == {"password": "pw"}


@pytest.mark.slow
def test_commands_take_rules_from_a_server_and_write_its_address_whole(
    run, postgresql, file_project
):
    file_project.save_resource(RULE_SETS, "mine", EXAMPLE_RULES["want-believe"].read_text("utf-8"))
    file_project.copy_to(url := postgresql.new_url())
    bundled = run("dag", "transduce", "want-believe", EXAMPLE_GRAPHS)
    assert run("dag", "transduce", f"{url}:mine", EXAMPLE_GRAPHS).out == bundled.out != ""

    for refused in (
        run("dag", "transduce", f"{url}:missing", EXAMPLE_GRAPHS),
        run("render", url, "--sentence", "99", "-o", "x.svg"),
        run("export", url, "--author", "nobody", "-o", "x.mrg"),
        run("export", url, "--document", "none", "-o", "x.mrg"),
        run("convert", url, "-o", "x.mrg"),
    ):
        assert refused.status == 1 and refused.err.startswith(shown(locate(url)))


def test_without_psycopg_the_install_command_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)

    with pytest.raises(StoreError, match="pip install"):
        Project.open("postgresql://localhost/db")


@pytest.mark.slow
def test_a_project_goes_to_a_server_and_back_and_no_password_is_shown_or_stored(
    run, postgresql, file_project, treebank, tmp_path
):
    file_project.comment(file_project.view(1), "syntax", "Kept")
    url = postgresql.new_url()

    outcomes = [
        run("copy", file_project.path, url),
        run("export", url, "-o", "out.mrg"),
        run("evaluate", treebank, url),
        run("render", url, "-o", "out.svg"),
        run("import", url, treebank),
        run("copy", url, "back.tagstudio"),
        run("merge", url, "back.tagstudio"),
    ]
    failures = [run("copy", "back.tagstudio", url), run("export", url + "x", "-o", "x.mrg")]

    assert [each.status for each in outcomes + failures] == [0] * 7 + [1, 1]
    assert (tmp_path / "out.mrg").read_bytes() == treebank.read_bytes()
    with Project.open(tmp_path / "back.tagstudio", annotator="ada") as back:
        assert (back.count(), back.next_undo()) == (6, "Comment on syntax")
    written = [file.read_bytes() for file in tmp_path.rglob("*") if file.is_file()]
    assert "s3cret" not in f"{outcomes}{failures}{written}"


@pytest.mark.slow
def test_a_wrong_password_is_refused_without_being_repeated(postgresql):
    with pytest.raises(LoginRefused, match="password authentication failed") as refusal:
        Project.open(postgresql.new_url().replace(PASSWORD, "mistyped"))
    assert "mistyped" not in str(refusal.value)


@pytest.fixture
def remote(postgresql, line, treebank):
    import_files(address := postgresql.empty_address(line.port), [treebank])
    with Project.open(address, annotator="ada") as project:
        yield project


def remarks(project):
    return [each.text for each in project.comments(project.view(1))]


@pytest.mark.slow
@pytest.mark.parametrize("when", ["before", "after"])
def test_an_edit_cut_off_at_its_commit_is_applied_exactly_once(remote, line, when):
    remote.comment(remote.view(1), None, "One")
    line.fails = when
    change = remote.comment(remote.view(1), None, "Two")

    assert (line.fails, change.view.number, remarks(remote)) == (None, 1, ["One", "Two"])
    line.fails = when
    remote.undo()
    assert (line.fails, remarks(remote)) == (None, ["One"])


@pytest.mark.slow
@pytest.mark.parametrize("when", ["before", "after"])
def test_a_window_s_edit_waits_for_the_connection(remote, line, when):
    remote.keep_writes()
    view = remote.view(1)
    line.fails, line.stays_down = when, True

    with pytest.raises(ConnectionLost, match="Your edit is kept"):
        remote.comment(view, None, "Kept")
    remote.save_resource("rules", "Mine", "typed meanwhile")
    with pytest.raises(ConnectionLost):
        remote.news(None)
    line.is_down = False
    remote.news(None)
    while remote.outbox.waiting:
        remote.outbox.send_next()
    assert (remarks(remote), remote.resource("rules", "Mine")) == (["Kept"], "typed meanwhile")


@pytest.mark.slow
def test_work_goes_on_after_the_server_restarts(remote, postgresql):
    view = remote.view(1)
    postgresql.stop()
    postgresql.start()

    remote.comment(view, None, "After")
    assert remarks(remote) == ["After"]
