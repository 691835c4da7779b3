"""The list of sentences, read a page at a time, with its filter and document chooser."""

from bisect import bisect_left
from functools import partial
from html import escape

from PySide6.QtCore import (
    QAbstractTableModel,
    QModelIndex,
    QPersistentModelIndex,
    QPointF,
    QRect,
    Qt,
    QTimer,
)
from PySide6.QtGui import QPainter, QPainterPath, QPolygonF, QResizeEvent
from PySide6.QtWidgets import (
    QApplication,
    QComboBox,
    QHeaderView,
    QLineEdit,
    QMenu,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QToolButton,
    QWidget,
)

from tagstudio.drawing import Ink
from tagstudio.drawing.text import runs_right_to_left
from tagstudio.store import Change, DocumentInfo, SentenceRow
from tagstudio.ui import theme
from tagstudio.ui.desk import Desk
from tagstudio.ui.widgets import column, label, named, row

_Index = QModelIndex | QPersistentModelIndex
_TOP = QModelIndex()
_PAGE = 40
_KEPT_PAGES = 50
_ROOMY = 300  # pixels of text, above which a row shows its comment's words
_TERMS = {
    "Assigned to me": "is:mine",
    "Flagged": "is:flagged",
    "Commented": "has:comment",
    "In progress": "is:in-progress",
    "Accepted": "is:accepted",
}
STATUS_MARKS = {
    "accepted": ("✓", Ink.CHANGED),
    "in progress": ("●", Ink.SELECTION),
    "flagged": ("⚑", Ink.DOUBT),
    "unreadable": ("✕", Ink.PROBLEM),
    "new": ("", Ink.MUTED),
}


