"""Which command a key runs. That depends on the tab, the layout and the workspace in use."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QWidget

from tagstudio.ui.parts import Command


class Keys(QObject):
    def __init__(
        self,
        window: QWidget,
        commands: Mapping[str, Command],
        actions: Mapping[str, QAction],
        scopes: Callable[[], Sequence[str]],
    ) -> None:
        """`scopes` lists those in use, the narrowest first."""
        super().__init__(window)
        self._commands, self._actions, self._scopes = commands, actions, scopes
        self._names: dict[str, dict[str, str]] = {}  # by key, then by scope
        self._bare: dict[str, QAction] = {}
        for name, command in commands.items():
            for key in command.keys.split():
                self._names.setdefault(key, {})[command.scope] = name
        for key in self._names:
            action = QAction(self)
            action.setShortcut(QKeySequence(key))
            action.triggered.connect(partial(self._press, key, action))
            if key.startswith(("Ctrl+", "Alt+")) or (key[0] == "F" and key[1:].isdigit()):
                window.addAction(action)
            else:
                action.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
                self._bare[key] = action

    def listen(self, *widgets: QWidget, only: str | None = None) -> None:
        """Make the keys without Ctrl or Alt, or `only` a scope's, work in these widgets."""
        bare = [each for key, each in self._bare.items() if only in (None, *self._names[key])]
        for widget in widgets:
            widget.addActions(bare)

    def _press(self, key: str, action: QAction, checked: bool = False) -> None:
        names = self._names[key]
        if name := next((names[scope] for scope in (*self._scopes(), "") if scope in names), None):
            action.setAutoRepeat(self._commands[name].repeats)  # for as long as it is held
            self._actions[name].trigger()
