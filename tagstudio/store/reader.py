"""Everything that can be asked of a project. Looking changes nothing."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from typing import Any, TypeVar

from sqlalchemy import ColumnElement, Select, case, exists, func, select

from tagstudio.addresses import shown
from tagstudio.model.errors import TagStudioError
from tagstudio.model.sentence import Layer
from tagstudio.store import queries, staffing, streaming, tables, versions
from tagstudio.store.history import Direction, earlier_values, is_blank, next_edit
from tagstudio.store.recutting import unused_label
from tagstudio.store.shelf import ProjectShelf
from tagstudio.store.tables import analyses, operations, revisions
from tagstudio.store.views import (
    HUMAN_KINDS,
    Activity,
    Analysis,
    Assignment,
    Comment,
    Contribution,
    DocumentInfo,
    Found,
    HistoryEntry,
    Kind,
    SentenceRow,
    SentenceView,
    Status,
    Version,
    moment,
)

Query = TypeVar("Query", bound="Select[*tuple[Any, ...]]")
_PAGE = 500  # sentences read in one transaction, which writers must wait for


class ProjectReader(ProjectShelf):
    """The reading half of `Project`. Sentences are numbered from 1, across all documents."""

    _onlooker = ""  # who is really reading, if that is not the annotator

    def documents(self) -> list[DocumentInfo]:
        with self._database.reading() as connection:
            return queries.list_documents(connection)

    def is_blank(self) -> bool:
        """Whether nothing has ever been imported or typed, not even to be deleted again."""
        with self._database.reading() as connection:
            return is_blank(connection)

    def is_unused(self) -> bool:
        """Whether it has no document at all, not even one that another process is importing."""
        with self._database.reading() as connection:
            return connection.execute(select(tables.documents.c.id).limit(1)).first() is None

    def count(self) -> int:
        return sum(document.size for document in self.documents())

    def seen_by(self, annotator: str) -> ProjectReader:
        """Return the project with another annotator's tokens and work first, while this is open.

        What its views hide depends on whether we are blind, not on whether they are.
        """
        theirs = ProjectReader(self._database, annotator)
        theirs._onlooker = self.annotator
        return theirs

    def matches(self, containing: str) -> list[int]:
        """Return the numbers of the sentences containing a text, in any case."""
        return [number for page in self.matching(containing) for number in page]

    def matching(self, containing: str) -> Iterator[list[int]]:
        """Yield `matches` in parts, which may be empty, and each of which is quick to find."""
        return streaming.numbers(self._database, self.documents(), containing, self.annotator)

    def commented(self) -> set[int]:
        with self._database.reading() as connection:
            return queries.commented(connection, self.annotator)

    def rows(self, offset: int, limit: int) -> list[SentenceRow]:
        """Return a page of the sentence list, whose `offset` counts from 0."""
        return self.rows_of(range(offset + 1, offset + limit + 1))

    def rows_of(self, numbers: Sequence[int]) -> list[SentenceRow]:
        views = list(self.numbered(numbers))
        with self._database.reading() as connection:
            return queries.as_rows(connection, views, self.annotator)

    def view(self, sentence: int | str) -> SentenceView:
        """Return a sentence, given its number or its id."""
        found = self.numbered([sentence]) if isinstance(sentence, int) else self.views([sentence])
        for view in found:
            return view
        raise TagStudioError(
            f"{shown(self.path)} has no sentence {sentence}; it has {self.count():,}."
        )

    def views(
        self, ids: Sequence[str] | None = None, documents: Sequence[DocumentInfo] | None = None
    ) -> Iterator[SentenceView]:
        """Yield the given sentences, else those of the given documents, else all of them."""
        if ids is not None:
            for start in range(0, len(ids), _PAGE):
                with self._database.reading() as connection:
                    page = queries.views_by_id(
                        connection, ids[start : start + _PAGE], self.annotator, self._onlooker
                    )
                yield from page
            return
        for document in self.documents() if documents is None else documents:
            numbers = range(document.first, document.first + document.size)
            yield from self.numbered(numbers, [document])

    def numbered(
        self, numbers: Sequence[int], homes: Sequence[DocumentInfo] | None = None
    ) -> Iterator[SentenceView]:
        """Yield the sentences with these rising numbers, of those documents if any are given."""
        for start in range(0, len(numbers), _PAGE):
            with self._database.reading() as connection:
                homes = homes or queries.list_documents(connection)
                wanted = numbers[start : start + _PAGE]
                page = queries.views_by_number(
                    connection, homes, wanted, self.annotator, self._onlooker
                )
            yield from page

    def stream(
        self,
        layer: Layer,
        *,
        author: str | None = None,
        kinds: Collection[Kind] | None = None,
        statuses: Collection[Status] | None = None,
        documents: Sequence[DocumentInfo] | None = None,
        since: float = 0.0,
        best: bool = False,
        containing: Sequence[str] = (),
        rivalled: bool = False,
        after: int = 0,
    ) -> Iterator[Found]:
        """Yield the matching analyses in order. With `best`, only each sentence's strongest.

        A sentence is passed over if none of its analyses of the layer holds all of `containing`,
        or, with `rivalled`, if it has never had more than one. So are the sentences up to the
        number `after`.
        """
        wanted = list(streaming.conditions(layer, author, kinds, statuses, since))
        wanted += [streaming.holding(layer, containing)] if containing else []
        wanted += [streaming.rivalled(layer)] if rivalled else []
        if self.is_blind():
            wanted.append(
                analyses.c.kind.not_in(HUMAN_KINDS) | (analyses.c.author == self.annotator)
            )
        homes = self.documents() if documents is None else documents
        reader = author or self.annotator
        return streaming.stream(self._database, homes, wanted, reader, best, after)

    def stream_words(
        self, containing: Sequence[str] = (), letters: Sequence[str] = ()
    ) -> Iterator[streaming.Words]:
        """Yield each sentence's words, unless they lack one of these ASCII texts in any case.

        With `letters`, they must also spell out one of those runs of ASCII letters, gaps allowed.
        """
        wanted = streaming.spelling(containing, letters)
        return streaming.words(self._database, self.documents(), wanted, self.annotator)

    def lacking(self, layer: Layer, documents: Sequence[DocumentInfo] | None = None) -> list[str]:
        """Return the ids of the sentences that have words but no analysis of this layer."""
        sentences, tokenizations = tables.sentences, tables.tokenizations
        query = (
            select(sentences.c.id)
            .join(tokenizations, tokenizations.c.id == sentences.c.tokenization_id)
            .where(~sentences.c.removed, tokenizations.c.words != "[]")
            .where(~exists().where(*_current_analyses(), analyses.c.layer == layer))
            .order_by(sentences.c.position)
        )
        found: list[str] = []
        for document in self.documents() if documents is None else documents:
            with self._database.reading() as connection:
                found += connection.scalars(query.where(sentences.c.document_id == document.id))
        return found

    def contributions(self, documents: Sequence[DocumentInfo]) -> list[Contribution]:
        """Count these documents' analyses by author, kind and layer."""
        key = analyses.c.author, analyses.c.kind, analyses.c.layer
        query = _within(documents, select(*key, func.count())).group_by(*key).order_by(*key)
        with self._database.reading() as connection:
            return [Contribution(*row) for row in connection.execute(query)]

    def disputed(self, documents: Sequence[DocumentInfo], layers: Sequence[Layer]) -> list[str]:
        """Return the ids of sentences whose annotators differ, with nothing adjudicated."""
        query = (
            _within(documents, select(analyses.c.sentence_id))
            .where(analyses.c.kind.in_(HUMAN_KINDS), analyses.c.layer.in_(layers))
            .group_by(analyses.c.sentence_id, analyses.c.layer)
            .having(func.count(analyses.c.value.distinct()) > 1)
            .having(func.count(case((analyses.c.kind == "adjudicated", 1))) == 0)
        )
        recut = select(tables.sentences.c.id).where(
            *_listed(documents), tables.sentences.c.kept.is_not(None)
        )
        with self._database.reading() as connection:
            return list(dict.fromkeys([*connection.scalars(query), *connection.scalars(recut)]))

    def earlier_values(self, view: SentenceView, analysis: Analysis) -> list[str]:
        """Return an analysis's encoded value before each of its edits, newest first."""
        with self._database.reading() as connection:
            return earlier_values(connection, view.id, analysis.id)

    def history(self, view: SentenceView) -> list[HistoryEntry]:
        """Return what has been done to a sentence, oldest first."""
        entries = [
            HistoryEntry(
                each.id, moment(each.changed_at), each.author, "load", versions.arrival(each, view)
            )
            for each in view.analyses
            if not each.is_human
        ]
        touching = select(revisions.c.operation_id).where(revisions.c.sentence_id == view.id)
        query = select(operations).where(operations.c.id.in_(touching))
        if self.is_blind():
            query = query.filter_by(author=self.annotator)
        with self._database.reading() as connection:
            entries += [
                HistoryEntry(row.id, moment(row.made_at), row.author, row.action, row.description)
                for row in connection.execute(query.order_by(operations.c.number))
            ]
        return sorted(entries, key=lambda entry: entry.when)

    def versions(self, view: SentenceView) -> list[Version]:
        """Return every version of each analysis of a sentence, oldest first."""
        with self._database.reading() as connection:
            return versions.of_sentence(connection, view, self.annotator)

    def activity(self, since: float = 0.0) -> list[Activity]:
        """Return each change that a person has made to an analysis, oldest first."""
        with self._database.reading() as connection:
            return versions.activity(connection, since)

    def annotators(self) -> list[str]:
        """Return everybody who has work or has been assigned some."""
        with self._database.reading() as connection:
            return staffing.names(connection)

    def assignments(self, annotator: str | None = None) -> list[Assignment]:
        with self._database.reading() as connection:
            return staffing.list_assignments(connection, annotator)

    def blind_annotators(self) -> list[str]:
        with self._database.reading() as connection:
            return staffing.blind_names(connection)

    def is_blind(self) -> bool:
        """Whether other people's analyses, comments and history are hidden from the annotator."""
        return self.annotator in self.blind_annotators()

    def comments(self, view: SentenceView) -> list[Comment]:
        """Return everybody's comments on a sentence and its analyses, oldest first."""
        comments = tables.comments
        query = (
            select(comments, analyses.c.layer)
            .outerjoin(analyses, analyses.c.id == comments.c.analysis_id)
            .where(comments.c.sentence_id == view.id, ~comments.c.removed, queries.SEEN_COMMENT)
            .order_by(comments.c.id)
        )
        with self._database.reading() as connection:
            return [
                Comment(row.id, row.layer, row.author, moment(row.changed_at), row.text)
                for row in connection.execute(query, {"reader": self.annotator})
            ]

    def unused_id(self, view: SentenceView) -> str | None:
        """Return an id for a new sentence next to this one, if this one has an id."""
        with self._database.reading() as connection:
            return view.bare.id and unused_label(connection, view.document.id, view.bare.id)

    def next_undo(self) -> str | None:
        """Describe what `undo` would take back, if anything."""
        return self._describe_next("undo")

    def next_redo(self) -> str | None:
        return self._describe_next("redo")

    def _describe_next(self, direction: Direction) -> str | None:
        with self._database.reading() as connection:
            edit = next_edit(connection, self.annotator, direction)
        return edit.description if edit else None

    def unexported_sentences(self) -> list[str]:
        query = select(operations.c.sentence_id).where(operations.c.unexported_since > 0)
        with self._database.reading() as connection:
            return list(connection.scalars(query.distinct()))

    def unexported(self) -> int:
        """Count the edits made, or taken back, since their document was last exported."""
        sentences, documents = tables.sentences, tables.documents
        query = (
            select(func.count())
            .select_from(operations)
            .join(sentences, sentences.c.id == operations.c.sentence_id)
            .join(documents, documents.c.id == sentences.c.document_id)
            .where(operations.c.unexported_since > 0, ~documents.c.removed)
        )
        with self._database.reading() as connection:
            return connection.execute(query).scalar_one()


def _current_analyses() -> list[ColumnElement[bool]]:
    return [
        analyses.c.sentence_id == tables.sentences.c.id,
        (analyses.c.tokenization_id == tables.sentences.c.tokenization_id)
        | analyses.c.kind.in_(HUMAN_KINDS),
        ~analyses.c.removed,
    ]


def _listed(documents: Sequence[DocumentInfo]) -> list[ColumnElement[bool]]:
    ids = [document.id for document in documents]
    return [tables.sentences.c.document_id.in_(ids), ~tables.sentences.c.removed]


def _within(documents: Sequence[DocumentInfo], query: Query) -> Query:
    return query.where(*_current_analyses(), *_listed(documents))
