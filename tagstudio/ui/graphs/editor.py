"""What the graph's views share: the graph, what is selected in it, and the way to change it."""

from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from tagstudio.amr import edits
from tagstudio.amr.commands import run_command
from tagstudio.amr.nesting import home_of
from tagstudio.amr.words import Part, with_guesses
from tagstudio.drawing import Target
from tagstudio.drawing.graph_boxes import graph_targets
from tagstudio.model.errors import EditRefused
from tagstudio.model.graph import Edge, Graph
from tagstudio.store import SentenceView
from tagstudio.ui.desk import Desk


class Offer(NamedTuple):
    """A command. With an `ending` it is unfinished: the user types what goes before that."""

    beginning: str
    ending: str | None = None
    old: str = ""  # shown in the gap, to be typed over


class Editor(QObject):
    prompted = Signal(object)  # an unfinished Offer

    def __init__(self, desk: Desk, parent: QObject) -> None:
        super().__init__(parent)
        self.desk = desk
        self.drawn: Graph | None = None  # the graph, with guesses for the alignments it lacks
        self.targets: dict[str | int, Target] = {}
        self._followed: Graph | None = None  # it lags while another tab is in front
        self._latest: str | None = None
        desk.selected.connect(self._remember)

    @property
    def graph(self) -> Graph | None:
        return self.desk.sentence.graph

    def follow(self, guessed: dict[Part, int], same: bool) -> None:
        """Take up the desk's graph."""
        self._followed = self.graph
        self.drawn = with_guesses(self.graph, guessed) if self.graph else None
        self.targets = graph_targets(self.drawn) if self.drawn else {}
        if not same:
            self._latest = None

    @property
    def tokens(self) -> tuple[int, ...]:
        """The selected words."""
        selection = self.desk.selection
        is_words = selection and (selection.token or selection.kind == "words")
        return tuple(selection.tokens) if selection and is_words else ()

    @property
    def part(self) -> str | int | None:
        """The selected variable or edge index, or else that of the one selected word."""
        if self._followed != self.graph:
            return None
        selection = self.desk.selection
        if selection and selection.kind in ("variable", "edge"):
            return next((key for key in self.targets if key == selection.key), None)
        aligned = (key for key, target in self.targets.items() if self.desk.token in target.tokens)
        return next(aligned, None)

    @property
    def variable(self) -> str | None:
        return self.part if isinstance(self.part, str) else None

    @property
    def edge(self) -> int | None:
        """The selected edge, or the one at which the selected node is written."""
        if isinstance(part := self.part, str):
            return home_of(self.graph, part) if self.graph else None
        return part

    @property
    def anchor(self) -> str | None:
        """The node that additions go under: the one selected last, else the top."""
        if self._latest in self.targets:
            return self._latest
        return self.graph.top if self.graph else None

    def selected_variable(self) -> str:
        if self.variable is None:
            raise EditRefused("Select a node first: click it, or press Space.")
        return self.variable

    def selected_edge(self) -> Edge:
        if self.graph is None or self.edge is None:
            raise EditRefused("Select an edge, or a node below the top: click it, or press Space.")
        return self.graph.edges[self.edge]

    def select(self, part: str | int | None) -> None:
        self.desk.select(None if part is None else self.targets.get(part))

    def select_words(self, tokens: set[int]) -> None:
        ordered = tuple(sorted(tokens))
        several = Target("words", ordered, ordered) if ordered else None
        self.desk.select(ordered[0] if len(ordered) == 1 else several)

    def take_up(self, offer: Offer) -> None:
        if offer.ending is None:
            with self.desk.attempt():
                self.run(offer.beginning)
        else:
            self.prompted.emit(offer)

    def run(self, command: str) -> None:
        """Carry out a command and store its result, or raise EditRefused."""
        desk, tokens = self.desk, self.tokens
        if command in ("undo", "redo"):
            desk.change(
                getattr(desk.project, command), "Undid: " if command == "undo" else "Redid: "
            )
            return
        desk.leaving.emit()
        length = len(desk.sentence.words)
        graph, variable = run_command(self.graph, command, self.anchor, tokens, length)
        self.store(graph, f"Graph: {' '.join(command.split())[:80]}", variable)

    def paste(self, piece: Graph, role: str | None = None) -> None:
        """Add a copy of a graph under the selected node. Without its role, ask for one."""
        self.desk.leaving.emit()
        parent = self.variable
        graph, top = edits.graft(self.graph, piece.realigned(lambda token: ()))
        if parent and role:
            graph = edits.add_edge(graph, parent, role, top)
        self.store(graph, "Copy a subgraph in", top)
        if parent and not role:
            self.take_up(Offer(f"{parent} :", f" {top}"))

    def store(self, graph: Graph | None, description: str, variable: str | None = None) -> None:
        """Store a graph, or with None delete it, and then select a node."""
        desk, view = self.desk, self._view()
        if graph is None:
            desk.change(lambda: desk.project.delete_layer(view, "graph"))
        elif graph != self.graph:
            desk.change(lambda: desk.project.edit(view, "graph", graph, description))
        self.select(variable)

    def _view(self) -> SentenceView:
        if self.desk.view is None:
            raise EditRefused("There is no sentence here. Import a file, or type a sentence.")
        return self.desk.view

    def _remember(self) -> None:
        selection = self.desk.selection
        if selection and selection.kind == "variable":
            self._latest = str(selection.key)


def spelt(edge: Edge) -> str:
    """Name an edge as a command does."""
    return f"{edge.source} {edge.role} {edge.target}"
