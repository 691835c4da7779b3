"""The monospace editor behind graphs, unreadable records and DAG rules."""

from collections.abc import Iterable

from PySide6.QtCore import QEvent
from PySide6.QtGui import QFont, QFontDatabase, QKeyEvent, QKeySequence, QTextCursor, QTextFormat
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit, QWidget

from tagstudio.drawing import Ink
from tagstudio.ui import theme


def fixed_font(widget: QWidget) -> QFont:
    font = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
    font.setStyleHint(QFont.StyleHint.Monospace)
    font.setPointSizeF(widget.font().pointSizeF())
    return font


def leaves_undo_to_the_window(event: QKeyEvent, can_undo: bool, can_redo: bool) -> bool:
    """With no typing left to take back, a field lets these keys go on to the project's history."""
    keys = QKeySequence.StandardKey
    return event.type() == QEvent.Type.ShortcutOverride and (
        (event.matches(keys.Undo) and not can_undo) or (event.matches(keys.Redo) and not can_redo)
    )


class CodeEdit(QPlainTextEdit):
    def __init__(self, name: str) -> None:
        super().__init__(lineWrapMode=QPlainTextEdit.LineWrapMode.NoWrap, tabChangesFocus=True)
        self.marked: list[int] = []
        self.setFont(fixed_font(self))
        self.setFrameShape(QPlainTextEdit.Shape.NoFrame)
        self.setAccessibleName(name)
        self.setAcceptDrops(False)  # files dropped here are for the window
        self.document().setDocumentMargin(10)

    @property
    def text(self) -> str:
        """The text as typed. `toPlainText` would replace no-break spaces."""
        return self.document().toRawText().replace("\u2029", "\n")

    def mark(self, lines: Iterable[int]) -> None:
        """Tint the lines with mistakes, counted from 1."""
        self.marked = [line for line in lines if 0 < line <= self.blockCount()]
        tint = theme.colour(Ink.PROBLEM, self)
        tint.setAlphaF(0.16)
        selections = []
        for line in self.marked:
            selection = QTextEdit.ExtraSelection()
            selection.cursor = self.cursor_at(line)
            selection.format.setBackground(tint)
            selection.format.setProperty(QTextFormat.Property.FullWidthSelection, True)
            selections.append(selection)
        self.setExtraSelections([*selections, *self.decorations()])

    def decorations(self) -> list[QTextEdit.ExtraSelection]:
        """Return what a subclass draws over the marked lines."""
        return []

    def cursor_at(self, line: int) -> QTextCursor:
        return QTextCursor(self.document().findBlockByNumber(line - 1))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.InsertLineSeparator):
            self.insertPlainText("\n")  # Qt's own break would look like a new line, and be none
        else:
            super().keyPressEvent(event)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange:
            self.mark(self.marked)
