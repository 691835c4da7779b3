"""Storing corrections, and asking the parser's process for rankings and repairs."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from tagstudio.model.errors import TagStudioError
from tagstudio.model.syntax import PinConflict, Syntax
from tagstudio.operations import correcting
from tagstudio.operations.correcting import Correction, Ranking
from tagstudio.operations.output import counted
from tagstudio.operations.parsing import parse_project
from tagstudio.store import SentenceView, StaleWrite
from tagstudio.tag import HeadRules
from tagstudio.ui.desk import Desk
from tagstudio.ui.worker import Task, Worker


class Corrector(QObject):
    """Its attributes describe the sentence on the desk."""

    ranked = Signal()
    troubled = Signal()  # a repair has ended

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.desk, self.worker = desk, Worker(self)
        self.repairs = True  # whether the parser follows up each correction
        self.ready = False
        self.ranking: Ranking = []
        self.changed: list[int] = []
        self.trouble: TagStudioError | None = None
        self._ranked: tuple[str, ...] = ()
        self._asking = False
        self._pending: dict[str, Correction] = {}  # each sentence's latest repair
        desk.shown.connect(self._follow)

    @property
    def is_repairing(self) -> bool:
        return bool(self.desk.view and self.desk.view.id in self._pending)

    def correct(self, edit: Callable[[SentenceView, HeadRules], Correction]) -> None:
        desk = self.desk
        desk.leaving.emit()
        if desk.view is None:
            return
        with desk.attempt():
            correction = edit(desk.view, desk.rules)
            change = desk.project.edit(
                desk.view, "syntax", correction.stored, correction.description
            )
            assert change.view, "an edit leaves its sentence in place"
            wants_repair = self.repairs or edit is correcting.ask_for_repair
            if wants_repair:
                self._pending[change.view.id] = correction
            joins = change.view.shown != desk.view.shown
            desk.take(change, correction.description)
            if wants_repair:
                self.worker.run(
                    Task(
                        partial(correcting.repair, correction),
                        partial(self._repaired, change.view, correction, joins),
                        partial(self._not_repaired, change.view, correction),
                    )
                )

    def parse(self) -> None:
        desk = self.desk
        if desk.view and desk.sentence.syntax:
            desk.refused.emit("This sentence has a tree already.")
        elif desk.view and desk.sentence.words:
            work = partial(parse_project, desk.project.path, [desk.view.id])
            self.worker.run(Task(work, lambda _: desk.refresh(), self._refuse))

    def forget(self) -> None:
        """Drop the repairs still under way, as when their project is closed."""
        self._pending.clear()

    def _follow(self) -> None:
        self.changed, self.trouble = [], None
        if self.desk.sentence.words != self._ranked:
            self.ranking, self._ranked = [], ()

    def rank(self) -> None:
        """Ask about the sentence shown. Those passed over meanwhile are never asked about."""
        words = self.desk.sentence.words
        if self.desk.derivation and words != self._ranked and not self._asking:
            self._asking = True
            work = partial(correcting.rank_supertags, words)
            self.worker.run(Task(work, partial(self._take_ranking, words), self._not_ranked))

    def _take_ranking(self, words: tuple[str, ...], ranking: Ranking) -> None:
        self.ready, self._asking = True, False
        if words == self.desk.sentence.words:
            self.ranking, self._ranked = ranking, words
            self.ranked.emit()
        else:
            self.rank()

    def _not_ranked(self, error: TagStudioError) -> None:
        self.ready = self._asking = False
        self._refuse(error)

    def _refuse(self, error: TagStudioError) -> None:
        self.desk.refused.emit(str(error))

    def _repaired(
        self, view: SentenceView, asked: Correction, joins: bool, result: tuple[Syntax, list[int]]
    ) -> None:
        if self.desk.is_held:
            QTimer.singleShot(50, self, partial(self._repaired, view, asked, joins, result))
            return
        if not self._settle(view, asked):
            return
        (syntax, changed), desk = result, self.desk
        # If the sentence has been edited or the edit undone meanwhile, the repair is outdated.
        with desk.attempt(), suppress(StaleWrite):
            change = desk.project.edit(view, "syntax", syntax, asked.description, join=joins)
            note = f" · repaired {counted(len(changed), 'word')}" if changed else ""
            if change.view and change.view.shown != view.shown:
                desk.take(change, asked.description + note, follow=False)
            if desk.view and desk.view.id == view.id:
                self.changed = changed
        self.troubled.emit()

    def _not_repaired(self, view: SentenceView, asked: Correction, error: TagStudioError) -> None:
        if self._settle(view, asked):
            shown = self.desk.view
            syntax = view.sentence.syntax
            matters = isinstance(error, PinConflict) or (syntax and syntax.unfinished)
            if shown and matters and shown.shown.get("syntax") == view.shown["syntax"]:
                self.trouble = error
            self.troubled.emit()

    def _settle(self, view: SentenceView, asked: Correction) -> bool:
        """Note that a repair has ended, and say whether it was its sentence's latest."""
        if self._pending.get(view.id) is not asked:
            return False
        del self._pending[view.id]
        return True
