"""The text of DAG rules: numbered lines, coloured notation, and mistakes marked in place."""

import re
from collections.abc import Iterable

from PySide6.QtCore import QEvent, QRect, Qt
from PySide6.QtGui import (
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QSyntaxHighlighter,
    QTextDocument,
)
from PySide6.QtWidgets import QPlainTextDocumentLayout, QWidget

from tagstudio.drawing import Ink
from tagstudio.ui import theme
from tagstudio.ui.code_edit import CodeEdit

_NOTATION = re.compile(
    r'(?P<muted>^\s*#.*)|(?P<text>"[^"]*")|(?P<constant>#.*)|(?P<selection>->|^start\b)'
    r"|(?P<relation>(?<![^\s(,]):[^\s(),]+)"
)  # each group is named after its ink


class RuleEditor(CodeEdit):
    def __init__(self) -> None:
        super().__init__("Rules")
        self._margin = _Margin(self)
        self.blockCountChanged.connect(self._place_margin)
        self.updateRequest.connect(self._redraw_margin)

    def new_document(self, text: str) -> QTextDocument:
        """Return a document to show here. Each keeps its own edits and undo history."""
        document = QTextDocument(self)
        document.setDocumentLayout(QPlainTextDocumentLayout(document))
        document.setDefaultFont(self.font())
        document.setPlainText(text)
        document.setModified(False)
        _Colours(document)
        return document

    def show_document(self, document: QTextDocument) -> None:
        self.mark([])
        self.setDocument(document)
        self._place_margin()

    def mark(self, lines: Iterable[int]) -> None:
        super().mark(lines)
        self._margin.update()

    def go_to(self, line: int) -> None:
        self.setTextCursor(self.cursor_at(min(max(line, 1), self.blockCount())))
        self.centerCursor()
        self.setFocus()

    def _place_margin(self) -> None:
        width = self.fontMetrics().horizontalAdvance("0" * max(2, len(str(self.blockCount())))) + 20
        self.setViewportMargins(width, 0, 0, 0)
        self._margin.setGeometry(0, 0, width, self.height())

    def _redraw_margin(self) -> None:
        self._margin.update()

    def paint_margin(self, painter: QPainter) -> None:
        painter.fillRect(self._margin.rect(), theme.colour(Ink.PAPER, self))
        block = self.firstVisibleBlock()
        while block.isValid():
            top = round(self.blockBoundingGeometry(block).translated(self.contentOffset()).top())
            if top > self.viewport().height():
                break
            line = block.blockNumber() + 1
            painter.setPen(theme.colour(Ink.PROBLEM if line in self.marked else Ink.MUTED, self))
            box = QRect(0, top, self._margin.width() - 8, self.fontMetrics().height())
            painter.drawText(box, Qt.AlignmentFlag.AlignRight, str(line))
            block = block.next()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._place_margin()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange:
            for colours in self.findChildren(_Colours):
                colours.rehighlight()


class _Margin(QWidget):
    def paintEvent(self, event: QPaintEvent) -> None:
        editor = self.parent()
        assert isinstance(editor, RuleEditor)
        with QPainter(self) as painter:
            painter.setFont(editor.font())
            editor.paint_margin(painter)


class _Colours(QSyntaxHighlighter):
    def highlightBlock(self, text: str) -> None:
        # Qt counts UTF-16 units, so a character beyond them takes two places.
        for match in _NOTATION.finditer(re.sub("[\U00010000-\U0010ffff]", "__", text)):
            self.setFormat(match.start(), len(match[0]), theme.colour(Ink(match.lastgroup or "")))
