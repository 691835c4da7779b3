"""Editing semantic roles in the window."""

import json

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from tagstudio.drawing import Target
from tagstudio.model.role_edits import relabelled
from tagstudio.operations.frames import load_frames
from tagstudio.operations.rendering import View
from tagstudio.store import Project

OWLS = """\
d 0 0 Barn NN (TOP(S(NP* - - (ARG0*
d 0 1 owls NNS *) - - *)
d 0 2 hunt VBP (VP* hunt hunt.01 (V*)
d 0 3 small JJ (NP* - - *
d 0 4 mice NNS *) - - *
d 0 5 at IN (PP* - - *
d 0 6 night NN (NP*))))) - - *

"""
LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def tab(user):
    user.open("owls.gold_conll", OWLS)
    user.press("Ctrl+Shift+R")
    return user.annotate.tabs.tab(View.ROLES)


def bars(user):
    (predicate,) = user.desk.sentence.roles.predicates
    return [(each.label, *each.extent) for each in predicate.arguments]


def drag(canvas, start, end):
    QTest.mousePress(canvas.viewport(), LEFT, pos=start)
    QTest.mouseMove(canvas.viewport(), end)
    QTest.mouseRelease(canvas.viewport(), LEFT, pos=end)


def under(canvas, token):
    """Return a place in the first row."""
    row = canvas.position_of(Target("row", 3))
    return QPoint(int(canvas.position_of(token).x()), int(row.y()))


def test_arguments_are_added_resized_relabelled_and_removed_by_key(user, tab):
    user.press(*["Right"] * 5, "1")
    assert bars(user) == [("ARG0", 1, 2), ("ARG1", 4, 5)]  # a word stands for its phrase
    user.press("Shift+Right", "Shift+Right", "Ctrl+Shift+Right")
    assert bars(user)[1] == ("ARG1", 5, 7)
    user.click_word(6, tab.canvas)
    user.press("Shift+Right", "L")
    user.type("tmp")
    user.press("Return")
    assert bars(user)[1:] == [("ARG1", 5, 5), ("ARGM-TMP", 6, 7)]
    assert user.annotate.canvas.lit >= {Target.of_token(6), Target.of_token(7)}
    user.press("H")
    assert user.desk.sentence.roles.predicates[0].arguments[2].head == 7
    user.press("Shift+Space", "Del")
    assert bars(user) == [("ARG0", 1, 2), ("ARGM-TMP", 6, 7)]
    user.press("Ctrl+Z", "Return")
    assert len(bars(user)) == 3 and user.desk.view.shown["roles"].status == "accepted"


def test_a_drag_along_a_row_adds_a_bar_and_a_drag_of_a_bar_resizes_it(user, tab):
    drag(tab.canvas, under(tab.canvas, 4), under(tab.canvas, 7))
    user.press("Down", "Down", "Return")
    assert bars(user)[1] == ("ARG1", 4, 7)
    drag(tab.canvas, under(tab.canvas, 7), under(tab.canvas, 5))
    assert bars(user)[1] == ("ARG1", 4, 5)
    drag(tab.canvas, under(tab.canvas, 2), under(tab.canvas, 4))
    assert "cannot hold its own predicate" in user.notice and bars(user)[0] == ("ARG0", 1, 2)


def test_senses_come_from_the_frames_with_the_meanings_of_their_roles(user, tab):
    rolesets = (
        {"id": f"hunt.0{n}", "name": name, "roles": [{"n": "0", "descr": who}]}
        for n, name, who in ((1, "chase", "hunter"), (2, "search", "seeker"))
    )
    (user.folder / "frames.jsonl").write_text("\n".join(map(json.dumps, rolesets)))
    load_frames(user.folder / "frames.jsonl")
    user.desk.reload()
    user.wait(lambda: tab.adviser.senses_of(3))
    user.press("Space", "2", "Space")
    assert user.desk.sentence.roles.predicates[0].roleset == "hunt.02"
    assert tab.hint.text().startswith("ARG0: seeker")
    user.press("S")
    user.type("cha")
    user.press("Return")
    assert user.desk.sentence.roles.predicates[0].roleset == "hunt.01"


def test_two_annotators_roles_are_overlaid_and_adjudicated(user, tab):
    for name, role in ("ada", "1"), ("bo", "2"):
        with Project.open(user.desk.project.path, annotator=name) as project:
            view = project.view(1)
            argument = view.sentence.roles.predicates[0].arguments[0]
            project.edit(view, "roles", relabelled(view.sentence.roles, 3, argument, role), "Edit")
    user.desk.reload()
    user.window.bring_forward("Agreement")
    user.wait(lambda: user.window.page("Agreement").agreement)
    user.press("Return", "Right", "Right", "Return")
    assert user.desk.project.view(1).shown["roles"].kind == "adjudicated"
    assert bars(user) == [("ARG2", 1, 2)]


def test_the_parser_proposes_roles_and_fills_a_new_predicate_in_the_same_undo_step(user):
    user.open("in.txt", "Owls hunt mice.")
    user.press("Ctrl+Shift+R", "Right", "Right", "V")
    tab = user.annotate.tabs.tab(View.ROLES)
    user.wait(lambda: user.desk.sentence.roles.predicates[0].roleset)
    user.press("Ctrl+Z")
    assert user.desk.sentence.roles is None and "Press P" in tab.hint.text()
    user.press("P")
    user.wait(lambda: user.desk.sentence.roles)
    assert user.desk.view.shown["roles"].kind == "proposed"


def test_the_words_stay_in_reach_while_many_rows_scroll(user):
    def line(n):
        columns = " ".join("(V*)" if each == n else "*" for each in range(40))
        return f"d 0 {n} go VB * go go.01 {columns}\n"

    user.open("many.gold_conll", "".join(map(line, range(40))) + "\n")
    user.press("Ctrl+Shift+R", "Shift+N")
    canvas = user.annotate.tabs.tab(View.ROLES).canvas
    scrolled, word = canvas.verticalScrollBar().value(), canvas.position_of(39)
    assert word.y() < 0

    QTest.mouseClick(canvas.viewport(), LEFT, pos=QPoint(int(word.x()), 14))

    assert user.desk.token == 39 and canvas.verticalScrollBar().value() == scrolled
