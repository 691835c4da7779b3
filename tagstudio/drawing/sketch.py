"""A scene in the making."""

import math
from collections.abc import Iterator, Sequence
from typing import Literal

from tagstudio.drawing.scene import Panel, Path, Point, Rect, Scene, Shape, Target, Text
from tagstudio.drawing.styles import THIN, Font, Ink, Stroke
from tagstudio.drawing.text import Measure, in_right_to_left_line, shown

MARGIN = 14
ARROW = 6  # an arrowhead's length


class Sketch:
    """Collects shapes. Draw from left to right; a `mirrored` sketch turns them round."""

    def __init__(self, measure: Measure, mirrored: bool = False) -> None:
        self._measure, self._mirrored = measure, mirrored
        self._shapes: list[Shape] = []

    def width(self, text: str, font: Font) -> float:
        return self._measure(shown(text), font)

    def text(
        self, x: float, top: float, text: str, font: Font, ink: Ink, target: Target | None = None
    ) -> None:
        """Write a line of text centred on `x`."""
        text = shown(text)
        if not text:
            return
        half = self._measure(text, font) / 2
        if self._mirrored:
            x, text = -x, in_right_to_left_line(text)
        box = Rect(x - half, top, x + half, top + font.height)
        self._shapes.append(Text(box, text, font, ink, target))

    def label(
        self,
        x: float,
        top: float,
        text: str,
        font: Font,
        ink: Ink,
        target: Target | None,
        fill: Ink | None = None,
    ) -> None:
        """Write text on a panel, which can be selected, and with a fill hides the lines below."""
        half = self.width(text, font) / 2 + 3
        self.panel(Rect(x - half, top, x + half, top + font.height), fill, target=target)
        self.text(x, top, text, font, ink, target)

    def panel(
        self,
        box: Rect,
        fill: Ink | None = None,
        outline: Ink | None = None,
        radius: float = 4,
        opacity: float = 1,
        target: Target | None = None,
    ) -> None:
        if self._mirrored:
            box = Rect(-box.right, box.top, -box.left, box.bottom)
        self._shapes.append(Panel(box, fill, outline, radius, opacity, target))

    def path(
        self,
        form: Literal["line", "curve", "area"],
        points: Sequence[Point],
        ink: Ink,
        stroke: Stroke = THIN,
        target: Target | None = None,
    ) -> None:
        if self._mirrored:
            points = [(-x, y) for x, y in points]
        xs, ys = zip(*points, strict=True)
        box = Rect(min(xs), min(ys), max(xs), max(ys))
        self._shapes.append(Path(box, form, tuple(points), ink, stroke, target))

    def arrowhead(self, tail: Point, tip: Point, ink: Ink, target: Target | None = None) -> None:
        """Draw the head of an arrow that comes from the direction of `tail`."""
        x, y = towards(tip, tail, ARROW)
        across, along = (tip[1] - y) * 0.48, (x - tip[0]) * 0.48
        corners = tip, (x + across, y + along), (x - across, y - along)
        self.path("area", corners, ink, target=target)

    def scene(self, start: Point = (0, 0), margin: float = MARGIN) -> Scene:
        bounds = Rect.around([shape.box for shape in self._shapes] or [Rect(0, 0, 0, 0)])
        start = (-start[0], start[1]) if self._mirrored else start
        return Scene(bounds.grown(margin, margin), tuple(self._shapes), start)


def towards(start: Point, goal: Point, distance: float) -> Point:
    """Return the point at a distance from `start` in the direction of `goal`."""
    share = distance / (math.dist(start, goal) or 1)
    return start[0] + (goal[0] - start[0]) * share, start[1] + (goal[1] - start[1]) * share


def rounded(corners: Sequence[Point], radius: float) -> list[Point]:
    """Return the Bézier points of a line through the corners, with each bend rounded."""
    points = [corners[0]]
    for before, corner, after in zip(corners, corners[1:], corners[2:], strict=False):
        reach = min(radius, math.dist(before, corner) / 2, math.dist(corner, after) / 2)
        enter, leave = towards(corner, before, reach), towards(corner, after, reach)
        pulls = towards(corner, before, reach * 0.45), towards(corner, after, reach * 0.45)
        points += points[-1], enter, enter, *pulls, leave
    return [*points, points[-1], corners[-1], corners[-1]]


def flattened(points: Sequence[Point], steps: int = 8) -> Iterator[Point]:
    """Yield the corners of a line that follows a Bézier curve."""
    yield points[0]
    for first in range(0, len(points) - 1, 3):
        (ax, ay), (bx, by), (cx, cy), (dx, dy) = points[first : first + 4]
        for step in range(1, steps + 1):
            t = step / steps
            a, b, c, d = (1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3
            yield a * ax + b * bx + c * cx + d * dx, a * ay + b * by + c * cy + d * dy
