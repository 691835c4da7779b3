"""Labelled brackets stacked over a line of words. Unlike a tree's branches, they may cross."""

from collections.abc import Sequence
from typing import NamedTuple

from tagstudio.drawing.scene import Target
from tagstudio.drawing.sketch import Sketch, rounded
from tagstudio.drawing.styles import CATEGORY, DOTTED, THIN, Ink, Stroke

ROW = 18
_TICK = 7  # how far a bracket's ends turn down
_INSET = 5  # of a label from its bracket's start
_GAP = 7


class Bar(NamedTuple):
    """A bracket over the columns `first` to `last`, counted from 0."""

    first: int
    last: int
    label: str
    target: Target | None = None
    ink: Ink = Ink.LINE
    label_ink: Ink = Ink.TEXT
    stroke: Stroke = THIN


def draw_bars(
    sketch: Sketch, bars: Sequence[Bar], widths: Sequence[float], base: float
) -> list[float]:
    """Draw brackets above the height `base`, and return each column's centre.

    Of two brackets over the same columns, the earlier is the lower.
    """
    bars, widths = sorted(bars, key=lambda bar: bar.last - bar.first), list(widths)
    heights, levels = [0] * len(widths), []
    for bar in bars:
        columns = range(bar.first, bar.last + 1)
        levels.append(max(heights[column] for column in columns) + 1)
        room = sum(widths[column] + _GAP for column in columns) - _GAP
        lack = max(0, sketch.width(bar.label, CATEGORY) + 6 + 2 * _INSET - room)
        for column in columns:
            heights[column] = levels[-1]
            widths[column] += lack / len(columns)
    lefts = [0.0]
    for width in widths:
        lefts.append(lefts[-1] + width + _GAP)
    # From the top down, so that lower brackets cover the guides.
    for bar, level in zip(bars[::-1], levels[::-1], strict=True):
        left, right, y = lefts[bar.first], lefts[bar.last + 1] - _GAP, base - (level - 0.45) * ROW
        half = sketch.width(bar.label, CATEGORY) / 2 + 3
        x = (left + right) / 2 if bar.first == bar.last else left + _INSET + half
        if level > 2:  # a guide down to the first word
            sketch.path("line", ((left, y + _TICK), (left, base)), Ink.BORDER, DOTTED)
        for end, edge in ((left, x - half), (right, x + half)):
            corners = (end, y + _TICK), (end, y), (edge, y)
            sketch.path("curve", rounded(corners, 4), bar.ink, bar.stroke, bar.target)
        sketch.label(x, y - CATEGORY.height / 2, bar.label, CATEGORY, bar.label_ink, bar.target)
    return [left + width / 2 for left, width in zip(lefts, widths, strict=False)]
