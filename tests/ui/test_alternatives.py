"""Previews, the guided order, sites, the builder, explanations and playback."""

import pytest
from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QToolButton

from tagstudio.drawing import Ink, Panel, Text
from tagstudio.model.syntax import Bracket, Pin
from tagstudio.operations import correcting
from tagstudio.store import Project
from tagstudio.tag import replay
from tagstudio.tag.properties import features
from tagstudio.tag.sites import Site
from tests.ui.test_correcting import NOMINAL, NOUN, OWLS, SAW, VERBAL, WITH

LEFT = Qt.MouseButton.LeftButton
OF_A_NOUN = "NP(NP* PP(IN◇ NP1↓))"
THINK = (
    "( (SBARQ (WHNP (WP What)) (S (NP-SBJ (PRP you)) (VP (VBP think)"
    " (S (NP-SBJ (PRP he)) (VP (VBD saw))))) (. ?)))"
)


@pytest.fixture
def trees(user):
    user.open("trees.mrg", f"{VERBAL}\n{OWLS}\n{NOMINAL}\n")
    return user


def centre(cards, choice):
    index = [offer.choice for offer in cards.offers].index(choice)
    cards.scrollToItem(cards.item(index))
    return cards.visualItemRect(cards.item(index)).center()


def node(user, token, site):
    return user.annotate.canvas.mapFromScene(
        QPointF(*user.annotate.canvas.sites(token)[site].centre)
    )


def texts(canvas):
    return [shape.text for shape in canvas.drawing.shapes if isinstance(shape, Text)]


def pin_badges(user):
    shapes = user.annotate.canvas.drawing.shapes
    return sum(isinstance(shape, Panel) and shape.fill is Ink.PINNED for shape in shapes)


def is_untouched(user):
    return user.desk.view.shown["syntax"].kind == "imported"


def test_space_leads_from_the_root_downwards_and_stores_nothing_until_a_correction(trees):
    visited = []
    while trees.desk.token != WITH:
        trees.press("Space")
        assert trees.desk.derivation.heads[trees.desk.token - 1] in (0, *visited)
        visited.append(trees.desk.token)
    trees.press("Shift+Space")
    assert (trees.desk.token, is_untouched(trees)) == (visited[-2], True)
    trees.press("Space", "H", "D")
    trees.rest()
    assert {*trees.desk.sentence.syntax.passed} == {*visited[:-1]}
    assert trees.desk.token == WITH


def test_pointing_previews_without_storing_and_explains_and_a_click_chooses(trees):
    trees.rest()
    trees.click_word(WITH)
    trees.press("Ctrl+6")
    cards, why = trees.alternatives.supertags, trees.annotate.sidebar.panel("Why")
    assert sum(offer.probability for offer in cards.offers) == pytest.approx(1, abs=0.05)
    QTest.mouseMove(cards.viewport(), centre(cards, OF_A_NOUN))
    trees.rest()
    assert str(trees.window.previews.shown.syntax.tree) == NOMINAL
    assert OF_A_NOUN in trees.prompt and OF_A_NOUN in why.question.text() and why.explanation
    QApplication.sendEvent(cards, QEvent(QEvent.Type.Leave))
    assert (trees.prompt, is_untouched(trees), pin_badges(trees)) == ("", True, 0)

    trees.click(trees.alternatives.heads.viewport(), centre(trees.alternatives.heads, NOUN))
    trees.rest()
    assert (trees.tree, pin_badges(trees)) == (NOMINAL, 1)
    trees.click(trees.alternatives.pins.buttons[0])
    assert trees.desk.sentence.syntax.pins == ()


def test_enter_takes_a_preview_even_before_it_is_drawn_and_never_accepts_instead(trees):
    trees.rest()
    trees.click_word(WITH)
    trees.press("Shift+Down", "Esc")
    assert (trees.prompt, is_untouched(trees)) == ("", True)
    trees.press("Shift+Down")
    wanted = trees.alternatives.supertags.marked.choice
    trees.press("Return")
    trees.rest()
    assert (trees.desk.view.number, trees.desk.view.status) == (1, "in progress")
    assert trees.desk.derivation.supertags[WITH - 1] == wanted


