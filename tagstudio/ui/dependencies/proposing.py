"""Proposing dependencies for a sentence, and again whenever its tree or tokens change."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from tagstudio.model.dependencies import Dependencies
from tagstudio.model.errors import TagStudioError
from tagstudio.model.sentence import Sentence
from tagstudio.model.tree import Tree
from tagstudio.operations import dependencies, dependency_parsing
from tagstudio.store import SentenceView
from tagstudio.ui.corrector import Corrector
from tagstudio.ui.worker import Task

_PAUSE = 400  # ms after the last correction, so that the next repair never waits for this


class Proposer(QObject):
    """Proposals never cover imported or human dependencies, nor undo their deletion."""

    arrived = Signal()

    def __init__(self, corrector: Corrector, is_watched: Callable[[], bool]) -> None:
        super().__init__(corrector)
        self._worker, self._desk, self._is_watched = corrector.worker, corrector.desk, is_watched
        self._basis: tuple[tuple[str, ...], Tree | None] = (), None
        self._due: SentenceView | None = None
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE)
        self._pause.timeout.connect(self._ask_for_due)
        self._desk.shown.connect(self._follow)

    def propose(self, view: SentenceView, is_quiet: bool = False) -> None:
        def failed(error: TagStudioError) -> None:
            if not is_quiet:
                self._desk.refuse(error)

        work = partial(dependency_parsing.proposal, view.sentence)
        self._worker.run(Task(work, partial(self._take, view), failed))

    def _follow(self, same: bool) -> None:
        view, earlier = self._desk.view, self._basis
        self._basis = _basis_of(self._desk.sentence)
        if not same:
            self._ask_for_due()
        elif view and self._basis != earlier and dependencies.is_open(view):
            syntax = view.shown.get("syntax")
            was_parsed = earlier[1] is None and syntax and syntax.kind == "proposed"
            is_deleted = any(each.layer == "dependencies" for each in view.deletions)
            is_wanted = syntax and (was_parsed or self._is_watched()) and not is_deleted
            if is_wanted or "dependencies" in view.shown:
                self._due = view
                self._pause.start()

    def _ask_for_due(self) -> None:
        due, self._due = self._due, None
        if due and self._desk.is_open:
            self.propose(due, is_quiet=True)

    def _take(self, asked: SentenceView, result: tuple[str, Dependencies]) -> None:
        desk, (model, proposal) = self._desk, result
        with desk.attempt():
            view = next(desk.project.views([asked.id]), None) if desk.is_open else None
            if view and _basis_of(view.sentence) == _basis_of(asked.sentence):
                dependencies.propose(desk.project, view, model, proposal)
                self._show(desk.project.view(view.id), view)

    def _show(self, now: SentenceView, before: SentenceView) -> None:
        # Showing the whole sentence anew would wipe the marks of the tree's last repair.
        if self._desk.view == before:
            self._desk.view = now
            self.arrived.emit()


def _basis_of(sentence: Sentence) -> tuple[tuple[str, ...], Tree | None]:
    return sentence.words, sentence.syntax.tree if sentence.syntax else None
