"""Meaning graphs, with each edge in its written direction.

A role is a box of its own between its edge's ends. So no label can overlap another, and
parallel edges and self loops need no special care.
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from tagstudio.drawing.layered import Link, layered
from tagstudio.drawing.scene import Point, Rect, Scene, Target
from tagstudio.drawing.sketch import ARROW, Sketch, towards
from tagstudio.drawing.styles import CATEGORY, LABEL, THIN, TRACE, Ink
from tagstudio.drawing.text import Measure, estimate_width
from tagstudio.drawing.tidy import tidy
from tagstudio.model.graph import Graph, aligned_tokens

# Graphviz's time grows steeply with the boxes, and with the rows that reentrancies pass through.
# Past these it would stall the window, so the graph is drawn as a tree, as PENMAN writes it.
_MOST_BOXES = 500
_MOST_ROWS_PASSED = 500
_NODE_HEIGHT = 26
_TREE_ROW = 40


class _Box(NamedTuple):
    kind: Literal["instance", "constant", "mention", "role", "reentrancy"]
    text: str
    target: Target
    parent: int | None  # the box above it in the written tree
    variable: str = ""


def graph_scene(graph: Graph, measure: Measure = estimate_width) -> Scene:
    """Draw a graph. Targets carry their aligned tokens, so words and nodes light each other."""
    sketch = Sketch(measure)
    boxes = _written_tree(graph)
    if not boxes:
        return sketch.scene()
    depths: list[int] = []
    for box in boxes:
        depths.append(0 if box.parent is None else depths[box.parent] + 1)
    mentions = sum(box.kind == "mention" for box in boxes)
    small = len(boxes) <= _MOST_BOXES and mentions * max(depths) <= _MOST_ROWS_PASSED
    centres = (_draw_as_graph if small else _draw_as_tree)(sketch, boxes)
    return sketch.scene(centres[0])


def _written_tree(graph: Graph) -> list[_Box]:
    """List the boxes, parents first. A reentrancy ends in a mention of its variable."""
    targets = {
        instance.variable: Target("variable", instance.variable, aligned_tokens(instance.alignment))
        for instance in graph.instances
    }
    undrawn = {instance.variable: instance.concept for instance in graph.instances}
    leaving: dict[str, list[int]] = {variable: [] for variable in targets}
    for index, edge in enumerate(graph.edges):
        leaving[edge.source].append(index)
    boxes: list[_Box] = []
    pending: list[tuple[int, int]] = []  # an edge, and the box of its source

    def add_instance(variable: str, parent: int | None) -> None:
        pending.extend((index, len(boxes)) for index in reversed(leaving[variable]))
        boxes.append(_Box("instance", undrawn.pop(variable), targets[variable], parent, variable))

    while undrawn:
        add_instance(next(iter(undrawn)), None)
        while pending:
            index, source = pending.pop()
            edge, role = graph.edges[index], len(boxes)
            tokens = aligned_tokens(edge.role_alignment) + aligned_tokens(edge.target_alignment)
            target = Target("edge", index, tokens)
            if edge.constant or edge.target not in targets:
                boxes.append(_Box("role", edge.role, target, source))
                boxes.append(_Box("constant", edge.target, target, role))
            elif edge.defines and edge.target in undrawn:
                boxes.append(_Box("role", edge.role, target, source))
                add_instance(edge.target, role)
            else:
                boxes.append(_Box("reentrancy", edge.role, target, source))
                boxes.append(_Box("mention", edge.target, targets[edge.target], role))
    return boxes


def _draw_as_graph(sketch: Sketch, boxes: Sequence[_Box]) -> list[Point]:
    kept = [index for index, box in enumerate(boxes) if box.kind != "mention"]
    number = {index: place for place, index in enumerate(kept)}
    defined = {boxes[index].target: place for index, place in number.items()}
    links, roles = [], []
    for index, box in enumerate(boxes):
        if box.parent is not None:
            role = box if _is_role(box) else boxes[box.parent]
            end = defined[box.target] if box.kind == "mention" else number[index]
            links.append(Link(number[box.parent], end, 1 if role.kind == "reentrancy" else 4))
            roles.append((role, role is not box))
    centres, routes = layered([_size(sketch, boxes[index]) for index in kept], links)
    for route, (role, arrives) in zip(routes, roles, strict=True):
        _draw_link(sketch, route, role, arrives)
    for index, centre in zip(kept, centres, strict=True):
        _draw_box(sketch, boxes[index], centre)
    return centres


def _draw_as_tree(sketch: Sketch, boxes: Sequence[_Box]) -> list[Point]:
    sizes = [_size(sketch, box) for box in boxes]
    places = tidy([box.parent for box in boxes], [width for width, _ in sizes], 12)
    centres: list[Point] = [(x, depth * _TREE_ROW) for x, depth in places]
    for box, (x, y), (_, height) in zip(boxes, centres, sizes, strict=True):
        if box.parent is not None:
            above_x, above_y = centres[box.parent]
            start, end = (above_x, above_y + sizes[box.parent][1] / 2), (x, y - height / 2)
            role = box if _is_role(box) else boxes[box.parent]
            _draw_link(sketch, [start, start, start, end], role, role is not box)
        _draw_box(sketch, box, (x, y))
    return centres


def _is_role(box: _Box) -> bool:
    return box.kind in ("role", "reentrancy")


def _size(sketch: Sketch, box: _Box) -> tuple[float, float]:
    if _is_role(box):
        return sketch.width(box.text, LABEL) + 6, LABEL.height + 2
    return _variable_width(sketch, box) + sketch.width(box.text, CATEGORY) + 20, _NODE_HEIGHT


def _variable_width(sketch: Sketch, box: _Box) -> float:
    return sketch.width(f"{box.variable} /", TRACE) + 4 if box.variable else 0


def _draw_link(sketch: Sketch, route: list[Point], role: _Box, arrives: bool) -> None:
    ink = Ink.REENTRANCY if role.kind == "reentrancy" else Ink.LINE
    if arrives:
        tip = route[-1]
        tail = next((point for point in reversed(route) if point != tip), tip)
        sketch.arrowhead(tail, tip, ink, role.target)
        neck = towards(tip, tail, ARROW - 1)
        route = [*route[:-2], neck, neck]
    sketch.path("curve", route, ink, THIN, role.target)


def _draw_box(sketch: Sketch, box: _Box, centre: Point) -> None:
    (x, y), (width, height) = centre, _size(sketch, box)
    if _is_role(box):
        ink = Ink.REENTRANCY if box.kind == "reentrancy" else Ink.RELATION
        sketch.label(x, y - LABEL.height / 2, box.text, LABEL, ink, box.target, Ink.PAPER)
        return
    frame = Rect(x, y, x, y).grown(width / 2, height / 2)
    top, variable = y - CATEGORY.height / 2, _variable_width(sketch, box)
    if box.kind == "instance":
        outline = Ink.TEXT if box.parent is None else Ink.LINE
        sketch.panel(frame, Ink.CARD, outline, 8, target=box.target)
        middle = frame.left + 8 + variable / 2
        sketch.text(middle, top, f"{box.variable} /", TRACE, Ink.MUTED, box.target)
        sketch.text(x + variable / 2, top, box.text, CATEGORY, Ink.TEXT, box.target)
    else:
        ink = Ink.CONSTANT if box.kind == "constant" else Ink.REENTRANCY
        sketch.panel(frame, ink, None, 2 if box.kind == "constant" else 8, 0.11, box.target)
        sketch.text(x, top, box.text, CATEGORY, ink, box.target)