def test_the_best_parses_are_cycled_and_one_is_adopted(trees):
    seen = []
    for key in ".,..":
        trees.press(key)
        trees.rest()
        seen.append((trees.window.header.parse.text()[:7], trees.window.previews.shown))
    assert [text for text, _ in seen] == ["parse 2", "parse 1", "parse 2", "parse 3"]
    third = seen[-1][1]
    assert third.changed and is_untouched(trees)
    trees.press("Return")
    trees.rest()
    assert trees.desk.derivation.supertags == third.syntax.derivation.supertags
    assert sorted(pin.token for pin in trees.desk.sentence.syntax.pins) == third.changed


def test_the_grammar_and_the_project_are_searched_by_property_and_shape(user):
    user.open("odd.mrg", f"{VERBAL}\n{VERBAL.replace('(PP', '(ODD')}\n")
    user.click_word(SAW)
    user.type("spassive")
    user.rest()
    found = [offer.choice for offer in user.alternatives.supertags.offers]
    assert len(found) > 20 and all("passive" in features(supertag) for supertag in found)
    user.press("Esc", "Right", "Right", "Right")
    user.type("sodd in@")
    user.wait(lambda: user.alternatives.search.found == ["VP(VP* ODD(IN◇))"])
    user.press("Return")
    user.rest()
    assert "(ODD (IN with)" in user.tree
    assert user.annotate.canvas.hasFocus()


def test_examples_come_from_the_project_and_lead_there_and_back(trees):
    panel = trees.annotate.sidebar.panel("Examples")
    trees.click_word(NOUN)
    trees.wait(lambda: panel.examples)
    assert [(each.number, each.word) for each in panel.examples[:2]] == [(3, "ferry"), (2, "Owls")]
    trees.click(panel.list.viewport(), panel.list.visualItemRect(panel.list.item(0)).center())
    assert (trees.desk.view.number, trees.desk.token) == (3, NOUN)
    trees.click(panel.back)
    assert (trees.desk.view.number, trees.desk.token) == (1, NOUN)


def test_a_site_is_chosen_by_letter_by_a_click_or_by_a_drop(trees):
    viewport = trees.annotate.canvas.viewport()
    trees.click_word(WITH)
    trees.press("A", "B")
    trees.rest()
    assert "(NN ferry))) (PP" in trees.tree
    assert "ADJ (ε)" in texts(trees.annotate.canvas)

    trees.press("A")
    trees.click(viewport, node(trees, WITH, Site(SAW, (2,))))
    trees.rest()
    assert (trees.tree, trees.desk.token) == (VERBAL, WITH)

    end = node(trees, WITH, Site(NOUN, ()))
    QTest.mousePress(viewport, LEFT, pos=trees.annotate.canvas.position_of(WITH).toPoint())
    QTest.mouseMove(viewport, end)
    QTest.mouseRelease(viewport, LEFT, pos=end)
    trees.rest()
    assert trees.desk.sentence.syntax.pins == (Pin(WITH, head=NOUN, address=()),)


def test_a_pinned_bracket_is_drawn_and_delete_releases_it(trees):
    trees.window.corrector.correct(
        lambda view, rules: correcting.choose_bracket(view, Bracket(3, 6, "NP"), rules)
    )
    trees.rest()
    canvas = trees.annotate.canvas
    (bar,) = [s for s in canvas.drawing.shapes if isinstance(s, Text) and s.ink is Ink.PINNED]
    trees.click(canvas.viewport(), canvas.mapFromScene(QPointF(*bar.box.centre)))
    trees.press("Del")
    assert trees.desk.sentence.syntax.brackets == ()


def test_a_supertag_is_built_by_key_and_nothing_else_hears_those_keys(trees):
    builder = trees.annotate.tools.tool("Builder")
    trees.click_word(SAW)
    trees.press("B", "Right", "A")
    trees.type("PP(IN+ NP2)\r")
    trees.press("F", "Left", "F")
    assert "one foot" in trees.prompt
    trees.press("Return")
    assert "one foot" in trees.notice and builder.isVisible()
    trees.press("Ctrl+Z", "Ctrl+Z", "U", "Return")
    trees.rest()
    assert trees.desk.derivation.supertags[SAW - 1] == "S(NP0↓ VP(V◇ NP1↓ PP(IN◆ NP2↓)))"
    assert trees.desk.derivation.supertags[WITH - 1] == "tCO"
    assert (trees.desk.view.status, builder.isVisible()) == ("in progress", False)


