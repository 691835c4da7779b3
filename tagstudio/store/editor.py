"""Edits of sentences. Each is one undo step, and raises `StaleWrite` if its view is out of date."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from tagstudio.model.errors import EditRefused
from tagstudio.model.sentence import LAYERS, Layer, LayerValue, Sentence
from tagstudio.store import (
    edits,
    history,
    mending,
    queries,
    tables,
)
from tagstudio.store.outbox import once
from tagstudio.store.recutting import Recut
from tagstudio.store.rows import encode_value, fresh, new_id
from tagstudio.store.statements import batches
from tagstudio.store.views import (
    DELETED,
    Change,
    Comment,
    SentenceView,
    Status,
    Version,
    with_analyses,
)
from tagstudio.store.writer import ProjectWriter, require_current

_STATUS_VERBS: dict[Status, str] = {
    "new": "Mark as new",
    "in progress": "Reopen",
    "accepted": "Accept",
    "flagged": "Flag",
}


class ProjectEditor(ProjectWriter):
    @once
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
                operation.put_analyses([row])
            return Change(description, self._view(connection, view.id))

    @once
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
                    require_current(view, now.get(view.id), [layer])
            first = rows[0]["sentence_id"]
            self._begin(connection, description, first).put_analyses(rows)
            return Change(description, self._view(connection, first), structural=True)

    @once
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

    @once
    def delete_layer(self, view: SentenceView, layer: Layer) -> Change:
        """Take a layer away. What was imported, proposed or annotated by others is only hidden."""
        if layer not in view.shown:
            raise EditRefused(f"Sentence {view.number} has no {layer} to delete.")
        description = f"Delete the {layer}"
        with self._database.writing() as connection:
            self._check(connection, view, [layer])
            operation = self._begin(connection, description, view.id)
            row = edits.annotation(view, self.annotator, layer, DELETED, "in progress")
            operation.put_analyses([row])
            return Change(description, self._view(connection, view.id))

    @once
    def set_status(self, view: SentenceView, layers: Iterable[Layer], status: Status) -> Change:
        """Copy those of the layers that the sentence has to the annotator, with this status."""
        layers = list(layers)
        shown = [view.shown[layer] for layer in layers if layer in view.shown]
        if not shown:
            return self._flag_blank(view, layers, status)
        description = f"{_STATUS_VERBS[status]} {' and '.join(each.layer for each in shown)}"
        with self._database.writing() as connection:
            self._check(connection, view, [each.layer for each in shown])
            if any((each.author, each.status) != (self.annotator, status) for each in shown):
                rows = [
                    edits.annotation(view, self.annotator, each.layer, each.encoded, status)
                    for each in shown
                ]
                self._begin(connection, description, view.id).put_analyses(rows)
            return Change(description, self._view(connection, view.id))

    def _flag_blank(self, view: SentenceView, layers: Sequence[Layer], status: Status) -> Change:
        """Flag or unflag a layer that has no analysis. An empty one carries the flag."""
        is_flag = status == "flagged" and view.bare.words
        wanted = layers if is_flag else view.flagged_blanks.intersection(layers)
        if status == "accepted" or not wanted:
            raise EditRefused(f"Sentence {view.number} has no analysis here to mark as {status}.")
        layer, description = max(wanted), f"{'Flag' if is_flag else 'Unflag'} the sentence"
        row = edits.annotation(view, self.annotator, layer, DELETED, status)
        row["removed"] = not is_flag and all(each.layer != layer for each in view.analyses)
        with self._database.writing() as connection:
            self._check(connection, view, [layer])
            self._begin(connection, description, view.id).put_analyses([row])
            return Change(description, self._view(connection, view.id))

    @once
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

    @once
    def delete_comment(self, view: SentenceView, comment: Comment) -> Change:
        description = "Delete a comment"
        with self._database.writing() as connection:
            self._check(connection, view, [])
            operation = history.begin_edit(
                connection, self.annotator, description, view.id, is_exported=False
            )
            operation.revise(tables.comments, comment.id, {"removed": True})
            return Change(description, self._view(connection, view.id))

    @once
    def recut(
        self, views: Sequence[SentenceView], sentences: Sequence[Sentence], description: str
    ) -> Change:
        """Replace one sentence by none, one or two, or two by one, with all their layers.

        Other annotators keep the tokens and sentences that they have worked on.
        """
        assert len(sentences) <= 2
        first = views[0]
        with self._database.writing() as connection:
            views = [self._check(connection, view, LAYERS) for view in views]
            recut = Recut(self._begin(connection, description, first.id), self.annotator, views)
            if sentences:
                recut.replace(views[0], sentences[0])
            for sentence in sentences[1:]:
                recut.insert(views[0], views[0].position + 1, sentence, recut.id_for(sentence))
            for view in views[len(sentences) :]:
                recut.remove(view, first if sentences else None)
            structural = len(views) != len(sentences)
            return Change(description, self._view(connection, first.id), structural)

    @once
    def insert_sentence(self, view: SentenceView, sentence: Sentence, before: bool) -> Change:
        """Add a sentence next to another, in the same document."""
        description, id = "Add a sentence", new_id()
        with self._database.writing() as connection:
            view = self._check(connection, view, [])
            recut = Recut(self._begin(connection, description, id), self.annotator, [])
            recut.insert(view, view.position + (not before), sentence, id)
            return Change(description, self._view(connection, id), structural=True)

    @once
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

    @once
    def add_sentence(self, sentence: Sentence) -> Change:
        """Append a sentence to the document of typed sentences."""
        description = "Add a sentence"
        with self._database.writing() as connection:
            id = edits.add_sentence(connection, self.annotator, description, sentence)
            return Change(description, self._view(connection, id), structural=True)
