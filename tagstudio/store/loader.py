"""Bulk work on a project: imports, proposals, exports and backups. None counts as an edit."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from tagstudio.model.sentence import Layer, LayerValue
from tagstudio.store import history, labels, loading
from tagstudio.store.errors import StoreError
from tagstudio.store.outbox import retried
from tagstudio.store.reader import ProjectReader
from tagstudio.store.views import DocumentInfo, SentenceView


class ProjectLoader(ProjectReader):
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

    @retried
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
        return self._database.maintain(progress)
