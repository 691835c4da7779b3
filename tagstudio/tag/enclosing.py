"""Pinned brackets, as demands on the halves of a supertag.

A phrase is a node of some word's elementary tree, with the dependents that attach within it.
Each of its two edges falls between two stops on the way outward from the anchor. A *cut* there
says how many words the half may cover by then. So a candidate becomes several *variants*: with
cuts that make it the owner of made brackets, and with cuts that keep it off removed ones.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import combinations, starmap
from typing import NamedTuple

from tagstudio.model.supertag import Address, NodeKind, Side, Supertag
from tagstudio.model.syntax import Bracket
from tagstudio.tag.frontier import frontier
from tagstudio.tag.pins import matches
from tagstudio.tag.rules import category_of


class Cut(NamedTuple):
    """The stops before `end` lie inside, and those from `start` outside.

    A made bracket leaves its node's edge site to both, since a modifier can go a level higher.
    """

    side: Side
    end: int
    start: int
    narrowest: int
    widest: int
    address: Address
    bracket: Bracket


Variant = tuple[Cut, ...]


class _Edge(NamedTuple):
    side: Side
    position: int  # among that side's stops
    is_outer: bool  # a phrase off the spine has both edges on one side of the anchor


@lru_cache(maxsize=16_384)
def variants(
    supertag: Supertag, token: int, count: int, brackets: tuple[Bracket, ...]
) -> list[Variant]:
    """Return the ways in which a word of `count` can own some made brackets and no removed one."""

    def owned(bracket: Bracket) -> list[Variant]:
        removed = [other for other in brackets if not other.present]
        return [
            cuts
            for cuts in _owning(supertag, token, bracket)
            if not any(matches(other, _as_phrase(supertag, cuts[0])) for other in removed)
        ]

    made = (bracket for bracket in brackets if bracket.present and token in bracket.tokens)
    found: list[Variant] = []
    owning: list[Variant] = [()]
    # A word that does not own a bracket round itself lies within it, clear of all that do not.
    for limit in (*sorted(made, key=lambda bracket: len(bracket.tokens)), Bracket(1, count)):
        within = owning
        for bracket in (b for b in brackets if limit.first <= b.first and b.last <= limit.last):
            if not bracket.present:
                for one, other in _owning(supertag, token, bracket):
                    within = _combined(within, list(_avoiding(one, other, token, count)))
            elif token not in bracket.tokens:
                within = within + _combined(within, owned(bracket))
        found += within
        owning = _combined(owning, owned(limit))
    return found


def _as_phrase(supertag: Supertag, cut: Cut) -> Bracket:
    return replace(cut.bracket, label=supertag.nodes[cut.address].category)


def _combined(known: Sequence[Variant], options: Sequence[Variant]) -> list[Variant]:
    joined = (tuple(sorted(one + other, key=lambda c: c[:5])) for one in known for other in options)
    return [cuts for cuts in joined if all(starmap(_can_follow, combinations(cuts, 2)))]


def _can_follow(inner: Cut, outer: Cut) -> bool:
    has_no_stops = inner.start == outer.end
    return inner.side != outer.side or (
        inner.narrowest <= outer.widest and not (has_no_stops and inner.widest < outer.narrowest)
    )


def _owning(supertag: Supertag, token: int, bracket: Bracket) -> Iterator[Variant]:
    """Yield the two cuts by which each suitable node would cover just the bracket's words."""
    for address, edges in _phrases(supertag):
        if bracket.label and category_of(bracket.label) != supertag.nodes[address].category:
            continue
        cuts = []
        for (side, index, is_outer), boundary in zip(
            edges, (bracket.first - 1, bracket.last), strict=True
        ):
            width = token - 1 - boundary if side == "left" else boundary - token
            end, start = index + (bracket.present > is_outer), index - (bracket.present & is_outer)
            cuts.append(Cut(side, end, start, width, width, address, bracket))
        if min(cut.widest for cut in cuts) >= 0:
            yield tuple(cuts)


def _avoiding(one: Cut, other: Cut, token: int, count: int) -> Iterator[Variant]:
    """Either the first edge lies elsewhere, or it lies there and the second does not."""
    for held, cut in (((), one), ((one,), other)):
        room = token - 1 if cut.side == "left" else count - token
        if cut.widest > 0:
            yield *held, cut._replace(narrowest=0, widest=cut.widest - 1)
        if cut.widest < room:
            yield *held, cut._replace(narrowest=cut.widest + 1, widest=room)


@lru_cache(maxsize=16_384)
def _phrases(supertag: Supertag) -> list[tuple[Address, tuple[_Edge, _Edge]]]:
    """Return the nodes that have words, each with its left and its right edge."""
    found = []
    for address, node in supertag.nodes.items():
        left, right = (
            [index for index, stop in enumerate(stops) if stop.address[: len(address)] == address]
            for stops in frontier(supertag).values()
        )
        if not node.children or not (left or right) or node.holds(NodeKind.FOOT):
            continue
        one = _Edge("left", left[-1] + 1, True) if left else _Edge("right", right[0], False)
        other = _Edge("right", right[-1] + 1, True) if right else _Edge("left", left[0], False)
        found.append((address, (one, other)))
    return found
