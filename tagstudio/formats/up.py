"""Universal Propositions: CoNLL-U, then the roleset, then a column of heads for each predicate.

1  Owls  owl   NOUN  NNS  _  2  nsubj  _  _  _        ARG0
2  hunt  hunt  VERB  VBP  _  0  root   _  _  hunt.01  V

Its first release for languages other than English has a Y and the roleset in place of DEPS and
MISC. Its second lists each predicate's arguments in named columns. Both are read and written too.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from tagstudio.formats import conllu
from tagstudio.formats.columns import STANDARD, Table, bare_rows, format_table, read_table
from tagstudio.formats.comments import conllu_comments
from tagstudio.formats.records import Layout, Passage, Unwritable, Written, quoted
from tagstudio.model.dependencies import BLANK, Row, column_of, items_of
from tagstudio.model.role_places import Skeleton, with_heads
from tagstudio.model.roles import VERB, Argument, Predicate, Roles, gathered, tokens_of
from tagstudio.model.sentence import Sentence

if TYPE_CHECKING:
    from tagstudio.tag import HeadRules

ROLESET, _FLAG, _HEADS, _SPANS = "UP:PRED", "UP:FLAG", "UP:ARGHEADS", "UP:ARGSPANS"
FLAGGED = (*STANDARD[:8], _FLAG, ROLESET)
_OWN_SPANS = "ArgSpans="  # in a predicate's MISC, since the columns have room for heads only
_PLACE = re.compile(r"(.+):(\d{1,9})(?:-(\d{1,9}))?", re.ASCII)


def read(passage: Passage, layout: Layout) -> Sentence:
    names = layout.columns.split() or STANDARD
    table = read_table(passage, names)
    sentence = conllu.sentence_of(replace(table, rows=tuple(map(_plain, table.rows))))
    cells = [_further(row, names) for row in table.words]
    if not any(any(row) for row in cells):
        return sentence
    roles = Roles(sentence.words, tuple(_predicates(passage, table, cells, _HEADS in names)))
    if fault := roles.fault():
        raise passage.error(f"{fault}.", table.lines[0])
    return replace(sentence, roles=roles)


def _plain(row: Row) -> Row:
    """Return a row without its roles."""
    extra = tuple(c for c in row.extra if not (c[0].isdigit() or c[0].startswith("UP:")))
    misc = column_of(item for item in items_of(row.misc) if not item.startswith(_OWN_SPANS))
    return replace(row, misc=misc, extra=extra)


def _further(row: Row, names: Sequence[str]) -> list[str]:
    """Return the roleset, and then the cell for each predicate."""
    cells = [cell.strip() for name, cell in row.extra if name.isdigit()]
    return [dict(row.extra).get(ROLESET, BLANK), *cells] if ROLESET in names else cells


def _predicates(
    passage: Passage, table: Table, cells: Sequence[Sequence[str]], listed: bool
) -> Iterator[Predicate]:
    words = table.words
    tokens = [token for token, row in enumerate(cells, 1) if row and row[0] not in ("", BLANK)]
    for its, line in zip(cells, table.lines, strict=True):
        is_short, is_long = len(its) <= len(tokens), set(its[len(tokens) + 1 :]) - {"", BLANK}
        if not listed and (is_long or (tokens and is_short)):
            found = f"predicates: {len(tokens)}; columns of arguments: {max(len(its) - 1, 0)}."
            raise passage.error(f"{found} These must agree.", line)
    for column, token in enumerate(tokens, 1):
        row, line = words[token - 1], table.lines[token - 1]
        if listed:
            named = dict(row.extra)
            marks, spans = (items_of(named.get(name, BLANK)) for name in (_HEADS, _SPANS))
            heads = [(label, head) for label, head, _ in _places(passage, marks, line)]
        else:
            own = (item for item in items_of(row.misc) if item.startswith(_OWN_SPANS))
            spans = [span for item in own for span in item.removeprefix(_OWN_SPANS).split(",")]
            heads = [
                (label, head)
                for head, its in enumerate(cells, 1)
                for label in items_of(its[column] or BLANK)
            ]
        yield gathered(token, cells[token - 1][0], _joined(heads, _places(passage, spans, line)))


def _places(passage: Passage, items: Sequence[str], line: int) -> list[tuple[str, int, int]]:
    found = []
    for item in items:
        if not (place := _PLACE.fullmatch(item)):
            raise passage.error(f"{quoted(item)} is no argument, such as ARG0:2-4.", line)
        found.append((place[1], int(place[2]), int(place[3] or place[2])))
    return found


def _joined(heads: list[tuple[str, int]], spans: list[tuple[str, int, int]]) -> Iterator[Argument]:
    """Give each head the next span that has its label and holds it."""
    for label, head in heads:
        span = next((s for s in spans if s[0] == label and s[1] <= head <= s[2]), None)
        if span:
            spans.remove(span)
        yield Argument(label, head, span and span[1:])
    yield from (Argument(label, None, (first, last)) for label, first, last in spans)


def write(sentence: Sentence, layout: Layout, source: str, rules: HeadRules | None) -> Written:
    if not sentence.words:
        raise Unwritable("it has no words.")
    names = tuple(layout.columns.split() or STANDARD)
    given = sentence.dependencies.rows if sentence.dependencies else bare_rows(sentence)
    rows = list(map(_plain, given))
    roles = sentence.roles and with_heads(sentence.roles, sentence)
    lost = conllu.columns_lost(rows, names)
    lost += ["further columns"] * any(name.isdigit() for row in given for name, _ in row.extra)
    if roles != sentence.roles and not Skeleton(sentence).is_known:
        lost.append("arguments without heads; for want of syntax, their last words stand in")
    if roles and {"MISC", _SPANS}.isdisjoint(names) and any(map(_spans, roles.predicates)):
        lost.append("the spans of arguments")
    columns = (
        [_column(each, marks_own=names != FLAGGED) for each in roles.predicates] if roles else []
    )
    rows = [_filled(row, roles if row.is_word else None, columns, names) for row in rows]
    text = format_table(conllu_comments(sentence, fresh=not source), rows, names)
    return Written(text, tuple(lost))


def _column(predicate: Predicate, marks_own: bool) -> dict[int, list[str]]:
    is_marked = marks_own or predicate.span
    labels = {token: [VERB] for token in tokens_of(predicate.extent) if is_marked}
    for argument in predicate.arguments:
        labels.setdefault(argument.head or 0, []).append(argument.label)
    return labels


def _spans(predicate: Predicate) -> list[str]:
    return [f"{a.label}:{a.span[0]}-{a.span[1]}" for a in predicate.arguments if a.span]


def _filled(
    row: Row, roles: Roles | None, columns: Sequence[dict[int, list[str]]], names: Sequence[str]
) -> Row:
    """Add a row's roles. Empty cells stand for no analysis, and `_` for no role."""
    predicate = roles and roles.predicate_at(int(row.id))
    named = {ROLESET: roles.sense(predicate) if roles and predicate else BLANK if roles else ""}
    cells = [column_of(column.get(int(row.id), ())) for column in columns] if roles else []
    if predicate:
        heads = [f"{each.label}:{each.head}" for each in predicate.arguments]
        own = [f"{VERB}:{predicate.span[0]}-{predicate.span[1]}"] if predicate.span else []
        spans = _spans(predicate)
        named |= {_FLAG: "Y", _HEADS: column_of(heads), _SPANS: column_of(spans + own)}
        if spans and _SPANS not in names:
            row = replace(row, misc=column_of([*items_of(row.misc), _OWN_SPANS + ",".join(spans)]))
    if ROLESET not in names:
        cells = [named[ROLESET], *(cells or [""])]
    unnamed = [] if _HEADS in names else [(str(at), cell) for at, cell in enumerate(cells)]
    return replace(row, extra=(*row.extra, *(named.items() if roles else ()), *unnamed))
