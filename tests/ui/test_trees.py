"""Editing the tree by key and by mouse, and the trees-only layout."""

import re

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QTabBar

from tagstudio.drawing import Text
from tagstudio.formats.penn import parse_tree
from tagstudio.model.syntax import Bracket, Syntax
from tagstudio.operations.rendering import View
from tagstudio.plugin.discovery import DEFAULT_PARSER, find_parser
from tagstudio.tag import extract, pins, replay
from tagstudio.ui.actions import MENU_HOMES
from tagstudio.ui.commands import COMMANDS

SAW = (
    "( (S (NP-SBJ (PRP We)) (VP (VBD saw) (NP (DT the) (NN owl))"
    " (PP (IN in) (NP (DT the) (NN barn)))) (. .)))"
)
VP, OWL, PP = (1, 2), (1, 2, 2), (1, 2, 3)
LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def editor(user):
    """A user with an imported tree in the Tree tab."""
    user.open("owls.mrg", SAW + "\n")
    user.press("Ctrl+1")
    user.tab = user.annotate.tabs.tab(View.TREE)
    return user


@pytest.fixture
def guess(user):
    """A user in the trees-only layout, with a proposal in which “the barn” is an ADJP."""
    tree = parse_tree(SAW.replace("NP (DT the) (NN barn)", "ADJP (DT the) (NN barn)"))
    user.open("owls.txt", "We saw the owl in the barn.\n")
    proposal = user.desk.view, "syntax", Syntax(tree, extract(tree))
    user.desk.project.propose(find_parser(DEFAULT_PARSER).default_model, [proposal])
    user.desk.reload()
    user.press("Ctrl+L")
    user.tab = user.annotate.tabs.tab(View.TREE)
    return user


def answer(user, key, text):
    user.press(key)
    user.type(text)
    user.press("Return")


def place(user, address):
    return user.tab.canvas.position_of(user.tab.outline.target(address)).toPoint()


def drag(user, start, end):
    viewport = user.tab.canvas.viewport()
    QTest.mousePress(viewport, LEFT, pos=place(user, start))
    QTest.mouseMove(viewport, place(user, end))
    QTest.mouseRelease(viewport, LEFT, pos=place(user, end))


def pick(user, address):
    letters = user.tab.picker.letters.items()
    user.type(next(name for name, to in letters if to == user.tab.outline.target(address)))


def test_sisters_are_bracketed_by_key_in_one_undo_step_and_the_derivation_follows(editor):
    editor.press("Right", "Right", "Right", "W", "Shift+Right")
    answer(editor, "B", "np")
    assert "(NP (NP (DT the) (NN owl)) (PP" in editor.tree
    syntax = editor.desk.sentence.syntax
    assert (replay(syntax.derivation), syntax.derivation.heads[4]) == (syntax.tree, 4)
    assert syntax.brackets == (Bracket(3, 7, "NP"),)
    editor.press("X")
    assert editor.tree == SAW
    assert editor.desk.sentence.syntax.brackets == (Bracket(3, 7, "NP", present=False),)
    editor.press("Ctrl+Z", "Ctrl+Z")
    assert (editor.tree, editor.desk.view.shown["syntax"].kind) == (SAW, "imported")


def test_a_phrase_is_dragged_into_another_and_lifted_out_again_by_key(editor):
    drag(editor, PP, OWL)
    assert "(NP (DT the) (NN owl) (PP" in editor.tree
    editor.press("Ctrl+Up")
    assert editor.tree == SAW
    editor.press("V")
    assert {target.key for target in editor.tab.picker.letters.values()} == {(1,), OWL}
    pick(editor, (1,))
    assert "(NN owl))) (PP" in editor.tree


def test_a_drop_that_would_reorder_the_words_is_refused(editor):
    drag(editor, PP, (1, 1))
    assert (editor.tree, "order of words" in editor.notice) == (SAW, True)


def test_words_are_selected_by_a_drag_or_a_shift_click(editor):
    drag(editor, (*VP, 1), (*OWL, 2))
    assert list(editor.desk.selection.tokens) == [2, 3, 4]
    shift = Qt.KeyboardModifier.ShiftModifier
    QTest.mouseClick(editor.tab.canvas.viewport(), LEFT, shift, place(editor, PP))
    assert list(editor.desk.selection.tokens) == [2, 3, 4, 5, 6, 7]


def test_an_empty_element_is_added_indexed_changed_and_removed(editor):
    editor.press("Right", "Right")
    answer(editor, "Shift+N", "NP *")
    editor.press("I")
    pick(editor, (1, 1))
    assert "(NP-SBJ-1 (PRP We)) (VP (VBD saw) (NP (-NONE- *-1))" in editor.tree
    answer(editor, "L", "*ICH*-1")
    editor.press("Ctrl+Left")
    assert "(VP (NP (-NONE- *ICH*-1)) (VBD saw)" in editor.tree
    editor.press("X")
    assert editor.tree == SAW


def test_brackets_and_labels_are_reached_from_the_supertags_and_survive_a_repair(user):
    user.open("owls.mrg", SAW + "\n")
    user.click_word(5)
    user.press("]", "W")
    answer(user, "L", "PP-LOC")
    user.drag(1, 2)
    user.rest()
    assert "(VP (VP (VBD saw) (NP (DT the) (NN owl))) (PP-LOC (IN in)" in user.tree


