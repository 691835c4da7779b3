"""MICA/Chen grammars, which say what the supertag names in Kasai's files stand for.

A line holds a name, then visits each node of its tree twice as `label#role#number#side#type`:

t1 NP##1#l# D##2#l#h D##2#r#h NP##3#l#f NP##3#r#f NP##1#r#
"""

import re
from pathlib import Path

from tagstudio.formats.encodings import read_text
from tagstudio.formats.records import quoted
from tagstudio.model.errors import FormatError, TagStudioError
from tagstudio.model.supertag import CO_ANCHOR, NodeKind, Supertag, read_supertag
from tagstudio.model.tree import EMPTY_TAG

_VISIT = re.compile(r"(.+)#(\d?)[^#]*#\d+#([lr])#([hsfc]?)")
_KINDS = {
    "h": NodeKind.ANCHOR,
    "s": NodeKind.SLOT,
    "f": NodeKind.FOOT,
    "c": NodeKind.COANCHOR,
    "": NodeKind.PHRASE,
}


def read_grammar(path: Path | str) -> dict[str, Supertag]:
    """Return the supertag that each name stands for."""
    supertags = {}
    for number, line in enumerate(read_text(path)[0].splitlines(), 1):
        name, *visits = line.split() or [""]
        if name and name != CO_ANCHOR:
            try:
                supertags[name] = _supertag(visits)
            except TagStudioError as error:
                raise FormatError(path, number, str(error)) from None
    if not supertags:
        raise FormatError(path, 0, "no elementary trees were found.")
    return supertags


def _supertag(visits: list[str]) -> Supertag:
    notation = ""
    for visit in visits:
        match = _VISIT.fullmatch(visit)
        if not match:
            raise TagStudioError(f"{quoted(visit)} is not a node such as NP#0#2#l#s.")
        label, role, side, kind = match.groups()
        if label == EMPTY_TAG:
            notation += f" {NodeKind.EMPTY}" * (side == "l")
        elif side == "l":
            notation += f" {label}{role}{_KINDS[kind] or '('}"
        elif not kind:
            notation += f"{NodeKind.EMPTY})" if notation.endswith("(") else ")"
    return read_supertag(notation)
