"""Plain text: paragraphs to be split into sentences, or one sentence a line."""

# ruff: noqa: SIM905

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import TYPE_CHECKING

from tagstudio.formats.abbreviations import is_abbreviation, is_title
from tagstudio.formats.records import Layout, Passage, Span, Unwritable, Written, filled_lines
from tagstudio.formats.tokens import offsets, tokenize
from tagstudio.model.limits import MAX_TOKENS
from tagstudio.model.sentence import Sentence
from tagstudio.model.tree import unescape

if TYPE_CHECKING:
    from tagstudio.tag import HeadRules

__all__ = ["looks_like_lines", "offsets", "read", "split", "tokenize", "write"]

# Tokens may hold no-break spaces, as in "12 500".
_GIVEN_TOKEN = re.compile(r"\S+", re.ASCII)
_CLOSERS = "\"'”’»)]}*_"
_OPENERS = "\"'“‘«([{*_¿¡"
_STOPS = tuple(".?!…。？！।؟")
_MAY_END = re.escape("".join(_STOPS) + _CLOSERS + "(DP")  # the last three end smileys
# A chunk, and then those within its line that can neither start nor end a sentence.
_CHUNK = re.compile(rf"(\S+)(?:(?<![{_MAY_END}]) ++[^\s。？！]++(?<![{_MAY_END}])(?= ++\S))*+")
_IDEOGRAPHIC_STOP = re.compile(r"(?<=[。？！])(?![。？！」』”’）)]|$)")
_ITEM = re.compile(r"[-*•·]|\(?\d{1,2}[.)]")
_NUMBERING = re.compile(r"\(?(?:\d{1,2}(?:\.\d+)*|[A-Za-z]|[IVX]+)\.")
_DOTTED = re.compile(r"(?:[A-Za-z]{1,2}\.)+[A-Za-z]")
_SMILEY = re.compile(r"[:;=]-?[()DP]+")
# Capitalised, these start a sentence even after an abbreviation.
_STARTERS = frozenset(
    """A An The This That These Those I We You He She It They There But And So However If When
    What Why How Who In On At As For My Our His Her Their Its Please Thanks Thank Then Now After
    Do Did Is Are Can Let Also Although While""".split()
)


def split(text: str, layout: Layout) -> Iterator[Span]:
    if layout.lines or layout.tokenized:
        return filled_lines(text)
    return _sentences(text)


def _sentences(text: str) -> Iterator[Span]:
    """Split running text. A line break is a space, unless it leaves a blank line."""
    start = end = -1
    previous = ""
    for chunk in _chunks(text):
        here, word = chunk
        if start < 0:
            start = here
        elif _is_boundary(previous, text[end:here], word, first=end - len(previous) == start):
            yield start, end
            start = here
        previous, end = word, here + len(word)
    if start >= 0:
        yield start, end


def _chunks(text: str) -> Iterator[tuple[int, str]]:
    """Yield the runs that may border a sentence, each up to a space or an ideographic stop."""
    for match in _CHUNK.finditer(text):
        position = match.start()
        for part in [match[1]] if match[1].isascii() else _IDEOGRAPHIC_STOP.split(match[1]):
            yield position, part
            position += len(part)


def _is_boundary(before: str, space: str, after: str, first: bool) -> bool:
    """Whether a sentence ends between two chunks. `first` if `before` is all it has so far."""
    if space.count("\n") > 1:
        return True
    if "\n" in space and _ITEM.fullmatch(after) and (after != "-" or before.endswith(":")):
        return after[0] in "•·*" or not before[-1].islower()
    core, opening = before.rstrip(_CLOSERS), after.lstrip(_OPENERS)
    if _SMILEY.fullmatch(before):
        return opening[:1].isupper()
    if not core.endswith(_STOPS) or not opening or opening[0] in ".,;:?!)]" or _SMILEY.match(after):
        return False
    if core.endswith(("..", "…")):
        return opening[0].isupper() and opening != "I"
    if not core.endswith("."):
        return core == before or not opening[0].islower()  # "Why?" she asked.
    word = re.split(r"[^\w.]", core[-40:-1])[-1]
    if first and _NUMBERING.fullmatch(before):
        return False
    if is_title(word):
        return len(word) == 1 and opening in _STARTERS
    if is_abbreviation(word) or _DOTTED.fullmatch(word):
        return opening.rstrip(",") in _STARTERS
    return not opening[0].islower() or (core == before and len(word) > 1)


def looks_like_lines(text: str) -> bool:
    """Whether text seems to have one sentence a line, not wrapped or whole paragraphs."""
    lines = [line.strip() for line in re.split(r"\r\n?|\n", text[:50_000])]
    filled = [line for line in lines if line]
    if len(filled) < 2:
        return False
    breaks = [(line, below) for line, below in pairwise(lines) if line and below]
    unstopped = [pair for pair in breaks if not pair[0].rstrip(_CLOSERS + " ").endswith(_STOPS)]
    wrapped = sum(len(line) > 35 and below[0].islower() for line, below in unstopped)
    several = sum(len(list(_sentences(line))) > 1 for line in filled)
    return wrapped <= len(breaks) / 5 and several <= len(filled) / 4


def read(passage: Passage, layout: Layout) -> Sentence:
    if layout.tokenized:
        words = tuple(map(unescape, _GIVEN_TOKEN.findall(passage.text)))
    else:
        words = tokenize(passage.text, MAX_TOKENS + 1)
    if not words:
        raise passage.error("the sentence is empty.")
    passage.limit_tokens(len(words))
    return Sentence(words, " ".join(line.strip() for line in passage.text.split("\n")))


def write(sentence: Sentence, layout: Layout, source: str, rules: HeadRules | None) -> Written:
    if not sentence.words:
        raise Unwritable("it has no words.")
    tokens = (word.replace(" ", "_") for word in sentence.words)
    text = " ".join(tokens) if layout.tokenized else str(sentence)
    return Written(re.sub(r"[\r\n]+", " ", text), ("comments",) if sentence.comments else ())
