"""The corpus half of the Errors page: a table drawn as a figure, and the sentences behind a row."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtWidgets import QComboBox, QListWidget, QSplitter, QTableView

from tagstudio.analysis.errors import TAG_TABLES, WORST, ErrorReport, Row, Table
from tagstudio.drawing import Target
from tagstudio.drawing.charts import table_scene
from tagstudio.ui.canvas import Canvas
from tagstudio.ui.figures import Exhibit
from tagstudio.ui.painting import measure
from tagstudio.ui.widgets import column, dress, holding, named

_Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()


class SentenceModel(QAbstractTableModel):
    """Some of the report's sentences. Only those in view are ever looked at."""

    def __init__(self) -> None:
        super().__init__()
        self._table: Table | None = None
        self.places: Sequence[int] = ()

    def fill(self, table: Table | None, places: Sequence[int]) -> None:
        self.beginResetModel()
        self._table, self.places = table, places
        self.endResetModel()

    def cells(self, row: int) -> tuple[str | int | float, ...]:
        assert self._table, "there are rows only with a table"
        return self._table.rows[self.places[row]].cells

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return len(self.places)

    def columnCount(self, parent: _Index = _ROOT) -> int:
        return len(self._table.columns) if self._table else 0

    def data(self, index: _Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        cell = self.cells(index.row())[index.column()]
        if role == Qt.ItemDataRole.DisplayRole:
            text = f"{cell:.0f}" if isinstance(cell, float) else str(cell)[:200]
            return f"  {text}" if isinstance(cell, str) else text
        if role == Qt.ItemDataRole.TextAlignmentRole and not isinstance(cell, str):
            return Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        return None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> object:
        if self._table and orientation == Qt.Orientation.Horizontal:
            if role == Qt.ItemDataRole.DisplayRole:
                return ("No.", *self._table.columns[1:-1], "  Text")[section]
            if role == Qt.ItemDataRole.TextAlignmentRole:
                return Qt.AlignmentFlag.AlignLeft if section == 4 else Qt.AlignmentFlag.AlignRight
        return None


class Reports(QSplitter):
    chosen = Signal(int)  # a sentence's number
    opened = Signal()  # the chosen sentence is wanted for correcting

    def __init__(self) -> None:
        super().__init__(childrenCollapsible=False, handleWidth=1)
        self.report: ErrorReport | None = None
        self.hides_tag = False
        self.titles, self.canvas = named(QListWidget(), "Reports"), named(Canvas(), "Figure")
        self.titles.setFrameShape(QListWidget.Shape.NoFrame)
        self.titles.setSpacing(2)
        self.titles.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.rows = named(QComboBox(minimumContentsLength=12), "Row of the report")
        self.rows.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.model, self.sentences = SentenceModel(), named(QTableView(), "Sentences of the row")
        self._dress_sentences()
        self.addWidget(self.titles)
        self.addWidget(self.canvas)
        self._listing = holding(column(column(self.rows, margin=4), self.sentences, spacing=0))
        self.addWidget(self._listing)
        self.setStretchFactor(1, 1)
        self.setStretchFactor(2, 1)
        self.setSizes([140, 470, 410])
        self.titles.currentRowChanged.connect(self._show_table)
        self.rows.activated.connect(self.choose_row)
        self.canvas.clicked.connect(self._click)
        self.sentences.selectionModel().currentRowChanged.connect(self._choose_sentence)
        self.sentences.doubleClicked.connect(self.opened)

    def _dress_sentences(self) -> None:
        view = self.sentences
        view.setModel(self.model)
        dress(view)
        view.horizontalHeader().setDefaultSectionSize(view.fontMetrics().horizontalAdvance("0" * 7))

    @property
    def table(self) -> Table | None:
        item = self.titles.currentItem()
        return self.report.tables.get(item.text()) if self.report and item else None

    @property
    def exhibit(self) -> Exhibit | None:
        table = self.table
        return Exhibit(table.title, partial(table_scene, table), table.records) if table else None

    def show_message(self, message: str) -> None:
        self.report = None
        self.titles.clear()
        self.rows.clear()
        self.model.fill(None, ())
        self.canvas.show_message(message)
        self.titles.hide()
        self._listing.hide()

    def show_report(self, report: ErrorReport) -> None:
        """Show a newer report, staying with the table and the row that are being looked at."""
        title = self.table.title if self.table else WORST
        row, place = self.rows.currentText().rpartition("  ·  ")[0], self.sentences.currentIndex()
        number = self.model.cells(place.row())[0] if place.isValid() else None
        self.report = report
        self.titles.show()
        self._listing.show()
        self.titles.clear()
        titles = [each for each in report.tables if not (self.hides_tag and each in TAG_TABLES)]
        self.titles.addItems(titles)
        self.titles.setCurrentRow(titles.index(title) if title in titles else 0)
        self._list(max(0, self.rows.findText(f"{row}  ·  ", Qt.MatchFlag.MatchStartsWith)))
        numbers = (self.model.cells(index)[0] for index in range(self.model.rowCount()))
        for index in (index for index, each in enumerate(numbers) if each == number):
            self.sentences.selectRow(index)

    def choose_row(self, index: int) -> None:
        """List the sentences of a row of the table, and open the first."""
        if 0 <= index < self.rows.count():
            self._list(index)
            self.sentences.selectRow(0)

    def step_sentence(self, step: int) -> None:
        self.sentences.selectRow(max(0, self.sentences.currentIndex().row() + step))

    def step_table(self, step: int) -> None:
        if self.titles.count():
            self.titles.setCurrentRow((self.titles.currentRow() + step) % self.titles.count())

    def _show_table(self) -> None:
        if table := self.table:
            self.rows.clear()
            is_worst = table.kind == "worst"
            self.rows.addItems(["All sentences"] if is_worst else list(map(_name, table.rows)))
            self.canvas.select(None)
            self.canvas.show_scene(table_scene(table, measure))
            self._list(0)

    def _list(self, index: int) -> None:
        report, table = self.report, self.table
        if not (report and table):
            return
        self.rows.setCurrentIndex(index)
        if table.kind == "worst":
            self.model.fill(table, range(len(table.rows)))
        else:
            self.model.fill(report.tables[WORST], table.rows[index].sentences if table.rows else ())
            self.canvas.select(Target("node", index))

    def _click(self, target: Target | None) -> None:
        if target and isinstance(target.key, int) and self.table:
            if self.table.kind == "worst":
                self.sentences.selectRow(target.key)
            else:
                self.choose_row(target.key)

    def _choose_sentence(self, index: QModelIndex) -> None:
        if index.isValid() and self.table:
            if self.table.kind == "worst":
                self.canvas.select(Target("node", index.row()))
            self.chosen.emit(self.model.cells(index.row())[0])


def _name(row: Row) -> str:
    names = " → ".join(cell for cell in row.cells if isinstance(cell, str))
    return f"{names}  ·  {len(row.sentences):,} sentence" + "s" * (len(row.sentences) != 1)
