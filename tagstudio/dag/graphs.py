"""Rooted DAGs with ordered edges, and the way there from an AMR and back.

Edges keep their written direction, so the top stays the only root. An edge that closes a cycle is
turned round, and one from a node to itself ends in a leaf labelled ↺:

    (p / plan :purpose (f / fund-01 :ARG1 p))     plan(:ARG1-of f, :purpose f), f = fund-01
    (l / list :topic l)                           list(:topic ↺)
"""

import re
from collections import defaultdict
from dataclasses import dataclass, replace
from hashlib import sha256
from typing import Literal

from tagstudio.model.errors import TagStudioError
from tagstudio.model.graph import Edge, Graph, Instance, invert

LOOP = "↺"

EdgeId = tuple[int, int]  # source node and position among its edges
ROOT_EDGE: EdgeId = (-1, 0)  # the virtual edge that brings the start state


@dataclass(frozen=True, slots=True)
class Arc:
    """An outgoing edge."""

    role: str
    target: int
    reversed_from: str | None = None  # the role as written, if the edge was turned round


@dataclass(frozen=True, slots=True)
class Node:
    label: str
    variable: str  # for a constant or a loop, the variable of the node that it hangs from
    arcs: tuple[Arc, ...] = ()
    kind: Literal["instance", "constant", "loop"] = "instance"

    def __str__(self) -> str:
        if self.kind == "instance":
            return f"{self.variable} / {self.label}"
        return f"{self.label} under {self.variable}"

    @property
    def roles(self) -> tuple[str, ...]:
        return tuple(arc.role for arc in self.arcs)


@dataclass(frozen=True, slots=True)
class Dag:
    """Nodes with every parent before its children, so the root is node 0."""

    nodes: tuple[Node, ...]

    def incoming(self) -> list[list[EdgeId]]:
        """Return the edges that arrive at each node."""
        edges: list[list[EdgeId]] = [[] for _ in self.nodes]
        edges[0].append(ROOT_EDGE)
        for source, node in enumerate(self.nodes):
            for position, arc in enumerate(node.arcs):
                edges[arc.target].append((source, position))
        return edges

    def target(self, edge: EdgeId) -> int:
        return 0 if edge == ROOT_EDGE else self.nodes[edge[0]].arcs[edge[1]].target

    def firing_order(self) -> list[int]:
        """Return the nodes depth first from the left, but each after all of its parents."""
        waiting = [len(edges) for edges in self.incoming()]
        order, pending = [], [0]
        while pending:
            number = pending.pop()
            waiting[number] -= 1
            if not waiting[number]:
                order.append(number)
                pending.extend(arc.target for arc in reversed(self.nodes[number].arcs))
        return order


def role_order(role: str) -> list[tuple[str, int, str]]:
    """Sort roles with their numbers as numbers: `:op2` before `:op10`."""
    parts = re.findall(r"([^0-9]*)([0-9]*)", role)
    return [(text, len(digits), digits) for text, digits in parts]


def from_graph(graph: Graph) -> Dag:
    """Return the DAG of an AMR. Only variables share nodes: each constant has its own leaf."""
    nodes = [Node(instance.concept, instance.variable) for instance in graph.instances]
    numbers = {node.variable: number for number, node in enumerate(nodes)}
    arcs: defaultdict[int, list[Arc]] = defaultdict(list)
    for edge in graph.edges:
        if edge.constant:
            nodes.append(Node(edge.target, edge.source, kind="constant"))
            target = len(nodes) - 1
        elif edge.target == edge.source:
            nodes.append(Node(LOOP, edge.source, kind="loop"))
            target = len(nodes) - 1
        else:
            target = numbers[edge.target]
        arcs[numbers[edge.source]].append(Arc(edge.role, target))

    arcs, children_first = _break_cycles(arcs)
    if unreached := set(range(len(nodes))).difference(children_first):
        raise TagStudioError(f"No edge leads from the top to {nodes[min(unreached)]}.")
    _sort_arcs(nodes, arcs, children_first)
    place = {old: new for new, old in enumerate(reversed(children_first))}
    return Dag(
        tuple(
            replace(nodes[old], arcs=tuple(replace(a, target=place[a.target]) for a in arcs[old]))
            for old in place
        )
    )


def to_graph(dag: Dag) -> Graph:
    """Return an AMR with the triples that the DAG was made from."""
    written: defaultdict[int, list[Arc]] = defaultdict(list)
    for source, node in enumerate(dag.nodes):
        for arc in node.arcs:
            if arc.reversed_from is None:
                written[source].append(arc)
            else:
                written[arc.target].append(Arc(arc.reversed_from, source))

    defined, edges = {0: dag.nodes[0]}, []
    pending = [(0, arc) for arc in reversed(written[0])]
    while pending:
        source, arc = pending.pop()
        node = dag.nodes[arc.target]
        constant = node.kind == "constant"
        defines = node.kind == "instance" and arc.target not in defined
        target = node.label if constant else node.variable
        edges.append(Edge(dag.nodes[source].variable, arc.role, target, constant, defines))
        if defines:
            defined[arc.target] = node
            pending.extend((arc.target, below) for below in reversed(written[arc.target]))
    instances = tuple(Instance(node.variable, node.label) for node in defined.values())
    return Graph(instances, tuple(edges))


def _break_cycles(
    written: defaultdict[int, list[Arc]],
) -> tuple[defaultdict[int, list[Arc]], list[int]]:
    """Search depth first, reversing back edges. Also return the nodes, children first."""
    # Going by role makes the result independent of the order in which roles were written.
    for outgoing in written.values():
        outgoing.sort(key=lambda arc: role_order(arc.role))
    arcs: defaultdict[int, list[Arc]] = defaultdict(list)
    finished: dict[int, None] = {}
    path = {0: iter(written[0])}
    while path:
        source = next(reversed(path))
        arc = next(path[source], None)
        if arc is None:
            path.popitem()
            finished[source] = None
        elif arc.target in path:
            arcs[arc.target].append(Arc(invert(arc.role), source, reversed_from=arc.role))
        else:
            arcs[source].append(arc)
            if arc.target not in finished:
                path[arc.target] = iter(written[arc.target])
    return arcs, list(finished)


def _sort_arcs(
    nodes: list[Node], arcs: defaultdict[int, list[Arc]], children_first: list[int]
) -> None:
    """Order each node's edges by role, then by the concept and structure below, then as written."""
    shape: dict[int, bytes] = {}  # equal for nodes that unfold to the same tree
    for node in children_first:
        arcs[node].sort(key=lambda a: (role_order(a.role), nodes[a.target].label, shape[a.target]))
        below = [(arc.role, shape[arc.target]) for arc in arcs[node]]
        shape[node] = sha256(ascii((nodes[node].label, below)).encode()).digest()
