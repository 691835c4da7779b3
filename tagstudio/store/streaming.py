"""Reading one layer's analyses across a project, without the cost of whole sentences."""

import json
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby

from sqlalchemy import ColumnElement, bindparam, select

from tagstudio.model.sentence import Layer
from tagstudio.store.database import Database
from tagstudio.store.queries import AnyRow, as_analysis, tokenization_for
from tagstudio.store.tables import analyses, sentences, tokenizations
from tagstudio.store.views import DELETED, HUMAN_KINDS, DocumentInfo, Found, Kind, Status, choose

_PAGE = 1000  # sentences searched in one transaction, which writers must wait for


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


def stream(
    database: Database,
    documents: Sequence[DocumentInfo],
    wanted: Sequence[ColumnElement[bool]],
    reader: str,
    best: bool,
) -> Iterator[Found]:
    """Yield the wanted analyses, or only the one of each sentence that the reader would see."""
    query = (
        select(analyses, sentences.c.position, sentences.c.kept, tokenizations.c.words)
        .add_columns(sentences.c.tokenization_id.label("usual"))
        .join(sentences, sentences.c.id == analyses.c.sentence_id)
        .join(tokenizations, tokenizations.c.id == analyses.c.tokenization_id)
        .where(*wanted, ~analyses.c.removed, ~sentences.c.removed)
        .where(sentences.c.document_id == bindparam("document"))
        .where(sentences.c.position.between(bindparam("first"), bindparam("last")))
        .order_by(sentences.c.position)
    )
    for document in documents:
        for first in range(0, document.size, _PAGE):
            page = {"document": document.id, "first": first, "last": first + _PAGE - 1}
            with database.reading() as connection:
                rows = connection.execute(query, page).all()
            for position, group in groupby(rows, key=lambda row: row.position):
                held = {
                    as_analysis(row): row
                    for row in group
                    if _is_read(row, reader) or (row.kind in HUMAN_KINDS and not best)
                }
                for analysis in choose(held, reader).values() if best else held:
                    if analysis.encoded != DELETED:
                        row = held[analysis]
                        words = tuple(json.loads(row.words))
                        yield Found(row.sentence_id, document.first + position, words, analysis)


def _is_read(row: AnyRow, reader: str) -> bool:
    return bool(row.tokenization_id == tokenization_for(reader, row.usual, row.kept))
