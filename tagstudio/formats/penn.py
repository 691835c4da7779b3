"""Penn Treebank brackets, and CorpusSearch's dialect of them.

( (S (NP-SBJ (DT The) (NN tide))
     (VP (VBD turned))
     (. .)))
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from tagstudio.formats.records import (
    FailedParse,
    Layout,
    Passage,
    Span,
    Unwritable,
    Written,
    quoted,
)
from tagstudio.model.limits import MAX_DEPTH, MAX_RECORD_BYTES
from tagstudio.model.sentence import Sentence
from tagstudio.model.syntax import Syntax
from tagstudio.model.tree import ASIDES, EMPTY_TAG, Tree, unescape

if TYPE_CHECKING:
    from tagstudio.tag import HeadRules

# Between trees: space, CorpusSearch's three kinds of block, and line comments. A block stops
# at the next opener of its kind, so that unclosed ones cannot make the search quadratic.
BETWEEN = re.compile(
    r"(?:\s+|/\*(?:(?!/\*).)*?\*/|/~\*(?:(?!/~\*).)*?\*~/|<\+(?:(?!<\+).)*?\+>"
    r"|(?://|#|%|;|\*x\*)[^\n]*)*+",
    re.DOTALL,
)
_WRAPPER = re.compile(r"\(\s*(?:ROOT|TOP)?\s*\(")
_OPENING = re.compile(r"\(\s*+[^\s()]*")
_PIECE = re.compile(r"\)|\([^()]*+\)|\(\s*+[^\s()]*|[^\s()]+")
_FAILED = re.compile(r"(?:\(\s*+(?:ROOT|TOP)?\s*+)+[\s)]*\)")
# Words may hold no-break and hair spaces, so only ASCII space divides a leaf.
_PART = re.compile(r"\S+", re.ASCII)


def split(text: str, layout: Layout) -> Iterator[Span]:
    """Find each tree. One whose brackets do not match ends where its indentation does."""
    end = limit = 0
    while (start := _skip(text, end)) < len(text):
        overclosed = False
        if start >= limit:
            limit = _dedent(text, start)
            overclosed = text.count(")", start, limit) > text.count("(", start, limit)
        tree = None if overclosed else _balanced().match(text, start, start + MAX_RECORD_BYTES)
        if tree and (tree.end() <= limit or _continues(text, start, limit, tree.end())):
            end = tree.end()
        else:
            end = start + len(text[start:limit].rstrip())
        yield start, end


def _skip(text: str, position: int) -> int:
    between = BETWEEN.match(text, position)
    assert between, "the pattern matches the empty string"
    return between.end()


@cache
def _balanced() -> re.Pattern[str]:
    pattern = r"\([^()]*+\)"
    for _ in range(MAX_DEPTH - 1):
        pattern = rf"\([^()]*+(?:{pattern}[^()]*+)*+\)"
    return re.compile(pattern)


def _dedent(text: str, start: int) -> int:
    """Find the next line that starts at the margin, or where this one does."""
    lead = text[text.rfind("\n", 0, start) + 1 : start]
    indent = lead[: len(lead) - len(lead.lstrip())][:99]
    first = r"[^\s)]" if text[start] == "(" else r"\("
    found = re.compile(rf"\n(?:{indent})?{first}").search(text, start)
    return found.start() if found else len(text)


def _continues(text: str, start: int, limit: int, end: int) -> bool:
    """Tell an unindented tree from an unclosed one that a later stray bracket would close."""
    first, second = _OPENING.match(text, start), _OPENING.search(text, limit, end)
    if not first or not second:
        return True
    if text[start:limit].rstrip().endswith(")") and first[0].split() == second[0].split():
        return False
    return not _WRAPPER.match(text, second.start())


def read(passage: Passage, layout: Layout) -> Sentence:
    tree, words = _parse(passage)
    passage.limit_tokens(len(words))
    name = next((child.word for child in tree.children if child.label == "ID"), None)
    return Sentence(words, id=name, syntax=Syntax(tree))


def parse_tree(text: str) -> Tree:
    """Return the one tree in some text, or raise FormatError."""
    return _parse(Passage(text.strip(), "tree"))[0]


def _parse(passage: Passage) -> tuple[Tree, tuple[str, ...]]:
    """Build the tree and gather its words in one pass: importing spends most time here."""
    if _FAILED.fullmatch(passage.text):
        cause = f"{quoted(passage.text)} marks a failed parse: this sentence has no tree."
        raise FailedParse(passage.path, passage.line, cause)
    words: list[str] = []
    siblings: list[Tree] = []
    above: list[tuple[str, list[Tree], int]] = []
    try:
        for piece in _PIECE.findall(passage.text):
            if piece == ")":
                label, outer, before = above.pop()
                outer.append(Tree(label, tuple(siblings)))
                siblings = outer
                if label in ASIDES:
                    del words[before:]
            elif piece[-1] == ")":
                leaf, word = _leaf(piece)
                siblings.append(leaf)
                if word is not None:
                    words.append(word)
            elif piece[0] == "(" and len(above) < MAX_DEPTH - 1:
                above.append((piece[1:].lstrip(), siblings, len(words)))
                siblings = []
            else:
                raise ValueError(piece)
    except (IndexError, ValueError):
        raise passage.error(*_fault(passage)) from None
    if above or len(siblings) != 1:
        raise passage.error(*_fault(passage))
    return siblings[0], tuple(words)


@lru_cache(maxsize=65_536)
def _leaf(piece: str) -> tuple[Tree, str | None]:
    """Return the leaf `(NN tide)`, and its word if it is pronounced."""
    label, *parts = _PART.findall(piece[1:-1]) or [""]
    if not parts and "\xa0" in label:  # as when a tree is copied from a web page
        label, *parts = label.split() or [""]
    if not parts:
        raise ValueError("has a label or a word, but not both")
    if len(parts) > 1 and parts[0] != EMPTY_TAG and label not in ASIDES:
        raise ValueError("holds several words; give each its own tag and brackets")
    leaf = Tree(label, (), " ".join(parts))
    return leaf, None if leaf.is_aside or leaf.is_empty_element else unescape(" ".join(parts))


def _fault(passage: Passage) -> tuple[str, int]:
    """Say why a passage is not one tree, and on which of its lines."""
    text = passage.text
    if not text.startswith("("):
        return f"expected a tree, which starts with a bracket, but found {quoted(text)}.", 0
    if excess := text.count("(") - text.count(")"):
        brackets = "1 bracket is" if abs(excess) == 1 else f"{abs(excess)} brackets are"
        state = "unclosed" if excess > 0 else "closed but never opened"
        return f"{brackets} {state} in the tree that starts here.", 0
    depth = 0
    for match in _PIECE.finditer(text):
        piece, cause = match[0], ""
        if match.start() and not depth:
            cause = f"the tree has already closed before {quoted(piece)}."
        elif piece == ")":
            depth -= 1
        elif piece[0] != "(":
            cause = f"the word {quoted(piece)} needs its own tag and brackets."
        elif depth == MAX_DEPTH:
            cause = f"the tree is nested more than {MAX_DEPTH} deep."
        elif piece[-1] != ")":
            depth += 1
        else:
            try:
                _leaf(piece)
            except ValueError as error:
                cause = f"{quoted(piece)} {error}."
        if cause:
            return cause, passage.row_at(match.start())
    raise AssertionError("a tree without a fault was refused")


def write(sentence: Sentence, layout: Layout, source: str, rules: HeadRules | None) -> Written:
    syntax = sentence.syntax
    if syntax is None or syntax.tree is None:
        raise Unwritable("it has no tree.")
    lost = []
    if syntax.unfinished:
        lost.append("unfinished changes")
    if sentence.comments:
        lost.append("comments")
    return Written(pretty(syntax.tree) if "\n" in source else str(syntax.tree), tuple(lost))


def pretty(tree: Tree, column: int = 0) -> str:
    """Lay a tree out as the treebanks do, each child under the first."""
    if all(child.word is not None for child in tree.children):
        return str(tree)
    column += len(tree.label) + 2
    children = ("\n" + " " * column).join([pretty(child, column) for child in tree.children])
    return f"({tree.label} {children})"
