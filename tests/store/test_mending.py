import pytest

from tagstudio.model.errors import EditRefused, FormatError
from tagstudio.operations.exporting import export_project
from tagstudio.operations.projects import open_path
from tagstudio.store import Project, StaleWrite

OWLS, BELLS, GULLS = (f"(S (NNS {noun}) (VBP go))" for noun in ("Owls", "Bells", "Gulls"))


@pytest.fixture
def opened(tmp_path):
    projects = []

    def open_text(text):
        (tmp_path / "in.mrg").write_bytes(text.encode())
        projects.append(open_path(tmp_path / "in.mrg").project)
        return projects[-1]

    yield open_text
    for project in projects:
        project.close()


def exported(project):
    out = project.path.with_name("out.mrg")
    export_project(project, out)
    return out.read_bytes().decode()


def first_words(project):
    return [row.text.split()[0] for row in project.rows(0, 10)]


def test_a_broken_record_keeps_its_place_and_can_be_mended(opened):
    text = f"{OWLS}\r\n{BELLS[:-1]}\r\n{GULLS}"
    project = opened(text)
    view = project.view(2)
    assert str(view.problem).startswith("in.mrg:2: 1 bracket is unclosed")
    assert (view.source, project.documents()[0].broken) == (BELLS[:-1], 1)

    with pytest.raises(FormatError, match=":2: "):
        project.mend(view, "(S (NNS")
    with pytest.raises(EditRefused, match="mend it first"):
        project.edit(view, "syntax", project.view(1).sentence.syntax, "Paste")
    mended = project.mend(view, "(S (NNS Bells)\n   (VBP go))\n").view

    assert (mended.sentence.words, mended.document.broken) == (("Bells", "go"), 0)
    assert exported(project) == f"{OWLS}\r\n(S (NNS Bells)\r\n   (VBP go))\r\n{GULLS}"
    assert project.undo().view.problem
    assert exported(project) == text
    assert project.mend(project.view(2), GULLS).view.sentence.syntax.tree.words == ("Gulls", "go")


@pytest.mark.parametrize("position", range(3))
@pytest.mark.parametrize("replacement", [[], [BELLS, BELLS, GULLS]])
def test_a_broken_record_can_become_several_or_none(opened, position, replacement):
    def file_with(records):
        lines = [OWLS, GULLS]
        lines[position:position] = records
        return "// Birds\n" + "\n".join(lines) + "\n\n"

    project = opened(file_with(["stray words"]))
    before = first_words(project)

    project.mend(project.view(position + 1), "\n".join(replacement))
    after = first_words(project)

    assert len(after) == project.count() == 2 + len(replacement)
    assert exported(project) == file_with(replacement)
    project.undo()
    assert (first_words(project), exported(project)) == (before, file_with(["stray words"]))
    project.redo()
    assert (first_words(project), exported(project)) == (after, file_with(replacement))


def test_undo_is_refused_after_a_colleague_has_moved_the_sentences(opened):
    project = opened(f"{OWLS[:-1]}\n{BELLS[:-1]}\n{GULLS}\nstray")
    project.mend(project.view(2), f"{BELLS}\n{BELLS}")
    with Project.open(project.path, annotator="colleague") as colleague:
        colleague.mend(colleague.view(1), f"{OWLS}\n{OWLS}")
        colleague.mend(colleague.view(6), "")

    with pytest.raises(StaleWrite):
        project.undo()

    assert first_words(project) == ["Owls", "Owls", "Bells", "Bells", "Gulls"]
