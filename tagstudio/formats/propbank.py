"""PropBank's columns: a parse bit, the roleset, and then a column of spans for each predicate.

owls  0  0  Owls  NNS  (TOP(S(NP*)     -        -  (ARG0*)
owls  0  1  hunt  VBP  (VP*)))      hunt  hunt.01     (V*)

CoNLL-2012 has the sense's number in the roleset's place, then the word sense, the speaker and
named entities, and coreference last. Those four are kept in the record's text only.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from tagstudio.formats.penn import parse_tree
from tagstudio.formats.records import Layout, Passage, Unwritable, Written, quoted
from tagstudio.model.errors import FormatError
from tagstudio.model.role_places import with_spans
from tagstudio.model.roles import VERB, Argument, Predicate, Roles, gathered
from tagstudio.model.sentence import Sentence
from tagstudio.model.syntax import Syntax
from tagstudio.model.tree import Tree, escape, unescape

if TYPE_CHECKING:
    from tagstudio.tag import HeadRules

MASK = "[WORD]"  # stands for each word in a .gold_skel file
ROW = re.compile(r"\S+\s+\S+\s+\d+\s+\S+\s+\S+\s+(?:(?:\([^\s(*]*)*\*\)*|-)\s+\S+\s+\S", re.ASCII)
_CELL = re.compile(r"\S+", re.ASCII)
_BIT = re.compile(r"((?:\([^()*]*)*)\*(\)*)")
_NUMBER, _WORD, _TAG, _PARSE, _LEMMA, _ROLESET, _FIXED = range(2, 9)
_NONE, _UNANALYSED = "-", "_"
_FURTHER = "word senses, speakers, named entities and coreference"

Cells = Sequence[str]


def read(passage: Passage, layout: Layout) -> Sentence:
    comments, rows = _table(passage)
    table = list(rows.values())
    words = tuple([unescape(cells[_WORD]) for cells in table])
    id = None if _is_2012(table) else f"{table[0][0]}:{table[0][1]}"
    syntax, roles = _syntax(passage, rows), _roles(passage, rows, words)
    return Sentence(words, None, id, comments, syntax, roles=roles)


def _table(passage: Passage) -> tuple[tuple[str, ...], dict[int, Cells]]:
    """Return the comments, and each word's cells by its line."""
    comments, rows = [], dict[int, Cells]()
    for line, text in enumerate(passage.text.split("\n")):
        cells = _CELL.findall(text)
        if cells and cells[0].startswith("#"):
            comments.append(text.strip(" \t"))
            continue
        width = len(next(iter(rows.values()), cells))
        if len(cells) != width or width < _FIXED:
            raise passage.error(f"{len(cells)} columns found, {max(width, _FIXED)} expected.", line)
        if cells[_NUMBER] != str(len(rows)):
            hint = " Is a blank line missing?" * (cells[_NUMBER] == "0")
            found = quoted(cells[_NUMBER])
            raise passage.error(f"expected word {len(rows)}, but found {found}.{hint}", line)
        rows[line] = cells
        passage.limit_tokens(len(rows))
    if not rows:
        raise passage.error("the sentence has no words.")
    return tuple(comments), rows


def _is_2012(table: Sequence[Cells]) -> bool:
    return len(table[0]) > _FIXED + 3 and "*" not in table[0][_FIXED]


def _syntax(passage: Passage, rows: dict[int, Cells]) -> Syntax | None:
    if all(cells[_PARSE] in ("*", _NONE) for cells in rows.values()):
        return None
    pieces = []
    for line, cells in rows.items():
        if not (bit := _BIT.fullmatch(cells[_PARSE])):
            raise passage.error(f"{quoted(cells[_PARSE])} is no parse bit, such as (NP*.", line)
        pieces.append(f"{bit[1]}({escape(cells[_TAG])} {escape(cells[_WORD])}){bit[2]}")
    try:
        tree = parse_tree("".join(pieces))
    except FormatError as error:
        raise passage.error(f"in the parse bits, {error.cause}", min(rows)) from None
    if len(tree.tokens()) != len(rows):
        raise passage.error("these columns cannot hold empty elements or codes.", min(rows))
    return Syntax(tree)


def _roles(passage: Passage, rows: dict[int, Cells], words: tuple[str, ...]) -> Roles | None:
    table = list(rows.values())
    is_2012, width = _is_2012(table), len(table[0])
    columns = range(_FIXED + 3, width - 1) if is_2012 else range(_FIXED, width)
    marked = [(n, row) for n, row in enumerate(table, 1) if row[_ROLESET] not in (_NONE, "_")]
    if len(marked) != len(columns):
        cause = (
            f"predicates: {len(marked)}; columns of arguments: {len(columns)}. These must agree."
        )
        raise passage.error(cause, min(rows))
    if all(cells[_ROLESET] == _UNANALYSED for cells in table):
        return None
    predicates = []
    for (token, cells), column in zip(marked, columns, strict=True):
        lemma, roleset = cells[_LEMMA], cells[_ROLESET]
        roleset = f"{lemma}.{roleset}" if is_2012 else roleset
        predicates.append(gathered(token, roleset, _spans(passage, rows, column), lemma))
    roles = Roles(words, tuple(predicates))
    if fault := roles.fault():
        raise passage.error(f"{fault}.", min(rows))
    return roles


