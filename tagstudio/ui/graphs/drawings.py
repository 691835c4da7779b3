"""The picture and the feature structure: what is folded, marked and laid out where."""

from collections.abc import Mapping

from tagstudio.amr.differences import Overlay
from tagstudio.amr.nesting import inside
from tagstudio.drawing import GraphNotes, Point, features_scene
from tagstudio.drawing.graph import arrange, arranged_scene
from tagstudio.drawing.graph_boxes import Key, Mark, node_key
from tagstudio.drawing.graph_layout import Arrangement
from tagstudio.drawing.graph_settling import dragged
from tagstudio.model.graph import Graph
from tagstudio.ui.graphs.canvases import GraphCanvas
from tagstudio.ui.graphs.editor import Editor
from tagstudio.ui.painting import measure
from tagstudio.ui.widgets import named

_REMEMBERED = 50  # arrangements of one sentence


class Drawings:
    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        self.picture = named(GraphCanvas(), "Graph")
        self.features = named(GraphCanvas(), "Feature structure")
        self.folded: set[str] = set()
        self.folds_names = True
        self.marks: Mapping[str | int, Mark] = {}
        self.overlay: Overlay | None = None
        self.advice = ""  # shown in place of a graph
        self.arrangement: Arrangement | None = None
        # Undoing an edit, or unfolding a node, brings back the picture as it was.
        self._earlier: dict[tuple[Key, ...], Arrangement] = {}

    def forget(self) -> None:
        """Lay the graph out afresh next time."""
        self.arrangement = None
        self._earlier.clear()

    def tidy(self) -> None:
        self.forget()
        self.draw()

    def draw(self, wishes: Mapping[Key, Point] | None = None) -> None:
        graph = self.overlay.graph if self.overlay else self._editor.drawn
        if graph is None:
            self.forget()
            self.picture.show_message(self.advice)
            self.features.show_message("")
            return
        marks = self.overlay.marks if self.overlay else self.marks
        notes, before = GraphNotes(self.folded, self.folds_names, marks), self.arrangement
        state = self._state(graph)
        earlier = self._earlier.pop(state, before)
        self.arrangement = self._earlier[state] = arrange(graph, measure, notes, earlier, wishes)
        if len(self._earlier) > _REMEMBERED:
            del self._earlier[next(iter(self._earlier))]
        if self.arrangement.is_fresh:  # the others no longer line up with it
            self._earlier = {state: self.arrangement}
        is_still = not self.arrangement.is_fresh
        self.picture.show_scene(arranged_scene(self.arrangement, measure), keep_view=is_still)
        if not self.features.isHidden():
            self.features.show_scene(features_scene(graph, measure, notes), before is not None)

    def _state(self, graph: Graph) -> tuple[Key, ...]:
        edges = ((edge.source, edge.role, edge.target) for edge in graph.edges)
        return (tuple(sorted(self.folded)), tuple(graph.roots), *edges)

    def show_selection(self) -> None:
        """Light the selection, unfolding whatever hides it."""
        graph, selection = self._editor.graph, self._editor.desk.selection
        part = self._editor.part if self.folded and not self._editor.tokens else None
        if graph and part is not None:
            node = part if isinstance(part, str) else graph.edges[part].source
            hiding = {each for each in self.folded - {part} if node in inside(graph, each)}
            if hiding:
                self.folded -= hiding
                self.draw()
        self.picture.select(selection)
        self.features.select(selection)

    def toggle_fold(self, variable: str) -> None:
        self.folded ^= {variable}
        self.draw()

    def carry(self, variable: str, to: Point) -> None:
        """Move a node in the picture, with what hangs from it. The graph does not change."""
        if self.arrangement and node_key(variable) in self.arrangement.places:
            self.draw(dragged(self.arrangement, variable, to))
