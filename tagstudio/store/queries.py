"""Reading documents and sentences. Sentences are found by position, never by counting rows."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import accumulate, groupby
from typing import Any, TypeAlias

from sqlalchemy import ColumnElement, Connection, Row, bindparam, exists, func, select

from tagstudio.model.errors import FormatError
from tagstudio.model.sentence import Layer, Sentence
from tagstudio.store.rows import decode_layout
from tagstudio.store.serial import from_json
from tagstudio.store.statements import rows_where
from tagstudio.store.tables import (
    analyses,
    annotators,
    assignments,
    comments,
    documents,
    sentences,
    tokenizations,
)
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
_TERM = re.compile(r"(?<!\S)(?:is:(?:flagged|accepted|in-progress|mine)|has:comment)(?!\S)")

# Built once: SQLAlchemy takes longer to build a statement than SQLite takes to run it.
_BROKEN = select(func.count()).where(
    sentences.c.document_id == documents.c.id,
    sentences.c.problem.is_not(None),
    ~sentences.c.removed,
)
_DOCUMENTS = (
    select(documents, _BROKEN.scalar_subquery().label("broken"))
    .where(~documents.c.removed, ~documents.c.importing)
    .order_by(documents.c.position, documents.c.id)
)
_TOKENS = (
    tokenizations.c.words,
    tokenizations.c.text,
    tokenizations.c.offsets,
    tokenizations.c.author,
    tokenizations.c.comments.label("edited_comments"),
)
_SENTENCES = (
    select(sentences, *_TOKENS)
    .outerjoin(tokenizations, tokenizations.c.id == sentences.c.tokenization_id)
    .where(~sentences.c.removed)
)
_BY_ID = _SENTENCES.where(sentences.c.id.in_(bindparam("ids")))
_BY_POSITION = _SENTENCES.where(
    sentences.c.document_id == bindparam("document"),
    sentences.c.position.in_(bindparam("positions")),
).order_by(sentences.c.position)
_BLIND = exists().where(
    annotators.c.name == bindparam("reader"), annotators.c.blind, ~annotators.c.removed
)
# What the parameter `reader` may see: while they are blind, nothing that another person made.
SEEN_ANALYSIS = ~_BLIND | (analyses.c.author == bindparam("reader"))
SEEN_ANALYSIS |= (analyses.c.kind == "imported") | (analyses.c.kind == "proposed")
SEEN_COMMENT = ~_BLIND | (comments.c.author == bindparam("reader"))
_ANALYSES = select(analyses).where(
    analyses.c.sentence_id.in_(bindparam("ids")), ~analyses.c.removed, SEEN_ANALYSIS
)


def is_blind(connection: Connection, reader: str) -> bool:
    return bool(connection.scalar(select(_BLIND), {"reader": reader}))


def list_documents(connection: Connection) -> list[DocumentInfo]:
    found, first = [], 1
    for row in connection.execute(_DOCUMENTS).all():
        layout = decode_layout(row.layout)
        found.append(
            DocumentInfo(row.id, row.name, row.origin, layout, first, row.size, row.broken)
        )
        first += row.size
    return found


def views_by_id(
    connection: Connection, ids: Sequence[str], annotator: str, reader: str = ""
) -> list[SentenceView]:
    """Return those of the sentences that are still in the project, in the order given."""
    homes = {document.id: document for document in list_documents(connection)}
    rows = {row.id: row for row in connection.execute(_BY_ID, {"ids": ids}).all()}
    found = [(homes.get(rows[each].document_id), rows[each]) for each in ids if each in rows]
    return _views(connection, [(home, row) for home, row in found if home], annotator, reader)


def views_by_number(
    connection: Connection,
    homes: Sequence[DocumentInfo],
    numbers: Iterable[int],
    annotator: str,
    reader: str = "",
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
    return _views(connection, found, annotator, reader)


def tokenization_for(annotator: str, usual: str | None, kept: str | None) -> str | None:
    """Return the tokenisation that someone reads, given a sentence's columns."""
    return from_json(kept).get(annotator, usual) if kept else usual


def filtering(text: str, reader: str) -> list[ColumnElement[bool]]:
    """Return the conditions for a sentence to contain the text, or for its comments to.

    Case is ignored. `is:flagged` and the like ask for a status, `is:mine` for an assignment,
    and `has:comment` for a comment.
    """
    remarks = exists().where(
        comments.c.sentence_id == sentences.c.id, ~comments.c.removed, SEEN_COMMENT
    )
    conditions: list[ColumnElement[bool]] = []
    for term in _TERM.findall(text := text.casefold()):
        if term == "has:comment":
            conditions.append(remarks)
        elif term == "is:mine":
            mine = select(assignments.c.id).filter_by(annotator=reader, removed=False)
            conditions.append(mine.where(assignments.c.sentence_id == sentences.c.id).exists())
        else:
            status = term.removeprefix("is:").replace("-", " ")
            marked = (
                select(analyses.c.id).filter_by(status=status, removed=False).where(SEEN_ANALYSIS)
            )
            conditions.append(marked.where(analyses.c.sentence_id == sentences.c.id).exists())
    if text := _TERM.sub("", text).strip():
        remarks = remarks.where(comments.c.folded.contains(text, autoescape=True))
        in_text = sentences.c.folded.contains(text, autoescape=True)
        conditions.append(in_text | remarks)
    return conditions


