"""The Dependencies tab: arcs above, and on request the table of columns below."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtWidgets import QApplication, QMenu, QToolButton

from tagstudio.drawing import Notes, Target, dependencies_scene
from tagstudio.drawing.dependencies import target_of
from tagstudio.model.dependency_pins import conflicting
from tagstudio.operations.dependencies import quoted
from tagstudio.operations.rendering import View
from tagstudio.ui.dependencies.corrector import ArcCorrector
from tagstudio.ui.dependencies.editing import ArcEditing, row_id
from tagstudio.ui.dependencies.table import ColumnTable
from tagstudio.ui.layer_tabs import NO_SENTENCE, LayerTab
from tagstudio.ui.painting import measure
from tagstudio.ui.tools import offer_commands
from tagstudio.ui.widgets import Banner, ElidedLabel, holding, one_above_another, row

if TYPE_CHECKING:
    from tagstudio.ui.window import MainWindow

_FROM_NOTHING = "No dependencies yet. Press P to propose them, or drag each word onto its head."
_KEYS = (
    "H head  ·  L relation  ·  T part of speech  ·  Shift+H enhanced arc  ·  right-click for more"
)


class DependenciesTab(LayerTab):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window, View.DEPENDENCIES)
        self._window = window
        self.corrector, self.table = ArcCorrector(window.corrector), ColumnTable(self.desk)
        self.editing = ArcEditing(window, self.corrector)
        self.banner, self.hint, self._notes = Banner(), ElidedLabel(), Notes()
        self._lay_out()
        self.canvas.can_attach = True
        self.canvas.attached.connect(self.editing.attach)
        self.canvas.double_clicked.connect(self._edit_target)
        self.canvas.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.canvas.customContextMenuRequested.connect(self._offer_commands)
        self.table.chosen.connect(lambda row: self.desk.select(target_of(row)))
        self.table.edited.connect(self._set_cell)
        self.table.left.connect(self.canvas.setFocus)
        self.table.paged.connect(window.sentences.step)
        self.corrector.noted.connect(lambda: self.desk.when_free(self._renote))
        window.documents.proposer.arrived.connect(lambda: self.desk.when_free(self._renew))
        self._soon = QTimer(self, singleShot=True, interval=0)  # lets the arcs be painted first
        self._soon.timeout.connect(self._rank)

    def _lay_out(self) -> None:
        self.toggle = QToolButton(autoRaise=True)
        self.toggle.setCheckable(True)
        self.toggle.setText("Table")
        self.toggle.setToolTip("Show every column (Ctrl+D)")
        self.toggle.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.toggle.setChecked(self._window.preferences.get("dependency table", False))
        self.toggle.toggled.connect(self._show_table)
        self.hint.setForegroundRole(self.palette().ColorRole.PlaceholderText)
        halves = one_above_another({self.canvas: 55, self.table: 45})
        self.table.setVisible(self.toggle.isChecked())
        footer = row(self.hint, self.toggle)
        footer.setContentsMargins(10, 1, 4, 1)
        self.body.addWidget(halves, 1)
        self.body.addWidget(self.banner)
        self.body.addWidget(holding(footer))

    def show_sentence(self, same: bool) -> None:
        view = self.desk.view
        self.banner.hide()
        if not (view and view.bare.words):
            self.canvas.show_message("This record has no words." if view else NO_SENTENCE)
            self.table.show_rows((), [])
            self.hint.clear()
            return
        self.hint.setText(_KEYS if self.desk.sentence.dependencies else _FROM_NOTHING)
        self.canvas.select(self.desk.selection, reveal=False)
        self._draw(same)
        self._fill_table()
        self._explain()
        self._soon.start()

    def show_selection(self) -> None:
        super().show_selection()
        self.table.select(row_id(self.desk.selection))

    def click(self, target: Target | None) -> None:
        """With Shift, make the node clicked a further head of the selected one."""
        head, dependent = row_id(target), row_id(self.desk.selection)
        has_shift = QApplication.keyboardModifiers() & Qt.KeyboardModifier.ShiftModifier
        if has_shift and head and dependent and head != dependent:
            self.editing.enhance(dependent, head)
        else:
            super().click(target)

    def objection(self) -> str | None:
        dependencies = self.desk.sentence.dependencies
        if self.corrector.is_repairing:
            return "The parser is still repairing this sentence."
        if dependencies and None in dependencies.heads and set(dependencies.heads) != {None}:
            return "Some words have no head yet. Attach them, press R, or flag the sentence with F."
        return None

    def go_to_table(self) -> None:
        """Open the table and enter it; from within, close it."""
        self.toggle.setChecked(not self.table.hasFocus())
        if self.toggle.isChecked():
            self.table.setFocus()

    def _show_table(self, is_wanted: bool) -> None:
        self._window.preferences.set("dependency table", is_wanted)
        if not is_wanted:
            self.canvas.setFocus()
        self.table.setVisible(is_wanted)
        self.show_sentence(same=True)

    def _draw(self, same: bool) -> None:
        self._notes = self.corrector.notes()
        self.canvas.show_scene(
            dependencies_scene(self.corrector.current, measure, self._notes), same
        )

    def _fill_table(self) -> None:
        if self.desk.view and self.toggle.isChecked():
            layout = self.desk.view.document.layout
            declared = layout.columns.split() if layout.format == "conllu" else []
            self.table.show_rows(self.corrector.current.rows, declared)
            self.table.select(row_id(self.desk.selection))

    def _explain(self) -> None:
        current = self.corrector.current
        if words := conflicting(current):
            names = [quoted(current, str(word)) for word in words]
            are_roots = all(pin.head == 0 for pin in current.pins if pin.token in words)
            fault = "two roots" if are_roots else "a cycle"
            releases = [
                (f"Release {name}", partial(self.editing.release, word))
                for word, name in zip(words[:3], names, strict=False)
            ]
            self.banner.say(
                f"The pins on {' and '.join(names)} would make {fault}.", choices=releases
            )

    def _rank(self) -> None:
        if self.isVisible():
            self.corrector.rank()

    def _renote(self) -> None:
        if self.isVisible() and self.desk.sentence.words:
            if self.corrector.notes() != self._notes:
                self._draw(same=True)
            self.corrector.rank()

    def _renew(self) -> None:
        if self.isVisible():
            self.show_sentence(same=True)
            self.corrector.noted.emit()

    def _set_cell(self, id: str, column: str, text: str) -> None:
        if not self.editing.set_cell(id, column, text):
            self.table.retype(id, column, text)

    def _edit_target(self, target: Target) -> None:
        self.desk.select(target)
        with self.desk.attempt():
            self.editing.ask_for("FORM" if target.kind in ("word", "supertag", "row") else "DEPREL")

    def _offer_commands(self, point: QPoint) -> None:
        if target := self.canvas.target_at(point.toPointF()):
            self.desk.select(target)
        menu = QMenu(self)
        offer_commands(self._window, menu, "Dependencies")
        self.canvas.pop_up(menu, point)
