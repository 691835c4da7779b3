"""Taking other people's work out of a blind annotator's copy.

Each state goes together with the revisions that wrote it. To a merge, the copy then looks as if
it had been sent before that work was done, and not as if the work had been deleted in it.
"""

from collections.abc import Set

from sqlalchemy import Connection, Table, select

from tagstudio.store.merging.work import person
from tagstudio.store.serial import from_json
from tagstudio.store.statements import batches, update_rows
from tagstudio.store.tables import analyses, comments, operations, revisions, settings
from tagstudio.store.views import HUMAN_KINDS

_DRAFT = " draft by “"


def draft_prefix(subject: str, annotator: str) -> str:
    """Return how the settings' keys start for one person's unfinished work."""
    return f"{subject}{_DRAFT}{annotator}”/"


def withhold_drafts(connection: Connection, reader: str) -> None:
    is_draft = settings.c.key.contains(_DRAFT)
    is_own = settings.c.key.contains(draft_prefix("", reader), autoescape=True)
    connection.execute(settings.delete().where(is_draft, ~is_own))


def withhold_work(connection: Connection, reader: str, only_here: Set[str] = frozenset()) -> None:
    """Delete others' analyses and comments, and their history, except for these revisions."""
    remarks = set(connection.scalars(select(comments.c.id).where(comments.c.author != reader)))
    remarks -= {
        row.subject_id
        for row in connection.execute(select(revisions).filter_by(subject=comments.name))
        if row.id in only_here
    }
    gone, left = {}, set()
    for row in connection.execute(select(revisions)):
        is_analysis = row.layer is not None and person(from_json(row.after)["author"]) != reader
        if (is_analysis and row.id not in only_here) or row.subject_id in remarks:
            gone[row.id] = row.operation_id
        else:
            left.add(row.operation_id)
    human = select(analyses).where(analyses.c.kind.in_(HUMAN_KINDS))
    work = {
        row.id
        for row in connection.execute(human)
        if person(row.author) != reader and row.revision_id not in only_here
    }
    _delete(connection, comments, remarks)
    attached = connection.execute(select(comments.c.id, comments.c.analysis_id)).all()
    loosened = [{"id": id, "analysis_id": None} for id, analysis in attached if analysis in work]
    update_rows(connection, comments, loosened)
    _delete(connection, analyses, work)
    _delete(connection, revisions, gone.keys())

    # A description such as "Relabel NP as NX" gives the work away too.
    revised = set(gone.values())
    emptied = revised - left
    undoing = connection.execute(select(operations).where(operations.c.target_id.is_not(None)))
    aimed = [(row.id, row.target_id) for row in undoing]
    emptied -= {target for id, target in aimed if id not in emptied}
    _delete(connection, operations, emptied & {id for id, _ in aimed})
    _delete(connection, operations, emptied)
    # Half an edit cannot be undone.
    update_rows(connection, operations, [{"id": id, "stack": None} for id in revised - emptied])


def _delete(connection: Connection, table: Table, ids: Set[str]) -> None:
    for batch in batches(ids):
        connection.execute(table.delete().where(table.c.id.in_(batch)))
