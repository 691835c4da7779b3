"""Turning a role into a node of its own, so that it can be negated or modified, and back.

(k / knife :location (d / drawer))
(k / knife :ARG1-of (b / be-located-at-91 :ARG2 (d / drawer)))
"""

from dataclasses import replace

from tagstudio.amr.edits import require
from tagstudio.amr.inventory import inventory
from tagstudio.amr.nesting import fresh_variable, nested
from tagstudio.model.errors import EditRefused
from tagstudio.model.graph import Edge, Graph, Instance, invert, is_inverse


def reify(graph: Graph, index: int) -> tuple[Graph, str]:
    """Replace an edge with a node, which takes the role's alignment. Return its variable too."""
    edge, table = graph.edges[index], inventory().reifications
    inverted = edge.role not in table and is_inverse(edge.role)
    role = invert(edge.role) if inverted else edge.role
    if role not in table:
        raise EditRefused(f"The role {edge.role} has no reification.")
    concept, near, far = table[role]
    if inverted:
        near, far = far, near
    new = Instance(fresh_variable(graph, concept), concept, edge.role_alignment)
    halves = (
        Edge(edge.source, invert(near), new.variable, defines=True),
        replace(edge, source=new.variable, role=far, role_alignment=""),
    )
    edges = [*graph.edges[:index], *halves, *graph.edges[index + 1 :]]
    return nested([*graph.instances, new], edges), new.variable


def dereify(graph: Graph, variable: str) -> Graph:
    """Replace a node that only links two others with the role that it stands for."""
    node = require(graph, variable)
    table = reversed(inventory().reifications.items())  # of two roles, the first listed wins
    roles = {(near, far): role for role, (concept, near, far) in table if concept == node.concept}
    if not roles:
        raise EditRefused(f"{node.concept} is not the reification of a role.")
    touching = [edge for edge in graph.edges if variable in (edge.source, edge.target)]
    if len(touching) != 2 or any(edge.source == edge.target for edge in touching):
        raise EditRefused(f"To be dereified, {variable} must have its two arguments and no more.")
    # The new edge starts where the node was written, or at its first argument.
    first, second = sorted(touching, key=lambda edge: (edge.target != variable, edge.constant))
    (near, source), (far, target) = (_seen_from(variable, edge) for edge in (first, second))
    if first.source == variable and (far, near) in roles and not second.constant:
        first, second, near, far, source, target = second, first, far, near, target, source
    role = roles.get((near, far)) or (invert(roles[far, near]) if (far, near) in roles else None)
    if role is None or first.constant:
        wanted = " and ".join(next(iter(roles)))
        raise EditRefused(f"To be dereified, {variable} must link two nodes by {wanted}.")
    below = second if second.source == variable else Edge(variable, far, target)
    direct = replace(below, source=source, role=role, role_alignment=node.alignment)
    edges = [direct if edge is first else edge for edge in graph.edges if edge is not second]
    top = source if variable == graph.top else graph.top
    others = (each for each in graph.instances if each is not node)
    return nested(sorted(others, key=lambda each: each.variable != top), edges)


def _seen_from(variable: str, edge: Edge) -> tuple[str, str]:
    return (edge.role, edge.target) if edge.source == variable else (invert(edge.role), edge.source)
