"""Two analyses, their differences, and a result that stays valid as each one is decided."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, chain

from tagstudio.analysis.disputes.dependencies import Arcs
from tagstudio.analysis.disputes.graphs import Graphs, named_like, with_fitting_variables
from tagstudio.analysis.disputes.parts import Anatomy, Key, Parts, Place, grouped
from tagstudio.analysis.disputes.roles import Propositions
from tagstudio.analysis.disputes.trees import Trees
from tagstudio.model.dependencies import Dependencies
from tagstudio.model.errors import EditRefused
from tagstudio.model.graph import Graph
from tagstudio.model.roles import Roles
from tagstudio.model.sentence import LayerValue
from tagstudio.model.syntax import Syntax
from tagstudio.tag import HeadRules

LEFT, RIGHT = 0, 1


@dataclass(frozen=True, slots=True)
class Difference:
    keys: tuple[Key, ...]
    topic: str

    def text(self, parts: Parts) -> str:
        """Say what an analysis has here."""
        own = [parts[key] for key in self.keys if key in parts]
        told = [part for part in own if not part.is_minor] or own
        return ", ".join(part.text for part in told) or "—"

    def places(self, parts: Parts) -> list[Place]:
        return [place for key in self.keys if key in parts for place in parts[key].places]

    @property
    def nearby(self) -> list[Place]:
        """The words or nodes that it is about, which an analysis may have even if it lacks it."""
        names = (name for key in self.keys for name in key[1:])
        return [("word" if isinstance(name, int) else "variable", name) for name in names]


@dataclass(frozen=True, slots=True)
class Dispute:
    """`result` begins as the left analysis. Differences are known by their index."""

    anatomy: Anatomy
    sides: tuple[LayerValue, LayerValue]
    split: tuple[Parts, Parts]
    differences: tuple[Difference, ...]
    result: LayerValue
    parts: Parts  # that the result was made from
    drawn: Parts  # the same, with their places in the result
    decided: frozenset[int] = frozenset()

    @classmethod
    def between(
        cls, left: LayerValue, right: LayerValue, rules: HeadRules, result: LayerValue | None = None
    ) -> Dispute:
        """Compare two analyses of the same words, going on from `result` if there is one."""
        if isinstance(left, Graph) and isinstance(right, Graph):
            right = named_like(right, [left])
            result = named_like(result, [left, right]) if isinstance(result, Graph) else None
        anatomy = _anatomy(left, right, rules)
        split = anatomy.split(left), anatomy.split(right)
        differences = _differences(anatomy, *split)
        dispute = cls(anatomy, (left, right), split, differences, left, split[LEFT], split[LEFT])
        return dispute.edited(result) if result else dispute

    @property
    def undecided(self) -> list[int]:
        return [index for index in range(len(self.differences)) if index not in self.decided]

    def side_of(self, index: int) -> int | None:
        """Return the side that the result has at a difference, or None for neither."""
        keys = self.differences[index].keys
        for side, parts in enumerate(self.split):
            if all(self.parts.get(key) == parts.get(key) for key in keys):
                return side
        return None

    def taking(self, indices: Sequence[int], side: int) -> Dispute:
        """Decide differences for a side, and with them as few others as keep the result valid."""
        others = [i for i in range(len(self.differences)) if self.side_of(i) != side]
        others.sort(key=lambda index: index in self.decided)
        singles = ([index] for index in others)
        for extra in chain([[]], singles, accumulate([index] for index in others)):
            wanted = [*indices, *extra]
            parts = self._mixed(wanted, side)
            # Unfinished work is taken as it is, and must be mended before it is accepted.
            is_whole = parts == self.split[side]
            if result := self.anatomy.join(parts) or (self.sides[side] if is_whole else None):
                decided = self.decided.union(wanted)
                drawn = self.anatomy.split(result)
                return replace(self, result=result, parts=parts, drawn=drawn, decided=decided)
        raise EditRefused("That does not fit the rest of the result. Take back an edit first.")

    def edited(self, result: LayerValue) -> Dispute:
        """Take a result made by hand, which decides the differences that it changes."""
        parts = self.anatomy.split(result)
        changed = {
            index
            for index, each in enumerate(self.differences)
            if any(self.parts.get(key) != parts.get(key) for key in each.keys)
        }
        return replace(
            self, result=result, parts=parts, drawn=parts, decided=self.decided | changed
        )

    def afresh(self) -> Dispute:
        return replace(self.edited(self.sides[LEFT]), decided=frozenset())

    def settled(self) -> LayerValue:
        """Return the result without anybody's pins, or refuse if it is not valid."""
        if count := len(self.undecided):
            raise EditRefused(
                f"{count} difference{'s are' if count > 1 else ' is'} still undecided. "
                "← and → take a side; with Shift, they take it for all the rest."
            )
        result = self.anatomy.join(self.parts)
        if result is None or (isinstance(result, Dependencies) and None in result.heads):
            raise EditRefused("The result is unfinished or invalid. Press E to mend it.")
        if isinstance(result, Graph) and isinstance(left := self.sides[LEFT], Graph):
            return with_fitting_variables(result, left)
        return result

    def _mixed(self, indices: Iterable[int], side: int) -> Parts:
        parts = dict(self.parts)
        for key in (key for index in indices for key in self.differences[index].keys):
            if key in self.split[side]:
                parts[key] = self.split[side][key]
            else:
                parts.pop(key, None)
        return parts


def agree(one: LayerValue, other: LayerValue, rules: HeadRules) -> bool:
    """Whether two analyses are the same, but for pins, variables' names and the order of roles."""
    match one, other:
        case Syntax(), Syntax() if one.tree != other.tree:
            return False
        case Syntax(tree=None), Syntax():
            return one.derivation == other.derivation
        case Dependencies(), Dependencies():
            return one.rows == other.rows
    return one == other or not Dispute.between(one, other, rules).differences


def changes(old: LayerValue, new: LayerValue, rules: HeadRules) -> list[str]:
    """Say what an edit changed. A graph's nodes are known by their variables."""
    anatomy = _anatomy(old, new, rules)
    before, after = anatomy.split(old), anatomy.split(new)
    found = _differences(anatomy, before, after)
    return [f"{each.topic}: {each.text(before)} → {each.text(after)}" for each in found]


def _differences(anatomy: Anatomy, left: Parts, right: Parts) -> tuple[Difference, ...]:
    both = right | left
    keys = sorted((k for k in both if left.get(k) != right.get(k)), key=lambda k: both[k].order)
    groups = grouped(keys, anatomy.ties(keys, left, right)) if left and right else [keys]
    places = {key: place for place, key in enumerate(keys)}
    ordered = [
        tuple(sorted(group, key=lambda key: (both[key].is_minor, places[key])))
        for group in groups
        if group
    ]
    return tuple(Difference(group, both[group[0]].topic) for group in ordered)


def _anatomy(left: LayerValue, right: LayerValue, rules: HeadRules) -> Anatomy:
    """Some corpora have cycles or several roots, so a result may if both annotators do."""
    match left, right:
        case Dependencies(), Dependencies():
            return Arcs(max(1, min(left.heads.count(0), right.heads.count(0))))
        case Roles(), Roles():
            return Propositions(left, right)
        case Graph(), Graph():
            return Graphs(bool(left.cycle() and right.cycle()))
    return Trees(rules)
