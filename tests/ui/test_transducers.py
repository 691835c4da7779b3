import threading

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox, QPushButton

from tagstudio.drawing import Text
from tagstudio.formats.penman import parse_graph
from tagstudio.operations.transducing import EXAMPLE_RULES
from tagstudio.ui import transducers
from tagstudio.ui.transducers import TransducersWorkspace

Key, Button, LEFT = Qt.Key, QMessageBox.StandardButton, Qt.MouseButton.LeftButton
GRAPH = parse_graph("(w / want-01 :ARG0 (b / boy) :ARG1 (e / believe-01 :ARG0 (g / girl) :ARG1 b))")
SENTENCE = "the boy wants the girl to believe him"


@pytest.fixture
def space(qtbot):
    space = TransducersWorkspace()
    qtbot.addWidget(space, before_close_func=lambda space: space.removeEventFilter(space))
    space.resize(1000, 700)
    space.show_graph(GRAPH, "The boy wants the girl to believe him.")
    with qtbot.waitActive(space):
        space.show()
    return space


@pytest.fixture
def heading(qtbot, space):
    """Waits for the run to end, and gives the result's heading."""

    def heading():
        qtbot.waitUntil(lambda: not space.busy, timeout=20_000)
        return space.result.heading.text()

    return heading


@pytest.fixture
def pick(monkeypatch):
    """Sets the answer of the system's file dialogs."""

    def pick(path):
        for dialog in ("getOpenFileName", "getSaveFileName"):
            monkeypatch.setattr(QFileDialog, dialog, lambda *_: (str(path), ""))

    return pick


def drawn(pane):
    return [shape.text for shape in pane.canvas.drawing.shapes if isinstance(shape, Text)]


def answer(qtbot, button):
    """Press a button of the next message box, and return a list that will hold its text."""
    texts = []

    def press():
        box = QApplication.activeModalWidget()
        texts.append(box.text())
        qtbot.mouseClick(box.button(button), LEFT)

    QTimer.singleShot(0, press)
    return texts


def add_line(qtbot, space, line):
    qtbot.keyClick(space.rules.editor, Key.Key_End, Qt.KeyboardModifier.ControlModifier)
    qtbot.keyClick(space.rules.editor, Key.Key_Return, Qt.KeyboardModifier.ShiftModifier)
    qtbot.keyClicks(space.rules.editor, line)


def test_the_output_tree_is_drawn_beside_the_graph(space, heading):
    assert heading() == SENTENCE
    assert "weight 0.8" in space.result.caption.text()
    assert {"S", "INF", "him"} <= set(drawn(space.result))
    assert "believe-01" in drawn(space.graph_pane)


def test_the_n_best_are_stepped_through_by_mouse_and_by_key(qtbot, space, heading):
    QShortcut(Key.Key_Left, space)  # as the window has, for moving among words
    heading()
    qtbot.mouseClick(space.result.next, LEFT)
    assert heading() == "the boy wants a girl to believe him"
    assert (space.result.position.text(), space.result.next.isEnabled()) == ("2 of 2", False)
    space.result.canvas.setFocus()
    qtbot.keyClick(space.result.canvas, Key.Key_Left)
    assert heading() == SENTENCE


def test_an_acceptor_shows_weight_best_and_count(qtbot, space, heading):
    qtbot.keyClick(space.rules.chooser, Key.Key_Down)
    space.show_graph(parse_graph("(w / want-01 :ARG0 (b / boy) :ARG1 (n / ∅))"), "")
    assert heading() == "Accepted"
    assert drawn(space.result)[1::2] == ["0.0126", "0.009", "2"]


def test_a_rejection_points_at_its_node_and_a_typed_rule_mends_it(qtbot, space, heading):
    space.show_graph(parse_graph("(w / want-01 :ARG0 (b / boy) :ARG1 (d / <b>dog))"), "<i>Dog")
    assert heading() == "Rejected at d / <b>dog: no rule reads <b>dog."
    assert space.result.heading.textFormat() == Qt.TextFormat.PlainText
    assert space.graph_pane.canvas.selection.key == "d"
    add_line(qtbot, space, "inf0.<b>dog -> NP(a dog)")
    assert heading() == "the boy wants a dog"
    assert space.graph_pane.canvas.selection is None


