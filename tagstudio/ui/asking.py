"""A page's own worker, for questions of which only the latest matters."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar, QWidget

from tagstudio.model.errors import TagStudioError
from tagstudio.ui.widgets import button, named, row
from tagstudio.ui.worker import Task, Worker


class Asker(QWidget):
    """Shows progress and a Cancel button once an answer is slow to come."""

    def __init__(self) -> None:
        super().__init__()
        self.worker, self._latest = Worker(self), object()
        self._bar = named(QProgressBar(textVisible=False), "Progress")
        self._bar.setFixedSize(110, 10)
        self.setLayout(row(self._bar, button("Cancel", self.worker.cancel)))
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
        answer = partial(self._answer, self._latest)
        self.worker.run(
            Task(work, partial(answer, done), partial(answer, failed), "Working", "ask")
        )
        self._ticks.start()

    def forget(self) -> None:
        self._latest = object()
        self.worker.drop("ask")
        self.worker.cancel()

    def _answer(self, question: object, callback: Callable[[Any], object], result: object) -> None:
        if question is self._latest:
            self.hide()
            callback(result)

    def _tick(self) -> None:
        done, total = self.worker.progress
        self.setVisible(self.worker.current is not None)
        self._bar.setRange(0, total)
        self._bar.setValue(done)
        if self.worker.current is None:
            self._ticks.stop()
