"""Labelled arcs over or under a line of words, stacked so that no two labels meet."""

import math
from bisect import bisect
from collections.abc import Sequence
from typing import NamedTuple

from tagstudio.drawing.notes import draw_badge
from tagstudio.drawing.scene import Target
from tagstudio.drawing.sketch import ARROW, Sketch, rounded
from tagstudio.drawing.styles import LABEL, THIN, Ink, Stroke

_LEVEL = 17  # from one arc to the next above it
_FIRST_LEVEL = 21
_PORT = 7  # between the ends of arcs at one word
_CORNER = 7
_BADGE_HEIGHT = 12
_LABEL_REACH = 150  # a long arc's label stays this near its dependent, to be seen with it
_SIDESTEPS = sorted(range(-8, 9), key=abs)


class Arc(NamedTuple):
    """An arrow between two columns, counted from 0. A root's has no head."""

    head: int | None
    dependent: int
    label: str
    target: Target | None = None
    ink: Ink = Ink.LINE
    label_ink: Ink = Ink.RELATION
    stroke: Stroke = THIN
    badge: Ink | None = None  # drawn at the arrow's neck, where it moves nothing


class Arcs:
    """The arcs on one side of a line. They may cross, repeat and form cycles."""

    def __init__(self, sketch: Sketch, arcs: Sequence[Arc], columns: int) -> None:
        self._sketch = sketch
        self._stubs: dict[int, Arc] = {}  # arrows straight down from the top: roots and self loops
        self._links: list[tuple[int, int, Arc]] = []  # left column, right column, arc
        for arc in arcs:
            if arc.head is None or arc.head == arc.dependent:
                self._add_stub(arc)
            else:
                self._links.append((*_ordered(arc.head, arc.dependent), arc))
        self._links.sort(key=lambda link: link[1] - link[0])

        heights = [0] * columns  # of the arcs so far, between each column and the next
        self._levels: list[int] = []
        for left, right, _ in self._links:
            self._levels.append(max(heights[left:right]) + 1)
            heights[left:right] = [self._levels[-1]] * (right - left)

        # Lower arcs end nearer the side that they leave by, so nested arcs never cross.
        ends: list[list[int | None]] = [[] for _ in range(columns)]
        for link, (_, right, _) in enumerate(self._links):
            ends[right].append(link)
        for column in self._stubs:
            ends[column].append(None)
        for link in reversed(range(len(self._links))):
            ends[self._links[link][0]].append(link)
        self._ports = [
            {link: (place - (len(links) - 1) / 2) * _PORT for place, link in enumerate(links)}
            for links in ends
        ]

    def _add_stub(self, arc: Arc) -> None:
        if arc.head is not None:
            arc = arc._replace(label=f"{arc.label} ↺", ink=Ink.PROBLEM, label_ink=Ink.PROBLEM)
        if earlier := self._stubs.get(arc.dependent):
            arc = arc._replace(label=f"{earlier.label}, {arc.label}")
        self._stubs[arc.dependent] = arc

    def width(self, column: int) -> float:
        """Return how wide a column must be for the arcs that end there."""
        ports, stub = self._ports[column], self._stubs.get(column)
        label = self._sketch.width(stub.label, LABEL) + 2 * abs(ports[None]) if stub else 0
        return max(len(ports) * _PORT, label)

    def distances(self) -> list[tuple[int, int, float]]:
        """List pairs of columns with the distance that the label between them needs."""
        needed = []
        for link, (left, right, arc) in enumerate(self._links):
            inset = self._ports[left][link] - self._ports[right][link]
            needed.append((left, right, self._label_room(arc) + inset))
        return needed

    def _label_room(self, arc: Arc) -> float:
        return self._sketch.width(arc.label, LABEL) + 2 * _CORNER + 4

    def draw(self, centres: Sequence[float], base: float, below: bool = False) -> None:
        """Draw the arcs with their ends at the height `base`."""
        sketch, away = self._sketch, 1 if below else -1
        neck = base + away * (ARROW - 1)  # a line stops inside its arrowhead, keeping the tip sharp
        legs = sorted(
            (x + offset, math.inf if link is None else self._levels[link])
            for x, ports in zip(centres, self._ports, strict=True)
            for link, offset in ports.items()
        )
        labels, badges = [], []
        for link, (left, right, arc) in enumerate(self._links):
            head = right if arc.dependent == left else left
            start, end = (centres[c] + self._ports[c][link] for c in (head, arc.dependent))
            y = base + away * _height(self._levels[link])
            corners = (start, base), (start, y), (end, y), (end, neck)
            sketch.path("curve", rounded(corners, _CORNER), arc.ink, arc.stroke, arc.target)
            sketch.arrowhead((end, y), (end, base), arc.ink, arc.target)
            badges.append((end, arc.badge))
            labels.append((self._label_place(link, start, end, legs), y, arc))
        top = base + away * (_height(max(self._levels, default=1) + 1) + 2)
        for column, arc in self._stubs.items():
            x = centres[column] + self._ports[column][None]
            sketch.path("line", ((x, top), (x, neck)), arc.ink, arc.stroke, arc.target)
            sketch.arrowhead((x, top), (x, base), arc.ink, arc.target)
            badges.append((x, arc.badge))
            labels.append((x, top, arc))
        for x, badge in badges:
            if badge:
                draw_badge(sketch, x, base + away * _BADGE_HEIGHT, badge)
        for x, y, arc in labels:  # last, so that no crossing arc runs through one
            top = y - LABEL.height / 2
            if arc.label:
                sketch.label(x, top, arc.label, LABEL, arc.label_ink, arc.target, Ink.PAPER)

    def _label_place(
        self, link: int, start: float, end: float, legs: Sequence[tuple[float, float]]
    ) -> float:
        """Place a label along its arc, if possible where no higher arc's leg crosses it."""
        half, level = self._label_room(self._links[link][2]) / 2, self._levels[link]
        reach = max(_LABEL_REACH, half)
        best = end + max(-reach, min(reach, (start - end) / 2))
        for x in (best + step * _PORT for step in _SIDESTEPS):
            near = legs[bisect(legs, (x - half + _PORT,)) : bisect(legs, (x + half - _PORT,))]
            fits = min(start, end) + half <= x <= max(start, end) - half
            if fits and all(height <= level for _, height in near):
                return x
        return best


def space_columns(widths: Sequence[float], gap: float, *sides: Arcs) -> list[float]:
    """Return the centre of each column, leaving room for every arc and label."""
    needed: list[list[tuple[int, float]]] = [[] for _ in widths]
    for arcs in sides:
        for left, right, distance in arcs.distances():
            needed[right].append((left, distance))
    centres: list[float] = []
    edge = 0.0
    for column, width in enumerate(widths):
        half = max([width, *(arcs.width(column) for arcs in sides)]) / 2
        centres.append(max([edge + half, *(centres[left] + d for left, d in needed[column])]))
        edge = centres[-1] + half + gap
    return centres


def _height(level: int) -> float:
    return _FIRST_LEVEL + (level - 1) * _LEVEL


def _ordered(one: int, other: int) -> tuple[int, int]:
    return min(one, other), max(one, other)
