"""Questions to a background process, of which only the latest matters."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, QTimer

from tagstudio.ui.worker import Task, Worker

_PAUSE = 150  # ms; a sentence or a node that is only passed through asks nothing


class Latest(QObject):
    """Asks one kind of question. A newer one replaces the one waiting, and voids its answer.

    A failure is answered with its TagStudioError.
    """

    def __init__(self, worker: Worker, answered: Callable[[Any], object]) -> None:
        super().__init__(worker)
        self._worker, self._answered = worker, answered
        self._wanted: Callable[[], Any] | None = None
        self._is_asking = False
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE)
        self._pause.timeout.connect(self._start)

    def ask(self, work: Callable[[], Any] | None) -> None:
        self._wanted = work
        self._pause.start()

    def _start(self) -> None:
        if (work := self._wanted) and not self._is_asking:
            self._is_asking = True
            self._worker.run(Task(work, partial(self._end, work), partial(self._end, work)))

    def _end(self, work: Callable[[], Any], answer: object) -> None:
        self._is_asking = False
        if work is not self._wanted:
            self._pause.start()
            return
        self._wanted = None
        self._answered(answer)
