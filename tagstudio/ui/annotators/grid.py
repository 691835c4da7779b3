"""A read-only table of rows, of which one is current."""

from collections.abc import Sequence
from html import escape

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtWidgets import QHeaderView, QTableView

from tagstudio.operations.tables import Cell, decimals_of, written
from tagstudio.ui.widgets import named

Cells = Sequence[Cell]
_Index = QModelIndex | QPersistentModelIndex
_ROOT, _Align = QModelIndex(), Qt.AlignmentFlag
_LONGEST, _SAMPLED, _WIDEST = 300, 50, 240  # characters shown, rows measured, and pixels
_SHORT = 20  # characters; a longer cell may be cut off, so it has a tooltip
_MEANINGS = {
    "Score": "Agreement on this sentence, out of 100: its bracket F1, LAS, role F1 or Smatch",
    "Bracket F1": "Labelled brackets that agree, by evalb's rules, as a percentage",
    "Supertags": "Words with the same supertag, as a percentage",
    "Supertag κ": "Cohen's kappa for supertags: 1 is full agreement, and 0 is chance",
    "TAG heads": "Words with the same head in the derivation, as a percentage",
    "TAG arcs": "Words with the same head and label in the derivation, as a percentage",
    "Identical": "Analyses that agree in everything, as a percentage",
    "Hours": "Time between edits, without pauses of five minutes or more",
    "Words an hour": "Accepted words for each hour of work",
    "Hours left": "For the assigned sentences, at this speed",
}


class _Model(QAbstractTableModel):
    heading: Cells = ()
    rows: Sequence[Cells] = ()
    decimals: Sequence[int] = ()

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return len(self.rows)

    def columnCount(self, parent: _Index = _ROOT) -> int:
        return len(self.heading)

    def data(self, index: _Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        cell = self.rows[index.row()][index.column()]
        if role == Qt.ItemDataRole.ToolTipRole and len(str(cell)) > _SHORT:
            return f"<qt>{escape(str(cell)[: 3 * _LONGEST])}</qt>"
        if role == Qt.ItemDataRole.DisplayRole:
            return written(cell, self.decimals[index.column()], _LONGEST)
        return (
            self._alignment(index.column()) if role == Qt.ItemDataRole.TextAlignmentRole else None
        )

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> object:
        if orientation == Qt.Orientation.Vertical or section >= len(self.heading):
            return None
        if role == Qt.ItemDataRole.DisplayRole:
            return self.heading[section]
        if role == Qt.ItemDataRole.ToolTipRole:
            return _MEANINGS.get(str(self.heading[section]))
        return self._alignment(section) if role == Qt.ItemDataRole.TextAlignmentRole else None

    def _alignment(self, column: int) -> Qt.AlignmentFlag:
        ends = (*self.rows[:1], *self.rows[-1:])
        is_numeric = any(not isinstance(row[column], str) for row in ends)
        return (_Align.AlignRight if is_numeric else _Align.AlignLeft) | _Align.AlignVCenter


class Grid(QTableView):
    chosen = Signal(int)  # by the user

    def __init__(self, name: str, stretched: Sequence[int] = ()) -> None:
        """The `stretched` columns share whatever room the others leave."""
        super().__init__(showGrid=False, wordWrap=False)
        self._model, self._stretched, self._is_filling = _Model(self), stretched, False
        named(self, name).setModel(self._model)
        self.setFrameShape(QTableView.Shape.NoFrame)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setTabKeyNavigation(False)
        self.setStyleSheet("QTableView::item, QHeaderView::section { padding: 0 6px; }")
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 6)
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setResizeContentsPrecision(_SAMPLED)
        self.horizontalHeader().setMinimumHeight(self.fontMetrics().height() + 8)
        self.selectionModel().currentRowChanged.connect(self._choose)

    @property
    def rows(self) -> Sequence[Cells]:
        return self._model.rows

    @property
    def current(self) -> int:
        """The current row, or -1."""
        return self.currentIndex().row()

    def fill(self, heading: Cells, rows: Sequence[Cells], current: int = 0) -> None:
        self._is_filling = True
        self._model.beginResetModel()
        self._model.heading, self._model.rows = heading, rows
        self._model.decimals = list(map(decimals_of, zip(*rows[:_SAMPLED], strict=True)))
        self._model.endResetModel()
        header, modes = self.horizontalHeader(), QHeaderView.ResizeMode
        for column in range(len(heading)):
            is_stretched = column in self._stretched
            header.setSectionResizeMode(
                column, modes.Stretch if is_stretched else modes.Interactive
            )
            if not is_stretched:
                self.resizeColumnToContents(column)
                self.setColumnWidth(column, min(_WIDEST, self.columnWidth(column)))
        self.selectRow(min(current, len(rows) - 1))
        self._is_filling = False

    def step(self, by: int) -> None:
        self.selectRow(max(0, min(self.current + by, len(self.rows) - 1)))

    def fit_height(self, most_rows: int) -> None:
        rows = min(len(self.rows), most_rows) * self.verticalHeader().defaultSectionSize()
        self.setFixedHeight(self.horizontalHeader().minimumHeight() + rows + 18)

    def _choose(self, index: QModelIndex) -> None:
        if index.isValid() and not self._is_filling:
            self.chosen.emit(index.row())
