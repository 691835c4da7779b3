"""MICA/Chen grammars, which say what the supertag names in Kasai's files stand for.

A line holds a name, then visits each node of its tree twice as `label#role#number#side#type`:

t1 NP##1#l# D##2#l#h D##2#r#h NP##3#l#f NP##3#r#f NP##1#r#
"""

import re
from collections.abc import Callable, Iterator
from itertools import count
from pathlib import Path

from tagstudio.formats.encodings import read_text
from tagstudio.formats.records import quoted
from tagstudio.model.errors import FormatError, TagStudioError
from tagstudio.model.limits import MAX_RECORD_BYTES
from tagstudio.model.supertag import CO_ANCHOR, Node, NodeKind, Supertag, read_supertag
from tagstudio.model.tree import EMPTY_TAG
from tagstudio.tag.properties import properties

# The label may be or hold "#", which is a part of speech.
_VISIT = re.compile(r"(.+)#(\d?)[^#]*#(\d+)#([lr])#([hsfc]?)")
SIGNATURE = re.compile(r"^[ \t]*\S+[ \t]+[^\s#]+#\w*#\d+#l#", re.MULTILINE)
_KINDS = {
    "h": NodeKind.ANCHOR,
    "s": NodeKind.SLOT,
    "f": NodeKind.FOOT,
    "c": NodeKind.COANCHOR,
    "": NodeKind.PHRASE,
}
_TYPES = {kind: letter for letter, kind in _KINDS.items()}


def read_grammar(path: Path | str) -> dict[str, Supertag]:
    """Return the supertag that each name stands for."""
    problems: list[FormatError] = []
    supertags = dict(read_trees(read_text(path), path, problems.append))
    if problems or not supertags:
        raise problems[0] if problems else FormatError(path, 0, "no elementary trees were found.")
    return supertags


def read_trees(
    text: str, path: Path | str, report: Callable[[FormatError], None]
) -> Iterator[tuple[str, Supertag]]:
    """Yield each name and tree, and report the lines that cannot be read."""
    first: dict[str, tuple[int, Supertag]] = {}
    for number, line in enumerate(text.splitlines(), 1):
        name, *visits = line.strip("\ufeff\x1a").split() or [""]
        if not name or name == CO_ANCHOR:
            continue
        try:
            if len(line) > MAX_RECORD_BYTES:
                raise TagStudioError("the line is longer than 1 MB.")
            supertag = _supertag(name, visits)
            earlier, defined = first.setdefault(name, (number, supertag))
            if defined != supertag:
                raise TagStudioError(f"{quoted(name)} names another tree on line {earlier}.")
        except TagStudioError as error:
            report(FormatError(path, number, str(error)))
        else:
            yield from [(name, supertag)] * (earlier == number)


def _supertag(name: str, visits: list[str]) -> Supertag:
    if not visits:
        raise TagStudioError(f"{quoted(name)} has no tree after it.")
    pieces, entered = [""], []
    for visit in visits:
        match = _VISIT.fullmatch(visit) if len(visit) < 200 else None
        if not match:
            raise TagStudioError(f"{quoted(visit)} is not a node such as NP#0#2#l#s.")
        label, role, number, side, kind = match.groups()
        if side == "l":
            entered.append((label, number))
        elif not entered or entered.pop() != (label, number):
            raise TagStudioError(f"{quoted(visit)} does not close the node that was opened last.")
        if label == EMPTY_TAG:
            pieces += [f" {role}{NodeKind.EMPTY}"] * (side == "l")
        elif side == "l":
            pieces.append(f" {label}{role}{_KINDS[kind] or '('}")
        elif not kind:
            pieces.append(f"{NodeKind.EMPTY})" if pieces[-1].endswith("(") else ")")
    if entered:
        raise TagStudioError(f"the node {quoted(entered[-1][0])} is never closed.")
    return read_supertag("".join(pieces).strip())


def format_tree(name: str, supertag: Supertag) -> str:
    return " ".join([name, *_visits(supertag.root, count(1))])


def _visits(node: Node, numbers: Iterator[int]) -> Iterator[str]:
    role = "" if node.role is None else node.role
    visited = f"{node.category or EMPTY_TAG}#{role}#{next(numbers)}"
    yield f"{visited}#l#{_TYPES.get(node.kind, '')}"
    for child in node.children:
        yield from _visits(child, numbers)
    yield f"{visited}#r#{_TYPES.get(node.kind, '')}"


def format_properties(name: str, supertag: Supertag) -> str:
    """Return a line of a tree-properties file, with its keys, order and spellings."""
    its = properties(supertag)
    lists = "lfronts", "rfronts", "ladjnodes", "radjnodes", "substnodes", "dsubcat", "dsubcat2"
    listed = {key: "_".join(getattr(its, key)) or "nil" for key in lists}
    no = "NO" if its.voice or its.pred else "NA"
    values = {
        "root": its.root,
        "dir": (its.dir or "NA").upper(),
        "modif": its.modif or "NA",
        **{key: listed[key] for key in lists[:5]},
        "predaux": str(its.predaux).upper(),
        "coanc": str(its.coanc).upper(),
        "particle": "NA" if no == "NA" and not its.particle else str(its.particle).upper(),
        "particleShift": "YES" if its.particle_shift else "NO" if its.particle else "NA",
        "comp": "l" if its.comp else "n",
        "pred": str(its.pred).upper(),
        **{key: listed[key] for key in lists[5:]},
        "datshift": "YES" if its.datshift else "NO" if its.voice else "NA",
        "esubj": "YES" if its.esubj else no,
        "rel": its.rel or no,
        "wh": its.wh or no,
        "voice": its.voice or "NA",
    }
    return " ".join([name, *(f"{key}:{value}" for key, value in values.items())])
