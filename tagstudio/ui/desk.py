"""What is open: the project, the sentence shown and the selection. Every panel follows it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property, partial

from PySide6.QtCore import QObject, QTimer, Signal

from tagstudio.drawing import Target
from tagstudio.model.derivation import Derivation
from tagstudio.model.errors import EditRefused, TagStudioError, describe
from tagstudio.model.sentence import Layer, LayerValue, Sentence
from tagstudio.store import (
    Change,
    DamagedProject,
    DocumentInfo,
    Project,
    ProjectMoved,
    SentenceView,
    StaleWrite,
)
from tagstudio.tag import HeadRules, default_rules, derive


class Desk(QObject):
    leaving = Signal()  # text that is still being typed must be stored now
    closing = Signal()  # the project is about to be taken away
    shown = Signal(bool)  # True if it is the same sentence as before
    selected = Signal()
    listed = Signal()  # the documents, or many sentences, have changed
    noticing = Signal()  # comes before what `catch_up` emits, which should move nothing
    noticed = Signal(bool)  # colleagues have worked; True if it was on this sentence
    stored = Signal(object, str)  # a Change that is on disk, and what to say about it
    refused = Signal(str)
    troubled = Signal(object)  # a refusal's error, if it is about the project's file

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._project: Project | None = None
        self.rules: HeadRules = default_rules()
        self.view: SentenceView | None = None
        self.selection: Target | None = None
        self.count = 0
        self._documents: list[DocumentInfo] = []
        self.is_held = False  # the user is half-way through something that a redraw would end

    @property
    def is_open(self) -> bool:
        return self._project is not None

    @property
    def project(self) -> Project:
        if self._project is None:
            raise TagStudioError("Open a project first.")
        return self._project

    @property
    def sentence(self) -> Sentence:
        return self.view.sentence if self.view else Sentence(())

    @cached_property
    def derivation(self) -> Derivation | None:
        sentence = self.sentence
        return derive(sentence.syntax, self.rules) if sentence.syntax and sentence.words else None

    @property
    def token(self) -> int | None:
        return self.selection.token if self.selection else None

    def selected_token(self) -> int:
        if self.token is None:
            raise EditRefused("Select a word first: click it, or press →.")
        return self.token

    def open(self, project: Project | None, number: int | None = None) -> None:
        """Take over a project, closing the one before. None leaves the desk empty."""
        rules = project.rules if project else self.rules
        self.leaving.emit()
        if self._project:
            self.closing.emit()
            self._project.close()
        self._project, self.rules, self.view = project, rules, None
        self.reload(number or self.first_with_words(1))

    def first_with_words(self, start: int) -> int:
        """Pass over the codes that treebanks often begin with, which make a poor first sight."""
        for number in range(
            start, min(start + 10, self.project.count() + 1) if self._project else 0
        ):
            view = self.project.view(number)
            if view.bare.words or view.problem:
                return number
        return start

    def reload(self, number: int | None = None) -> None:
        """Read the list again, and show the given sentence, or else stay at this one."""
        self.leaving.emit()
        with self.attempt():
            self._list(self.project.documents() if self._project else [])
            if not self.count:
                return self._show(None)
            here = next(self.project.views([self.view.id]), None) if self.view else None
            if number is None and here:
                return self._show(here)
            number = number or (self.view.number if self.view else 1)
            self._show(self.project.view(max(1, min(number, self.count))))
        return None

    def _list(self, documents: list[DocumentInfo]) -> None:
        self._documents, self.count = documents, sum(each.size for each in documents)
        self.listed.emit()

    def catch_up(self, is_touched: bool) -> None:
        """Take in what colleagues have done, and redraw only if what is drawn has changed."""
        old = self.view
        now = old and next(self.project.views([old.id]), None)
        if old is None or now is None:
            return self.reload()
        self.noticing.emit()
        self.view = now
        if (documents := self.project.documents()) != self._documents:
            self._list(documents)
        if (now.number, now.bare, now.shown) != (old.number, old.bare, old.shown):
            self.selection = self.selection if now.bare.words == old.bare.words else None
            self._show(now)
        return self.noticed.emit(is_touched or now != old)

    def when_free(self, act: Callable[[], object]) -> None:
        """Act now or, if the user is half-way through something, once they are done."""
        if self.is_held:
            QTimer.singleShot(50, self, partial(self.when_free, act))
        else:
            act()

    def refresh(self) -> None:
        """Catch up with what a background process has stored, without disturbing the user."""
        self.when_free(self._refresh)

    def _refresh(self) -> None:
        if self._project and self.view:
            with self.attempt():
                now = next(self.project.views([self.view.id]), None)
                if now and now.shown != self.view.shown:
                    self._show(now)

    def go(self, number: int) -> None:
        if 1 <= number <= self.count:
            self.leaving.emit()
            with self.attempt():
                self._show(self.project.view(number))

    def select(self, selection: Target | int | None) -> None:
        self.selection = Target.of_token(selection) if isinstance(selection, int) else selection
        self.selected.emit()

    def change(self, operation: Callable[[], Change | None], verb: str = "") -> Change | None:
        """Run an operation on the project, and show what it did, or why it was refused."""
        self.leaving.emit()
        with self.attempt():
            if change := operation():
                self.take(change, f"{verb}{change.description}")
                return change
        return None

    def edit(
        self, layer: Layer, edit: Callable[[SentenceView], LayerValue], description: str
    ) -> None:
        if view := self.view:
            self.change(lambda: self.project.edit(view, layer, edit(view), description))

    def take(self, change: Change, message: str, follow: bool = True) -> None:
        """Show a stored change. Unless told to `follow` it, stay at the present sentence."""
        view = change.view
        if change.structural:
            self.reload(view.number if view else None)
        elif view and (follow or (self.view and view.id == self.view.id)):
            self._show(view)
        self.stored.emit(change, message)

    @contextmanager
    def attempt(self) -> Iterator[None]:
        try:
            yield
        except TagStudioError as error:
            if isinstance(error, StaleWrite):
                self.reload()
            self.refuse(error)
        except OSError as error:
            self.refused.emit(describe(error))

    def refuse(self, error: TagStudioError) -> None:
        self.refused.emit(str(error))
        if isinstance(error, DamagedProject | ProjectMoved):
            self.troubled.emit(error)

    def _show(self, view: SentenceView | None) -> None:
        same = bool(view and self.view and view.id == self.view.id)
        # An edit may move the tree's nodes, but a word stays selected while there is one there.
        stays = same and view and self.token and self.token <= len(view.bare.words)
        self.view, self.selection = view, self.selection if stays else None
        vars(self).pop("derivation", None)
        self.shown.emit(same)
