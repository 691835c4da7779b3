"""A project: documents, their sentences and every analysis, in one file.

    with Project.open(Path("work.tagstudio")) as project:
        view = project.view(12)
        change = project.edit(view, "graph", graph, "Add :polarity")
        project.undo()

Every method that changes something has committed it to disk by the time it returns.
"""

from __future__ import annotations

import getpass
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Self

from sqlalchemy import Connection

from tagstudio.model.errors import EditRefused
from tagstudio.model.sentence import LAYERS, Layer, LayerValue, Sentence
from tagstudio.store import (
    edits,
    history,
    mending,
    queries,
    staffing,
    tables,
)
from tagstudio.store.database import Database
from tagstudio.store.errors import StaleWrite, StoreError
from tagstudio.store.loader import ProjectLoader
from tagstudio.store.operation import Operation
from tagstudio.store.recutting import Recut
from tagstudio.store.rows import analysis_row, encode_value, fresh, new_id
from tagstudio.store.statements import batches
from tagstudio.store.views import (
    DELETED,
    Change,
    Comment,
    DocumentInfo,
    SentenceView,
    Status,
    Version,
    with_analyses,
)
from tagstudio.tag import default_rules

_STATUS_VERBS: dict[Status, str] = {
    "new": "Mark as new",
    "in progress": "Reopen",
    "accepted": "Accept",
    "flagged": "Flag",
}


