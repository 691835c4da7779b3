import pytest

from tagstudio.formats.penn import parse_tree
from tagstudio.model.syntax import Syntax
from tagstudio.operations.importing import import_files
from tagstudio.store import Project
from tests.postgresql import line, postgresql  # noqa: F401

TREES = """\
( (S (NP (NNS Owls))
     (VP (VBP hunt))))

( (S (NP (NNS Bells)) (VP (VBP ring))))
( (S (NP (NNS Gulls)) (VP (VBP follow))))
"""


@pytest.fixture
def relabelled():
    """Return a view's syntax with another label on its clause."""

    def relabel(view, label):
        noun, verb = view.bare.words
        return Syntax(parse_tree(f"( ({label} (NP (NNS {noun})) (VP (VBP {verb}))))"))

    return relabel


@pytest.fixture(params=["SQLite", pytest.param("PostgreSQL", marks=pytest.mark.slow)])
def place(request, tmp_path):
    """Where a new project can go. Whatever uses this runs on both databases."""
    if request.param == "SQLite":
        return tmp_path / "work.tagstudio"
    return request.getfixturevalue("postgresql").empty_address()


@pytest.fixture
def treebank(tmp_path):
    path = tmp_path / "birds.mrg"
    path.write_bytes(TREES.encode())
    return path


@pytest.fixture
def project(place, treebank):
    """Three trees, open for Ada."""
    import_files(place, [treebank])
    with Project.open(place, annotator="ada") as project:
        yield project


@pytest.fixture
def file_project(tmp_path, treebank):
    import_files(tmp_path / "file.tagstudio", [treebank])
    with Project.open(tmp_path / "file.tagstudio", annotator="ada") as project:
        yield project


@pytest.fixture
def colleague(project):
    """The same project, open for Bo."""
    with Project.open(project.path, annotator="bo") as project:
        yield project
