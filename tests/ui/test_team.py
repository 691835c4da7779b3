"""Copies, merges and shared projects, through the window."""

import os

import pytest
from PySide6.QtWidgets import QFileDialog

from tagstudio.operations.home import home_folder
from tagstudio.operations.sharing import copy_project
from tagstudio.store import ANNOTATOR_VARIABLE, Project
from tagstudio.ui.team.dialogs import CopyDialog, NameDialog, ServerDialog
from tests.postgresql import PASSWORD, line, postgresql  # noqa: F401

TREES = "( (S (NP (NNS Owls)) (VP (VBP hunt))))\n" * 200


@pytest.fixture(autouse=True)
def own_environment(monkeypatch):
    monkeypatch.setattr(os, "environ", os.environ.copy())


def test_a_copy_asks_its_annotators_name_and_its_work_is_merged_back(user, monkeypatch):
    user.open("birds.mrg", TREES)
    user.window.commands["send a copy"].trigger()
    copy = user.dialog(CopyDialog).out
    user.press("Return")
    user.wait(lambda: "will ask its annotator" in user.notice)

    user.drop(copy)
    user.dialog(NameDialog)
    user.press("Return")
    user.type("Bo Li")
    user.press("Return")
    user.activate()
    assert user.window.presence.label.text() == "Annotating as Bo Li"
    user.press("Return")
    user.drop(user.folder / "work.tagstudio")
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: ([str(copy)], ""))
    user.window.commands["merge copies"].trigger()

    user.wait(lambda: "1 analysis by Bo Li" in user.notice)
    assert (user.desk.view.status, user.desk.view.shown["syntax"].author) == ("accepted", "Bo Li")


def test_a_copy_is_closed_if_its_annotator_gives_no_name(user):
    user.open("birds.mrg", TREES)
    copy_project(user.desk.project.path, user.folder / "copy.tagstudio")
    user.drop(user.folder / "copy.tagstudio")
    user.dialog(NameDialog)
    user.press("Esc")

    assert not user.desk.is_open


def test_my_name_is_kept_for_the_next_launch(user):
    user.open("birds.mrg", TREES)
    user.window.commands["annotator"].trigger()
    user.dialog(NameDialog)
    user.press("Ctrl+A")
    user.type("Cy")
    user.press("Return")
    del os.environ[ANNOTATOR_VARIABLE]
    user.relaunch()
    user.drop(user.folder / "work.tagstudio")

    assert user.desk.project.annotator == "Cy"


def test_a_colleagues_edits_appear_without_moving_my_view(user):
    user.open("birds.mrg", TREES)
    user.desk.go(100)
    user.click_word(2)
    bar = user.window.sentences.table.verticalScrollBar()
    bar.setValue(20)
    here = user.desk.view.id

    with Project.open(user.desk.project.path, annotator="bo") as bo:
        bo.set_status(bo.view(22), ["syntax"], "accepted")
        bo.set_status(bo.view(100), ["syntax"], "flagged")
        user.wait(lambda: user.desk.view.status == "flagged")
        rows = user.window.sentences.table.model()
        assert rows.row(21).status == "accepted"
        assert (user.desk.token, bar.value()) == (2, 20)
        bo.recut([bo.view(1)], [], "Delete")
        user.wait(lambda: user.desk.count == 199)

    assert (user.desk.view.id, user.desk.view.number, user.desk.token) == (here, 99, 2)
    assert bar.value() == 20


@pytest.fixture
def shared(user, postgresql, line):  # noqa: F811
    """The window on a server's project, reached by typing its address and password."""
    user.open("birds.mrg", TREES)
    copy_project(user.desk.project.path, postgresql.empty_address())
    user.window.commands["open shared"].trigger()
    dialog = user.dialog(ServerDialog)
    user.type(f"postgresql://ada:mistyped@127.0.0.1:{line.port}/postgres")
    user.press("Return")
    user.wait(lambda: "password" in dialog.banner.message.text())
    user.press("Tab")
    user.type(PASSWORD)
    user.press("Return")
    user.wait(lambda: user.window.windowTitle() == "postgres — TAG Studio")
    user.activate()
    return user.desk.project.path


@pytest.mark.slow
def test_an_edit_is_kept_through_a_lost_connection_and_no_password_is_stored(user, shared, line):  # noqa: F811
    user.rest()
    line.fails, line.stays_down = "after", True
    user.press("F")
    assert "Your edit is kept" in user.notice
    assert "Not connected" in user.window.presence.label.text()

    line.is_down = False
    user.wait(lambda: user.desk.view.status == "flagged")
    assert len(user.desk.project.activity()) == 1
    # The worker processes know the password too.
    user.window.transfers.export(user.folder / "out.mrg")
    user.wait(lambda: "Wrote" in user.notice)
    user.relaunch()
    assert shared in user.window.preferences.recent()
    stored = b"".join(each.read_bytes() for each in home_folder().rglob("*") if each.is_file())
    assert b"s3cret" not in stored and b"mistyped" not in stored


@pytest.mark.slow
def test_an_edit_that_was_waiting_when_the_window_closed_is_saved_next_time(user, shared, line):  # noqa: F811
    user.rest()
    view, project = user.desk.view, user.desk.project
    line.is_down = True
    user.wait(lambda: "Not connected" in user.window.presence.label.text())
    user.press("F")
    assert len(project.outbox.waiting) == 1
    user.relaunch()

    line.is_down = False
    user.window.transfers.open(shared)
    user.wait(lambda: "saved: Flag" in user.notice)
    assert (user.desk.view.id, user.desk.view.status) == (view.id, "flagged")
    assert not list(home_folder().glob("unsent*"))
