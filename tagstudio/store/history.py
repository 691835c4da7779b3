"""The one write path: every change to a row is stored with its history entry.

A revision holds the changed columns before and after, so undo needs no inverse operations.
Undo and redo are operations too: they append revisions, and history only grows.
"""

from __future__ import annotations

import json
import time
from collections.abc import Collection
from typing import Literal

from sqlalchemy import Connection, Executable, Table, bindparam, select

from tagstudio.store.queries import AnyRow, tokenization_for
from tagstudio.store.rows import Row, new_id, to_json
from tagstudio.store.tables import (
    analyses,
    comments,
    documents,
    metadata,
    operations,
    revisions,
    sentences,
)
from tagstudio.store.views import DELETED, HUMAN_KINDS

Direction = Literal["undo", "redo"]
Changed = dict[tuple[str, str], Row]  # columns, by table and row
_OPPOSITE: dict[Direction, Direction] = {"undo": "redo", "redo": "undo"}

_POSITIONS = "positions"  # the subject of a shift, which is one revision however many it moves
_HIDING = {"removed", "tokenization_id", "kept"}  # a sentence's columns that can hide its analyses

_STACK = select(operations).where(
    operations.c.author == bindparam("author"), operations.c.stack == bindparam("stack")
)
_NEXT = {
    "undo": _STACK.order_by(operations.c.number.desc()).limit(1),
    "redo": _STACK.order_by(operations.c.number).limit(1),
}
_FORGET_REDO = (
    operations.update()
    .where(operations.c.author == bindparam("person"), operations.c.stack == "redo")
    .values(stack=None)
)


class Operation:
    """An entry in history, through which rows are changed within one transaction."""

    def __init__(self, connection: Connection, id: str, sentence_id: str | None) -> None:
        self.connection, self.id, self.sentence_id = connection, id, sentence_id

    def create(self, table: Table, row: Row) -> None:
        self.connection.execute(table.insert(), row)
        self._record(table.name, row["id"], {"removed": True}, {"removed": False})

    def revise(self, table: Table, id: str, changes: Row) -> None:
        current = _current(self.connection, table, id)
        after = {name: value for name, value in changes.items() if current[name] != value}
        if after:
            stamp = {"version": current["version"] + 1, "changed_at": time.time()}
            self.connection.execute(table.update().where(table.c.id == id), after | stamp)
            self._record(table.name, id, {name: current[name] for name in after}, after)

    def shift(self, document_id: str, beyond: int, by: int) -> None:
        """Move the sentences after a position, to make room or close a gap. Do this first."""
        later = sentences.update().where(
            sentences.c.document_id == document_id,
            sentences.c.position > beyond,
            ~sentences.c.removed,
        )
        self.connection.execute(later.values(position=sentences.c.position + by))
        back, forth = {"beyond": beyond + by, "by": -by}, {"beyond": beyond, "by": by}
        self._record(_POSITIONS, document_id, back, forth)

    def _record(self, subject: str, id: str, before: Row, after: Row) -> None:
        row = {
            "id": new_id(),
            "operation_id": self.id,
            "sentence_id": self.sentence_id,
            "subject": subject,
            "subject_id": id,
            "before": to_json(before),
            "after": to_json(after),
        }
        self.connection.execute(revisions.insert(), row)


def log(
    connection: Connection,
    author: str,
    action: str,
    description: str,
    sentence_id: str | None = None,
    **columns: object,
) -> Operation:
    """Add an entry that is not on the undo stack, unless `columns` puts it there."""
    operation = Operation(connection, new_id(), sentence_id)
    row = {
        "id": operation.id,
        "author": author,
        "action": action,
        "description": description,
        "made_at": time.time(),
        "sentence_id": sentence_id,
    }
    connection.execute(operations.insert(), row | columns)
    return operation


def begin_edit(
    connection: Connection,
    author: str,
    description: str,
    sentence_id: str | None = None,
    is_exported: bool = True,
) -> Operation:
    """Start an operation that its author can undo."""
    connection.execute(_FORGET_REDO, {"person": author})
    since = time.time() if sentence_id and is_exported else None
    return log(
        connection, author, "edit", description, sentence_id, stack="undo", unexported_since=since
    )


def rejoin(connection: Connection, author: str, sentence_id: str) -> Operation | None:
    """Reopen the author's latest edit of a sentence, if it has not been undone."""
    edits = select(revisions.c.operation_id).where(revisions.c.sentence_id == sentence_id)
    latest = _NEXT["undo"].where(operations.c.id.in_(edits))
    edit = connection.execute(latest, {"author": author, "stack": "undo"}).first()
    if edit is None:
        return None
    connection.execute(_FORGET_REDO, {"person": author})
    _update(connection, edit, unexported_since=time.time())
    return Operation(connection, edit.id, sentence_id)


def is_blank(connection: Connection) -> bool:
    return connection.execute(select(operations.c.number).limit(1)).first() is None


