"""The debugger's graph: the selected sentence's, an example, or one that is typed in."""

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QMenu, QPushButton

from tagstudio.formats.graphs import format_graph, parse_graph
from tagstudio.model.errors import FormatError
from tagstudio.model.graph import Graph
from tagstudio.operations.rule_shelf import Shelf
from tagstudio.operations.transducing import EXAMPLE_GRAPHS, read_graphs
from tagstudio.ui.autosave import Autosave
from tagstudio.ui.code_edit import CodeEdit
from tagstudio.ui.desk import Desk
from tagstudio.ui.graphs.highlighting import Highlighter
from tagstudio.ui.transducers.panes import HeadedCanvas

TYPING_PAUSE = 300  # ms


class GraphPane(HeadedCanvas):
    changed = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__("Graph")
        self.graph: Graph | None = None
        self._desk = desk
        self._followed: object = None
        self._autosave = Autosave(
            desk, lambda: Shelf(desk.project).save_typed_graph(self.field.text)
        )
        self.field = CodeEdit("Graph to try, in PENMAN")
        self.field.setPlaceholderText("(s / sleep-01 :ARG0 (c / cat))")
        self.field.setLineWrapMode(CodeEdit.LineWrapMode.WidgetWidth)
        self.field.document().setDocumentMargin(6)
        self.field.setViewportMargins(6, 0, 6, 0)
        self.field.setFixedHeight(4 * self.field.fontMetrics().height() + 12)
        self.field.hide()
        self._colours = Highlighter(self.field)
        self.column.insertWidget(1, self.field)

        self.typing = QPushButton("Type a graph", flat=True)
        self.typing.setCheckable(True)
        self.examples = QMenu(self)
        for _, sentence, graph in read_graphs(EXAMPLE_GRAPHS):
            self.examples.addAction(str(sentence)).setData(graph)
        self.examples.addSeparator()
        self._back = self.examples.addAction("Back to the selected sentence")
        offer = QPushButton("Examples", flat=True)
        offer.setMenu(self.examples)
        self.bar.addWidget(self.typing)
        self.bar.addWidget(offer)

        self._pause = QTimer(self, singleShot=True, interval=TYPING_PAUSE)
        self._pause.timeout.connect(self._read_field)
        self.field.document().contentsChange.connect(self._typed)
        self.typing.clicked.connect(
            lambda on: self.start_typing() if on else self.return_to_sentence()
        )
        self.examples.triggered.connect(
            lambda a: self.borrow(a.data(), a.text()) if a.data() else self.return_to_sentence()
        )
        leave = QShortcut(Qt.Key.Key_Escape, self.field, self.canvas.setFocus)
        leave.setContext(Qt.ShortcutContext.WidgetShortcut)

    def follow(self) -> None:
        """Take the selected sentence's graph, unless that is as it was."""
        view = self._desk.view
        if (now := (view and view.id, self._desk.sentence.graph)) != self._followed:
            self._followed = now
            self.return_to_sentence()

    def return_to_sentence(self) -> None:
        self._stop_typing()
        self._back.setEnabled(False)
        self._take(self._desk.sentence.graph, "Graph", str(self._desk.sentence))

    def borrow(self, graph: Graph, text: str) -> None:
        self._stop_typing()
        self._back.setEnabled(True)
        self._take(graph, "Another graph", text)

    def start_typing(self) -> None:
        """Go on with what was typed last or, failing that, with the graph on show."""
        if self.field.isHidden():
            shown = format_graph(self.graph, None, pieces=True) if self.graph else ""
            self.field.setPlainText(Shelf(self._desk.project).typed_graph or shown)
            self.field.selectAll()
            self.field.show()
            self._back.setEnabled(True)
            self._read_field()
        self.typing.setChecked(True)
        self.field.setFocus()

    @property
    def is_settling(self) -> bool:
        return self._pause.isActive()

    def _stop_typing(self) -> None:
        self._autosave.flush()
        self._pause.stop()
        self.field.hide()
        self.typing.setChecked(False)

    def _typed(self) -> None:
        if not self.field.isHidden():
            self._autosave.touch()
            self._pause.start()

    def _read_field(self) -> None:
        self.field.mark([])
        try:
            graph = parse_graph(self.field.text) if self.field.text.strip() else None
        except FormatError as error:  # the last graph stays, since typing passes through mistakes
            self.field.mark([error.line])
            self.set_heading("Typed graph", f"Line {error.line}: {error.cause}")
        else:
            self._take(graph, "Typed graph", "")

    def _take(self, graph: Graph | None, caption: str, text: str) -> None:
        self.graph = graph
        self.set_heading(caption, text)
        self.changed.emit()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and self.isVisible():
            self._colours.rehighlight()
