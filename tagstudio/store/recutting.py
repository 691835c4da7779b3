"""Cutting text into other tokens or other sentences, while colleagues keep the cut they worked on.

Everybody shares one list of rows. A row names its usual tokenisation, and in `kept` the one that
each person involved reads instead. A row without one for its reader has been deleted, or joined
to another, or split off by someone else; it leaves the list once nobody reads it.
"""

from collections.abc import Sequence

from sqlalchemy import Connection, Table, select

from tagstudio.model.sentence import Layer, Sentence
from tagstudio.store import cuts, spacing, staffing
from tagstudio.store.operation import Operation
from tagstudio.store.queries import AnyRow, tokenization_for
from tagstudio.store.rows import (
    Row,
    analysis_row,
    derived_id,
    encode_value,
    fresh,
    heading_columns,
    new_id,
    tokenization_row,
)
from tagstudio.store.serial import from_json, to_json
from tagstudio.store.statements import rows_by_id
from tagstudio.store.tables import analyses, assignments, sentences, tokenizations
from tagstudio.store.views import HUMAN_KINDS, Analysis, Kind, SentenceView, Status


class Recut:
    """One annotator's replacement of some neighbouring sentences."""

    def __init__(self, operation: Operation, annotator: str, views: Sequence[SentenceView]) -> None:
        self._operation, self._annotator, self._views = operation, annotator, views
        self._connection = connection = operation.connection
        self._rows = {view.id: _row(connection, view.id) for view in views}
        workers = select(analyses.c.author).where(
            analyses.c.sentence_id.in_(self._rows),
            analyses.c.kind.in_(HUMAN_KINDS),
            ~analyses.c.removed,
        )
        keepers = (name for row in self._rows.values() for name in from_json(row.kept or "{}"))
        self._others = sorted({*connection.scalars(workers), *keepers} - {annotator})
        # Whoever has kept an older cut changes only their own.
        self._leads = all(self._rows[v.id].tokenization_id == v.tokenization for v in views)

    def replace(self, view: SentenceView, sentence: Sentence) -> None:
        tokenization = self._tokenize(view.id, sentence)
        columns = self._reading(self._rows[view.id], tokenization)
        if self._leads:
            columns["folded"] = heading_columns(sentence)["folded"]
        self._operation.revise(sentences, view.id, columns)
        self._carry_over(view.id, tokenization, sentence, _own(view, self._annotator))

    def id_for(self, second_half: Sentence) -> str:
        return self._unused_id(sentences, self._views[0].id, second_half.words)

    def insert(self, beside: SentenceView, position: int, sentence: Sentence, id: str) -> None:
        """Add a row. The source of the sentence that it is split from shows how to write it."""
        # A UMR record's glosses and document-level annotation belong to the first half only.
        is_like = self._views and beside.document.layout.format != "umr"
        source = beside.source if is_like or beside.source is None else ""
        row = fresh() | heading_columns(sentence) | {"id": id, "source": source}
        row |= spacing.make_room(self._operation, beside, position)
        self._operation.create(sentences, row)
        tokenization = self._tokenize(id, sentence)
        self._operation.revise(
            sentences, id, self._reading(_row(self._connection, id), tokenization)
        )
        self._carry_over(id, tokenization, sentence, [])
        assigned = select(assignments.c.annotator).where(
            assignments.c.sentence_id.in_(self._rows), ~assignments.c.removed
        )
        shares = {name: [id] for name in self._connection.scalars(assigned)}
        staffing.assign(self._operation, shares, removed=False)

    def remove(self, view: SentenceView, joined_to: SentenceView | None) -> None:
        self._withdraw(_own(view, self._annotator))
        columns = self._reading(self._rows[view.id], None)
        if columns["kept"] or columns["tokenization_id"]:
            self._operation.revise(sentences, view.id, columns)
            return
        spacing.close_gap(self._operation, view, is_joined=joined_to is not None)
        if joined_to:
            cuts.move_comments(self._operation, view.id, joined_to.id)

    def _tokenize(self, sentence_id: str, sentence: Sentence) -> str:
        row = tokenization_row(sentence_id, sentence)
        row |= {"author": self._annotator, "comments": to_json(sentence.comments)}
        row["id"] = self._unused_id(
            tokenizations, sentence_id, sentence.words, row["text"], row["comments"]
        )
        self._connection.execute(tokenizations.insert(), row)
        return str(row["id"])

    def _unused_id(self, table: Table, *content: object) -> str:
        """The same cut, made in two copies, gets the same ids, and so merges without conflict."""
        id = derived_id(*content)
        return new_id() if rows_by_id(self._connection, table, [id]) else id

    def _reading(self, row: AnyRow, tokenization: str | None) -> Row:
        """Return the columns that give the annotator a tokenisation and leave others theirs."""
        usual = tokenization if self._leads else row.tokenization_id
        kept = {
            name: tokenization_for(name, row.tokenization_id, row.kept) for name in self._others
        }
        kept[self._annotator] = tokenization
        agreed = set(kept.values()) == {usual}
        return {"tokenization_id": usual, "kept": None if agreed else to_json(kept)}

    def _carry_over(
        self, sentence_id: str, tokenization: str, sentence: Sentence, own: Sequence[Analysis]
    ) -> None:
        """Store a sentence's layers. The annotator's analyses move, so that they keep their ids."""
        unmoved = {(each.layer, each.kind): each for each in own}
        for layer, value in sentence.layers.items():
            encoded = encode_value(layer, value)
            kind, author, status = self._standing(layer, encoded)
            row = analysis_row(sentence_id, tokenization, layer, encoded, kind, author, status)
            if earlier := unmoved.pop((layer, kind), None):
                moved = {name: row[name] for name in ("tokenization_id", "status", "value")}
                self._operation.revise(analyses, earlier.id, moved)
            else:
                self._operation.create(analyses, row)
        self._withdraw(list(unmoved.values()))

    def _standing(self, layer: Layer, encoded: str) -> tuple[Kind, str, Status]:
        """A proposal stays one, and what is unchanged stays as it was. The rest is annotation."""
        sources = [view.shown[layer] for view in self._views if layer in view.shown]
        for source in sources:
            may_stay = not source.is_human or source.author == self._annotator
            unchanged = len(self._views) == 1 and source.encoded == encoded
            if may_stay and (unchanged or all(each.kind == "proposed" for each in sources)):
                return source.kind, source.author, source.status
        is_ruling = any(each.kind == "adjudicated" for each in sources)
        is_flagged = any(each.status == "flagged" for each in sources)
        kind: Kind = "adjudicated" if is_ruling else "annotated"
        return kind, self._annotator, "flagged" if is_flagged else "in progress"

    def _withdraw(self, own: Sequence[Analysis]) -> None:
        for analysis in own:
            self._operation.revise(analyses, analysis.id, {"removed": True})


def unused_label(connection: Connection, document_id: str, label: str) -> str:
    """Return an id for a sentence next to the one with this id: `s7-2`, or else `s7-3`."""
    similar = select(sentences.c.label).where(
        sentences.c.document_id == document_id,
        sentences.c.label.startswith(label, autoescape=True),
        ~sentences.c.removed,
    )
    taken = set(connection.scalars(similar))
    numbered = (f"{label}-{number}" for number in range(2, len(taken) + 3))
    return next(each for each in numbered if each not in taken)


def _own(view: SentenceView, annotator: str) -> list[Analysis]:
    return [a for a in view.analyses + view.deletions if a.is_human and a.author == annotator]


def _row(connection: Connection, id: str) -> AnyRow:
    return connection.execute(select(sentences).filter_by(id=id)).one()
