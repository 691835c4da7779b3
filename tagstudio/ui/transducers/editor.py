"""The text of rules or of a grammar, with numbered lines, colours, and mistakes in place."""

import re
from collections.abc import Iterator, Mapping, Sequence

from PySide6.QtCore import QPointF, QRect, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent, QTextBlock, QTextCursor, QTextFormat
from PySide6.QtWidgets import QListWidgetItem, QTextEdit, QWidget

from tagstudio.drawing import Ink
from tagstudio.model.errors import FormatError
from tagstudio.ui import theme
from tagstudio.ui.code_edit import CodeEdit
from tagstudio.ui.graphs.highlighting import qt_positions
from tagstudio.ui.transducers.panes import plain_list
from tagstudio.ui.widgets import column

_NOTATION = re.compile(
    r'(?P<muted>^\s*#.*)|(?P<reentrancy>"[^"]*"|\$label|\$word)|(?P<constant>#.*)'
    r"|(?P<selection>->|^start\b|^most\b)|(?P<relation>(?<![^\s(,]):[^\s(),]+)"
    r'|(?P<pinned>^\[[^\]]*\]|(?<![^\s(,\[])[^\s()\[\],."#]+(?=\.[^\s),])|^[^\s.(]+(?=\s*->))'
)  # each group is named after its ink
_LINE = Qt.ItemDataRole.UserRole
_COLOURED = 600  # characters of a line


class RuleEditor(CodeEdit):
    """Only the lines in sight are coloured, so that a file of any length opens at once."""

    def __init__(self, name: str, notation: re.Pattern[str] = _NOTATION) -> None:
        super().__init__(name)
        self._notation = notation
        self.firing = 0  # the line of the rule on show in the debugger
        self._causes: Mapping[int, str] = {}
        self._margin = _Margin(self)
        self.blockCountChanged.connect(self._place_margin)
        self.updateRequest.connect(lambda: self._margin.update())
        self.textChanged.connect(self._decorate)
        self.verticalScrollBar().valueChanged.connect(self._decorate)

    def show_mistakes(self, causes: Mapping[int, str]) -> None:
        self._causes = causes
        self.mark(causes)
        self.viewport().update()

    def go_to(self, line: int, focus: bool = True) -> None:
        in_sight = [block.blockNumber() + 1 for block, _ in self._visible()][:-1]
        self.setTextCursor(self.cursor_at(min(max(line, 1), self.blockCount())))
        if line not in in_sight:
            self.centerCursor()
        if focus:
            self.setFocus()

    def show_firing(self, line: int) -> None:
        self.firing = line
        self._decorate()

    def decorations(self) -> list[QTextEdit.ExtraSelection]:
        colours, made = {ink: theme.colour(ink, self) for ink in Ink}, []
        for block, _ in self._visible():
            if block.blockNumber() + 1 == self.firing:
                made.append(selection := QTextEdit.ExtraSelection())
                selection.cursor, tint = QTextCursor(block), theme.colour(Ink.SELECTION, self)
                tint.setAlphaF(0.14)
                selection.format.setBackground(tint)
                selection.format.setProperty(QTextFormat.Property.FullWidthSelection, True)
            text = block.text()[:_COLOURED]
            position = qt_positions(text)
            for match in self._notation.finditer(text):
                cursor = QTextCursor(block)
                cursor.setPosition(block.position() + position(match.start()))
                end = block.position() + position(match.end())
                cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
                made.append(selection := QTextEdit.ExtraSelection())
                selection.cursor = cursor
                selection.format.setForeground(colours[Ink(match.lastgroup or "")])
        return made

    def paint_margin(self, painter: QPainter) -> None:
        painter.fillRect(self._margin.rect(), theme.colour(Ink.PAPER, self))
        for block, top in self._visible():
            line = block.blockNumber() + 1
            painter.setPen(theme.colour(Ink.PROBLEM if line in self.marked else Ink.MUTED, self))
            box = QRect(0, top, self._margin.width() - 8, self.fontMetrics().height())
            painter.drawText(box, Qt.AlignmentFlag.AlignRight, str(line))

    def _visible(self) -> Iterator[tuple[QTextBlock, int]]:
        block = self.firstVisibleBlock()
        while block.isValid():
            top = round(self.blockBoundingGeometry(block).translated(self.contentOffset()).top())
            if top > self.viewport().height():
                return
            yield block, top
            block = block.next()

    def _decorate(self) -> None:
        self.mark(self.marked)

    def _place_margin(self) -> None:
        width = self.fontMetrics().horizontalAdvance("0" * max(2, len(str(self.blockCount())))) + 20
        self.setViewportMargins(width, 0, 0, 0)
        self._margin.setGeometry(0, 0, width, self.height())

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self.viewport()) as painter:
            painter.setPen(theme.colour(Ink.PROBLEM, self))
            for block, top in self._visible() if self._causes else ():
                if cause := self._causes.get(block.blockNumber() + 1):
                    end = (
                        self.contentOffset().x()
                        + block.layout().lineAt(0).naturalTextRect().right()
                    )
                    painter.drawText(
                        QPointF(end + 18, top + self.fontMetrics().ascent()), f"◂ {cause}"
                    )

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._place_margin()
        if self.hasFocus():  # the list of mistakes has taken some room
            self.ensureCursorVisible()
        self._decorate()


class MistakeList(QWidget):
    """An editor's mistakes, or else its warnings. Choosing one goes to its line."""

    def __init__(self, editor: RuleEditor, whole: str) -> None:
        super().__init__()
        self._editor, self._whole = editor, whole
        self.list = plain_list(f"Mistakes in the {whole.lower()}")
        self.setLayout(column(self.list))
        self.hide()
        for signal in self.list.itemClicked, self.list.itemActivated:
            signal.connect(lambda item: editor.go_to(item.data(_LINE)))

    def show_findings(
        self, mistakes: Sequence[FormatError], warnings: Sequence[FormatError] = ()
    ) -> None:
        self._editor.show_mistakes({each.line: each.cause for each in mistakes})
        self.list.clear()
        findings = mistakes or warnings[:100]
        for finding in findings:
            place = f"Line {finding.line}" if finding.line else self._whole
            item = QListWidgetItem(f"{place}: {finding.cause}", self.list)
            item.setData(_LINE, finding.line)
            item.setForeground(theme.colour(Ink.PROBLEM if mistakes else Ink.MUTED, self))
        self.setVisible(bool(findings))
        if findings:
            self.setFixedHeight(min(len(findings), 2) * (self.list.sizeHintForRow(0) + 4) + 8)


class _Margin(QWidget):
    def paintEvent(self, event: QPaintEvent) -> None:
        editor = self.parent()
        assert isinstance(editor, RuleEditor)
        with QPainter(self) as painter:
            painter.setFont(editor.font())
            editor.paint_margin(painter)
