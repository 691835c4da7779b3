"""A plain list with columns, each of whose rows stands for a value."""

from collections.abc import Sequence
from html import escape
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from tagstudio.drawing import Ink
from tagstudio.ui import theme

ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class Rows(QTreeWidget):
    chosen = Signal(object)  # the value of the row that Enter was pressed on
    left = Signal()  # by Escape

    def __init__(self, name: str, columns: int = 1) -> None:
        super().__init__(columnCount=columns)
        self._values: list[Any] = []
        self.setAccessibleName(name)
        self.setStyleSheet("QTreeView::item { padding: 2px 4px; }")
        self.setHeaderHidden(True)
        self.setRootIsDecorated(False)
        self.setFrameShape(QTreeWidget.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        for column in range(columns - 1):
            self.header().setSectionResizeMode(column, QHeaderView.ResizeMode.ResizeToContents)

    def clear(self) -> None:
        super().clear()
        self._values = []

    def add_row(
        self, texts: Sequence[str], value: Any, parent: QTreeWidgetItem | None = None
    ) -> QTreeWidgetItem:
        """The last of several columns explains the others, so it is fainter."""
        row = QTreeWidgetItem(parent or self.invisibleRootItem(), list(texts))
        row.setData(0, Qt.ItemDataRole.UserRole, len(self._values))
        self._values.append(value)
        if texts[-1]:
            row.setToolTip(len(texts) - 1, f"<qt>{escape(texts[-1])}</qt>")
        if len(texts) > 1:
            row.setForeground(len(texts) - 1, theme.colour(Ink.MUTED, self))
        return row

    def add_heading(self, text: str) -> None:
        row = self.add_row([text], None)
        row.setFlags(Qt.ItemFlag.NoItemFlags)
        row.setFirstColumnSpanned(True)
        row.setForeground(0, theme.colour(Ink.MUTED, self))

    def value_of(self, row: QTreeWidgetItem | None) -> Any:
        return self._values[row.data(0, Qt.ItemDataRole.UserRole)] if row else None

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if row := self.currentItem():
            row.setSelected(True)  # Enter will act on it

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self.chosen.emit(self.value_of(self.currentItem()))
        elif event.key() == Qt.Key.Key_Escape:
            self.left.emit()
        else:
            super().keyPressEvent(event)
