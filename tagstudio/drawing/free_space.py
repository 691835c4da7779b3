"""Finding room in a drawing for new boxes, and a way between the old ones for new lines."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, product

from tagstudio.drawing.graph_layout import curve
from tagstudio.drawing.scene import Point, Rect
from tagstudio.drawing.sketch import flattened

_CELL = 8  # pixels
_NEAR = 300  # lines and boxes further off than this do not weigh in a choice
_CLEARANCE = 8, 4
_STEP, _STEPS = 24, 10  # the sideways shifts that are tried, besides those next to a box
# What it costs, in pixels of distance, to pass through a cell that holds a box or a line.
_OVER_BOX, _OVER_LINE = 30, 14
_BENDS = (0, 0.12, -0.12, 0.25, -0.25, 0.45, -0.45)

Cell = tuple[int, int]


class FreeSpace:
    def __init__(self, boxes: Iterable[Rect], routes: Iterable[Sequence[Point]]) -> None:
        self._boxes = list(boxes)
        self._unmapped_boxes, self._unmapped_routes = list(self._boxes), list(routes)
        self._costs: dict[Cell, int] = {}

    def take(
        self, frames: Sequence[Rect], rises: Sequence[float], joined: Sequence[Rect] = ()
    ) -> list[Rect]:
        """Shift frames together to the best place near by where they overlap no box.

        `rises` are the vertical shifts to try. Lines will run from the `joined` to the first frame.
        """
        shifts = [(dx, dy) for dy in rises for dx in self._free_shifts(frames, dy)]
        self._map(frames[0])
        best, least = list(frames), math.inf
        for dx, dy in sorted(shifts, key=_distance):
            if (cost := _distance((dx, dy))) >= least:
                break
            moved = [frame.moved(dx, dy) for frame in frames]
            cost += sum(self._cost(_cells_in(frame)) for frame in moved[:4])
            cost += sum(self._line_cost(other, moved[0], 0) for other in joined)
            if cost < least:
                best, least = moved, cost
        self._boxes += best
        self._unmapped_boxes += best
        return best

    def route(self, start: Rect, end: Rect) -> list[Point]:
        """Return the gently bowed line between two boxes that passes over least."""
        if math.dist(start.centre, end.centre) < 60:
            return curve(start, end)
        self._map(Rect.around([start, end]))
        bend = min(_BENDS, key=lambda bend: self._line_cost(start, end, bend) + abs(bend) * 150)
        self._unmapped_routes.append(curve(start, end, bend))
        return curve(start, end, bend)

    def _free_shifts(self, frames: Sequence[Rect], dy: float) -> list[float]:
        barred = []
        for frame in frames:
            left, top, right, bottom = frame.moved(0, dy).grown(*_CLEARANCE)
            in_row = (box for box in self._boxes if box.top < bottom and top < box.bottom)
            barred += [(box.left - right, box.right - left) for box in in_row]
        merged: list[list[float]] = []
        for low, high in sorted(barred):
            if merged and low < merged[-1][1]:
                merged[-1][1] = max(high, merged[-1][1])
            else:
                merged.append([low, high])
        steps = (step * _STEP for step in range(-_STEPS, _STEPS + 1))
        free = [dx for dx in steps if not any(low < dx < high for low, high in merged)]
        return [*sorted((dx for ends in merged for dx in ends), key=abs)[:6], *free]

    def _map(self, around: Rect) -> None:
        """Note which cells are taken, near a place only: most of a large graph never matters."""
        area = around.grown(_NEAR, _NEAR)
        routes, self._unmapped_routes = self._unmapped_routes, []
        for route in routes:
            if any(map(area.holds, route)):
                for cell in _cells_along(route):
                    self._costs.setdefault(cell, _OVER_LINE)
            else:
                self._unmapped_routes.append(route)
        for box in filter(area.meets, self._unmapped_boxes):
            self._costs.update(dict.fromkeys(_cells_in(box), _OVER_BOX))
        self._unmapped_boxes = [box for box in self._unmapped_boxes if not area.meets(box)]

    def _line_cost(self, start: Rect, end: Rect, bend: float) -> int:
        own = {*_cells_in(start), *_cells_in(end)}
        return self._cost(set(_cells_along(curve(start, end, bend))) - own)

    def _cost(self, cells: Iterable[Cell]) -> int:
        return sum(self._costs.get(cell, 0) for cell in cells)


def _distance(shift: Point) -> float:
    return abs(shift[0]) + 1.5 * abs(shift[1]) - 0.01 * shift[0]  # of equals, the right-hand one


def _cells_in(box: Rect) -> Iterable[Cell]:
    left, top, right, bottom = (int(edge // _CELL) for edge in box)
    return product(range(left, right + 1), range(top, bottom + 1))


def _cells_along(route: Sequence[Point]) -> Iterator[Cell]:
    for (x, y), (to_x, to_y) in pairwise(flattened(route, steps=3)):
        steps = int(max(abs(to_x - x), abs(to_y - y)) // _CELL) + 1
        for step in range(steps):
            share = step / steps
            yield int((x + (to_x - x) * share) // _CELL), int((y + (to_y - y) * share) // _CELL)
