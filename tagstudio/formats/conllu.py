"""CoNLL-U, with multiword tokens, empty nodes and Plus columns; and its ancestor CoNLL-X."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from tagstudio.formats import derivation
from tagstudio.formats.columns import (
    STANDARD,
    Table,
    bare_rows,
    cells_of,
    format_table,
    read_table,
    rows_fault,
)
from tagstudio.formats.comments import CONLLU, conllu_comments
from tagstudio.formats.records import Layout, Passage, Unwritable, Written
from tagstudio.model.dependencies import BLANK, Dependencies, Row
from tagstudio.model.limits import MAX_RECORD_BYTES, MAX_TOKENS
from tagstudio.model.sentence import Sentence

if TYPE_CHECKING:
    from tagstudio.tag import HeadRules

CONLLX = (*STANDARD[:8], "PHEAD", "PDEPREL")


def _names(layout: Layout) -> Sequence[str]:
    return layout.columns.split() or (CONLLX if layout.format == "conllx" else STANDARD)


def read(passage: Passage, layout: Layout) -> Sentence:
    if not layout.columns and derivation.is_derivation(passage.text):
        return derivation.read(passage, layout)
    return sentence_of(read_table(passage, _names(layout)))


def sentence_of(table: Table) -> Sentence:
    sentence = Sentence(
        tuple([row.form for row in table.words]),
        CONLLU.value(table.comments, "text"),
        CONLLU.value(table.comments, "sent_id"),
        table.comments,
    )
    if all(row.head == BLANK for row in table.rows) and (
        all(row.is_word and row == Row(row.id, row.form) for row in table.rows)
        or table.rows == bare_rows(sentence)
    ):
        return sentence
    return replace(sentence, dependencies=Dependencies(table.rows))


def write(sentence: Sentence, layout: Layout, source: str, rules: HeadRules | None) -> Written:
    """Write the dependencies or, for want of any, the derivation or the bare words."""
    if not sentence.words:
        raise Unwritable("it has no words.")
    names = _names(layout)
    if sentence.dependencies:
        rows = sentence.dependencies.rows
    elif sentence.syntax and names == STANDARD:
        return derivation.write(sentence, layout, source, rules)
    elif sentence.syntax:
        rows = derivation.arc_rows(sentence, derivation.writable(sentence, rules))
    else:
        rows = bare_rows(sentence if "MISC" in names else replace(sentence, text=None))
    lost = []
    if layout.format == "conllx":
        # CoNLL-X has no comments, but a file that came with some keeps them.
        comments = list(sentence.comments) if source else []
        lost += ["comments"] * (len(comments) < len(sentence.comments))
        lost += ["multiword tokens"] * any("-" in row.id for row in rows)
        lost += ["empty nodes"] * any("." in row.id for row in rows)
        rows = tuple(row for row in rows if row.is_word)
    else:
        comments = conllu_comments(sentence, fresh=not source)
    return Written(format_table(comments, rows, names), (*lost, *columns_lost(rows, names)))


def columns_lost(rows: Sequence[Row], names: Sequence[str]) -> list[str]:
    unusual = rows if names != STANDARD else [row for row in rows if row.extra]
    filled = {name for row in unusual for name, cell in cells_of(row).items() if cell != BLANK}
    return [f"column {name}" for name in sorted(filled - {"ID", *names}) if not name.isdigit()]


def surely_reads_back(sentence: Sentence, text: str) -> bool:
    """Whether a fresh record of plain CoNLL-U is sound. This costs a fraction of reading it."""
    rows = sentence.dependencies.rows if sentence.dependencies else ()
    return (
        len(sentence.layers) == 1
        and 0 < len(rows) <= MAX_TOKENS
        and rows[-1].id == str(len(sentence.words))
        and rows[-1].head != BLANK
        and len(text) < MAX_RECORD_BYTES // 4
        and "\r" not in text
        and text.count("\n") - text.count("\n#") + (text[0] != "#") == len(rows)
        and not derivation.is_derivation(text)
        and not rows_fault(rows)
    )
