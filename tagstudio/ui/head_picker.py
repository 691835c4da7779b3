"""Re-attaching by key: every word gets a letter, and typing it makes that word the head."""

from dataclasses import replace
from itertools import product

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent

from tagstudio.drawing import Font, Ink, Panel, Rect, Scene, Sketch, Target
from tagstudio.ui.canvas import Canvas
from tagstudio.ui.painting import measure

_FONT = Font(13, bold=True)
_LETTERS = "abcdefgijklmnopqrstuvwxyz"  # without H, which may have been pressed twice
_SINGLE = 19  # in a long sentence, the other letters start pairs


def letters_for(token: int, count: int) -> dict[str, int]:
    """Name the other words in reading order. Where letters run short, far ones get two."""
    others = sorted(set(range(1, count + 1)) - {token}, key=lambda other: abs(other - token))
    if len(others) <= len(_LETTERS):
        return dict(zip(_LETTERS, sorted(others), strict=False))
    pairs = ["".join(pair) for pair in product(_LETTERS[_SINGLE:], _LETTERS)]
    near, far = others[:_SINGLE], others[_SINGLE : _SINGLE + len(pairs)]
    return dict(zip([*_LETTERS[:_SINGLE], *pairs], sorted(near) + sorted(far), strict=False))


class HeadPicker(QObject):
    picked = Signal(object, int, int)  # the canvas, the token and its head
    toggled = Signal(bool)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.canvas: Canvas | None = None
        self.letters: dict[str, int] = {}
        self._plain: Scene | None = None
        self._token = self._cursor = self._count = 0
        self._typed = ""

    def begin(self, canvas: Canvas, token: int, count: int) -> None:
        self.end()
        self.canvas, self._plain, self._typed = canvas, canvas.drawing, ""
        self._token, self._cursor, self._count = token, token, count
        self.letters = letters_for(token, count)
        canvas.setFocus()
        canvas.installEventFilter(self)
        self._draw()
        self.toggled.emit(True)

    def pick(self, head: int) -> None:
        canvas = self.canvas
        self.end()
        if canvas and head != self._token:
            self.picked.emit(canvas, self._token, head)

    def end(self) -> None:
        canvas, self.canvas = self.canvas, None
        if canvas and self._plain:
            canvas.removeEventFilter(self)
            canvas.show_scene(self._plain, keep_view=True)
            canvas.select(self._token, reveal=False)
            self.toggled.emit(False)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut:
            self.end()
        elif event.type() == QEvent.Type.ShortcutOverride:
            event.accept()
            return True
        elif isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            self._press(event)
            return True
        return False

    def _press(self, event: QKeyEvent) -> None:
        key, typed = event.key(), self._typed + event.text().lower()
        if key == Qt.Key.Key_Escape:
            self.end()
        elif key == Qt.Key.Key_0:
            self.pick(0)
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.pick(self._cursor)
        elif self.canvas and key in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            step = self.canvas.reading_direction * (1 if key == Qt.Key.Key_Right else -1)
            self._cursor = max(1, min(self._count, self._cursor + step))
            self.canvas.select(self._cursor)
        elif typed in self.letters:
            self.pick(self.letters[typed])
        else:
            self._typed = typed if any(name.startswith(typed) for name in self.letters) else ""
            self._draw()

    def _draw(self) -> None:
        if not (self.canvas and self._plain):
            return
        words = {s.target: s.box for s in reversed(self._plain.shapes) if isinstance(s, Panel)}
        sketch = Sketch(measure)
        for name, token in self.letters.items():
            if name.startswith(self._typed) and (word := words.get(Target.of_token(token))):
                x, half = word.centre[0], max(8, sketch.width(name, _FONT) / 2 + 4)
                top = word.top - _FONT.height - 1
                sketch.panel(Rect(x - half, top - 1, x + half, word.top + 1), Ink.SELECTION)
                sketch.text(x, top, name, _FONT, Ink.PAPER)
        shapes = self._plain.shapes + sketch.scene().shapes
        self.canvas.show_scene(replace(self._plain, shapes=shapes), keep_view=True)