def next_edit(connection: Connection, author: str, direction: Direction) -> AnyRow | None:
    return connection.execute(_NEXT[direction], {"author": author, "stack": direction}).first()


def travel(connection: Connection, edit: AnyRow, direction: Direction) -> Changed | None:
    """Undo or redo an edit, and list the rows changed.

    If someone has since changed the same columns, or built on them, take the edit off its stack,
    so that it does not block older ones, and return None.
    """
    before, after = _net_effect(connection, edit.id)
    expected, wanted = (after, before) if direction == "undo" else (before, after)
    if _is_blocked(connection, edit, expected, wanted):
        _update(connection, edit, stack=None)
        return None
    operation = log(
        connection, edit.author, direction, edit.description, edit.sentence_id, target_id=edit.id
    )
    for (subject, id), columns in wanted.items():
        if subject == _POSITIONS:
            operation.shift(id, **columns)
        else:
            operation.revise(metadata.tables[subject], id, columns)
    # Taking back an unexported edit returns to what was exported; an exported one departs from it.
    is_exported = edit.sentence_id and any(table != comments.name for table, _ in wanted)
    departs = is_exported and edit.unexported_since is None
    since = time.time() if departs else None
    _update(connection, edit, stack=_OPPOSITE[direction], unexported_since=since)
    return wanted


def mark_exported(
    connection: Connection, document_ids: list[str], started: float, excepted: Collection[str]
) -> None:
    edits = connection.execute(
        select(operations.c.number, operations.c.sentence_id)
        .join(sentences, sentences.c.id == operations.c.sentence_id)
        .where(operations.c.unexported_since <= started, sentences.c.document_id.in_(document_ids))
    )
    if done := [{"edit": edit.number} for edit in edits if edit.sentence_id not in excepted]:
        exported = operations.update().where(operations.c.number == bindparam("edit"))
        connection.execute(exported.values(unexported_since=None), done)


def earlier_values(connection: Connection, sentence_id: str, analysis_id: str) -> list[str]:
    """Return an analysis's encoded values before each edit still in force, newest first."""
    rows = connection.scalars(
        select(revisions.c.before)
        .join(operations, operations.c.id == revisions.c.operation_id)
        .where(revisions.c.sentence_id == sentence_id, revisions.c.subject_id == analysis_id)
        .where(operations.c.stack == "undo")
        .order_by(revisions.c.number.desc())
    )
    values = []
    for before in map(json.loads, rows.all()):
        if before.get("removed") or "tokenization_id" in before:
            break
        if before.get("value", DELETED) != DELETED:
            values.append(before["value"])
    return values


def _net_effect(connection: Connection, operation_id: str) -> tuple[Changed, Changed]:
    """Merge an operation's revisions, as a joined edit revises one row twice."""
    before: Changed = {}
    after: Changed = {}
    own = select(revisions).where(revisions.c.operation_id == operation_id)
    for revision in connection.execute(own.order_by(revisions.c.number)).all():
        key = revision.subject, revision.subject_id
        before[key] = json.loads(revision.before) | before.get(key, {})
        after[key] = after.get(key, {}) | json.loads(revision.after)
    return before, after


def _is_blocked(connection: Connection, edit: AnyRow, expected: Changed, wanted: Changed) -> bool:
    """Whether going from `expected` to `wanted` would overwrite or hide someone else's work."""
    others = (
        select(analyses.c.author, analyses.c.tokenization_id)
        .join(sentences, sentences.c.id == analyses.c.sentence_id)
        .where(analyses.c.kind.in_(HUMAN_KINDS), analyses.c.author != edit.author)
        .where(~analyses.c.removed)
    )
    theirs: Executable
    for (subject, id), columns in expected.items():
        if subject == _POSITIONS:
            theirs = (
                select(revisions.c.id)
                .join(operations)
                .where(
                    revisions.c.subject == _POSITIONS,
                    revisions.c.subject_id == id,
                    operations.c.number > edit.number,
                    operations.c.author != edit.author,
                )
            )
        elif not columns.items() <= _current(connection, metadata.tables[subject], id).items():
            return True
        elif subject == sentences.name and wanted[subject, id].keys() & _HIDING:
            row = _current(connection, sentences, id) | wanted[subject, id]
            for author, tokenization in connection.execute(others.where(sentences.c.id == id)):
                read = tokenization_for(author, row["tokenization_id"], row["kept"])
                if row["removed"] or read != tokenization:
                    return True
            continue
        elif subject == documents.name and wanted[subject, id].get("removed"):
            since = analyses.c.changed_at > edit.made_at
            theirs = others.where(sentences.c.document_id == id, since)
        else:
            continue
        if connection.execute(theirs).first():
            return True
    return False


def _current(connection: Connection, table: Table, id: str) -> Row:
    return dict(connection.execute(select(table).where(table.c.id == id)).mappings().one())


def _update(connection: Connection, edit: AnyRow, **columns: object) -> None:
    connection.execute(operations.update().where(operations.c.number == edit.number), columns)
