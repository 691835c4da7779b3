"""Making room for a record and closing its gap, keeping the text that lies between the others."""

from __future__ import annotations

import re

from sqlalchemy import select

from tagstudio.formats import Layout, separator
from tagstudio.store.operation import Operation
from tagstudio.store.queries import AnyRow
from tagstudio.store.rows import Row
from tagstudio.store.tables import documents, sentences
from tagstudio.store.views import SentenceView

_NEW_SECTION = re.compile(r"#\s*new(doc|par)\b")


def resize(operation: Operation, document_id: str, beyond: int, by: int) -> None:
    held = select(documents.c.size).filter_by(id=document_id)
    size = operation.connection.execute(held).scalar_one()
    operation.shift(document_id, beyond, by)
    operation.revise(documents, document_id, {"size": size + by})


def make_room(operation: Operation, beside: SentenceView, position: int) -> Row:
    """Free a position next to a sentence, and return the columns that place a record there."""
    home = beside.document
    previous, following = (_at(operation, home.id, each) for each in (position - 1, position))
    spaces = [row.before for row in (previous, following) if row and row.position]
    before = space = _usual_space(home.layout, spaces)
    after = ""
    resize(operation, home.id, position - 1, 1)
    if previous is None and following:  # the file's header stays on top
        before = following.before
        operation.revise(sentences, following.id, {"before": space})
    if following is None and previous:
        after = previous.after
        operation.revise(sentences, previous.id, {"after": ""})
    place = {"document_id": home.id, "position": position, "line": beside.line}
    return place | {"before": before, "after": after}


def close_gap(operation: Operation, view: SentenceView, is_joined: bool = False) -> None:
    """Remove a record. Its neighbour takes over a header, an ending or a `# newdoc` line."""
    home = view.document
    previous, following = (_at(operation, home.id, view.position + step) for step in (-1, 1))
    operation.revise(sentences, view.id, {"removed": True})
    resize(operation, home.id, view.position, -1)
    if following:
        before = following.before
        if view.before.strip() or previous is None:
            before = view.before + before.lstrip()
        elif not (is_joined or before.strip()):
            before = max(before, view.before, key=lambda space: space.count("\n"))
        if not is_joined and home.layout.format in ("conllu", "derivation", "up"):
            before += "".join(
                line + home.layout.newline
                for line in view.bare.comments
                if (start := _NEW_SECTION.match(line)) and start[0] not in (following.source or "")
            )
        operation.revise(sentences, following.id, {"before": before})
    elif previous:
        ending = view.before + view.after if view.before.strip() else view.after
        operation.revise(sentences, previous.id, {"after": ending})


def _usual_space(layout: Layout, spaces: list[str]) -> str:
    """Return what to put between two records, going by the space between their neighbours."""
    if layout.format == "text" and not (layout.lines or layout.tokenized):
        return " "
    least = separator(layout)
    blank = [space for space in spaces if not space.strip() and least in space]
    return min(blank, key=len, default=least)


def _at(operation: Operation, document_id: str, position: int) -> AnyRow | None:
    row = select(sentences).filter_by(document_id=document_id, position=position, removed=False)
    return operation.connection.execute(row).first()
