"""Edits and questions that arise when several people annotate one project."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from tagstudio.model.errors import EditRefused
from tagstudio.model.sentence import Layer, LayerValue
from tagstudio.store import (
    cuts,
    history,
    staffing,
)
from tagstudio.store.editor import ProjectEditor
from tagstudio.store.outbox import once
from tagstudio.store.rows import analysis_row, encode_value
from tagstudio.store.views import (
    Change,
    Cut,
    Mark,
    News,
    SentenceView,
    Status,
)


class ProjectTeam(ProjectEditor):
    @once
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
            self._begin(connection, description, view.id).put_analyses([row])
            return Change(description, self._view(connection, view.id))

    @once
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

    @once
    def unassign(self, shares: Mapping[str, Iterable[str]]) -> Change:
        description = f"Take sentences back from {', '.join(shares)}"
        with self._database.writing() as connection:
            staffing.assign(self._begin(connection, description), shares, removed=True)
        return Change(description, None, structural=True)

    @once
    def set_blind(self, annotator: str, blind: bool) -> Change:
        """Hide other people's work from an annotator, or show it again."""
        name = staffing.clean_name(annotator)
        description = f"{'Start' if blind else 'End'} blind annotation for {name}"
        with self._database.writing() as connection:
            staffing.set_blind(self._begin(connection, description), [name], blind)
        return Change(description, None, structural=True)

    def cuts(self, view: SentenceView) -> list[Cut]:
        """Return each way in which annotators have cut the passage around a sentence."""
        with self._database.reading() as connection:
            return cuts.around(connection, view)

    @once
    def settle_cut(self, view: SentenceView, annotator: str) -> Change:
        """Give everybody this annotator's cut. Work on other tokens stays in `versions`."""
        description = f"Take {annotator}'s tokens and sentences"
        with self._database.writing() as connection:
            now = self._check(connection, view, [])
            if not now.dissenters:
                raise EditRefused(f"Everybody cuts sentence {view.number} in the same way.")
            first = cuts.settle(self._begin(connection, description, view.id), now, annotator)
            return Change(description, self._view(connection, first), structural=True)

    def news(self, since: Mark | None) -> News:
        """Return what has been done since a mark, other than through this object."""
        with self._database.probing() as connection:
            return history.news(connection, since, self._database.logged)

    def keep_writes(self) -> None:
        """From now on, never wait for a lost connection: keep writes in `outbox` instead."""
        self._database.waits = False
