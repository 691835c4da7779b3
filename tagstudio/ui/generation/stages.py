"""One stage of the pipeline: its ranked candidates, over a drawing of the chosen one."""

from collections.abc import Sequence

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QFrame, QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from tagstudio.ui.canvas import Canvas
from tagstudio.ui.widgets import column, label, named, one_above_another, row


class Stage(QWidget):
    chosen = Signal(int)

    def __init__(self, title: str, headings: dict[str, str], *controls: QWidget) -> None:
        """`headings` are the columns, with what each means."""
        super().__init__()
        self.table = named(QTreeWidget(), title)
        self.table.setRootIsDecorated(False)
        self.table.setStyleSheet("QTreeView::item { padding: 2px 6px; }")
        self.table.setHeaderLabels(list(headings))
        for place, meaning in enumerate(headings.values()):
            self.table.headerItem().setToolTip(place, meaning)
        self.table.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.table.setFrameShape(QFrame.Shape.NoFrame)
        self.table.currentItemChanged.connect(self._choose)
        self.canvas = named(Canvas(), f"{title}: drawing")
        splitter = one_above_another({self.table: 38, self.canvas: 62})
        heading = row(label(title, scale=1.05), None, *controls, margin=6)
        self.setLayout(column(heading, splitter, spacing=0))

    def list_rows(self, rows: Sequence[Sequence[str]]) -> None:
        """Show the candidates, and choose the first. All cells but the last are figures."""
        self._clear()
        for cells in rows:
            item = QTreeWidgetItem(self.table, list(cells))
            for place in range(len(cells) - 1):
                item.setTextAlignment(
                    place, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
                )
        if first := self.table.topLevelItem(0):
            self.table.setCurrentItem(first)

    def say(self, message: str) -> None:
        self._clear()
        self.canvas.show_message(message)

    def _clear(self) -> None:
        with QSignalBlocker(self.table):  # the current row moves as rows are removed
            self.table.clear()

    def _choose(self, item: QTreeWidgetItem | None) -> None:
        if item:
            self.chosen.emit(self.table.indexOfTopLevelItem(item))
