"""A bottom-up chart for full TAG, in O(n⁶) time at worst (Vijay-Shanker and Joshi 1985).

An item is a node with the words that it covers, less a gap where its tree's foot is. Each node
takes at most one adjunction, so each way of making the goal is one derivation.
"""

import math
from collections import defaultdict, deque
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

from tagstudio.model.errors import TagStudioError
from tagstudio.model.own_grammar import Branch, Combination, Elementary, Step
from tagstudio.model.supertag import Address, NodeKind
from tagstudio.tag.own.features import Bindings, TreeFeatures, unified

MOST_WORK = 1_000_000  # combinations of items that are tried; a few seconds' worth
_TOP = -1  # in place of a count of children: the node is whole, with whatever adjoins to it


class TooAmbiguous(TagStudioError):
    """The chart has outgrown its limit."""


@dataclass(eq=False, slots=True)
class _Place:
    tree: Elementary
    features: TreeFeatures
    address: Address
    node: Branch
    parent: "_Place | None"
    children: "list[_Place]" = field(default_factory=list)


class Item(NamedTuple):
    place: _Place
    children: int  # how many it covers, from the left
    start: int
    end: int
    gap: tuple[int, int] | None
    bindings: Bindings


_Pending = tuple[tuple[Item, int | None, Address], ...]  # each with the step and node above it


