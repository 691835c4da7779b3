"""What history says of people's analyses: every version of each, and who worked when."""

from functools import lru_cache

from sqlalchemy import Connection, select

from tagstudio.model.sentence import Sentence
from tagstudio.store.queries import as_analysis, is_blind
from tagstudio.store.serial import from_json
from tagstudio.store.tables import analyses, operations, revisions, sentences, tokenizations
from tagstudio.store.views import HUMAN_KINDS, Activity, Analysis, SentenceView, Version, moment


def arrival(analysis: Analysis, view: SentenceView) -> str:
    if analysis.kind == "proposed":
        return f"Propose {analysis.layer}"
    return f"Import {analysis.layer} from {analysis.author or view.document.origin}"


def of_sentence(connection: Connection, view: SentenceView, reader: str) -> list[Version]:
    """Return each state that an analysis of the sentence has been in, oldest first."""
    bare = {
        row.id: Sentence(
            tuple(from_json(row.words)),
            row.text,
            view.bare.id,
            tuple(from_json(row.comments)) if row.comments else view.bare.comments,
        )
        for row in connection.execute(select(tokenizations).filter_by(sentence_id=view.id))
    }
    found = []
    loaded = select(analyses).filter_by(sentence_id=view.id, removed=False)
    for row in connection.execute(loaded.where(analyses.c.kind.not_in(HUMAN_KINDS))):
        analysis = as_analysis(row)
        found.append(Version(analysis, bare[row.tokenization_id], "load", arrival(analysis, view)))
    made = (
        select(revisions.c.subject_id, revisions.c.after, operations)
        .join(operations, operations.c.id == revisions.c.operation_id)
        .where(revisions.c.sentence_id == view.id, revisions.c.layer.is_not(None))
        .order_by(revisions.c.number)
    )
    if is_blind(connection, reader):
        made = made.where(operations.c.author == reader)
    for row in connection.execute(made):
        state = from_json(row.after)
        if not state["removed"]:
            layer, kind, author, status = (state[n] for n in ("layer", "kind", "author", "status"))
            analysis = Analysis(
                row.subject_id, layer, kind, author, status, 0, row.made_at, state["value"]
            )
            words = bare[state["tokenization_id"]]
            found.append(Version(analysis, words, row.action, row.description))
    return sorted(found, key=lambda version: version.analysis.changed_at)


def activity(connection: Connection, since: float) -> list[Activity]:
    query = (
        select(operations.c.id, operations.c.author, operations.c.made_at, operations.c.action)
        .add_columns(revisions.c.sentence_id, revisions.c.layer, revisions.c.status)
        .add_columns(tokenizations.c.words)
        .select_from(revisions)
        .join(operations, operations.c.id == revisions.c.operation_id)
        .join(sentences, sentences.c.id == revisions.c.sentence_id)
        .outerjoin(tokenizations, tokenizations.c.id == sentences.c.tokenization_id)
        .where(revisions.c.layer.is_not(None), operations.c.made_at >= since)
        .order_by(operations.c.made_at, revisions.c.number)
    )
    return [
        Activity(id, author, moment(made_at), action, sentence, layer, status, _length(words))
        for id, author, made_at, action, sentence, layer, status, words in connection.execute(query)
    ]


@lru_cache(maxsize=64)
def _length(words: str | None) -> int:
    return len(from_json(words or "[]"))
