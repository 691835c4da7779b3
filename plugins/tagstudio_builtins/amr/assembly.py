"""From likely roles to a connected graph, and from a sketch to its written form."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from tagstudio.plugin.graphs import (
    Edge,
    Graph,
    Instance,
    alignment_of,
    as_string,
    fresh_variable,
    invert,
    nested,
)
from tagstudio_builtins.amr.sketch import CONSTANT, NAMED, Link, Node, Sketch

_REENTRANCY = 0.33  # the least probability of a role that the graph is connected without
_LEAST_FOR_CONSTANT = 0.02
_SINGLE = (":ARG", ":polarity", ":mode", ":unit", ":value", ":month", ":day", ":year", ":domain")


def choose_links(nodes: Sequence[Node], offers: Iterable[tuple[Link, float]]) -> dict[Link, float]:
    """Take the likeliest roles that connect the nodes, and the likely ones besides.

    No frame gets a core role twice, no cycle is made, and a constant has one role.
    """
    piece = list(range(len(nodes)))
    below: dict[int, list[int]] = defaultdict(list)
    filled: set[tuple[int, str]] = set()
    chosen: dict[Link, float] = {}

    def root(node: int) -> int:
        while piece[node] != node:
            piece[node] = piece[piece[node]]
            node = piece[node]
        return node

    for link, probability in sorted(offers, key=lambda offer: -offer[1]):
        source, role, target, _ = link
        if (source, role) in filled:
            continue
        if nodes[target].is_constant:
            if piece[target] != target or probability < _LEAST_FOR_CONSTANT:
                continue
        elif root(source) == root(target) and (
            probability < _REENTRANCY or target in below[source] or _reaches(below, target, source)
        ):
            continue
        piece[root(target)] = root(source)
        below[source].append(target)
        chosen[link] = probability
        if role.startswith(_SINGLE):
            filled.add((source, role))
    concepts = [number for number, node in enumerate(nodes) if not node.is_constant]
    for earlier, later in pairwise(concepts):
        if root(earlier) != root(later):
            piece[root(later)] = root(earlier)
            chosen[Link(earlier, ":mod", later)] = 0.0
    return chosen


def _reaches(below: Mapping[int, list[int]], start: int, goal: int) -> bool:
    seen, waiting = {start}, [start]
    for node in waiting:
        waiting += (new := set(below.get(node, ())) - seen)
        seen |= new
    return goal in seen


def written(sketch: Sketch, tokens: Sequence[int]) -> Graph:
    """Write a connected sketch, whose surest links come first. `tokens` has each word's token."""
    nodes, links = sketch.nodes, _numbered(sketch)
    homes = _homes(sketch.top, links)
    variables: dict[int, str] = {}
    instances: list[Instance] = []
    edges: list[Edge] = []
    taken: set[str] = set()

    def declare(concept: str, place: int) -> str:
        taken.add(variable := fresh_variable(None, concept, taken))
        instances.append(Instance(variable, concept, alignment_of([tokens[place]])))
        return variable

    def constant(source: str, role: str, text: str, place: int) -> Edge:
        return Edge(source, role, text, True, target_alignment=alignment_of([tokens[place]]))

    concepts = (number for number in homes if not nodes[number].is_constant)
    for number in sorted(concepts, key=lambda number: (number != sketch.top, number)):
        node = nodes[number]
        variables[number] = declare(node.label.removesuffix(NAMED), node.place)
        if node.name:
            edges.append(Edge(variables[number], ":name", name := declare("name", node.place)))
            for count, (string, place) in enumerate(node.name, 1):
                edges.append(
                    constant(name, f":op{count}", as_string(" ".join(string.split())), place)
                )
    for link in links:
        source, role, target, _ = link
        if nodes[target].is_constant:
            text = nodes[target].label.removeprefix(CONSTANT)
            edges.append(constant(variables[source], role, text, nodes[target].place))
        elif homes[source] is link:
            edges.append(Edge(variables[target], invert(role), variables[source], defines=True))
        else:
            edges.append(
                Edge(variables[source], role, variables[target], defines=homes[target] is link)
            )
    constants = {edge.target for edge in edges if edge.constant} & taken
    edges = [
        replace(e, target=as_string(e.target)) if e.constant and e.target in constants else e
        for e in edges
    ]
    return nested(instances, sorted(edges, key=_written_order))


def _numbered(sketch: Sketch) -> list[Link]:
    """Number each node's operands in the order of their words. A lone `and :op2` stays."""
    operands: dict[tuple[int, str], list[Link]] = defaultdict(list)
    for link in sorted(sketch.links, key=lambda link: sketch.nodes[link.target].place):
        if link.role[:-1] in (":op", ":snt"):
            operands[link.source, link.role[:-1]].append(link)
    roles = {
        link: f"{stem}{number}"
        for (source, stem), links in operands.items()
        for number, link in enumerate(links, 1)
        if links[1:] or sketch.nodes[source].label not in ("and", "or")
    }
    return [link._replace(role=roles.get(link, link.role)) for link in sketch.links]


def _homes(top: int, links: Sequence[Link]) -> dict[int, Link | None]:
    """Choose where each node is written: as high as can be, inverting a role only when stuck."""
    leaving: dict[int, list[Link]] = defaultdict(list)
    for link in sorted(links, key=lambda link: link.role):
        leaving[link.source].append(link)
    homes: dict[int, Link | None] = {top: None}
    waiting = [top]
    for node in waiting:
        for link in leaving[node]:
            if link.target not in homes:
                homes[link.target] = link
                waiting.append(link.target)
        if node == waiting[-1]:
            ways = (link for link in links if link.target in homes and link.source not in homes)
            if way := next(ways, None):
                homes[way.source] = way
                waiting.append(way.source)
    return homes


def _written_order(edge: Edge) -> tuple[int, int]:
    stem = edge.role.rstrip("0123456789")
    if stem in (":ARG", ":op", ":snt") and stem != edge.role:
        return 1, int(edge.role[len(stem) :])
    return (0 if edge.constant or edge.role == ":name" else 2), 0
