"""Commands on whole documents, and on sentences that are typed in."""

from PySide6.QtWidgets import QWidget

from tagstudio.formats import default_layout, read_record
from tagstudio.model.errors import EditRefused
from tagstudio.model.sentence import Sentence
from tagstudio.store import DocumentInfo
from tagstudio.ui.corrector import Corrector
from tagstudio.ui.dialogs import ask_text


def typed_sentence(text: str) -> Sentence:
    record = read_record(text, default_layout("text"), "", 1)
    if record.sentence is None:
        raise EditRefused(f"That cannot be added: {record.problem and record.problem.cause}")
    return record.sentence


class Documents:
    def __init__(self, window: QWidget, corrector: Corrector) -> None:
        self._window, self._corrector, self._desk = window, corrector, corrector.desk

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

    def add_sentence(self, text: str) -> None:
        if self._desk.change(lambda: self._desk.project.add_sentence(typed_sentence(text))):
            self._corrector.parse()
