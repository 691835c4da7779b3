"""Several annotators in one project: bulk edits, assignments, blindness, rulings and versions."""

import pytest

from tagstudio.model.errors import EditRefused
from tagstudio.operations import recutting
from tagstudio.store import StaleWrite
from tagstudio.tag import default_rules


def label(sentence):
    return sentence.syntax.tree.children[0].label


def labels(project):
    return [label(view.sentence) for view in project.views()]


def texts(project):
    return [" ".join(view.bare.words) for view in project.views() if not view.is_absent]


def test_many_edits_are_one_undo_step_and_accepted_work_stays_accepted(project, relabelled):
    project.set_status(project.view(2), ["syntax"], "accepted")
    project.edit_many(((v, "syntax", relabelled(v, "X")) for v in project.views()), "Relabel")

    assert [view.status for view in project.views()] == ["in progress", "accepted", "in progress"]
    assert project.history(project.view(3))[-1].description == "Relabel"
    assert project.undo().structural and labels(project) == ["S", "S", "S"]
    assert project.redo() and labels(project) == ["X", "X", "X"]


def test_one_stale_sentence_refuses_all_the_edits(project, colleague, relabelled):
    views = list(project.views())
    colleague.edit(views[2], "syntax", relabelled(views[2], "BO"), "Relabel")

    with pytest.raises(StaleWrite, match="Sentence 3"):
        project.edit_many([(v, "syntax", relabelled(v, "X")) for v in views], "Relabel")
    assert labels(project) == ["S", "S", "BO"]


def test_assignments_follow_the_work_and_both_halves_of_a_split(project, colleague):
    one, _, three = project.views()
    project.assign({"bo": [one.id, three.id], "cy": [one.id]})
    colleague.set_status(one, ["syntax"], "accepted")
    project.unassign({"cy": [one.id]})

    listed = [(each.number, each.annotator, each.status) for each in project.assignments()]
    assert listed == [(1, "bo", "accepted"), (3, "bo", "new")]
    recutting.split_sentence(colleague, colleague.view(3), 2, default_rules())
    assert (colleague.matches("is:mine"), project.matches("is:mine")) == ([1, 3, 4], [])


def test_a_blind_annotator_sees_nothing_that_another_person_made(project, colleague, relabelled):
    view = project.view(1)
    view = project.adjudicate(view, "syntax", relabelled(view, "ADA"), "Rule").view
    project.comment(view, "syntax", "A hint")
    project.set_blind("bo", True)

    blind = colleague.view(1)
    assert [each.kind for each in blind.analyses] == ["imported"]
    assert [label(each.sentence) for each in colleague.stream("syntax")] == ["S"] * 3
    assert len(colleague.versions(blind)) == len(colleague.history(blind)) == 1
    assert colleague.comments(blind) == colleague.matches("hint") == []
    assert colleague.matches("is:accepted") == []
    assert colleague.rows(0, 1)[0].comment is None
    colleague.edit(blind, "syntax", relabelled(blind, "BO"), "Relabel")
    assert (labels(colleague)[0], labels(project)[0]) == ("BO", "ADA")
    project.set_blind("bo", False)
    assert labels(colleague)[0] == "ADA"


def test_any_version_can_be_restored_with_its_tokens(project, colleague, relabelled):
    colleague.edit(project.view(1), "syntax", relabelled(project.view(1), "BO"), "First")
    project.edit(project.view(1), "syntax", relabelled(project.view(1), "ADA"), "Second")
    recutting.edit_token(project, project.view(1), 1, ["Hawks"], default_rules())

    versions = project.versions(project.view(1))
    seen = [(each.analysis.author, label(each.sentence), each.bare.words[0]) for each in versions]
    assert seen == [
        ("", "S", "Owls"),
        ("bo", "BO", "Owls"),
        ("ada", "ADA", "Owls"),
        ("ada", "ADA", "Hawks"),
    ]
    for version in versions:
        view = project.restore(project.view(1), version).view
        assert view.sentence == version.sentence
    assert [each.author for each in project.activity()][:3] == ["bo", "ada", "ada"]


def test_a_version_from_before_a_split_would_repeat_words_so_it_is_refused(project):
    recutting.split_sentence(project, project.view(1), 2, default_rules())

    with pytest.raises(EditRefused, match="split or joined"):
        project.restore(project.view(1), project.versions(project.view(1))[0])


@pytest.mark.parametrize("winner", ["ada", "bo"])
def test_settling_a_cut_gives_it_to_everybody_and_can_be_undone(project, colleague, winner):
    colleague.set_status(colleague.view(1), ["syntax"], "accepted")
    recutting.split_sentence(project, project.view(1), 2, default_rules())
    recutting.edit_token(project, project.view(2), 1, ["hunt", "now"], default_rules())
    recutting.split_sentence(project, project.view(2), 2, default_rules())
    before = {"ada": texts(project), "bo": texts(colleague)}

    cuts = {cut.annotators: len(cut.views) for cut in project.cuts(project.view(2))}
    assert cuts == {("ada",): 3, ("bo",): 1}
    project.settle_cut(project.view(2), winner)
    assert texts(project) == texts(colleague) == before[winner]
    assert project.count() == len(before[winner])
    assert project.disputed(project.documents(), ["syntax"]) == []
    project.undo()
    assert {"ada": texts(project), "bo": texts(colleague)} == before
    assert colleague.view(1).status == "accepted"
    project.redo()
    assert texts(project) == texts(colleague) == before[winner]


def test_news_tells_of_colleagues_edits_only(project, colleague):
    mark = project.news(None).mark
    project.comment(project.view(1), None, "Mine")
    colleague.set_status(colleague.view(2), ["syntax"], "flagged")

    news = project.news(mark)
    assert [(each.author, each.description) for each in news.entries] == [("bo", "Flag syntax")]
    assert news.sentence_ids == {project.view(2).id}
    assert project.news(news.mark).entries == ()
