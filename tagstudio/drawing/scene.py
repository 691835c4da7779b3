"""Scenes: drawings as plain values, which the window, SVG and PDF all paint alike.

Lengths are pixels at zoom 1, and y grows downwards. Shapes are painted in order. They are
named tuples because a long sentence needs a thousand of them between two key presses.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from tagstudio.drawing.styles import Font, Ink, Stroke

Point = tuple[float, float]
TargetKind = Literal[
    "word", "arc", "supertag", "node", "variable", "edge", "row", "enhanced", "words", "part"
]
_OF_ONE_TOKEN = ("word", "arc", "supertag")


class Target(NamedTuple):
    """What a shape stands for, so that it can be clicked and selected.

    kind                 key                              tokens
    word, arc, supertag  the token, counted from 1        that token
    node                 the tree node's Gorn address     its span
    variable             the variable                     those aligned with it
    edge                 its index in `Graph.edges`       those aligned with it
    row                  an empty node's or range's id    those of the range
                         or a predicate's token           none
    enhanced             dependent, head and relation     the dependent, if it is a word
    words                several tokens                   those tokens
    part                 whatever its view likes          those that it is about
    """

    kind: TargetKind
    key: int | str | tuple[int, ...]
    tokens: Sequence[int] = ()

    @classmethod
    def of_token(cls, token: int, kind: TargetKind = "word") -> Target:
        return cls(kind, token, (token,))

    @property
    def token(self) -> int | None:
        """The token, if this is a word, its arc or its supertag."""
        return self.tokens[0] if self.kind in _OF_ONE_TOKEN else None

    def lights(self, other: Target) -> bool:
        """Whether selecting this highlights the other, in whichever view that is drawn."""
        if (self.kind, self.key) == (other.kind, other.key):
            return True
        if self.token:
            return other.kind not in ("node", "part") and self.token in other.tokens
        if self.kind == "words":
            return other.kind != "node" and not set(self.tokens).isdisjoint(other.tokens)
        return other.kind == "word" and other.token in self.tokens


class Rect(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, boxes: Iterable[Rect]) -> Rect:
        """Return the smallest rectangle that holds the boxes, of which there must be one."""
        lefts, tops, rights, bottoms = zip(*boxes, strict=True)
        return cls(min(lefts), min(tops), max(rights), max(bottoms))

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def centre(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def grown(self, x: float, y: float) -> Rect:
        return Rect(self.left - x, self.top - y, self.right + x, self.bottom + y)

    def moved(self, x: float, y: float) -> Rect:
        return Rect(self.left + x, self.top + y, self.right + x, self.bottom + y)

    def holds(self, point: Point) -> bool:
        return self.left <= point[0] <= self.right and self.top <= point[1] <= self.bottom

    def contains(self, other: Rect) -> bool:
        return self.holds((other.left, other.top)) and self.holds((other.right, other.bottom))

    def meets(self, other: Rect) -> bool:
        return (
            self.left < other.right
            and other.left < self.right
            and self.top < other.bottom
            and other.top < self.bottom
        )


class Text(NamedTuple):
    """One line of plain text, centred in its box."""

    box: Rect
    text: str
    font: Font
    ink: Ink
    target: Target | None = None


class Panel(NamedTuple):
    """A rounded rectangle. With neither fill nor outline, it shows only when selected."""

    box: Rect
    fill: Ink | None = None
    outline: Ink | None = None
    radius: float = 4
    opacity: float = 1  # of the fill
    target: Target | None = None


class Path(NamedTuple):
    """Straight lines, cubic Bézier curves (a start, then three points each), or a filled area."""

    box: Rect
    form: Literal["line", "curve", "area"]
    points: tuple[Point, ...]
    ink: Ink
    stroke: Stroke
    target: Target | None = None


Shape = Text | Panel | Path


@dataclass(frozen=True, slots=True)
class Scene:
    bounds: Rect  # with a margin
    shapes: tuple[Shape, ...]
    start: Point = (0, 0)  # what to show first when the scene does not fit
    # The value drawn, and how, for LaTeX packages that lay it out themselves.
    subject: tuple[Literal["tree", "arcs"], object] | None = field(default=None, compare=False)

    def showing(self, form: Literal["tree", "arcs"], value: object) -> Scene:
        return replace(self, subject=(form, value))

    def lit_by(self, selection: Target | None) -> frozenset[Target]:
        """Return the targets here that a selection, made in any view, highlights."""
        if selection is None:
            return frozenset()
        targets = {shape.target for shape in self.shapes}
        return frozenset(target for target in targets if target and selection.lights(target))

    def locate(self, selection: Target | None) -> Rect | None:
        """Return where a selection is: a token's word, else the first thing that it lights."""
        lit = self.lit_by(selection)
        panels = [s for s in self.shapes if isinstance(s, Panel) and s.target in lit]
        if selection is None or not panels:
            return None
        wanted = Target.of_token(selection.token) if selection.token else selection
        return next((panel for panel in panels if panel.target == wanted), panels[0]).box
