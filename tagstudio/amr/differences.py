"""Two graphs as one, with what differs marked."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Literal, NamedTuple

from tagstudio.amr.edits import renamed
from tagstudio.amr.nesting import fresh_variable
from tagstudio.model.graph import Edge, Graph, invert

Difference = Literal["removed", "added", "changed"]  # in going from the first graph to the second


class Overlay(NamedTuple):
    """The first graph's variables and edge indices are kept; what the second adds follows them."""

    graph: Graph
    marks: dict[str | int, Difference]  # by variable or edge index


def overlay(first: Graph, second: Graph, mapping: Mapping[str, str]) -> Overlay:
    """Lay one graph over another, given the second's variable for each matched one of the first."""
    names = {theirs: ours for ours, theirs in mapping.items()}
    marks: dict[str | int, Difference] = {}
    concepts, instances = second.concepts, []
    for each in first.instances:
        other = concepts[mapping[each.variable]] if each.variable in mapping else None
        if other is None:
            marks[each.variable] = "removed"
        elif other.lower() != each.concept.lower():
            marks[each.variable] = "changed"
            each = replace(each, concept=f"{each.concept} → {other}")
        instances.append(each)
    for each in second.instances:
        if each.variable not in names:
            name = names[each.variable] = fresh_variable(first, each.concept, names.values())
            marks[name] = "added"
            instances.append(replace(each, variable=name))
    edges, theirs = list(first.edges), [renamed(edge, names) for edge in second.edges]
    if names[second.top] != first.top:
        edges.append(Edge(first.top, ":top", "top", constant=True))
        theirs.append(Edge(names[second.top], ":top", "top", constant=True))
    for edge in _compare(edges, theirs, marks):
        marks[len(edges)] = "added"
        edges.append(replace(edge, defines=edge.defines and marks.get(edge.target) == "added"))
    return Overlay(Graph(tuple(instances), tuple(edges)), marks)


def _compare(
    ours: list[Edge], theirs: list[Edge], marks: dict[str | int, Difference]
) -> list[Edge]:
    """Mark our edges that they lack or label otherwise, and return those that only they have."""
    unmatched, rest = dict(enumerate(ours)), list(theirs)
    for likeness in (_triple, _ends, _attribute):
        offered: dict[object, list[Edge]] = {}
        for edge in rest:
            offered.setdefault(likeness(edge), []).append(edge)
        for index, edge in list(unmatched.items()):
            if matches := offered.get(likeness(edge)):
                other = matches.pop(0)
                del unmatched[index]
                if likeness is not _triple:
                    marks[index], ours[index] = "changed", _both(edge, other)
        rest = [edge for edges in offered.values() for edge in edges]
    marks.update(dict.fromkeys(unmatched, "removed"))
    return rest


def _triple(edge: Edge) -> object:
    role = edge.role.lower()
    if edge.constant:
        return edge.source, role, edge.target.strip('"').lower()
    return min((edge.source, role, edge.target), (edge.target, invert(role), edge.source))


def _ends(edge: Edge) -> object:
    return frozenset((edge.source, edge.target))


def _attribute(edge: Edge) -> object:
    return (edge.source, edge.role) if edge.constant else _triple(edge)


def _both(ours: Edge, theirs: Edge) -> Edge:
    if ours.constant and ours.target != theirs.target:
        return replace(ours, target=f"{ours.target} → {theirs.target}")
    role = theirs.role if theirs.source == ours.source else invert(theirs.role)
    return replace(ours, role=f"{ours.role} → {role}")
