"""The graph as PENMAN text. Valid text is stored as it is typed; the rest is kept as a draft."""

from collections.abc import Sequence

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QWidget

from tagstudio.amr.checks import Problem
from tagstudio.amr.spans import places_of
from tagstudio.drawing import Ink
from tagstudio.formats.graphs import GraphError, format_graph, parse_graph
from tagstudio.model.errors import FormatError
from tagstudio.model.graph import Graph
from tagstudio.operations.drafts import draft_of, keep_draft
from tagstudio.store import SentenceView
from tagstudio.ui.graphs.adviser import Adviser
from tagstudio.ui.graphs.editor import Editor
from tagstudio.ui.graphs.penman_edit import INDENT, Mistake, PenmanEdit
from tagstudio.ui.widgets import Banner, column

_MARKED = 50
_EXAMPLE = "(w / want-01\n   :ARG0 (b / boy))"


def graph_text(graph: Graph | None) -> str:
    return format_graph(graph, INDENT, compact=True, pieces=True) if graph else ""


class TextPane(QWidget):
    drafted = Signal()  # a draft has been kept or discarded

    def __init__(self, editor: Editor, adviser: Adviser, over: QWidget) -> None:
        super().__init__()
        self._editor, self._desk = editor, editor.desk
        self.field, self.banner = PenmanEdit(lambda: adviser.lexicon, over), Banner()
        self.field.setPlaceholderText(f"Type this sentence's graph, like this:\n\n{_EXAMPLE}")
        self.setLayout(column(self.field, self.banner, spacing=0))
        self.setFocusProxy(self.field)
        self.has_draft = False
        self.error: FormatError | None = None
        self._text = ""  # as it was last loaded or stored
        self._is_storing = self._is_loading = False
        self._last_stored: SentenceView | None = None  # more typing joins that edit's undo step
        self._pause = QTimer(self, singleShot=True, interval=300)
        self._pause.timeout.connect(self._store)
        self.field.textChanged.connect(self._wait_for_a_pause)
        self.field.cursorPositionChanged.connect(self._select_at_cursor)
        self.field.blurred.connect(self._end_typing)
        self._desk.leaving.connect(self._flush)

    @property
    def shows_the_graph(self) -> bool:
        return not (self.has_draft or self._pause.isActive())

    def load(self, same: bool) -> None:
        """Show the sentence's graph, or the text that was left unfinished."""
        if self._is_storing or (same and self._pause.isActive()):
            return
        view = self._desk.view
        self.field.setReadOnly(view is None)
        draft = draft_of(self._desk.project, view, "graph") if view else None
        self._text = graph_text(self._editor.graph) if draft is None else draft
        self.has_draft, self._is_loading = draft is not None, True
        self.field.lit = self.field.mistakes = ()
        if not same:
            self.field.setPlainText(self._text)
        elif self._text != self.field.text:
            self.field.rewrite(self._text)
        self._is_loading = False
        self._pause.stop()
        self._show_error(None)
        if draft is not None:
            try:
                parse_graph(draft, pieces=True)
            except FormatError as error:
                self._show_error(error)
            else:
                choices = [("Use it", self._store), ("Discard", self._discard_draft)]
                self.banner.say("This draft is not the graph shown.", Ink.DOUBT, choices)

    def show_problems(self, problems: Sequence[Problem]) -> None:
        if self.shows_the_graph:
            places = places_of(self.field.spans)
            marks = ((places.get(each.part), each.message) for each in problems[:_MARKED])
            self.field.mistakes = [Mistake(at[0].start, at[-1].end, why) for at, why in marks if at]
            self.field.decorate()

    def show_selection(self) -> None:
        """Light a node's definition and its other mentions, or an edge."""
        field, part = self.field, self._editor.part if self.shows_the_graph else None
        place = [] if part is None else places_of(field.spans).get(part, [])
        field.lit = place + [s for s in field.spans if s.kind == "value" and s.text == part]
        if place and not field.hasFocus():
            field.setTextCursor(field.cursor_over(place[0].start, place[0].start))
        field.decorate()

    def show_error(self) -> None:
        """Put the cursor at what cannot be read."""
        self.field.setFocus()
        for start, *_ in self.field.mistakes[:1]:
            self.field.setTextCursor(self.field.cursor_over(start, start))

    def _select_at_cursor(self) -> None:
        field, graph = self.field, self._editor.graph
        if self._is_loading or not (graph and field.hasFocus() and field.text == self._text):
            return
        index = field.index
        before = [s for s in field.spans if s.start <= index and s.kind != "alignment"]
        words = [s for s in before[-2:] if s.kind != "bracket" and index <= s.end]
        span = next(reversed(words or before), None)
        if span and span.node is not None and self.shows_the_graph:
            is_edge = span.kind in ("role", "value")
            self._editor.select(span.edge if is_edge else graph.instances[span.node].variable)

    def _wait_for_a_pause(self) -> None:
        # Colouring the text anew counts as a change too.
        if not self._is_loading and (self._pause.isActive() or self.field.text != self._text):
            self.field.lit = self.field.mistakes = ()
            self._pause.start()

    def _end_typing(self) -> None:
        self._flush()
        self._last_stored = None

    def _flush(self) -> None:
        if self._pause.isActive():
            self._store()

    def _store(self) -> None:
        self._pause.stop()
        desk, view, text = self._desk, self._desk.view, self.field.text
        if view is None:
            return
        with desk.attempt():
            self._text, self.has_draft = text, True
            try:
                if text.strip() or view.sentence.graph:
                    self._store_graph(view, parse_graph(text, pieces=True))
                self.has_draft = False
                self._show_error(None)
            except FormatError as error:
                self._show_error(error)
            finally:  # also when a colleague was quicker, and the edit is refused
                keep_draft(desk.project, view, "graph", text if self.has_draft else None)
                self.drafted.emit()
        self._select_at_cursor()

    def _store_graph(self, view: SentenceView, graph: Graph) -> None:
        if graph != view.sentence.graph:
            joins = self._last_stored is view
            change = self._desk.project.edit(view, "graph", graph, "Edit the graph", join=joins)
            self._last_stored, self._is_storing = change.view, True
            try:
                self._desk.take(change, change.description)
            finally:
                self._is_storing = False

    def _discard_draft(self) -> None:
        self._pause.stop()
        if view := self._desk.view:
            with self._desk.attempt():
                keep_draft(self._desk.project, view, "graph", None)
                self.load(same=False)
                self.drafted.emit()

    def _delete_graph(self) -> None:
        self._discard_draft()
        self._editor.store(None, "")

    def _show_error(self, error: FormatError | None) -> None:
        self.error, discard = error, ("Discard", self._discard_draft)
        if error is None:
            self.banner.hide()
        elif not self.field.text.strip():
            choices = [("Delete it", self._delete_graph), ("Show it", self._discard_draft)]
            self.banner.say("The graph stays until you type another.", Ink.DOUBT, choices)
        else:
            line, at = max(error.line, 1), error.offset if isinstance(error, GraphError) else 0
            self.banner.say(
                f"Line {line}: {error.cause} This is kept as a draft.", choices=[discard]
            )
            spans = [span for span in self.field.spans if span.end > at][:4]
            last = spans[-1 if spans[0].text == "(" else 0] if spans else None
            self.field.mistakes = [Mistake(at, last.end, error.cause)] if last else []
        self.field.mark([max(error.line, 1)] if error else [])
