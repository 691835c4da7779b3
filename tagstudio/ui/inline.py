"""A text field that opens over a word or a label in a drawing."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QLineEdit

from tagstudio.drawing import Panel, Target
from tagstudio.ui.canvas import Canvas
from tagstudio.ui.desk import Desk

_WIDTH, _MARGIN = 170, 4


def _place_of(target: Target | int | None, canvas: Canvas) -> QPointF | None:
    """Return the middle of a target's own label, which for an arc is not its word."""
    for shape in canvas.drawing.shapes if canvas.drawing else ():
        if isinstance(shape, Panel) and shape.target and shape.target == target:
            return QPointF(canvas.mapFromScene(QPointF(*shape.box.centre)))
    return canvas.position_of(target) if target else None


class InlineField(QLineEdit):
    """Enter hands the text to `then`. Esc, or looking elsewhere, closes it."""

    def __init__(
        self, desk: Desk, canvas: Canvas, name: str, text: str, then: Callable[[str], object]
    ) -> None:
        super().__init__(text, canvas)
        self._desk, self._canvas, self._then = desk, canvas, then
        self.setAccessibleName(name)
        self.setPlaceholderText(name)
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.selectAll()
        desk.leaving.connect(self.dismiss)

    def open_at(self, target: Target | int | None) -> None:
        canvas = self._canvas
        canvas.reveal_selection()
        centre = _place_of(target, canvas) or QPointF(canvas.rect().center())
        room = canvas.width() - 2 * _MARGIN
        width = min(room, max(_WIDTH, self.fontMetrics().horizontalAdvance(self.text()) + 70))
        height = self.sizeHint().height() + 2
        left = max(0, min(int(centre.x() - width / 2), room - width)) + _MARGIN
        top = max(0, min(int(centre.y() - height / 2), canvas.height() - height))
        self.setGeometry(left, top, width, height)
        self.show()
        self.setFocus()
        self._desk.is_held = True

    def dismiss(self) -> None:
        if self.isHidden():
            return
        had_focus, self._desk.is_held = self.hasFocus(), False
        self.hide()
        if had_focus:
            self._canvas.setFocus()
        self.deleteLater()

    def event(self, event: QEvent) -> bool:
        is_key = isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride
        if is_key:
            event.accept()  # the drawing's keys would otherwise work through its child
        return is_key or super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.dismiss()
            with self._desk.attempt():
                self._then(self.text())
        elif event.key() == Qt.Key.Key_Escape:
            self.dismiss()
        else:
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        away = Qt.FocusReason.ActiveWindowFocusReason, Qt.FocusReason.PopupFocusReason
        if event.reason() not in away:
            self.dismiss()
