"""Meaning graphs, with each edge in its written direction."""

from collections.abc import Mapping, Sequence

from tagstudio.drawing.graph_boxes import MARK_INKS, Box, GraphNotes, Key, written_tree
from tagstudio.drawing.graph_layout import Arrangement, Size, laid_out, lines_of
from tagstudio.drawing.graph_settling import settled
from tagstudio.drawing.scene import Point, Rect, Scene
from tagstudio.drawing.sketch import ARROW, Sketch, towards
from tagstudio.drawing.styles import BOLD, CATEGORY, DASHED, LABEL, SMALL, THIN, TRACE, Ink
from tagstudio.drawing.text import Measure, estimate_width
from tagstudio.model.graph import Graph

_NODE_HEIGHT, _NAME_HEIGHT = 26, 15


def graph_scene(
    graph: Graph, measure: Measure = estimate_width, notes: GraphNotes | None = None
) -> Scene:
    """Draw a graph. Targets carry their aligned tokens, so words and nodes light each other."""
    if not graph.instances:
        return Sketch(measure).scene()
    return arranged_scene(arrange(graph, measure, notes), measure)


def arrange(
    graph: Graph,
    measure: Measure = estimate_width,
    notes: GraphNotes | None = None,
    earlier: Arrangement | None = None,
    wishes: Mapping[Key, Point] | None = None,
) -> Arrangement:
    """Lay a graph out: afresh, or moving as little as can be from an `earlier` arrangement."""
    boxes, sketch = written_tree(graph, notes or GraphNotes()), Sketch(measure)
    sizes = [_size(sketch, box) for box in boxes]
    return settled(boxes, sizes, earlier, wishes or {}) if earlier else laid_out(boxes, sizes)


def arranged_scene(arrangement: Arrangement, measure: Measure = estimate_width) -> Scene:
    sketch, boxes, places = Sketch(measure), arrangement.boxes, arrangement.places
    for start, end, role in lines_of(boxes, arrangement.as_tree):
        _draw_line(sketch, arrangement.routes[start, end], role, start == role.key)
    for box in boxes:
        if frame := places.get(box.key):
            (_draw_instance if box.kind == "instance" else _draw_label)(sketch, box, frame)
    return sketch.scene(places[boxes[0].key].centre)


def _size(sketch: Sketch, box: Box) -> Size:
    if box.is_role:
        return sketch.width(box.text, LABEL) + 6, LABEL.height + 2
    width = sum(_widths(sketch, box)) + 20
    if box.name:
        return max(width, sketch.width(box.name[0], SMALL) + 16), _NODE_HEIGHT + _NAME_HEIGHT
    return width, _NODE_HEIGHT


def _widths(sketch: Sketch, box: Box) -> tuple[float, float, float]:
    """Measure a node's variable, its concept, and the count of what is folded under it."""
    variable = sketch.width(f"{box.target.key} /", TRACE) + 4 if box.kind == "instance" else 0
    count = sketch.width(f"+{box.hidden}", LABEL) + 8 if box.hidden else 0
    return variable, sketch.width(box.text, CATEGORY), count


def ink_of(box: Box) -> Ink:
    """Return the ink of a box's text."""
    if box.mark:
        return MARK_INKS[box.mark]
    inks = {"instance": Ink.TEXT, "constant": Ink.CONSTANT, "role": Ink.RELATION}
    return inks.get(box.kind, Ink.REENTRANCY)


def _draw_line(sketch: Sketch, route: Sequence[Point], role: Box, arrives: bool) -> None:
    ink = Ink.LINE if ink_of(role) is Ink.RELATION else ink_of(role)
    if arrives:
        tip = route[-1]
        tail = next((point for point in reversed(route) if point != tip), tip)
        sketch.arrowhead(tail, tip, ink, role.target)
        neck = towards(tip, tail, ARROW - 1)
        route = [*route[:-2], neck, neck]
    stroke = DASHED if role.mark == "removed" else BOLD if role.mark == "added" else THIN
    sketch.path("curve", route, ink, stroke, role.target)


def _draw_label(sketch: Sketch, box: Box, frame: Rect) -> None:
    (x, y), ink = frame.centre, ink_of(box)
    if box.is_role:
        sketch.label(x, y - LABEL.height / 2, box.text, LABEL, ink, box.target, Ink.PAPER)
        draw_mark(sketch, box, frame.grown(0, -1))
    else:
        radius = 2 if box.kind == "constant" else 8
        sketch.panel(frame, Ink.PAPER, radius=radius)
        sketch.panel(frame, ink, None, radius, 0.11, box.target)
        sketch.text(x, y - CATEGORY.height / 2, box.text, CATEGORY, ink, box.target)


def _draw_instance(sketch: Sketch, box: Box, frame: Rect) -> None:
    outline = Ink.TEXT if box.parent is None else Ink.LINE
    if box.hidden:  # a pile of cards
        sketch.panel(frame.moved(3, 3), Ink.CARD, outline, 8)
    sketch.panel(frame, Ink.CARD, MARK_INKS[box.mark] if box.mark else outline, 8, 1, box.target)
    draw_mark(sketch, box, frame, 8)
    variable, concept, count = _widths(sketch, box)
    left = frame.centre[0] - (variable + concept + count) / 2
    top = frame.top + (_NODE_HEIGHT - CATEGORY.height) / 2
    sketch.text(left + variable / 2 - 2, top, f"{box.target.key} /", TRACE, Ink.MUTED, box.target)
    sketch.text(left + variable + concept / 2, top, box.text, CATEGORY, ink_of(box), box.target)
    if box.hidden:
        middle = left + variable + concept + count / 2 + 3
        sketch.text(middle, top + 2, f"+{box.hidden}", LABEL, Ink.RELATION, box.target)
    if box.name:
        name, target = box.name
        sketch.label(frame.centre[0], top + CATEGORY.height + 1, name, SMALL, Ink.CONSTANT, target)


def draw_mark(sketch: Sketch, box: Box, frame: Rect, radius: float = 4) -> None:
    """Tint a marked box. A problem also gets a warning triangle, for those who see no red."""
    if box.mark:
        sketch.panel(frame, MARK_INKS[box.mark], None, radius, 0.14)
    if box.mark == "problem":
        x, y = frame.right, frame.top
        sketch.path("area", [(x, y - 5), (x + 5, y + 4), (x - 5, y + 4)], Ink.PROBLEM)
