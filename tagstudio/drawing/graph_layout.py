"""Where a graph's boxes stand, laid out afresh."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tagstudio.drawing.graph_boxes import Box, Key, node_key
from tagstudio.drawing.layered import Link, layered
from tagstudio.drawing.scene import Point, Rect
from tagstudio.drawing.tidy import tidy

Size = tuple[float, float]
ROW = 38  # from a node to its roles, and from a role to its node
GAP = 12

# Graphviz's time grows steeply with the boxes, and with the rows that reentrancies pass through.
# Past these it would stall the window, so the graph is drawn as a tree, as PENMAN writes it.
_MOST_BOXES = 240
_MOST_ROWS_PASSED = 300


class Line(NamedTuple):
    """Half an edge: from its source to its role, or from its role to its target."""

    start: Key
    end: Key
    role: Box


@dataclass(frozen=True, slots=True)
class Arrangement:
    """A laid-out graph. The next one can be made from it, so that little moves."""

    boxes: Sequence[Box]
    places: Mapping[Key, Rect]  # a mention has none if its edge runs on to the node itself
    routes: Mapping[tuple[Key, Key], Sequence[Point]]  # the Bézier points of each line
    as_tree: bool
    is_fresh: bool = True  # owes nothing to an earlier one


def shown_boxes(boxes: Sequence[Box], as_tree: bool) -> dict[int, Box]:
    """A mention is drawn in a tree, and wherever the node itself is folded away."""
    nodes = set() if as_tree else {box.key for box in boxes}
    return {
        index: box
        for index, box in enumerate(boxes)
        if box.kind != "mention" or node_key(box.target.key) not in nodes
    }


def lines_of(boxes: Sequence[Box], as_tree: bool) -> list[Line]:
    shown = shown_boxes(boxes, as_tree)
    return [
        Line(
            boxes[box.parent].key,
            box.key if index in shown else node_key(box.target.key),
            box if box.is_role else boxes[box.parent],
        )
        for index, box in enumerate(boxes)
        if box.parent is not None
    ]


def laid_out(boxes: Sequence[Box], sizes: Sequence[Size]) -> Arrangement:
    depths: list[int] = []
    for box in boxes:
        depths.append(0 if box.parent is None else depths[box.parent] + 1)
    rows_passed = sum(box.kind == "mention" for box in boxes) * max(depths)
    if len(boxes) > _MOST_BOXES or rows_passed > _MOST_ROWS_PASSED:
        frames = tree_frames([box.parent for box in boxes], sizes)
        places = {box.key: frame for box, frame in zip(boxes, frames, strict=True)}
        routes = {(a, b): curve(places[a], places[b]) for a, b, _ in lines_of(boxes, True)}
        return Arrangement(boxes, places, routes, True)
    shown, lines = shown_boxes(boxes, False), lines_of(boxes, False)
    number = {box.key: place for place, box in enumerate(shown.values())}
    links = [Link(number[a], number[b], 1 if by.kind == "reentrancy" else 4) for a, b, by in lines]
    centres, curves = layered([sizes[index] for index in shown], links)
    places = {box.key: frame_at(centres[number[box.key]], sizes[i]) for i, box in shown.items()}
    routes = {(a, b): route for (a, b, _), route in zip(lines, curves, strict=True)}
    return Arrangement(boxes, places, routes, False)


def tree_frames(parents: Sequence[int | None], sizes: Sequence[Size]) -> list[Rect]:
    places = tidy(parents, [width for width, _ in sizes], GAP)
    return [frame_at((x, row * ROW), size) for (x, row), size in zip(places, sizes, strict=True)]


def frame_at(centre: Point, size: Size) -> Rect:
    return Rect(*centre, *centre).grown(size[0] / 2, size[1] / 2)


def curve(start: Rect, end: Rect, bend: float = 0) -> list[Point]:
    """Join two boxes by their facing sides. `bend` bows the line, as a share of its length."""
    first, last = _side(start, end), _side(end, start)
    dx, dy = last[0] - first[0], last[1] - first[1]
    pulls = [(first[0] + dx * t - dy * bend, first[1] + dy * t + dx * bend) for t in (0.3, 0.7)]
    return [first, *pulls, last]


def _side(box: Rect, other: Rect) -> Point:
    (x, y), reach = box.centre, max(0, box.width / 2 - 8)
    if other.top < box.bottom and box.top < other.bottom:
        return box.right if other.centre[0] > x else box.left, y
    lean = max(-reach, min(reach, (other.centre[0] - x) / 4))
    return x + lean, box.bottom if other.top >= box.bottom else box.top
