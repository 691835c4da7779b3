"""Replacing a broken record by new text, which may hold one record, several, or none."""

import re
from collections.abc import Sequence
from dataclasses import replace

from tagstudio.formats import Record, encode, read_record
from tagstudio.formats.registry import format_named
from tagstudio.store import spacing
from tagstudio.store.operation import Operation
from tagstudio.store.rows import Batch
from tagstudio.store.tables import sentences, tokenizations
from tagstudio.store.views import SentenceView


def read_mended(view: SentenceView, source: str) -> list[Record]:
    """Read retyped text as its file would, or raise the first problem that it still has."""
    home, text = view.document, re.sub(r"\r\n?", "\n", source)
    encode(text, home.layout)  # refuse now what could not be exported
    records, done = [], 0
    for start, end in format_named(home.layout.format).split(text, home.layout):
        before, piece = (
            part.replace("\n", home.layout.newline) for part in (text[done:start], text[start:end])
        )
        line = view.line + text.count("\n", 0, start)
        record = read_record(piece, home.layout, home.origin or home.name, line)
        if record.problem:
            raise record.problem
        records.append(replace(record, before=before))
        done = end
    return records


def mend(operation: Operation, view: SentenceView, records: Sequence[Record]) -> None:
    connection, home = operation.connection, view.document.id
    if not records:
        spacing.close_gap(operation, view)
        return
    if growth := len(records) - 1:
        spacing.resize(operation, home, view.position, growth)
    first, *others = records
    batch = Batch()
    columns = batch.content(view.id, first) | {
        "before": view.before + first.before.lstrip("\r\n"),
        "after": "" if others else view.after,
    }
    operation.revise(sentences, view.id, columns)
    for offset, record in enumerate(others, 1):
        ending = view.after if offset == len(others) else ""
        row = batch.add(home, view.position + offset, replace(record, after=ending))
        operation.create(sentences, row)
    connection.execute(tokenizations.insert(), batch.tokenizations)
    operation.put_analyses(batch.analyses)
