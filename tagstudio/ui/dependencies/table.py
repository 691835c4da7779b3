"""CoNLL-U's columns as a table, in which every cell can be edited."""

from html import escape

from PySide6.QtCore import (
    QAbstractTableModel,
    QModelIndex,
    QPersistentModelIndex,
    QRect,
    Qt,
    QTimer,
    Signal,
)
from PySide6.QtGui import QColor, QKeyEvent
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QHeaderView,
    QLineEdit,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from tagstudio.drawing import Ink
from tagstudio.formats.columns import STANDARD, cells_of
from tagstudio.model.dependencies import BLANK, Row
from tagstudio.model.dependency_edits import has_cell
from tagstudio.model.labels import COLUMN_KINDS
from tagstudio.ui import theme
from tagstudio.ui.desk import Desk
from tagstudio.ui.labels import complete_labels
from tagstudio.ui.labels.completion import Completion

_Index = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole
_TOP = QModelIndex()
_WIDEST, _SCROLL_BAR = 150, 12


class _Rows(QAbstractTableModel):
    typed = Signal(str, str, str)  # a row's id, a column and its new text

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.rows: tuple[Row, ...] = ()
        self.columns = list(STANDARD)
        self._cells: list[dict[str, str]] = []

    def fill(self, rows: tuple[Row, ...], declared: list[str]) -> None:
        self.beginResetModel()
        self.rows, self._cells = rows, list(map(cells_of, rows))
        further = (name for row in rows for name, _ in row.extra)
        self.columns = list(dict.fromkeys([*STANDARD, *declared, *further]))
        self.endResetModel()

    def rowCount(self, parent: _Index = _TOP) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: _Index = _TOP) -> int:
        return len(self.columns)

    def headerData(self, section: int, side: Qt.Orientation, role: int = 0) -> str | None:
        is_title = side == Qt.Orientation.Horizontal and role == _Role.DisplayRole
        return self.columns[section] if is_title else None

    def data(self, index: _Index, role: int = _Role.DisplayRole) -> str | QColor | None:
        row, column = self.rows[index.row()], self.columns[index.column()]
        text = self._cells[index.row()].get(column, BLANK)
        if role == _Role.ForegroundRole and (text == BLANK or column == "ID" or not row.is_word):
            return theme.colour(Ink.MUTED)
        if role == _Role.ToolTipRole and len(text) > 12:
            return f"<qt>{escape(text).replace('|', '<br>')}</qt>"
        return text if role in (_Role.DisplayRole, _Role.EditRole) else None

    def flags(self, index: _Index) -> Qt.ItemFlag:
        is_open = index.isValid() and has_cell(self.rows[index.row()], self.columns[index.column()])
        return super().flags(index) | (Qt.ItemFlag.ItemIsEditable if is_open else Qt.ItemFlag(0))

    def setData(self, index: _Index, text: str, role: int = _Role.EditRole) -> bool:
        if text != self.data(index):
            self.typed.emit(self.rows[index.row()].id, self.columns[index.column()], text)
        return True


class _Completing(QStyledItemDelegate):
    def __init__(self, rows: _Rows, desk: Desk) -> None:
        super().__init__(rows)
        self._rows, self._desk = rows, desk

    def updateEditorGeometry(
        self, editor: QWidget, option: QStyleOptionViewItem, index: _Index
    ) -> None:
        """Give a long list of features more room than its cell has."""
        room, area = option.widget.contentsRect().width() - _SCROLL_BAR, QRect(option.rect)
        wanted = option.fontMetrics.horizontalAdvance(index.data()) + 60
        area.setWidth(min(max(wanted, area.width()), room))
        area.moveLeft(min(area.left(), room - area.width()))
        editor.setGeometry(area)

    def setEditorData(self, editor: QWidget, index: _Index) -> None:
        super().setEditorData(editor, index)
        self._desk.is_held = True
        kind = COLUMN_KINDS.get(self._rows.columns[index.column()])
        # Only now, so that the completion sees keys before this delegate does.
        if kind and isinstance(editor, QLineEdit) and not editor.findChild(Completion):
            complete_labels(editor, self._desk.project.labels(), kind)