def test_a_supertag_is_built_by_mouse(trees):
    def push(parent, text):
        buttons = (each for each in parent.findChildren(QToolButton) if each.isVisible())
        trees.click(next(each for each in buttons if each.text().startswith(text)))

    builder = trees.annotate.tools.tool("Builder")
    trees.click_word(WITH)
    push(trees.alternatives, "Build")
    push(builder, "Postmodifier")
    push(builder, "NP")
    push(trees.annotate.tools.prompt, "Use it")
    trees.rest()
    assert trees.tree == NOMINAL


def test_a_predicative_auxiliary_is_built_stored_and_left_alone_by_later_repairs(user):
    user.open("think.mrg", THINK)
    user.click_word(5)
    user.type("sSBARQ(WHNP1! S(NP0! VP(V@ NP1(~))))\r")
    user.rest()
    user.click_word(3)
    user.press("B", "N")
    user.type("S(NP0! VP(V@ S1!))\r")
    user.press("Left", "F", "Return")
    user.rest()
    user.drag(6, 5)
    user.rest()
    with Project.open(user.desk.project.path) as stored:
        syntax = stored.view(1).sentence.syntax
    assert (syntax.derivation.heads, syntax.unfinished) == ((5, 3, 5, 5, 0, 5), False)
    assert "think) (S (NP-SBJ (PRP he))" in str(replay(syntax.derivation))
    assert "S₁*" in texts(user.annotate.canvas)


def test_a_wrapping_auxiliary_is_stored_and_replayed_and_the_rest_is_still_repaired(user):
    user.open("quoted.mrg", VERBAL.replace("(NNP John)", "(`` ``) (NNP John) ('' '')"))
    user.click_word(1)
    user.type("sNP(Punct@ NP* Punct+)\r")
    user.rest()
    assert "wraps its host" in user.annotate.banner.message.text()
    user.drag(3, 1)
    user.rest()
    user.click_word(WITH + 2)
    user.type("sNP(NP* PP(IN@ NP1!))\r")
    user.rest()
    assert not user.desk.sentence.syntax.unfinished
    assert user.desk.derivation.heads[:3] == (2, 4, 1)
    assert "(`` ``) (NP" in user.tree and "(NNP John)) ('' ''))" in user.tree
    assert user.desk.derivation.heads[WITH + 1] == NOUN + 2


def test_why_not_any_supertag_any_arc_or_the_gold_analysis(user):
    user.open("odd.mrg", VERBAL.replace("(PP", "(ODD"))
    why = user.annotate.sidebar.panel("Why")
    user.press("Y")
    user.rest()
    assert why.explanation.verdict == "missing" and WITH in why.explanation.tokens
    user.press("Right", "Y")
    user.type("NP(N@ NEW!)\r")
    user.rest()
    assert (why.verdict.text(), "“John”" in why.question.text()) == (
        "Missing from the grammar",
        True,
    )
    user.press("Esc", "Shift+Y", "C")
    user.rest()
    assert why.question.text() == "Why not “John” attached to “ferry”?"
    assert why.explanation.verdict != "chosen" and is_untouched(user)


def test_a_derivation_is_played_step_by_step(trees):
    trees.press("Shift+P")
    canvas = trees.annotate.tools.tool("Playback").canvas
    assert {"NP0↓", "NP1↓", "saw"} <= set(texts(canvas))
    trees.press("Right")
    assert trees.prompt == "Step 2 of 7  ·  Substitute “John” at NP0↓ (1) of “saw”"
    assert "NP0↓" not in texts(canvas)
    trees.press(*["Right"] * 9, "F", "Esc")
    assert (trees.prompt, trees.desk.view.status) == ("", "new")


def test_least_certain_goes_through_words_and_then_sentences(trees):
    trees.press("Down", "Return", "Up", "Up")
    trees.rest()
    certainty, visited = trees.window.corrector.certainty, []
    while trees.desk.view.number == 1:
        trees.press("U")
        trees.rest()
        visited.append(trees.desk.token)
    doubts = [certainty[token - 1] for token in visited[:-1]]
    assert doubts == sorted(certainty)[: len(doubts)] != []
    certainty = trees.window.corrector.certainty
    assert (trees.desk.view.number, certainty[visited[-1] - 1]) == (3, min(certainty))


def test_undo_brings_forward_the_tab_that_it_changed(trees):
    trees.press("Right", "H", "0")
    trees.press("Ctrl+3", "Ctrl+Z")
    assert (trees.annotate.tabs.view, is_untouched(trees)) == ("tree", True)
