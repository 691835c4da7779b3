"""A graph's picture beside its PENMAN text. Valid text is stored and drawn as it is typed."""

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QSplitter

from tagstudio.drawing import Ink
from tagstudio.formats.penman import format_graph, parse_graph
from tagstudio.model.errors import FormatError
from tagstudio.model.graph import Graph
from tagstudio.operations.drafts import draft_of, keep_draft
from tagstudio.store import SentenceView
from tagstudio.ui.canvas import Canvas
from tagstudio.ui.code_edit import CodeEdit
from tagstudio.ui.desk import Desk
from tagstudio.ui.widgets import Banner, column, holding

_EXAMPLE = "(w / want-01\n   :ARG0 (b / boy))"


class GraphEditor(QSplitter):
    drafted = Signal()  # a draft has been kept or discarded

    def __init__(self, desk: Desk, canvas: Canvas) -> None:
        super().__init__(childrenCollapsible=False, handleWidth=1)
        self._desk, self._canvas = desk, canvas
        self.editor, self.banner = CodeEdit("PENMAN text"), Banner()
        self.editor.setPlaceholderText(f"Type this sentence's graph, like this:\n\n{_EXAMPLE}")
        self.editor.installEventFilter(self)
        self.addWidget(canvas)
        self.addWidget(holding(column(self.editor, self.banner, spacing=0)))
        self.setSizes([6000, 4000])
        self._storing = False
        self._last_stored: SentenceView | None = None  # more typing joins that edit's undo step
        self._pause = QTimer(self, singleShot=True, interval=300)
        self._pause.timeout.connect(self._store)
        self.editor.textChanged.connect(lambda: self._pause.start())
        desk.leaving.connect(self._flush)

    def load(self, same: bool) -> None:
        """Show the sentence's graph, or the text that was left unfinished."""
        view, graph = self._desk.view, self._desk.sentence.graph
        if self._storing or (same and self._pause.isActive()):
            return
        draft = draft_of(self._desk.project, view, "graph") if view else None
        text = draft if draft is not None else format_graph(graph, indent=3) if graph else ""
        if not same or text != self.editor.text:
            self.editor.setPlainText(text)
        self._pause.stop()
        self._show_error(None)
        if draft is not None:
            try:
                parse_graph(draft)
            except FormatError as error:
                self._show_error(error)
            else:
                choices = [("Use it", self._store), ("Discard", self._discard_draft)]
                self.banner.say("This draft is not the graph shown.", Ink.DOUBT, choices)

    def _flush(self) -> None:
        if self._pause.isActive():
            self._store()

    def _store(self) -> None:
        self._pause.stop()
        desk, view, text = self._desk, self._desk.view, self.editor.text
        if view is None:
            return
        with desk.attempt():
            unstored: str | None = text
            try:
                if text.strip() or view.sentence.graph:
                    self._store_graph(view, parse_graph(text))
                unstored = None
                self._show_error(None)
            except FormatError as error:
                self._show_error(error)
            finally:  # also when a colleague was quicker, and the edit is refused
                keep_draft(desk.project, view, "graph", unstored)
                self.drafted.emit()

    def _store_graph(self, view: SentenceView, graph: Graph) -> None:
        if graph != view.sentence.graph:
            joins = self._last_stored is view
            change = self._desk.project.edit(view, "graph", graph, "Edit the graph", join=joins)
            self._last_stored, self._storing = change.view, True
            try:
                self._desk.take(change, change.description)
            finally:
                self._storing = False

    def _discard_draft(self) -> None:
        self._pause.stop()
        if view := self._desk.view:
            with self._desk.attempt():
                keep_draft(self._desk.project, view, "graph", None)
                self.load(same=False)
                self.drafted.emit()

    def _show_error(self, error: FormatError | None) -> None:
        if error is None:
            self.banner.hide()
            self.editor.mark([])
            return
        text = f"Line {max(error.line, 1)}: {error.cause} This text is kept as a draft."
        if not self.editor.text.strip():
            text = "The graph stays until you type another."
        self.banner.say(text, choices=[("Discard", self._discard_draft)])
        self.editor.mark([max(error.line, 1)])

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut:
            self._flush()
            self._last_stored = None
        if not isinstance(event, QKeyEvent):
            return False
        if event.type() == QEvent.Type.KeyPress and event.key() == Qt.Key.Key_Escape:
            self._canvas.setFocus()
            return True
        # With no typing left to take back, these keys go on to the project's history.
        document, keys = self.editor.document(), QKeySequence.StandardKey
        return event.type() == QEvent.Type.ShortcutOverride and (
            (event.matches(keys.Undo) and not document.isUndoAvailable())
            or (event.matches(keys.Redo) and not document.isRedoAvailable())
        )
