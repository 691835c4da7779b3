"""Turning the table of commands into Qt actions, menus and a palette."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QHeaderView,
    QLineEdit,
    QMenu,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from tagstudio.drawing import Ink
from tagstudio.ui import theme
from tagstudio.ui.commands import COMMANDS
from tagstudio.ui.parts import WORKSPACES, Command
from tagstudio.ui.widgets import column, named

if TYPE_CHECKING:
    from tagstudio.ui.window import MainWindow

_ANNOTATING = "Word", "Tree", "Dependencies", "Roles", "Graph"
_MENUS = ("File", "Edit", "Sentence", *_ANNOTATING, "…", "View", "Help")
# These menus are in the bar only while their workspace is in use.
MENU_HOMES = {
    **{name: name for name in WORKSPACES},
    **dict.fromkeys(_ANNOTATING, "Annotate"),
    "Models": "Experiments",
}
_LAST = "close", "quit"  # below whatever the parts add to their menu


def build_actions(window: MainWindow) -> dict[str, QAction]:
    """Make an action and a menu item for each command."""
    tops = dict.fromkeys(command.menu.partition("/")[0] for command in COMMANDS.values())
    order = sorted(tops, key=lambda top: _MENUS.index(top if top in _MENUS else "…"))
    menus: dict[str, QMenu] = {top: window.menuBar().addMenu(f"&{top}") for top in order}
    actions = {}
    for name, command in sorted(COMMANDS.items(), key=lambda item: item[0] in _LAST):
        action = actions[name] = QAction(command.text, window, checkable=command.checkable)
        action.setShortcuts([QKeySequence(key) for key in command.keys.split()])
        # The menus only show the keys: `Keys` decides which command a key runs.
        action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        if command.keys:
            action.setToolTip(f"{command.text.rstrip('…')} ({keys_of(action)})")
        action.triggered.connect(partial(_run, window, command))
        top, _, inner = command.menu.partition("/")
        if command.menu not in menus:
            menus[command.menu] = menus[top].addMenu(inner)
        if command.starts_group:
            menus[command.menu].addSeparator()
        menus[command.menu].addAction(action)
    return actions


def _run(window: MainWindow, command: Command, checked: bool = False) -> None:
    window.notice.make_way()
    with window.desk.attempt():
        window.annotate.catch_up()
        tools = window.annotate.tools
        if not command.keeps_tool and command.scope != tools.name:
            tools.close()
        if command.scope not in ("", *window.scopes()):
            window.bring_forward(command.scope)
        command.run(window)


def keys_of(action: QAction) -> str:
    return action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)


def draw_icons(actions: Mapping[str, QAction]) -> None:
    """Give the actions their icons, in the present theme's colours."""
    icon = _phosphor().icon
    colours = {"color": theme.colour(Ink.TEXT), "color_disabled": theme.colour(Ink.BORDER)}
    QApplication.setWindowIcon(icon("ph.tree-structure", color=theme.colour(Ink.SELECTION)))
    for name, command in COMMANDS.items():
        if command.icon:
            actions[name].setIcon(icon(f"ph.{command.icon}", **colours))
            actions[name].setIconVisibleInMenu(False)


@cache
def _phosphor() -> Any:
    """Load one icon font, since all of QtAwesome's take a quarter of a second."""
    import qtawesome

    fonts = Path(qtawesome.__file__).with_name("fonts")
    font, names = (next(fonts.glob(f"phosphor*.{kind}")).name for kind in ("ttf", "json"))
    return qtawesome.IconicFont(("ph", font, names))


class Palette(QDialog):
    """Every command with its key. Typing narrows the list, and Enter runs the choice."""

    def __init__(self, parent: QWidget, actions: Mapping[str, QAction]) -> None:
        super().__init__(parent)
        self.setWindowTitle("Commands and keys")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._actions = actions
        self.search = named(QLineEdit(placeholderText="Type a command"), "Command")
        self.list = named(QTreeWidget(columnCount=3), "Commands")
        self.list.setRootIsDecorated(False)
        self.list.setHeaderHidden(True)
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        header = self.list.header()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(1, QHeaderView.ResizeMode.Stretch)
        self.setLayout(column(self.search, self.list, margin=10))
        self.resize(680, 520)
        self.search.installEventFilter(self)
        self.search.textChanged.connect(self._fill)
        self.search.returnPressed.connect(self._run)
        self.list.itemClicked.connect(self._run)
        self._fill()

    def _fill(self) -> None:
        self.list.clear()
        for name, command in COMMANDS.items():
            action, menu = self._actions[name], command.menu.replace("/", " ▸ ")
            if action.isVisible() and all(
                word in f"{menu} {command.text} {command.keys}".lower()
                for word in self.search.text().lower().split()
            ):
                item = QTreeWidgetItem(self.list, [f"{menu}  ", command.text, keys_of(action)])
                item.setData(0, Qt.ItemDataRole.UserRole, name)
                item.setForeground(0, theme.colour(Ink.MUTED))
                item.setDisabled(not action.isEnabled())
                if action.isEnabled() and not self.list.currentItem():
                    self.list.setCurrentItem(item)
        if not self.list.topLevelItemCount():
            QTreeWidgetItem(self.list, ["", "No command has those words."]).setDisabled(True)

    def _run(self) -> None:
        if item := self.list.currentItem():
            self.accept()
            self._actions[item.data(0, Qt.ItemDataRole.UserRole)].trigger()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        is_press = isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress
        if (
            is_press
            and isinstance(event, QKeyEvent)
            and event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down)
        ):
            self.list.keyPressEvent(event)
            return True
        return False