def test_a_mistake_is_named_by_line_and_a_click_goes_there(qtbot, space, heading):
    editor, mistakes = space.rules.editor, space.rules.mistakes
    add_line(qtbot, space, "s.dog -> NP(")
    assert heading() == "Not run"
    assert mistakes.item(0).text().startswith(f"Line {editor.blockCount()}: expected")
    editor.go_to(1)
    qtbot.mouseClick(
        mistakes.viewport(), LEFT, pos=mistakes.visualItemRect(mistakes.item(0)).center()
    )
    assert editor.textCursor().block().text() == "s.dog -> NP("
    add_line(qtbot, space, "")
    qtbot.keyClick(editor, Key.Key_Backspace)
    qtbot.keyClicks(editor, "dog)")
    assert heading() == SENTENCE
    assert not mistakes.isVisible()


def test_with_no_graph_the_examples_are_offered(qtbot, space, heading):
    space.show_graph(None, "It rains.")
    assert heading() == ""
    assert space.offer.isVisible()
    qtbot.mouseClick(space.offer.findChildren(QPushButton)[2], LEFT)
    assert heading() == "the girl wants to believe herself"
    assert not space.offer.isVisible()


def test_from_an_example_the_menu_leads_back(space, heading):
    space.examples.actions()[1].trigger()
    assert heading() == "the boy wants to believe the girl"
    space.examples.actions()[-1].trigger()
    assert heading() == SENTENCE


def test_rules_are_opened_from_a_file_and_too_large_is_said(qtbot, space, heading, pick, tmp_path):
    deep = "A(" * 100 + "s.x" + ")" * 100
    (tmp_path / "deep.rules").write_text(f"start s\r\ns.f(x) -> {deep}\r\ns.x -> x", "utf-8-sig")
    pick(tmp_path / "deep.rules")
    qtbot.keyClick(space.rules.chooser, Key.Key_End)
    space.show_graph(parse_graph("(a / f :op1 (b / f :op1 (x / x)))"), "")
    assert (space.rules.chooser.currentText(), heading()) == ("deep.rules", "Too large")


def test_a_file_that_is_not_text_changes_nothing(qtbot, space, heading, pick, inputs):
    pick(inputs / "audio_file.amr")
    texts = answer(qtbot, Button.Ok)
    qtbot.keyClick(space.rules.chooser, Key.Key_End)
    assert "not a text file" in texts[0]
    assert (space.rules.chooser.currentIndex(), heading()) == (0, SENTENCE)


def test_edits_survive_choosing_other_rules_and_are_saved_as_a_file(qtbot, space, pick, tmp_path):
    chooser, original = space.rules.chooser, EXAMPLE_RULES["want-believe"].read_text("utf-8")
    add_line(qtbot, space, "# mine")
    qtbot.keyClick(chooser, Key.Key_Down)
    qtbot.keyClick(chooser, Key.Key_Up)
    assert chooser.currentText().endswith("(edited)")
    pick(tmp_path / "mine.rules")
    qtbot.mouseClick(space.rules.save_button, LEFT)
    assert (tmp_path / "mine.rules").read_text("utf-8") == space.rules.text == original + "\n# mine"
    assert chooser.currentText() == "mine.rules"
    qtbot.keyClick(chooser, Key.Key_Home)
    assert space.rules.text == original
    assert space.close()


def test_closing_the_window_offers_to_save_edits(qtbot, space, pick, tmp_path):
    add_line(qtbot, space, "# mine")
    qtbot.keyClick(space.rules.chooser, Key.Key_Down)
    answer(qtbot, Button.Cancel)
    assert not space.close()
    pick("")
    answer(qtbot, Button.Save)
    assert not space.close()
    pick(tmp_path / "mine.rules")
    answer(qtbot, Button.Save)
    assert space.close()
    assert (tmp_path / "mine.rules").read_text("utf-8").endswith("# mine")


def test_slow_work_leaves_the_window_usable_and_is_dropped_when_outdated(
    qtbot, space, heading, monkeypatch
):
    heading()
    release, judge = threading.Event(), transducers.judge
    monkeypatch.setattr(transducers, "judge", lambda *a: release.wait(20) and judge(*a))
    space.run()
    qtbot.waitUntil(lambda: space.result.heading.text() == "Working…")
    space.show_graph(parse_graph("(g / girl)"), "")
    release.set()
    with qtbot.waitSignal(space.finished):
        pass
    assert space.result.heading.text() == "the girl"


def test_a_hidden_workspace_does_no_work_until_shown(space, heading):
    heading()
    space.hide()
    space.show_graph(parse_graph("(g / girl)"), "")
    assert not space.busy
    space.show()
    assert heading() == "the girl"
