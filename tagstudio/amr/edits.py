"""Edits of a graph. Each leaves alone the variables, alignments and nesting that it need not touch.

A node is named by its variable, and an edge by its index in `Graph.edges`.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from tagstudio.amr.nesting import fresh_variable, home_of, inside, nested, root_of, with_tokens
from tagstudio.formats.graphs import STRING, SYMBOL
from tagstudio.formats.records import quoted
from tagstudio.model.errors import EditRefused
from tagstudio.model.graph import Edge, Graph, Instance, alignment_of, invert

_NAME = re.compile(f"{SYMBOL}|{STRING}")
_ROLE = re.compile(f":{SYMBOL}")
_VARIABLE = re.compile(r"[^\W\d][\w.-]*")


def add_node(graph: Graph | None, concept: str, tokens: Iterable[int] = ()) -> tuple[Graph, str]:
    """Add a node that nothing leads to yet. Return the graph and the new variable."""
    new = Instance(fresh_variable(graph, concept), _name(concept), alignment_of(tokens))
    old = graph or Graph(())
    return nested([*old.instances, new], old.edges), new.variable


def add_edge(
    graph: Graph, source: str, role: str, target: str, tokens: Iterable[int] = ()
) -> Graph:
    """Add a role that leads to a node or a constant. A loose piece joins the graph by it."""
    require(graph, source)
    edge = Edge(source, _role(role), _name(target), target_alignment=alignment_of(tokens))
    if any((old.source, old.role, old.target) == (source, role, target) for old in graph.edges):
        raise EditRefused(f"The graph already has {source} {role} {target}.")
    top = root_of(graph, source) if target == graph.top else graph.top
    return nested(_topped(graph, top), _inserted(graph.edges, edge))


def set_concept(graph: Graph, variable: str, concept: str) -> Graph:
    return _with_instance(graph, replace(require(graph, variable), concept=_name(concept)))


def align(graph: Graph, variable: str, tokens: Iterable[int]) -> Graph:
    return _with_instance(graph, replace(require(graph, variable), alignment=alignment_of(tokens)))


def rename_variable(graph: Graph, old: str, new: str) -> Graph:
    require(graph, old)
    if not _VARIABLE.fullmatch(new):
        raise EditRefused(f"{quoted(new)} cannot be a variable. Use one such as b or b2.")
    if new != old and new in graph.concepts:
        raise EditRefused(f"The variable {new} is in use. To make the two nodes one, merge them.")
    instances = [replace(i, variable=new) if i.variable == old else i for i in graph.instances]
    return nested(instances, [renamed(edge, {old: new}) for edge in graph.edges])


def set_role(graph: Graph, index: int, role: str) -> Graph:
    return _with_edge(graph, index, replace(graph.edges[index], role=_role(role)))


def set_target(graph: Graph, index: int, target: str) -> Graph:
    """Point an edge at another node or constant. A node that hung from it is kept."""
    edge = graph.edges[index]
    if target == edge.target:
        return graph
    kept = edge.target_alignment if edge.constant and target not in graph.concepts else ""
    pointed = replace(edge, target=_name(target), defines=False, target_alignment=kept)
    return _with_edge(graph, index, pointed)


def invert_role(graph: Graph, index: int) -> Graph:
    """Add or remove `-of`, which swaps the parts that an edge's two nodes play."""
    return set_role(graph, index, invert(_between_nodes(graph, index).role))


def turn_edge(graph: Graph, index: int) -> Graph:
    """Write an edge from its other end, with the inverse role. The meaning stays."""
    edge = _between_nodes(graph, index)
    edges = [*graph.edges[:index], *graph.edges[index + 1 :], _turned(edge)]
    turned = nested(graph.instances, edges)
    if len(turned.roots) <= len(graph.roots):
        return turned
    if edge.source == graph.top:
        return set_top(graph, edge.target)
    raise EditRefused(f"Only this edge leads to {edge.target}. Make that node the top instead.")


def set_top(graph: Graph, variable: str) -> Graph:
    """Make a node the top, turning round only the edges between it and the old top."""
    require(graph, variable)
    path, node = [], variable
    while (index := home_of(graph, node)) is not None:
        path.append(index)
        node = graph.edges[index].source
    edges = [edge for index, edge in enumerate(graph.edges) if index not in path]
    edges += [replace(_turned(graph.edges[index]), defines=True) for index in path]
    return nested(_topped(graph, variable), edges)


def move_edge(graph: Graph, index: int, source: str, role: str | None = None) -> Graph:
    """Let an edge, with whatever is written under it, start from another node."""
    require(graph, source)
    edge = graph.edges[index]
    if edge.defines and source in inside(graph, edge.target):
        raise EditRefused(f"{edge.target} cannot be moved under itself.")
    moved = replace(edge, source=source, role=_role(role or edge.role))
    others = [*graph.edges[:index], *graph.edges[index + 1 :]]
    return nested(graph.instances, _inserted(others, moved))


def move_node(graph: Graph, variable: str, source: str, role: str | None = None) -> Graph:
    require(graph, variable)
    if (index := home_of(graph, variable)) is not None:
        return move_edge(graph, index, source, role)
    if source in inside(graph, variable):
        raise EditRefused(f"{variable} cannot be moved under itself.")
    if role is None:
        raise EditRefused(f"Give the role too: move {variable} to {source} :ARG1.")
    return add_edge(graph, source, role, variable)


