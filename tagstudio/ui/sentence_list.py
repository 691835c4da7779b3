"""The list of sentences, with its filter and document chooser."""

from bisect import bisect_left
from functools import partial

from PySide6.QtCore import (
    QModelIndex,
    Qt,
    QTimer,
)
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import (
    QApplication,
    QComboBox,
    QHeaderView,
    QLineEdit,
    QMenu,
    QTableView,
    QToolButton,
    QWidget,
)

from tagstudio.store import Change, DocumentInfo
from tagstudio.ui.desk import Desk
from tagstudio.ui.sentence_rows import PAGE, RowPainter, Rows
from tagstudio.ui.widgets import column, label, named, row

_TERMS = {
    "Assigned to me": "is:mine",
    "Flagged": "is:flagged",
    "Commented": "has:comment",
    "In progress": "is:in-progress",
    "Accepted": "is:accepted",
}


class SentenceList(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self._rows = desk, Rows(desk, self)
        self._documents: list[DocumentInfo] = []
        self._goes_to_first = False  # once the filter has found one
        self.documents = named(QComboBox(minimumContentsLength=8), "Document")
        self.documents.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.documents.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.filter = named(QLineEdit(placeholderText="Filter by text or comment…"), "Filter")
        self.filter.setToolTip(f"Also understands {', '.join(_TERMS.values())}")
        self.only = named(QToolButton(autoRaise=True), "Show only")
        self.only.setText("Only ▾")
        self.only.setStyleSheet("::menu-indicator { image: none; }")
        self.only.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.only.setMenu(menu := QMenu(self.only))
        for title, term in ({"All sentences": ""} | _TERMS).items():
            menu.addAction(title, partial(self.filter.setText, term))
        self.filter.setClearButtonEnabled(True)
        self._matches = label(muted=True)
        self.table = table = named(QTableView(showGrid=False), "Sentences")
        table.setModel(self._rows)
        table.setItemDelegate(RowPainter(self._rows, desk))
        table.setFrameShape(QTableView.Shape.NoFrame)
        table.setSelectionMode(QTableView.SelectionMode.NoSelection)
        table.setTabKeyNavigation(False)
        table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        table.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 10)
        table.horizontalHeader().hide()
        table.verticalHeader().hide()
        self.setLayout(
            column(
                column(
                    self.documents, row(self.filter, self.only, spacing=2), self._matches, margin=8
                ),
                table,
                spacing=0,
            )
        )

        self._typing = QTimer(self, singleShot=True, interval=200)
        self._typing.timeout.connect(self._refill)
        self.filter.textChanged.connect(lambda: self._typing.start())
        self.filter.returnPressed.connect(lambda: self._refill(goes_to_first=True))
        self._rows.found.connect(self._count_matches)
        self.documents.activated.connect(lambda index: desk.go(self._documents[index].first))
        table.pressed.connect(self._press)
        desk.listed.connect(self._relist)
        desk.shown.connect(self._follow)
        desk.stored.connect(self._refresh)
        self._top = 0
        desk.noticing.connect(self._note_place)
        desk.noticed.connect(self._return_to_place)

    def _note_place(self) -> None:
        self._top = self.table.verticalScrollBar().value()

    def _return_to_place(self) -> None:
        self._rows.forget()
        self.table.verticalScrollBar().setValue(self._top)

    def step(self, distance: int) -> bool:
        """Move along the list as it is filtered, and say whether there was anywhere to go."""
        view, numbers = self._desk.view, self._rows.numbers
        if view is None or not numbers:
            return False
        position = bisect_left(numbers, view.number + (distance > 0)) + distance - (distance > 0)
        target = numbers[max(0, min(position, len(numbers) - 1))]
        moves = (target - view.number) * distance > 0
        if moves:
            self._desk.go(target)
        return moves

    @property
    def selections(self) -> dict[str, list[int]]:
        """Describe the sentences that are selected, and those that the filter lets through."""
        rows = self._rows
        while rows.is_searching:
            rows.search()
        found = {
            "The selected rows": sorted(rows.selected),
            "Those that match the filter": list(rows.numbers) if rows.is_filtered else [],
        }
        return {f"{name} ({len(its):,})": its for name, its in found.items() if its}

    def _press(self, index: QModelIndex) -> None:
        rows, keys = self._rows, QApplication.keyboardModifiers()
        number = rows.numbers[index.row()]
        current = self._desk.view.number if self._desk.view else number
        if keys & Qt.KeyboardModifier.ShiftModifier:
            first, last = sorted((current, number))
            rows.selected.update(each for each in rows.numbers if first <= each <= last)
        elif keys & Qt.KeyboardModifier.ControlModifier:
            rows.selected = (rows.selected or {current} - {number}) ^ {number}
        else:
            rows.selected.clear()
        self._desk.go(number)
        self.table.viewport().update()

    def _relist(self) -> None:
        self._rows.selected.clear()  # the numbers may stand for other sentences now
        self._documents = self._desk.project.documents() if self._desk.is_open else []
        self.documents.clear()
        self.documents.addItems([document.name for document in self._documents])
        self._refill()

    def _refill(self, goes_to_first: bool = False) -> None:
        self._typing.stop()
        containing, self._goes_to_first = self.filter.text().strip(), goes_to_first
        with self._desk.attempt():
            self._rows.refill(containing)
        self._matches.setVisible(bool(containing))
        self._count_matches()
        self._follow()

    def _count_matches(self) -> None:
        rows = self._rows
        so_far = " so far…" * rows.is_searching
        self._matches.setText(f"{len(rows.numbers):,} of {self._desk.count:,} match{so_far}")
        if self._goes_to_first and rows.numbers:
            self._goes_to_first = False
            self._desk.go(rows.numbers[0])
            self.table.setFocus()
        elif not self.table.currentIndex().isValid():
            self._follow()

    def _follow(self) -> None:
        if view := self._desk.view:
            ids = [document.id for document in self._documents]
            if view.document.id in ids:
                self.documents.setCurrentIndex(ids.index(view.document.id))
            if (position := self._rows.position_of(view.number)) is not None:
                index = self._rows.index(position, 0)
                if abs(position - self.table.currentIndex().row()) > PAGE:
                    self.table.scrollTo(index, QTableView.ScrollHint.PositionAtCenter)
                self.table.setCurrentIndex(index)
        self.table.viewport().update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.table.scrollTo(self.table.currentIndex())

    def _refresh(self, change: Change) -> None:
        if change.view:
            self._rows.refresh(change.view.number)
