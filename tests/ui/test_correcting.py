import os
import signal

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from tagstudio.operations.rendering import View
from tagstudio.store import Project
from tagstudio.ui.actions import Palette
from tagstudio.ui.editing import supertag_edit
from tagstudio.ui.head_picker import letters_for

START = "( (S (NP-SBJ (NNP John)) (VP (VBD saw) "
FERRY, PP, END = "(NP (DT the) (NN ferry))", "(PP (IN with) (NP (NNS flags)))", ") (. .)))"
VERBAL = f"{START}{FERRY} {PP}{END}"
NOMINAL = f"{START}(NP {FERRY} {PP}){END}"
OWLS = "( (S (NP-SBJ (NNS Owls)) (VP (VBP hunt)) (. .)))"
SAW, NOUN, WITH = 2, 4, 5


@pytest.fixture
def trees(user):
    user.open("trees.mrg", f"{VERBAL}\n{OWLS}\n")
    return user


def test_a_drag_reattaches_and_one_undo_after_a_restart_takes_all_of_it_back(trees):
    trees.drag(WITH, NOUN)
    with Project.open(trees.desk.project.path) as on_disk:
        assert on_disk.view(1).sentence.syntax.derivation.heads[WITH - 1] == NOUN
    assert trees.window.status.message.text().startswith("Saved · 1 pin")
    trees.rest()
    assert trees.tree == NOMINAL
    assert trees.window.status.unexported.text() == "1 edit not exported"
    trees.press("Down")

    trees.relaunch()
    recent = trees.window.start.recent
    trees.click(recent.viewport(), recent.visualItemRect(recent.item(0)).center())
    assert trees.desk.view.number == 2
    trees.press("Ctrl+Z")
    assert (trees.tree, trees.desk.view.shown["syntax"].kind) == (VERBAL, "imported")
    trees.press("Ctrl+Shift+Z")
    assert trees.tree == NOMINAL


def test_two_keys_reattach_the_selected_word(trees):
    trees.press(*["Right"] * WITH, "H", "D")
    trees.rest()
    assert trees.tree == NOMINAL


def test_escape_leaves_the_head_alone_and_letters_do_nothing_else_meanwhile(trees):
    trees.press("Right", "H", "Z", "P", "Esc")
    assert trees.desk.view.shown["syntax"].kind == "imported"
    assert (trees.desk.token, trees.notice, trees.annotate.banner.isVisible()) == (1, "", False)


@pytest.mark.parametrize("count", [2, 26, 27, 120])
def test_every_other_word_has_letters_and_none_is_the_start_of_another(count):
    letters = letters_for(2, count)
    assert set(letters.values()) == set(range(1, count + 1)) - {2}
    assert not {name[0] for name in letters if len(name) == 2} & set(letters)


@pytest.mark.parametrize("by_mouse", [False, True])
def test_a_ranked_supertag_is_chosen_and_the_parser_moves_the_arc(trees, by_mouse):
    trees.rest()
    trees.click_word(WITH)
    panel = trees.alternatives.supertags
    index = [offer.choice for offer in panel.offers].index("NP(NP* PP(IN◇ NP1↓))")
    if by_mouse:
        trees.click(panel.viewport(), panel.visualItemRect(panel.item(index)).center())
    else:
        trees.press(panel.offers[index].key)
    trees.rest()
    assert trees.tree == NOMINAL
    assert trees.window.corrector.changed == [WITH]


def test_a_typed_supertag_is_checked_and_may_be_new_to_the_model(trees):
    trees.click_word(WITH)
    trees.press("S")
    trees.type("VP(VP* ODD(IN@ NP1!)")
    trees.press("Return")
    trees.rest()
    assert "not closed" in trees.notice
    trees.type(")")
    trees.press("Return")
    trees.rest()
    assert trees.tree == VERBAL.replace("(PP", "(ODD")
    assert trees.desk.view.status == "in progress"


def test_without_repair_unfinished_work_is_saved_and_cannot_be_accepted(trees):
    trees.window.commands["repairs"].trigger()
    trees.drag(NOUN, 1)
    assert trees.desk.sentence.syntax.unfinished
    assert trees.tree == VERBAL
    assert trees.annotate.banner.message.text().startswith("Unfinished.")
    trees.press("Return")
    assert (trees.desk.view.number, "unfinished" in trees.notice) == (1, True)
    trees.press("R")
    trees.rest()
    assert not trees.desk.sentence.syntax.unfinished
    assert trees.desk.derivation.heads[NOUN - 1] == 1


def test_conflicting_pins_are_named_and_one_can_be_released(trees):
    for token in (SAW, NOUN):
        trees.click_word(token)
        trees.press("H", "0")
        trees.rest()
    banner = trees.annotate.banner
    assert "“saw”" in banner.message.text() and "“ferry”" in banner.message.text()
    trees.click(banner.buttons[0])
    trees.rest()
    assert not banner.isVisible()
    assert trees.desk.derivation.heads[NOUN - 1] == 0


