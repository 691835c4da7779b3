"""The field that searches the whole grammar for the selected word, as one types."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit

from tagstudio.model.supertag import Supertag, with_marks
from tagstudio.operations.consulting import search_supertags
from tagstudio.ui.editing import supertag_edit
from tagstudio.ui.tag.library import library_of

if TYPE_CHECKING:
    from tagstudio.ui.tag.alternatives import Alternatives
    from tagstudio.ui.window import MainWindow

_HELP = (
    "Nodes in order (NP1 PP), features (passive, relative, -wh), or a whole supertag.\n"
    "Type ! for ↓, @ for ◇, + for ◆ and ~ for ε."
)
_STEPS: dict[int, int] = {Qt.Key.Key_Down: 1, Qt.Key.Key_Up: -1}


class Search(QLineEdit):
    def __init__(self, window: MainWindow, panel: Alternatives) -> None:
        super().__init__(placeholderText="Search all (S): passive, NP1 PP", clearButtonEnabled=True)
        self.setAccessibleName("Search all supertags")
        self.setToolTip(_HELP)
        self._window, self._panel, self._library = window, panel, library_of(window)
        self.found: list[Supertag] | None = None  # None while there is no search
        self._answered, self._is_entered = "", False
        self.textChanged.connect(self._ask)
        self._library.grown.connect(self._ask)
        window.desk.selected.connect(self._leave)
        window.desk.shown.connect(self._follow)

    def begin(self) -> None:
        self._window.editing.derivation()
        self._window.desk.selected_token()
        if not self.isVisible():
            self._window.annotate.enter(None)
        self.setFocus()
        self.selectAll()

    def _follow(self, same: bool) -> None:
        """A repair that arrives while the user types must not take the search away."""
        if same and self.hasFocus():
            self._ask()
        else:
            self._leave()

    def _leave(self) -> None:
        if self.hasFocus():
            self._window.annotate.setFocus()
        self._is_entered = False
        self.clear()

    def _ask(self) -> None:
        desk, text = self._window.desk, self.text().strip()
        if text and desk.token:
            others = self._library.all_supertags()
            work = partial(search_supertags, text, desk.sentence.words, desk.token, others)
            self._window.corrector.ask("search", work, partial(self._take, text))
        elif self.found is not None or self._answered:
            self._take("", None)
        if not text:
            self._window.corrector.drop("search")

    def _take(self, text: str, found: list[Supertag] | None) -> None:
        is_news = (text, found) != (self._answered, self.found)
        self._answered, self.found = text, found
        self._panel.catch_up()
        if is_news and not self._is_entered:
            self._panel.point_at(self._panel.supertags.offers[0] if found else None)
        if self._is_entered:
            self._enter()

    def _enter(self) -> None:
        """Choose the marked supertag, as soon as the search has caught up with the typing."""
        text, desk, marked = self.text().strip(), self._window.desk, self._panel.supertags.marked
        was_waiting, self._is_entered = self._is_entered, text != self._answered
        if self._is_entered or not (text and desk.token):
            return
        # With nothing found, the text is taken for notation, so that its fault is named.
        choice = self.found[0] if self.found else with_marks(text)
        if marked and not was_waiting:
            choice = str(marked.choice)
        before = desk.view
        self._window.corrector.correct(supertag_edit(desk.token, choice))
        if desk.view is not before:
            self._leave()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _STEPS:
            self._panel.browse(self._panel.supertags, _STEPS[event.key()])
        elif event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Escape):
            super().keyPressEvent(event)
        elif event.key() == Qt.Key.Key_Escape:
            self._leave()
            self._window.previews.end()
        elif self.text().strip():
            self._enter()
        else:
            self._window.previews.adopt()
            self._leave()
