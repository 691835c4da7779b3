"""Supertags: elementary trees without their word, identified by their notation.

S(NP0↓ VP(V◇ NP1↓))            initial: ◇ anchor, ↓ slot, digits for deep roles
VP(VP* PP(IN◇ NP1↓))           modifier: the foot * names the host and the side
S(NP0↓ VP(V◇ S1*))             auxiliary: the foot is an argument, or lies deeper
S(NP0(ε) VP(V◇ PRT(RP◆)))      ε empty element, ◆ co-anchor
tCO                            a co-anchor's own supertag
t27                            a name from a grammar that we were not given
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from typing import Any, Literal, NamedTuple, Self

from tagstudio.model.errors import TagStudioError
from tagstudio.model.limits import MAX_DEPTH

Address = tuple[int, ...]  # Gorn address: () is the root, (2, 1) its second child's first child
Side = Literal["left", "right"]
SupertagKind = Literal["initial", "modifier", "auxiliary", "coanchor", "name"]


class NodeKind(StrEnum):
    """What a node is. Each value is the mark that the notation writes after the category."""

    PHRASE = ""
    ANCHOR = "◇"
    COANCHOR = "◆"
    SLOT = "↓"
    FOOT = "*"
    EMPTY = "ε"


class Branching:
    """A node of any kind of tree, with its `children`."""

    __slots__ = ()
    children: Any

    def walk(self) -> Iterator[tuple[Address, Self]]:
        """Yield every node with its address, parents first, from left to right."""
        pending: list[tuple[Address, Self]] = [((), self)]
        while pending:
            address, node = pending.pop()
            yield address, node
            for place in range(len(node.children), 0, -1):
                pending.append(((*address, place), node.children[place - 1]))


@dataclass(frozen=True, slots=True)
class Node(Branching):
    """A node of an elementary tree. `role` is its deep role: 0 subject, 1 object, and so on."""

    category: str
    kind: NodeKind = NodeKind.PHRASE
    role: int | None = None
    children: tuple[Node, ...] = ()

    def __str__(self) -> str:
        below = f"({' '.join(map(str, self.children))})" if self.children else ""
        return self.label + below

    @property
    def label(self) -> str:
        """The node alone, as it is drawn: `NP0↓`."""
        return f"{self.category}{'' if self.role is None else self.role}{self.kind}"

    def holds(self, kind: NodeKind) -> bool:
        return any(node.kind is kind for _, node in self.walk())


class Supertag(str):
    """A supertag's notation. Equal structures have equal notations."""

    __slots__ = ()

    @property
    def root(self) -> Node:
        """The elementary tree. A bare name is one childless phrase."""
        return _analyse(self).root

    @property
    def kind(self) -> SupertagKind:
        return _analyse(self).kind

    @property
    def adjoins(self) -> bool:
        return _analyse(self).kind in ("modifier", "auxiliary")

    @property
    def nodes(self) -> dict[Address, Node]:
        return _analyse(self).nodes

    @property
    def anchor(self) -> Node:
        return self.nodes[self.anchor_address]

    @property
    def anchor_address(self) -> Address:
        return _analyse(self).anchor

    @property
    def top(self) -> Address:
        """The word's topmost node in the derived tree: a modifier's root belongs to its host."""
        return _analyse(self).anchor[:1] if self.kind == "modifier" else ()

    @property
    def side(self) -> Side:
        """On which side of its foot a modifier's or auxiliary's anchor lies."""
        return _analyse(self).side


class _Analysis(NamedTuple):
    root: Node
    kind: SupertagKind
    nodes: dict[Address, Node]
    anchor: Address
    side: Side


CO_ANCHOR = Supertag("tCO")
MARKS = "".join(NodeKind)
_TYPED_MARKS = str.maketrans("!@+~", "↓◇◆ε")
_PIECE = re.compile(r"[()]|[^\s()]+", re.ASCII)
_NAME = re.compile(rf"[^\s(){MARKS}]+", re.ASCII)
_NODE = re.compile(rf"([^{MARKS}]*?)(\d{{0,2}})([{MARKS}]?)")


def read_supertag(notation: str) -> Supertag:
    """Return the supertag that someone wrote, or say what is wrong with it."""
    return Supertag(_analyse(notation).root)


def read_node(notation: str) -> Node:
    """Return a piece of an elementary tree, which needs no anchor."""
    try:
        return _parse(notation)
    except ValueError as error:
        raise TagStudioError(f'"{notation}" is not a tree: {error}.') from None


def with_marks(typed: str) -> str:
    """Turn the keys that stand for marks into those marks."""
    return typed.translate(_TYPED_MARKS)


def format_address(address: Address) -> str:
    return ".".join(map(str, address)) or "ε"


@lru_cache(maxsize=32_768)
def _analyse(notation: str) -> _Analysis:
    if _NAME.fullmatch(notation):
        name = Node(str(notation))
        return _Analysis(
            name, "coanchor" if notation == CO_ANCHOR else "name", {(): name}, (), "left"
        )
    try:
        root = _parse(notation)
        nodes = dict(root.walk())
        kind = _classify(nodes)
    except ValueError as error:
        raise TagStudioError(f'"{notation}" is not a supertag: {error}.') from None
    addresses = {node.kind: address for address, node in nodes.items()}
    anchor = addresses[NodeKind.ANCHOR]
    side: Side = "right" if addresses.get(NodeKind.FOOT, anchor) < anchor else "left"
    return _Analysis(root, kind, nodes, anchor, side)


def _parse(notation: str) -> Node:
    open_nodes: list[list[Node]] = [[]]
    for piece in _PIECE.findall(notation):
        siblings = open_nodes[-1]
        if piece == "(":
            if not siblings or siblings[-1].kind or siblings[-1].children:
                raise ValueError("a bracket must follow a phrase's category")
            if len(open_nodes) > MAX_DEPTH:
                raise ValueError(f"it is nested more than {MAX_DEPTH} deep")
            open_nodes.append([])
        elif piece == ")":
            if len(open_nodes) == 1:
                raise ValueError("it closes a bracket that was never opened")
            children = tuple(open_nodes.pop())
            parent = open_nodes[-1].pop()
            open_nodes[-1].append(Node(parent.category, parent.kind, parent.role, children))
        elif (match := _NODE.fullmatch(piece)) and (match[1] or match[3] == NodeKind.EMPTY):
            siblings.append(Node(match[1], NodeKind(match[3]), int(match[2]) if match[2] else None))
        else:
            raise ValueError(f'"{piece}" is not a category with a role and a mark')
    if len(open_nodes) > 1:
        raise ValueError("a bracket is not closed")
    if len(open_nodes[0]) != 1:
        raise ValueError("it must have one root")
    return open_nodes[0][0]


def _classify(nodes: dict[Address, Node]) -> SupertagKind:
    root = nodes[()]
    if sum(node.kind is NodeKind.ANCHOR for node in nodes.values()) != 1:
        raise ValueError("it must have one anchor ◇")
    for node in nodes.values():
        if node.kind is NodeKind.PHRASE and not node.children:
            raise ValueError(f"{node.category} needs children or a mark")
    feet = [address for address, node in nodes.items() if node.kind is NodeKind.FOOT]
    if not feet:
        return "initial"
    foot = nodes[feet[0]]
    if len(feet) > 1 or foot.category != root.category:
        raise ValueError("it can have one foot *, of the root's category")
    at_edge = feet[0] in ((1,), (len(root.children),))
    return "modifier" if at_edge and foot.role is None else "auxiliary"
