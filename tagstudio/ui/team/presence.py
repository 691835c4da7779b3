"""Keeping up with colleagues, and with a connection that comes and goes."""

from __future__ import annotations

import os
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer

from tagstudio.addresses import is_address
from tagstudio.drawing import Ink
from tagstudio.model.errors import TagStudioError
from tagstudio.operations.unsent import load_unsent, save_unsent
from tagstudio.store import ANNOTATOR_VARIABLE, Change, ConnectionLost, News, Project
from tagstudio.store.outbox import KEPT
from tagstudio.ui.team.errands import Errand
from tagstudio.ui.widgets import label

if TYPE_CHECKING:
    from tagstudio.ui.window import MainWindow

_INTERVAL = 700  # ms between questions to the database


class Presence(QObject):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window, self._desk = window, window.desk
        self._mark: tuple[int, int] | None = None
        self._is_lost = False
        self.label = label(muted=True)
        self.label.setContentsMargins(0, 0, 8, 0)
        window.status.addPermanentWidget(self.label)
        self.label.hide()
        self._asking = QTimer(self, singleShot=True, interval=_INTERVAL)
        self._asking.timeout.connect(self._ask)
        self._desk.listed.connect(self.describe)
        if name := window.preferences.get("annotator"):
            os.environ.setdefault(ANNOTATOR_VARIABLE, name)

    def greet(self) -> None:
        """Start to follow the project that has just been put on the desk."""
        project = self._desk.project
        self._mark, self._is_lost = project.news(None).mark, False
        if is_address(project.path):
            project.labels()  # so that they are at hand without a connection
            project.keep_writes()
            project.outbox.waiting = load_unsent(project)
            project.outbox.changed = partial(self._keep, project)
        self._asking.start()

    def _keep(self, project: Project) -> None:
        save_unsent(project)
        self._is_lost = bool(project.outbox.waiting)
        self.describe()

    def describe(self) -> None:
        """Say who is annotating, wherever that is not plain, and whether they are connected."""
        project, parts = self._desk.project if self._desk.is_open else None, []
        if project and self._is_lost:
            parts = ["Not connected", "trying again…"]
            said = KEPT if project.outbox.holds_an_edit else ""
            self._window.status.message.setText(said)
        elif project:
            try:
                is_blind, is_copy = project.is_blind(), project.copy_holder is not None
            except ConnectionLost:
                return
            if is_blind or is_copy or is_address(project.path):
                parts = [f"Annotating {'blind ' * is_blind}as {project.annotator[:30]}"]
        self.label.setText(" · ".join(parts))
        self.label.setVisible(bool(parts))

    def _ask(self) -> None:
        if self._desk.is_open:
            project = self._desk.project
            work = partial(project.news, self._mark)
            Errand(self, work, partial(self._hear, project), partial(self._miss, project))

    def _is_current(self, project: Project) -> bool:
        return self._desk.is_open and self._desk.project is project

    def _miss(self, project: Project, error: TagStudioError) -> None:
        if self._is_current(project):
            self._asking.start()
            if isinstance(error, ConnectionLost) and not self._is_lost:
                self._is_lost = True
                self.describe()

    def _hear(self, project: Project, news: News) -> None:
        if not self._is_current(project):
            return
        self._asking.start()
        if self._desk.is_held:  # the same news will come again
            return
        was_lost, self._is_lost = self._is_lost, False
        with self._desk.attempt():
            if was_lost:
                self._window.notice.dismiss(problem=True)
            if was_lost or news.entries or project.outbox.waiting:
                self._send_waiting(project)
                self._catch_up(news)
            self._mark = news.mark

    def _send_waiting(self, project: Project) -> None:
        while project.outbox.waiting:
            if isinstance(change := project.outbox.send_next(), Change):
                self._desk.catch_up(is_touched=True)
                self._desk.stored.emit(change, change.description)
                said = f"Connected again, and saved: {change.description}"
                self._window.notice.say(said, Ink.SELECTION)

    def _catch_up(self, news: News) -> None:
        desk = self._desk
        is_touched = desk.view is not None and desk.view.id in news.sentence_ids
        desk.catch_up(is_touched)
        self._window.status.count_unexported()
        self.describe()
        if is_touched and not desk.project.is_blind():
            authors = dict.fromkeys(entry.author for entry in news.entries)
            said = f"{', '.join(authors)} just worked on this sentence"
            self._window.status.message.setText(said)
