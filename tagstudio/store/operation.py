"""The one write path: every change to a row is stored with its history entry."""

from __future__ import annotations

import time
from collections.abc import Mapping, Sequence

from sqlalchemy import Connection, Table

from tagstudio.store.rows import Row, analysis_key, new_id
from tagstudio.store.serial import to_json
from tagstudio.store.statements import batches, insert_rows, rows_by_id, rows_where, update_rows
from tagstudio.store.tables import analyses, assignments, revisions, sentences
from tagstudio.store.views import HUMAN_KINDS

POSITIONS = "positions"  # the subject of a shift, which is one revision however many it moves
# A revision holds all of a person's analysis, so that it can be read without those before it.
_STATE = "layer", "kind", "author", "tokenization_id", "status", "value", "removed"


class Operation:
    """An entry in history, through which rows are changed within one transaction."""

    def __init__(self, connection: Connection, id: str, sentence_id: str | None) -> None:
        self.connection, self.id, self.sentence_id = connection, id, sentence_id

    def create(self, table: Table, *rows: Row) -> None:
        made = [self._revision(table, row, {"removed": True}, {"removed": False}) for row in rows]
        stamped = [row | _stamp(table, each) for row, each in zip(rows, made, strict=True)]
        insert_rows(self.connection, table, stamped)
        insert_rows(self.connection, revisions, made)

    def revise(self, table: Table, id: str, changes: Row) -> None:
        self.revise_many(table, {id: changes})

    def revise_many(self, table: Table, changes: Mapping[str, Row]) -> None:
        """Change the columns given for each id, passing over rows that do not exist."""
        made, updates = [], []
        for id, current in rows_by_id(self.connection, table, changes).items():
            after = {name: value for name, value in changes[id].items() if current[name] != value}
            if after:
                before = {name: current[name] for name in after}
                made.append(self._revision(table, current | after, before, after))
                marks = {"id": id, "version": current["version"] + 1, "changed_at": time.time()}
                updates.append(after | marks | _stamp(table, made[-1]))
        update_rows(self.connection, table, updates)
        insert_rows(self.connection, revisions, made)

    def put(self, table: Table, rows: Sequence[Row], columns: Sequence[str]) -> None:
        """Create the rows, or revise these columns of those whose id is already there."""
        held = rows_by_id(self.connection, table, [row["id"] for row in rows])
        self.create(table, *[row for row in rows if row["id"] not in held])
        changes = {row["id"]: {name: row[name] for name in columns} for row in rows}
        self.revise_many(table, {id: changes[id] for id in held})

    def put_analyses(self, rows: Sequence[Row]) -> None:
        """Store analyses, each in place of any with the same key."""
        for batch in batches({analysis_key(row): row for row in rows}.values()):
            ids = {row["sentence_id"] for row in batch}
            held = rows_where(self.connection, analyses.c.sentence_id, ids)
            existing = {analysis_key(row): row["id"] for row in held}
            keyed = [row | {"id": existing.get(analysis_key(row), row["id"])} for row in batch]
            self.put(analyses, keyed, ["removed", "status", "value"])

    def shift(self, document_id: str, beyond: int, by: int) -> None:
        """Move the sentences after a position, before filling a gap or after leaving one."""
        later = sentences.update().where(
            sentences.c.document_id == document_id,
            sentences.c.position > beyond,
            ~sentences.c.removed,
        )
        self.connection.execute(later.values(position=sentences.c.position + by))
        back, forth = {"beyond": beyond + by, "by": -by}, {"beyond": beyond, "by": by}
        insert_rows(self.connection, revisions, [self._entry(POSITIONS, document_id, back, forth)])

    def _revision(self, table: Table, row: Row, before: Row, after: Row) -> Row:
        details = {}
        if table is analyses or table is assignments:
            details["sentence_id"] = row["sentence_id"]
        if table is analyses and row["kind"] in HUMAN_KINDS:
            after = {name: row[name] for name in _STATE}
            details |= {"layer": row["layer"], "status": None if row["removed"] else row["status"]}
        return self._entry(table.name, row["id"], before, after) | details

    def _entry(self, subject: str, id: str, before: Row, after: Row) -> Row:
        return {
            "id": new_id(),
            "operation_id": self.id,
            "sentence_id": self.sentence_id,
            "subject": subject,
            "subject_id": id,
            "layer": None,
            "status": None,
            "before": to_json(before),
            "after": to_json(after),
        }


def _stamp(table: Table, revision: Row) -> Row:
    return {"revision_id": revision["id"]} if table is analyses else {}
