"""The menus, banners, flags and panes that every kind of work shares."""

from tagstudio.ui import widgets
from tagstudio.ui.parts import SUPERTAGS

TREE = "(S (NP-SBJ (NNS Cats)) (VP (VBP sleep)))\n"


def menus(user):
    return [each.text()[1:] for each in user.window.menuBar().actions() if each.isVisible()]


def test_the_menu_bar_has_the_present_workspaces_menus_each_with_its_own_letter(user):
    assert "Tree" not in menus(user)
    user.open("cats.mrg", TREE)
    for workspace, own in ("Annotate", "Tree"), ("Review", "Review"), ("Experiments", "Models"):
        user.window.bring_forward(workspace)
        assert {"Tree", "Review", "Models"} & {*menus(user)} == {own}
        assert len({title[0] for title in menus(user)}) == len(menus(user))


def test_a_refusal_goes_at_the_next_step_and_news_once_it_could_be_read(user, monkeypatch):
    user.open("cats.mrg", TREE)
    user.press("H")
    assert "Select a word first" in user.notice
    user.press("Right")
    assert not user.notice
    user.window.notice.say("News.", widgets.Ink.SELECTION)
    user.press("Right")
    assert user.notice
    monkeypatch.setattr(widgets, "_READING_TIME", -1)
    user.press("Left")
    assert not user.notice


def test_a_sentence_without_an_analysis_is_flagged_and_keeps_its_flag_when_parsed(user):
    user.open("cats.txt", "Cats sleep.\n")
    user.press("F")
    assert user.desk.view.status == "flagged" and not user.desk.sentence.layers
    user.press("F")
    assert user.desk.view.status == "new" and not user.desk.view.deletions
    user.press("Ctrl+Z", "P")
    user.wait(lambda: user.desk.sentence.syntax)
    assert user.desk.view.status == "flagged"
    user.rest()
    user.press("Return")
    assert user.desk.view.status == "accepted"


def test_the_supertags_get_the_keyboard_and_their_room_once_there_are_any(user):
    user.open("cats.txt", "Cats sleep.\n")
    user.press("P")
    user.wait(lambda: user.desk.sentence.syntax)
    assert user.annotate.pane == SUPERTAGS and user.annotate.canvas.hasFocus()
    user.window.resize(940, 560)
    user.press("Ctrl+4", "Ctrl+1")
    user.rest()
    assert abs(user.annotate.canvas.height() - user.annotate.tabs.height()) < 10
