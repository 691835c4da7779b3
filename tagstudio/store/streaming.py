"""Reading one layer's analyses across a project, without the cost of whole sentences."""

from __future__ import annotations

import json
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby
from operator import itemgetter
from typing import Any, TypeAlias

from sqlalchemy import ColumnElement, Select, bindparam, exists, func, or_, select

from tagstudio.model.sentence import Layer
from tagstudio.store.database import Database
from tagstudio.store.queries import filtering, tokenization_for
from tagstudio.store.serial import from_json
from tagstudio.store.tables import analyses, sentences, tokenizations
from tagstudio.store.views import DELETED, Analysis, DocumentInfo, Found, Kind, Status, choose

Query: TypeAlias = "Select[*tuple[Any, ...]]"
Words = tuple[int, str, tuple[str, ...]]  # after the sentence's number and id
_PAGE = 1000  # sentences searched in one transaction, which writers must wait for
_ANALYSIS = "id", "layer", "kind", "author", "status", "version", "changed_at", "value"


def conditions(
    layer: Layer,
    author: str | None,
    kinds: Collection[Kind] | None,
    statuses: Collection[Status] | None,
    since: float,
) -> Iterator[ColumnElement[bool]]:
    yield analyses.c.layer == layer
    yield analyses.c.changed_at >= since
    if author is not None:
        yield analyses.c.author == author
    if kinds is not None:
        yield analyses.c.kind.in_(kinds)
    if statuses is not None:
        yield analyses.c.status.in_(statuses)


def holding(layer: Layer, texts: Sequence[str]) -> ColumnElement[bool]:
    """Any analysis may hold them: leaving out a newer one that does not would show the older."""
    other = analyses.alias()
    held = (other.c.value.contains(json.dumps(text)[1:-1], autoescape=True) for text in texts)
    return exists().where(other.c.sentence_id == sentences.c.id, other.c.layer == layer, *held)


def rivalled(layer: Layer) -> ColumnElement[bool]:
    other = analyses.alias()
    count = select(func.count()).where(
        other.c.sentence_id == sentences.c.id, other.c.layer == layer
    )
    return count.scalar_subquery() > 1


def spelling(containing: Sequence[str], letters: Sequence[str]) -> list[ColumnElement[bool]]:
    """The words hold every text, and one of the runs of letters, with anything between those."""
    held = [tokenizations.c.words.icontains(text, autoescape=True) for text in containing]
    spelt = [tokenizations.c.words.contains("%".join(run)) for run in letters]
    return [*held, or_(*spelt)] if spelt else held


def stream(
    database: Database,
    documents: Sequence[DocumentInfo],
    wanted: Sequence[ColumnElement[bool]],
    reader: str,
    best: bool,
    after: int,
) -> Iterator[Found]:
    """Yield the wanted analyses, or only the one of each sentence that the reader would see."""
    query = (
        select(sentences.c.position, sentences.c.id, tokenizations.c.words, sentences.c.kept)
        .add_columns(sentences.c.tokenization_id, analyses.c.tokenization_id)
        .add_columns(*(analyses.c[name] for name in _ANALYSIS))
        .select_from(analyses)
        .join(sentences, sentences.c.id == analyses.c.sentence_id)
        .join(tokenizations, tokenizations.c.id == analyses.c.tokenization_id)
        .where(*wanted, ~analyses.c.removed)
    )
    for number, id, rows in _by_sentence(database, documents, query, after):
        held = []
        for _, _, words, kept, usual, own, *fields in rows:
            analysis = Analysis(*fields)
            is_read = own == tokenization_for(reader, usual, kept)
            if is_read or (analysis.is_human and not best):
                held.append((analysis, words))
        if best and len(held) > 1:
            chosen = choose(dict(held), reader).values()
            held = [pair for pair in held if pair[0] in chosen]
        for analysis, words in held:
            if analysis.encoded != DELETED:
                yield Found(id, number, tuple(from_json(words)), analysis)


def words(
    database: Database,
    documents: Sequence[DocumentInfo],
    wanted: Sequence[ColumnElement[bool]],
    reader: str,
) -> Iterator[Words]:
    query = (
        select(sentences.c.position, sentences.c.id, tokenizations.c.words, sentences.c.kept)
        .add_columns(sentences.c.tokenization_id, tokenizations.c.id)
        .join(tokenizations, tokenizations.c.sentence_id == sentences.c.id)
        .where(*wanted)
    )
    for number, id, rows in _by_sentence(database, documents, query):
        for _, _, words, kept, usual, own in rows:
            if own == tokenization_for(reader, usual, kept):
                yield number, id, tuple(from_json(words))


def numbers(
    database: Database, documents: Sequence[DocumentInfo], containing: str, reader: str
) -> Iterator[list[int]]:
    """Yield the numbers of the sentences that pass a filter, a page of the project at a time."""
    query = select(sentences.c.position).where(*filtering(containing, reader))
    for document, rows in _pages(database, documents, query.params(reader=reader)):
        yield [document.first + position for (position,) in rows]


def _by_sentence(
    database: Database, documents: Sequence[DocumentInfo], query: Query, after: int = 0
) -> Iterator[tuple[int, str, Iterator[Any]]]:
    """Yield each sentence's number, id and rows, which start with its position and id."""
    for document, rows in _pages(database, documents, query, after):
        for (position, id), group in groupby(rows, key=itemgetter(0, 1)):
            yield document.first + position, id, group


def _pages(
    database: Database, documents: Sequence[DocumentInfo], query: Query, after: int = 0
) -> Iterator[tuple[DocumentInfo, Sequence[Any]]]:
    query = (
        query.where(sentences.c.document_id == bindparam("document"), ~sentences.c.removed)
        .where(sentences.c.position.between(bindparam("first"), bindparam("last")))
        .order_by(sentences.c.position)
    )
    for document in documents:
        for first in range(max(0, after + 1 - document.first), document.size, _PAGE):
            page = {"document": document.id, "first": first, "last": first + _PAGE - 1}
            with database.reading() as connection:
                rows = connection.execute(query, page).all()
            yield document, rows
