"""The list of workspaces, above the sentences."""

from collections.abc import Iterable

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem

_ROW = 25
_STYLE = """
QListWidget { background: palette(window); border: none; border-bottom: 1px solid palette(mid); }
QListWidget::item { padding-left: 8px; border-left: 3px solid transparent; }
QListWidget::item:hover { background: palette(alternate-base); }
QListWidget::item:selected {
    color: palette(text); background: palette(mid); border-left-color: palette(link);
}
"""


class Switcher(QListWidget):
    def __init__(self, names: Iterable[str]) -> None:
        super().__init__()
        self.setAccessibleName("Workspaces")
        self.setStyleSheet(_STYLE)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._names = list(names)
        height = max(_ROW, self.fontMetrics().height() + 8)
        for name in self._names:
            QListWidgetItem(name, self).setSizeHint(QSize(0, height))
        self.setFixedHeight(height * self.count() + 2)
        self.setCurrentRow(0)

    @property
    def name(self) -> str:
        return self._names[self.currentRow()]

    def choose(self, name: str) -> None:
        self.setCurrentRow(self._names.index(name))
