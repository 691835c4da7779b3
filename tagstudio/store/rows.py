"""Values as the rows that store them."""

import os
import time
import uuid
from dataclasses import asdict, dataclass, field
from functools import lru_cache
from typing import Any

from tagstudio.formats import Layout, Record
from tagstudio.formats.text import offsets
from tagstudio.formats.values import encode_layer
from tagstudio.model.sentence import Layer, LayerValue, Sentence
from tagstudio.store.serial import from_json, to_json
from tagstudio.store.tables import ANALYSIS_KEY
from tagstudio.store.views import OWN_RECORD, Kind, Status

Row = dict[str, Any]


def new_id() -> str:
    """Return a version 7 UUID. These rise with time, so an import only appends to indexes."""
    milliseconds, nanoseconds = divmod(time.time_ns(), 1_000_000)
    clock = f"{milliseconds:012x}{nanoseconds * 4096 // 1_000_000:03x}"
    noise = os.urandom(8).hex()
    return f"{clock[:8]}-{clock[8:12]}-7{clock[12:]}-8{noise[:3]}-{noise[3:15]}"


def derived_id(*parts: object) -> str:
    """Return the id that every copy of a project gives to the same thing."""
    return str(uuid.uuid5(uuid.NAMESPACE_OID, to_json(parts)))


def fresh() -> Row:
    return {"id": new_id(), "version": 1, "removed": False, "changed_at": time.time()}


def encode_value(layer: Layer, value: LayerValue) -> str:
    return to_json(encode_layer(layer, value))


@lru_cache(maxsize=64)
def decode_layout(encoded: str) -> Layout:
    fields = from_json(encoded).items()
    return Layout(**{name: tuple(v) if isinstance(v, list) else v for name, v in fields})  # type: ignore[arg-type]


def document_row(name: str, origin: str | None, layout: Layout) -> Row:
    return fresh() | {
        "name": name,
        "position": 0,
        "size": 0,
        "importing": False,
        "origin": origin,
        "layout": to_json(asdict(layout)),
    }


def analysis_row(
    sentence_id: str,
    tokenization_id: str | None,
    layer: Layer,
    encoded: str,
    kind: Kind,
    author: str,
    status: Status = "new",
) -> Row:
    return fresh() | {
        "sentence_id": sentence_id,
        "tokenization_id": tokenization_id,
        "layer": layer,
        "kind": kind,
        "author": author,
        "status": status,
        "value": encoded,
    }


def analysis_key(row: Row) -> tuple[str, ...]:
    return tuple(row[name] for name in ANALYSIS_KEY)


def heading_columns(sentence: Sentence) -> Row:
    comments = to_json(sentence.comments)
    return {"folded": str(sentence).casefold(), "label": sentence.id, "comments": comments}


def text_columns(sentence: Sentence) -> Row:
    text = sentence.text
    return {"text": text, "offsets": to_json(offsets(text, sentence.words)) if text else None}


def tokenization_row(sentence_id: str, sentence: Sentence) -> Row:
    row = {"id": new_id(), "sentence_id": sentence_id, "words": to_json(sentence.words)}
    return row | text_columns(sentence)


@dataclass
class Batch:
    """The rows of some sentences, made before their transaction so that it stays short."""

    sentences: list[Row] = field(default_factory=list)
    tokenizations: list[Row] = field(default_factory=list)
    analyses: list[Row] = field(default_factory=list)

    def add(self, document_id: str, position: int, record: Record) -> Row:
        """Add a record's rows, and return the sentence's."""
        row: Row = fresh() | {
            "document_id": document_id,
            "position": position,
            "line": record.line,
            "before": record.before,
            "after": record.after,
        }
        row |= self.content(row["id"], record)
        self.sentences.append(row)
        return row

    def content(self, sentence_id: str, record: Record) -> Row:
        """Add a record's tokens and analyses, and return the columns that its text decides."""
        sentence, problem = record.sentence, record.problem
        return {
            "tokenization_id": self._add_parts(sentence_id, sentence) if sentence else None,
            **heading_columns(sentence or Sentence((), record.source)),
            "problem": problem.cause if problem else None,
            "problem_line": problem.line if problem else None,
            "source": record.source,
        }

    def _add_parts(self, sentence_id: str, sentence: Sentence) -> str:
        self.tokenizations.append(tokenization_row(sentence_id, sentence))
        tokenization_id: str = self.tokenizations[-1]["id"]
        for layer, value in sentence.layers.items():
            encoded = encode_value(layer, value)
            self.analyses.append(
                analysis_row(sentence_id, tokenization_id, layer, encoded, "imported", OWN_RECORD)
            )
        return tokenization_id
