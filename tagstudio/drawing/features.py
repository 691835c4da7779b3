"""A graph as a feature structure: an attribute-value matrix, with boxed indices for reentrancy.

⎡want-01              ⎤
⎢ARG0  [1] boy        ⎥
⎢ARG1  ⎡go-02    ⎤    ⎥
⎣      ⎣ARG0  [1]⎦    ⎦
"""

from collections.abc import Sequence

from tagstudio.drawing.graph import draw_mark, ink_of
from tagstudio.drawing.graph_boxes import Box, GraphNotes, written_tree
from tagstudio.drawing.scene import Point, Rect, Scene, Target
from tagstudio.drawing.sketch import Sketch
from tagstudio.drawing.styles import CATEGORY, LABEL, SMALL, THIN, Font, Ink
from tagstudio.drawing.text import Measure, estimate_width
from tagstudio.model.graph import Graph

_TYPE = Font(14, serif=True, italic=True)
_ROW, _SERIF, _INSET = 21, 4, 3


def features_scene(
    graph: Graph, measure: Measure = estimate_width, notes: GraphNotes | None = None
) -> Scene:
    boxes = written_tree(graph, notes or GraphNotes())
    matrices, top = _Matrices(Sketch(measure), boxes), 0.0
    for index, box in enumerate(boxes):
        if box.parent is None:
            top = matrices.draw_value(index, 0, top)[1] + _ROW
    return matrices.sketch.scene()


class _Matrices:
    def __init__(self, sketch: Sketch, boxes: Sequence[Box]) -> None:
        self.sketch, self._boxes = sketch, boxes
        self._below: dict[int | None, list[int]] = {}
        for index, box in enumerate(boxes):
            self._below.setdefault(box.parent, []).append(index)
        shared = {box.target.key for box in boxes if box.kind == "mention"}
        in_order = dict.fromkeys(box.target.key for box in boxes if box.target.key in shared)
        self._indices = {variable: number for number, variable in enumerate(in_order, 1)}

    def draw_value(self, index: int, left: float, top: float) -> Point:
        """Draw a constant, an index or a matrix, and return its lower right corner."""
        box = self._boxes[index]
        if box.kind == "constant":
            return self._write(box, box.text, CATEGORY, left, top), top + _ROW
        if box.target.key in self._indices:
            left = self._draw_index(box.target, left, top + _INSET * (box.kind == "instance"))
        if box.kind == "mention":
            return left, top + _ROW
        inner, bottom = left + _INSET + 1, top + _INSET + _ROW
        right = self._write(box, box.text + " …" * bool(box.hidden), _TYPE, inner, top + _INSET)
        if box.name:
            text, target = box.name
            name = Box("constant", box.key, text, target, None)
            right = self._write(name, text, CATEGORY, right, top + _INSET)
        roles = {role: _attribute(self._boxes[role].text) for role in self._below.get(index, ())}
        column = inner + max((self.sketch.width(r, SMALL) for r in roles.values()), default=0) + 14
        for role, attribute in roles.items():
            drop = _INSET * (self._boxes[role + 1].kind == "instance")
            self._write(self._boxes[role], attribute, SMALL, inner, bottom + drop)
            reach, bottom = self.draw_value(role + 1, column, bottom)
            right = max(right, reach)
        right += _INSET + 1
        for x, serif in ((left, _SERIF), (right, -_SERIF)):
            corners = [(x + serif, top + 2), (x, top + 2), (x, bottom + 1), (x + serif, bottom + 1)]
            self.sketch.path("line", corners, Ink.LINE, THIN, box.target)
        return right, bottom + _INSET

    def _write(self, box: Box, text: str, font: Font, left: float, top: float) -> float:
        width, top = self.sketch.width(text, font) + 6, top + (_ROW - font.height) / 2
        draw_mark(self.sketch, box, Rect(left, top, left + width, top + font.height))
        self.sketch.label(left + width / 2, top, text, font, ink_of(box), box.target)
        return left + width

    def _draw_index(self, target: Target, left: float, top: float) -> float:
        number = str(self._indices[target.key])
        frame = Rect(left + 1, top + 3, left + self.sketch.width(number, LABEL) + 9, top + _ROW - 3)
        self.sketch.panel(frame, None, Ink.REENTRANCY, 0, target=target)
        x, y = frame.centre
        self.sketch.text(x, y - LABEL.height / 2, number, LABEL, Ink.REENTRANCY, target)
        return frame.right + 4


def _attribute(role: str) -> str:
    return role.replace(":", "").upper()
