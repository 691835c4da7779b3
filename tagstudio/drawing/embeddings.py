"""The plot of supertags' first two principal components."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tagstudio.analysis.embeddings import Plot
from tagstudio.drawing.charts import TITLE, write
from tagstudio.drawing.scene import Point, Rect, Scene
from tagstudio.drawing.sketch import Sketch, towards
from tagstudio.drawing.styles import LABEL, Ink
from tagstudio.drawing.text import Measure
from tagstudio.model.supertag import NodeKind

_LEFT, _TOP, _BOTTOM, _INSET = 12, 48, 28, 14
_ANCHORS = (  # the legend's text, its anchors, their ink, and whether their marks are round
    ("verbs", ("V", "MD"), Ink.SUBSTITUTION, True),
    ("nouns", ("N",), Ink.ADJUNCTION, False),
    ("adjectives, adverbs", ("A", "Ad"), Ink.CHANGED, True),
    ("prepositions", ("IN", "TO", "P"), Ink.PINNED, False),
    ("other anchors", (), Ink.LINE, True),
)
_GROUPS = {anchor: group for group, each in enumerate(_ANCHORS) for anchor in each[1]}
_MOST_LABELS = 40


class Frame(NamedTuple):
    """The figure's size, and how far it is zoomed and moved from showing every point."""

    width: float = 760
    height: float = 560
    zoom: float = 1
    shift: tuple[float, float] = (0, 0)  # pixels

    @property
    def area(self) -> Rect:
        return Rect(_LEFT, _TOP, self.width - _LEFT, self.height - _BOTTOM)

    def places(self, plot: Plot) -> NDArray[np.float32]:
        """Return where each point is drawn, (supertag, 2)."""
        room = self.area.grown(-_INSET, -_INSET)
        low, high = plot.points.min(axis=0), plot.points.max(axis=0)
        scale = np.array([room.width, -room.height]) / np.maximum(high - low, 1e-6) * self.zoom
        return (plot.points - (low + high) / 2) * scale + room.centre + self.shift


def plot_scene(plot: Plot, measure: Measure, frame: Frame | None = None) -> Scene:
    """Draw a mark for each supertag, and an arrow from each tree to its transformed partner."""
    frame, sketch = frame or Frame(), Sketch(measure)
    area, places = frame.area, frame.places(plot).tolist()
    sketch.panel(area, outline=Ink.BORDER, radius=0)
    joined = {row for pair in plot.pairs for row in pair}
    inside = area.grown(-4, -4)
    seen = [row for row, place in enumerate(places) if inside.holds(place)]
    size, grain = (3.5, 1) if len(seen) <= 1000 else (2.2, 3)
    # A mark that a commoner one would hide is left out.
    cells = {(places[row][0] // grain, places[row][1] // grain): row for row in seen[::-1]}
    for row in [*(row for row in cells.values() if row not in joined), *joined.intersection(seen)]:
        group = _GROUPS.get(_anchor(plot.trees[row].notation), -1)
        _mark(sketch, places[row], size, group, 0.9 if row in joined else 0.4 if joined else 0.7)
    ink = Ink.TEXT if len(plot.pairs) <= 60 else Ink.LINE
    arrows = []
    for first, second in plot.pairs:
        if line := _clipped(places[first], towards(places[second], places[first], size), inside):
            arrows.append(line)
            sketch.path("line", line, ink)
            if inside.holds(places[second]):
                sketch.arrowhead(line[0], line[1], ink)
    named = [row for row in seen if row in joined or len(seen) < 80][:_MOST_LABELS]
    _name(sketch, [(plot.trees[row].name, places[row]) for row in named], arrows, area)
    _draw_legend(sketch, plot, frame)
    return Scene(Rect(0, 0, frame.width, frame.height), sketch.scene().shapes)


def _anchor(notation: str) -> str:
    """Read the anchor's category off the notation: parsing thousands of trees would take long."""
    return notation.partition(NodeKind.ANCHOR)[0].replace("(", " ").rpartition(" ")[2]


def _mark(sketch: Sketch, at: Point, size: float, group: int, opacity: float) -> None:
    (x, y), (_, _, ink, is_round) = at, _ANCHORS[group]
    size *= 1 if is_round else 0.87
    sketch.panel(Rect(x - size, y - size, x + size, y + size), ink, None, size * is_round, opacity)


def _name(
    sketch: Sketch, names: Sequence[tuple[str, Point]], arrows: Sequence[list[Point]], area: Rect
) -> None:
    """Name each point at a corner that is free of arrows, names and named points, if one is."""
    taken = [Rect(*place, *place).grown(4, 4) for _, place in names]
    for name, (x, y) in names:
        width = sketch.width(name, LABEL)
        for left, top in product((x + 5, x - 5 - width), (y - LABEL.height - 1, y + 1)):
            box = Rect(left, top, left + width, top + LABEL.height)
            is_free = area.contains(box) and not any(map(box.meets, taken))
            if is_free and not any(_clipped(start, end, box.grown(2, 1)) for start, end in arrows):
                taken.append(box)
                write(sketch, left, top, name, LABEL, Ink.MUTED)
                break


def _draw_legend(sketch: Sketch, plot: Plot, frame: Frame) -> None:
    left = write(sketch, _LEFT, 6, plot.title, TITLE, Ink.TEXT)
    write(sketch, left + 10, 8, plot.caption, LABEL, Ink.MUTED)
    left = _LEFT
    for group, (text, *_) in enumerate(_ANCHORS):
        _mark(sketch, (left + 4, 34), 3.5, group, 0.9)
        left = write(sketch, left + 12, 27, text, LABEL, Ink.MUTED) + 12
    across, up = plot.shares
    left, top = _LEFT, frame.height - _BOTTOM + 6
    for axis in (f"→ first component, {across:.0%} of the variance", f"↑ second, {up:.0%}"):
        left = write(sketch, left, top, axis, LABEL, Ink.MUTED) + 16


def _clipped(start: Point, end: Point, box: Rect) -> list[Point] | None:
    """Return the part of a line that is in a box (Liang and Barsky 1984)."""
    enter, leave = 0.0, 1.0
    for begin, finish, low, high in zip(start, end, box[:2], box[2:], strict=True):
        step = finish - begin or 1e-9
        near, far = sorted([(low - begin) / step, (high - begin) / step])
        enter, leave = max(enter, near), min(leave, far)
    x, y = end[0] - start[0], end[1] - start[1]
    return [(start[0] + x * t, start[1] + y * t) for t in (enter, leave)] if enter < leave else None
