"""The row changes behind each edit. Each runs inside one operation's transaction."""

from sqlalchemy import Connection, func, select

from tagstudio.formats import Record, default_layout
from tagstudio.model.sentence import Layer, Sentence
from tagstudio.store import queries
from tagstudio.store.history import begin_edit
from tagstudio.store.operation import Operation
from tagstudio.store.rows import Batch, Row, analysis_row, document_row
from tagstudio.store.tables import analyses, documents, sentences, tokenizations
from tagstudio.store.views import Kind, SentenceView, Status

TYPED_SENTENCES = "Typed sentences"


def annotation(
    view: SentenceView, annotator: str, layer: Layer, encoded: str, status: Status
) -> Row:
    """Return the annotator's own analysis. What others wrote, imported or proposed stays."""
    shown = view.shown.get(layer)
    # An annotation would be hidden beneath an adjudication, so editing one makes another.
    kind: Kind = "adjudicated" if shown and shown.kind == "adjudicated" else "annotated"
    return analysis_row(view.id, view.tokenization, layer, encoded, kind, annotator, status)


def add_sentence(connection: Connection, annotator: str, description: str, new: Sentence) -> str:
    """Append a sentence to the document of typed ones, making that if need be. Return its id."""
    typed = [each for each in queries.list_documents(connection) if each.origin is None]
    fresh_document = document_row(TYPED_SENTENCES, None, default_layout("text"))
    document_id, size = (typed[-1].id, typed[-1].size) if typed else (fresh_document["id"], 0)
    batch = Batch()
    record = Record(before="", source="", after="", line=0, sentence=new, problem=None, warnings=())
    row = batch.add(document_id, size, record) | {"source": None}
    operation = begin_edit(connection, annotator, description, row["id"])
    if not typed:
        operation.create(documents, fresh_document | {"position": last_position(connection) + 1})
    operation.revise(documents, document_id, {"size": size + 1})
    operation.create(sentences, row)
    connection.execute(tokenizations.insert(), batch.tokenizations)
    for analysis in batch.analyses:
        mine = {"kind": "annotated", "author": annotator, "status": "in progress"}
        operation.create(analyses, analysis | mine)
    return str(row["id"])


def reorder(operation: Operation, order: list[str]) -> None:
    """Deal these documents' positions out again, so that a deleted one keeps its place."""
    held = select(documents.c.position).where(documents.c.id.in_(order))
    positions = sorted(operation.connection.scalars(held))
    for document_id, position in zip(order, positions, strict=True):
        operation.revise(documents, document_id, {"position": position})


def last_position(connection: Connection) -> int:
    return connection.scalar(select(func.max(documents.c.position))) or 0
