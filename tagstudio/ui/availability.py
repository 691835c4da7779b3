"""Which commands can be run just now, and what undo and redo would do."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMenu

from tagstudio.ui.actions import MENU_HOMES
from tagstudio.ui.commands import COMMANDS, PARTS

if TYPE_CHECKING:
    from tagstudio.ui.window import MainWindow


class Availability(QObject):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window, self._desk, self._actions = window, window.desk, window.commands
        workspace_changed = window.workspaces.currentRowChanged
        for signal in (self._desk.shown, window.annotate.tools.changed, workspace_changed):
            signal.connect(self._enable)
        for signal in (self._desk.stored, self._desk.listed):
            signal.connect(self._name_history)
        for signal in (self._desk.listed, workspace_changed):
            signal.connect(self._offer_menus)

    def follow_layout(self) -> None:
        layout = self._window.annotate.arrangement
        for each in PARTS.layouts:
            self._actions[f"{each.name} layout"].setChecked(each is layout)
        for name, command in COMMANDS.items():
            self._actions[name].setVisible(not (layout and command.is_tag))
        self._offer_menus()

    def _offer_menus(self) -> None:
        bar = self._window.menuBar()
        workspace = self._window.workspaces.name if self._desk.is_open else None
        for menu in bar.findChildren(QMenu):
            home = (
                MENU_HOMES.get(menu.title()[1:], workspace) if menu.parent() is bar else workspace
            )
            items = [action for action in menu.actions() if not action.isSeparator()]
            menu.menuAction().setVisible(home == workspace and any(a.isVisible() for a in items))

    def _enable(self) -> None:
        desk, is_annotating = self._desk, self._window.workspaces.name == "Annotate"
        met = {
            "nothing": True,
            "project": desk.is_open,
            "sentence": desk.view is not None,
            "annotating": is_annotating and desk.view is not None and not desk.view.problem,
        }
        closed = PARTS.tools.keys() - {self._window.annotate.tools.name}
        for name, command in COMMANDS.items():
            if name not in ("undo", "redo"):
                self._actions[name].setEnabled(met[command.needs] and command.scope not in closed)

    def _name_history(self) -> None:
        project = self._desk.project if self._desk.is_open else None
        for name, step in (
            ("undo", project and project.next_undo()),
            ("redo", project and project.next_redo()),
        ):
            self._actions[name].setEnabled(bool(step))
            self._actions[name].setText(
                f"{name.title()}: {step[:60]}".replace("&", "&&") if step else name.title()
            )
