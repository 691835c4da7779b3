"""Storing many records or analyses at once. They replace no work."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice

from sqlalchemy import Connection, bindparam, select

from tagstudio.formats import Document
from tagstudio.model.labels import Census
from tagstudio.model.sentence import Layer, LayerValue, Sentence
from tagstudio.store import history, labels
from tagstudio.store.database import Database
from tagstudio.store.edits import last_position
from tagstudio.store.errors import StoreError
from tagstudio.store.rows import (
    Batch,
    Row,
    analysis_row,
    document_row,
    encode_value,
    heading_columns,
    text_columns,
)
from tagstudio.store.serial import from_json
from tagstudio.store.statements import BATCH_SIZE, insert_rows
from tagstudio.store.tables import ANALYSIS_KEY, analyses, documents, sentences, tokenizations
from tagstudio.store.views import Kind, SentenceView

ABANDONED_AFTER_SECONDS = 600  # a running import touches its documents with every batch


class Staging:
    """Documents being imported, in short transactions, hidden until `reveal`."""

    def __init__(self, database: Database, annotator: str) -> None:
        self._database, self._annotator = database, annotator
        self._names: dict[str, str] = {}
        self._census = Census()

    def add(self, document: Document, origin: str) -> None:
        row: Row = document_row(document.name, origin, document.layout) | {"importing": True}
        with self._database.writing() as connection:
            connection.execute(documents.insert(), row)
        self._names[row["id"]] = document.name
        records = enumerate(document.records)
        while True:
            batch = Batch()
            for position, record in islice(records, BATCH_SIZE):
                batch.add(row["id"], position, record)
                for value in record.sentence.layers.values() if record.sentence else ():
                    self._census.add(value)
            if not batch.sentences:
                return
            with self._database.writing() as connection:
                self._touch(connection)
                insert_rows(connection, sentences, batch.sentences)
                insert_rows(connection, tokenizations, batch.tokenizations)
                insert_rows(connection, analyses, batch.analyses)
                _set(connection, row["id"], size=batch.sentences[-1]["position"] + 1)

    def reveal(self) -> None:
        """Show every document, with one commit. Undo hides them, unless they are the first."""
        description = f"Import {', '.join(self._names.values())}"
        with self._database.writing() as connection:
            self._touch(connection)
            if history.is_blank(connection):
                operation = history.log(connection, self._annotator, "load", description)
            else:
                operation = history.begin_edit(connection, self._annotator, description)
            for position, id in enumerate(self._names, last_position(connection) + 1):
                _set(connection, id, importing=False, removed=True, position=position)
                operation.revise(documents, id, {"removed": False})
            labels.record_found(connection, self._annotator, self._census.counts())
            self._database.grown(connection)
        self._names = {}

    def discard(self) -> None:
        for document_id in self._names:
            _discard(self._database, document_id)

    def _touch(self, connection: Connection) -> None:
        mine = documents.update().where(documents.c.id.in_(self._names), ~documents.c.removed)
        if connection.execute(mine.values(changed_at=time.time())).rowcount < len(self._names):
            raise StoreError("The import paused for so long that it was discarded; start it again.")


def discard_abandoned(database: Database) -> None:
    """Delete what was left by imports whose process died."""
    idle = documents.c.importing, documents.c.changed_at < time.time() - ABANDONED_AFTER_SECONDS
    with database.reading() as connection:
        abandoned = connection.scalars(select(documents.c.id).where(*idle)).all()
    for document_id in abandoned:
        _discard(database, document_id)


def _discard(database: Database, document_id: str) -> None:
    hidden = documents.c.id == document_id, documents.c.importing
    some = select(sentences.c.id).where(sentences.c.document_id == document_id).limit(BATCH_SIZE)
    while True:
        with database.writing() as connection:
            # Marking it first stops a paused import from revealing what is left.
            marked = connection.execute(documents.update().where(*hidden).values(removed=True))
            if not marked.rowcount:
                return
            ids = connection.scalars(some).all()
            for column in (analyses.c.sentence_id, tokenizations.c.sentence_id, sentences.c.id):
                connection.execute(column.table.delete().where(column.in_(ids)))
            if not ids:
                connection.execute(documents.delete().where(*hidden))


@dataclass
class Delivery:
    """Analyses from files or a model, encoded ahead of the one transaction that stores them."""

    rows: list[Row] = field(default_factory=list)
    headings: list[Row] = field(default_factory=list)
    texts: list[Row] = field(default_factory=list)
    census: Census = field(default_factory=Census)

    def add(
        self, view: SentenceView, layer: Layer, value: LayerValue, kind: Kind, author: str
    ) -> None:
        encoded = encode_value(layer, value)
        self.rows.append(analysis_row(view.id, view.tokenization, layer, encoded, kind, author))
        if kind == "imported":
            self.census.add(value)

    def lend_heading(self, view: SentenceView, lender: Sentence) -> None:
        """Give an id, comment lines and text to a sentence that has none, such as a bare tree."""
        own = view.bare
        if own.id or own.comments or not (lender.id or lender.comments):
            return
        lent = Sentence(own.words, own.text or lender.text, lender.id, lender.comments)
        self.headings.append({"key": view.id, "changed_at": time.time()} | heading_columns(lent))
        if lent.text != own.text:
            self.texts.append({"key": view.tokenization} | text_columns(lent))


def deliver(connection: Connection, delivery: Delivery) -> int:
    """Store the analyses whose sentence still has the same tokens, and count them."""
    stored = 0
    for start in range(0, len(delivery.rows), BATCH_SIZE):
        stored += _upsert(connection, delivery.rows[start : start + BATCH_SIZE])
    for table, rows in (sentences, delivery.headings), (tokenizations, delivery.texts):
        if rows:
            connection.execute(table.update().where(table.c.id == bindparam("key")), rows)
    return stored


def _upsert(connection: Connection, rows: Sequence[Row]) -> int:
    ids = {row["sentence_id"] for row in rows}
    alive = select(sentences.c.tokenization_id, sentences.c.kept).where(
        sentences.c.id.in_(ids), ~sentences.c.removed
    )
    current = {
        tokenization
        for usual, kept in connection.execute(alive)
        for tokenization in (usual, *from_json(kept or "{}").values())
    }
    key = [analyses.c[name] for name in ANALYSIS_KEY]
    held = connection.execute(select(analyses.c.id, *key).where(analyses.c.sentence_id.in_(ids)))
    existing = {tuple(row[1:]): row.id for row in held}
    wanted = {
        tuple(row[column.name] for column in key): row
        for row in rows
        if row["tokenization_id"] in current
    }
    insert_rows(connection, analyses, [row for name, row in wanted.items() if name not in existing])
    columns = "removed", "changed_at", "value"
    replacements = [
        {"analysis": existing[name]} | {column: row[column] for column in columns}
        for name, row in wanted.items()
        if name in existing
    ]
    if replacements:
        replace = analyses.update().where(analyses.c.id == bindparam("analysis"))
        connection.execute(replace.values(version=analyses.c.version + 1), replacements)
    return len(wanted)


def _set(connection: Connection, document_id: str, **columns: object) -> None:
    connection.execute(documents.update().where(documents.c.id == document_id), columns)
