"""Who annotates what, and who does so without seeing anybody else's work."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from sqlalchemy import Connection, exists, select, union

from tagstudio.model.errors import EditRefused
from tagstudio.store.operation import Operation
from tagstudio.store.queries import list_documents
from tagstudio.store.rows import Row, derived_id, fresh
from tagstudio.store.tables import analyses, annotators, assignments, revisions, sentences
from tagstudio.store.views import HUMAN_KINDS, Assignment


def clean_name(name: str) -> str:
    if not (name := " ".join(name.split())):
        raise EditRefused("An annotator needs a name.")
    return name


def names(connection: Connection) -> list[str]:
    workers = select(analyses.c.author).where(analyses.c.kind.in_(HUMAN_KINDS), ~analyses.c.removed)
    # People's analyses all have a history, whose index spares reading the rest of the project.
    workers = workers.where(analyses.c.sentence_id.in_(select(revisions.c.sentence_id)))
    assigned = select(assignments.c.annotator).where(~assignments.c.removed)
    listed = select(annotators.c.name).where(annotators.c.blind, ~annotators.c.removed)
    return sorted(connection.scalars(union(workers, assigned, listed)))


def blind_names(connection: Connection) -> list[str]:
    blind = select(annotators.c.name).where(annotators.c.blind, ~annotators.c.removed)
    return sorted(connection.scalars(blind))


def set_blind(operation: Operation, names: Iterable[str], blind: bool) -> None:
    rows = [fresh() | {"id": derived_id(name), "name": name, "blind": blind} for name in names]
    operation.put(annotators, rows, ["blind", "removed"])


def assign(operation: Operation, shares: Mapping[str, Iterable[str]], removed: bool) -> None:
    rows: list[Row] = [
        fresh() | {"id": derived_id(id, name), "sentence_id": id, "annotator": name}
        for name, ids in shares.items()
        for id in dict.fromkeys(ids)
    ]
    if removed:
        operation.revise_many(assignments, {row["id"]: {"removed": True} for row in rows})
    else:
        operation.put(assignments, rows, ["removed"])


def list_assignments(connection: Connection, annotator: str | None) -> list[Assignment]:
    own = exists().where(
        analyses.c.sentence_id == assignments.c.sentence_id,
        analyses.c.author == assignments.c.annotator,
        analyses.c.kind.in_(HUMAN_KINDS),
        ~analyses.c.removed,
    )
    started, unfinished = own.label("started"), own.where(analyses.c.status != "accepted")
    query = (
        select(assignments, sentences.c.document_id, sentences.c.position)
        .add_columns(started, unfinished.label("unfinished"))
        .join(sentences, sentences.c.id == assignments.c.sentence_id)
        .where(~assignments.c.removed, ~sentences.c.removed)
    )
    if annotator is not None:
        query = query.where(assignments.c.annotator == annotator)
    firsts = {document.id: document.first for document in list_documents(connection)}
    found = [
        Assignment(
            row.sentence_id,
            firsts[row.document_id] + row.position,
            row.annotator,
            "in progress" if row.unfinished else "accepted" if row.started else "new",
        )
        for row in connection.execute(query)
        if row.document_id in firsts
    ]
    return sorted(found, key=lambda each: (each.number, each.annotator))
