"""The keys that change no graph: moving the selection, folding and drafting."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tagstudio.drawing import Target
from tagstudio.model.errors import EditRefused
from tagstudio.model.graph import Graph
from tagstudio.ui.graphs.walking import Walk

if TYPE_CHECKING:
    from tagstudio.ui.graphs.tab import GraphTab
    from tagstudio.ui.window import MainWindow


class Steering:
    def __init__(self, window: MainWindow, tab: GraphTab) -> None:
        self._window, self._tab, self._editor, self._desk = window, tab, tab.editor, tab.desk

    def _walk(self) -> Walk | None:
        """Begin a walk from the selected node or edge, if there is one."""
        arrangement = self._tab.drawings.arrangement
        is_in_graph = self._desk.selection and not self._editor.tokens
        return Walk(arrangement, self._desk.selection) if arrangement and is_in_graph else None

    def vertically(self, step: int) -> None:
        """Go to a parent or child, or from a word to its node. Otherwise, to another sentence."""
        if walk := self._walk():
            self._desk.select(walk.down() if step > 0 else walk.up())
        elif step > 0 and self._editor.part is not None:
            self._editor.select(self._editor.part)
        else:
            self._window.sentences.step(step)

    def sideways(self, step: int) -> None:
        if walk := self._walk():
            self._desk.select(walk.sideways(step))
            return
        tokens, count = self._editor.tokens, len(self._desk.sentence.words)
        step *= self._tab.words.reading_direction
        if tokens:
            self._desk.select(max(1, min(count, tokens[-1 if step > 0 else 0] + step)))
        elif count:
            self._desk.select(1 if step > 0 else count)

    def onwards(self, step: int) -> None:
        if arrangement := self._tab.drawings.arrangement:
            self._desk.select(Walk(arrangement, self._desk.selection).onwards(step))

    def swap(self) -> None:
        """Go from a node to its word, or from the words back to the graph."""
        editor, selection = self._editor, self._desk.selection
        if editor.tokens:
            editor.select(editor.anchor if editor.part is None else editor.part)
        elif self._desk.sentence.words:
            tokens = selection.tokens if selection else ()
            first = min([*tokens[:1], len(self._desk.sentence.words)]) if tokens else 1
            self._desk.select(Target.of_token(first))

    def escape(self) -> None:
        if self._tab.comparing.is_open:
            self._tab.comparing.end()
        else:
            self._desk.select(None)

    def fold(self) -> None:
        variable, graph = self._editor.selected_variable(), self._editor.graph
        if not (graph and any(edge.source == variable for edge in graph.edges)):
            raise EditRefused(f"Nothing hangs from {variable}, so there is nothing to fold.")
        self._tab.drawings.toggle_fold(variable)

    def draft(self) -> None:
        self._tab.adviser.draft()
        self._window.status.message.setText("Drafting a graph…")
        self._tab.redraw()

    def show_draft(self, draft: Graph | None) -> None:
        """A draft is a proposal, so somebody's own graph hides it. Overlay it on that."""
        said = ""
        if draft and draft == self._editor.graph:
            said = "The parser's draft is the graph shown. Correct it, or accept it with Enter."
        elif draft:
            said = "The parser's draft is overlaid. Shift+O uses it, and Esc closes it."
            with self._desk.attempt():
                self._tab.comparing.begin(draft)
        self._window.status.message.setText(said)
        self._tab.redraw()

    def show_problem(self) -> None:
        self._tab.panels.setCurrentWidget(self._tab.problems)
        self._tab.problems.show_next()