class _Rows(QAbstractTableModel):
    def __init__(self, desk: Desk, parent: QWidget) -> None:
        super().__init__(parent)
        self._desk, self._containing = desk, ""
        self.numbers: range | list[int] = range(0)
        self.selected: set[int] = set()  # by Ctrl- and Shift-clicks, for exporting
        self._pages: dict[int, list[SentenceRow]] = {}

    def refill(self, containing: str) -> None:
        self.beginResetModel()
        self._containing, self._pages = containing, {}
        self.numbers = range(1, self._desk.count + 1)
        if containing and self._desk.count:
            self.numbers = self._desk.project.matches(containing, anew=True)
        self.endResetModel()

    @property
    def is_filtered(self) -> bool:
        return bool(self._containing)

    def row(self, position: int) -> SentenceRow | None:
        page, offset = divmod(position, _PAGE)
        if page not in self._pages:
            if len(self._pages) > _KEPT_PAGES:
                self._pages.clear()
            self._pages[page] = []
            with self._desk.attempt():
                self._pages[page] = self._desk.project.rows(page * _PAGE, _PAGE, self._containing)
        return next(iter(self._pages[page][offset:]), None)

    def position_of(self, number: int) -> int | None:
        position = bisect_left(self.numbers, number)
        return position if number in self.numbers[position : position + 1] else None

    def refresh(self, number: int) -> None:
        position = self.position_of(number)
        if position is not None and (page := self._pages.get(position // _PAGE)):
            offset = position % _PAGE
            page[offset : offset + 1] = self._desk.project.rows(number - 1, 1)
            self.dataChanged.emit(self.index(position, 0), self.index(position, 0))

    def forget(self) -> None:
        """Read the rows again as they are drawn. Those that a filter found stay where they are."""
        self._pages = {}
        if self.numbers:
            self.dataChanged.emit(self.index(0, 0), self.index(len(self.numbers) - 1, 0))

    def rowCount(self, parent: _Index = _TOP) -> int:
        return 0 if parent.isValid() else len(self.numbers)

    def columnCount(self, parent: _Index = _TOP) -> int:
        return 1

    def data(self, index: _Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        if role == Qt.ItemDataRole.AccessibleTextRole and (row := self.row(index.row())):
            return f"{row.number}, {row.status}: {row.text} {row.comment or ''}".rstrip()
        if role == Qt.ItemDataRole.ToolTipRole and (row := self.row(index.row())):
            return row.comment and f"<qt>{escape(row.comment[:500])}</qt>"
        return None


class _RowPainter(QStyledItemDelegate):
    def __init__(self, rows: _Rows, desk: Desk) -> None:
        super().__init__(rows)
        self._rows, self._desk = rows, desk

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        row, area, metrics = self._rows.row(index.row()), option.rect, option.fontMetrics
        if row is None:
            return
        if row.number in self._rows.selected:
            tint = theme.colour(Ink.SELECTION)
            tint.setAlphaF(0.16)
            painter.fillRect(area, tint)
        if self._desk.view and self._desk.view.number == row.number:
            tint = theme.colour(Ink.SELECTION)
            painter.fillRect(area.left(), area.top(), 3, area.height(), tint)
            tint.setAlphaF(0.16)
            painter.fillRect(area, tint)
        digits = metrics.horizontalAdvance(str(self._desk.count)) + 10
        mark, ink = STATUS_MARKS["unreadable" if row.broken else row.status]
        room = area.width() - digits - 28
        if row.comment:
            share = room // 2 if self._rows.is_filtered or room > _ROOMY else 0
            room -= _draw_comment(painter, option, row.comment, share)
        lack = "(a colleague's sentence)" if row.absent else "(no words)"
        text = metrics.elidedText(row.text[:200] or lack, Qt.TextElideMode.ElideRight, room)
        if runs_right_to_left(text.split()):
            text = f"\u2067{text}\u2069"  # an isolate, so that the ellipsis stands at its end
        flags, left = Qt.AlignmentFlag, area.left()
        for words, width, colour, alignment in (
            (str(row.number), digits, Ink.MUTED, flags.AlignRight),
            (mark, 22, ink, flags.AlignHCenter),
            (text, room, Ink.TEXT if row.text else Ink.MUTED, flags.AlignLeft),
        ):
            painter.setPen(theme.colour(colour))
            cell = QRect(left, area.top(), width, area.height())
            painter.drawText(
                cell, alignment | flags.AlignVCenter | Qt.TextFlag.TextSingleLine, words
            )
            left += width


def _draw_comment(painter: QPainter, option: QStyleOptionViewItem, comment: str, room: int) -> int:
    """Draw the start of a comment in a bubble at the row's end, and return the width used."""
    text = option.fontMetrics.elidedText(comment[:80], Qt.TextElideMode.ElideRight, room - 10)
    text = text if room else "…"
    width = option.fontMetrics.horizontalAdvance(text) + 10
    tag = option.rect.adjusted(option.rect.width() - width - 4, 3, -4, -3)
    tint = theme.colour(Ink.DOUBT)
    tint.setAlphaF(0.3)
    bubble = QPainterPath()
    bubble.addRoundedRect(tag.adjusted(0, 0, 0, -2), 5, 5)
    x, y = tag.left() + 4, tag.bottom() - 1
    bubble.addPolygon(QPolygonF([QPointF(x, y), QPointF(x, y + 4), QPointF(x + 6, y)]))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.fillPath(bubble, tint)
    tag.translate(0, -1 if room else -5)
    painter.setPen(theme.colour(Ink.TEXT))
    painter.drawText(tag, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextSingleLine, text)
    return width + 2


class SentenceList(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self._rows = desk, _Rows(desk, self)
        self._documents: list[DocumentInfo] = []
        self.documents = named(QComboBox(minimumContentsLength=8), "Document")
        self.documents.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.documents.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.filter = named(QLineEdit(placeholderText="Filter by text or comment…"), "Filter")
        self.filter.setToolTip(f"Also understands {', '.join(_TERMS.values())}")
        self.only = named(QToolButton(autoRaise=True), "Show only")
        self.only.setText("Only")
        self.only.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.only.setMenu(menu := QMenu(self.only))
        for title, term in ({"All sentences": ""} | _TERMS).items():
            menu.addAction(title, partial(self.filter.setText, term))
        self.filter.setClearButtonEnabled(True)
        self._matches = label(muted=True)
        self.table = table = named(QTableView(showGrid=False), "Sentences")
        table.setModel(self._rows)
        table.setItemDelegate(_RowPainter(self._rows, desk))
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
        self.filter.returnPressed.connect(self._go_to_first_match)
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

    def _refill(self) -> None:
        self._typing.stop()
        containing = self.filter.text().strip()
        with self._desk.attempt():
            self._rows.refill(containing)
        self._matches.setVisible(bool(containing))
        self._matches.setText(f"{len(self._rows.numbers):,} of {self._desk.count:,} match")
        self._follow()

    def _go_to_first_match(self) -> None:
        self._refill()
        if self._rows.numbers:
            self._desk.go(self._rows.numbers[0])
            self.table.setFocus()

    def _follow(self) -> None:
        if view := self._desk.view:
            ids = [document.id for document in self._documents]
            if view.document.id in ids:
                self.documents.setCurrentIndex(ids.index(view.document.id))
            if (position := self._rows.position_of(view.number)) is not None:
                index = self._rows.index(position, 0)
                if abs(position - self.table.currentIndex().row()) > _PAGE:
                    self.table.scrollTo(index, QTableView.ScrollHint.PositionAtCenter)
                self.table.setCurrentIndex(index)
        self.table.viewport().update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.table.scrollTo(self.table.currentIndex())

    def _refresh(self, change: Change) -> None:
        if change.view:
            self._rows.refresh(change.view.number)
