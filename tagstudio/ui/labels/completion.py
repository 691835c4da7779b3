"""A list of labels that narrows under a text field as one types."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QListWidget

from tagstudio.model.labels import LabelKind, Labels

_ROWS = 8
_STEPS: dict[int, int] = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}


def complete_labels(field: QLineEdit, labels: Labels, kind: LabelKind) -> "Completion":
    return Completion(field, partial(labels.complete, kind))


class Completion(QListWidget):
    """Enter takes the marked label, and Tab only fills it in.

    Unlike QCompleter's list, this never takes the keyboard, so Enter reaches the field complete.
    """

    def __init__(self, field: QLineEdit, complete: Callable[[str], list[str]]) -> None:
        super().__init__(field)
        self._field, self._complete = field, complete
        self._texts: list[str] = []
        self.setWindowFlags(Qt.WindowType.ToolTip)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setAccessibleName("Labels")
        field.installEventFilter(self)
        field.textEdited.connect(self._narrow)
        self.itemClicked.connect(self._choose)

    def offer_all(self) -> None:
        """List every label before anything is typed, for choosing with the mouse."""
        self._offer(self._complete(""))

    def _narrow(self, typed: str) -> None:
        found = self._complete(typed)
        # What was typed comes last, in case it is a new label that begins like an old one.
        self._offer([*found, typed] if found and typed and typed not in found else found)
        if typed:
            self.setCurrentRow(found.index(typed) if typed in found else 0)

    def _offer(self, texts: list[str]) -> None:
        self.clear()
        self._texts = texts
        self.addItems([text.rpartition("|")[2] for text in texts])  # only the feature being typed
        field, frame = self._field, 2 * self.frameWidth()
        height = self.sizeHintForRow(0) * min(len(texts), _ROWS) + frame
        self.setFixedSize(
            max(field.width(), self.sizeHintForColumn(0) + frame + 20), max(height, 0)
        )
        corner = field.mapToGlobal(QPoint(0, field.height()))
        if corner.y() + height > field.screen().availableGeometry().bottom():
            corner -= QPoint(0, field.height() + height)
        self.move(corner)
        self.setVisible(bool(texts) and field.isVisible())

    def _fill_in(self) -> None:
        if self.currentRow() >= 0:
            self._field.setText(self._texts[self.currentRow()])
        self.hide()

    def _choose(self) -> None:
        enter = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_Return, Qt.KeyboardModifier.NoModifier)
        QApplication.sendEvent(self._field, enter)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if watched is not self._field:  # a list also filters its own scroll bars
            return False
        if event.type() in (QEvent.Type.FocusOut, QEvent.Type.Hide):
            self.hide()
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            return self.isVisible() and self._press(event.key())
        return False

    def _press(self, key: int) -> bool:
        if key in _STEPS:
            self.setCurrentRow(
                (max(self.currentRow(), -(_STEPS[key] > 0)) + _STEPS[key]) % self.count()
            )
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Tab):
            self._fill_in()
        return key in (*_STEPS, Qt.Key.Key_Tab)
