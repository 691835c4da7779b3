"""A project: documents, their sentences and every analysis, in one file.

    with Project.open(Path("work.tagstudio")) as project:
        view = project.view(12)
        change = project.edit(view, "graph", graph, "Add :polarity")
        project.undo()

Every method that changes something has committed it to disk by the time it returns.
"""

from __future__ import annotations

import getpass
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Self

from sqlalchemy import Connection

from tagstudio.model.errors import EditRefused
from tagstudio.model.labels import LabelKind, Listed
from tagstudio.model.sentence import Layer, LayerValue, Sentence
from tagstudio.store import (
    backups,
    edits,
    history,
    labels,
    loading,
    mending,
    queries,
    resources,
    tables,
)
from tagstudio.store.database import Database
from tagstudio.store.errors import StaleWrite, StoreError
from tagstudio.store.reader import ProjectReader
from tagstudio.store.rows import encode_value, fresh, new_id, to_json
from tagstudio.store.views import DELETED, Change, DocumentInfo, SentenceView, Status
from tagstudio.tag import default_rules

_STATUS_VERBS: dict[Status, str] = {
    "new": "Mark as new",
    "in progress": "Reopen",
    "accepted": "Accept",
    "flagged": "Flag",
}


class Project(ProjectReader):
    @classmethod
    def open(
        cls,
        path: Path,
        *,
        create: bool = False,
        head_rules: str | None = None,
        annotator: str | None = None,
    ) -> Self:
        """Open a project. With `create`, make it if need be, recording `head_rules`."""
        if not create and not path.is_file():
            raise StoreError(f"{path}: there is no such project.")
        database = Database(path, create)
        try:
            if create:
                rules = head_rules or default_rules().source
                database.initialize({"id": new_id(), "head_rules": rules})
            database.bring_up_to_date()
        except BaseException:
            database.close()
            raise
        return cls(database, annotator or _login())

    def close(self) -> None:
        self._database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    # Edits. Each is one undo step, and raises `StaleWrite` if its view is out of date.

    def edit(
        self,
        view: SentenceView,
        layer: Layer,
        value: LayerValue,
        description: str,
        *,
        join: bool = False,
    ) -> Change:
        """Make `value` the annotator's analysis, in progress.

        With `join`, it becomes part of their latest edit of this sentence, so that one undo
        takes back a correction and its repair.
        """
        encoded = encode_value(layer, value)
        with self._database.writing() as connection:
            self._check(connection, view, [layer])
            if layer not in view.shown or view.shown[layer].encoded != encoded:
                operation = history.rejoin(connection, self.annotator, view.id) if join else None
                operation = operation or self._begin(connection, description, view.id)
                edits.annotate(operation, view, self.annotator, layer, encoded, "in progress")
            return Change(description, self._view(connection, view.id))

    def delete_layer(self, view: SentenceView, layer: Layer) -> Change:
        """Take a layer away. What was imported, proposed or annotated by others is only hidden."""
        if layer not in view.shown:
            raise EditRefused(f"Sentence {view.number} has no {layer} to delete.")
        description = f"Delete the {layer}"
        with self._database.writing() as connection:
            self._check(connection, view, [layer])
            operation = self._begin(connection, description, view.id)
            edits.annotate(operation, view, self.annotator, layer, DELETED, "in progress")
            return Change(description, self._view(connection, view.id))

    def set_status(self, view: SentenceView, layers: Iterable[Layer], status: Status) -> Change:
        """Copy those of the layers that the sentence has to the annotator, with this status."""
        shown = [view.shown[layer] for layer in layers if layer in view.shown]
        if not shown:
            raise EditRefused(f"Sentence {view.number} has no analysis here to mark as {status}.")
        description = f"{_STATUS_VERBS[status]} {' and '.join(each.layer for each in shown)}"
        with self._database.writing() as connection:
            self._check(connection, view, [each.layer for each in shown])
            if any((each.author, each.status) != (self.annotator, status) for each in shown):
                operation = self._begin(connection, description, view.id)
                for each in shown:
                    edits.annotate(
                        operation, view, self.annotator, each.layer, each.encoded, status
                    )
            return Change(description, self._view(connection, view.id))

    def comment(self, view: SentenceView, layer: Layer, text: str) -> Change:
        """Add a comment to the analysis shown."""
        if layer not in view.shown:
            raise EditRefused(f"Sentence {view.number} has no {layer} to comment on.")
        description = f"Comment on {layer}"
        row = {"analysis_id": view.shown[layer].id, "author": self.annotator, "text": text}
        with self._database.writing() as connection:
            self._check(connection, view, [layer])
            self._begin(connection, description, view.id).create(tables.comments, fresh() | row)
            return Change(description, self._view(connection, view.id))

    def mend(self, view: SentenceView, source: str) -> Change:
        """Replace a broken record's text. Raises `FormatError` if it still cannot be read.

        The new text may hold several records. With none, the record is deleted.
        """
        if view.problem is None:
            raise EditRefused(f"Sentence {view.number} is not broken.")
        records = mending.read_mended(view, source)
        description = f"{'Mend' if records else 'Delete'} the record at line {view.line}"
        with self._database.writing() as connection:
            now = self._check(connection, view, [])
            mending.mend(self._begin(connection, description, view.id), now, records)
            return Change(description, self._view(connection, view.id), structural=True)

    def add_sentence(self, sentence: Sentence) -> Change:
        """Append a sentence to the document of typed sentences."""
        description = "Add a sentence"
        with self._database.writing() as connection:
            id = edits.add_sentence(connection, self.annotator, description, sentence)
            return Change(description, self._view(connection, id), structural=True)

    def rename_document(self, document: DocumentInfo, name: str) -> Change:
        if not (name := name.strip()):
            raise EditRefused("A document needs a name.")
        with self._editing(document, f"Rename “{document.name}” to “{name}”") as (
            operation,
            change,
        ):
            operation.revise(tables.documents, document.id, {"name": name})
        return change

    def move_document(self, document: DocumentInfo, index: int) -> Change:
        """Move a document to this index in `documents()`."""
        with self._editing(document, f"Move “{document.name}”") as (operation, change):
            order = [each.id for each in queries.list_documents(operation.connection)]
            order.remove(document.id)
            order.insert(max(index, 0), document.id)
            edits.reorder(operation, order)
        return change

    def delete_document(self, document: DocumentInfo) -> Change:
        """Hide a document. Its work stays in the file, and undo brings it back."""
        with self._editing(document, f"Delete “{document.name}”") as (operation, change):
            operation.revise(tables.documents, document.id, {"removed": True})
        return change

    def undo(self) -> Change | None:
        """Take back the annotator's own latest edit. Return None if there is none."""
        return self._travel("undo")

    def redo(self) -> Change | None:
        return self._travel("redo")

    # Outside undo, and never counted as edits.

    def propose(
        self, model: str, proposals: Iterable[tuple[SentenceView, Layer, LayerValue]]
    ) -> int:
        """Store a model's analyses in one transaction, replacing only its own earlier ones.

        Return how many were stored: those for a sentence that has since changed are dropped.
        """
        delivery = loading.Delivery()
        for view, layer, value in proposals:
            delivery.add(view, layer, value, "proposed", model)
        return self.deliver(delivery, f"Parse with {model}")

    def deliver(self, delivery: loading.Delivery, description: str) -> int:
        with self._database.writing() as connection:
            history.log(connection, self.annotator, "load", description)
            labels.record_found(connection, self.annotator, delivery.census.counts())
            return loading.deliver(connection, delivery)

    @contextmanager
    def importing(self) -> Iterator[loading.Staging]:
        """Add documents, which appear together when the block ends, or not at all."""
        loading.discard_abandoned(self._database)
        staging = loading.Staging(self._database, self.annotator)
        try:
            yield staging
            staging.reveal()
        finally:
            with suppress(StoreError):  # what is left stays hidden, and is discarded later
                staging.discard()

    def set_setting(self, key: str, value: object) -> None:
        """Keep a small JSON value, such as the last sentence viewed."""
        if self.setting(key) != value:
            with self._database.writing() as connection:
                connection.execute(tables.settings.delete().where(tables.settings.c.key == key))
                connection.execute(tables.settings.insert(), {"key": key, "value": to_json(value)})

    def save_resource(self, kind: str, name: str, text: str, *, typing: bool = False) -> None:
        """Keep a named text. With `typing`, saves within a minute share one history entry."""
        with self._database.writing() as connection:
            resources.save(connection, self.annotator, kind, {name: text}, typing)

    def save_resources(self, kind: str, texts: Mapping[str, str | None]) -> None:
        with self._database.writing() as connection:
            resources.save(connection, self.annotator, kind, texts)

    def rename_resource(self, kind: str, old: str, new: str) -> None:
        with self._database.writing() as connection:
            resources.rename(connection, self.annotator, kind, old, new)

    def delete_resource(self, kind: str, name: str) -> None:
        self.save_resources(kind, {name: None})

    def add_labels(self, added: Iterable[Listed]) -> None:
        with self._database.writing() as connection:
            labels.choose(connection, self.annotator, [(each, True) for each in added])

    def set_labels(self, kind: LabelKind, wanted: Collection[str]) -> None:
        with self._database.writing() as connection:
            changed = sorted(set(wanted) ^ set(labels.read(connection)[kind]))
            choices = [((kind, label), label in wanted) for label in changed]
            labels.choose(connection, self.annotator, choices)

    def mark_exported(
        self, documents: Sequence[DocumentInfo], started: float, excepted: Collection[str]
    ) -> None:
        """Stop counting the edits that these documents had when their export started.

        `excepted` holds the ids of sentences whose edits the export did not write.
        """
        if self.unexported():
            with self._database.writing() as connection:
                history.mark_exported(
                    connection, [each.id for each in documents], started, excepted
                )

    def verify(self) -> None:
        """Read the whole file, and raise `DamagedProject` if it is not sound."""
        self._database.verify()

    def maintain(self, progress: Callable[[int, int], None] | None = None) -> Path | None:
        """Discard abandoned imports, and return a new backup if one was due.

        This reads the whole project, so run it in the background. Editing can go on meanwhile.
        """
        loading.discard_abandoned(self._database)
        return backups.back_up_if_due(self.path, progress)

    def _begin(
        self, connection: Connection, description: str, sentence_id: str | None = None
    ) -> history.Operation:
        return history.begin_edit(connection, self.annotator, description, sentence_id)

    def _view(self, connection: Connection, sentence_id: str | None) -> SentenceView | None:
        ids = [sentence_id] if sentence_id else []
        return next(iter(queries.views_by_id(connection, ids, self.annotator)), None)

    def _check(
        self, connection: Connection, view: SentenceView, layers: Sequence[Layer]
    ) -> SentenceView:
        """Return the sentence as it stands, unless it or these layers have changed."""
        now = self._view(connection, view.id)
        if (
            now is None
            or now.version != view.version
            or any(now.shown.get(layer) != view.shown.get(layer) for layer in layers)
        ):
            raise StaleWrite(
                f"Sentence {view.number} has changed since it was shown, so this edit was not "
                "saved. Look at it again, and repeat the edit if it is still needed."
            )
        if layers and now.problem:
            raise EditRefused(f"Sentence {view.number} cannot be read; mend it first.")
        return now

    @contextmanager
    def _editing(
        self, document: DocumentInfo, description: str
    ) -> Iterator[tuple[history.Operation, Change]]:
        with self._database.writing() as connection:
            names = {each.id: each.name for each in queries.list_documents(connection)}
            if names.get(document.id) != document.name:
                raise StaleWrite(f"“{document.name}” has been renamed or deleted meanwhile.")
            yield self._begin(connection, description), Change(description, None, structural=True)

    def _travel(self, direction: history.Direction) -> Change | None:
        with self._database.writing() as connection:
            edit = history.next_edit(connection, self.annotator, direction)
            if edit is None:
                return None
            changed = history.travel(connection, edit, direction)
            view = self._view(connection, edit.sentence_id)
        if changed is None:
            raise StaleWrite(
                f"Cannot {direction} “{edit.description}”: someone else has worked on it since."
            )
        return Change(edit.description, view, bool(changed & {"documents", "sentences"}))


def _login() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError, ImportError):  # a container's user may have no name
        return "annotator"
