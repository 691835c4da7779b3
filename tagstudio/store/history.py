"""History, and undo and redo along it.

A revision holds the changed columns before and after, so undo needs no inverse operations.
Undo and redo are operations too: they append revisions, and history only grows.
"""

from __future__ import annotations

import time
from collections.abc import Collection
from itertools import groupby
from operator import itemgetter
from typing import Literal

from sqlalchemy import Connection, Executable, bindparam, func, select

from tagstudio.store import cuts
from tagstudio.store.operation import POSITIONS, Operation
from tagstudio.store.queries import AnyRow, tokenization_for
from tagstudio.store.rows import Row, new_id
from tagstudio.store.serial import from_json
from tagstudio.store.statements import rows_by_id
from tagstudio.store.tables import (
    analyses,
    comments,
    documents,
    metadata,
    operations,
    revisions,
    sentences,
)
from tagstudio.store.views import DELETED, HUMAN_KINDS, HistoryEntry, Mark, News, moment

Direction = Literal["undo", "redo"]
Changed = dict[tuple[str, str], Row]  # columns, by table and row
Step = tuple[str, str, Row, Row]  # a table and a row, and the columns to go from and to
_OPPOSITE: dict[Direction, Direction] = {"undo": "redo", "redo": "undo"}


_STACK = select(operations).where(
    operations.c.author == bindparam("author"), operations.c.stack == bindparam("stack")
)
_NEXT = {
    "undo": _STACK.order_by(operations.c.number.desc()).limit(1),
    "redo": _STACK.order_by(operations.c.number).limit(1),
}
_MARK = select(*(select(func.max(t.c.number)).scalar_subquery() for t in (operations, revisions)))
_FORGET_REDO = (
    operations.update()
    .where(operations.c.author == bindparam("person"), operations.c.stack == "redo")
    .values(stack=None)
)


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
    connection.get_execution_options()["logged"].add(operation.id)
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


def news(connection: Connection, since: Mark | None, own: Collection[str]) -> News:
    """Return what other connections have done since a mark, and the mark to ask with next."""
    last_operation, last_revision = connection.execute(_MARK).one()
    mark = last_operation or 0, last_revision or 0
    if since is None or since == mark:
        return News(mark)
    revised = select(revisions.c.operation_id, revisions.c.sentence_id)
    touched = connection.execute(revised.where(revisions.c.number > since[1]).distinct()).all()
    logged = connection.scalars(select(operations.c.id).where(operations.c.number > since[0]))
    theirs = {each for each in (*logged, *(id for id, _ in touched)) if each not in own}
    rows = sorted(rows_by_id(connection, operations, theirs).values(), key=itemgetter("number"))
    entries = tuple(
        HistoryEntry(
            row["id"], moment(row["made_at"]), row["author"], row["action"], row["description"]
        )
        for row in rows
    )
    return News(mark, entries, frozenset(each for id, each in touched if each and id in theirs))


def is_blank(connection: Connection) -> bool:
    return connection.execute(select(operations.c.number).limit(1)).first() is None


def next_edit(connection: Connection, author: str, direction: Direction) -> AnyRow | None:
    return connection.execute(_NEXT[direction], {"author": author, "stack": direction}).first()


def travel(connection: Connection, edit: AnyRow, direction: Direction) -> Changed | None:
    """Undo or redo an edit, and list the rows changed.

    If someone has since changed the same columns, or built on them, take the edit off its stack,
    so that it does not block older ones, and return None.
    """
    steps = _steps(connection, edit.id, direction)
    expected: Changed = {}
    wanted: Changed = {}
    for subject, id, start, end in steps:  # a joined edit revises one row twice
        expected[subject, id] = start | expected.get((subject, id), {})
        wanted[subject, id] = wanted.get((subject, id), {}) | end
    if _is_blocked(connection, edit, expected, wanted):
        _update(connection, edit, stack=None)
        return None
    operation = log(
        connection, edit.author, direction, edit.description, edit.sentence_id, target_id=edit.id
    )
    for subject, run in groupby(steps, key=lambda step: step[0]):
        changes: dict[str, Row] = {}
        for _, id, _, end in run:
            if subject == POSITIONS:
                operation.shift(id, **end)
            else:
                changes[id] = changes.get(id, {}) | end
        if changes:
            operation.revise_many(metadata.tables[subject], changes)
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
    for before in map(from_json, rows.all()):
        if before.get("removed") or "tokenization_id" in before:
            break
        if before.get("value", DELETED) != DELETED:
            values.append(before["value"])
    return values


def _steps(connection: Connection, operation_id: str, direction: Direction) -> list[Step]:
    own = select(revisions).filter_by(operation_id=operation_id).order_by(revisions.c.number)
    steps = [
        (row.subject, row.subject_id, from_json(row.before), from_json(row.after))
        for row in connection.execute(own)
    ]
    if direction == "redo":
        return steps
    return [(subject, id, after, before) for subject, id, before, after in reversed(steps)]


def _is_blocked(connection: Connection, edit: AnyRow, expected: Changed, wanted: Changed) -> bool:
    """Whether going from `expected` to `wanted` would overwrite or hide someone else's work."""
    others = (
        select(analyses.c.id, analyses.c.author, analyses.c.tokenization_id)
        .join(sentences, sentences.c.id == analyses.c.sentence_id)
        .where(analyses.c.kind.in_(HUMAN_KINDS), analyses.c.author != edit.author)
        .where(~analyses.c.removed)
    )
    current = {
        name: rows_by_id(connection, table, [id for subject, id in expected if subject == name])
        for name, table in metadata.tables.items()
        if "removed" in table.c
    }
    theirs: Executable
    for (subject, id), columns in expected.items():
        if subject == POSITIONS:
            theirs = (
                select(revisions.c.id)
                .join(operations)
                .where(
                    revisions.c.subject == POSITIONS,
                    revisions.c.subject_id == id,
                    operations.c.number > edit.number,
                    (operations.c.author != edit.author) | (operations.c.action == "load"),
                )
            )
        elif not columns.items() <= current[subject][id].items():
            return True
        elif subject == sentences.name and wanted[subject, id].keys() & cuts.COLUMNS:
            row = current[subject][id] | wanted[subject, id]
            for work in connection.execute(others.where(sentences.c.id == id)).all():
                read = tokenization_for(work.author, row["tokenization_id"], row["kept"])
                is_hidden = row["removed"] or read != work.tokenization_id
                if is_hidden and (analyses.name, work.id) not in wanted:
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


def _update(connection: Connection, edit: AnyRow, **columns: object) -> None:
    connection.execute(operations.update().where(operations.c.number == edit.number), columns)
