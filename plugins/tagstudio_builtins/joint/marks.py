"""Function tags and traces, cut into the two classes that the network predicts for a word."""

import re
from functools import lru_cache

from tagstudio.plugin import Derivation, Entry, Mark, Supertag, split_label

_INDEX = re.compile(r"(?<=.)([-=]\d+)+$")


def functions_of(entry: Entry) -> str:
    """Return the function tags of the word's topmost phrase, such as `-SBJ`."""
    functions = split_label(entry.label_at(entry.supertag.top)).functions
    return "".join(f"-{function}" for function in functions)


def position_of(derivation: Derivation, token: int) -> str:
    """Describe where a word's phrase stands, as far as that restricts its function tags."""
    entry = derivation.entries[token - 1]
    link = entry.attachment
    if not link.head or link.address is None:
        return entry.supertag.nodes[entry.supertag.top].label
    host = derivation.entries[link.head - 1].supertag
    return _position(entry.supertag, link.operation, host, link.address, token < link.head)


@lru_cache(maxsize=32_768)
def _position(
    supertag: Supertag, operation: str, host: Supertag, address: tuple[int, ...], is_left: bool
) -> str:
    parent = host.nodes[address if operation == "adjoin" else address[:-1]].category
    side = "left" if is_left else "right"
    return f"{supertag.nodes[supertag.top].label} {operation} {parent} {side}"


def interior_of(entry: Entry) -> tuple[Mark, ...]:
    """Return the marks below the word's topmost phrase, without their indices."""
    marks = (
        Mark(mark.address, 0, _INDEX.sub("", mark.label), mark.word and _INDEX.sub("", mark.word))
        for mark in entry.marks
        if mark.address != entry.supertag.top and not mark.copy
    )
    return tuple(mark for mark in marks if mark.word or split_label(mark.label).functions)


def name_interior(marks: tuple[Mark, ...]) -> str:
    """Leave out the addresses, so that related supertags share a class."""
    return " ".join(mark.word or mark.label for mark in marks)
