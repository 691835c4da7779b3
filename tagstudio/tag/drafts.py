"""An elementary tree while it is being cut out, and the numbering of its arguments."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from tagstudio.model.supertag import Branching, Node, NodeKind
from tagstudio.tag.heads import Function

_PASSIVE_TRACE = re.compile(r"\*(-\d+)?")


@dataclass(slots=True)
class Draft(Branching):
    """A node, with the treebank's labels for it and the tokens that attach to it."""

    category: str
    kind: NodeKind = NodeKind.PHRASE
    labels: list[str] = field(default_factory=list)  # of each copy, the outermost first
    children: list[Draft] = field(default_factory=list)
    function: Function = Function.MODIFIER
    role: int | None = None
    trace: str | None = None
    token: int = 0  # the anchor, co-anchor or filler
    modifiers: list[tuple[int, int, int]] = field(default_factory=list)  # token, level, gap

    def freeze(self) -> Node:
        children = tuple([child.freeze() for child in self.children])
        return Node(self.category, self.kind, self.role, children)

    @property
    def only_trace(self) -> str:
        """The trace's text, if this node holds a trace and nothing else."""
        return self.children[0].only_trace if len(self.children) == 1 else self.trace or ""


def assign_roles(nodes: list[Draft], passive_form: bool) -> None:
    """Give the arguments among one tree's nodes their deep roles.

    `passive_form` says that the words alone look passive, in a treebank without traces.
    """
    arguments = [node for node in nodes if node.function is not Function.MODIFIER]
    if not arguments:
        return
    objects = [node for node in arguments if node.function is Function.OBJECT]
    agents = [node for node in arguments if node.function is Function.AGENT]
    for agent in agents:
        for child in agent.children:
            if child.function is Function.OBJECT:
                child.role = 0
    objects = [node for node in objects if node.role is None]
    if _is_double_object(nodes, objects):
        objects[:2] = objects[1::-1]
    for role, node in enumerate(objects, 2 if passive_form else 1):
        node.role = min(role, 4)

    promoted = (node.role for node in objects if _PASSIVE_TRACE.fullmatch(node.only_trace))
    subject_role = next(promoted, 1 if passive_form else 0)
    for node in arguments:
        if node.function is Function.SUBJECT:
            node.role = subject_role
        elif node.function is Function.CONJUNCT:
            node.role = 1
    for node in arguments:
        if node.function is Function.FRONTED:
            node.role = _extracted_role(node, arguments)


def _is_double_object(nodes: list[Draft], objects: list[Draft]) -> bool:
    """In "gave Mary a book", the first object is the indirect one."""
    if len(objects) < 2 or objects[0].category != "NP":
        return False
    sisters = any(
        sum(child is objects[0] or child is objects[1] for child in node.children) == 2
        for node in nodes
    )
    return sisters and objects[1].category in ("NP", "SBAR")


def _extracted_role(filler: Draft, arguments: list[Draft]) -> int | None:
    """A fronted phrase takes the role of its trace, if that is in the same tree."""
    category = filler.category.removeprefix("WH")
    for node in arguments:
        if node.category == category and node.only_trace.startswith("*T*"):
            return node.role
    is_traceless = not any(node.only_trace for node in arguments)
    if category == "NP" and is_traceless and filler.kind is NodeKind.SLOT:
        functions = {node.function for node in arguments}
        if Function.SUBJECT not in functions:
            return 0
        if Function.OBJECT not in functions:
            return 1
    return None
