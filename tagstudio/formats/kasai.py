"""Kasai's TAG corpora: CoNLL-U with the supertag as an eleventh column.

His parser's output has ten columns and the supertag in the fourth. That is read too.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from tagstudio.formats.columns import STANDARD, format_table, read_table
from tagstudio.formats.comments import CONLLU
from tagstudio.formats.derivation import (
    read_entries,
    replayed,
    source_rows,
    unfinished_changes,
    writable,
)
from tagstudio.formats.records import Layout, Passage, Written, quoted
from tagstudio.model.dependencies import BLANK, Row
from tagstudio.model.derivation import (
    ADJOIN,
    COANCHOR,
    ROOT,
    UNNUMBERED,
    Attachment,
    Derivation,
    Entry,
)
from tagstudio.model.errors import TagStudioError
from tagstudio.model.sentence import Sentence
from tagstudio.model.supertag import read_supertag
from tagstudio.model.tree import escape, unescape

if TYPE_CHECKING:
    from tagstudio.tag import HeadRules

SUPERTAG = "SUPERTAG"
PARSER_OUTPUT = tuple(SUPERTAG if name == "UPOS" else name for name in STANDARD)
_UNKNOWN = "-unk-"
_LABELS = {"root": ROOT, "adj": ADJOIN, "co": COANCHOR, _UNKNOWN: UNNUMBERED}


def _names(layout: Layout) -> Sequence[str]:
    return layout.columns.split() or (*STANDARD, SUPERTAG)


def read(passage: Passage, layout: Layout) -> Sentence:
    table = read_table(passage, _names(layout), cycles=True)
    sentence = Sentence(
        tuple(unescape(row.form) for row in table.words),
        CONLLU.value(table.comments, "text"),
        CONLLU.value(table.comments, "sent_id"),
        table.comments,
    )
    if all(row.head == BLANK and not row.extra for row in table.words):
        return sentence
    derivation = Derivation(read_entries(table, _entry, passage))
    return replace(sentence, syntax=replayed(derivation, passage, table.lines))


def _entry(row: Row) -> Entry:
    notation = dict(row.extra).get(SUPERTAG)
    if not notation or row.head == BLANK:
        raise TagStudioError(f"the word {quoted(row.form)} needs both a head and a supertag.")
    attachment = Attachment(int(row.head), _label(row))
    return Entry(escape(row.form), _pos(row), read_supertag(notation), attachment)


def _label(row: Row) -> str:
    return _LABELS.get(row.deprel.lower(), row.deprel)


def _pos(row: Row) -> str:
    return escape(row.upos if row.xpos == BLANK else row.xpos)


def write(sentence: Sentence, layout: Layout, source: str, rules: HeadRules | None) -> Written:
    derivation, names = writable(sentence, rules), _names(layout)
    spelled = replace(sentence, words=tuple(entry.word for entry in derivation.entries), text=None)
    rows = [
        _row(row, derivation.entry(int(row.id))) if row.is_word else row
        for row in source_rows(spelled, source, names)
    ]
    # Kasai's tools read no comments, but a file that came with some keeps them.
    comments = sentence.comments if source else ()
    text = format_table(comments, rows, names)
    lost = [*unfinished_changes(sentence), *["comments"] * (comments != sentence.comments)]
    if sentence.syntax and sentence.syntax.tree:
        again = read(Passage(text), layout).syntax
        if not again or again.tree != sentence.syntax.tree:
            lost.append("function tags, indices and the brackets that modifiers add")
    return Written(text, tuple(lost))


def _row(row: Row, entry: Entry) -> Row:
    label = entry.attachment.label
    if _label(row) != label:
        row = replace(row, deprel=_UNKNOWN if label == UNNUMBERED else label)
    if _pos(row) != entry.pos:
        row = replace(row, upos=entry.pos, xpos=entry.pos)
    extra = dict(row.extra) | {SUPERTAG: str(entry.supertag)}
    return replace(row, head=str(entry.attachment.head), extra=tuple(extra.items()))
