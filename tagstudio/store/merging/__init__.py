"""Merging another copy into a project, in one transaction.

Copies share the ids of all that they had in common, and of each revision, so history tells what
is new to either. `work` merges people's analyses and cuts; other rows take each column's latest.
"""

from collections import Counter
from dataclasses import dataclass

from sqlalchemy import Connection, Table, select

from tagstudio.store import history, tables
from tagstudio.store.edits import last_position
from tagstudio.store.merging import text
from tagstudio.store.merging.shelf import merge_resources
from tagstudio.store.merging.sides import Side, blend, differing
from tagstudio.store.queries import views_by_id
from tagstudio.store.rows import Row
from tagstudio.store.statements import (
    batches,
    insert_rows,
    rows_by_id,
    rows_where,
    save_rows,
    unnumbered,
    update_rows,
)
from tagstudio.store.tables import analyses, comments, documents, revisions, sentences
from tagstudio.store.views import HUMAN_KINDS


@dataclass(frozen=True, slots=True)
class Merged:
    """What a merge added or changed, and the numbers of the sentences left in conflict."""

    analyses: dict[str, int]  # by annotator
    loaded: int  # imported and proposed analyses
    edits: int
    documents: int
    comments: int
    assignments: int
    resources: int
    recut: tuple[int, ...]  # annotators cut these differently
    diverged: tuple[int, ...]  # one annotator changed these differently in each copy
    notes: tuple[str, ...]


def merge(our: Connection, their: Connection, annotator: str, description: str) -> Merged:
    ours, theirs = Side(our), Side(their)
    ours.compare(theirs)
    theirs.compare(ours)
    words = text.TextMerge(ours, theirs)
    edits, worked_on = _add_history(ours, theirs)
    homes, added, notes = _merge_documents(ours, theirs, worked_on)
    before = {id: [row.id for row in text.listing(ours, id)] for id in homes}
    changed = rows_where(their, analyses.c.id, differing(ours, theirs, analyses))
    ids = {row["sentence_id"] for row in changed} | set(differing(ours, theirs, sentences))
    remarks = rows_by_id(their, comments, differing(ours, theirs, comments))
    ids |= {row["sentence_id"] for row in remarks.values()}
    rows = rows_where(their, sentences.c.id, ids)
    words.merge(row["id"] for row in rows if row["document_id"] in homes)
    commented = _merge_comments(ours, theirs, remarks, words)
    assigned = _merge_table(ours, theirs, tables.assignments)
    _merge_table(ours, theirs, tables.annotators)
    texts, doubled = merge_resources(our, their)
    if edits or words.changed or words.reordered:
        operation = history.log(our, annotator, "load", description)
        for id in words.reordered:
            text.reorder(operation, id, before[id], theirs, ours)

    def numbers(ids: set[str]) -> tuple[int, ...]:
        views = (view for some in batches(ids) for view in views_by_id(our, some, annotator))
        return tuple(sorted(view.number for view in views))

    people = Counter(author for kind, author in words.changed if kind in HUMAN_KINDS)
    return Merged(
        analyses=dict(sorted(people.items())),
        loaded=len(words.changed) - people.total(),
        edits=edits,
        documents=added,
        comments=commented,
        assignments=assigned,
        resources=texts,
        recut=numbers(words.recut),
        diverged=numbers(words.diverged),
        notes=(*notes, *doubled),
    )


def _add_history(ours: Side, theirs: Side) -> tuple[int, set[str]]:
    """Return how many edits came, and the sentences they touch. They cannot be undone here."""
    new = [row for id, row in theirs.operations.items() if id not in ours.operations]
    insert_rows(ours.connection, tables.operations, [unnumbered(r) | {"stack": None} for r in new])
    in_order = theirs.connection.scalars(select(revisions.c.id).order_by(revisions.c.number))
    edits, touched = set(), set()
    for ids in batches([id for id in in_order if id not in ours.known]):
        found = rows_by_id(theirs.connection, revisions, ids)
        insert_rows(ours.connection, revisions, [unnumbered(found[id]) for id in ids])
        edits |= {row["operation_id"] for row in found.values()}
        touched |= {row["sentence_id"] for row in found.values() if row["sentence_id"]}
    return sum(theirs.operations[id]["action"] != "load" for id in edits), touched


def _merge_documents(
    ours: Side, theirs: Side, worked_on: set[str]
) -> tuple[set[str], int, list[str]]:
    """Return the ids of their documents, how many are new, and notes. None is ever deleted."""
    whole = select(documents).where(~documents.c.importing).order_by(documents.c.position)
    others = [dict(row) for row in theirs.connection.execute(whole).mappings()]
    held = rows_by_id(ours.connection, documents, [row["id"] for row in others])
    busy = {row["document_id"] for row in rows_where(theirs.connection, sentences.c.id, worked_on)}
    rows: list[Row] = []
    notes, last = [], last_position(ours.connection)
    for other in others:
        if (mine := held.get(other["id"])) is None:
            rows.append(other | {"position": (last := last + 1)})
            continue
        row = blend(ours, theirs, mine, other) | {"size": mine["size"]}
        if row["removed"] and not mine["removed"]:
            row["removed"] = False
            notes.append(f"“{row['name']}” was deleted in the copy, but is kept here.")
        elif row["removed"] and not other["removed"] and row["id"] in busy:
            row["removed"] = False
            notes.append(f"“{row['name']}” had been deleted here, but is back with its new work.")
        rows.append(row)
    save_rows(ours.connection, documents, rows, held)
    added = sum(row["id"] not in held and not row["removed"] for row in rows)
    return {row["id"] for row in rows}, added, notes


def _merge_comments(
    ours: Side, theirs: Side, remarks: dict[str, Row], words: text.TextMerge
) -> int:
    connection = ours.connection
    held = rows_by_id(connection, comments, remarks)
    rows = []
    for id, remark in remarks.items():
        other = remark | {"analysis_id": words.analysis_ids.get(remark["analysis_id"])}
        rows.append(blend(ours, theirs, held.get(id), other))
    changed = save_rows(connection, comments, rows, held)
    # A comment on a sentence that the other side joined to another follows the words.
    for passage in set(words.passages.values()):
        found = sorted(rows_by_id(connection, sentences, passage).values(), key=_by_place)
        gone = [row["id"] for row in found if row["removed"]]
        if not found[0]["removed"]:
            stranded = rows_where(connection, comments.c.sentence_id, gone)
            moves = [{"id": row["id"], "sentence_id": found[0]["id"]} for row in stranded]
            update_rows(connection, comments, moves)
    return len(changed)


def _by_place(row: Row) -> tuple[bool, int]:
    return row["removed"], row["position"]


def _merge_table(ours: Side, theirs: Side, table: Table) -> int:
    others = rows_by_id(theirs.connection, table, differing(ours, theirs, table))
    held = rows_by_id(ours.connection, table, others)
    rows = [blend(ours, theirs, held.get(id), other) for id, other in others.items()]
    return len(save_rows(ours.connection, table, rows, held))
