"""What each stretch of PENMAN text is, even while the text is half typed."""

import re
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from tagstudio.formats.graphs import ALIGNMENT, COMMENT, STRING, SYMBOL

Kind = Literal[
    "comment", "alignment", "bracket", "slash", "role", "variable", "concept", "value", "stray"
]
_PIECE = re.compile(
    rf"(?P<comment>{COMMENT})|(?P<alignment>{ALIGNMENT})|(?P<bracket>[()])|(?P<slash>/)"
    rf'|(?P<role>:[^\s"()/:~]*)|(?P<value>{STRING}|{SYMBOL})|(?P<stray>\S)'
)


class Span(NamedTuple):
    """A `value` is what follows a role: a constant, or a variable that is mentioned again."""

    kind: Kind
    start: int
    end: int
    text: str
    node: int | None  # the innermost node round it, as an index of `Graph.instances`
    edge: int | None  # the latest role, as an index of `Graph.edges`


def spans_of(text: str) -> Iterator[Span]:
    opened: list[int] = []
    nodes, roles, previous = 0, 0, ""
    for piece in _PIECE.finditer(text):
        kind: Kind = piece.lastgroup  # type: ignore[assignment]
        if piece[0] == "(":
            opened.append(nodes)
            nodes += 1
        elif kind == "role":
            roles += 1
        elif kind == "value" and previous in ("(", "/"):
            kind = "variable" if previous == "(" else "concept"
        node, edge = opened[-1] if opened else None, roles - 1 if roles else None
        yield Span(kind, piece.start(), piece.end(), piece[0], node, edge)
        if piece[0] == ")" and opened:
            opened.pop()
        if kind != "comment":
            previous = piece[0]


def places_of(spans: Iterable[Span]) -> dict[str | int, list[Span]]:
    """Find where each variable is defined with its concept, and each edge is written."""
    places: dict[str | int, list[Span]] = {}
    variable = ""
    for span in spans:
        variable = span.text if span.kind == "variable" else variable
        if span.kind in ("variable", "concept"):
            places.setdefault(variable, []).append(span)
        elif span.kind in ("role", "value") and span.edge is not None:
            places.setdefault(span.edge, []).append(span)
    return places
