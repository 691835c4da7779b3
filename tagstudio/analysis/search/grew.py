"""Matching Grew requests (Guillaume 2021), by backtracking along the request's edges."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, cast

from tagstudio.analysis.search import hosts
from tagstudio.analysis.search.hits import Domain, Hit, Subject
from tagstudio.analysis.search.hosts import Host
from tagstudio.formats.values import decode_layer
from tagstudio.model.graph import Graph
from tagstudio.model.roles import Roles
from tagstudio.model.syntax import Syntax
from tagstudio.tag import derive

Test = Callable[[Mapping[str, str]], bool]  # of a node's or an edge's features
Names = dict[str, int]  # the index of each named node or edge


class EdgeClause(NamedTuple):
    name: str  # starts with a space if the request gives it none
    source: str
    target: str
    test: Test


class Constraint(NamedTuple):
    names: Sequence[str]
    holds: Callable[[Host, Names], bool]


@dataclass
class Item:
    """The clauses of the `pattern` items together, or those of one `with` or `without`."""

    nodes: dict[str, list[Test]] = field(default_factory=dict)
    edges: list[EdgeClause] = field(default_factory=list)
    constraints: list[Constraint] = field(default_factory=list)

    @property
    def names(self) -> list[str]:
        return [*self.nodes, *(edge.name for edge in self.edges)]


class _Step(NamedTuple):
    """Bind a node or an edge, then check whatever has become decidable."""

    clause: str | EdgeClause
    constraints: list[Constraint]


class _Plan:
    def __init__(self, item: Item, given: Item) -> None:
        self._item, self._steps = item, list[_Step]()
        self._distinct = [name for name in given.nodes | item.nodes if not name.endswith("$")]
        self._given = [name for name in item.nodes if name in given.nodes]
        bound, edges, waiting = set(given.names), list(item.edges), list(item.constraints)
        # A node with features has fewer candidates, and an edge from a bound node fewer still.
        nodes = sorted(item.nodes, key=lambda name: not item.nodes[name])

        def decidable() -> list[Constraint]:
            ready = [each for each in waiting if bound.issuperset(each.names)]
            waiting[:] = [each for each in waiting if each not in ready]
            return ready

        self._first = decidable()
        while edges or not bound.issuperset(nodes):
            edge = max(edges, key=lambda e: len(bound & {e.source, e.target}), default=None)
            clause: str | EdgeClause
            if edge and (bound & {edge.source, edge.target} or not any(map(item.nodes.get, nodes))):
                edges.remove(clause := edge)
                bound |= {edge.name, edge.source, edge.target}
            else:
                bound.add(clause := next(name for name in nodes if name not in bound))
            self._steps.append(_Step(clause, decidable()))

    def ways(self, host: Host, names: Names) -> Iterator[Names]:
        if all(self._suits(host, name, names[name]) for name in self._given) and all(
            constraint.holds(host, names) for constraint in self._first
        ):
            yield from self._continue(host, names, 0)

    def _continue(self, host: Host, names: Names, depth: int) -> Iterator[Names]:
        if depth == len(self._steps):
            yield names
            return
        clause, constraints = self._steps[depth]
        for way in self._choices(host, names, clause):
            if all(constraint.holds(host, way) for constraint in constraints):
                yield from self._continue(host, way, depth + 1)

    def _choices(self, host: Host, names: Names, clause: str | EdgeClause) -> Iterator[Names]:
        if isinstance(clause, str):
            host.budget.spend(3 * len(host.nodes))
            found = (self._bind(host, names, clause, node) for node in range(len(host.nodes)))
            yield from filter(None, found)
            return
        links: Sequence[int] = range(len(host.links))
        if clause.source in names:
            links = host.leaving[names[clause.source]]
        elif clause.target in names:
            links = host.arriving[names[clause.target]]
        host.budget.spend(3 * len(links))
        for index in links:
            source, target, part = host.links[index]
            if (
                clause.test(part.features)
                and (way := self._bind(host, names, clause.source, source))
                and (way := self._bind(host, way, clause.target, target))
            ):
                yield way | {clause.name: index}

    def _bind(self, host: Host, names: Names, name: str, node: int) -> Names | None:
        if name in names:
            return names if names[name] == node else None
        if not self._suits(host, name, node):
            return None
        is_taken = not name.endswith("$") and node in map(names.get, self._distinct)
        return None if is_taken else names | {name: node}

    def _suits(self, host: Host, name: str, node: int) -> bool:
        features = host.nodes[node].features
        return all(test(features) for test in self._item.nodes[name])


@dataclass
class GrewPattern:
    domain: Domain = "dependencies"
    matching: Item = field(default_factory=Item)
    filters: list[tuple[Item, bool]] = field(default_factory=list)  # True for `with`
    globals: list[Callable[[Host, Subject], bool]] = field(default_factory=list)
    vocabulary: set[str] = field(default_factory=set)  # the features and labels that it mentions
    required: list[str] = field(default_factory=list)
    reads_metadata: bool = False
    is_enhanced: bool = False

    @property
    def names(self) -> Sequence[str]:
        return [name for name in self.matching.names if not name.startswith(" ")]

    @cached_property
    def _plans(self) -> tuple[_Plan, list[tuple[_Plan, bool]]]:
        filters = [(_Plan(item, self.matching), wanted) for item, wanted in self.filters]
        return _Plan(self.matching, Item()), filters

    def search(self, subject: Subject) -> Iterator[Hit]:
        host, (plan, filters) = self._host(subject), self._plans
        if not all(holds(host, subject) for holds in self.globals):
            return
        found = []
        for way in plan.ways(host, {}):
            if all((next(each.ways(host, way), None) is not None) == w for each, w in filters):
                host.budget.count_way()
                found.append([way[name] for name in self.matching.names])
        for indices in sorted(found):
            yield (
                {
                    name: host.nodes[at] if name in self.matching.nodes else host.links[at].part
                    for name, at in zip(self.matching.names, indices, strict=True)
                },
            )

    def _host(self, subject: Subject) -> Host:
        if self.domain == "dependencies":
            return hosts.of_dependencies(subject.layer["rows"], self.is_enhanced)
        if self.domain == "graphs":
            return hosts.of_graph(cast(Graph, decode_layer("graph", subject.layer)))
        if self.domain == "roles":
            return hosts.of_roles(cast(Roles, decode_layer("roles", subject.layer)))
        if not subject.words:
            return Host([], [])
        syntax = cast(Syntax, decode_layer("syntax", subject.layer))
        return hosts.of_derivation(derive(syntax, subject.rules))
