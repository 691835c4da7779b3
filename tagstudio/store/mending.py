"""Replacing a broken record by new text, which may hold one record, several, or none."""

import re
from collections.abc import Sequence
from dataclasses import replace

from sqlalchemy import select

from tagstudio.formats import Record, encode, read_record
from tagstudio.formats.registry import format_named
from tagstudio.store.edits import put_analysis
from tagstudio.store.history import Operation
from tagstudio.store.rows import Batch
from tagstudio.store.tables import documents, sentences, tokenizations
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
    if growth := len(records) - 1:
        size = connection.execute(select(documents.c.size).filter_by(id=home)).scalar_one()
        operation.shift(home, view.position, growth)
        operation.revise(documents, home, {"size": size + growth})
    if not records:
        _drop(operation, view)
        return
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
    for row in batch.analyses:
        put_analysis(operation, row)


def _drop(operation: Operation, view: SentenceView) -> None:
    """Remove a record, handing a file's header or ending to its neighbour."""
    operation.revise(sentences, view.id, {"removed": True})
    alive = select(sentences).filter_by(document_id=view.document.id, removed=False)
    if following := operation.connection.execute(alive.filter_by(position=view.position)).first():
        before = view.before + following.before.lstrip("\r\n")
        operation.revise(sentences, following.id, {"before": before})
    elif last := operation.connection.execute(alive.filter_by(position=view.position - 1)).first():
        ending = view.before + view.after if view.before.strip() else view.after
        operation.revise(sentences, last.id, {"after": ending})
