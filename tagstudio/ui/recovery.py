"""Backups as the window makes them, and the way out when a project is damaged or has moved."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer

from tagstudio.drawing import Ink
from tagstudio.model.errors import TagStudioError
from tagstudio.operations import background, restoring
from tagstudio.store import DamagedProject, ProjectMoved
from tagstudio.ui.dialogs import ask_text
from tagstudio.ui.widgets import Choice
from tagstudio.ui.worker import Task

if TYPE_CHECKING:
    from tagstudio.ui.window import MainWindow

_FIRST_LOOK, _NEXT_LOOK = 5_000, 301_000  # ms until we see whether a backup is due


class Recovery(QObject):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window, self._desk = window, window.desk
        self._timer, self._has_warned = QTimer(self, singleShot=True), False
        self._timer.timeout.connect(self._back_up)
        self._desk.troubled.connect(self._offer)

    def watch(self) -> None:
        """Start to back up the project that has just been put on the desk."""
        self._has_warned = False
        self._timer.start(_FIRST_LOOK)

    def _back_up(self) -> None:
        if self._desk.is_open:
            work = partial(background.maintain, self._desk.project.path)
            self._window.transfers.worker.run(Task(work, lambda _: None, self._not_backed_up))
            self._timer.start(_NEXT_LOOK)

    def _not_backed_up(self, error: TagStudioError) -> None:
        if self._has_warned:  # once is enough to say it, but we go on trying
            return None
        self._has_warned = True
        if isinstance(error, DamagedProject):
            return self._offer(error)
        return self._window.notice.say(f"No backup could be made. {error}", Ink.DOUBT)

    def _offer(self, error: TagStudioError) -> None:
        choices: list[Choice] = []
        if isinstance(error, ProjectMoved):
            choices = [("Open it where it is now…", self._window.transfers.choose_and_open)]
        elif isinstance(error, DamagedProject) and (backups := restoring.backups_of(error.project)):
            restore = partial(self._restore, error.project, backups[0])
            choices = [(f"Restore the backup of {backups[0].title}", restore)]
        said = error.verdict if isinstance(error, DamagedProject) else str(error)
        self._window.notice.say(said, Ink.PROBLEM, choices)

    def choose_backup(self) -> None:
        project = self._desk.project.path
        backups = {backup.title: backup for backup in reversed(restoring.backups_of(project))}
        if not backups:
            raise TagStudioError("This project has no backups yet.")
        titles, prompt = [*reversed(backups)], "The project as it is now is kept too. Go back to:"
        ask_text(
            self._window,
            "Restore a backup",
            prompt,
            titles[0],
            lambda title: self._restore(project, backups[title]),
            titles,
        )

    def _restore(self, project: Path, backup: restoring.Backup) -> None:
        def done(said: str) -> None:
            self._window.transfers.open(project)
            self._window.notice.say(said, Ink.SELECTION)

        self._window.take(None)
        for worker in (self._window.transfers.parsing, self._window.corrector.worker):
            worker.stop()  # they may have the file open
        self._window.transfers.run("Restoring", partial(restoring.restore, project, backup), done)
