"""The line under the graph editor that says what the graph says."""

from functools import partial

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QFont, QMouseEvent, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QFrame, QPlainTextEdit, QWidget

from tagstudio.drawing import Ink, Target
from tagstudio.model.errors import TagStudioError
from tagstudio.model.graph import Graph
from tagstudio.operations.reading_back import Said, as_text, read_back
from tagstudio.ui import theme
from tagstudio.ui.desk import Desk
from tagstudio.ui.widgets import named
from tagstudio.ui.worker import Task, Worker

_LINES = 2  # a longer sentence scrolls: cutting it short could hide a negation
_MARGIN = 5
_VARIABLE = QTextCharFormat.Property.UserProperty


class ReadBack(QPlainTextEdit):
    """Negations are bold, and the selected node's words are lit. A click selects a word's node."""

    def __init__(self, desk: Desk, parent: QWidget | None = None) -> None:
        super().__init__(parent, readOnly=True, tabChangesFocus=True)
        self._desk, self.worker = desk, Worker(self)
        self._graph: Graph | None = None
        self._sentence: list[Said] = []
        self._message = ""
        named(self, "Read-back")
        self.setToolTip("What the graph says. Graphs hold no tense, number or articles.")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAcceptDrops(False)
        self.document().setDocumentMargin(0)  # in its own margin, a third line would half show
        self.setViewportMargins(_MARGIN, _MARGIN, _MARGIN, _MARGIN)
        self.setStyleSheet("background: palette(base)")
        self.setFixedHeight(_LINES * self.fontMetrics().lineSpacing() + 2 * _MARGIN)
        desk.selected.connect(self._write)

    def show_graph(self, graph: Graph | None) -> None:
        if graph is not None and graph == self._graph:
            return
        self._graph = graph
        if graph is None:
            self.worker.drop("read-back")
            self._show([], "the graph's meaning will appear here, in English.")
            return
        # The old sentence would now be wrong, so it fades until the new one comes.
        self._message = "…"
        self._write()
        self.worker.run(Task(partial(read_back, graph), self._show, self._fail, topic="read-back"))

    @property
    def text(self) -> str:
        """The sentence for the graph shown, or "" while there is none."""
        return "" if self._message else as_text(self._sentence)

    def _fail(self, error: TagStudioError) -> None:
        self._show([], str(error))

    def _show(self, sentence: list[Said], message: str = "") -> None:
        self._sentence, self._message = sentence, message
        self._write()

    def _write(self) -> None:
        scrolled = self.verticalScrollBar().value()
        self.clear()
        cursor = QTextCursor(self.document())
        cursor.insertText("Reads back: ", self._format(Ink.MUTED))
        if not self._sentence:
            cursor.insertText(self._message, self._format(Ink.MUTED))
            return
        cursor.beginEditBlock()  # or each word would lay out all before it again
        for word, space, variable, negates in self._sentence:
            lit = variable and self._desk.selection == Target("variable", variable)
            style = self._format(Ink.MUTED if self._message else Ink.SELECTION if lit else Ink.TEXT)
            cursor.insertText(space, style)
            style.setProperty(_VARIABLE, variable or "")
            style.setFontUnderline(bool(lit))
            if negates:
                style.setFontWeight(QFont.Weight.Bold)
            cursor.insertText(word, style)
        cursor.endEditBlock()
        self.moveCursor(QTextCursor.MoveOperation.Start)
        self.verticalScrollBar().setValue(scrolled)

    def _format(self, ink: Ink) -> QTextCharFormat:
        style = QTextCharFormat()
        style.setForeground(theme.colour(ink, self))
        return style

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        cursor = self.cursorForPosition(event.position().toPoint())
        variable = cursor.charFormat().property(_VARIABLE)
        if variable and self.text and not self.textCursor().hasSelection():
            self._desk.select(Target("variable", variable))

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and self.isVisible():
            self._write()
