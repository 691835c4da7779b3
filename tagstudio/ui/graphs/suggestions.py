"""The list of completions that floats by a text field, which keeps the keyboard."""

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from tagstudio.amr.completion import Completion
from tagstudio.ui.graphs.rows import ENTER, Rows

_ROWS, _WIDTH = 9, 500


class Suggestions(Rows):
    taken = Signal(str, str)  # what was typed, and what replaces it

    def __init__(self, over: QWidget) -> None:
        super().__init__("Completions", columns=2)
        self.setParent(over)
        self._over, self._typed = over, ""
        self.setFrameShape(Rows.Shape.Box)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.itemClicked.connect(self.take)
        self.hide()

    @property
    def has_choice(self) -> bool:
        """Whether the user has moved to a row."""
        return self.isVisible() and bool(self.selectedItems())

    def offer(self, completion: Completion, field: QWidget, cursor: QRect) -> None:
        """Show the suggestions under a field's cursor, or above it if there is no room."""
        self._typed = completion.typed
        self.clear()
        for text, meaning in completion.suggestions:
            self.add_row([text, meaning], text)
        self.setVisible(bool(completion.suggestions))
        height = min(_ROWS, len(completion.suggestions)) * self.sizeHintForRow(0) + 4
        width, room = min(_WIDTH, self._over.width()), self._over.rect()
        at = field.mapTo(self._over, cursor.bottomLeft())
        top = at.y() + 4
        if top + height > room.height():
            top = at.y() - cursor.height() - height - 4
        left = at.x() - field.fontMetrics().horizontalAdvance(completion.typed) - 4
        self.setGeometry(max(0, min(left, room.width() - width)), top, width, height)
        self.raise_()

    def take(self) -> None:
        """Take the row that the user has moved to, else the first."""
        row = next(iter(self.selectedItems()), self.topLevelItem(0))
        self.hide()
        self.taken.emit(self._typed, self.value_of(row))

    def answers(self, event: QKeyEvent) -> bool:
        """Act on a key if it is for the list, and say whether it was."""
        if not self.isVisible():
            return False
        key = event.key()
        if key in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            step, count = 1 if key == Qt.Key.Key_Down else -1, self.topLevelItemCount()
            row = self.currentIndex().row() + step if self.has_choice else min(step, 0)
            self.setCurrentIndex(self.model().index(row % count, 0))
        elif key == Qt.Key.Key_Tab or (key in ENTER and self.has_choice):
            self.take()
        else:
            return False
        return True
