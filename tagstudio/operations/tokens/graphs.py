"""A graph after its sentence is split or joined. Two sentences stand under `multi-sentence`."""

from collections.abc import Callable
from dataclasses import replace

from tagstudio.amr.nesting import fresh_variable, inside, nested
from tagstudio.model.graph import Edge, Graph, Instance, aligned_tokens

_SEVERAL = "multi-sentence"
_LISTS = {_SEVERAL: ":snt", "and": ":op"}  # whose members can stand alone


def halves(graph: Graph, token: int) -> list[Graph | None]:
    """Split before a token. A graph that is no list goes whole to the half that it is about."""
    members = _members(graph)
    later = [edge for edge in members if _leans_right(graph, inside(graph, edge.target), token)]
    if graph.concepts[graph.top] == _SEVERAL and graph.realigned(lambda _: ()) == graph:
        later = members[-1:]  # nothing is aligned
    parts: list[Graph | None] = [graph, None]
    if 0 < len(later) < len(members):
        parts = [_without(graph, later), _without(graph, [e for e in members if e not in later])]
    elif _leans_right(graph, set(graph.concepts), token):
        parts.reverse()
    moves: list[Callable[[int], list[int]]] = [
        lambda old: [old] * (old < token),
        lambda old: [old - token + 1] * (old >= token),
    ]
    return [part and part.realigned(moved) for part, moved in zip(parts, moves, strict=True)]


def joined(first: Graph | None, second: Graph | None, words_before: int) -> Graph | None:
    second = second and second.realigned(lambda token: [token + words_before])
    if not (first and second):
        return first or second
    second = _renamed(second, first)
    if first.concepts[first.top] != _SEVERAL:
        top = fresh_variable(first, _SEVERAL, second.concepts)
        link = Edge(top, ":snt1", first.top, defines=True)
        first = Graph((Instance(top, _SEVERAL), *first.instances), (link, *first.edges))
    link = Edge(first.top, f":snt{len(_members(first)) + 1}", second.top, defines=True)
    return nested(first.instances + second.instances, [*first.edges, link, *second.edges])


def _members(graph: Graph) -> list[Edge]:
    role = _LISTS.get(graph.concepts[graph.top])
    leaving = (edge for edge in graph.edges if edge.source == graph.top and edge.defines)
    return [edge for edge in leaving if role and edge.role.startswith(role)]


def _leans_right(graph: Graph, variables: set[str], token: int) -> bool:
    instances = (each for each in graph.instances if each.variable in variables)
    tokens = [aligned for each in instances for aligned in aligned_tokens(each.alignment)]
    return 2 * sum(aligned >= token for aligned in tokens) > len(tokens)


def _without(graph: Graph, members: list[Edge]) -> Graph:
    """Take members out of the list. A node of theirs that the others mention stays, bare."""
    gone = {variable for edge in members for variable in inside(graph, edge.target)}
    kept = [edge for edge in _members(graph) if edge not in members]
    role = _LISTS[graph.concepts[graph.top]]
    roles = {edge: f"{role}{number}" for number, edge in enumerate(kept, 1)}
    edges = [
        replace(edge, role=roles.get(edge, edge.role))
        for edge in graph.edges
        if edge.source not in gone and edge not in members
    ]
    top = graph.top
    if sum(top in (edge.source, edge.target) for edge in edges) == 1:  # a list of one
        gone, edges, top = gone | {top}, [e for e in edges if e.source != top], kept[0].target
    gone -= {edge.target for edge in edges}
    instances = [each for each in graph.instances if each.variable not in gone]
    return nested(sorted(instances, key=lambda each: each.variable != top), edges)


def _renamed(graph: Graph, other: Graph) -> Graph:
    """Rename the variables that another graph uses too."""
    taken, names = set(graph.concepts), {}
    for each in graph.instances:
        if each.variable in other.concepts:
            names[each.variable] = fresh_variable(other, each.concept, taken)
            taken.add(names[each.variable])
    return Graph(
        tuple(replace(i, variable=names.get(i.variable, i.variable)) for i in graph.instances),
        tuple(
            replace(e, source=names.get(e.source, e.source), target=names.get(e.target, e.target))
            for e in graph.edges
        ),
    )
