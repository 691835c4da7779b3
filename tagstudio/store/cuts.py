"""Passages that annotators have cut into different tokens or sentences, and settling on one."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable

from sqlalchemy import Connection, select

from tagstudio.store import spacing
from tagstudio.store.operation import Operation
from tagstudio.store.queries import AnyRow, tokenization_for, views_by_id
from tagstudio.store.rows import analysis_row, heading_columns
from tagstudio.store.serial import from_json
from tagstudio.store.tables import analyses, comments, revisions, sentences, tokenizations
from tagstudio.store.views import HUMAN_KINDS, Cut, SentenceView

COLUMNS = {"removed", "tokenization_id", "kept"}  # those that say how a row is read


def passages(*connections: Connection) -> dict[str, frozenset[str]]:
    """Map each row that has been recut to all those that splits and joins have tied it to."""
    together = defaultdict(set)
    recuts = select(revisions).filter_by(subject=sentences.name)
    for connection in connections:
        for revision in connection.execute(recuts):
            if COLUMNS & from_json(revision.after).keys():
                together[revision.operation_id].add(revision.subject_id)
    found: dict[str, frozenset[str]] = {}
    for ids in together.values():
        passage = frozenset(ids).union(*(found.get(id, ()) for id in ids))
        found |= dict.fromkeys(passage, passage)
    return found


def around(connection: Connection, view: SentenceView) -> list[Cut]:
    rows = _rows(connection, view)
    readers = defaultdict(list)
    for name in sorted({name for row in rows for name in from_json(row.kept or "{}")}):
        readers[_reading(rows, name)].append(name)
    cuts = []
    for reading, names in readers.items():
        ids = [row.id for row, tokenization in zip(rows, reading, strict=True) if tokenization]
        cuts.append(Cut(tuple(names), tuple(views_by_id(connection, ids, names[0]))))
    return cuts


def settle(operation: Operation, view: SentenceView, annotator: str) -> str | None:
    """Make one annotator's cut the only one, and return the passage's first sentence."""
    connection, first = operation.connection, None
    for row in _rows(connection, view):
        (theirs,) = views_by_id(connection, [row.id], annotator)
        _fit_work(operation, theirs)
        if not theirs.is_absent:
            first = first or row.id
            columns = {"tokenization_id": theirs.tokenization, "kept": None}
            folded = heading_columns(theirs.bare)["folded"] if theirs.tokenization else row.folded
            operation.revise(sentences, row.id, columns | {"folded": folded})
            continue
        spacing.close_gap(operation, theirs, is_joined=first is not None)
        if first:
            move_comments(operation, row.id, first)
    return first


def _fit_work(operation: Operation, chosen: SentenceView) -> None:
    """People's analyses of other words are withdrawn, and those of the same words move over."""
    elsewhere = (
        select(analyses, tokenizations.c.words)
        .join(tokenizations, tokenizations.c.id == analyses.c.tokenization_id)
        .where(analyses.c.sentence_id == chosen.id, analyses.c.kind.in_(HUMAN_KINDS))
        .where(analyses.c.tokenization_id != chosen.tokenization, ~analyses.c.removed)
    )
    rows = operation.connection.execute(elsewhere).all()
    operation.revise_many(analyses, {row.id: {"removed": True} for row in rows})
    moved = [
        analysis_row(chosen.id, chosen.tokenization, r.layer, r.value, r.kind, r.author, r.status)
        for r in rows
        if chosen.tokenization and tuple(from_json(r.words)) == chosen.bare.words
    ]
    operation.put_analyses(moved)


def move_comments(operation: Operation, old: str, new: str) -> None:
    remarks = select(comments.c.id).filter_by(sentence_id=old, removed=False)
    ids = operation.connection.scalars(remarks).all()
    operation.revise_many(comments, {id: {"sentence_id": new} for id in ids})


def _rows(connection: Connection, view: SentenceView) -> list[AnyRow]:
    ids = passages(connection).get(view.id, [view.id])
    listed = select(sentences).where(sentences.c.id.in_(ids), ~sentences.c.removed)
    return list(connection.execute(listed.order_by(sentences.c.position)))


def _reading(rows: Iterable[AnyRow], name: str) -> tuple[str | None, ...]:
    return tuple(tokenization_for(name, row.tokenization_id, row.kept) for row in rows)
