"""A question about the whole project, asked again in the background whenever that changes."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from tagstudio.model.errors import TagStudioError
from tagstudio.operations.annotators import on_project
from tagstudio.ui.desk import Desk
from tagstudio.ui.worker import Task, Worker

_SETTLING = 150  # ms; quick edits in a row are answered once
_POLLING = 30_000  # ms; colleagues may be working in the same project


class Survey(QObject):
    """It asks only while its tab can be seen. `question` is given the project, and `progress=`."""

    answered = Signal(object)
    refused = Signal(str)
    waiting = Signal()  # what was answered before is about something else

    def __init__(
        self, tab: QWidget, desk: Desk, question: Callable[[], Callable[..., Any]]
    ) -> None:
        super().__init__(tab)
        self._tab, self._desk, self._question = tab, desk, question
        self.worker = Worker(self)
        self._asked: object = None
        self._soon = QTimer(self, singleShot=True, interval=_SETTLING)
        self._soon.timeout.connect(self._ask)
        for signal in (desk.listed, desk.stored):
            signal.connect(self._outdate)
        tab.installEventFilter(self)

    def restart(self) -> None:
        """Ask another question."""
        self._asked = None
        self._outdate()

    def _outdate(self) -> None:
        self.worker.drop("survey")
        self.worker.cancel()
        self._soon.start(_SETTLING)
        reader = self._desk.is_open and (self._desk.project.path, self._desk.project.annotator)
        if reader != self._asked:
            self._asked = reader
            self.waiting.emit()

    def _ask(self) -> None:
        if self._tab.isVisible() and self._desk.is_open:
            project = self._desk.project
            work = partial(on_project, project.path, project.annotator, self._question())
            self.worker.run(Task(work, self._answer, self._answer, "Counting", topic="survey"))

    def _answer(self, answer: object) -> None:
        if isinstance(answer, TagStudioError):
            self.refused.emit(str(answer))
        else:
            self.answered.emit(answer)
        self._soon.start(_POLLING)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Show:
            self._outdate()
        return False
