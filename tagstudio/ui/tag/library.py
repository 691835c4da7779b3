"""The window's line to the project's concordance, which grows in a process of its own."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from tagstudio.model.errors import TagStudioError
from tagstudio.model.supertag import Supertag
from tagstudio.operations.examples import Answer, Question, consult
from tagstudio.store import Change
from tagstudio.ui.worker import Task, Worker

if TYPE_CHECKING:
    from tagstudio.ui.window import MainWindow


def library_of(window: MainWindow) -> Library:
    return window.findChild(Library) or Library(window)


class Library(QObject):
    answered = Signal(object)  # an Answer to the latest question
    grown = Signal()  # more of the project's supertags are known

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._desk, self.worker = window.desk, Worker(self)
        self._edition, self._edited = 0, list[str]()
        self._supertags: dict[Supertag, None] = {}
        self._wanted: Question | None = None
        self._reads_all = self._has_read_all = False
        self._desk.listed.connect(self._start_again)
        self._desk.stored.connect(self._note)
        window.transfers.parsing.changed.connect(self._start_again)

    def look_up(self, supertag: Supertag, word: str) -> None:
        assert self._desk.view, "examples are for a word of a sentence"
        path, sentence = self._desk.project.path, self._desk.view.id
        self._wanted = Question(path, self._edition, (), supertag, word, sentence)
        self._go_on()

    def rest(self) -> None:
        self._wanted = None

    def all_supertags(self) -> list[Supertag]:
        """Return the project's supertags as far as they are known, and go on to find the rest."""
        self._reads_all = True
        self._go_on()
        return list(self._supertags)

    def _start_again(self) -> None:
        self._edition += 1
        self._edited, self._supertags, self._wanted = [], {}, None
        self._reads_all = self._has_read_all = False

    def _note(self, change: Change) -> None:
        if change.view and change.view.id not in self._edited:
            self._edited.append(change.view.id)
            self._has_read_all = False

    def _go_on(self) -> None:
        is_needed = self._wanted or (self._reads_all and not self._has_read_all)
        if is_needed and self._desk.is_open and not self.worker.current:
            question = self._wanted or Question(self._desk.project.path, self._edition)
            asked, self._edited = replace(question, edited=self._edited), []
            self.worker.run(
                Task(partial(consult, asked), partial(self._take, question), self._fail)
            )

    def _take(self, question: Question, answer: Answer) -> None:
        if question.edition == self._edition:
            self._supertags |= dict.fromkeys(answer.new_supertags)
            self._has_read_all = answer.read >= answer.total
            self._reads_all &= not self._has_read_all
            if question is self._wanted:
                self._wanted = None if answer.is_final else question
                self.answered.emit(answer)
            if answer.new_supertags:
                self.grown.emit()
        self._go_on()

    def _fail(self, error: TagStudioError) -> None:
        self._start_again()
        self._desk.refuse(error)
