"""Combining trees by hand. A grammar's own trees are copied, and what is built is used up."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from tagstudio.model.errors import EditRefused
from tagstudio.model.own_grammar import Combination, Listing, OwnGrammar, Step
from tagstudio.tag.own.combining import faults, refusal

Place = tuple[int, ...]  # a piece, and perhaps one of its steps with an address in that tree


@dataclass(frozen=True)
class Bench:
    built: tuple[Combination, ...] = ()
    supply: tuple[Combination, ...] = ()

    @property
    def pieces(self) -> tuple[Combination, ...]:
        return self.built + self.supply

    def places(self, guest: int) -> list[Place]:
        """List the nodes that would take a piece."""
        root = self.pieces[guest].steps[0].tree.root
        nodes = (
            (number, step, *address)
            for number, piece in enumerate(self.pieces)
            for node, _, step, address in piece.derived
            if node.category == root.category
        )
        return [place for place in nodes if not self._refusal(guest, place)]

    def combined(self, guest: int, place: Place) -> Self:
        """Return the bench with the result first. A piece stands for its only fitting node."""
        if len(place) == 1:
            fitting = [each for each in self.places(guest) if each[0] == place[0]]
            if len(fitting) != 1:
                advice = (
                    "Several nodes fit: choose one." if fitting else "No node of that tree fits."
                )
                raise EditRefused(advice)
            place = fitting[0]
        if cause := self._refusal(guest, place):
            raise EditRefused(cause)
        made = self.pieces[place[0]].joined(self.pieces[guest], place[1], place[2:])
        others = (piece for n, piece in enumerate(self.built) if n not in (guest, place[0]))
        return replace(self, built=(made, *others))

    def without(self, piece: int) -> Self:
        return replace(self, built=self.built[:piece] + self.built[piece + 1 :])

    def _refusal(self, guest: int, place: Place) -> str | None:
        if guest == place[0] < len(self.built):
            return "A tree cannot go into itself."
        return refusal(self.pieces[place[0]], self.pieces[guest], place[1], place[2:])


def progress(piece: Combination) -> str:
    """Say what a piece spells, and the next thing that it needs."""
    words, category = " ".join(piece.words), piece.steps[0].tree.root.category
    fault = next(faults(piece), None)
    return f"“{words}”: {fault}" if fault else f"“{words}” is a complete {category}."


def stored(built: Sequence[Combination]) -> str:
    return json.dumps([[(tree.listing, *at) for tree, *at in piece.steps] for piece in built])


def restored(grammar: OwnGrammar, text: str) -> tuple[Combination, ...]:
    """Rebuild those stored pieces that the grammar, as it is now, still allows."""
    if not (kept := json.loads(text)):
        return ()
    known = {json.dumps(each): each for each in (*grammar.listings, *map(Listing, grammar.trees))}
    pieces = (_rebuilt(grammar, known, steps) for steps in kept)
    return tuple(piece for piece in pieces if piece)


def _rebuilt(
    grammar: OwnGrammar, known: dict[str, Listing], steps: list[tuple[object, int, list[int]]]
) -> Combination | None:
    piece = None
    for listing, host, positions in steps:
        if (key := json.dumps(listing)) not in known:
            return None
        guest, address = Combination((Step(grammar.anchored(known[key])),)), tuple(positions)
        if piece and (
            address not in piece.steps[host].tree.nodes or refusal(piece, guest, host, address)
        ):
            return None
        piece = piece.joined(guest, host, address) if piece else guest
    return piece
