"""Waiting for a database on a thread, since a slow network must not hold up the window."""

from collections.abc import Callable
from concurrent.futures import Future
from threading import Thread
from typing import Any

from PySide6.QtCore import QObject, QTimer

from tagstudio.model.errors import TagStudioError


class Errand(QObject):
    """Runs `work`, and then one of the callbacks on the window's thread."""

    def __init__(
        self,
        parent: QObject,
        work: Callable[[], Any],
        done: Callable[[Any], object],
        failed: Callable[[TagStudioError], object],
    ) -> None:
        super().__init__(parent)
        self._done, self._failed = done, failed
        self._outcome: Future[Any] = Future()
        # A signal from the thread could outlive the window, so the window looks instead.
        self._looking = QTimer(self, interval=20)
        self._looking.timeout.connect(self._look)
        self._looking.start()
        Thread(target=_run, args=(work, self._outcome), daemon=True).start()

    def _look(self) -> None:
        if self._outcome.done():
            self._looking.stop()
            self.deleteLater()
            if isinstance(error := self._outcome.exception(), TagStudioError):
                self._failed(error)
            else:
                self._done(self._outcome.result())


def _run(work: Callable[[], Any], outcome: Future[Any]) -> None:
    try:
        outcome.set_result(work())
    except Exception as error:
        outcome.set_exception(error)
