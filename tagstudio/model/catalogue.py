"""A grammar as people browse it: named elementary trees, with the words that select them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from tagstudio.model.errors import TagStudioError
from tagstudio.model.supertag import Node, NodeKind, Supertag, read_supertag


class SourceNode(NamedTuple):
    """A node as its own grammar writes it. A phrase without children is a fixed word."""

    label: str
    kind: NodeKind = NodeKind.PHRASE
    subscript: str = ""
    constraint: str = ""  # on adjunction, such as NA
    children: tuple[SourceNode, ...] = ()

    @property
    def is_word(self) -> bool:
        return self.kind is NodeKind.PHRASE and not self.children

    def walk(self) -> Iterator[SourceNode]:
        yield self
        for child in self.children:
            yield from child.walk()


class NamedTree(NamedTuple):
    name: str
    supertag: Supertag | None  # the nearest in our notation, which its properties are read from
    frequency: int = 0
    source: SourceNode | None = None  # where the supertag does not say everything
    family: str = ""
    comment: str = ""
    equations: str = ""  # of features, as they were written
    examples: tuple[str, ...] = ()

    @property
    def notation(self) -> str:
        return self.supertag or (_notation(self.source) if self.source else "")


@dataclass(frozen=True, slots=True)
class Catalogue:
    """The commonest trees come first. The lexicon counts words by a tree's name or family."""

    trees: tuple[NamedTree, ...]
    lexicon: Mapping[str, Mapping[str, int]] = field(default_factory=dict)

    @property
    def supertags(self) -> list[Supertag]:
        return list(dict.fromkeys(tree.supertag for tree in self.trees if tree.supertag))

    def words(self, tree: NamedTree) -> list[tuple[str, int]]:
        """Return a tree's words, commonest first. A count of 0 means that it is not known."""
        words = {**self.lexicon.get(tree.family, {}), **self.lexicon.get(tree.name, {})}
        return sorted(words.items(), key=lambda each: -each[1])


def nearest_supertag(root: SourceNode) -> Supertag | None:
    """Keep one anchor, a verb if there is one. Other anchors and fixed words become co-anchors."""
    anchors = [node for node in root.walk() if node.kind is NodeKind.ANCHOR]
    anchors = anchors or [node for node in root.walk() if _is_preterminal(node)]
    main = next((node for node in anchors if node.label == "V"), anchors[0] if anchors else None)

    def converted(node: SourceNode) -> Node:
        if node is main or node.kind is NodeKind.ANCHOR or node.is_word or _is_preterminal(node):
            return Node(node.label, NodeKind.ANCHOR if node is main else NodeKind.COANCHOR)
        if node.kind is NodeKind.EMPTY:
            return Node("", NodeKind.EMPTY)
        is_argument = all(child.kind is NodeKind.EMPTY for child in node.children)
        role = int(node.subscript) if is_argument and node.subscript in set("01234") else None
        return Node(node.label, node.kind, role, tuple(map(converted, node.children)))

    try:
        supertag = read_supertag(str(converted(root)))
    except TagStudioError:
        return None
    return None if supertag.kind in ("name", "coanchor") else supertag


def _is_preterminal(node: SourceNode) -> bool:
    return len(node.children) == 1 and node.children[0].is_word


def _notation(node: SourceNode) -> str:
    below = f"({' '.join(map(_notation, node.children))})" if node.children else ""
    return f"{node.label}{node.kind}{below}"
