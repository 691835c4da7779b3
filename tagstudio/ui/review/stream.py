"""Running sliced work in a worker, with a line that shows how it is getting on."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QProgressBar, QWidget

from tagstudio.model.errors import TagStudioError
from tagstudio.operations import slicing
from tagstudio.operations.slicing import Slice, Step
from tagstudio.ui.desk import Desk
from tagstudio.ui.widgets import ElidedLabel, button, holding, named, row
from tagstudio.ui.worker import Task, Worker

_FIRST, _LATER = 0.02, 0.15  # seconds in a slice, until something is found and from then on
_STUCK = 3_000  # ms that an abandoned slice may go on for, before its process is ended


class Stream(QWidget):
    arrived = Signal(object)  # a Slice
    ended = Signal(object)  # None, or the error that ended it

    def __init__(self, desk: Desk, worker: Worker) -> None:
        super().__init__()
        self._desk, self._worker = desk, worker
        self._run: object = None  # what tells this run's slices from an abandoned one's
        self._asked: Callable[[], Slice] | None = None
        self._has_found = False
        self.news: dict[str, Any] = {}
        self.is_whole = False  # the last run came to its end
        self.message, self.bar = ElidedLabel(), named(QProgressBar(textVisible=False), "Progress")
        self.bar.setMaximumSize(110, 10)
        self._progress = holding(row(self.bar, button("Stop", self.stop)))
        layout = row(self.message, self._progress)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.setMinimumHeight(self._progress.sizeHint().height())
        self._progress.hide()

    @property
    def is_running(self) -> bool:
        return self._run is not None

    def say(self, text: str, is_problem: bool = False) -> None:
        roles = QPalette.ColorRole
        self.message.setForegroundRole(roles.BrightText if is_problem else roles.WindowText)
        self.message.setText(text)

    def start(self, work: Callable[[], Iterator[Step]]) -> None:
        self.abandon()
        self._run, self.news, self._has_found, self.is_whole = object(), {}, False, False
        self.bar.setRange(0, 0)
        self._progress.show()
        self._ask(partial(slicing.begin, work, _FIRST))

    def stop(self) -> None:
        if self.is_running:
            self._end(self._run, None)

    def abandon(self) -> None:
        if self.is_running:  # else a slice may be another stream's
            self._worker.drop("slice")
            if (task := self._worker.current) and task.topic == "slice":
                QTimer.singleShot(_STUCK, self, partial(self._free, task))
        self._run = None
        self._progress.hide()

    def _free(self, abandoned: Task) -> None:
        if self._worker.current is abandoned:
            self._worker.stop()
            if self.is_running and self._asked:
                self._ask(self._asked)

    def _ask(self, work: Callable[[], Slice]) -> None:
        self._asked, run = work, self._run
        self._worker.run(
            Task(work, partial(self._take, run), partial(self._end, run), topic="slice")
        )

    def _take(self, run: object, piece: Slice) -> None:
        if run is not self._run:
            return
        self.news |= piece.news
        self._has_found |= len(piece.items) > 0
        self.is_whole = piece.is_last
        self.bar.setRange(0, self._desk.count)
        self.bar.setValue(piece.done)
        if not piece.is_last:
            self._ask(partial(slicing.resume, _LATER if self._has_found else _FIRST))
        self.arrived.emit(piece)
        if piece.is_last:
            self._end(run, None)

    def _end(self, run: object, error: TagStudioError | None) -> None:
        if run is self._run:
            self.abandon()
            self.ended.emit(error)
