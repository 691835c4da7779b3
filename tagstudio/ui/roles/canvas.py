"""The canvas of role bars, on which words are swept over and the ends of bars are dragged."""

from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter

from tagstudio.drawing import Ink, Measure, Panel, Rect, Scene, Sketch, Target
from tagstudio.drawing.roles import WORD_LINE
from tagstudio.ui import theme
from tagstudio.ui.canvas import Canvas, Dragging
from tagstudio.ui.painting import paint, to_qrect

_GRIP = 8  # pixels at each end of a bar


@dataclass(frozen=True, slots=True)
class _Sweep:
    """A drag from the token `anchor` to the token `end`, which began on a word, a row or a bar."""

    scene: Scene
    held: Target
    anchor: int
    end: int

    def overlay(self, measure: Measure) -> Scene:
        sketch = Sketch(measure)
        ends = (self.scene.locate(Target.of_token(token)) for token in (self.anchor, self.end))
        words = Rect.around(filter(None, ends))
        sketch.panel(words, Ink.SELECTION, opacity=0.18)
        if self.held.kind != "word" and (row := self.scene.locate(self.held)):
            middle = row.centre[1]
            bar = words._replace(top=middle - 10, bottom=middle + 10)
            sketch.panel(bar, Ink.SELECTION, Ink.SELECTION, opacity=0.25)
        return sketch.scene()


class RoleCanvas(Canvas):
    """The line of words stays at the top while the rows scroll under it."""

    swept = Signal(object, int, int)  # the Target held, the token that stayed and the one reached
    largest_fit = 1.25

    def __init__(self) -> None:
        super().__init__()
        self.setViewportUpdateMode(Canvas.ViewportUpdateMode.FullViewportUpdate)

    def _lowered(self) -> float:
        """Return how far below its place in the scene the line of words is shown."""
        return max(0, self._visible().top - WORD_LINE.top) if self.drawing else 0

    def drawForeground(self, painter: QPainter, exposed: QRectF | QRect) -> None:
        if self.drawing and (lowered := self._lowered()):
            line = self._visible()._replace(top=WORD_LINE.top, bottom=WORD_LINE.bottom)
            painter.save()
            painter.translate(0, lowered)
            painter.setClipRect(to_qrect(line))
            painter.fillRect(to_qrect(line), theme.colour(Ink.PAPER, self))
            paint(painter, self.drawing, theme.inks(self), self.lit, line)
            painter.restore()

    def target_at(self, position: QPointF) -> Target | None:
        raised = position - QPointF(0, self._lowered() * self.zoom)
        is_on_words = self._to_scene(raised).y() < WORD_LINE.bottom
        return super().target_at(raised if is_on_words else position)

    def reveal_selection(self) -> None:
        """A word needs no scrolling up, and a bar must not lie under the words."""
        bar, place = self.verticalScrollBar(), self.verticalScrollBar().value()
        super().reveal_selection()
        if box := self.drawing and self.drawing.locate(self.selection):
            hidden = max(0, WORD_LINE.bottom + self._lowered() - box.top)
            is_word = box.top < WORD_LINE.bottom
            bar.setValue(place if is_word else bar.value() - round(hidden * self.zoom))

    def token_at(self, position: QPointF) -> int:
        """Return the word that is nearest to being straight above a place."""
        x = self._to_scene(position).x()
        distances = [
            (max(shape.box.left - x, x - shape.box.right), shape.target.token)
            for shape in (self.drawing.shapes if self.drawing else ())
            if isinstance(shape, Panel) and shape.target and shape.target.token
        ]
        return min(distances, default=(0, 0))[1]

    def _drag(self) -> Dragging | None:
        held, pressed = self._held, self._pressed
        if not (self._moved and self.drawing and held and pressed is not None):
            return None
        return _Sweep(self.drawing, held, self._anchor, self.token_at(self._pointer))

    def _drop(self, drag: Dragging) -> None:
        if isinstance(drag, _Sweep):
            self.swept.emit(drag.held, drag.anchor, drag.end)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        self._anchor, held = self.token_at(event.position()), self._held
        if held and held.kind == "part" and (middle := self.position_of(held)):
            # The nearer end of a bar moves, and the other stays.
            is_later = (event.position().x() - middle.x()) * self.reading_direction > 0
            self._anchor = held.tokens[0 if is_later else -1]

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        over = self._held or self.target_at(event.position())
        if over and over.kind == "row":
            self.viewport().setCursor(Qt.CursorShape.CrossCursor)
        elif over and over.kind == "part" and (self._moved or self._is_at_end(event, over)):
            self.viewport().setCursor(Qt.CursorShape.SizeHorCursor)

    def _is_at_end(self, event: QMouseEvent, bar: Target) -> bool:
        beside = (event.position() + QPointF(side * _GRIP, 0) for side in (-1, 1))
        return any(self.target_at(place) != bar for place in beside)
