"""What every format shares: a file's layout, its records, and the errors about them."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from tagstudio.model.errors import FormatError, TagStudioError
from tagstudio.model.limits import MAX_TOKENS
from tagstudio.model.sentence import Sentence
from tagstudio.model.supertag import Supertag

Span = tuple[int, int]
Grammar = Mapping[str, Supertag]  # by name


class EncodingError(FormatError):
    """Bytes that are not in the encoding we tried. Another encoding may read them."""


class FailedParse(FormatError):
    """The `(())` that a parser writes when it gives up. It stands for one sentence."""


class Unwritable(TagStudioError):
    """A sentence that a format cannot hold as a readable record."""


@dataclass(frozen=True, slots=True)
class ReadOptions:
    format: str | None = None  # else by extension, else by content
    encoding: str | None = None  # used unless there is a byte order mark; else UTF-8
    lines: bool = False  # plain text has one sentence a line
    tokenized: bool = False  # and spaces between its tokens
    grammar: Path | None = None  # a MICA/Chen grammar that defines the supertag names


@dataclass(frozen=True, slots=True)
class Layout:
    """How a file is written. Every field is plain JSON."""

    format: str
    encoding: str = "utf-8"
    bom: bool = False
    newline: str = "\n"
    columns: str = ""  # their names, separated by spaces, unless they are the format's usual ones
    lines: bool = False
    tokenized: bool = False


@dataclass(frozen=True, slots=True)
class Record:
    """A stretch of a file, with either its sentence or the reason why it has none."""

    before: str  # the text since the previous record
    source: str
    after: str  # the end of the file, in the last record
    line: int
    sentence: Sentence | None
    problem: FormatError | None = None
    warnings: tuple[FormatError, ...] = ()


@dataclass(frozen=True, slots=True)
class Document:
    """A file's records, to be read once. Joined in order, they give back its text."""

    name: str
    layout: Layout
    records: Iterator[Record]


class Written(NamedTuple):
    text: str
    lost: tuple[str, ...] = ()  # what the format could not hold


@dataclass(slots=True)
class Passage:
    """One record's text, with `\\n` line endings, and where it stands in its file."""

    text: str
    path: Path | str = "record"
    line: int = 1
    grammar: Grammar | None = None
    warnings: list[FormatError] = field(default_factory=list)

    def error(self, cause: str, row: int = 0) -> FormatError:
        """Locate a cause at one of the passage's lines, counted from 0."""
        return FormatError(self.path, self.line + row, cause)

    def warn(self, cause: str, row: int = 0) -> None:
        self.warnings.append(self.error(cause, row))

    def row_at(self, offset: int) -> int:
        return self.text.count("\n", 0, offset)

    def limit_tokens(self, count: int) -> None:
        if count > MAX_TOKENS:
            raise self.error(f"the sentence has more than {MAX_TOKENS:,} tokens; split it.")


def filled_lines(text: str) -> Iterator[Span]:
    """Find each line that is not blank, without the space round it."""
    return (line.span() for line in re.finditer(r"\S(?:[^\n]*\S)?", text))


def quoted(text: str) -> str:
    """Show the start of someone's text inside a one-line message."""
    shown = "".join(c if c.isprintable() else " " for c in text[:40]).strip()
    return f'"{shown}…"' if len(text) > 40 else f'"{shown}"'
