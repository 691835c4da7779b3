"""Storing the merged sentences and analyses, and putting the sentences in order."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Mapping, Sequence

from sqlalchemy import select

from tagstudio.store import cuts
from tagstudio.store.merging.sides import Side, blend
from tagstudio.store.merging.work import MergedPassage, Passage
from tagstudio.store.operation import Operation
from tagstudio.store.queries import AnyRow
from tagstudio.store.rows import Row, analysis_key, new_id
from tagstudio.store.statements import batches, insert_rows, rows_by_id, save_rows, update_rows
from tagstudio.store.tables import analyses, documents, sentences, tokenizations
from tagstudio.store.views import HUMAN_KINDS

_HEADING = "label", "comments", "folded"


class TextMerge:
    def __init__(self, ours: Side, theirs: Side) -> None:
        self._ours, self._theirs = ours, theirs
        self.passages = cuts.passages(ours.connection, theirs.connection)
        self.reordered: set[str] = set()  # documents
        self.analysis_ids: dict[str, str] = {}  # ours, for each of theirs
        self.changed: list[tuple[str, str]] = []  # the kind and author of each analysis
        self.diverged: set[str] = set()
        self.recut: set[str] = set()  # sentences that annotators cut differently

    def merge(self, sentence_ids: Iterable[str]) -> None:
        groups = sorted({tuple(sorted(self.passages.get(id, [id]))) for id in sentence_ids})
        for batch in batches(groups):
            ids = [id for group in batch for id in group]
            ours, theirs = (self._read(side, batch, ids) for side in (self._ours, self._theirs))
            held = {id: row for passage in ours for id, row in passage.rows.items()}
            rows, wanted = [], []
            for mine, other in zip(ours, theirs, strict=True):
                merged = MergedPassage(mine, other)
                rows += [self._sentence(id, mine, other, merged) for id in mine.ids]
                wanted += self._analyses(mine.analyses, other.analyses, merged)
                self.diverged |= merged.diverged
            save_rows(self._ours.connection, sentences, rows, held)
            self._add_tokenizations(ids)
            stored = {row["id"]: row for passage in ours for row in passage.analyses}
            changed = save_rows(self._ours.connection, analyses, wanted, stored)
            self.changed += [(row["kind"], row["author"]) for row in changed]

    def _read(self, side: Side, groups: Sequence[Sequence[str]], ids: list[str]) -> list[Passage]:
        rows, work = rows_by_id(side.connection, sentences, ids), side.of_sentences(analyses, ids)
        return [
            Passage(
                side,
                group,
                {id: rows[id] for id in group if id in rows},
                [row for id in group for row in work[id]],
            )
            for group in groups
        ]

    def _sentence(self, id: str, ours: Passage, theirs: Passage, merged: MergedPassage) -> Row:
        mine = ours.rows.get(id)
        other = theirs.rows.get(id) or ours.rows[id]
        row = blend(self._ours, self._theirs, mine, other) | merged.columns(id)
        if row["label"] is None and row["comments"] == "[]" and other["comments"] != "[]":
            row |= {name: other[name] for name in _HEADING}  # lent by a file that they attached
        if mine is None or mine["removed"] != row["removed"]:
            self.reordered.add(row["document_id"])
        if row["kept"] and not row["removed"]:
            self.recut.add(id)
        return row | {"position": (mine or other)["position"]}

    def _analyses(
        self, ours: Sequence[Row], theirs: Sequence[Row], merged: MergedPassage
    ) -> list[Row]:
        """Each key keeps the row that it has here, so that comments and undo still find it."""
        ids = {analysis_key(row): row["id"] for row in ours}
        taken = set(ids.values())
        for key, row in merged.analyses.items():
            if key not in ids:
                ids[key] = new_id() if row["id"] in taken else row["id"]
                taken.add(ids[key])
        for row in theirs:
            if id := ids.get(analysis_key(row), row["id"] in taken and row["id"]):
                self.analysis_ids[row["id"]] = id
        human = [row for row in ours if row["kind"] in HUMAN_KINDS]
        gone = [row for row in human if analysis_key(row) not in merged.analyses]
        rows = [row | {"id": ids[key]} for key, row in merged.analyses.items()]
        return rows + [row | {"removed": True} for row in gone]

    def _add_tokenizations(self, ids: list[str]) -> None:
        mine, other = (
            {
                row["id"]: row
                for rows in side.of_sentences(tokenizations, ids).values()
                for row in rows
            }
            for side in (self._ours, self._theirs)
        )
        connection = self._ours.connection
        insert_rows(connection, tokenizations, [row for id, row in other.items() if id not in mine])
        lent = [
            row for id, row in other.items() if id in mine and row["text"] and not mine[id]["text"]
        ]
        update_rows(connection, tokenizations, lent)


def listing(side: Side, document_id: str) -> list[AnyRow]:
    is_split = (sentences.c.source != "").label("is_split")
    query = select(sentences.c.id, sentences.c.position, sentences.c.line, is_split)
    listed = query.filter_by(document_id=document_id, removed=False)
    return list(side.connection.execute(listed.order_by(sentences.c.position)))


def reorder(
    operation: Operation, document_id: str, before: list[str], theirs: Side, ours: Side
) -> None:
    """Number a document's sentences again, given the ids that we listed before the merge."""
    rows = {row.id: row for row in listing(ours, document_id)}
    their_order = [row.id for row in listing(theirs, document_id)]
    chains = ([id for id in chain if id in rows] for chain in (before, their_order))
    order = _interleave(*chains, rows=rows)
    moved = [{"id": id, "position": at} for at, id in enumerate(order) if rows[id].position != at]
    update_rows(ours.connection, sentences, moved)
    update_rows(ours.connection, documents, [{"id": document_id, "size": len(order)}])
    operation.shift(document_id, len(order), 0)  # so that undo will not trust older positions


def _interleave(*chains: list[str], rows: Mapping[str, AnyRow]) -> list[str]:
    """Merge lists, keeping each one's order. A split-off half comes before an inserted sentence."""
    shared = set(chains[0]).intersection(*chains)
    queues, order = [deque(chain) for chain in chains], dict[str, None]()
    while heads := [queue[0] for queue in queues if queue]:
        own = [id for id in heads if id not in shared]
        first = min(
            own, key=lambda id: (rows[id].line, not rows[id].is_split, id), default=heads[0]
        )
        order[first] = None
        for queue in queues:
            while queue and queue[0] in order:
                queue.popleft()
    return list(order)
