"""The XTAG English grammar: `.trees` files of Lisp, and the lexicon that selects from them.

Each tree is a header, whose name starts with the byte 2 for α or 3 for β, and then its nodes:

("nx0V" :UNIFICATION-EQUATIONS "…" :COMMENTS "…")
(((("S" . "r"))) (((("NP" . "0")) :substp T)) (((("VP" . ""))) (((("V" . "")) :headp T))))
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any

from tagstudio.formats.records import quoted
from tagstudio.model.catalogue import NamedTree, SourceNode, nearest_supertag
from tagstudio.model.errors import FormatError, TagStudioError
from tagstudio.model.limits import MAX_DEPTH, MAX_RECORD_BYTES
from tagstudio.model.supertag import NodeKind

SIGNATURE = re.compile(r'\("[^\s"()]+"\s+:[A-Za-z]')  # the start of a tree's header
_PIECE = re.compile(r'"(?:[^"\\]|\\.)*+"|;[^\n]*|[()"]|[^\s()";]+', re.DOTALL)
_ESCAPE = re.compile(r"\\(.)", re.DOTALL)
_FIELD = re.compile(r"<<(\w+)>>(.*?)(?=<<|$)")
_LETTERS = str.maketrans("\x02\x03\x06", "αβε")
_KINDS = {":substp": NodeKind.SLOT, ":footp": NodeKind.FOOT, ":headp": NodeKind.ANCHOR}
_SILENT = {"ε": "", "PRO": "PRO"}


def read_trees(
    text: str, path: Path | str, report: Callable[[FormatError], None]
) -> Iterator[NamedTree]:
    """Yield a file's trees, whose family is its name, and report those that cannot be read."""
    text = re.sub(r"\r\n?", "\n", text).replace("\ufeff", " ").rstrip("\x1a")
    starts, line = [match.start() for match in SIGNATURE.finditer(text)], 1
    # Two families differ only in the case of a P, so their files spell the capital "_p".
    family = Path(path).name.partition(".")[0].replace("_p", "P")
    for start, end in pairwise([0, *starts, len(text)]):
        record = text[start:end]
        try:
            if forms := _forms(record):
                yield _tree(forms, family)
        except TagStudioError as error:
            report(FormatError(path, line, str(error)))
        line += record.count("\n")


def read_lexicon(text: str) -> dict[str, dict[str, int]]:
    """Return the words of each tree and family, from lines of `<<ENTRY>>…<<TREES>>…`."""
    lexicon: dict[str, dict[str, int]] = defaultdict(dict)
    for line in text.translate(_LETTERS).splitlines():
        fields = _FIELD.findall(line)
        word = " ".join(value for key, value in fields if key == "ENTRY")
        for key, value in fields:
            for name in value.split() if key in ("TREES", "FAMILY") else ():
                lexicon[name][word] = 0
    return dict(lexicon)


def _forms(record: str) -> list[Any]:
    """Read Lisp as lists and texts."""
    if len(record) > MAX_RECORD_BYTES:
        raise TagStudioError("the tree is longer than 1 MB.")
    lists: list[list[Any]] = [[]]
    for piece in (match[0] for match in _PIECE.finditer(record)):
        if piece == "(":
            lists.append([])
            if len(lists) > MAX_DEPTH:
                raise TagStudioError(f"the tree is nested more than {MAX_DEPTH} deep.")
        elif piece == ")":
            if len(lists) == 1:
                raise TagStudioError("the tree closes a bracket that was never opened.")
            lists[-2].append(lists.pop())
        elif piece == '"':
            raise TagStudioError("a quotation mark in the tree is not closed.")
        elif piece[0] == '"':
            lists[-1].append(_ESCAPE.sub(r"\1", piece[1:-1]).translate(_LETTERS))
        elif piece[0] != ";":
            lists[-1].append(piece.lower())
    if len(lists) > 1:
        raise TagStudioError("a bracket of the tree is not closed.")
    return lists[0]


def _tree(forms: list[Any], family: str) -> NamedTree:
    match forms:
        case [[str(name), *header], list(nodes)] if name:
            root, fields = _node(nodes, name), _fields(header)
            lines = (line.strip() for line in fields.get(":unification-equations", "").split("\n"))
            comment = fields.get(":comments", "nil").strip()
            return NamedTree(
                name,
                nearest_supertag(root),
                source=root,
                family=family,
                comment="" if comment == "nil" else comment,
                equations="\n".join(line for line in lines if line not in ("", "nil")),
            )
    raise TagStudioError('a tree is a header, ("name" :COMMENTS …), and one list of nodes.')


def _node(form: Any, name: str) -> SourceNode:
    match form:
        case [[[[str(label), ".", str(subscript)]], *rest], *below] if label:
            fields = _fields(rest)
            kinds = [kind for key, kind in _KINDS.items() if fields.get(key, "nil") != "nil"]
            if len(kinds) + bool(below) > 1:
                raise TagStudioError(f"{quoted(label)} of {quoted(name)} has marks that conflict.")
            if label in _SILENT and not (below or kinds):
                return SourceNode(_SILENT[label], NodeKind.EMPTY, subscript)
            constraint = fields.get(":constraints", "").replace("nil", "")
            children = tuple(_node(child, name) for child in below)
            return SourceNode(label, (*kinds, NodeKind.PHRASE)[0], subscript, constraint, children)
    raise TagStudioError(f'{quoted(name)} has a node that is not of the form ((("NP" . "0"))).')


def _fields(items: list[Any]) -> dict[str, str]:
    pairs = zip(items[::2], items[1::2], strict=False)
    return {key: value for key, value in pairs if isinstance(key, str) and isinstance(value, str)}
