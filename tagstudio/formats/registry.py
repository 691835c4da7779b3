"""The table of formats, and what each can hold."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from tagstudio.formats import (
    columns,
    conllu,
    derivation,
    jsonl,
    kasai,
    penman,
    penn,
    propbank,
    text,
    umr,
    up,
)
from tagstudio.formats.records import Layout, Passage, Span, Written
from tagstudio.model.errors import TagStudioError
from tagstudio.model.sentence import LAYERS, Layer, Sentence

if TYPE_CHECKING:
    from tagstudio.tag import HeadRules


@dataclass(frozen=True, slots=True)
class Format:
    """Splitting comes first, so that a broken record cannot take its neighbours with it."""

    split: Callable[[str, Layout], Iterator[Span]]
    read: Callable[[Passage, Layout], Sentence]
    write: Callable[[Sentence, Layout, str, HeadRules | None], Written]  # over a source, or ""
    layers: tuple[Layer, ...]
    blank_line: bool  # after each record


_FORMATS = {
    "penn": Format(penn.split, penn.read, penn.write, ("syntax",), False),
    "conllu": Format(columns.split, conllu.read, conllu.write, ("dependencies",), True),
    "conllx": Format(columns.split, conllu.read, conllu.write, ("dependencies",), True),
    "penman": Format(penman.split, penman.read, penman.write, ("graph",), True),
    "umr": Format(umr.split, umr.read, umr.write, ("graph",), True),
    "text": Format(text.split, text.read, text.write, (), False),
    "derivation": Format(columns.split, conllu.read, derivation.write, ("syntax",), True),
    "kasai": Format(columns.split, kasai.read, kasai.write, ("syntax",), True),
    "propbank": Format(columns.split, propbank.read, propbank.write, ("syntax", "roles"), True),
    "up": Format(columns.split, up.read, up.write, ("dependencies", "roles"), True),
    "jsonl": Format(jsonl.split, jsonl.read, jsonl.write, LAYERS, False),
}
FORMATS = tuple(_FORMATS)


def format_named(name: str) -> Format:
    if name not in _FORMATS:
        raise TagStudioError(f'"{name}" is not a format. Choose from {", ".join(FORMATS)}.')
    return _FORMATS[name]


def extras(source: str, layout: Layout) -> list[str]:
    """Name what only a record's own text keeps, so that writing it afresh would lose it."""
    if layout.format == "propbank":
        return propbank.extras(source)
    return umr.extras(source) if layout.format == "umr" else []


def holds(format: str) -> frozenset[Layer]:
    return frozenset(format_named(format).layers)


def default_layout(format: str) -> Layout:
    format_named(format)
    return Layout(format, lines=format == "text")


def header(layout: Layout) -> str:
    """Return what must stand before the first of a file's fresh records."""
    declared = layout.format in ("conllu", "up") and layout.columns not in (
        "",
        " ".join(up.FLAGGED),
    )
    return f"# global.columns = {layout.columns}{layout.newline}" if declared else ""


def separator(layout: Layout) -> str:
    """Return what follows each fresh record."""
    return layout.newline * (1 + format_named(layout.format).blank_line)