def test_a_mistyped_label_is_caught_and_escape_changes_nothing(editor):
    editor.press("Right", "Right", "Right", "W", "L")
    editor.type("NP-SJB")
    editor.press("Esc")
    assert (editor.tree, editor.desk.is_held) == (SAW, False)
    QTimer.singleShot(0, lambda: QApplication.activeModalWidget().defaultButton().click())
    answer(editor, "L", "NP-SJB")
    assert "(NP-SBJ (DT the) (NN owl))" in editor.tree
    editor.activate()
    answer(editor, "T", "sb")
    assert editor.tree == SAW


def test_a_repair_keeps_the_brackets_labels_and_traces_that_were_set_by_hand(guess):
    guess.tab.select((*VP, 1))
    answer(guess, "N", "ADVP *ICH*")
    guess.tab.select((1, 1))
    answer(guess, "T", "TPC")
    guess.tab.select((1, 2, 3), (1, 2, 4))
    answer(guess, "B", "NP")
    assert guess.tab.corrector.is_repairing
    guess.rest()
    assert "(NP-SBJ-TPC (PRP We)) (VP (ADVP (-NONE- *ICH*)) (VBD saw)" in guess.tree
    assert Bracket(3, 7, "NP") in pins.brackets_of(guess.tab.outline.tree)
    assert "ADJP" not in guess.tree
    guess.press("Ctrl+Z")
    assert Bracket(3, 7, "NP") not in pins.brackets_of(guess.tab.outline.tree)


def test_with_repair_off_the_person_has_the_last_word(guess):
    guess.window.commands["repairs"].trigger()
    guess.tab.select((*OWL, 2), (*PP, 1))
    answer(guess, "B", "QP")
    assert not guess.tab.corrector.is_repairing
    assert "(NP (DT the)) (QP (NN owl) (IN in)) (PP (ADJP (DT the)" in guess.tree


def test_alternatives_and_conflicts_are_brackets(guess):
    panel = guess.annotate.sidebar.alternatives("Trees only")
    for repairs in (False, True):
        guess.tab.corrector.repairs = repairs
        guess.wait(lambda: panel.offers)
        guess.press("U")
        assert guess.tab.outline.tree.at(guess.tab.node()).children
        offer = panel.offers[0]
        assert re.fullmatch(r"(no )?\[\w+ .+\]", panel.list.topLevelItem(0).text(1))
        guess.press("1")
        guess.rest()
        found = pins.brackets_of(guess.tab.outline.tree)
        assert (Bracket(offer.first, offer.last, offer.label) in found) == offer.present
        guess.press("Ctrl+Z")

    for bracket in (Bracket(3, 7, "NP"), Bracket(2, 4, "VP")):
        guess.tab.editor.choose(bracket)
        guess.rest()
    banner = guess.tab.strip.banner
    assert banner.isVisible() and "the VP over “saw the owl”" in banner.message.text()
    guess.click(next(button for button in banner.buttons if "NP" in button.text()))
    guess.rest()
    assert not banner.isVisible()
    assert Bracket(2, 4, "VP") in pins.brackets_of(guess.tab.outline.tree)


def test_the_layout_is_remembered_and_speaks_of_no_tag(guess):
    path = guess.desk.project.path
    guess.relaunch()
    guess.window.transfers.open(path)
    guess.wait(lambda: guess.desk.derivation)
    guess.press("Right")
    window = guess.window
    assert window.annotate.tabs.canvases[View.TREE].isVisible()
    assert not window.annotate.canvas.isVisible()
    labelled = [*window.findChildren(QLabel), *window.findChildren(QAbstractButton)]
    said = [widget.text() for widget in labelled if widget.isVisible()]
    for bar in (bar for bar in window.findChildren(QTabBar) if bar.isVisible()):
        said += [bar.tabText(n) for n in range(bar.count()) if bar.isTabVisible(n)]
    for name, action in window.commands.items():  # other workspaces' menus are out of sight
        home = MENU_HOMES.get(COMMANDS[name].menu.partition("/")[0], "Annotate")
        if action.isVisible() and home == "Annotate":
            said += [action.text(), COMMANDS[name].menu]
    assert [t for t in said if re.search("supertag|derivation|adjoin|anchor", t, re.I)] == []


def test_an_edit_keeps_the_words_still_and_the_root_in_view(editor):
    editor.press("Ctrl+L")
    QApplication.processEvents()
    editor.tab.select(OWL, PP)
    before = editor.tab.canvas.position_of(3).toPoint()
    answer(editor, "B", "NP")
    assert (editor.tab.canvas.position_of(3).toPoint() - before).manhattanLength() <= 2
    for _ in range(7):
        answer(editor, "B", "NP")
    assert editor.tab.canvas.viewport().rect().contains(place(editor, (1,)))


@pytest.mark.parametrize("depth", [13, 40])
def test_a_tree_too_deep_for_its_pane_is_drawn_with_every_label_in_view(user, depth):
    user.open("deep.mrg", "(VP (VB go) " * depth + "(NN on)" + ")" * depth + "\n")
    canvas = user.annotate.tabs.canvases[View.TREE]
    visible = canvas.mapToScene(canvas.viewport().rect()).boundingRect()
    labels = [s for s in canvas.drawing.shapes if isinstance(s, Text) and s.text == "VP"]
    assert [visible.contains(*label.box.centre) for label in labels] == [True] * depth
