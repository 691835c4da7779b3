"""The strip under the tree: a button for each edit, and what went wrong or is being asked."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSizePolicy, QToolBar, QToolButton, QWidget

from tagstudio.drawing import Ink
from tagstudio.model.syntax import AnyPin, Bracket, PinConflict
from tagstudio.tag.wording import describe_pin
from tagstudio.ui.actions import keys_of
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
    """The buttons show only in the trees-only layout, where there is room for them."""

    def __init__(self, tab: TreeTab) -> None:
        super().__init__()
        self._tab = tab
        self._said: tuple[str, tuple[AnyPin, ...]] = "", ()
        self.banner, self._tools = Banner(), named(QToolBar(), "Tree edits")
        self._tools.setStyleSheet("QToolBar { border: none; }")
        for name, text in EDITS.items():
            action, button = tab.main.commands[f"tree {name}"], QToolButton(autoRaise=True)
            button.setText(f"{text}  {keys_of(action)}")
            button.setToolTip(action.toolTip())
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            button.clicked.connect(action.trigger)
            self._tools.addWidget(button)
        self.setLayout(column(self._tools))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        # The banner floats over the drawing, which then need not move to make room for it.
        self.banner.setParent(tab)
        self.banner.setAutoFillBackground(True)

    @property
    def room(self) -> int:
        return self.sizeHint().height() if self._tab.is_alone else 0

    def refresh(self) -> None:
        tab = self._tab
        self.setVisible(tab.is_alone)
        said = (tab.picker.prompt, ()) if tab.picker.prompt else self._trouble()
        if said != self._said:
            self._said = text, conflicting = said
            words = tab.desk.sentence.words
            choices: list[Choice] = [
                (f"Release {_short(pin, words)}", partial(tab.editor.release, pin))
                for pin in conflicting[:3]
            ]
            self.banner.say(text, Ink.SELECTION if tab.picker.prompt else Ink.PROBLEM, choices)
        self.banner.setVisible(bool(said[0]))
        if said[0]:
            height = max(
                self.banner.heightForWidth(tab.width()), self.banner.minimumSizeHint().height()
            )
            self.banner.setGeometry(0, tab.height() - height, tab.width(), height)
            self.banner.raise_()

    def _trouble(self) -> tuple[str, tuple[AnyPin, ...]]:
        tab, trouble = self._tab, self._tab.corrector.trouble
        syntax = tab.desk.sentence.syntax
        if tab.is_alone and isinstance(trouble, PinConflict):
            return f"{trouble} This tree is kept.", trouble.pins
        if tab.is_alone and syntax and syntax.unfinished and not tab.corrector.is_repairing:
            return "This is the last complete tree. Edit it, or press R to finish the analysis.", ()
        return "", ()


def _short(pin: AnyPin, words: tuple[str, ...]) -> str:
    if isinstance(pin, Bracket):
        return describe_pin(pin, words).partition(" over ")[0]
    return f"“{words[pin.token - 1][:20]}”"
