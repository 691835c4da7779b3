"""Token edits, resources, comments on sentences, and what teams need."""

import sqlalchemy as sa
from alembic import op

revision = "2"
down_revision = "1"

Id = sa.Uuid(as_uuid=False)
_TEXT_COLUMNS = {
    "revisions": ("layer", "status"),
    "sentences": ("kept",),
    "tokenizations": ("author", "comments"),
}


def upgrade() -> None:
    for table, names in _TEXT_COLUMNS.items():
        for name in names:
            op.add_column(table, sa.Column(name, sa.Text()))
    _stamp_analyses()
    _move_comments()
    _add_tables()


def _stamp_analyses() -> None:
    op.add_column("analyses", sa.Column("revision_id", Id))
    op.execute(
        "UPDATE analyses SET revision_id = (SELECT id FROM revisions"
        " WHERE revisions.sentence_id = analyses.sentence_id AND subject_id = analyses.id"
        " ORDER BY number DESC LIMIT 1) WHERE kind IN ('annotated', 'adjudicated')"
    )
    op.drop_index("ix_analyses_key")
    key = ["sentence_id", "layer", "kind", "author", "tokenization_id"]
    op.create_index("ix_analyses_key", "analyses", key, unique=True)


def _move_comments() -> None:
    joined = (
        "SELECT comments.*, sentence_id FROM comments JOIN analyses ON analyses.id = analysis_id"
    )
    rows = [dict(row) for row in op.get_bind().execute(sa.text(joined)).mappings()]
    op.drop_table("comments")
    comments = op.create_table(
        "comments",
        sa.Column("id", Id, nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("removed", sa.Boolean(), nullable=False),
        sa.Column("changed_at", sa.Double(), nullable=False),
        sa.Column("sentence_id", Id, nullable=False),
        sa.Column("analysis_id", Id, nullable=True),
        sa.Column("author", sa.Text(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("folded", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["sentence_id"], ["sentences.id"]),
        sa.ForeignKeyConstraint(["analysis_id"], ["analyses.id"]),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("ix_comments_sentence", "comments", ["sentence_id"])
    op.create_index("ix_comments_analysis", "comments", ["analysis_id"])
    op.bulk_insert(comments, [row | {"folded": row["text"].casefold()} for row in rows])


def _add_tables() -> None:
    op.create_table(
        "resources",
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("id", Id, nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("author", sa.Text(), nullable=False),
        sa.Column("saved_at", sa.Double(), nullable=False),
        sa.Column("typed", sa.Boolean(), nullable=False),
        sa.Column("removed", sa.Boolean(), nullable=False),
        sa.Column("text", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("number"),
        sa.UniqueConstraint("id"),
    )
    op.create_index("ix_resources_name", "resources", ["kind", "name", "number"])
    op.create_table(
        "annotators",
        sa.Column("id", Id, nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("removed", sa.Boolean(), nullable=False),
        sa.Column("changed_at", sa.Double(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("blind", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_table(
        "assignments",
        sa.Column("id", Id, nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("removed", sa.Boolean(), nullable=False),
        sa.Column("changed_at", sa.Double(), nullable=False),
        sa.Column("sentence_id", Id, nullable=False),
        sa.Column("annotator", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["sentence_id"], ["sentences.id"]),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("ix_assignments_annotator", "assignments", ["annotator", "sentence_id"])
    op.create_table(
        "receipts",
        sa.Column("id", Id, nullable=False),
        sa.Column("made_at", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
