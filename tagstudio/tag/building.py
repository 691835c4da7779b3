"""Pure edits of an elementary tree. On the way to a supertag, the tree need not be one."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Self

from tagstudio.model.errors import EditRefused
from tagstudio.model.supertag import (
    Address,
    Node,
    NodeKind,
    Side,
    Supertag,
    read_node,
    read_supertag,
    with_marks,
)

_EMPTY = Node("", NodeKind.EMPTY)


@dataclass(frozen=True, slots=True)
class Sapling:
    """A tree being edited, and the node that the next edit is about."""

    root: Node
    at: Address = ()

    @property
    def node(self) -> Node:
        return dict(self.root.walk())[self.at]

    @property
    def supertag(self) -> Supertag:
        """Raises TagStudioError, with what is lacking, unless the tree is a supertag."""
        return read_supertag(str(self.root))

    def up(self) -> Self:
        return replace(self, at=self.at[:-1])

    def down(self) -> Self:
        """Select the child on the spine, or else the first."""
        anchored = [child.holds(NodeKind.ANCHOR) for child in self.node.children]
        if not anchored:
            return self
        return replace(self, at=(*self.at, anchored.index(any(anchored)) + 1))

    def along(self, step: int) -> Self:
        """Select the next node or the previous one, in the order of the notation."""
        order = [address for address, _ in self.root.walk()]
        return replace(self, at=order[(order.index(self.at) + step) % len(order)])

    def add(self, text: str, side: Side) -> Self:
        """Add a sister, written in notation. A leaf without a mark is a slot."""
        new = _completed(read_node(with_marks(text)))
        if not self.at:
            if not self.root.children:
                raise EditRefused("Put a phrase above this node first.")
            edge = replace(self, at=(1 if side == "left" else len(self.root.children),))
            return edge.add(text, side)
        grown = self._replaced(lambda node: (new, node) if side == "left" else (node, new))
        return replace(grown, at=(*self.at[:-1], self.at[-1] + (side == "right")))

    def wrap(self, text: str) -> Self:
        parent = _single(text)
        return self._replaced(
            lambda node: (Node(parent.category, role=parent.role, children=(node,)),)
        )

    def remove(self) -> Self:
        """Take a node away with all below it. On the spine, its children take its place."""
        node = self.node
        if node.kind is NodeKind.ANCHOR:
            raise EditRefused("A supertag needs its anchor.")
        if node.holds(NodeKind.ANCHOR):
            return self.unwrap()
        if not self.at:
            raise EditRefused("A tree needs its root.")
        if len(self.up().node.children) == 1:
            return self.up().remove()
        if node.kind is NodeKind.FOOT and self._is_modifier:
            return self.standing_alone()
        shrunk = self._replaced(lambda _: ())
        return replace(shrunk, at=(*self.at[:-1], max(1, self.at[-1] - 1)))

    def unwrap(self) -> Self:
        if not self.node.children:
            raise EditRefused("Only a phrase has a bracket to take away.")
        if not self.at and len(self.root.children) > 1:
            raise EditRefused("The root has several children, so it must stay.")
        return self._replaced(lambda node: node.children)

    def relabel(self, text: str) -> Self:
        """Change a category and role. A root and its foot change together."""
        new, old = _single(text), self.node
        changed = self._replaced(lambda n: (replace(n, category=new.category, role=new.role),))
        if not self.at or old.kind is NodeKind.FOOT:
            changed = replace(changed, root=_rehosted(changed.root, new.category))
        return changed.mark(new.kind) if new.kind and new.kind is not old.kind else changed

    def number(self, role: int | None) -> Self:
        """Give a node a deep role, or take it away if it has that one."""
        return self._replaced(lambda n: (replace(n, role=None if n.role == role else role),))

    def mark(self, kind: NodeKind) -> Self:
        """Make a node a slot, a co-anchor, an empty phrase, or a foot of the root's category."""
        if self.node == _EMPTY and self.at:
            return self.up().mark(kind)
        if kind is NodeKind.ANCHOR or self.node.holds(NodeKind.ANCHOR):
            raise EditRefused("The anchor stays where it is. Select a node off the spine.")
        leaf = _completed(replace(self.node, kind=kind, children=()))
        if kind is NodeKind.FOOT:
            leaf = replace(leaf, category=self.root.category)
        return self._replaced(lambda _: (leaf,))

    def move(self, step: int) -> Self:
        """Swap a node with its sister on the left (-1) or on the right (1)."""
        sisters = list(self.up().node.children) if self.at else []
        old = self.at[-1] - 1 if self.at else 0
        if not 0 <= old + step < len(sisters):
            raise EditRefused("This node has no sister on that side.")
        sisters.insert(old + step, sisters.pop(old))
        moved = self.up()._replaced(lambda node: (replace(node, children=tuple(sisters)),))
        return replace(moved, at=(*self.at[:-1], old + step + 1))

    def modifying(self, text: str, side: Side) -> Self:
        """Make the tree a modifier that stands on that side of a host of this category."""
        host = _single(text).category
        own = self.root.children if self._is_modifier else (self.root,)
        material = [node for node in own if node.kind is not NodeKind.FOOT]
        foot = Node(host, NodeKind.FOOT)
        children = (*material, foot) if side == "left" else (foot, *material)
        return type(self)(Node(host, children=children))

    def standing_alone(self) -> Self:
        """Make an initial tree of a modifier, or of an auxiliary whose foot becomes a slot."""
        feet = [address for address, node in self.root.walk() if node.kind is NodeKind.FOOT]
        if not feet:
            raise EditRefused("This is an initial tree already.")
        if not self._is_modifier:
            return replace(self, at=feet[0]).mark(NodeKind.SLOT)
        material = tuple(node for node in self.root.children if node.kind is not NodeKind.FOOT)
        return type(self)(
            material[0] if len(material) == 1 else replace(self.root, children=material)
        )

    @property
    def _is_modifier(self) -> bool:
        edges = self.root.children[:1] + self.root.children[-1:]
        return any(node.kind is NodeKind.FOOT and node.role is None for node in edges)

    def _replaced(self, change: Callable[[Node], tuple[Node, ...]]) -> Self:
        def rebuilt(node: Node, path: Address) -> tuple[Node, ...]:
            if not path:
                return change(node)
            before, after = node.children[: path[0] - 1], node.children[path[0] :]
            middle = rebuilt(node.children[path[0] - 1], path[1:])
            return (replace(node, children=(*before, *middle, *after)),)

        return replace(self, root=rebuilt(self.root, self.at)[0])


def _single(text: str) -> Node:
    node = read_node(with_marks(text))
    if node.children or not node.category:
        raise EditRefused("Type one category, such as NP or NP1.")
    return node


def _completed(node: Node) -> Node:
    """Spell out shorthand: a bare leaf is a slot, and `NPε` is `NP(ε)`."""
    if node.kind is NodeKind.EMPTY and node.category:
        return replace(node, kind=NodeKind.PHRASE, children=(_EMPTY,))
    if node.kind is NodeKind.PHRASE and not node.children:
        return replace(node, kind=NodeKind.SLOT)
    return replace(node, children=tuple(map(_completed, node.children)))


def _rehosted(root: Node, category: str) -> Node:
    def refooted(node: Node) -> Node:
        if node.kind is NodeKind.FOOT:
            return replace(node, category=category)
        return replace(node, children=tuple(map(refooted, node.children)))

    return replace(refooted(root), category=category)