class ColumnTable(QTableView):
    chosen = Signal(object)  # the Row that the cursor has moved to
    edited = Signal(str, str, str)  # a row's id, a column and its new text
    left = Signal()
    paged = Signal(int)  # to the previous or the next sentence

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self._rows = desk, _Rows(self)
        self._typed: tuple[str, str, str] | None = None
        self._is_following = False
        self._column = 1  # the cursor's, which it keeps from sentence to sentence
        self.setAccessibleName("CoNLL-U columns")
        self.setModel(self._rows)
        self.setItemDelegate(_Completing(self._rows, desk))
        self.setFrameShape(QTableView.Shape.NoFrame)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setWordWrap(False)
        self.setShowGrid(False)
        self.setAlternatingRowColors(True)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 7)
        header = self.horizontalHeader()
        header.setStretchLastSection(True)
        header.setHighlightSections(False)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setResizeContentsPrecision(100)
        self._rows.typed.connect(self._keep)
        desk.leaving.connect(self._finish)

    def show_rows(self, rows: tuple[Row, ...], declared: list[str]) -> None:
        if rows == self._rows.rows:
            return
        scrolled = self.verticalScrollBar().value()
        self._rows.fill(rows, declared)
        self.horizontalHeader().resizeSections(QHeaderView.ResizeMode.ResizeToContents)
        for each in range(len(self._rows.columns) - 1):
            self.setColumnWidth(each, min(self.columnWidth(each) + 6, _WIDEST))
        self.verticalScrollBar().setValue(scrolled)

    def select(self, id: str | None) -> None:
        ids = [row.id for row in self._rows.rows]
        column = min(self._column, len(self._rows.columns) - 1)
        self._is_following = True
        self.setCurrentIndex(self._rows.index(ids.index(id), column) if id in ids else _TOP)
        self._is_following = False

    def retype(self, id: str, column: str, text: str) -> None:
        """Open a cell again with text that was refused, so that it can be put right."""
        self._column = self._rows.columns.index(column)
        self.select(id)
        self.edit(self.currentIndex())
        if editor := self._editor:
            editor.setText(text)

    def currentChanged(self, current: _Index, previous: _Index) -> None:
        super().currentChanged(current, previous)
        if current.isValid() and not self._is_following:
            self._column = current.column()
            self.chosen.emit(self._rows.rows[current.row()])

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        """Tab moves on without opening the next cell, which storing this one would close."""
        self._desk.is_held = False
        super().closeEditor(editor, QAbstractItemDelegate.EndEditHint.NoHint)
        steps = {
            hint.EditNextItem: self.CursorAction.MoveNext,
            hint.EditPreviousItem: self.CursorAction.MovePrevious,
        }
        if hint in steps:
            self.setCurrentIndex(self.moveCursor(steps[hint], Qt.KeyboardModifier.NoModifier))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        index = self.currentIndex()
        is_idle = index.isValid() and self.state() != self.State.EditingState
        is_open = is_idle and self._rows.flags(index) & Qt.ItemFlag.ItemIsEditable
        if event.key() == Qt.Key.Key_Escape:
            self.left.emit()
        elif event.key() in (Qt.Key.Key_PageUp, Qt.Key.Key_PageDown):
            self.paged.emit(1 if event.key() == Qt.Key.Key_PageDown else -1)
        elif is_open and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.edit(index)
        elif is_open and event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self._rows.setData(index, "")
        else:
            super().keyPressEvent(event)

    def _keep(self, id: str, column: str, text: str) -> None:
        """Storing refills the table, so it must wait until the cell's editor has closed."""
        self._typed = id, column, text
        QTimer.singleShot(0, self, self._hand_over)

    def _hand_over(self) -> None:
        typed, self._typed = self._typed, None
        if typed:
            self.edited.emit(*typed)

    def _finish(self) -> None:
        """Store the cell being typed. A refused one must not stay open on another sentence."""
        if editor := self._editor:
            self.commitData(editor)
            self.closeEditor(editor, QAbstractItemDelegate.EndEditHint.NoHint)
        self._hand_over()
        if editor := self._editor:
            self.closeEditor(editor, QAbstractItemDelegate.EndEditHint.NoHint)

    @property
    def _editor(self) -> QLineEdit | None:
        editor = self.indexWidget(self.currentIndex())
        return editor if isinstance(editor, QLineEdit) else None
