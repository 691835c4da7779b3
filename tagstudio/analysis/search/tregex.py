"""Matching Tregex patterns (Levy and Andrew 2006).

Every piece of a pattern is a condition on one node. Most name nothing and only hold or fail, which
is remembered; the others yield each way of extending the names bound so far.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import compress, count

from tagstudio.analysis.search.flat import FlatTree, Relation
from tagstudio.analysis.search.hits import Domain, Hit, Subject
from tagstudio.analysis.search.notation import Expression, Remembered

Names = dict[str, int | str]  # nodes by name, and captured texts by %variable


class Condition:
    is_plain = False  # it neither binds nor reads a name
    required: Sequence[str] = ()  # labels that every matching tree has
    fits: Remembered | None = None  # a test that the node's own label must pass

    def holds(self, tree: FlatTree, node: int) -> bool:
        """Decide a plain condition."""
        raise NotImplementedError

    def extend(self, tree: FlatTree, node: int, names: Names) -> Iterator[Names]:
        raise NotImplementedError

    def ways(self, tree: FlatTree, node: int, names: Names) -> Iterator[Names]:
        if self.is_plain:
            return iter([names] * self.holds(tree, node))
        tree.budget.spend(5)
        return self.extend(tree, node, names)


class Labelled(Condition):
    is_plain = True
    fits: Remembered

    def __init__(self, fits: Remembered, required: Sequence[str] = ()) -> None:
        self.fits, self.required = fits, required

    def holds(self, tree: FlatTree, node: int) -> bool:
        return self.fits[tree.labels[node]]


@dataclass
class Named(Condition):
    """`=name`: the node gets the name, or must be the one that has it."""

    name: str

    def extend(self, tree: FlatTree, node: int, names: Names) -> Iterator[Names]:
        if names.get(self.name, node) == node:
            yield names | {self.name: node}


@dataclass
class Referring(Condition):
    """A bare `=name` is that very node, and `~name` any node with its label."""

    name: str
    by_label: bool

    def extend(self, tree: FlatTree, node: int, names: Names) -> Iterator[Names]:
        other = names.get(self.name)
        if isinstance(other, int) and (
            tree.labels[other] == tree.labels[node] if self.by_label else other == node
        ):
            yield names


@dataclass
class Capturing(Condition):
    """`/…/#1%name`: every group given this name captures the same text."""

    expression: Expression
    group: int
    name: str

    def extend(self, tree: FlatTree, node: int, names: Names) -> Iterator[Names]:
        found = self.expression.find(tree.labels[node])
        text = found[self.group] or "" if found else None
        if text is not None and names.get(self.name, text) == text:
            yield names | {self.name: text}


class Related(Condition):
    def __init__(self, relation: Relation, other: Condition) -> None:
        self._relation, self._other = relation, other
        self.is_plain, self.required = other.is_plain, other.required

    def _candidates(self, tree: FlatTree, node: int) -> Sequence[int]:
        nodes, fits, labels = self._relation(tree, node), self._other.fits, tree.labels
        tree.budget.spend(len(nodes))
        return nodes if fits is None else [each for each in nodes if fits[labels[each]]]

    def holds(self, tree: FlatTree, node: int) -> bool:
        key = id(self), node
        if key not in tree.known:
            nodes, holds = self._candidates(tree, node), self._other.holds
            tree.known[key] = bool(nodes) and any(holds(tree, each) for each in nodes)
        return tree.known[key]

    def extend(self, tree: FlatTree, node: int, names: Names) -> Iterator[Names]:
        for each in self._candidates(tree, node):
            yield from self._other.ways(tree, each, names)


class All(Condition):
    def __init__(self, parts: Sequence[Condition]) -> None:
        self._plain = [part for part in parts if part.is_plain]
        self._binding = [part for part in parts if not part.is_plain]
        self.is_plain, self.fits = not self._binding, parts[0].fits if parts else None
        self.required = [label for part in parts for label in part.required]

    def holds(self, tree: FlatTree, node: int) -> bool:
        return all(part.holds(tree, node) for part in self._plain)

    def extend(self, tree: FlatTree, node: int, names: Names) -> Iterator[Names]:
        pending = [iter([names] * self.holds(tree, node))]
        while pending:
            if (way := next(pending[-1], None)) is None:
                pending.pop()
            elif len(pending) > len(self._binding):
                yield way
            else:
                pending.append(self._binding[len(pending) - 1].ways(tree, node, way))


class Either(Condition):
    def __init__(self, parts: Sequence[Condition]) -> None:
        self._parts, self.is_plain = parts, all(part.is_plain for part in parts)
        self.required = [x for x in parts[0].required if all(x in part.required for part in parts)]

    def holds(self, tree: FlatTree, node: int) -> bool:
        return any(part.holds(tree, node) for part in self._parts)

    def extend(self, tree: FlatTree, node: int, names: Names) -> Iterator[Names]:
        for part in self._parts:
            yield from part.ways(tree, node, names)


class Not(Condition):
    def __init__(self, part: Condition) -> None:
        self._part, self.is_plain = part, part.is_plain

    def holds(self, tree: FlatTree, node: int) -> bool:
        return not self._part.holds(tree, node)

    def extend(self, tree: FlatTree, node: int, names: Names) -> Iterator[Names]:
        if next(self._part.ways(tree, node, names), None) is None:
            yield names


@dataclass
class Perhaps(Condition):
    part: Condition

    def extend(self, tree: FlatTree, node: int, names: Names) -> Iterator[Names]:
        yield from list(self.part.ways(tree, node, names)) or [names]


@dataclass(frozen=True)
class TregexPattern:
    """A node that matches is one hit, in however many ways it does."""

    root: Condition
    names: Sequence[str]  # the root's comes first
    domain: Domain = "trees"
    reads_metadata = False

    @property
    def required(self) -> Sequence[str]:
        return self.root.required

    def search(self, subject: Subject) -> Iterator[Hit]:
        if not subject.layer.get("tree"):
            return
        tree, root, whole = FlatTree(subject.layer["tree"], subject.rules), self.root, self.names[0]
        fits, labels = root.fits, tree.labels
        everywhere = range(len(labels))
        for node in (
            everywhere if fits is None else compress(count(), map(fits.__getitem__, labels))
        ):
            if root.is_plain:
                if root.holds(tree, node):
                    yield ({whole: tree.part(node)},)
            elif ways := self._distinct_ways(tree, node):
                yield tuple({name: tree.part(each) for name, each in way} for way in ways)

    def _distinct_ways(self, tree: FlatTree, node: int) -> list[tuple[tuple[str, int], ...]]:
        ways: dict[tuple[tuple[str, int], ...], None] = {}
        for names in self.root.ways(tree, node, {}):
            bound = ({self.names[0]: node} | names).items()
            way = tuple((name, each) for name, each in bound if isinstance(each, int))
            if way not in ways:
                tree.budget.count_way()
                ways[way] = None
        return list(ways)
