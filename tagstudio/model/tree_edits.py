"""Pure edits of a phrase-structure tree's brackets. None of them adds, drops or reorders a word.

A node is named by its Gorn address. Each edit returns the new tree, with the address of the node
that it made or moved.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from tagstudio.model.errors import EditRefused
from tagstudio.model.supertag import Address
from tagstudio.model.tree import ASIDES, EMPTY_TAG, WRAPPERS, Tree, escape


class Edited(NamedTuple):
    tree: Tree
    address: Address


class Stretch(NamedTuple):
    """Two nodes, the left one first, and everything between them."""

    first: Address
    last: Address

    @classmethod
    def between(cls, one: Address, other: Address) -> "Stretch":
        first, last = sorted((one, other))
        return cls(first, first if lies_within(last, first) else last)

    @property
    def parent(self) -> Address:
        """The lowest node above all of it."""
        parent = self.first[:-1]
        while not lies_within(self.last, parent):
            parent = parent[:-1]
        return parent


def lies_within(address: Address, top: Address) -> bool:
    return address[: len(top)] == top


def group(tree: Tree, stretch: Stretch, label: str) -> Edited:
    """Put a bracket round a stretch. A phrase that it cuts across gives up the words inside."""
    check_label(label)
    if not stretch.first:
        _check_syntax(tree, ())
        return Edited(Tree(label, (tree,)), ())
    parent, depth = stretch.parent, len(stretch.parent)
    for end in stretch:
        _check_syntax(tree, end)
    before, inside, after = _cut(
        tree.at(parent).children, stretch.first[depth:], stretch.last[depth:]
    )
    children = (*before, Tree(label, inside), *after)
    return Edited(_with_children(tree, parent, children), (*parent, len(before) + 1))


def ungroup(tree: Tree, address: Address) -> Edited:
    """Remove a bracket, and leave its children in its place."""
    _check_syntax(tree, address)
    node = tree.at(address)
    if node.word is not None:
        raise EditRefused("This is a word, not a bracket. Select the phrase above it.")
    if address:
        return Edited(_splice(tree, address, node.children), address)
    if len(node.children) > 1:
        raise EditRefused("This bracket holds the tree together. Relabel it instead.")
    return Edited(node.children[0], ())


def remove_empty(tree: Tree, address: Address) -> Edited:
    """Remove a node that has no words, and any phrase that held nothing else."""
    _check_syntax(tree, address)
    if tree.at(address).tokens():
        raise EditRefused("Only an empty element can be removed; this node has words.")
    while len(tree.at(address[:-1]).children) == 1:
        address = address[:-1]
    return Edited(_splice(tree, address, ()), address[:-1])


def insert_empty(tree: Tree, sister: Address, text: str, after: bool = False) -> Edited:
    """Add an empty element beside a node. `NP *T*` is a trace in its phrase; `0` has no phrase."""
    _check_syntax(tree, sister)
    if not sister:
        raise EditRefused("Nothing can stand beside the root. Select a node below it.")
    *labels, trace = text.split() or [""]
    for part in (*labels, trace):
        check_label(part)
    if not trace.startswith(("*", "0")):
        raise EditRefused(f'"{trace}" is no empty element. Write one such as NP *T* or 0.')
    empty = Tree(EMPTY_TAG, (), trace)
    for label in reversed(labels):
        empty = Tree(label, (empty,))
    nodes = (tree.at(sister), empty) if after else (empty, tree.at(sister))
    return Edited(_splice(tree, sister, nodes), (*sister[:-1], sister[-1] + after))


def move(tree: Tree, stretch: Stretch, parent: Address) -> Edited:
    """Make sisters the children of another phrase. A phrase left with nothing disappears."""
    for address in (*stretch, parent):
        _check_syntax(tree, address)
    origin, host = stretch.parent, tree.at(parent)
    if not stretch.first or not origin == stretch.first[:-1] == stretch.last[:-1]:
        raise EditRefused("Only sisters can be moved together. Bracket these words first.")
    start, stop = stretch.first[-1] - 1, stretch.last[-1]
    addresses = [(*origin, position + 1) for position in range(start, stop)]
    if host.word is not None or any(lies_within(parent, moved) for moved in addresses):
        raise EditRefused("A node can be moved only into another phrase.")
    if parent == origin:
        raise EditRefused(f"That is in this {host.label} already.")
    moved = tree.at(origin).children[start:stop]
    landing = _Landing(parent, _place_in(tree, stretch, parent), moved)
    result = _rebuild(tree, (), origin, range(start, stop), landing)
    assert result, "the moved nodes are still in the tree"
    if any(old is not new for old, new in zip(tree.tokens(), result.tokens(), strict=True)):
        raise EditRefused(f"Moving that into this {host.label} would change the order of words.")
    return Edited(result, next(at for at, node in result.walk() if node is moved[0]))


def swap(tree: Tree, address: Address, step: int) -> Edited:
    """Move an empty element past its sister on the left (-1) or on the right (1)."""
    _check_syntax(tree, address)
    sisters = list(tree.at(address[:-1]).children)
    if not address or tree.at(address).tokens():
        raise EditRefused("Only an empty element can change places.")
    if not 1 <= address[-1] + step <= len(sisters):
        raise EditRefused("It is at the edge of its phrase already.")
    sisters.insert(address[-1] - 1 + step, sisters.pop(address[-1] - 1))
    return Edited(_with_children(tree, address[:-1], sisters), (*address[:-1], address[-1] + step))


def relabel(tree: Tree, address: Address, text: str) -> Edited:
    """Change a phrase's label, a word's part of speech, or the text of an empty element."""
    check_label(text)
    _check_syntax(tree, address)
    old = tree.at(address)
    new = replace(old, word=text) if old.is_empty_element else replace(old, label=text)
    if old.is_empty_element != new.is_empty_element:
        kind = "an empty element" if old.is_empty_element else "a word"
        raise EditRefused(f'With "{text}" this would no longer be {kind}.')
    return Edited(_splice(tree, address, (new,)) if address else new, address)


def check_label(text: str) -> None:
    if not text or escape(text) != text or len(text.split()) > 1 or text in ASIDES:
        raise EditRefused("A label is one word without brackets, such as NP-SBJ or NNS.")


def is_syntax(tree: Tree, address: Address) -> bool:
    """Whether a node can be edited, unlike the treebank's outer bracket and its codes."""
    if not address:
        return tree.label not in WRAPPERS
    return not any(tree.at(address[: depth + 1]).is_aside for depth in range(len(address)))


