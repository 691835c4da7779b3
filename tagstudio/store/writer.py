"""What every edit shares: the check that its view is current, its history entry, and undo."""

from __future__ import annotations

from collections.abc import Sequence

from sqlalchemy import Connection, select

from tagstudio.model.errors import EditRefused
from tagstudio.model.sentence import Layer
from tagstudio.store import (
    history,
    queries,
    tables,
)
from tagstudio.store.errors import StaleWrite
from tagstudio.store.loader import ProjectLoader
from tagstudio.store.operation import Operation
from tagstudio.store.outbox import once
from tagstudio.store.tables import operations
from tagstudio.store.views import (
    Analysis,
    Change,
    SentenceView,
)


class ProjectWriter(ProjectLoader):
    @once
    def undo(self) -> Change | None:
        """Take back the annotator's own latest edit. Return None if there is none."""
        return self._travel("undo")

    @once
    def redo(self) -> Change | None:
        return self._travel("redo")

    def _begin(
        self, connection: Connection, description: str, sentence_id: str | None = None
    ) -> Operation:
        return history.begin_edit(connection, self.annotator, description, sentence_id)

    def _view(self, connection: Connection, sentence_id: str | None) -> SentenceView | None:
        ids = [sentence_id] if sentence_id else []
        return next(iter(queries.views_by_id(connection, ids, self.annotator)), None)

    def _check(
        self, connection: Connection, view: SentenceView, layers: Sequence[Layer]
    ) -> SentenceView:
        """Return the sentence as it stands, unless it or these layers have changed."""
        return require_current(view, self._view(connection, view.id), layers)

    def _travel(self, direction: history.Direction) -> Change | None:
        with self._database.writing() as connection:
            edit = history.next_edit(connection, self.annotator, direction)
            if edit is None:
                return None
            changed = history.travel(connection, edit, direction)
            view = self._view(connection, edit.sentence_id)
            revised = [id for table, id in changed or () if table == tables.analyses.name]
            layers = queries.layers_of(connection, revised)
        if changed is None:
            raise StaleWrite(
                f"Cannot {direction} “{edit.description}”: someone else has worked on it since."
            )
        structural = len(revised) > len(layers) or any(
            table not in ("analyses", "comments") for table, _ in changed
        )
        return Change(edit.description, view, structural, layers)

    def latest_change(self) -> Change:
        """Describe the annotator's last edit, undo or redo, with its sentence as it stands."""
        latest = (
            select(operations).filter_by(author=self.annotator).where(operations.c.action != "load")
        )
        with self._database.reading() as connection:
            edit = connection.execute(latest.order_by(operations.c.number.desc()).limit(1)).one()
            view = self._view(connection, edit.sentence_id)
        return Change(edit.description, view, structural=True)


def require_current(
    view: SentenceView, now: SentenceView | None, layers: Sequence[Layer]
) -> SentenceView:
    if (
        now is None
        or now.version != view.version
        or any(_is_overtaken(view.shown.get(layer), now.shown.get(layer)) for layer in layers)
    ):
        raise StaleWrite(
            f"Sentence {view.number} has changed since it was shown, so this edit was not "
            "saved. Look at it again, and repeat the edit if it is still needed."
        )
    if layers and now.problem:
        raise EditRefused(f"Sentence {view.number} cannot be read; mend it first.")
    if layers and now.is_absent:
        raise EditRefused(f"Sentence {view.number} is a sentence only for other annotators.")
    return now


def _is_overtaken(seen: Analysis | None, now: Analysis | None) -> bool:
    """A proposal that has just arrived is nobody's work, so it does not stand in an edit's way."""
    if now and now.kind == "proposed":
        return seen is not None and seen.kind != "proposed"
    return now != seen
