"""One of the two projects in a merge, and the part of its history that the other lacks."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable

from sqlalchemy import Connection, Table, select

from tagstudio.store.operation import POSITIONS
from tagstudio.store.rows import Row
from tagstudio.store.serial import from_json
from tagstudio.store.statements import rows_where
from tagstudio.store.tables import analyses, operations, revisions

Touch = tuple[str, str]  # a revision's id, which rises with time, and its author


class Side:
    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self.known: set[str] = set(connection.scalars(select(revisions.c.id)))
        logged = connection.execute(select(operations).order_by(operations.c.number))
        self.operations: dict[str, Row] = {row["id"]: dict(row) for row in logged.mappings()}
        self._touches: dict[tuple[str, str], list[Touch]] = defaultdict(list)

    def compare(self, other: Side) -> None:
        """Note the columns changed by edits that the other side lacks, unless they were undone."""
        undone = {
            row["target_id"]: row["action"] == "undo"
            for row in self.operations.values()
            if row["target_id"] and row["target_id"] not in other.operations
        }
        plain = select(revisions).where(revisions.c.subject.not_in([analyses.name, POSITIONS]))
        for revision in self.connection.execute(plain):
            operation = self.operations[revision.operation_id]
            is_undone = undone.get(operation["target_id"] or operation["id"])
            if revision.id not in other.known and not is_undone:
                for column in from_json(revision.after):
                    touch = revision.id, operation["author"]
                    self._touches[revision.subject_id, column].append(touch)

    def touches(self, ids: Iterable[str], columns: Iterable[str]) -> list[Touch]:
        return [t for id in ids for column in columns for t in self._touches.get((id, column), ())]

    def stamps(self, table: Table) -> set[tuple[str, float]]:
        query = select(table.c.id, table.c.changed_at)
        return {(id, changed_at) for id, changed_at in self.connection.execute(query)}

    def of_sentences(self, table: Table, ids: Iterable[str]) -> dict[str, list[Row]]:
        found = defaultdict(list)
        for row in rows_where(self.connection, table.c.sentence_id, ids):
            found[row["sentence_id"]].append(row)
        return found


def differing(ours: Side, theirs: Side, table: Table) -> list[str]:
    """Return the ids of their rows that we lack, or hold in another state."""
    return sorted(id for id, _ in theirs.stamps(table) - ours.stamps(table))


def blend(ours: Side, theirs: Side, mine: Row | None, other: Row) -> Row:
    """Merge two states of a row. Each column comes from the side that changed it last."""
    if mine is None:
        return other

    def last(side: Side, column: str) -> Touch:
        return max(side.touches([other["id"]], [column]), default=("", ""))

    return mine | {name: other[name] for name in other if last(theirs, name) > last(ours, name)}
