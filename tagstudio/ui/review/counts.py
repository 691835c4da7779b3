"""The matches counted by one node's value. Choosing a value lists only its matches."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QComboBox, QHeaderView, QTableWidget, QTableWidgetItem, QWidget

from tagstudio.operations.results import Groups
from tagstudio.ui.widgets import column, dress, named

_LISTED = 1_000  # values; an export has them all


class Counts(QWidget):
    narrowed = Signal(object)  # the indices of a value's matches, or None for all

    def __init__(self) -> None:
        super().__init__()
        self.groups: Groups = {}
        self.key = named(QComboBox(), "Count by")
        self.key.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.table = named(QTableWidget(0, 2), "Counts")
        dress(self.table)
        self.table.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Fixed)
        self.table.setColumnWidth(0, self.fontMetrics().horizontalAdvance("0" * 9))
        self.table.currentCellChanged.connect(self._narrow)
        self.setLayout(column(self.table))
        self.offer([])

    def offer(self, keys: Sequence[str]) -> None:
        """List what the matches can be counted by, keeping the choice if it still can be."""
        chosen = self.key.currentData()
        self.key.clear()
        self.key.addItem("No counts", None)
        for key in keys:
            self.key.addItem(f"Count by {key}", key)
        self.key.setCurrentIndex(max(0, self.key.findData(chosen)))
        self.key.setEnabled(bool(keys))

    def show_groups(self, groups: Groups) -> None:
        self.groups = groups
        rows = [(len(its), value) for value, its in list(groups.items())[:_LISTED]]
        rows.insert(0, (sum(map(len, groups.values())), f"all {len(groups):,} values"))
        self.table.setRowCount(0)
        self.table.setRowCount(len(rows))
        self.table.setHorizontalHeaderLabels(["Count", self.key.currentData() or ""])
        for index, (count, value) in enumerate(rows):
            number = QTableWidgetItem(f"{count:,} ")
            number.setTextAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            self.table.setItem(index, 0, number)
            self.table.setItem(index, 1, QTableWidgetItem(value))
        self.setVisible(bool(groups))

    def _narrow(self, index: int) -> None:
        if index >= 0:
            its = list(self.groups.values())[index - 1] if index else None
            self.narrowed.emit(its and list(dict.fromkeys(its)))
