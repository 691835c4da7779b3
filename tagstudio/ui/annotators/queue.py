"""The sentences that are left to adjudicate."""

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from tagstudio.model.sentence import LAYERS, Layer
from tagstudio.operations.annotators import open_disputes
from tagstudio.ui.annotators.survey import Survey
from tagstudio.ui.desk import Desk

Entry = tuple[int, Layer | None]  # a sentence's number; no layer if it is cut differently


class Queue(QObject):
    changed = Signal()
    arrived = Signal()  # the first list for this project

    def __init__(self, tab: QWidget, desk: Desk) -> None:
        super().__init__(tab)
        self.entries: list[Entry] | None = None
        self.survey = Survey(tab, desk, lambda: open_disputes)
        self.survey.answered.connect(self._take)
        self.survey.refused.connect(lambda: self._take([]))
        self.survey.waiting.connect(lambda: self._take(None))

    def _take(self, entries: list[Entry] | None) -> None:
        is_first, self.entries = self.entries is None, entries
        self.changed.emit()
        if is_first and entries:
            self.arrived.emit()

    def summary(self) -> str:
        if self.entries is None:
            return "Looking for disagreements…"
        return f"{len(self.entries):,} left" if self.entries else "Nothing left"

    def drop(self, entry: Entry) -> None:
        self._take(self.entries and [each for each in self.entries if each != entry])

    def layers_of(self, number: int) -> list[Layer]:
        return [layer for each, layer in self.entries or () if each == number and layer]

    def beside(self, entry: Entry, step: int) -> Entry | None:
        """Return the next or previous entry, going round at the ends."""
        ordered = (self.entries or [])[::step]
        here = _place(entry)
        further = (
            each for each in ordered if each != entry and (_place(each) > here) == (step > 0)
        )
        return next(further, ordered[0] if ordered else None)


def _place(entry: Entry) -> tuple[int, int]:
    number, layer = entry
    return number, LAYERS.index(layer) if layer else -1
