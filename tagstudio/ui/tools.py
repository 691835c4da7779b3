"""What lies over the tabs for a while: a prompt, or a tool such as the supertag builder.

Nothing else moves or is resized, so the drawings stay still as these come and go.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QAction, QPainter
from PySide6.QtWidgets import QApplication, QMenu, QTabWidget, QToolButton, QWidget

from tagstudio.drawing import Ink
from tagstudio.ui import theme
from tagstudio.ui.widgets import ElidedLabel, row

if TYPE_CHECKING:
    from tagstudio.ui.window import MainWindow


def command_button(action: QAction, text: str, shows_key: bool = True) -> QToolButton:
    """Return a flat button that runs a command, and leaves the keyboard where it is."""
    key = action.shortcut().toString().replace("Return", "Enter")
    made = QToolButton(autoRaise=True)
    made.setText(f"{text} ({key})" if key and shows_key else text)
    made.setToolTip(action.toolTip())
    made.setAccessibleName(action.text())
    made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    made.clicked.connect(lambda: action.trigger())
    return made


def offer_commands(window: MainWindow, menu: QMenu, title: str) -> None:
    """Fill a right-click menu with the commands on tokens, and those of one of the main menus."""
    menus = {"Word/Tokens": menu.addMenu("Token"), title: menu}
    for name, command in window.parts.commands.items():
        if its_menu := menus.get(command.menu):
            if command.starts_group:
                its_menu.addSeparator()
            its_menu.addAction(window.commands[name])


class Prompt(QWidget):
    """One line over the tab bar, with buttons for the commands that answer it."""

    def __init__(self, window: MainWindow, parent: QWidget) -> None:
        super().__init__(parent)
        self._window, self._ink = window, Ink.SELECTION
        self.message = ElidedLabel()
        self.buttons: dict[str, QToolButton] = {}
        self._row = row(self.message, spacing=2)
        self._row.setContentsMargins(14, 0, 6, 0)
        self.setLayout(self._row)
        self.hide()

    def say(
        self, text: str, commands: Sequence[tuple[str, str]] = (), ink: Ink = Ink.SELECTION
    ) -> None:
        """`commands` pairs each command's name with the text of its button."""
        for name, caption in commands:
            if name not in self.buttons:
                self.buttons[name] = command_button(self._window.commands[name], caption)
                self.buttons[name].setAutoRaise(False)
                self._row.addWidget(self.buttons[name])
        for name, button in self.buttons.items():
            button.setVisible(name in dict(commands))
        self._ink = ink
        self.message.setText(text)
        self.show()
        self.raise_()
        self.update()

    def paintEvent(self, event: QEvent) -> None:
        tint = theme.colour(self._ink, self)
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.colour(Ink.PAPER, self))
            painter.fillRect(0, 0, 4, self.height(), tint)
            tint.setAlphaF(0.16)
            painter.fillRect(self.rect(), tint)


class Tools(QObject):
    """At most one tool is open. Its name is then the narrowest scope of the keys."""

    changed = Signal()

    def __init__(self, window: MainWindow, tabs: QTabWidget) -> None:
        super().__init__(tabs)
        self._window, self._tabs = window, tabs
        self._built: dict[str, QWidget] = {}
        self.name = ""
        self.prompt = Prompt(window, tabs)
        tabs.installEventFilter(self)
        window.previews.pointed.connect(self._follow_pointer)

    def tool(self, name: str) -> QWidget:
        if name not in self._built:
            tool = self._built[name] = self._window.parts.tools[name](self._window)
            tool.setParent(self._tabs)
            tool.setAutoFillBackground(True)
            self._place()
        return self._built[name]

    def open(self, name: str) -> None:
        if name != self.name:
            self.close()
            self.name = name
            self.tool(name).show()
            self.tool(name).raise_()
            self.changed.emit()

    def close(self) -> None:
        if name := self.name:
            tool, focused, self.name = self._built[name], QApplication.focusWidget(), ""
            if focused and tool.isAncestorOf(focused):
                self._window.annotate.setFocus()
            tool.hide()
            self.prompt.hide()
            self._window.previews.end()
            self.changed.emit()

    def _follow_pointer(self) -> None:
        if self._window.previews.edit and not self.name:
            self.open("Preview")
        elif not self._window.previews.edit and self.name == "Preview":
            self.close()

    def _place(self) -> None:
        area, top = self._tabs.rect(), self._tabs.tabBar().sizeHint().height() + 1
        self.prompt.setGeometry(0, 0, area.width(), top)
        for tool in self._built.values():
            tool.setGeometry(area.adjusted(0, top, 0, 0))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place()
        return False
