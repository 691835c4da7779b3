"""Editing dependencies in the window."""

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMessageBox

from tagstudio.formats.penn import parse_tree
from tagstudio.model.syntax import Pin, Syntax
from tagstudio.operations.exporting import export_project
from tagstudio.operations.rendering import View
from tagstudio.store import Project

OWLS = """\
# sent_id = 1
# text = Barn owls hunt mice.
1 Barn barn NOUN NN _ 2 compound _ _
2 owls owl NOUN NNS _ 3 nsubj _ _
3 hunt hunt VERB VBP _ 0 root _ _
4 mice mouse NOUN NNS _ 3 obj _ SpaceAfter=No
5 . . PUNCT . _ 3 punct _ _
"""
OWLS = "".join(
    line if line[0] == "#" else line.replace(" ", "\t") for line in OWLS.splitlines(keepends=True)
)


@pytest.fixture
def tab(user):
    """The tab on an imported sentence, with repair off."""
    user.open("owls.conllu", OWLS + "\n")
    user.window.corrector.repairs = False
    user.press("Ctrl+3")
    return user.annotate.tabs.tab(View.DEPENDENCIES)


def arcs(user):
    return user.desk.sentence.dependencies


def enter(user, text):
    for letter in text:  # the first may open a cell's editor, which takes the rest
        user.type(letter)
    user.press("Return")
    QApplication.processEvents()
    QApplication.processEvents()  # a cell is stored after its editor has closed


def answer(user, start):
    """Press a button of the question that is about to be asked."""

    def press():
        if not (box := QApplication.activeModalWidget()):
            return QTimer.singleShot(10, press)
        assert isinstance(box, QMessageBox)
        return user.click(
            next(b for b in box.buttons() if b.text().replace("&", "").startswith(start))
        )

    QTimer.singleShot(0, press)


def test_a_dragged_head_and_a_completed_label_become_a_pin_that_can_be_released(user, tab):
    user.drag(1, 3, tab.canvas)
    user.press("L")
    enter(user, "voc")
    assert arcs(user).pins == (Pin(1, head=3, label="vocative"),)
    assert list(tab.corrector.notes().pinned) == [1]

    user.press("Del")

    assert (arcs(user).pins, arcs(user).heads[0], arcs(user).labels[0]) == ((), 3, "vocative")


@pytest.mark.parametrize(
    ("button", "label"), [("Use", "nsubj"), ("Add", "nsbuj"), ("Cancel", "compound")]
)
def test_a_mistyped_relation_is_questioned(user, tab, button, label):
    user.press("Right", "L")
    answer(user, button)
    enter(user, "nsbuj")

    assert arcs(user).labels[0] == label
    assert ("nsbuj" in user.desk.project.labels()["relations"]) == (button == "Add")


def test_the_table_shares_the_selection_and_edits_every_column(user, tab):
    user.press("Right", "Ctrl+D", "Down")
    assert user.desk.token == 2

    for text in (
        "hawks",
        "hawk",
        "pro",
        "NNP",
        "Number=Plur|Case=N",
        "4",
        "nmod",
        "3:obl",
        "Gloss=x",
    ):
        enter(user, text)
        user.press("Right")
    export_project(user.desk.project, user.folder / "out.conllu")

    lines = (user.folder / "out.conllu").read_text().split("\n")
    assert lines[1] == "# text = Barn hawks hunt mice."
    assert lines[3] == "2\thawks\thawk\tPRON\tNNP\tCase=Nom|Number=Plur\t4\tnmod\t3:obl\tGloss=x"
    user.click_word(5, tab.canvas)
    assert tab.table.currentIndex().row() == 4


def test_a_refused_cell_opens_again_with_what_was_typed(user, tab):
    user.press("Right", "Ctrl+D", *["Right"] * 5)
    enter(user, "x")

    assert "word's number" in user.notice
    assert QApplication.focusWidget().text() == "x"


def test_space_after_changes_the_text(user, tab):
    user.press("Right", "Ctrl+D", *["Right"] * 8)
    enter(user, "SpaceAfter=No")

    assert user.desk.sentence.text == "Barnowls hunt mice."


def test_an_empty_node_and_its_enhanced_arcs_come_and_go(user, tab):
    user.click_word(3, tab.canvas)
    user.press("N")
    enter(user, "eat")
    user.press("Shift+H", "c")
    enter(user, "conj")
    assert arcs(user).row("3.1").deps == "3:conj"

    empty = tab.canvas.position_of(user.desk.selection).toPoint()
    user.press("Right")
    QTest.mouseClick(
        tab.canvas.viewport(), Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ShiftModifier, empty
    )
    user.press("Return")
    assert arcs(user).row("4").deps == "3:obj|3.1:obj"

    user.press("Left", "Del")
    assert [row.deps for row in arcs(user).rows[2:4]] == ["0:root", "3:obj"]


