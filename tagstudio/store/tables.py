"""The schema. A change here needs a migration and a higher `SCHEMA_VERSION`.

Keys are UUIDs, so that copies of a project can be merged. Nothing that a person has seen is
deleted: it is marked `removed`, which undo can take back. Times are seconds since 1970.
"""

from typing import Any

from sqlalchemy import (
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    String,
    Table,
    Text,
    Uuid,
    text,
)

SCHEMA_VERSION = 2

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_name)s",
    }
)
Id = Uuid(as_uuid=False)


def _revisable() -> list[Column[Any]]:
    """The columns of every table that history can change."""
    return [
        Column("id", Id, primary_key=True),
        Column("version", Integer, nullable=False),  # rises with every change, undo included
        Column("removed", Boolean, nullable=False),
        Column("changed_at", Double, nullable=False),
    ]


alembic_version = Table(
    "alembic_version", metadata, Column("version_num", String(32), primary_key=True)
)

settings = Table(
    "settings",
    metadata,
    Column("key", Text, primary_key=True),
    Column("value", Text, nullable=False),  # JSON
)

# Every version of each named text. The text comes last, so that listing names never reads it.
resources = Table(
    "resources",
    metadata,
    Column("number", Integer, primary_key=True),
    Column("id", Id, nullable=False, unique=True),
    Column("kind", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("author", Text, nullable=False),
    Column("saved_at", Double, nullable=False),
    Column("typed", Boolean, nullable=False),  # further typing may replace its text
    Column("removed", Boolean, nullable=False),
    Column("text", Text),
    Index("ix_resources_name", "kind", "name", "number"),
)

documents = Table(
    "documents",
    metadata,
    *_revisable(),
    Column("name", Text, nullable=False),
    Column("position", Integer, nullable=False),
    Column("size", Integer, nullable=False),  # its sentences have positions 0 to size - 1
    Column("importing", Boolean, nullable=False),  # hidden until its last record is in
    Column("origin", Text),  # the imported file's name; NULL for typed sentences
    Column("layout", Text, nullable=False),  # JSON
)

sentences = Table(
    "sentences",
    metadata,
    *_revisable(),
    Column("document_id", Id, ForeignKey("documents.id"), nullable=False),
    Column("position", Integer, nullable=False),
    # No foreign key, as tokenisations point here. NULL while the record cannot be read.
    Column("tokenization_id", Id),
    Column("kept", Text),  # JSON: each annotator's tokenisation, where they differ
    Column("folded", Text, nullable=False),  # the text without case, for filtering
    Column("label", Text),  # the id that the file gives it, which need not be unique
    Column("comments", Text, nullable=False),  # JSON
    Column("line", Integer, nullable=False),
    Column("problem", Text),
    Column("problem_line", Integer),
    Column("before", Text, nullable=False),
    Column("after", Text, nullable=False),
    Column("source", Text),  # NULL for a typed sentence
    Index("ix_sentences_order", "document_id", "position"),
    Index(
        "ix_sentences_broken",
        "document_id",
        sqlite_where=text("problem IS NOT NULL"),
        postgresql_where=text("problem IS NOT NULL"),
    ),
)

# Their words never change: a token edit adds a tokenisation, and other authors keep theirs.
tokenizations = Table(
    "tokenizations",
    metadata,
    Column("id", Id, primary_key=True),
    Column("sentence_id", Id, ForeignKey("sentences.id"), nullable=False),
    Column("words", Text, nullable=False),  # JSON
    # Both are NULL where the file gives words alone; the text is then the words with spaces,
    # until an attached file supplies it.
    Column("text", Text),
    Column("offsets", Text),  # JSON
    # Both are NULL for the record's own tokens.
    Column("author", Text),
    Column("comments", Text),  # JSON, in place of the sentence's
    Index("ix_tokenizations_sentence", "sentence_id"),
)

# With the kind in the key, a model named like a person cannot overwrite their work.
ANALYSIS_KEY = "sentence_id", "layer", "kind", "author", "tokenization_id"
analyses = Table(
    "analyses",
    metadata,
    *_revisable(),
    Column("sentence_id", Id, ForeignKey("sentences.id"), nullable=False),
    # No foreign key: its index would slow every import, and tokenisations go only with
    # their sentence.
    Column("tokenization_id", Id, nullable=False),
    Column("layer", Text, nullable=False),
    Column("kind", Text, nullable=False),
    Column("author", Text, nullable=False),
    Column("status", Text, nullable=False),
    Column("revision_id", Id),  # what wrote this state, so that a merge can tell if a copy saw it
    Column("value", Text, nullable=False),  # JSON, from formats.values
    Index("ix_analyses_key", *ANALYSIS_KEY, unique=True),
)

comments = Table(
    "comments",
    metadata,
    *_revisable(),
    Column("sentence_id", Id, ForeignKey("sentences.id"), nullable=False),
    Column("analysis_id", Id, ForeignKey("analyses.id")),  # NULL if it is on the sentence itself
    Column("author", Text, nullable=False),
    Column("text", Text, nullable=False),
    Column("folded", Text, nullable=False),
    Index("ix_comments_sentence", "sentence_id"),
    Index("ix_comments_analysis", "analysis_id"),
)

# The ids of these two follow from their names, so that copies agree on them.
annotators = Table(
    "annotators",
    metadata,
    *_revisable(),
    Column("name", Text, nullable=False),
    Column("blind", Boolean, nullable=False),
)

assignments = Table(
    "assignments",
    metadata,
    *_revisable(),
    Column("sentence_id", Id, ForeignKey("sentences.id"), nullable=False),
    Column("annotator", Text, nullable=False),
    Index("ix_assignments_annotator", "annotator", "sentence_id"),
)

operations = Table(
    "operations",
    metadata,
    Column("number", Integer, primary_key=True),  # the order within this copy
    Column("id", Id, nullable=False, unique=True),
    Column("author", Text, nullable=False),
    Column("action", Text, nullable=False),  # edit, undo, redo or load
    Column("description", Text, nullable=False),
    Column("made_at", Double, nullable=False),
    Column("target_id", Id, ForeignKey("operations.id")),  # the edit undone or redone
    Column("sentence_id", Id),  # the sentence to show
    Column("stack", Text),  # undo or redo, for an edit that waits on either
    Column("unexported_since", Double),
    Index("ix_operations_stack", "author", "stack", "number"),
    Index("ix_operations_unexported", "unexported_since"),
)

# On a server, the edits that were committed, so that one sent again is not applied again.
receipts = Table(
    "receipts",
    metadata,
    Column("id", Id, primary_key=True),
    Column("made_at", Double, nullable=False),
)

# What one operation did to one row: the changed columns, before and after.
revisions = Table(
    "revisions",
    metadata,
    Column("number", Integer, primary_key=True),
    Column("id", Id, nullable=False, unique=True),
    Column("operation_id", Id, ForeignKey("operations.id"), nullable=False),
    Column("sentence_id", Id),
    Column("subject", Text, nullable=False),  # a table's name, or "positions" in a document
    Column("subject_id", Id, nullable=False),
    Column("layer", Text),  # both only of a person's analysis
    Column("status", Text),
    Column("before", Text, nullable=False),  # JSON
    Column("after", Text, nullable=False),  # JSON
    Index("ix_revisions_operation", "operation_id"),
    Index("ix_revisions_sentence", "sentence_id"),
)
