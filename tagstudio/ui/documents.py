"""Commands on whole documents, and on sentences that are typed in."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tagstudio.model.errors import EditRefused
from tagstudio.operations.recutting import typed_sentence
from tagstudio.operations.rendering import View
from tagstudio.store import DocumentInfo, SentenceView
from tagstudio.ui.corrector import Corrector
from tagstudio.ui.dependencies.proposing import Proposer
from tagstudio.ui.dialogs import ask_text

if TYPE_CHECKING:
    from tagstudio.ui.window import MainWindow


class Documents:
    def __init__(self, window: MainWindow, corrector: Corrector) -> None:
        self._window, self._corrector, self._desk = window, corrector, corrector.desk
        self.proposer = Proposer(corrector, lambda: window.annotate.tabs.view is View.DEPENDENCIES)

    @property
    def current(self) -> DocumentInfo:
        if self._desk.view is None:
            raise EditRefused("This project has no documents.")
        return self._desk.view.document

    def rename(self) -> None:
        desk, document = self._desk, self.current

        def store(name: str) -> None:
            desk.change(lambda: desk.project.rename_document(document, name))

        ask_text(self._window, "Rename", "The document's name:", document.name, store)

    def move(self, distance: int) -> None:
        project, document = self._desk.project, self.current
        index = [other.id for other in project.documents()].index(document.id)
        self._desk.change(lambda: project.move_document(document, index + distance))

    def delete(self) -> None:
        self._desk.change(lambda: self._desk.project.delete_document(self.current))

    def ask_for_number(self) -> None:
        def go(text: str) -> None:
            digits = text.strip().replace(",", "")[:12]
            if digits.isdecimal() and 1 <= int(digits) <= self._desk.count:
                self._desk.go(int(digits))
            else:
                self._desk.refused.emit(f"Sentences go from 1 to {self._desk.count:,}.")

        ask_text(self._window, "Go to", "The sentence's number:", "", go)

    def ask_for_sentence(self) -> None:
        ask_text(
            self._window, "New sentence", "A sentence to add and parse:", "", self.add_sentence
        )

    def parse_like(self, neighbour: SentenceView) -> None:
        """Propose for the new sentence on the desk the layers that its neighbour has."""
        if "syntax" in neighbour.shown:
            self._corrector.parse()
        elif "dependencies" in neighbour.shown and self._desk.view:
            self.proposer.propose(self._desk.view)

    def add_sentence(self, text: str) -> None:
        if self._desk.change(lambda: self._desk.project.add_sentence(typed_sentence(text))):
            self._corrector.parse()