class Chart:
    """It can ignore features or constraints, to find out whether they are why a sentence fails."""

    def __init__(
        self,
        trees: Sequence[Elementary],
        words: Sequence[str],
        *,
        features: bool = True,
        constraints: bool = True,
        most_work: int = MOST_WORK,
    ) -> None:
        self.work, self._most_work = 0, most_work
        self.pieces: list[Item] = []  # initial trees that are complete
        self._words, self._has_constraints = words, constraints
        self._edges: dict[Item, list[tuple[Item, ...]]] = {}
        self._agenda: deque[Item] = deque()
        self._open: dict[tuple[NodeKind, str], list[_Place]] = defaultdict(list)
        self._index: dict[Hashable, list[Item]] = defaultdict(list)
        named = (n.top + n.bottom for tree in trees for n in tree.nodes.values() if features)
        attributes = sorted({name for each in named for name, _ in each})
        for tree in trees:
            self._plant(tree, TreeFeatures(tree, attributes))
        while self._agenda:
            item = self._agenda.popleft()
            if item.children == _TOP:
                self._use_top(item)
            elif item.children == len(item.place.children):
                self._use_bottom(item)
            else:
                following = item.place.children[item.children]
                for child in self._meet(item, (following, item.end), is_host=True):
                    self._extend(item, child)

    def goals(self, category: str) -> list[Item]:
        whole = (each for each in self.pieces if each.end - each.start == len(self._words))
        return [each for each in whole if each.place.node.category == category]

    def count(self, goals: Iterable[Item]) -> int | float:
        """Count derivations. Trees without words can make them infinitely many."""
        goals, parts = list(goals), dict[Item, set[Item]]()
        pending = list(goals)
        while pending:
            if (item := pending.pop()) not in parts:
                parts[item] = {part for edge in self._edges[item] for part in edge}
                pending += parts[item]
        counts: dict[Item, int] = {}
        try:
            for item in TopologicalSorter(parts).static_order():
                counts[item] = sum(math.prod(counts[p] for p in edge) for edge in self._edges[item])
        except CycleError:
            return math.inf
        return sum(counts[goal] for goal in goals)

    def derivations(self, goals: Iterable[Item]) -> Iterator[Combination]:
        """Yield each once.

        An item's first edge has only older parts, so following first edges always ends. Each edge
        that this passes over starts another derivation, for later.
        """
        begun: deque[tuple[tuple[Step, ...], _Pending, int]]
        begun = deque(((), ((goal, None, ()),), 0) for goal in goals)
        while begun:
            steps, pending, choice = begun.popleft()
            while pending:
                item, step, address = pending[-1]
                if choice + 1 < len(self._edges[item]):
                    begun.append((steps, pending, choice + 1))
                if item.children == _TOP and not item.place.parent:
                    steps, step = (*steps, Step(item.place.tree, step, address)), len(steps)
                parts = ((part, step, item.place.address) for part in self._edges[item][choice])
                pending, choice = (*pending[:-1], *parts), 0
            yield Combination(steps)

    def _plant(self, tree: Elementary, features: TreeFeatures) -> None:
        places: dict[Address, _Place] = {}
        for address, node in tree.nodes.items():
            parent = places[address[:-1]] if address else None
            place = places[address] = _Place(tree, features, address, node, parent)
            if parent:
                parent.children.append(place)
            if node.is_word:
                for at in (at for at, word in enumerate(self._words) if word == node.category):
                    self._add(place, _TOP, at, at + 1, None, features.bindings)
            elif node.kind is NodeKind.EMPTY:
                for at in range(len(self._words) + 1):
                    self._add(place, _TOP, at, at, None, features.bindings)
            elif not node.children and features.bindings is not None:
                self._open[node.kind, node.category].append(place)

    def _add(
        self,
        place: _Place,
        children: int,
        start: int,
        end: int,
        gap: tuple[int, int] | None,
        bindings: Bindings | None,
        *parts: Item,
    ) -> None:
        self.work += 1
        if self.work > self._most_work:
            raise TooAmbiguous("This grammar gives the sentence too many partial analyses.")
        if bindings is not None:
            item = Item(place, children, start, end, gap, bindings)
            if item not in self._edges:
                self._agenda.append(item)
            self._edges.setdefault(item, []).append(parts)

    def _meet(self, item: Item, where: Hashable, is_host: bool) -> list[Item]:
        """File an item, and return those of the other role that were filed there before it."""
        self._index[where, is_host].append(item)
        return self._index.get((where, not is_host), [])

    def _use_top(self, item: Item) -> None:
        place, _, start, end, gap, bindings = item
        if place.parent and place.address[-1] == 1:
            self._add(place.parent, 1, start, end, gap, bindings, item)
        elif place.parent:
            for sisters in self._meet(item, (place, start), is_host=False):
                self._extend(sisters, item)
        elif gap:
            for site in self._meet(item, (place.node.category, gap), is_host=False):
                self._adjoin(site, item)
        else:
            self.pieces.append(item)
            face = place.features.face(bindings)
            for slot in self._open[NodeKind.SLOT, place.node.category]:
                filled = slot.features.taking(slot.features.bindings or (), slot.address, face)
                self._add(slot, _TOP, start, end, None, filled, item)

    def _use_bottom(self, item: Item) -> None:
        place, _, start, end, gap, bindings = item
        if not (place.node.is_obligatory and self._has_constraints):
            closed = place.features.closing(bindings, place.address)
            self._add(place, _TOP, start, end, gap, closed, item)
        if place.node.guests == () and self._has_constraints:
            return
        # A foot is tried only over words that some node of its category covers.
        where = place.node.category, (start, end)
        if (where, True) not in self._index:
            for foot in self._open[NodeKind.FOOT, place.node.category]:
                self._add(foot, _TOP, start, end, (start, end), foot.features.bindings)
        for auxiliary in self._meet(item, where, is_host=True):
            self._adjoin(item, auxiliary)

    def _extend(self, sisters: Item, child: Item) -> None:
        place, children, start, _, gap, bindings = sisters
        shared = unified(bindings, enumerate(child.bindings)) if bindings else ()
        self._add(place, children + 1, start, child.end, gap or child.gap, shared, sisters, child)

    def _adjoin(self, site: Item, guest: Item) -> None:
        place = site.place
        if place.node.admits(guest.place.tree.listing.tree) or not self._has_constraints:
            face = guest.place.features.face(guest.bindings)
            bindings = place.features.taking(site.bindings, place.address, face)
            self._add(place, _TOP, guest.start, guest.end, site.gap, bindings, site, guest)
