"""Two annotators' analyses of the sentence on the desk, in one picture."""

from collections.abc import Sequence
from functools import partial

from tagstudio.amr.differences import overlay
from tagstudio.drawing import GraphNotes, graph_scene
from tagstudio.drawing.differences import with_caption
from tagstudio.model.graph import Graph
from tagstudio.model.sentence import Layer
from tagstudio.operations import inspecting
from tagstudio.operations.annotators import by_name
from tagstudio.operations.rendering import NothingToDraw, View, pair_nodes
from tagstudio.ui.canvas import Canvas
from tagstudio.ui.desk import Desk
from tagstudio.ui.painting import measure
from tagstudio.ui.worker import Task, Worker

CUT_DIFFERENTLY = "These annotators cut this passage into different tokens or sentences."


class Overlays(Canvas):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.setAccessibleName("The two analyses")
        self._desk, self._worker = desk, Worker(self)
        self._shown: object = None

    def say(self, message: str) -> None:
        self._shown = None
        self.show_message(message)

    def lay_over(self, layer: Layer | None, names: Sequence[str]) -> None:
        view = self._desk.view
        named = by_name(view.analyses, layer) if view and layer else {}
        if not named.keys() >= set(names):
            return self.say(f"{CUT_DIFFERENTLY} Press Enter to choose between them.")
        pair, (one, other) = (names[0], names[1]), (named[name].value for name in names)
        if self._shown == (pair, one, other):
            return None
        self._shown = pair, one, other
        if isinstance(one, Graph) and isinstance(other, Graph):
            self.show_message("Pairing the nodes…")
            done = partial(self._show_graphs, pair, one, other)
            work = partial(pair_nodes, one, other)
            return self._worker.run(Task(work, done, lambda e: self.say(str(e)), topic="pairs"))
        kind = View.of(layer or "syntax")
        try:
            scene = inspecting.overlay_scene(one, other, kind, pair, measure, self._desk.rules)
        except NothingToDraw as lack:
            return self.say(str(lack))
        return self.show_scene(scene)

    def _show_graphs(
        self, pair: tuple[str, str], one: Graph, other: Graph, paired: tuple[dict[str, str], float]
    ) -> None:
        if self._shown == (pair, one, other):
            graph, marks = overlay(one, other, paired[0])
            scene = graph_scene(graph, measure, GraphNotes(marks=marks))
            key = "− only {0}     + only {1}     {0} → {1}".format(*pair)
            self.show_scene(with_caption(scene, key, measure))
