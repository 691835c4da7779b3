"""Derivations: each word's supertag, and where it joins another word's."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

from tagstudio.model.supertag import Address, Supertag
from tagstudio.model.tree import Tree, unescape

# Arc labels, besides the deep roles "0", "1", "2"…
ROOT = "ROOT"
ADJOIN = "ADJ"
COANCHOR = "CO"
UNNUMBERED = "SUB"  # a slot without a role, such as a complementizer's

Operation = Literal["root", "substitute", "adjoin", "coanchor"]
_OPERATIONS: dict[str, Operation] = {ROOT: "root", ADJOIN: "adjoin", COANCHOR: "coanchor"}


@dataclass(frozen=True, slots=True)
class Attachment:
    """Where one token's elementary tree joins another's."""

    head: int  # token position, counted from 1; 0 for the root
    label: str
    address: Address | None = None  # in the head's supertag; None for the root, or if unplaced
    level: int = 0  # 0 joins the node itself, k its k-th copy, counting outwards
    gap: int = 0  # how many of that level's own children lie to the left

    @property
    def operation(self) -> Operation:
        return _OPERATIONS.get(self.label, "substitute")


# A parser makes the same few again and again, and finding one is quicker than making it.
attachment = lru_cache(maxsize=32_768)(Attachment)


@dataclass(frozen=True, slots=True)
class Mark:
    """What the treebank wrote on a node that its supertag leaves out.

    That is function tags, indices and a trace's text. Copies of the node count from the
    outermost, so that `NP-SBJ` stays on top when modifiers add levels below it.
    """

    address: Address
    copy: int
    label: str
    word: str | None = None


@dataclass(frozen=True, slots=True)
class Entry:
    """One token's part in a derivation. `word` is in Penn spelling."""

    word: str
    pos: str
    supertag: Supertag
    attachment: Attachment
    marks: tuple[Mark, ...] = ()

    def label_at(self, address: Address, copy: int = 0) -> str:
        """Return a node's label in the derived tree: its mark's, or else its category."""
        for mark in self.marks:
            if mark.address == address and mark.copy == copy:
                return mark.label
        return self.supertag.nodes[address].category


@dataclass(frozen=True, slots=True)
class Aside:
    """A `CODE` or `ID` subtree, placed so that it stays between its two words through edits."""

    tree: Tree
    after: int  # the number of words before it
    depth: int  # brackets open at it, beyond those that hold both words
    turn: int  # which of the places between these words at that depth, from 0


@dataclass(frozen=True, slots=True)
class Derivation:
    """One entry per token. `wrapper` labels the tree's outer bracket, if it has one."""

    entries: tuple[Entry, ...]
    wrapper: str | None = ""
    asides: tuple[Aside, ...] = ()

    @property
    def words(self) -> tuple[str, ...]:
        return tuple(unescape(entry.word) for entry in self.entries)

    @property
    def supertags(self) -> tuple[Supertag, ...]:
        return tuple(entry.supertag for entry in self.entries)

    @property
    def heads(self) -> tuple[int, ...]:
        return tuple([entry.attachment.head for entry in self.entries])

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(entry.attachment.label for entry in self.entries)

    def entry(self, token: int) -> Entry:
        return self.entries[token - 1]

    def with_entry(self, token: int, entry: Entry) -> Derivation:
        return replace(self, entries=(*self.entries[: token - 1], entry, *self.entries[token:]))

    def with_mark(self, token: int, mark: Mark) -> Derivation:
        """Put a mark on a node of the token's tree, in place of any that was there."""
        entry = self.entry(token)
        others = (m for m in entry.marks if (m.address, m.copy) != (mark.address, mark.copy))
        return self.with_entry(token, replace(entry, marks=(*others, mark)))

    def dependents(self) -> list[list[int]]:
        """List each token's dependents in word order. Item 0 holds the roots."""
        found: list[list[int]] = [[] for _ in range(len(self.entries) + 1)]
        for token, head in enumerate(self.heads, 1):
            found[head].append(token)
        return found

    def ancestry(self, token: int) -> Iterator[int]:
        """Yield the token, then each head above it."""
        for _ in self.entries:  # an outside system's output may hold a cycle
            if not token:
                return
            yield token
            token = self.entry(token).attachment.head
