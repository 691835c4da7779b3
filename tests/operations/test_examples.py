from dataclasses import replace

from tagstudio.formats.penn import parse_tree
from tagstudio.model.supertag import Supertag
from tagstudio.model.syntax import Syntax
from tagstudio.operations import examples
from tagstudio.operations.importing import import_files
from tagstudio.store import Project


def test_a_large_project_is_read_only_as_far_as_needed_and_edits_are_followed(
    tmp_path, monkeypatch
):
    monkeypatch.setattr(examples, "_ALWAYS_READ", 200)
    path, trees = tmp_path / "p.tagstudio", tmp_path / "a.mrg"
    trees.write_text("(NP (NNS owls))\n" * 500 + "(INTJ (UH hoo))\n")
    import_files(path, [trees])
    common = examples.Question(path, 0, supertag=Supertag("NP(N◇)"), word="Owls")
    answer = examples.consult(common)
    assert (answer.read, answer.is_final, len(answer.examples)) == (200, True, 20)

    rare = replace(common, supertag=Supertag("INTJ(UH◇)"))
    answers = [examples.consult(rare) for _ in range(2)]
    assert [[each.number for each in answer.examples] for answer in answers] == [[], [501]]
    assert answers[1].new_supertags == ["INTJ(UH◇)"]

    with Project.open(path) as project:
        view = project.view(1)
        project.edit(view, "syntax", Syntax(parse_tree("(INTJ (UH owls))")), "Retag")
    found = examples.consult(replace(rare, edited=[view.id])).examples
    assert [(each.number, each.is_checked) for each in found] == [(501, True), (1, False)]
    assert examples.consult(common).examples[0].number == 2