def _spans(passage: Passage, rows: dict[int, Cells], column: int) -> Iterator[Argument]:
    opened: list[tuple[str, int, int]] = []
    for token, (line, cells) in enumerate(rows.items(), 1):
        if cells[column] == "*":
            continue
        if not (bit := _BIT.fullmatch(cells[column])):
            raise passage.error(f"{quoted(cells[column])} is no role, such as (ARG0* or *).", line)
        opened += [(label, token, line) for label in bit[1].split("(")[1:]]
        for _ in bit[2]:
            if not opened:
                raise passage.error(f"column {column + 1} closes a span that is not open.", line)
            label, first, _line = opened.pop()
            yield Argument(label, None, (first, token))
    if opened:
        label, _first, line = opened[-1]
        raise passage.error(f"the {quoted(label)} in column {column + 1} is never closed.", line)


def extras(source: str) -> list[str]:
    first = next((line for line in source.splitlines() if ROW.match(line.strip())), "")
    return [_FURTHER] * _is_2012([first.split()])


def write(sentence: Sentence, layout: Layout, source: str, rules: HeadRules | None) -> Written:
    if not sentence.words:
        raise Unwritable("it has no words.")
    old = list(_table(Passage(source))[1].values()) if source else []
    is_2012, fits = bool(old) and _is_2012(old), len(old) == len(sentence.words)
    lost = [_FURTHER] * (is_2012 and not fits)
    table = _first_columns(sentence, old, lost)
    roles = sentence.roles and with_spans(sentence.roles, sentence)
    for row, kept in zip(table, old if fits else [()] * len(table), strict=True):
        is_other = kept and kept[_ROLESET] == _NONE  # CoNLL-2012 gives word senses a lemma too
        row += [kept[_LEMMA] if is_other else _NONE, _NONE if roles else _UNANALYSED]
        row += (kept[_FIXED : _FIXED + 3] or [_NONE, _NONE, "*"]) if is_2012 else []
    for predicate in roles.predicates if roles else ():
        assert roles, "it has predicates"
        roleset = roles.sense(predicate)
        name, _, number = roleset.rpartition(".")
        lemma = predicate.lemma or name.partition("_")[0] or roleset
        named = [name or roleset, number] if is_2012 else [lemma, roleset]
        table[predicate.token - 1][_LEMMA:_FIXED] = named
        for row, cell in zip(table, _column(predicate, len(table), lost), strict=True):
            row.append(cell)
    for at, row in enumerate(table if is_2012 else ()):
        row.append(old[at][-1] if fits else _NONE)
    if sentence.roles and any(a.head for p in sentence.roles.predicates for a in p.arguments):
        lost.append("the heads of arguments")
    comments = sentence.comments if source else ()  # PropBank's tools read none
    lost += ["comments"] * (comments != sentence.comments)
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    lines = ("  ".join(map(str.rjust, row, widths)) for row in table)
    return Written("\n".join([*comments, *lines]), tuple(dict.fromkeys(lost)))


def _first_columns(sentence: Sentence, old: Sequence[Cells], lost: list[str]) -> list[list[str]]:
    """Return each word's cells up to its parse bit."""
    named = re.fullmatch(r"(.+):(\d+|\0)", sentence.id or "")
    name, number = named.groups() if named else (sentence.id or "document", "0")
    place = old[0][:_NUMBER] if old else ["_".join(name.lstrip("# ").split()) or "document", number]
    syntax, fits = sentence.syntax, len(old) == len(sentence.words)
    if syntax and syntax.tree:
        leaves = syntax.tree.tokens()
        cells = [
            [leaf.word or "", leaf.label, bit]
            for leaf, bit in zip(leaves, _bits(syntax.tree), strict=True)
        ]
        is_bare = len(leaves) == sum(node.word is not None for node in syntax.tree.subtrees())
        lost += ["empty elements and codes"] * (not is_bare)
        lost += ["unfinished changes"] * syntax.unfinished
    else:
        tags = [row.xpos for row in sentence.dependencies.words] if sentence.dependencies else []
        tags = [row[_TAG] for row in old] if fits else tags or [_NONE] * len(sentence.words)
        cells = [[escape(w), escape(t), "*"] for w, t in zip(sentence.words, tags, strict=True)]
    return [[*place, str(at), *row] for at, row in enumerate(cells)]


def _bits(tree: Tree) -> list[str]:
    phrases = [(tree.at(address), span) for address, span in tree.spans().items() if span]
    labelled = [(n.label or "TOP", s[0], s[-1]) for n, s in phrases if n.word is None]
    return _bracketed(labelled or [("TOP", 1, 1)], len(tree.tokens()))


def _column(predicate: Predicate, length: int, lost: list[str]) -> list[str]:
    kept = [(VERB, *predicate.extent)]
    for argument in predicate.arguments:
        first, last = argument.extent
        if any(a < first <= b < last or first < a <= last < b for _, a, b in kept):
            lost.append("arguments that cross each other")
        else:
            kept.append((argument.label, first, last))
    return _bracketed(sorted(kept, key=lambda each: -each[2]), length)


def _bracketed(spans: Sequence[tuple[str, int, int]], length: int) -> list[str]:
    """Mark labelled spans on their words. Of two that start together, the outer comes first."""
    opening, closing = [""] * length, [""] * length
    for label, first, last in spans:
        opening[first - 1] += f"({label}"
        closing[last - 1] += ")"
    return list(map("{}*{}".format, opening, closing))
