"""The canvas on which a tree is dragged, and the nodes that would take it light up."""

from dataclasses import dataclass

from PySide6.QtCore import QPointF, Signal

from tagstudio.drawing import Ink, Measure, Panel, Point, Scene, Sketch, Target, target_at
from tagstudio.drawing.own_grammar import draw_carried
from tagstudio.model.own_grammar import Combination
from tagstudio.operations.bench import Bench, Place
from tagstudio.ui.canvas import Canvas, Dragging

ZOOM, _EDGE = 0.85, 20


def place_of(target: Target | None) -> Place:
    return target.key if target and isinstance(target.key, tuple) else ()


@dataclass(frozen=True)
class _Carried:
    """A tree under the pointer, and the nodes that would take it."""

    scene: Scene
    number: int
    piece: Combination
    fitting: frozenset[Place]
    pointer: Point

    @property
    def place(self) -> Place:
        nodes = (
            s
            for s in self.scene.shapes
            if isinstance(s, Panel) and place_of(s.target) in self.fitting
        )
        near = next(
            (node.target for node in nodes if node.box.grown(6, 6).holds(self.pointer)), None
        )
        return place_of(near or target_at(self.scene, self.pointer))

    def overlay(self, measure: Measure) -> Scene:
        sketch, over = Sketch(measure), self.place
        for shape in self.scene.shapes:
            if isinstance(shape, Panel) and (place := place_of(shape.target)) in self.fitting:
                opacity = 0.4 if place == over else 0.12
                sketch.panel(shape.box.grown(2, 2), Ink.CHANGED, Ink.CHANGED, opacity=opacity)
        draw_carried(sketch, self.piece, self.pointer)
        return sketch.scene()


class BenchCanvas(Canvas):
    dropped = Signal(int, object)  # a piece, and the place that it was dropped on

    def __init__(self) -> None:
        super().__init__()
        self.bench, self._places = Bench(), dict[int, frozenset[Place]]()

    def show_bench(self, bench: Bench, scene: Scene) -> None:
        self.bench, self._places = bench, {}
        self.show_scene(scene)

    def fit(self) -> None:
        """The cards are laid out to suit the width, and keep their size however many there are."""
        self._frame(ZOOM)
        self.reveal_selection()

    def _drag(self) -> Dragging | None:
        if not (self._moved and self.drawing and (held := place_of(self._held))):
            return None
        if held[0] not in self._places:
            self._places[held[0]] = frozenset(self.bench.places(held[0]))
        point, piece = self._to_scene(self._pointer), self.bench.pieces[held[0]]
        return _Carried(self.drawing, held[0], piece, self._places[held[0]], (point.x(), point.y()))

    def _drop(self, drag: Dragging) -> None:
        if isinstance(drag, _Carried) and drag.place and drag.place != (drag.number,):
            self.dropped.emit(drag.number, drag.place)

    def _scroll_at_edge(self) -> None:
        """The cards run downwards."""
        y = self._pointer.y()
        if depth := min(0, y - _EDGE) + max(0, y - self.viewport().height() + _EDGE):
            self._pan(QPointF(0, max(-_EDGE, min(_EDGE, depth)) / 2))
            self.viewport().update()
