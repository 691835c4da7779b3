"""Parsers side by side, and their views step by step."""

import pytest

from tagstudio.operations.contrasting import Contender

# No parser would make "hunt mice" a noun phrase.
TREES = """\
(S (NP-SBJ (NNS Owls)) (NP (VBP hunt) (NNS mice)) (. .))
(S (NP-SBJ (NNS Bells)) (VP (VBP ring)) (. .))
"""


@pytest.fixture
def page(user):
    user.open("owls.mrg", TREES)
    user.window.bring_forward("Side by side")
    page = user.window.page("Side by side")
    page.chosen[:] = [Contender("joint", "fast")]
    page.toggle(Contender("joint"))
    user.wait(lambda: page.contrast)
    return page


def texts(canvas):
    return [shape.text for shape in canvas.drawing.shapes if hasattr(shape, "text")]


def test_disagreements_are_marked_and_a_result_is_adopted_as_the_starting_point(user, page):
    assert list(page.contrast.values) == ["gold", "joint:fast", "joint"]
    assert {"✓ NP", "✕ VP"} <= set(texts(page.canvas))
    user.press("Right", "A")
    assert "Choose a parser's result" in user.notice

    user.press("Right", "A")

    syntax = user.desk.sentence.syntax
    assert user.window.workspaces.name == "Annotate"
    assert "(VP (VBP hunt)" in str(syntax.tree) and syntax.baseline == syntax.derivation
    user.press("Ctrl+Z")
    assert "(NP (VBP hunt)" in user.tree


def test_comparing_on_all_sentences_stores_nothing_until_asked(user, page):
    user.press("R")
    user.wait(lambda: page.survey)

    assert page.survey.sentences == 2 and page.survey.agreement.between("gold", "joint") < 100
    assert [len(view.analyses) for view in user.desk.project.views()] == [1, 1]
    user.press("Left", "Shift+A")
    user.wait(lambda: "Stored proposals by joint for 2 sentences" in user.notice)
    assert [len(view.analyses) for view in user.desk.project.views()] == [2, 2]


def test_choosing_the_same_view_again_still_shows_it(user):
    user.open("owls.mrg", TREES)
    user.window.bring_forward("Step by step")
    page = user.window.page("Step by step")
    for _ in range(2):
        page.choose("chunk")
        user.wait(lambda: page.player.trace)
    assert "Owls" in texts(page.player.canvas)
