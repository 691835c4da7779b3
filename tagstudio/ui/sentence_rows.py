"""The rows of the sentence list: read a page at a time, and painted."""

from bisect import bisect_left
from collections.abc import Iterator
from html import escape
from itertools import islice

from PySide6.QtCore import (
    QAbstractTableModel,
    QModelIndex,
    QPersistentModelIndex,
    QPointF,
    QRect,
    Qt,
    QTimer,
    Signal,
)
from PySide6.QtGui import QPainter, QPainterPath, QPolygonF
from PySide6.QtWidgets import (
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from tagstudio.drawing import Ink
from tagstudio.drawing.text import runs_right_to_left
from tagstudio.store import SentenceRow
from tagstudio.ui import theme
from tagstudio.ui.desk import Desk

_Index = QModelIndex | QPersistentModelIndex
_TOP = QModelIndex()
PAGE = 40
_KEPT_PAGES = 50
_SLICE = 8  # of the store's pages, which are searched between two events
_ROOMY = 300  # pixels of text, above which a row shows its comment's words
STATUS_MARKS = {
    "accepted": ("✓", Ink.CHANGED),
    "in progress": ("●", Ink.SELECTION),
    "flagged": ("⚑", Ink.DOUBT),
    "unreadable": ("✕", Ink.PROBLEM),
    "new": ("", Ink.MUTED),
}


class Rows(QAbstractTableModel):
    """A filter's matches arrive in slices, so that typing goes on while a large project is read."""

    found = Signal()  # more matches have arrived, or the last of them

    def __init__(self, desk: Desk, parent: QWidget) -> None:
        super().__init__(parent)
        self._desk, self._containing = desk, ""
        self.numbers: range | list[int] = range(0)
        self.selected: set[int] = set()  # by Ctrl- and Shift-clicks, for exporting
        self._pages: dict[int, list[SentenceRow]] = {}
        self._matching: Iterator[list[int]] = iter(())
        self._searching = QTimer(self, interval=0)
        self._searching.timeout.connect(self.search)

    def refill(self, containing: str) -> None:
        self._searching.stop()
        self.beginResetModel()
        self._containing, self._pages = containing, {}
        self.numbers = [] if containing else range(1, self._desk.count + 1)
        self.endResetModel()
        if containing and self._desk.count:
            self._matching = self._desk.project.matching(containing)
            self._searching.start()
            self.search()

    @property
    def is_searching(self) -> bool:
        return self._searching.isActive()

    def search(self) -> None:
        pages = []
        with self._desk.attempt():
            pages = list(islice(self._matching, _SLICE))
        if len(pages) < _SLICE:
            self._searching.stop()
        more = [number for page in pages for number in page]
        if more and isinstance(self.numbers, list):
            self._pages.pop((known := len(self.numbers)) // PAGE, None)
            self.beginInsertRows(_TOP, known, known + len(more) - 1)
            self.numbers += more
            self.endInsertRows()
        self.found.emit()

    @property
    def is_filtered(self) -> bool:
        return bool(self._containing)

    def row(self, position: int) -> SentenceRow | None:
        page, offset = divmod(position, PAGE)
        if page not in self._pages:
            if len(self._pages) > _KEPT_PAGES:
                self._pages.clear()
            self._pages[page], numbers = [], self.numbers[page * PAGE : (page + 1) * PAGE]
            with self._desk.attempt():
                self._pages[page] = self._desk.project.rows_of(numbers)
        return next(iter(self._pages[page][offset:]), None)

    def position_of(self, number: int) -> int | None:
        position = bisect_left(self.numbers, number)
        return position if number in self.numbers[position : position + 1] else None

    def refresh(self, number: int) -> None:
        position = self.position_of(number)
        if position is not None and (page := self._pages.get(position // PAGE)):
            offset = position % PAGE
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


class RowPainter(QStyledItemDelegate):
    def __init__(self, rows: Rows, desk: Desk) -> None:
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
