"""A graph in parts: its top, each concept, each attribute, and the roles between two nodes."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from tagstudio.amr.edits import rename_variable, renamed
from tagstudio.amr.nesting import fresh_variable, nested
from tagstudio.amr.spelling import stem_of
from tagstudio.analysis.disputes.parts import Key, Part, Parts, Place
from tagstudio.model.graph import Edge, Graph, Instance, invert

_TOP = ("top",)


def named_like(graph: Graph, others: Sequence[Graph]) -> Graph:
    """Give each node the variable of its partner in the first graph that has one.

    A word that each graph has once is the same node, whatever its sense. Smatch pairs the rest.
    """
    from tagstudio.analysis.smatch import match_graphs  # numba is slow to load

    names: dict[str, str] = {}
    for other in others:
        lone, partners = _lone_stems(graph), _lone_stems(other)
        pairs = [(lone[stem], partners[stem]) for stem in lone if stem in partners]
        for ours, theirs in (*pairs, *match_graphs(graph, other).mapping.items()):
            if ours not in names and theirs not in names.values():
                names[ours] = theirs
    taken = {variable for other in others for variable in other.concepts}
    for variable, concept in graph.concepts.items():
        if variable not in names:
            is_free = variable not in taken
            names[variable] = variable if is_free else fresh_variable(graph, concept, taken)
            taken.add(names[variable])
    return Graph(
        tuple(replace(each, variable=names[each.variable]) for each in graph.instances),
        tuple(renamed(edge, names) for edge in graph.edges),
    )


def _lone_stems(graph: Graph) -> dict[str, str]:
    stems = {variable: stem_of(concept) for variable, concept in graph.concepts.items()}
    counts = Counter(stems.values())
    return {stem: variable for variable, stem in stems.items() if counts[stem] == 1}


def with_fitting_variables(graph: Graph, left: Graph) -> Graph:
    """Rename each node that was named after the left graph's concept, and now has another."""
    for variable, concept in graph.concepts.items():
        initial = left.concepts.get(variable, concept)[:1].lower()
        if initial == variable[:1] != concept[:1].lower():
            graph = rename_variable(graph, variable, fresh_variable(graph, concept))
    return graph


class Graphs:
    """Both graphs must use the same variable for the same node."""

    def __init__(self, allows_cycles: bool) -> None:
        self._allows_cycles = allows_cycles

    def split(self, graph: Graph) -> Parts:
        concepts, top = graph.concepts, graph.top
        orders = {variable: order for order, variable in enumerate(concepts)}
        parts: Parts = {_TOP: Part(top, "Top", concepts[top], 0, (("variable", top),))}
        for each in graph.instances:
            order = orders[each.variable]
            place: Place = "variable", each.variable
            parts["node", each.variable] = Part(
                each.concept,
                f"Concept of {each.variable}",
                each.concept,
                order,
                (place,),
                each,
                is_minor=True,
            )
        bundles: dict[Key, list[int]] = defaultdict(list)
        for index, edge in enumerate(graph.edges):
            bundles[_key(edge)].append(index)
        triples, names = graph.triples(), {v: f"{v}/{c}" for v, c in concepts.items()}
        for key, indices in bundles.items():
            edges = [graph.edges[index] for index in indices]
            parts[key] = Part(
                frozenset(triples[index] for index in indices),
                "Role" if key[0] == "link" else "Attribute",
                ", ".join(
                    f"{names[e.source]} {e.role} {names.get(e.target, e.target)}" for e in edges
                ),
                orders.get(edges[0].target, orders[edges[0].source]),
                tuple(("edge", index) for index in indices),
                edges,
            )
        return parts

    def ties(self, keys: Collection[Key], left: Parts, right: Parts) -> Iterator[list[Key]]:
        homes: dict[str, list[Key]] = defaultdict(list)
        for own, other in ((left, right), (right, left)):
            for key in own:
                if key[0] in ("link", "attribute"):
                    ends = key[1:] if key[0] == "link" else key[1:2]
                    yield [key, *(("node", end) for end in ends if ("node", end) not in other)]
                    for edge in own[key].written:
                        if edge.defines and key not in other:
                            homes[edge.target].append(key)
            if ("node", own[_TOP].value) not in other:
                yield [_TOP, ("node", own[_TOP].value)]
        yield from homes.values()  # a node that hangs from different parents

    def join(self, parts: Parts) -> Graph | None:
        top = str(parts[_TOP].value)
        nodes: dict[str, Instance] = {k[1]: p.written for k, p in parts.items() if k[0] == "node"}
        edges = [e for k, p in parts.items() if k[0] in ("link", "attribute") for e in p.written]
        if top not in nodes or any(
            edge.source not in nodes or edge.constant == (edge.target in nodes) for edge in edges
        ):
            return None
        graph = nested([nodes.pop(top), *nodes.values()], _hung(top, edges))
        return (
            graph if len(graph.roots) == 1 and (self._allows_cycles or not graph.cycle()) else None
        )


def _key(edge: Edge) -> Key:
    if edge.constant:
        return "attribute", edge.source, edge.role
    return "link", *sorted((edge.source, edge.target))


def _hung(top: str, edges: Sequence[Edge]) -> list[Edge]:
    """Write each node under another, as near as can be to how it was, turning edges if need be."""
    ways = defaultdict(list)
    for index, edge in enumerate(edges):
        if not edge.constant:
            ways[edge.source].append((0 if edge.defines else 1, index, edge.target))
            ways[edge.target].append((2, index, edge.source))
    hung = [replace(edge, defines=False) for edge in edges]
    reached, waiting = {top}, sorted(ways[top])
    while waiting:
        _, index, node = heapq.heappop(waiting)
        if node not in reached:
            edge = edges[index]
            if edge.target != node:
                edge = Edge(edge.target, invert(edge.role), node)
            hung[index] = replace(edge, defines=True)
            reached.add(node)
            for way in ways[node]:
                heapq.heappush(waiting, way)
    return hung
