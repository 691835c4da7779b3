"""Reading documents and sentences. Sentences are found by position, never by counting rows."""

from __future__ import annotations

import json
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import accumulate, groupby
from typing import Any, TypeAlias

from sqlalchemy import Connection, Row, bindparam, func, select

from tagstudio.model.errors import FormatError
from tagstudio.model.sentence import Sentence
from tagstudio.store.rows import decode_layout
from tagstudio.store.tables import analyses, documents, sentences, tokenizations
from tagstudio.store.views import (
    DELETED,
    Analysis,
    DocumentInfo,
    SentenceRow,
    SentenceView,
    choose,
)

AnyRow: TypeAlias = "Row[*tuple[Any, ...]]"
_ROW_TEXT_LENGTH = 300

# Built once: SQLAlchemy takes longer to build a statement than SQLite takes to run it.
_BROKEN = select(func.count()).where(
    sentences.c.document_id == documents.c.id, sentences.c.problem.is_not(None)
)
_DOCUMENTS = (
    select(documents, _BROKEN.scalar_subquery().label("broken"))
    .where(~documents.c.removed, ~documents.c.importing)
    .order_by(documents.c.position, documents.c.id)
)
_SENTENCES = (
    select(sentences, tokenizations.c.words, tokenizations.c.text, tokenizations.c.offsets)
    .outerjoin(tokenizations, tokenizations.c.id == sentences.c.tokenization_id)
    .where(~sentences.c.removed)
)
_BY_ID = _SENTENCES.where(sentences.c.id.in_(bindparam("ids")))
_BY_POSITION = _SENTENCES.where(
    sentences.c.document_id == bindparam("document"),
    sentences.c.position.in_(bindparam("positions")),
).order_by(sentences.c.position)
_ANALYSES = select(analyses).where(
    analyses.c.sentence_id.in_(bindparam("ids")), ~analyses.c.removed
)


def list_documents(connection: Connection) -> list[DocumentInfo]:
    found, first = [], 1
    for row in connection.execute(_DOCUMENTS).all():
        layout = decode_layout(row.layout)
        found.append(
            DocumentInfo(row.id, row.name, row.origin, layout, first, row.size, row.broken)
        )
        first += row.size
    return found


def views_by_id(connection: Connection, ids: Sequence[str], annotator: str) -> list[SentenceView]:
    """Return those of the sentences that are still in the project, in the order given."""
    homes = {document.id: document for document in list_documents(connection)}
    rows = {row.id: row for row in connection.execute(_BY_ID, {"ids": ids}).all()}
    found = [(homes.get(rows[each].document_id), rows[each]) for each in ids if each in rows]
    return _views(connection, [(home, row) for home, row in found if home], annotator)


def views_by_number(
    connection: Connection, homes: Sequence[DocumentInfo], numbers: Iterable[int], annotator: str
) -> list[SentenceView]:
    """Return the sentences with these rising numbers, passing over any that do not exist."""
    firsts = [document.first for document in homes]
    found = []
    for index, group in groupby(numbers, key=lambda number: bisect_right(firsts, number) - 1):
        if index >= 0:
            home = homes[index]
            positions = [number - home.first for number in group if number < home.first + home.size]
            rows = connection.execute(_BY_POSITION, {"document": home.id, "positions": positions})
            found += [(home, row) for row in rows.all()]
    return _views(connection, found, annotator)


def numbers_containing(connection: Connection, text: str) -> list[int]:
    """Return the numbers of the sentences that contain the text, whatever its case."""
    matching = select(sentences.c.position).where(
        sentences.c.document_id == bindparam("document"),
        sentences.c.folded.contains(text.casefold(), autoescape=True),
        ~sentences.c.removed,
    )
    return [
        document.first + position
        for document in list_documents(connection)
        for position in sorted(connection.scalars(matching, {"document": document.id}))
    ]


def as_row(view: SentenceView) -> SentenceRow:
    text = str(view.bare) or " ".join((view.source or "")[:_ROW_TEXT_LENGTH].split())
    return SentenceRow(
        view.id, view.number, text, view.status, tuple(view.shown), bool(view.problem)
    )


def as_analysis(row: AnyRow) -> Analysis:
    return Analysis(
        row.id, row.layer, row.kind, row.author, row.status, row.version, row.changed_at, row.value
    )


def _views(
    connection: Connection, found: Sequence[tuple[DocumentInfo, AnyRow]], annotator: str
) -> list[SentenceView]:
    by_tokenization: dict[str, list[Analysis]] = defaultdict(list)
    for row in connection.execute(_ANALYSES, {"ids": [row.id for _, row in found]}).all():
        by_tokenization[row.tokenization_id].append(as_analysis(row))
    return [
        _view(home, row, by_tokenization[row.tokenization_id], annotator) for home, row in found
    ]


def _view(home: DocumentInfo, row: AnyRow, found: list[Analysis], annotator: str) -> SentenceView:
    words = tuple(json.loads(row.words or "[]"))
    problem = None
    if row.problem is not None:
        problem = FormatError(home.origin or home.name, row.problem_line, row.problem)
    return SentenceView(
        id=row.id,
        number=home.first + row.position,
        version=row.version,
        document=home,
        position=row.position,
        tokenization=row.tokenization_id,
        bare=Sentence(words, row.text, row.label, tuple(json.loads(row.comments))),
        offsets=tuple(map(tuple, json.loads(row.offsets))) if row.offsets else _spaced(words),
        shown=choose(found, annotator),
        analyses=tuple([each for each in found if each.encoded != DELETED]),
        deletions=tuple([each for each in found if each.encoded == DELETED]),
        problem=problem,
        line=row.line,
        before=row.before,
        source=row.source,
        after=row.after,
    )


def _spaced(words: Sequence[str]) -> tuple[tuple[int, int], ...]:
    starts = accumulate([len(word) + 1 for word in words], initial=0)
    return tuple([(start, start + len(word)) for start, word in zip(starts, words, strict=False)])
