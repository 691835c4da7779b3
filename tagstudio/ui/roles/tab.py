"""The Roles tab: the bars, and under them a line on the selection or on what to do next."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication, QMenu

from tagstudio.analysis.checks.roles import broken_roles
from tagstudio.drawing import Target, roles_scene
from tagstudio.drawing.roles import target_of
from tagstudio.model.role_labels import MODIFIERS, number_of
from tagstudio.operations.rendering import View
from tagstudio.ui.layer_tabs import NO_SENTENCE, LayerTab
from tagstudio.ui.painting import measure
from tagstudio.ui.roles.adviser import Adviser
from tagstudio.ui.roles.canvas import RoleCanvas
from tagstudio.ui.roles.editing import RoleEditing
from tagstudio.ui.roles.focus import Focus
from tagstudio.ui.tools import offer_commands
from tagstudio.ui.widgets import ElidedLabel, column, holding, named

if TYPE_CHECKING:
    from tagstudio.ui.graphs.tab import GraphTab
    from tagstudio.ui.window import MainWindow

_FROM_NOTHING = "No roles yet. Press P to propose them, or double-click a word that is a predicate."
_NO_PREDICATES = "No predicates. Double-click a word to make it one."
_KEYS = "Space next bar  ·  0–5 or L role  ·  V predicate  ·  S sense  ·  right-click for more"


class RolesTab(LayerTab):
    canvas: RoleCanvas

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window, View.ROLES)
        self._window, self._drawn = window, cast(object, None)
        self.focus, self.adviser = Focus(self.desk), Adviser(window)
        self.editing = RoleEditing(self.desk, self.focus, self.adviser, self.canvas)
        self.hint = named(ElidedLabel(), "Hint")
        self.hint.setForegroundRole(self.palette().ColorRole.PlaceholderText)
        footer = column(self.hint)
        footer.setContentsMargins(10, 4, 4, 4)
        self.body.addWidget(holding(footer))
        self.canvas.swept.connect(self._sweep)
        self.canvas.double_clicked.connect(self._edit_target)
        self.canvas.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.canvas.customContextMenuRequested.connect(self._offer_commands)
        self.adviser.advised.connect(self._redraw)

    def show_sentence(self, same: bool) -> None:
        if not same:
            self.focus.forget()
        self._drawn = None
        # A proposal is a new drawing, which needs fitting as an edit does not.
        shown = self.desk.view.shown.get("roles") if self.desk.view else None
        is_proposal = bool(shown and shown.kind == "proposed")
        self.adviser.follow(same)
        self.canvas.select(self.desk.selection, reveal=False)
        self._redraw(same and not is_proposal)

    def show_selection(self) -> None:
        super().show_selection()
        self._redraw()

    def _redraw(self, same: bool = True) -> None:
        roles, current = self.focus.roles, self.focus.predicate
        if not roles.words:
            self.hint.clear()
            self.canvas.show_message("This record has no words." if self.desk.view else NO_SENTENCE)
            return
        found = broken_roles(roles, self.adviser.senses.frames)
        faults: dict[object, str] = {each.part.key: each.message for each in found}
        drawn = roles, current, faults
        if drawn != self._drawn:
            self._drawn = drawn
            self.canvas.show_scene(
                roles_scene(roles, measure, current.token if current else None, faults), same
            )
        selected = self.desk.selection.key if self.focus.bar_at(self.desk.selection) else None  # type: ignore[union-attr]
        self.hint.setText(faults.get(selected) or self._meaning() or self._advice())

    def _meaning(self) -> str:
        if not (bar := self.focus.bar_at(self.desk.selection)):
            return ""
        predicate, argument = bar
        frame = self.adviser.senses.frames.of_roleset(predicate.roleset)
        if argument is None:
            return f"{predicate.roleset}: {frame.meaning}" if frame else ""
        roles = frame.roles if frame else {}
        meaning = MODIFIERS.get(argument.role) or roles.get(f":{number_of(argument.role)}")
        named = f"{argument.label}: {meaning}" if meaning else argument.label
        return f"{named}  ·  drag an end, or Shift+← →  ·  H head  ·  Del removes"

    def _advice(self) -> str:
        if self.desk.sentence.roles is None:
            return _FROM_NOTHING
        return _KEYS if self.focus.predicate else _NO_PREDICATES

    def click(self, target: Target | None) -> None:
        """With Shift, select as far as the word clicked. A row stands for its predicate."""
        has_shift = QApplication.keyboardModifiers() & Qt.KeyboardModifier.ShiftModifier
        if target and target.token and has_shift:
            return self.focus.extend_to(target.token)
        is_row = target and target.kind == "row"
        predicate = (
            self.focus.roles.predicate_at(cast(int, target.key)) if target and is_row else None
        )
        return super().click(target_of(predicate) if predicate else target)

    def choose_frames(self) -> None:
        """The graph editor loads them, so that both tabs have the same."""
        graphs = cast("GraphTab", self._window.annotate.tabs.tab(View.GRAPH))
        graphs.adviser.consulted.connect(self.adviser.follow, Qt.ConnectionType.UniqueConnection)
        graphs.jobs.choose_frames()

    def _sweep(self, held: Target, anchor: int, end: int) -> None:
        with self.desk.attempt():
            if bar := self.focus.bar_at(held):
                self.editing.resize(*bar, (min(anchor, end), max(anchor, end)))
            elif held.kind == "row":
                self.focus.select_words(anchor, end, cast(int, held.key))
                self.editing.ask_for_label()
            else:
                self.focus.select_words(anchor, end)

    def _edit_target(self, target: Target) -> None:
        if target.kind == "row":
            place = self.canvas.viewport().mapFromGlobal(self.cursor().pos())
            token = self.canvas.token_at(place.toPointF())
            return self._sweep(target, token, token)
        self.desk.select(target)
        with self.desk.attempt():
            (self.editing.add_predicate if target.token else self.editing.ask_for_label)()
        return None

    def _offer_commands(self, point: QPoint) -> None:
        target, menu = self.canvas.target_at(point.toPointF()), QMenu(self)
        if target and not (target.token and target in self.canvas.lit):
            self.click(target)
        token, argument = self.canvas.token_at(point.toPointF()), self.focus.argument
        if (
            argument
            and argument.extent[0] <= token <= argument.extent[1]
            and token != argument.head
        ):
            word = self.focus.roles.words[token - 1].replace("&", "&&")
            menu.addAction(f"Make “{word}” the head", partial(self.editing.move_head, token))
        offer_commands(self._window, menu, "Roles")
        self.canvas.pop_up(menu, point)
