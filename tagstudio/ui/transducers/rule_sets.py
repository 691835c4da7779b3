"""The pane in which a project's rule sets are chosen and edited, with the rule in hand drawn."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QComboBox, QMenu, QPushButton, QWidget

from tagstudio.dag.notation import Line
from tagstudio.dag.reading import resolve
from tagstudio.dag.rules import Rule
from tagstudio.dag.scanning import Mistake
from tagstudio.drawing.dag_rules import rule_scene
from tagstudio.operations.rule_jobs import Examination
from tagstudio.operations.rule_shelf import Shelf
from tagstudio.operations.transducing import Rulebook
from tagstudio.ui.autosave import Autosave
from tagstudio.ui.canvas import Canvas
from tagstudio.ui.painting import measure
from tagstudio.ui.transducers.editor import MistakeList, RuleEditor
from tagstudio.ui.transducers.filing import Filing
from tagstudio.ui.transducers.panes import bar, caption
from tagstudio.ui.transducers.part import RULE_SET_COMMANDS
from tagstudio.ui.widgets import column, holding, named, side_by_side

if TYPE_CHECKING:
    from tagstudio.ui.window import MainWindow

_LONGEST_DRAWN = 4_000  # characters of a rule


class RulesPane(QWidget):
    chosen = Signal()
    edited = Signal()
    filing: Filing

    def __init__(self, window: MainWindow) -> None:
        super().__init__()
        self.desk, self.filing = window.desk, Filing(self, window.notice)
        self.book = Rulebook("")
        self._shelf: Shelf | None = None
        self._states: frozenset[str] = frozenset()
        self._is_loading = False
        self._autosave = Autosave(self.desk, self._save)
        self.editor, self.picture = RuleEditor("Rules"), named(Canvas(), "The rule, drawn")
        self.picture.largest_fit = 1.1
        self.chooser, self.summary = named(QComboBox(), "Rule set"), caption()
        self.chooser.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.chooser.setMaximumWidth(340)
        self._findings = MistakeList(self.editor, "Rules")
        self.mistakes = self._findings.list
        menu, files = QMenu(self), QPushButton("Rule set", flat=True)
        menu.addActions([window.commands[name] for name in RULE_SET_COMMANDS])
        files.setMenu(menu)
        text = holding(column(self.editor, self._findings, spacing=0))
        top = bar(self.chooser, files, self.summary)
        self.setLayout(column(top, side_by_side({text: 62, self.picture: 38}), spacing=0))

        self._redraw = QTimer(self, singleShot=True, interval=0)
        self._redraw.timeout.connect(self._draw_rule)
        self.editor.cursorPositionChanged.connect(self._redraw.start)
        self.editor.textChanged.connect(self._edited)
        self.chooser.activated.connect(lambda: self.choose(self.chooser.currentData()))
        leave = QShortcut(Qt.Key.Key_Escape, self.editor, window.sentences.table.setFocus)
        leave.setContext(Qt.ShortcutContext.WidgetShortcut)

    @property
    def shelf(self) -> Shelf:
        return Shelf(self.desk.project)

    def current(self) -> Rulebook:
        """Return the rules as they stand in the editor."""
        self._autosave.flush()
        return self.book

    def saved_name(self) -> str:
        return self.current().name

    def follow_project(self) -> None:
        if self.desk.is_open and not (self._shelf and self._shelf.project is self.desk.project):
            self._shelf = self.shelf
            self._show(self.shelf.chosen)

    def choose(self, name: str) -> None:
        self._autosave.flush()
        self._show(name)
        with self.desk.attempt():
            self.shelf.choose(name)

    def show_examination(self, found: Examination) -> None:
        """Show what was read: its size, and its mistakes or else its warnings."""
        self._states = found.states
        if self.book.text is None:
            self._load(found.text)
        notes = [
            found.summary,
            "made for this graph; duplicate to edit" * bool(self.book.text is None and found.text),
        ]
        self.summary.setText(" · ".join(filter(None, notes)))
        self._findings.show_findings(found.mistakes, found.warnings)
        self._redraw.start()

    def show_rule(self, line: int, follow: bool = True) -> None:
        """Mark the rule that the debugger is at, and perhaps go to it."""
        self.editor.show_firing(line)
        if line and follow:
            self.editor.go_to(line, focus=False)

    def _show(self, name: str) -> None:
        self.book = self.shelf.book(name)
        self._list()
        self.editor.setReadOnly(self.book.text is None)
        self.editor.show_mistakes({})
        self._load(self.book.text or "")
        self.chosen.emit()

    def _list(self) -> None:
        self.chooser.clear()
        for name, title in self.shelf.names().items():
            self.chooser.addItem(title, name)
        self.chooser.setCurrentIndex(self.chooser.findData(self.book.name))

    def _load(self, text: str) -> None:
        self._is_loading = True
        self.editor.setPlainText(text)
        self._is_loading = False

    def _edited(self) -> None:
        self._redraw.start()
        if not self._is_loading:
            self._autosave.touch()
            self.edited.emit()

    def _save(self) -> None:
        self.book = Rulebook(self.book.name, self.editor.text)
        self.shelf.save(self.book.name, self.editor.text)
        self._list()

    def _draw_rule(self) -> None:
        text = self.editor.textCursor().block().text()
        if len(text) > _LONGEST_DRAWN:
            return self.picture.show_message("This rule is too long to draw.")
        try:
            rule = Line(text).read()
        except Mistake as mistake:
            return self.picture.show_message(f"This line cannot be read: {mistake}")
        if not isinstance(rule, Rule):
            return self.picture.show_message("The rule at the cursor is drawn here.")
        return self.picture.show_scene(rule_scene(resolve(rule, self._states), measure))