class Project(ProjectLoader):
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
                row = edits.annotation(view, self.annotator, layer, encoded, "in progress")
                edits.put_analyses(operation, [row])
            return Change(description, self._view(connection, view.id))

    def edit_many(
        self, changes: Iterable[tuple[SentenceView, Layer, LayerValue]], description: str
    ) -> Change:
        """Edit any number of sentences, all or none. What was accepted or flagged stays so."""
        wanted = [(view, layer, encode_value(layer, value)) for view, layer, value in changes]
        rows = []
        for view, layer, encoded in wanted:
            shown = view.shown.get(layer)
            if not shown or shown.encoded != encoded:
                status = shown.status if shown and shown.status != "new" else "in progress"
                rows.append(edits.annotation(view, self.annotator, layer, encoded, status))
        if not rows:
            raise EditRefused("This would change no sentence.")
        with self._database.writing() as connection:
            for batch in batches(wanted):
                ids = [view.id for view, _, _ in batch]
                now = {v.id: v for v in queries.views_by_id(connection, ids, self.annotator)}
                for view, layer, _ in batch:
                    _require_current(view, now.get(view.id), [layer])
            first = rows[0]["sentence_id"]
            edits.put_analyses(self._begin(connection, description, first), rows)
            return Change(description, self._view(connection, first), structural=True)

    def adjudicate(
        self,
        view: SentenceView,
        layer: Layer,
        value: LayerValue,
        description: str,
        status: Status = "accepted",
    ) -> Change:
        """Make `value` the analysis that everybody sees. The annotators' own stay as they are."""
        encoded = encode_value(layer, value)
        row = analysis_row(
            view.id, view.tokenization, layer, encoded, "adjudicated", self.annotator, status
        )
        with self._database.writing() as connection:
            self._check(connection, view, [layer])
            edits.put_analyses(self._begin(connection, description, view.id), [row])
            return Change(description, self._view(connection, view.id))

    def restore(self, view: SentenceView, version: Version) -> Change:
        """Make an earlier version the annotator's analysis, with its tokens if they differed."""
        old = version.analysis
        whose = f"{old.author}'s" if old.author else "the imported"
        description = f"Restore {whose} {old.layer}"
        if version.is_deletion:
            return self.delete_layer(view, old.layer)
        if version.bare.words == view.bare.words:
            return self.edit(view, old.layer, old.value, description)
        shorter, longer = sorted((each.words for each in (version.bare, view.bare)), key=len)
        if shorter in (longer[: len(shorter)], longer[-len(shorter) :]):
            raise EditRefused(
                f"Sentence {view.number} has been split or joined since this version. Split or "
                "join it as it was, then restore the version."
            )
        # The other layers must fit the tokens too, so each takes its last version that does.
        fitting = [each for each in self.versions(view) if each.bare.words == version.bare.words]
        last = {each.analysis.layer: each for each in [*fitting, version]}
        layers = [each.analysis for each in last.values() if not each.is_deletion]
        return self.recut([view], [with_analyses(version.bare, layers)], description)

    def assign(self, shares: Mapping[str, Iterable[str]], blind: bool | None = None) -> Change:
        """Give each annotator these sentences, by id. `blind` also sets how they all work."""
        named = {staffing.clean_name(name): ids for name, ids in shares.items()}
        description = f"Assign sentences to {', '.join(named)}"
        with self._database.writing() as connection:
            operation = self._begin(connection, description)
            staffing.assign(operation, named, removed=False)
            if blind is not None:
                staffing.set_blind(operation, named, blind)
        return Change(description, None, structural=True)

    def unassign(self, shares: Mapping[str, Iterable[str]]) -> Change:
        description = f"Take sentences back from {', '.join(shares)}"
        with self._database.writing() as connection:
            staffing.assign(self._begin(connection, description), shares, removed=True)
        return Change(description, None, structural=True)

    def set_blind(self, annotator: str, blind: bool) -> Change:
        """Hide other people's work from an annotator, or show it again."""
        name = staffing.clean_name(annotator)
        description = f"{'Start' if blind else 'End'} blind annotation for {name}"
        with self._database.writing() as connection:
            staffing.set_blind(self._begin(connection, description), [name], blind)
        return Change(description, None, structural=True)

    def delete_layer(self, view: SentenceView, layer: Layer) -> Change:
        """Take a layer away. What was imported, proposed or annotated by others is only hidden."""
        if layer not in view.shown:
            raise EditRefused(f"Sentence {view.number} has no {layer} to delete.")
        description = f"Delete the {layer}"
        with self._database.writing() as connection:
            self._check(connection, view, [layer])
            operation = self._begin(connection, description, view.id)
            row = edits.annotation(view, self.annotator, layer, DELETED, "in progress")
            edits.put_analyses(operation, [row])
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
                rows = [
                    edits.annotation(view, self.annotator, each.layer, each.encoded, status)
                    for each in shown
                ]
                edits.put_analyses(self._begin(connection, description, view.id), rows)
            return Change(description, self._view(connection, view.id))

    def comment(self, view: SentenceView, layer: Layer | None, text: str) -> Change:
        """Add a comment to the analysis shown or, without one, to the sentence itself."""
        if not (text := text.strip()):
            raise EditRefused("A comment needs some text.")
        analysis = view.shown.get(layer) if layer else None
        description = f"Comment on {analysis.layer if analysis else 'the sentence'}"
        row = fresh() | {"sentence_id": view.id, "analysis_id": analysis and analysis.id}
        row |= {"author": self.annotator, "text": text, "folded": text.casefold()}
        with self._database.writing() as connection:
            self._check(connection, view, [])
            operation = history.begin_edit(
                connection, self.annotator, description, view.id, is_exported=False
            )
            operation.create(tables.comments, row)
            return Change(description, self._view(connection, view.id))

    def delete_comment(self, view: SentenceView, comment: Comment) -> Change:
        description = "Delete a comment"
        with self._database.writing() as connection:
            self._check(connection, view, [])
            operation = history.begin_edit(
                connection, self.annotator, description, view.id, is_exported=False
            )
            operation.revise(tables.comments, comment.id, {"removed": True})
            return Change(description, self._view(connection, view.id))

    def recut(
        self, views: Sequence[SentenceView], sentences: Sequence[Sentence], description: str
    ) -> Change:
        """Replace one sentence by none, one or two, or two by one, with all their layers.

        Other annotators keep the tokens and sentences that they have worked on.
        """
        assert len(views) + len(sentences) <= 3
        first = views[0]
        with self._database.writing() as connection:
            views = [self._check(connection, view, LAYERS) for view in views]
            recut = Recut(self._begin(connection, description, first.id), self.annotator, views)
            if sentences:
                recut.replace(views[0], sentences[0])
            for sentence in sentences[1:]:
                recut.insert(views[0], views[0].position + 1, sentence, new_id())
            for view in views[len(sentences) :]:
                recut.remove(view, first if sentences else None)
            structural = len(views) != len(sentences)
            return Change(description, self._view(connection, first.id), structural)

    def insert_sentence(self, view: SentenceView, sentence: Sentence, before: bool) -> Change:
        """Add a sentence next to another, in the same document."""
        description, id = "Add a sentence", new_id()
        with self._database.writing() as connection:
            view = self._check(connection, view, [])
            recut = Recut(self._begin(connection, description, id), self.annotator, [])
            recut.insert(view, view.position + (not before), sentence, id)
            return Change(description, self._view(connection, id), structural=True)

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
        return _require_current(view, self._view(connection, view.id), layers)

    @contextmanager
    def _editing(
        self, document: DocumentInfo, description: str
    ) -> Iterator[tuple[Operation, Change]]:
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


def _require_current(
    view: SentenceView, now: SentenceView | None, layers: Sequence[Layer]
) -> SentenceView:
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
    if layers and now.is_absent:
        raise EditRefused(f"Sentence {view.number} is a sentence only for other annotators.")
    return now


def _login() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError, ImportError):  # a container's user may have no name
        return "annotator"
