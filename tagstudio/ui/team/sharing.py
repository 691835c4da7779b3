"""The commands that send, merge and share a project, and what is said when they end."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QFileDialog

from tagstudio.addresses import folder_of, shown, title
from tagstudio.drawing import Ink
from tagstudio.model.errors import TagStudioError
from tagstudio.operations import sharing
from tagstudio.operations.files import PROJECT_SUFFIX
from tagstudio.store import ANNOTATOR_VARIABLE, LoginRefused, Merged, Project
from tagstudio.ui.team.dialogs import CopyDialog, NameDialog, ServerDialog
from tagstudio.ui.team.errands import Errand
from tagstudio.ui.worker import Task

if TYPE_CHECKING:
    from tagstudio.ui.window import MainWindow


def ask_name(window: MainWindow) -> None:
    """A copy remembers its annotator. Otherwise the name is this computer's, for every project."""
    project = window.desk.project
    holder = project.copy_holder
    advice = (
        "Your work is saved under this name, in every project that is not somebody's copy."
        if holder is None
        else "This is a copy of a team's project. Your work is saved in it under your name, "
        "and joins everybody else's when the copy is merged back."
    )
    name = "" if holder == "" else project.annotator
    dialog = NameDialog(window, advice, project.annotators(), name)

    def sign() -> None:
        name = " ".join(dialog.name.currentText().split())
        with window.desk.attempt():
            if holder is None:
                window.preferences.set("annotator", name)
                os.environ[ANNOTATOR_VARIABLE] = name
            else:
                project.sign_copy(name)
            window.take(Project.open(project.path))

    dialog.accepted.connect(sign)
    if holder == "":  # work under nobody's name could not be told from the sender's
        dialog.rejected.connect(lambda: window.take(None))
    dialog.open()


def send_copy(window: MainWindow) -> None:
    path = window.desk.project.path
    dialog = CopyDialog(
        window, folder_of(path).resolve() / title(path), window.desk.project.annotators()
    )

    def start() -> None:
        out, name = dialog.out, dialog.annotator
        work = partial(
            sharing.copy_project, path, out, name, bool(name) and dialog.blind.isChecked()
        )

        def done(sentences: int) -> None:
            window.notice.say(sharing.describe_copy(out, sentences, name), Ink.SELECTION)

        window.transfers.run("Copying", work, done)

    dialog.accepted.connect(start)
    dialog.open()


def choose_and_merge(window: MainWindow) -> None:
    folder = str(folder_of(window.desk.project.path))
    kinds = f"Projects (*{PROJECT_SUFFIX})"
    names, _ = QFileDialog.getOpenFileNames(window, "Merge copies", folder, kinds)
    if names:
        merge(window, [Path(name) for name in names])


def merge(window: MainWindow, copies: Sequence[Path]) -> None:
    def done(results: list[Merged]) -> None:
        pairs = zip(copies, results, strict=True)
        said = "\n".join(" ".join(sharing.describe_merge(*pair)) for pair in pairs)
        with window.desk.attempt():
            window.desk.reload()
        has_conflicts = any(each.recut or each.diverged for each in results)
        adjudicate = [("Adjudicate", partial(window.bring_forward, "Adjudication"))]
        has_work = has_conflicts or any(each.analyses for each in results)
        window.notice.say(
            said, Ink.DOUBT if has_conflicts else Ink.SELECTION, adjudicate * has_work
        )

    window.transfers.run(
        "Merging", partial(sharing.merge_copies, window.desk.project.path, copies), done
    )


def copy_to_server(window: MainWindow) -> None:
    source = window.desk.project.path

    def attempt(dialog: ServerDialog, address: Path) -> None:
        def done(sentences: int) -> None:
            _if_open(window, dialog, dialog.close)
            opening = [("Open it", partial(connect, window, address))]
            said = sharing.describe_copy(address, sentences, None)
            window.notice.say(said, Ink.SELECTION, opening)

        work = partial(sharing.copy_project, source, address)
        window.transfers.worker.run(Task(work, done, partial(_refuse, window, dialog), "Copying"))

    ServerDialog(window, "Copy to a server", "Copy", attempt).open()


def ask_for_server(window: MainWindow, address: Path | None = None) -> None:
    def attempt(dialog: ServerDialog, address: Path) -> None:
        def done(project: Project) -> None:
            if _if_open(window, dialog, dialog.close):
                window.take(project)
            else:  # it was cancelled while connecting
                project.close()

        Errand(window, partial(Project.open, address), done, partial(_refuse, window, dialog))

    ServerDialog(window, "Open a shared project", "Open", attempt, address).open()


def connect(window: MainWindow, address: Path) -> None:
    """Open a shared project, asking for a password only if the server does."""

    def failed(error: TagStudioError) -> None:
        if isinstance(error, LoginRefused):
            window.notice.hide()
            ask_for_server(window, address)
        else:
            window.notice.say(str(error))

    window.notice.say(f"Connecting to {shown(address)}…", Ink.SELECTION)
    Errand(window, partial(Project.open, address), window.take, failed)


def _refuse(window: MainWindow, dialog: ServerDialog, error: TagStudioError) -> None:
    cause = (
        "The server needs another user or password."
        if isinstance(error, LoginRefused)
        else str(error)
    )
    if not _if_open(window, dialog, partial(dialog.refuse, cause)):
        window.notice.say(str(error))


def _if_open(window: MainWindow, dialog: ServerDialog, then: Callable[[], object]) -> bool:
    if is_open := dialog in window.findChildren(ServerDialog):
        then()
    return is_open
