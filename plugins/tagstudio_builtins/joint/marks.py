"""Function tags and traces, cut into the two classes that the network predicts for a word."""

import re

from tagstudio.plugin import Derivation, Entry, Mark, split_label

_INDEX = re.compile(r"(?<=.)([-=]\d+)+$")


def functions_of(entry: Entry) -> str:
    """Return the function tags of the word's topmost phrase, such as `-SBJ`."""
    functions = split_label(entry.label_at(entry.supertag.top)).functions
    return "".join(f"-{function}" for function in functions)


def position_of(derivation: Derivation, token: int) -> str:
    """Describe where a word's phrase stands, as far as that restricts its function tags."""
    entry = derivation.entry(token)
    link, top = entry.attachment, entry.supertag.nodes[entry.supertag.top]
    if not link.head or link.address is None:
        return top.label
    parent = link.address if link.operation == "adjoin" else link.address[:-1]
    host = derivation.entry(link.head).supertag.nodes[parent].category
    return f"{top.label} {link.operation} {host} {'left' if token < link.head else 'right'}"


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
