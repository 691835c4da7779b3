"""The canvases of the graph editor: one whose nodes and edges can be dragged, and one of words."""

from dataclasses import dataclass, replace

from PySide6.QtCore import QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QResizeEvent

from tagstudio.drawing import Ink, Measure, Point, Scene, Sketch, Target, target_at, words_scene
from tagstudio.drawing.styles import BOLD
from tagstudio.ui.canvas import Canvas, Dragging
from tagstudio.ui.graphs.editor import Editor
from tagstudio.ui.painting import measure, to_qrect

_SCROLL_BAR = 12
_WORDS_AT_MOST = 130  # pixels high


@dataclass(frozen=True, slots=True)
class _PartDrag:
    scene: Scene
    part: Target
    pointer: Point

    @property
    def onto(self) -> Target | None:
        """The other node under the pointer."""
        target = target_at(self.scene, self.pointer, slack=8)
        return target if target and target.kind == "variable" and target != self.part else None

    def overlay(self, measure: Measure) -> Scene:
        sketch = Sketch(measure)
        if box := self.scene.locate(self.onto):
            sketch.panel(box.grown(2, 2), Ink.SELECTION, Ink.SELECTION, 8, 0.2)
        if box := self.scene.locate(self.part):
            sketch.path("line", [box.centre, self.pointer], Ink.SELECTION, BOLD)
            sketch.arrowhead(box.centre, self.pointer, Ink.SELECTION)
        return sketch.scene()


class GraphCanvas(Canvas):
    """Leaves most of the spare room below its drawing, so that it can grow without moving."""

    dropped = Signal(object, object, object)  # a Target, the node under it or None, the Point
    largest_fit = 1.4

    def show_scene(self, scene: Scene, keep_view: bool = False) -> None:
        corner, keep_view = self._to_scene(QPointF()), keep_view and self.drawing is not None
        was_enlarged = self.zoom > 1 and self._shows_all()
        super().show_scene(scene, keep_view)
        if keep_view:
            self._fitting = False
            self._hold(corner, QPointF())
            has_outgrown = was_enlarged and not self._shows_all()
            if has_outgrown or not self._visible().meets(scene.bounds):
                self.fit()

    def _shows_all(self) -> bool:
        return bool(self.drawing and self._visible().grown(2, 2).contains(self.drawing.bounds))

    def reveal_selection(self) -> None:
        """Scroll no further than is needed."""
        box = self.drawing.locate(self.selection) if self.drawing else None
        if box and not self._visible().contains(box):
            self.ensureVisible(to_qrect(box), 30, 30)

    def _scroll_within(self, area: QRectF) -> None:
        spare = max(0, self._room().height() - area.height())
        super()._scroll_within(area.adjusted(0, -spare / 3, 0, spare * 2 / 3))

    def _drag(self) -> Dragging | None:
        if not (self._moved and self.drawing and self._held):
            return None
        point = self._to_scene(self._pointer)
        return _PartDrag(self.drawing, self._held, (point.x(), point.y()))

    def _drop(self, drag: Dragging) -> None:
        if isinstance(drag, _PartDrag) and self._visible().holds(drag.pointer):
            self.dropped.emit(drag.part, drag.onto, drag.pointer)


class WordLine(Canvas):
    """The sentence. Dragging along it, or clicking with Shift or Ctrl, selects several words."""

    carried = Signal(QPoint)  # the selected words were dragged out, to this place on the screen
    largest_fit = 1.0

    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._editor = editor
        self._first: int | None = None  # where the selection began
        self._is_carrying = False
        self.setAccessibleName("Words")
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def draw(self) -> None:
        words = self._editor.desk.sentence.words
        scene = words_scene(words, measure, self.width() - _SCROLL_BAR - 4)
        bounds = scene.bounds.grown(0, -7)
        self.setFixedHeight(min(_WORDS_AT_MOST, int(bounds.height) + 4))
        self.show_scene(replace(scene, bounds=bounds))

    def extend(self, step: int) -> None:
        """Move the far end of the selection by a word."""
        tokens, count = self._editor.tokens, len(self._editor.desk.sentence.words)
        if not tokens:
            self._editor.select_words({1} if count else set())
            return
        first = self._first if self._first in (tokens[0], tokens[-1]) else tokens[0]
        last = tokens[-1] if first == tokens[0] else tokens[0]
        self._first = first
        self._select_to(max(1, min(count, last + step * self.reading_direction)))

    def _select_to(self, token: int) -> None:
        ends = self._first or token, token
        self._editor.select_words(set(range(min(ends), max(ends) + 1)))

    def _token_at(self, event: QMouseEvent) -> int | None:
        target = self.target_at(event.position())
        return target.token if target else None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        token, selected = self._token_at(event), set(self._editor.tokens)
        self._is_carrying = False
        if token is None:
            self._editor.select_words(set())
        elif event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self._editor.select_words(selected ^ {token})
        elif event.modifiers() & Qt.KeyboardModifier.ShiftModifier and selected:
            self._first = self._first if self._first in selected else min(selected)
            self._select_to(token)
        elif token in selected and len(selected) > 1:
            self._first, self._is_carrying = token, True
        else:
            self._first = token
            self._select_to(token)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not (event.buttons() & Qt.MouseButton.LeftButton and self._editor.tokens):
            super().mouseMoveEvent(event)
        elif event.position().y() > self.height():
            self.viewport().setCursor(Qt.CursorShape.DragCopyCursor)
        elif not self._is_carrying and (token := self._token_at(event)):
            self._select_to(token)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.viewport().unsetCursor()
        if event.position().y() > self.height() and self._editor.tokens:
            self.carried.emit(event.globalPosition().toPoint())
        elif self._is_carrying and self._first:
            self._select_to(self._first)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if target := self.target_at(event.position()):
            self.double_clicked.emit(target)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self.draw()  # the words wrap anew
