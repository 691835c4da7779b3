"""What the keys do to the selection. Each runs a command, or begins one for the user to finish."""

from PySide6.QtWidgets import QApplication

from tagstudio.amr import edits
from tagstudio.amr.entities import is_date, names_of
from tagstudio.amr.inventory import inventory
from tagstudio.formats.graphs import format_graph, parse_graph
from tagstudio.model.errors import EditRefused, FormatError
from tagstudio.model.graph import Graph
from tagstudio.ui.graphs.editor import Editor, Offer, spelt


class Moves:
    def __init__(self, editor: Editor) -> None:
        self._editor = editor

    def _prompt(self, beginning: str, old: str = "") -> None:
        self._editor.take_up(Offer(beginning, "", old))

    @property
    def _graph(self) -> Graph:
        if self._editor.graph is None:
            raise EditRefused("There is no graph yet. Press D to draft one, or N to begin it.")
        return self._editor.graph

    @property
    def _words(self) -> list[str]:
        return [self._editor.desk.sentence.words[token - 1] for token in self._editor.tokens]

    @property
    def _subject(self) -> str:
        """The selected node. Selected words are about to be given to the node selected before."""
        editor = self._editor
        return (editor.anchor or self._graph.top) if editor.tokens else editor.selected_variable()

    def add(self) -> None:
        self._prompt(f"{self._editor.anchor} :" if self._editor.graph else "top ")

    def new(self) -> None:
        self._prompt("new " if self._editor.graph else "top ")

    def relabel(self) -> None:
        """Change a concept, a name, a constant or a role, whichever is selected."""
        graph, variable = self._graph, self._editor.variable
        if variable in names_of(graph):
            self.name()
        elif variable:
            self._prompt(f"replace concept at {variable} with ", graph.concepts[variable])
        elif (edge := self._editor.selected_edge()).constant:
            self._prompt(f"replace value at {spelt(edge)} with ", edge.target)
        else:
            self.change_role()

    def change_role(self) -> None:
        edge = self._editor.selected_edge()
        self._prompt(f"replace role at {spelt(edge)} with :", edge.role[1:])

    def rename(self) -> None:
        variable = self._editor.selected_variable()
        self._prompt(f"rename {variable} to ", variable)

    def name(self) -> None:
        graph, variable, names = self._graph, self._subject, names_of(self._graph)
        own = (e.target for e in graph.edges if e.source == variable and e.target in names)
        old = names.get(next(own, variable), ("",))[0]
        self._prompt(f"name {variable} ", " ".join(self._words) or old)

    def date(self) -> None:
        variable, words = self._subject, self._words if is_date(self._words) else []
        is_entity = self._graph.concepts[variable] == "date-entity"
        beginning = f"date {variable} " if is_entity else f"{variable} :time date-entity "
        self._prompt(beginning, " ".join(words))

    def negate(self) -> None:
        self._editor.run(f"negate {self._subject}")

    def align(self) -> None:
        """Give the selected words to the node selected before. With no words, it loses its own."""
        self._editor.run(f"align {self._subject}")

    def move(self) -> None:
        self._prompt(f"move {self._editor.variable or spelt(self._editor.selected_edge())} to ")

    def point(self) -> None:
        self._prompt(f"replace target at {spelt(self._editor.selected_edge())} with ")

    def merge(self) -> None:
        self._prompt(f"merge {self._editor.selected_variable()} into ")

    def make_top(self) -> None:
        self._editor.run(f"top {self._editor.selected_variable()}")

    def on_edge(self, verb: str) -> None:
        self._editor.run(f"{verb} {spelt(self._editor.selected_edge())}")

    def delete(self, alone: bool = False) -> None:
        """Delete a node or an edge. What hangs from it goes too, unless it goes `alone`."""
        editor = self._editor
        if variable := editor.variable:
            parent = None if editor.edge is None else editor.selected_edge().source
            editor.run(f"delete {variable}{' alone' * alone}")
            editor.select(parent)
        else:
            self.on_edge("detach" if alone else "delete")

    def reify(self) -> None:
        """Dereify a node that stands for a role; otherwise reify the edge."""
        variable = self._editor.variable
        reifications = {concept for concept, *_ in inventory().reifications.values()}
        if variable and self._graph.concepts[variable] in reifications:
            self._editor.run(f"dereify {variable}")
        else:
            self.on_edge("reify")

    def delete_graph(self) -> None:
        if self._graph:
            self._editor.store(None, "")

    def copy(self) -> None:
        piece = edits.subgraph(self._graph, self._editor.variable or self._graph.top)
        QApplication.clipboard().setText(format_graph(piece))

    def paste(self) -> None:
        try:
            piece = parse_graph(QApplication.clipboard().text())
        except FormatError as error:
            raise EditRefused(f"The clipboard holds no graph: {error.cause}") from None
        self._editor.paste(piece)
