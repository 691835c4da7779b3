"""A list of places: each sentence's number, a note, and its words with the place marked."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import (
    QAbstractTableModel,
    QModelIndex,
    QPersistentModelIndex,
    QRectF,
    Qt,
    Signal,
)
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QPalette
from PySide6.QtWidgets import (
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from tagstudio.drawing import Ink
from tagstudio.operations.searching import Match
from tagstudio.operations.slicing import Pages
from tagstudio.ui import theme
from tagstudio.ui.widgets import dress

_Index = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole
_ROOT = QModelIndex()
_LEAD = 0.3  # of the width; the first marked word stands there, as in a concordance


class Line(NamedTuple):
    match: Match
    note: str = ""
    is_live: bool = True  # else it is greyed, and cannot be ticked


class Lines(QAbstractTableModel):
    ticked = Signal()

    def __init__(self, describe: Callable[[Any], Line], heading: str, has_ticks: bool) -> None:
        super().__init__()
        self._describe, self._headings = describe, ("No.", heading, "Sentence")
        self._has_ticks = has_ticks
        self.items: Pages[Any] = Pages()
        self.only: Sequence[int] | None = None  # the indices of the items that are listed
        self.unticked: set[int] = set()

    def fill(self, items: Pages[Any], only: Sequence[int] | None = None) -> None:
        self.beginResetModel()
        self.items, self.only, self.unticked = items, only, set()
        self.endResetModel()

    def extend(self, more: Pages[Any]) -> None:
        if len(more):
            self.beginInsertRows(_ROOT, len(self.items), len(self.items) + len(more) - 1)
            self.items.extend(more)
            self.endInsertRows()

    def item(self, row: int) -> Any:
        return self.items[row if self.only is None else self.only[row]]

    def line(self, row: int) -> Line:
        return self._describe(self.item(row))

    def toggle(self, row: int) -> None:
        if self._has_ticks and row >= 0 and self.line(row).is_live:
            self.unticked ^= {row}
            self.dataChanged.emit(self.index(row, 0), self.index(row, 2))
            self.ticked.emit()

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return len(self.items if self.only is None else self.only)

    def columnCount(self, parent: _Index = _ROOT) -> int:
        return len(self._headings)

    def flags(self, index: _Index) -> Qt.ItemFlag:
        tickable = Qt.ItemFlag.ItemIsUserCheckable if self._has_ticks else Qt.ItemFlag.NoItemFlags
        return super().flags(index) | tickable

    def setData(self, index: _Index, value: object, role: int = 0) -> bool:
        self.toggle(index.row())
        return True

    def data(self, index: _Index, role: int = _Role.DisplayRole) -> object:
        (match, note, is_live), column = self.line(index.row()), index.column()
        if role == _Role.DisplayRole:
            return (f"{match.number:,}", note, None)[column]
        if role == _Role.AccessibleTextRole and column == 2:
            return match.marked()
        if role == _Role.ForegroundRole and not (column and is_live):
            return theme.colour(Ink.MUTED)
        if role == _Role.TextAlignmentRole and not column:
            return Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        if role == _Role.CheckStateRole and self._has_ticks and is_live and not column:
            is_ticked = index.row() not in self.unticked
            return Qt.CheckState.Checked if is_ticked else Qt.CheckState.Unchecked
        return None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> object:
        if role == _Role.TextAlignmentRole and not section:
            return Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        is_heading = orientation == Qt.Orientation.Horizontal and role == _Role.DisplayRole
        return self._headings[section] if is_heading else None


class _Concordance(QStyledItemDelegate):
    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        super().paint(painter, option, index)
        lines = index.model()
        assert isinstance(lines, Lines)
        match, area = lines.line(index.row()).match, option.rect.adjusted(6, 0, -4, 0)
        tokens, plain, bold = match.tokens, QFont(option.font), QFont(option.font)
        bold.setBold(True)
        first, metrics = min(tokens, default=1), QFontMetrics(plain)
        space, centred = metrics.horizontalAdvance(" "), Qt.AlignmentFlag.AlignVCenter
        x = area.left() + (int(area.width() * _LEAD) if tokens else 0)
        is_selected = option.state & QStyle.StateFlag.State_Selected
        roles, tint = QPalette.ColorRole, theme.colour(Ink.DOUBT)
        tint.setAlphaF(0.3)
        painter.save()
        painter.setClipRect(area)
        painter.setPen(option.palette.color(roles.HighlightedText if is_selected else roles.Text))
        before = " ".join(match.words[max(0, first - 30) : first - 1])
        before = metrics.elidedText(before, Qt.TextElideMode.ElideLeft, x - area.left() - space)
        room = area.adjusted(0, 0, x - space - area.right(), 0)
        painter.drawText(room, centred | Qt.AlignmentFlag.AlignRight, before)
        for token, word in enumerate(match.words[first - 1 :], first):
            painter.setFont(bold if token in tokens else plain)
            width = painter.fontMetrics().horizontalAdvance(word[:200])
            if token > first and x + width + 4 * space > area.right():
                painter.drawText(area.adjusted(x - area.left(), 0, 0, 0), centred, "…")
                break
            box = QRectF(x, area.top() + 2, width + space, area.height() - 4)
            if token in tokens:
                painter.fillRect(box.translated(-space / 2, 0), tint)
            painter.drawText(box, centred, word[:200])
            x += width + space
        painter.restore()


class Listing(QTableView):
    chosen = Signal()  # the current row has changed

    def __init__(
        self, name: str, describe: Callable[[Any], Line], heading: str, has_ticks: bool = False
    ) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.lines = Lines(describe, heading, has_ticks)
        self.setModel(self.lines)
        self.setItemDelegateForColumn(2, _Concordance(self))
        dress(self)
        digit = self.fontMetrics().horizontalAdvance("0")
        self.setColumnWidth(0, digit * (12 if has_ticks else 8))
        self.setColumnWidth(1, digit * (44 if has_ticks else 16))
        self.selectionModel().currentRowChanged.connect(lambda: self.chosen.emit())

    @property
    def row(self) -> int:
        return self.currentIndex().row()

    @property
    def current(self) -> Any:
        return self.lines.item(self.row) if self.row >= 0 else None

    def step(self, by: int) -> None:
        self.selectRow(max(0, self.row + by))