def test_a_repair_that_arrives_after_an_undo_is_discarded(trees):
    trees.drag(WITH, NOUN)
    trees.press("Ctrl+Z")
    trees.rest()
    assert (trees.tree, trees.notice) == (VERBAL, "")
    assert trees.window.commands["redo"].isEnabled()


def test_the_window_outlives_its_parser(trees):
    trees.rest()
    for process in trees.window.corrector.worker._pool._processes.values():
        os.kill(process.pid, signal.SIGTERM)
    trees.press("Down")
    trees.rest()
    trees.press("Up")
    trees.drag(WITH, NOUN)
    trees.rest()
    assert trees.tree == NOMINAL


def test_brackets_and_function_tags_are_corrected_by_key_and_survive_a_repair(trees):
    trees.desk.project.add_labels([("functions", "MNR")])
    trees.click_word(WITH)
    trees.press("]", "W", "T")
    trees.type("MNR\r")
    trees.drag(1, SAW)
    trees.rest()
    lower, modifier = f"(VP (VBD saw) {FERRY})", "(PP-MNR (IN with) (NP (NNS flags)))"
    assert trees.tree == f"( (S (NP-SBJ (NNP John)) (VP {lower} {modifier}{END}"


def test_enter_accepts_and_advances_and_f_flags(trees):
    trees.press("Return", "F")
    assert [row.status for row in trees.desk.project.rows(0, 2)] == ["accepted", "flagged"]


def test_a_colleagues_window_does_not_overwrite_a_newer_edit(trees):
    with Project.open(trees.desk.project.path) as other:
        other.set_status(other.view(1), ["syntax"], "flagged")
    trees.drag(WITH, NOUN)
    assert "has changed" in trees.notice
    assert (trees.tree, trees.desk.view.status) == (VERBAL, "flagged")


def test_the_selection_is_shared_by_every_drawing(trees):
    tree = trees.annotate.tabs.canvases[View.TREE]
    trees.click_word(NOUN, tree)
    assert trees.annotate.canvas.selection.token == NOUN
    trees.press("Ctrl+2")
    assert NOUN in {target.token for target in trees.annotate.tabs.canvases[View.DERIVATION].lit}


def test_the_filter_narrows_the_list_and_typing_there_is_no_command(trees):
    trees.press("Ctrl+F")
    trees.type("owls h")
    trees.press("Return", "Up")
    assert (trees.desk.view.number, trees.desk.view.status) == (2, "new")


def test_the_palette_runs_a_command(trees):
    trees.press("Ctrl+K")
    trees.dialog(Palette)
    trees.type("flag")
    trees.press("Return")
    assert trees.desk.view.status == "flagged"


def test_choosing_the_old_supertag_again_brings_the_imported_tree_back(user):
    gold = (
        "( (NP (NP (NNS papers)) (SBAR (WHNP-1 (-NONE- 0)) (S (NP-SBJ (-NONE- *PRO*))"
        " (VP (TO to) (VP (VB grade) (NP (-NONE- *T*-1)))))) (. .)))"
    )
    user.open("gold.mrg", gold)
    user.click_word(3)
    for supertag in ("NP(NP* NP(N◇))", user.desk.derivation.supertags[2]):
        user.window.corrector.correct(supertag_edit(3, supertag))
        user.rest()
        assert (user.tree == gold) == ("SBAR" in supertag)


def test_a_held_key_accepts_one_sentence_only(trees):
    for is_repeat in (False, True, True):
        held = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_Return, Qt.NoModifier, "", is_repeat)
        QApplication.sendEvent(trees.annotate.canvas, held)
    assert (trees.desk.view.number, trees.desk.view.status) == (2, "new")
    trees.press("Right", "H", "H", "H", "Esc")
    assert trees.desk.view.shown["syntax"].kind == "imported"


def test_unflagging_gives_back_the_acceptance(trees):
    trees.press("Return", "Up", "F", "F")
    assert trees.desk.view.status == "accepted"


def test_a_parse_that_ends_does_not_interrupt_the_choice_of_a_head(user, inputs):
    user.open("goats.conllu", (inputs / "multiword_and_empty_nodes.conllu").read_text())
    user.press("Right", "Ctrl+R", "H")
    user.rest()
    user.press("A")
    assert user.desk.sentence.dependencies.heads[0] == 2
    assert user.desk.derivation


def test_a_repair_waits_while_a_head_is_being_chosen(trees):
    trees.drag(WITH, NOUN)
    trees.press("H")
    trees.rest()
    assert trees.annotate.picker.canvas
    trees.press("Esc")
    trees.wait(lambda: trees.tree == NOMINAL)
