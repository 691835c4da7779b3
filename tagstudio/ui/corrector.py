"""Storing corrections, and asking the parser's process for repairs and odds."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import count
from typing import Any

from PySide6.QtCore import QObject, Signal

from tagstudio.model.derivation import Derivation
from tagstudio.model.errors import TagStudioError
from tagstudio.model.syntax import PinConflict, Syntax
from tagstudio.operations import correcting, suggesting
from tagstudio.operations.consulting import Briefing
from tagstudio.operations.correcting import Correction
from tagstudio.operations.parsing import parse_project
from tagstudio.store import SentenceView
from tagstudio.tag import HeadRules
from tagstudio.tag.edits import differing
from tagstudio.tag.odds import Odds
from tagstudio.ui.desk import Desk
from tagstudio.ui.repairs import Repair, Repairs
from tagstudio.ui.worker import Task, Worker

Edit = Callable[[SentenceView, HeadRules], Correction]
_serials = count()


class Corrector(QObject):
    """Its attributes describe the sentence on the desk."""

    ranked = Signal()  # the odds have arrived, or will not
    troubled = Signal()  # a repair has ended

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.desk, self.worker = desk, Worker(self)
        self.repairs = True  # whether the parser follows up each correction
        self.ready = False
        self.odds: Odds | None = None
        self.certainty: list[float] = []  # of each word
        self.excuse = ""  # why there are no odds
        self.passed: list[int] = []  # the words confirmed by going past them, in that order
        self.changed: list[int] = []
        self.trouble: TagStudioError | None = None
        self._seen: Derivation | None = None
        self._weighed: Syntax | None = None
        self._just_changed: list[int] = []
        self._repairs = Repairs(desk, self.worker, "syntax")
        desk.shown.connect(self._follow)

    @property
    def is_repairing(self) -> bool:
        return self._repairs.is_under_way

    @property
    def syntax(self) -> Syntax | None:
        """The syntax shown, with its derivation and the words passed so far."""
        syntax, derivation = self.desk.sentence.syntax, self.desk.derivation
        if not (syntax and derivation):
            return None
        return replace(syntax, derivation=derivation, passed=tuple(sorted(self.passed)))

    @property
    def model(self) -> str | None:
        return self.desk.project.setting("model") if self.desk.is_open else None

    def use_model(self, model: str | None) -> None:
        """Make a bundled model or a model's folder the project's parser. None is the default."""
        self.desk.project.set_setting("model", model)
        self.brief()
        self.rank()

    def brief(self) -> None:
        """Have the parser's process catch up with the project before its next task."""
        desk, self.ready, self._weighed = self.desk, False, None
        briefing = Briefing(desk.project.path, self.model, next(_serials)) if desk.is_open else None
        self.worker.setup = briefing

    def draft(self, edit: Edit) -> Correction:
        """Return what an edit would ask of the parser, without storing anything."""
        assert self.desk.view, "only a sentence can be corrected"
        return edit(self.desk.view, self.desk.rules).with_passed(self.passed)

    def correct(self, edit: Edit) -> None:
        desk = self.desk
        desk.leaving.emit()
        if desk.view is None:
            return
        with desk.attempt():
            correction = self.draft(edit)
            change = desk.project.edit(
                desk.view, "syntax", correction.stored, correction.description
            )
            self.passed = [token for token in self.passed if token not in correction.touched]
            if self.repairs or edit is correcting.ask_for_repair:
                # The parser sets to work while the edit is drawn.
                work = partial(correcting.repair, correction)
                self._repairs.start(desk.view, change, work, self._repaired, self._not_repaired)
            desk.take(change, correction.description)

    def parse(self) -> None:
        desk = self.desk
        if desk.view and desk.sentence.syntax:
            desk.refused.emit("This sentence has a tree already.")
        elif desk.view and desk.sentence.words:
            self.propose([desk.view.id])

    def propose(self, ids: list[str]) -> None:
        work = partial(parse_project, self.desk.project.path, ids)
        self.worker.run(Task(work, lambda _: self.desk.refresh(), self.desk.refuse))

    def learn(self, derivation: Derivation) -> None:
        """Tell the parser of an accepted sentence. One that has not started will read it."""
        if self.ready:
            self.worker.run(
                Task(partial(suggesting.learn, derivation), lambda _: None, self.desk.refuse)
            )

    def ask(
        self,
        topic: str,
        work: Callable[[], Any],
        done: Callable[[Any], object],
        failed: Callable[[TagStudioError], object] | None = None,
    ) -> None:
        """Ask the parser about the sentence shown. An answer that is out of date is dropped."""
        self.worker.run(Task(work, done, failed or self.desk.refuse, topic=topic))

    def drop(self, topic: str) -> None:
        self.worker.drop(topic)

    def rank(self) -> None:
        """Ask for the odds, unless they are known or a repair is about to change them."""
        syntax = self.desk.sentence.syntax
        if syntax and (asked := self.syntax) and syntax != self._weighed and not self.is_repairing:
            work, done = partial(suggesting.weigh, asked), partial(self._take_odds, syntax)
            self.ask("odds", work, done, self._not_weighed)

    def _follow(self, same: bool) -> None:
        old, new, syntax = self._seen, self.desk.derivation, self.desk.sentence.syntax
        self.changed, self.trouble = self._just_changed, None
        for topic in self.worker.topics:
            self.drop(topic)
        kept = []
        if same and old and new and old.words == new.words:
            kept = [token for token in self.passed if token not in differing(old, new)]
        else:
            self.odds, self.certainty, self.excuse, self._weighed = None, [], "", None
        self._seen = new
        self.passed = list(dict.fromkeys([*kept, *(syntax.passed if syntax else ())]))

    def _take_odds(self, syntax: Syntax, odds: Odds) -> None:
        self.ready, self.odds, self.excuse, self._weighed = True, odds, "", syntax
        self.certainty = odds.certainty(self._seen) if self._seen else []
        self.ranked.emit()

    def _not_weighed(self, error: TagStudioError) -> None:
        self.certainty = []
        self.excuse = "" if isinstance(error, PinConflict) and self.odds else str(error)
        self.ranked.emit()

    def _repaired(self, repair: Repair, result: tuple[Syntax, list[int]]) -> None:
        (syntax, changed), shown = result, self.desk.view
        self._just_changed = changed if shown and shown.id == repair.view.id else []
        self._repairs.store(repair, syntax, len(changed))
        self._just_changed = []
        self.troubled.emit()

    def _not_repaired(self, repair: Repair, error: TagStudioError) -> None:
        shown, syntax = self.desk.view, repair.view.sentence.syntax
        matters = isinstance(error, PinConflict) or (syntax and syntax.unfinished)
        if shown and matters and shown.shown.get("syntax") == repair.view.shown["syntax"]:
            self.trouble = error
        self.troubled.emit()
