"""Grammars that people write: full TAG, with adjunction constraints and features.

Unlike a supertag, a tree here may have several anchors or none, and may wrap its foot.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from tagstudio.model.supertag import Address, Branching, NodeKind, format_address

Features = tuple[tuple[str, str], ...]  # a value that starts with ? is one of its tree's variables
ANCHORS = NodeKind.ANCHOR, NodeKind.COANCHOR


@dataclass(frozen=True, slots=True)
class Branch(Branching):
    """A node with all below it. A leaf without a mark is a word."""

    category: str
    kind: NodeKind = NodeKind.PHRASE
    children: tuple[Branch, ...] = ()
    index: str = ""  # digits that tell like nodes apart, and play no part in matching
    guests: tuple[str, ...] | None = None  # the only trees that may adjoin here, if not all
    is_obligatory: bool = False
    top: Features = ()
    bottom: Features = ()

    @property
    def is_word(self) -> bool:
        return self.kind is NodeKind.PHRASE and not self.children

    @property
    def is_site(self) -> bool:
        """Whether trees could adjoin here, constraints apart."""
        return bool(self.children) or self.kind in ANCHORS

    @property
    def constraint(self) -> str:
        """Null, obligatory or selective adjunction, by its initials."""
        if self.guests == ():
            return "NA"
        return "OA" if self.is_obligatory else "SA" if self.guests else ""

    @property
    def label(self) -> str:
        return f"{self.category}{self.index}{self.kind}"

    def admits(self, name: str) -> bool:
        return self.guests is None or name in self.guests

    def all_of(self, *kinds: NodeKind) -> list[Branch]:
        return [node for _, node in self.walk() if node.kind in kinds]


class Listing(NamedTuple):
    """A line of the lexicon: a word for each of a tree's anchors, from left to right."""

    tree: str
    words: tuple[str, ...] = ()
    features: Features = ()


@dataclass(frozen=True)
class Elementary:
    """A tree with its words in place, ready to combine."""

    listing: Listing
    root: Branch

    def __str__(self) -> str:
        name, words, _ = self.listing
        return f"{name}[{' '.join(words)}]" if words else name

    @cached_property
    def nodes(self) -> dict[Address, Branch]:
        return dict(self.root.walk())

    @cached_property
    def words(self) -> list[str]:
        return [node.category for node in self.nodes.values() if node.is_word]

    @cached_property
    def foot(self) -> Address | None:
        return next((at for at, node in self.nodes.items() if node.kind is NodeKind.FOOT), None)


@dataclass(frozen=True)
class OwnGrammar:
    trees: Mapping[str, Branch]
    lexicon: tuple[Listing, ...]
    start: str

    @cached_property
    def listings(self) -> list[Listing]:
        """The lexicon, and then the trees that need no word from it."""
        free = (name for name, root in self.trees.items() if not root.all_of(*ANCHORS))
        return [*self.lexicon, *map(Listing, free)]

    @cached_property
    def vocabulary(self) -> frozenset[str]:
        written = (n.category for root in self.trees.values() for _, n in root.walk() if n.is_word)
        return frozenset([*written, *(word for each in self.lexicon for word in each.words)])

    def anchored(self, listing: Listing) -> Elementary:
        """Hang the words from the anchors. The features go to the bottom of the main one."""
        root, words = self.trees[listing.tree], list(reversed(listing.words))
        main = next(iter(root.all_of(NodeKind.ANCHOR) or root.all_of(*ANCHORS)), None)

        def filled(node: Branch) -> Branch:
            if node.kind not in ANCHORS or not words:
                return replace(node, children=tuple(map(filled, node.children)))
            bottom = node.bottom + (listing.features if node is main else ())
            return replace(node, children=(Branch(words.pop()),), bottom=bottom)

        return Elementary(listing, filled(root))


class Step(NamedTuple):
    """A tree, the earlier step whose tree it joins, and the node where it does."""

    tree: Elementary
    host: int | None = None
    address: Address = ()


class Derived(NamedTuple):
    """A node of a derived tree, and which step's tree has it where."""

    node: Branch
    parent: int | None
    step: int
    address: Address


@dataclass(frozen=True)
class Combination:
    """A derivation, finished or not. It is flat, so its depth has no limit."""

    steps: tuple[Step, ...]

    def __str__(self) -> str:
        """The derivation tree: `transitive[likes](1: name[John], 2.2: name[Mary])`."""
        return self._written(str, lambda at: f"{format_address(at)}: ")

    @property
    def outline(self) -> str:
        """The derivation tree by its words alone: `likes(John, Mary)`."""
        return self._written(lambda tree: " ".join(tree.listing.words) or str(tree), lambda _: "")

    def _written(self, name: Callable[[Elementary], str], place: Callable[[Address], str]) -> str:
        below: list[list[tuple[Address, str]]] = [[] for _ in self.steps]
        for number, (tree, host, address) in reversed(list(enumerate(self.steps))):
            guests = ", ".join(place(at) + text for at, text in sorted(below[number]))
            written = f"{name(tree)}({guests})" if guests else name(tree)
            if host is not None:
                below[host].append((address, written))
        return written

    @cached_property
    def guests(self) -> dict[tuple[int | None, Address], int]:
        return {(step.host, step.address): number for number, step in enumerate(self.steps)}

    @cached_property
    def derived(self) -> list[Derived]:
        """The derived tree's nodes, parents first, from left to right."""
        found: list[Derived] = []
        pending: list[tuple[int, Address, int | None, bool]] = [(0, (), None, True)]
        while pending:
            step, address, parent, is_top = pending.pop()
            tree, host, site = self.steps[step]
            node = tree.nodes[address]
            if is_top and (step, address) in self.guests:
                pending.append((self.guests[step, address], (), parent, True))
            elif node.kind is NodeKind.FOOT and host is not None:
                pending.append((host, site, parent, False))
            else:
                positions = range(len(node.children), 0, -1)
                pending += [(step, (*address, at), len(found), True) for at in positions]
                found.append(Derived(node, parent, step, address))
        return found

    @property
    def words(self) -> list[str]:
        """The frontier: words, and the labels of slots and of a foot that are still open."""
        leaves = (each.node for each in self.derived if not each.node.children)
        return [leaf.label for leaf in leaves if leaf.kind is not NodeKind.EMPTY]

    @property
    def brackets(self) -> str:
        """The derived tree: `(S (NP John) (VP sleeps))`."""
        pieces, opened = [], list[int]()
        for number, (node, parent, _, _) in enumerate(self.derived):
            while opened and opened[-1] != parent:
                pieces.append(")")
                opened.pop()
            pieces.append(f" ({node.category}" if node.children else f" {node.label}")
            opened += [number] if node.children else []
        return "".join(pieces).lstrip() + ")" * len(opened)

    def joined(self, guest: Combination, step: int, address: Address) -> Combination:
        """Put another combination at a node of one of these trees, whether it fits or not."""
        first, *others = guest.steps
        moved = (other._replace(host=(other.host or 0) + len(self.steps)) for other in others)
        return Combination((*self.steps, Step(first.tree, step, address), *moved))
