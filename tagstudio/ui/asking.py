"""Questions to a background process, of which only the latest matters."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QProgressBar, QSizePolicy, QWidget

from tagstudio.model.errors import TagStudioError
from tagstudio.ui.widgets import button, named, row
from tagstudio.ui.worker import Task, Worker

_PAUSE = 150  # ms; a sentence or a node that is only passed through asks nothing


class Asker(QWidget):
    """Shows progress and a Cancel button once an answer is slow to come."""

    def __init__(self) -> None:
        super().__init__()
        self.worker = Worker(self)
        self._bar = named(QProgressBar(textVisible=False), "Progress")
        self._bar.setFixedSize(110, 10)
        self.setLayout(row(self._bar, button("Cancel", self.worker.cancel)))
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self._ticks = QTimer(self, interval=300)
        self._ticks.timeout.connect(self._tick)
        self.hide()

    def ask(
        self,
        work: Callable[..., Any],
        done: Callable[[Any], object],
        failed: Callable[[TagStudioError], object],
    ) -> None:
        """`work` is picklable, and takes `progress`."""
        self.forget()
        self.worker.run(
            Task(work, partial(self._answer, done), partial(self._answer, failed), "Working", "ask")
        )
        self._ticks.start()

    def forget(self) -> None:
        self.worker.drop("ask")
        self.worker.cancel()

    def _answer(self, callback: Callable[[Any], object], result: object) -> None:
        self.hide()
        callback(result)

    def _tick(self) -> None:
        done, total = self.worker.progress
        self.setVisible(self.worker.current is not None)
        self._bar.setRange(0, total)
        self._bar.setValue(done)
        if self.worker.current is None:
            self._ticks.stop()


class Latest(QObject):
    """Asks one kind of question, after a pause. A failure is answered with its TagStudioError."""

    def __init__(self, worker: Worker, answered: Callable[[Any], object]) -> None:
        super().__init__(worker)
        self._worker, self._answered, self._topic = worker, answered, str(id(self))
        self._wanted: Callable[[], Any] | None = None
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE)
        self._pause.timeout.connect(self._start)

    def ask(self, work: Callable[[], Any] | None) -> None:
        self._worker.drop(self._topic)
        self._wanted = work
        self._pause.start()

    def _start(self) -> None:
        if work := self._wanted:
            self._worker.run(Task(work, self._answered, self._answered, topic=self._topic))
