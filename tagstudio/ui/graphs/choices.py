"""The ranked alternatives to what is selected, and the meaning of its frame's roles."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from tagstudio.amr.entities import is_constant
from tagstudio.amr.spelling import stem_of
from tagstudio.model.errors import EditRefused
from tagstudio.model.graph import Graph
from tagstudio.ui.graphs.adviser import Adviser
from tagstudio.ui.graphs.editor import Editor, Offer, spelt
from tagstudio.ui.graphs.rows import Rows
from tagstudio.ui.widgets import column, label, percentage

_KEYS = 9
_CONCEPTS, _ROLES = 5, 4  # when both share the keys
_ADVICE = (
    "Select a node or an edge to see its alternatives, or words to make a node of them. "
    "Right-click the picture for every edit and its key."
)


class Choices(QWidget):
    def __init__(self, editor: Editor, adviser: Adviser) -> None:
        super().__init__()
        self._editor, self._adviser = editor, adviser
        self.rows, self._advice = (
            Rows("Alternatives", columns=3),
            label(_ADVICE, muted=True, wrap=True),
        )
        self._advice.setMargin(10)
        self._advice.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setLayout(column(self.rows, self._advice, spacing=0))
        self.setBackgroundRole(self.palette().ColorRole.Base)
        self.setAutoFillBackground(True)
        self.setFocusProxy(self.rows)
        self._numbered: list[Offer] = []
        self.rows.chosen.connect(self._take)
        self.rows.itemClicked.connect(lambda row: self._take(self.rows.value_of(row)))

    def choose(self, number: int) -> None:
        if number > len(self._numbered):
            raise EditRefused(f"There is no alternative {number}. Select a node or words first.")
        self._take(self._numbered[number - 1])

    def _take(self, offer: Offer | None) -> None:
        if offer:
            self.rows.left.emit()
            self._editor.take_up(offer)

    def refresh(self) -> None:
        editor, graph = self._editor, self._editor.graph
        self.rows.clear()
        self._numbered = []
        if graph and editor.variable:
            self._list_concepts(graph, editor.variable)
        if graph and editor.edge is not None:
            self._list_roles(graph, editor.edge)
        if graph and editor.variable:
            self._list_arguments(graph, editor.variable)
        if editor.tokens and editor.part is None:
            self._list_new_nodes()
        is_empty = not self.rows.topLevelItemCount()
        if self._adviser.trouble:
            self.rows.add_heading(self._adviser.trouble)
        self._advice.setVisible(is_empty)
        self.rows.setVisible(not is_empty)

    def _add(self, text: str, probability: float | None, meaning: str, command: str) -> None:
        self._numbered.append(Offer(command))
        share = "" if probability is None else percentage(probability)
        self.rows.add_row([f"{len(self._numbered)}  {text}", share, meaning], self._numbered[-1])

    def _list_concepts(self, graph: Graph, variable: str) -> None:
        lexicon, ranked = self._adviser.lexicon, dict(self._adviser.ranking.concepts)
        concept = graph.concepts[variable]
        senses = lexicon.senses([stem_of(concept)])
        self.rows.add_heading(f"Concept of {variable}")
        others = [each for each in dict.fromkeys([*ranked, *senses]) if not is_constant("", each)]
        for other in (others or [concept])[:_CONCEPTS]:
            text = f"{other} ✓" if other == concept else other
            command = f"replace concept at {variable} with {other}"
            self._add(text, ranked.get(other), lexicon.meaning(other), command)

    def _list_roles(self, graph: Graph, index: int) -> None:
        lexicon, ranked = self._adviser.lexicon, dict(self._adviser.ranking.roles)
        edge, concepts = graph.edges[index], graph.concepts
        usual = [role for role, _ in lexicon.roles(":", graph, edge.source)]
        self.rows.add_heading(f"Role from {edge.source} to {edge.target}")
        room = _ROLES if self._editor.variable else _KEYS
        for role in [*dict.fromkeys([*(ranked or [edge.role]), *usual])][:room]:
            meaning = lexicon.role_meaning(
                role, concepts[edge.source], concepts.get(edge.target, "")
            )
            text = f"{role} ✓" if role == edge.role else role
            self._add(text, ranked.get(role), meaning, f"replace role at {spelt(edge)} with {role}")

    def _list_arguments(self, graph: Graph, variable: str) -> None:
        if frame := self._adviser.lexicon.frames.get(graph.concepts[variable]):
            filled = {role: end for source, role, end in graph.triples() if source == variable}
            self.rows.add_heading(f"Arguments of {frame.concept}")
            for role, meaning in frame.roles.items():
                adding = Offer(f"{variable} {role} ", "")
                self.rows.add_row([f"    {role}", filled.get(role, "")[:8], meaning], adding)

    def _list_new_nodes(self) -> None:
        lexicon, ranked = self._adviser.lexicon, dict(self._adviser.ranking.concepts)
        concepts = [each for each in self._adviser.likely_concepts() if not is_constant("", each)]
        self.rows.add_heading("Make a node of the selected words")
        for concept in concepts[:_KEYS]:
            self._add(concept, ranked.get(concept), lexicon.meaning(concept), f"new {concept}")
