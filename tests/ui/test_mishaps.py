"""A project that is damaged, moved or open twice."""

import os

import pytest

from tagstudio.store import Project, backups
from tagstudio.ui.window import MainWindow

TREES = "(S (NP-SBJ (NNS Owls)) (VP (VBP hunt)))\n(S (NP-SBJ (NNS Bells)) (VP (VBP ring)))\n"


def test_a_damaged_project_offers_its_backup(user):
    user.open("owls.mrg", TREES)
    user.press("F")
    path = user.desk.project.path
    backups.back_up(path)
    user.press("Ctrl+W")
    path.write_bytes(path.read_bytes()[:20_000])

    user.drop(path)
    assert user.notice.endswith("the project is damaged.")
    user.click(user.window.notice.buttons[0])

    user.wait(lambda: "Restored the backup" in user.notice)
    assert user.desk.view.status == "flagged"


@pytest.mark.skipif(os.name == "nt", reason="Windows does not let an open file move")
def test_a_project_moved_while_open_keeps_its_edits_and_offers_to_be_found(user):
    user.open("owls.mrg", TREES)
    user.press("F")
    moved = user.desk.project.path.rename(user.folder / "moved.tagstudio")

    user.press("Down", "F")

    assert "moved or deleted" in user.notice and user.window.notice.buttons
    user.drop(moved)
    assert [view.status for view in user.desk.project.views()] == ["flagged", "new"]


def test_a_project_open_twice_shows_each_window_the_other_s_work(user, qtbot):
    user.open("owls.mrg", TREES)
    other = MainWindow()
    qtbot.addWidget(other, before_close_func=MainWindow.quit)
    other.take(Project.open(user.desk.project.path))

    user.press("F")
    other.editing.mark("accepted")  # made before it has heard

    assert other.notice.message.text() and other.desk.view.status == "flagged"
    other.editing.mark("accepted")
    user.wait(lambda: user.desk.view.status == "accepted")


def test_backups_go_on_after_one_has_failed(user, monkeypatch):
    monkeypatch.setattr("tagstudio.ui.recovery._FIRST_LOOK", 0)
    monkeypatch.setattr("tagstudio.ui.recovery._NEXT_LOOK", 1500)
    obstacle = user.folder / "work.tagstudio.backups"
    obstacle.touch()
    user.open("owls.mrg", TREES)
    user.wait(lambda: "No backup could be made" in user.notice)

    obstacle.unlink()

    user.wait(lambda: list(obstacle.glob("*.tagstudio")))
