"""Phrase-structure trees, as the Penn treebanks write them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from tagstudio.model.supertag import Address, Branching

EMPTY_TAG = "-NONE-"
WRAPPERS = frozenset({"", "ROOT", "TOP"})
# Transcription codes and CorpusSearch's record keeping stand in the tree but are not syntax.
ASIDES = frozenset({"CODE", "ID", "METADATA"})

_BRACKETS = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}
_ESCAPES = _BRACKETS | {"\\/": "/", "\\*": "*"}
_ESCAPE = re.compile("|".join(map(re.escape, _ESCAPES)))
_SPELLINGS = str.maketrans({"(": "-LRB-", ")": "-RRB-"} | dict.fromkeys(" \t\n\r\f\v", "_"))
_LABEL = re.compile(r"(-[^-]+-|.[^-=;]*|)(.*?)((?:[-=]\d+)*)", re.DOTALL)

# CorpusSearch treebanks write empty elements without -NONE-: (NP-SBJ *pro*), (C 0).
_TRACE = re.compile(r"(\*|\*[^*]+\*)(-\w+)?|0")
_HOLDS_TRACES = re.compile(
    r"(W?H?(NP|PP|ADJP|ADVP|QP)|[CIV]P|[CPS]|SBAR|PRN|CONJP?|SCON|CND|PASS|AX|TO|BE)([-=;].*)?"
)


@dataclass(frozen=True, slots=True)
class Tree(Branching):
    """A phrase with children, or a leaf: a tag and its text in Penn spelling."""

    label: str
    children: tuple[Tree, ...] = ()
    word: str | None = None

    def __str__(self) -> str:
        if self.word is not None:
            return f"({self.label} {self.word})"
        return f"({self.label} {' '.join([child.__str__() for child in self.children])})"

    @property
    def is_aside(self) -> bool:
        return self.label in ASIDES

    @property
    def is_empty_element(self) -> bool:
        """Whether this is a leaf that is not pronounced, such as a trace."""
        word = self.word
        if word is None:
            return False
        if self.label == EMPTY_TAG or word.startswith(EMPTY_TAG + " "):
            return True
        return word[:1] in "*0" and bool(
            _TRACE.fullmatch(word) and _HOLDS_TRACES.fullmatch(self.label)
        )

    def subtrees(self) -> Iterator[Tree]:
        """Yield this tree and all below it, parents first, from left to right."""
        pending = [self]
        while pending:
            tree = pending.pop()
            yield tree
            pending.extend(reversed(tree.children))

    def at(self, address: Address) -> Tree:
        tree = self
        for position in address:
            tree = tree.children[position - 1]
        return tree

    def spans(self) -> dict[Address, range]:
        """Return the tokens under each node, parents first. Asides and their parts are left out."""
        found: dict[Address, range] = {}

        def visit(tree: Tree, address: Address, start: int) -> int:
            found[address] = range(0)
            stop = start + (tree.word is not None and not tree.is_empty_element)
            for position, child in enumerate(tree.children, 1):
                if not child.is_aside:
                    stop = visit(child, (*address, position), stop)
            found[address] = range(start, stop)
            return stop

        if not self.is_aside:
            visit(self, (), 1)
        return found

    def tokens(self) -> list[Tree]:
        """Return the leaves that are words, leaving out empty elements and asides."""
        found, pending = [], [self]
        while pending:
            tree = pending.pop()
            if tree.label in ASIDES:
                continue
            if tree.word is None:
                pending.extend(tree.children)
            elif not tree.is_empty_element:
                found.append(tree)
        found.reverse()
        return found

    @property
    def words(self) -> tuple[str, ...]:
        """The words as people write them: `(`, not `-LRB-`."""
        return tuple([unescape(leaf.word or "") for leaf in self.tokens()])


@dataclass(frozen=True, slots=True)
class Label:
    """A label's parts: `NP-SBJ-1` is `NP`, `("SBJ",)` and `-1`."""

    category: str
    functions: tuple[str, ...]
    indices: str


@lru_cache(maxsize=16_384)
def split_label(label: str) -> Label:
    match = _LABEL.fullmatch(label)
    assert match, "the pattern matches any text"
    category, functions, indices = match.groups()
    tags = tuple(tag for tag in re.split("[-=;]", functions) if tag and not tag.isdigit())
    return Label(category, tags, indices)


def unescape(spelling: str) -> str:
    """Return the word that a Penn spelling stands for."""
    if "-" not in spelling and "\\" not in spelling:
        return spelling
    return _ESCAPE.sub(lambda match: _ESCAPES[match[0]], spelling)


def escape(word: str) -> str:
    """Spell a word so that it can stand in brackets. Spaces become underscores."""
    return word if word.isalnum() else word.translate(_SPELLINGS)
