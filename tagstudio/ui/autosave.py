"""Keeping what is being typed, without a write for every key."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer

from tagstudio.ui.desk import Desk

_SAVE_WITHIN = 250  # ms


class Autosave(QObject):
    """Stores typing within a moment, and before the desk turns to anything else."""

    def __init__(self, desk: Desk, save: Callable[[], object]) -> None:
        super().__init__(desk)
        self._desk, self._save, self._is_due = desk, save, False
        self._timer = QTimer(self, singleShot=True, interval=_SAVE_WITHIN)
        self._timer.timeout.connect(self.flush)
        desk.leaving.connect(self.flush)

    def touch(self) -> None:
        self._is_due = True
        if not self._timer.isActive():
            self._timer.start()

    def flush(self) -> None:
        if self._is_due and self._desk.is_open:
            with self._desk.attempt():
                self._save()
                self._is_due = False