def _check_syntax(tree: Tree, address: Address) -> None:
    if not is_syntax(tree, address):
        raise EditRefused("Codes, ids and the outer bracket are not part of the analysis.")


def _with_children(tree: Tree, parent: Address, children: Sequence[Tree]) -> Tree:
    node = replace(tree.at(parent), children=tuple(children))
    return _splice(tree, parent, (node,)) if parent else node


def _splice(tree: Tree, address: Address, nodes: Sequence[Tree]) -> Tree:
    """Put any number of nodes in the place of one."""
    sisters, position = tree.at(address[:-1]).children, address[-1]
    children = (*sisters[: position - 1], *nodes, *sisters[position:])
    return _with_children(tree, address[:-1], children)


_Nodes = tuple[Tree, ...]


def _cut(nodes: _Nodes, first: Address, last: Address) -> tuple[_Nodes, _Nodes, _Nodes]:
    """Divide sisters into what lies before `first`, from there to `last`, and after that."""
    head, after = _split(nodes, last, leftwards=False)
    if first[0] != last[0]:
        return *_split(head, first, leftwards=True), after
    return head[:-1], head[-1:], after


def _split(nodes: _Nodes, address: Address, leftwards: bool) -> tuple[_Nodes, _Nodes]:
    """Split sisters at a node's left or right edge. A bracket stays with any words outside."""
    index = address[0] - 1
    left, node, right = nodes[:index], nodes[index], nodes[index + 1 :]
    parts = _split(node.children, address[1:], leftwards) if address[1:] else ((), ())
    is_cut = any(part.tokens() for part in parts[not leftwards])
    if leftwards and is_cut:
        return (*left, replace(node, children=parts[0])), (*parts[1], *right)
    if is_cut:
        return (*left, *parts[0]), (replace(node, children=parts[1]), *right)
    return (left, (node, *right)) if leftwards else ((*left, node), right)


class _Landing(NamedTuple):
    parent: Address
    place: int  # how many of its present children lie to the left
    nodes: _Nodes


def _place_in(tree: Tree, stretch: Stretch, parent: Address) -> int:
    """Return where among a phrase's children a stretch arrives, if it travels the least."""
    if not lies_within(stretch.first, parent):
        return 0 if stretch.first < parent else len(tree.at(parent).children)
    branch = stretch.first[: len(parent) + 1]
    spans = tree.spans()
    leaves_left = spans[stretch.first].start == spans[branch].start
    leaves_right = spans[stretch.last].stop == spans[branch].stop
    if leaves_left and leaves_right:  # only empty elements are left behind
        leaves_left = stretch.first[-1] == 1
    return branch[-1] - leaves_left


def _rebuild(
    node: Tree, address: Address, origin: Address, gone: range, landing: _Landing
) -> Tree | None:
    if not (lies_within(origin, address) or lies_within(landing.parent, address)):
        return node
    children = [
        None
        if address == origin and index in gone
        else _rebuild(child, (*address, index + 1), origin, gone, landing)
        for index, child in enumerate(node.children)
    ]
    if address == landing.parent:
        children[landing.place : landing.place] = landing.nodes
    left = tuple(child for child in children if child)
    return replace(node, children=left) if left else None