def test_multiword_tokens_are_made_and_dissolved(user, tab):
    user.click_word(4, tab.canvas)
    user.press("X")
    enter(user, "mouse s")
    assert [(row.id, row.form) for row in arcs(user).surface[3:]] == [("4-5", "mice"), ("6", ".")]
    assert user.desk.sentence.text == "Barn owls hunt mice."

    user.press("Shift+X")
    assert user.desk.sentence.text == "Barn owls hunt mouse s."
    user.press("Shift+M")
    assert user.desk.sentence.text == "Barn owls hunt mouses."
    user.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert user.desk.view.shown["dependencies"].kind == "imported"


def test_a_tree_is_built_from_nothing_and_accepted_only_when_whole(user):
    user.open("plain.txt", "Owls hunt.\n")
    user.press("Ctrl+3", "Right", "H", "a", "Return")
    assert "no head yet" in user.notice

    user.press("Right", "H", "0", "Right", "H", "b", "Return")

    assert (arcs(user).heads, user.desk.view.status) == ((2, 0, 2), "accepted")


def test_a_repair_joins_its_correction_and_changes_little_of_an_import(user, tab):
    user.window.corrector.repairs = True
    user.click_word(2, tab.canvas)
    user.press("H", "0")
    user.rest()

    assert (arcs(user).heads[0], arcs(user).heads[1], arcs(user).heads[3:]) == (2, 0, (3, 3))
    assert arcs(user).labels[2] not in ("root", "dep")
    assert tab.corrector.notes().changed == [3]
    user.press("Ctrl+Z")
    assert user.desk.view.shown["dependencies"].kind == "imported"


def test_a_repair_is_not_stored_in_a_copy_that_was_opened_meanwhile(user, tab):
    user.window.corrector.repairs = True
    user.click_word(2, tab.canvas)
    user.press("H", "0")
    edited = arcs(user)
    user.desk.project.copy_to(user.folder / "copy.tagstudio", None)

    user.window.take(Project.open(user.folder / "copy.tagstudio"))
    user.rest()

    assert arcs(user) == edited


def test_a_ranked_head_is_taken_by_its_number(user, tab):
    user.press("Right")
    user.wait(lambda: tab.corrector.ranking)
    head, label, _ = tab.corrector.ranking[0][1]
    assert user.annotate.sidebar.alternatives("Dependencies").list.topLevelItem(1).text(2) == label

    user.press("2")

    assert arcs(user).pins == (Pin(1, head=head, label=label),)


def test_parsing_a_document_proposes_dependencies_but_not_over_imported_ones(user, tab):
    user.open("plain.txt", "Owls hunt mice.\n")
    user.window.transfers.parse(user.desk.project.documents())
    user.rest()

    imported, plain = user.desk.project.views()
    assert [each.kind for each in imported.analyses if each.layer == "dependencies"] == ["imported"]
    assert [row.misc for row in plain.sentence.dependencies.rows][2] == "SpaceAfter=No"
    assert plain.shown["dependencies"].kind == plain.shown["syntax"].kind == "proposed"


def test_a_corrected_tree_proposes_dependencies_again_until_they_are_edited(user):
    def correct(tree):
        user.desk.edit("syntax", lambda _: Syntax(parse_tree(tree)), "Correct the tree")
        user.qtbot.wait(500)
        user.rest()

    low = "( (S (NP (PRP I)) (VP (VBD saw) (NP (NP (NNS men)) (PP (IN with) (NP (NNS lenses)))))))"
    high = "( (S (NP (PRP I)) (VP (VBD saw) (NP (NN men)) (PP (IN with) (NP (NNS lenses))))))"
    user.open("saw.mrg", low)
    user.press("Ctrl+3", "P")
    user.rest()
    assert arcs(user).heads[4] == 3

    correct(high)
    assert (arcs(user).heads[4], arcs(user).words[2].xpos) == (2, "NN")

    user.press("Right", "L")
    enter(user, "vocative")
    user.rest()
    correct(low)
    assert arcs(user).heads[4] == 2


def test_pins_that_conflict_are_named_and_one_is_released(user, tab):
    user.drag(1, 4, tab.canvas)
    user.drag(4, 1, tab.canvas)
    assert "“Barn” and “mice” would make a cycle" in tab.banner.message.text()

    user.click(tab.banner.buttons[0])

    assert (arcs(user).pins, tab.banner.isVisible()) == ((Pin(4, head=1),), False)
