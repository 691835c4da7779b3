"""Editing tokens and sentences, commenting, and the list of labels, in the window."""

import pytest
from PySide6.QtWidgets import QInputDialog

from tagstudio.ui.labels.editor import LabelsDialog

TREES = """\
( (S (NP-SBJ (NN Barn) (NNS owls)) (VP (VBP hunt.))))
( (S (NP-SBJ (NNS Bells)) (VP (VBP ring))))
"""


@pytest.fixture
def reader(user):
    user.open("birds.mrg", TREES)
    return user


def texts(user):
    return [" ".join(view.bare.words) for view in user.desk.project.views()]


def test_tokens_are_split_merged_edited_added_and_deleted_one_undo_step_each(reader):
    imported = reader.tree
    reader.press("Left", "/", "Left", "Space", "Return")
    assert reader.tree.endswith("(VP (VBP hunt)) (. .)))")
    reader.press("Left", "Left", "M", "E")
    reader.type("Hawks")
    reader.press("Return", "Ins")
    reader.type("often")
    reader.press("Return", "Right", "Right", "Shift+Del")
    assert texts(reader)[0] == "Hawks often hunt"

    reader.press(*["Ctrl+Z"] * 5)

    assert (reader.tree, reader.desk.project.next_undo()) == (imported, None)


def test_sentences_are_split_joined_added_and_deleted(reader):
    reader.press("Left", "Shift+J")
    assert texts(reader) == ["Barn owls", "hunt.", "Bells ring"]
    reader.press("Down", "J", "Up", "Ctrl+Shift+Del")
    assert texts(reader) == ["hunt. Bells ring"]

    reader.press("Ctrl+Shift+N")
    reader.dialog(QInputDialog)
    reader.type("Rain falls.")
    reader.press("Return")

    assert texts(reader) == ["hunt. Bells ring", "Rain falls ."]
    assert reader.desk.view.number == 2


def test_a_flag_takes_a_comment_that_the_filter_finds(reader):
    reader.press("Down", "Shift+F")
    reader.type("<b>Is ring a noun?")
    reader.press("Return", "Up", "Ctrl+F")
    reader.type("a NOUN")
    reader.press("Return")

    assert (reader.desk.view.number, reader.desk.view.status) == (2, "flagged")
    panel = reader.annotate.sidebar.panel("Comments")
    assert panel.list.item(1).text() == "<b>Is ring a noun?"
    reader.click(panel.list.viewport(), panel.list.visualItemRect(panel.list.item(1)).center())
    reader.press("Del")
    assert reader.desk.project.comments(reader.desk.view) == []


def test_a_half_written_comment_waits_at_its_sentence(reader):
    reader.press("C")
    reader.type("Not sure")
    reader.press("Esc", "Down")
    field = reader.annotate.sidebar.panel("Comments").field
    assert field.text() == ""

    reader.press("Up")

    assert field.text() == "Not sure"


def test_the_list_of_labels_is_edited_as_text(reader):
    reader.press("Ctrl+Shift+L")
    reader.dialog(LabelsDialog).fields["functions"].setFocus()
    reader.press("Ctrl+A")
    reader.type("SBJ OB1")
    reader.press("Esc")

    assert reader.desk.project.labels()["functions"] == ("SBJ", "OB1")


def test_what_was_proposed_is_proposed_again_for_the_halves_of_a_sentence(user):
    user.open("plain.txt", "Owls hunt mice bells ring\n")
    user.press("P")
    user.wait(lambda: user.desk.sentence.dependencies)
    whole = user.desk.sentence

    user.press("Left", "Left", "Ctrl+Shift+J")
    user.rest()

    for view in user.desk.project.views():
        assert {each.kind for each in view.shown.values()} == {"proposed"}
        assert view.shown["syntax"].version > 1
    user.press("Ctrl+Z")
    assert user.desk.sentence == whole
    user.press("Ctrl+Y")
    assert texts(user) == ["Owls hunt mice", "bells ring"]


def test_undo_after_an_import_offers_to_take_back_the_import(reader):
    reader.press("F")
    (reader.folder / "more.mrg").write_text(TREES)
    reader.drop(reader.folder / "more.mrg")
    reader.wait(lambda: reader.desk.count == 4)

    reader.press("Ctrl+Z")

    assert (reader.desk.count, reader.desk.project.view(1).status) == (2, "flagged")


def test_undoing_a_new_last_token_leaves_nothing_selected(reader):
    reader.press("Left", "Ins")
    reader.type("daily")
    reader.press("Return")
    assert reader.desk.token == 4

    reader.press("Ctrl+Z")

    assert (texts(reader)[0], reader.desk.token) == ("Barn owls hunt.", None)