def merge(graph: Graph, gone: str, kept: str) -> Graph:
    """Make two nodes one, with the concept of `kept` and the edges and words of both."""
    both = with_tokens(require(graph, kept), require(graph, gone).alignment)
    if gone == kept:
        raise EditRefused("Choose two different nodes to merge.")
    takes_its_place = kept in inside(graph, gone)
    edges: dict[tuple[str, str, str], Edge] = {}
    for old in graph.edges:
        edge = renamed(old, {gone: kept})
        if old.target == (kept if takes_its_place else gone):
            edge = replace(edge, defines=False)
        key = edge.source, edge.role, edge.target
        if {old.source, old.target} != {gone, kept} and (key not in edges or edge.defines):
            edges[key] = edge
    order = _topped(graph, kept if gone == graph.top else graph.top)
    instances = [both if i.variable == kept else i for i in order if i.variable != gone]
    return nested(instances, edges.values())


def detach(graph: Graph, index: int) -> Graph:
    """Remove an edge alone. What hung from it is left as a loose piece."""
    return nested(graph.instances, [*graph.edges[:index], *graph.edges[index + 1 :]])


def delete_edge(graph: Graph, index: int) -> Graph:
    """Remove an edge, and the nodes that nothing else leads to."""
    edge, rest = graph.edges[index], detach(graph, index)
    return _without(rest, _unneeded(rest, inside(graph, edge.target))) if edge.defines else rest


def delete_node(graph: Graph, variable: str, alone: bool = False) -> Graph | None:
    """Remove a node and, unless it goes `alone`, those that only it leads to. None is no graph."""
    require(graph, variable)
    if len(graph.instances) == 1:
        return None
    rest = _without(graph, {variable})
    gone = set() if alone else _unneeded(rest, inside(graph, variable) - {variable})
    return _without(rest, gone) if len(gone) < len(rest.instances) else None


def graft(graph: Graph | None, piece: Graph, shared: bool = False) -> tuple[Graph, str]:
    """Add a copy of another graph as a loose piece, and return its top's variable too.

    With `shared`, a name that the piece does not define may be one of this graph's nodes.
    """
    old = graph or Graph(())
    used = {*old.concepts, *(edge.target for edge in old.edges)}
    names: dict[str, str] = {}
    for each in piece.instances:
        keeps = shared and each.variable not in used
        taken = [*names.values(), *(piece.concepts if shared else ())]
        fresh = each.variable if keeps else fresh_variable(graph, each.concept, taken)
        names[each.variable] = fresh
    instances = [replace(each, variable=names[each.variable]) for each in piece.instances]
    edges = [renamed(edge, names) for edge in piece.edges]
    return nested([*old.instances, *instances], [*old.edges, *edges]), names[piece.top]


def subgraph(graph: Graph, variable: str) -> Graph:
    """Return a node with all that is written inside it, less its edges to nodes outside."""
    require(graph, variable)
    outside = graph.concepts.keys() - inside(graph, variable)
    return _without(Graph(tuple(_topped(graph, variable)), graph.edges), outside)


def require(graph: Graph, variable: str) -> Instance:
    for each in graph.instances:
        if each.variable == variable:
            return each
    raise EditRefused(f"The graph has no variable {quoted(variable)}.")


def renamed(edge: Edge, names: dict[str, str]) -> Edge:
    target = edge.target if edge.constant else names.get(edge.target, edge.target)
    return replace(edge, source=names.get(edge.source, edge.source), target=target)


def _unneeded(graph: Graph, candidates: set[str]) -> set[str]:
    """Return the candidates that no edges lead to from the other nodes."""
    gone = set(candidates)
    while needed := {e.target for e in graph.edges if e.source not in gone} & gone:
        gone -= needed
    return gone


def _without(graph: Graph, gone: set[str]) -> Graph:
    instances = [each for each in graph.instances if each.variable not in gone]
    edges = [edge for edge in graph.edges if gone.isdisjoint((edge.source, edge.target))]
    if graph.top in gone:  # a node that nothing leads to takes its place
        targets = {edge.target for edge in edges}
        instances.sort(key=lambda each: each.variable in targets)
    return nested(instances, edges)


def _inserted(edges: Sequence[Edge], new: Edge) -> list[Edge]:
    """Put a numbered role before the higher ones of its node, and any other role last."""
    family, number = numbered(new.role)
    for index, edge in enumerate(edges if family else ()):
        if edge.source == new.source:
            other_family, other_number = numbered(edge.role)
            if other_family == family and other_number > number:
                return [*edges[:index], new, *edges[index:]]
    return [*edges, new]


def numbered(role: str) -> tuple[str, int]:
    """Split a role such as `:op2` into `:op` and 2. Other roles have no family."""
    found = re.fullmatch(r"(:ARG|:op|:snt)([0-9]{1,6})", role)
    return (found[1], int(found[2])) if found else ("", 0)


def _topped(graph: Graph, top: str) -> list[Instance]:
    return sorted(graph.instances, key=lambda each: each.variable != top)


def _turned(edge: Edge) -> Edge:
    return Edge(edge.target, invert(edge.role), edge.source, role_alignment=edge.role_alignment)


def _between_nodes(graph: Graph, index: int) -> Edge:
    if graph.edges[index].constant:
        raise EditRefused("A role that leads to a constant has no inverse.")
    return graph.edges[index]


def _with_instance(graph: Graph, new: Instance) -> Graph:
    instances = (new if each.variable == new.variable else each for each in graph.instances)
    return replace(graph, instances=tuple(instances))


def _with_edge(graph: Graph, index: int, new: Edge) -> Graph:
    return nested(graph.instances, [*graph.edges[:index], new, *graph.edges[index + 1 :]])


def _name(text: str) -> str:
    if not _NAME.fullmatch(text):
        raise EditRefused(f'{quoted(text)} must be one word without ( ) / : ~ or ", or a string.')
    return text


def _role(text: str) -> str:
    if not _ROLE.fullmatch(text):
        raise EditRefused(f"{quoted(text)} is not a role. A role looks like :ARG0 or :location.")
    return text