def commented(connection: Connection, reader: str) -> set[int]:
    """Return the numbers of the sentences that have comments."""
    remarks = select(comments.c.sentence_id).where(~comments.c.removed, SEEN_COMMENT)
    places = select(sentences.c.document_id, sentences.c.position).where(
        sentences.c.id.in_(remarks), ~sentences.c.removed
    )
    firsts = {document.id: document.first for document in list_documents(connection)}
    found = connection.execute(places, {"reader": reader})
    return {firsts[home] + position for home, position in found if home in firsts}


def as_rows(
    connection: Connection, views: Sequence[SentenceView], reader: str
) -> list[SentenceRow]:
    remarks = (
        select(comments.c.sentence_id, comments.c.text)
        .where(comments.c.sentence_id.in_([view.id for view in views]), ~comments.c.removed)
        .where(SEEN_COMMENT)
        .order_by(comments.c.id)
    )
    latest = {row.sentence_id: row.text for row in connection.execute(remarks, {"reader": reader})}
    return [_as_row(view, latest.get(view.id)) for view in views]


def _as_row(view: SentenceView, comment: str | None) -> SentenceRow:
    source = "" if view.is_absent else view.source or ""
    text = str(view.bare) or " ".join(source[:_ROW_TEXT_LENGTH].split())
    layers, broken = tuple(view.shown), bool(view.problem)
    return SentenceRow(
        view.id, view.number, text, view.status, layers, broken, view.is_absent, comment
    )


def layers_of(connection: Connection, analysis_ids: Sequence[str]) -> frozenset[Layer]:
    return frozenset(row["layer"] for row in rows_where(connection, analyses.c.id, analysis_ids))


def as_analysis(row: AnyRow) -> Analysis:
    return Analysis(
        row.id, row.layer, row.kind, row.author, row.status, row.version, row.changed_at, row.value
    )


def _views(
    connection: Connection,
    found: Sequence[tuple[DocumentInfo, AnyRow]],
    annotator: str,
    reader: str,
) -> list[SentenceView]:
    by_tokenization: dict[str | None, list[Analysis]] = defaultdict(list)
    wanted = {"ids": [row.id for _, row in found], "reader": reader or annotator}
    for row in connection.execute(_ANALYSES, wanted).all():
        by_tokenization[row.tokenization_id].append(as_analysis(row))
    views = []
    for home, row in found:
        own = tokenization_for(annotator, row.tokenization_id, row.kept)
        if own != row.tokenization_id:
            theirs = select(sentences, *_TOKENS).outerjoin(tokenizations, tokenizations.c.id == own)
            row = connection.execute(theirs.where(sentences.c.id == row.id)).one()
        views.append(_view(home, row, by_tokenization[own], annotator))
    return views


def _view(home: DocumentInfo, row: AnyRow, found: list[Analysis], annotator: str) -> SentenceView:
    words = tuple(from_json(row.words or "[]"))
    problem = None
    if row.problem is not None:
        problem = FormatError(home.origin or home.name, row.problem_line, row.problem)
    return SentenceView(
        id=row.id,
        number=home.first + row.position,
        version=row.version,
        document=home,
        position=row.position,
        tokenization=tokenization_for(annotator, row.tokenization_id, row.kept),
        bare=Sentence(
            words, row.text, row.label, tuple(from_json(row.edited_comments or row.comments))
        ),
        offsets=tuple(map(tuple, from_json(row.offsets))) if row.offsets else _spaced(words),
        shown=choose(found, annotator),
        analyses=tuple([each for each in found if each.encoded != DELETED]),
        deletions=tuple([each for each in found if each.encoded == DELETED]),
        problem=problem,
        line=row.line,
        before=row.before,
        source=row.source,
        after=row.after,
        is_recut=row.author is not None,
        dissenters=tuple(from_json(row.kept)) if row.kept else (),
    )


def _spaced(words: Sequence[str]) -> tuple[tuple[int, int], ...]:
    starts = accumulate([len(word) + 1 for word in words], initial=0)
    return tuple([(start, start + len(word)) for start, word in zip(starts, words, strict=False)])
