"""Function tags and traces for a supertag that the model lacks, from the nearest that it has."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property

from tagstudio.plugin import Mark, Supertag

Interiors = list[tuple[Mark, ...]]
_Place = tuple[str, str, bool, int]  # a parent, a node, whether it is empty, and which of its like
_EMPTY = 3  # how much more an empty node says about a tree than another node does


class Lender:
    def __init__(self, interiors_of: Mapping[str, Interiors]) -> None:
        self._interiors_of = interiors_of

    @cached_property
    def _known(self) -> dict[str, dict[_Place, tuple[int, ...]]]:
        return {notation: _places(Supertag(notation)) for notation in self._interiors_of}

    def lend(self, supertag: Supertag) -> tuple[Interiors, Interiors]:
        """Return the nearest supertag's interiors, and what is left of each in this one."""
        own = _places(supertag)

        def likeness(notation: str) -> int:
            theirs = self._known[notation].keys()
            shared = sum(_EMPTY if place[2] else 1 for place in theirs & own)
            return 2 * shared - len(theirs - own.keys())

        nearest = max(self._known, key=likeness)  # of equals, the commonest comes first
        moved = {
            address: own[place]
            for place, address in self._known[nearest].items()
            if own.get(place, supertag.top) != supertag.top
        }
        lent = self._interiors_of[nearest]
        return lent, [
            tuple(replace(m, address=moved[m.address]) for m in marks if m.address in moved)
            for marks in lent
        ]


def _places(supertag: Supertag) -> dict[_Place, tuple[int, ...]]:
    """Describe each node by its surroundings, which outlast a change of address."""
    places, seen = {}, Counter[tuple[str, str, bool]]()
    for address, node in supertag.nodes.items():
        parent = supertag.nodes[address[:-1]].label if address else ""
        is_empty = all(each.children or not each.category for _, each in node.walk())
        seen[parent, node.label, is_empty] += 1
        places[parent, node.label, is_empty, seen[parent, node.label, is_empty]] = address
    return places
