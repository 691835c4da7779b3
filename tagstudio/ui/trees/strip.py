"""The strip under the tree: a button for each edit, and any pins that conflict."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QToolBar, QWidget

from tagstudio.model.syntax import AnyPin, Bracket, PinConflict
from tagstudio.tag.wording import describe_pin
from tagstudio.ui.tools import command_button
from tagstudio.ui.widgets import Banner, Choice, column, named

if TYPE_CHECKING:
    from tagstudio.ui.trees.tab import TreeTab

EDITS = {
    "bracket": "Bracket",
    "remove": "Remove",
    "move": "Move",
    "label": "Label",
    "function": "Function tag",
    "empty": "Empty element",
    "index": "Co-index",
}


class Strip(QWidget):
    """Shown only in the trees-only layout; the other explains conflicts in its own terms."""

    def __init__(self, tab: TreeTab) -> None:
        super().__init__()
        self._tab = tab
        self._said: tuple[str, tuple[AnyPin, ...]] = "", ()
        self.banner, self._tools = Banner(), named(QToolBar(), "Tree edits")
        self._tools.setStyleSheet("QToolBar { border: none; }")
        for name, text in EDITS.items():
            self._tools.addWidget(command_button(tab.main.commands[f"tree {name}"], text))
        self.setLayout(column(self.banner, self._tools, spacing=0))

    @property
    def room(self) -> int:
        return self._tools.sizeHint().height() if self._tab.is_alone else 0

    def refresh(self) -> None:
        tab, said = self._tab, self._trouble()
        self.setVisible(tab.is_alone)
        if said != self._said:
            self._said = text, conflicting = said
            words = tab.desk.sentence.words
            choices: list[Choice] = [
                (f"Release {_short(pin, words)}", partial(tab.editor.release, pin))
                for pin in conflicting[:3]
            ]
            self.banner.say(text, choices=choices)
        self.banner.setVisible(bool(said[0]))

    def _trouble(self) -> tuple[str, tuple[AnyPin, ...]]:
        corrector, syntax = self._tab.corrector, self._tab.desk.sentence.syntax
        if isinstance(corrector.trouble, PinConflict):
            return f"{corrector.trouble} This tree is kept.", corrector.trouble.pins
        if syntax and syntax.tree and syntax.unfinished and not corrector.is_repairing:
            return "This is the last complete tree. Edit it, or press R to finish the analysis.", ()
        return "", ()


def _short(pin: AnyPin, words: tuple[str, ...]) -> str:
    if isinstance(pin, Bracket):
        return describe_pin(pin, words).partition(" over ")[0]
    return f"“{words[pin.token - 1][:20]}”"
