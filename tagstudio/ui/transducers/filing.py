"""Making, naming, deleting, importing and exporting the texts on a project's shelf."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtWidgets import QFileDialog, QWidget

from tagstudio.drawing import Ink
from tagstudio.model.errors import EditRefused, FormatError
from tagstudio.operations.transducing import read_rule_text, save_rule_text
from tagstudio.ui.dialogs import ask_text
from tagstudio.ui.widgets import Banner

if TYPE_CHECKING:
    from tagstudio.ui.own_grammar.page import OwnGrammarPage
    from tagstudio.ui.transducers.rule_sets import RulesPane

RULE_FILES = "DAG rules (*.rules *.txt);;All files (*)"
_FIRST_RULES = """start s

s.sleep-01(:ARG0 x) -> S(np.x sleeps)
np.* -> NP(the $word)  # 0.5
"""


class Stationery(NamedTuple):
    name: str  # of a new text, and the extension of its files
    first_text: str
    files: str  # a filter for file dialogs
    read: Callable[[Path], str]


_RULES = Stationery("rules", _FIRST_RULES, RULE_FILES, read_rule_text)


class Filing:
    def __init__(
        self, pane: RulesPane | OwnGrammarPage, notice: Banner, stationery: Stationery = _RULES
    ) -> None:
        self._pane, self._notice, self._stationery = pane, notice, stationery

    def add(self, name: str, text: str) -> None:
        with self._pane.desk.attempt():
            self._pane.choose(self._pane.shelf.add(name, text))
            self._pane.editor.setFocus()

    def new(self) -> None:
        usual, text, _, _ = self._stationery
        self._ask(f"New {self._pane.shelf.noun}", usual, lambda name: self.add(name or usual, text))

    def duplicate(self) -> None:
        self.add(f"{self._pane.saved_name()} copy", self._pane.editor.text)

    def rename(self) -> None:
        old = self._stored_name()

        def rename(new: str) -> None:
            if new != old:
                self._pane.shelf.rename(old, new)
                self._pane.choose(new)

        self._ask(f"Rename the {self._pane.shelf.noun}", old, rename)

    def delete(self) -> None:
        name, text, shelf = self._stored_name(), self._pane.editor.text, self._pane.shelf
        shelf.delete(name)
        self._pane.choose(shelf.chosen)

        def restore() -> None:
            self._notice.hide()
            self.add(name, text)

        what = f'your edits to "{name}"' if name in shelf.names() else f'the {shelf.noun} "{name}"'
        self._notice.say(f"Deleted {what}.", Ink.DOUBT, [("Restore", restore)])

    def import_(self) -> None:
        usual, _, files, read = self._stationery
        name, _ = QFileDialog.getOpenFileName(self._pane, f"Import {usual}", "", files)
        if name:
            text = read(Path(name))
            if "\0" in text:
                raise FormatError(name, 0, "this is not a text file.")
            self.add(Path(name).stem, text)

    def export(self) -> None:
        name = f"{self._pane.saved_name()}.{self._stationery.name}"
        save_as(self._pane, self._pane.editor.text, name, self._stationery.files)

    def _stored_name(self) -> str:
        if not self._pane.shelf.is_stored(name := self._pane.saved_name()):
            noun = self._pane.shelf.noun
            raise EditRefused(f"This {noun} is bundled. Duplicate it to make one of your own.")
        return name

    def _ask(self, title: str, name: str, then: Callable[[str], object]) -> None:
        def answered(text: str) -> None:
            with self._pane.desk.attempt():
                then(text.strip())

        ask_text(self._pane, title, "Name:", name, answered)


def save_as(parent: QWidget, text: str, suggestion: str, kinds: str) -> None:
    name, _ = QFileDialog.getSaveFileName(parent, "Save as", suggestion, kinds)
    if name:
        save_rule_text(text, Path(name))
