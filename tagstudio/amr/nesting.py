"""Where each node of a graph is written. Edits change edges; this keeps the nesting in step."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from itertools import count

from tagstudio.model.errors import EditRefused
from tagstudio.model.graph import Edge, Graph, Instance, aligned_tokens, alignment_of
from tagstudio.model.limits import MAX_DEPTH, MAX_GRAPH_EDGES, MAX_GRAPH_NODES

_UMR_VARIABLE = re.compile(r"(s\d+)[^\W\d]")


def nested(instances: Sequence[Instance], edges: Iterable[Edge]) -> Graph:
    """Return the graph as it would be read back from its text. The first instance is the top.

    A node stays at the edge that `defines` it. Without one, it is written at its first mention,
    and with no mention it begins a loose piece.
    """
    known = {each.variable: each for each in instances}
    edges = list(edges)
    if len(known) + sum(edge.target not in known for edge in edges) > MAX_GRAPH_NODES:
        raise EditRefused(f"A graph may have at most {MAX_GRAPH_NODES:,} nodes.")
    if len(edges) > MAX_GRAPH_EDGES:
        raise EditRefused(f"A graph may have at most {MAX_GRAPH_EDGES:,} edges.")
    homes = _homes(instances[0].variable, known, edges)
    leaving: dict[str, list[Edge]] = defaultdict(list)
    for index, edge in enumerate(edges):
        constant, defines = edge.target not in known, homes.get(edge.target) == index
        if defines and edge.target_alignment:  # a mention has become the definition
            known[edge.target] = with_tokens(known[edge.target], edge.target_alignment)
            edge = replace(edge, target_alignment="")
        if (constant, defines) != (edge.constant, edge.defines):
            edge = replace(edge, constant=constant, defines=defines)
        leaving[edge.source].append(edge)
    written_instances: list[Instance] = []
    written_edges: list[Edge] = []

    def write(variable: str, depth: int) -> None:
        if depth > MAX_DEPTH:
            raise EditRefused(f"A graph may be nested at most {MAX_DEPTH} deep.")
        written_instances.append(known[variable])
        for edge in leaving[variable]:
            written_edges.append(edge)
            if edge.defines:
                write(edge.target, depth + 1)

    for variable in known:
        if variable not in homes:
            write(variable, 1)
    return Graph(tuple(written_instances), tuple(written_edges))


def _homes(top: str, variables: Collection[str], edges: Sequence[Edge]) -> dict[str, int]:
    """Choose the edge at which each node is written, never inside itself."""
    homes: dict[str, int] = {}
    towards_root: dict[str, str] = {}
    for index, edge in sorted(enumerate(edges), key=lambda item: not item[1].defines):
        if edge.target in variables and edge.target != top and edge.target not in homes:
            root = edge.source
            while root in towards_root:
                root = towards_root[root]
            if root != edge.target:
                homes[edge.target], towards_root[edge.target] = index, root
    return homes


def with_tokens(instance: Instance, alignment: str) -> Instance:
    """Align a node with further words."""
    tokens = aligned_tokens(instance.alignment) + aligned_tokens(alignment)
    return replace(instance, alignment=alignment_of(tokens)) if alignment else instance


def home_of(graph: Graph, variable: str) -> int | None:
    """Return the edge at which a node is written, unless it is the root of a piece."""
    edges = enumerate(graph.edges)
    return next((index for index, edge in edges if edge.defines and edge.target == variable), None)


def inside(graph: Graph, variable: str) -> set[str]:
    """Return a node and those that are written within its brackets."""
    found = {variable}
    for edge in graph.edges:  # written order puts parents first
        if edge.defines and edge.source in found:
            found.add(edge.target)
    return found


def root_of(graph: Graph, variable: str) -> str:
    for edge in reversed(graph.edges):
        if edge.defines and edge.target == variable:
            variable = edge.source
    return variable


def sentence_prefix(graph: Graph) -> str:
    """Return the `s12` that begins the variables of a UMR graph, or nothing for AMR."""
    found = _UMR_VARIABLE.match(graph.top)
    return found[1] if found else ""


def fresh_variable(graph: Graph | None, concept: str, taken: Collection[str] = ()) -> str:
    """Name a new node by its concept's initial, as annotators do: b, b2, b3."""
    initial = concept[:1].lower()
    stem = initial if initial.isascii() and initial.isalpha() else "x"
    used = set(taken)
    if graph:
        stem = sentence_prefix(graph) + stem
        used |= {*graph.concepts, *(edge.target for edge in graph.edges)}
    names = (f"{stem}{number}" if number > 1 else stem for number in count(1))
    return next(name for name in names if name not in used)
