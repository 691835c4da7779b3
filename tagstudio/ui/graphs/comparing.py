"""The bar that overlays another graph: another author's, the parser's, or a similar sentence's."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QComboBox, QWidget

from tagstudio.amr.differences import Overlay, overlay
from tagstudio.model.errors import EditRefused, TagStudioError
from tagstudio.model.graph import Graph
from tagstudio.operations.rendering import pair_nodes
from tagstudio.store import Analysis
from tagstudio.ui.asking import Latest
from tagstudio.ui.graphs.adviser import Adviser
from tagstudio.ui.graphs.editor import Editor
from tagstudio.ui.widgets import ElidedLabel, button, column, named, row

_LEGEND = "− only in this graph    + only in that one    this → that"


class _Other(NamedTuple):
    name: str
    graph: Graph


class Comparing(QWidget):
    switched = Signal()  # another pair of graphs, or one alone, is to be drawn
    paired = Signal()  # the same two, with their nodes paired anew

    def __init__(self, editor: Editor, adviser: Adviser) -> None:
        super().__init__()
        self._editor, self._adviser = editor, adviser
        self._others: list[_Other] = []
        self._pairing = Latest(adviser.reader, self._take_pairs)
        self._asked: Graph | None = None
        self._mapping: dict[str, str] | None = None
        self.chooser, self.summary = named(QComboBox(), "Graph to overlay"), ElidedLabel()
        self.chooser.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.chooser.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.chooser.activated.connect(self._switch)
        controls = row(
            self.chooser, button("Use that graph", self.adopt), button("Close", self.end)
        )
        controls.setStretch(0, 1)
        self.setLayout(column(controls, self.summary, margin=6))
        self.hide()

    @property
    def is_open(self) -> bool:
        return not self.isHidden()

    def begin(self, first: Graph | None = None) -> None:
        view, graph = self._editor.desk.view, self._editor.graph
        analyses = (each for each in (view.analyses if view else ()) if each.layer == "graph")
        self._others = [
            _Other(_name(each), each.value)
            for each in sorted(analyses, key=lambda each: (each.value != first, -each.changed_at))
            if isinstance(each.value, Graph) and each.value != graph
        ]
        for number, text, example in self._adviser.examples or ():
            self._others.append(_Other(f"{number}  {text}", example.realigned(lambda token: ())))
        if graph is None or not self._others:
            raise EditRefused(
                "An overlay needs two graphs. Press D for the parser's, or attach another file's."
            )
        self.chooser.clear()
        self.chooser.addItems([other.name[:90] for other in self._others])
        self.show()
        self._switch()

    def show_next(self) -> None:
        """Begin, go on to the next graph, or after the last one close."""
        if not self.is_open:
            self.begin()
        elif self.chooser.currentIndex() + 1 == len(self._others):
            self.end()
        else:
            self.chooser.setCurrentIndex(self.chooser.currentIndex() + 1)
            self._switch()

    def end(self) -> None:
        self.hide()
        self._switch()

    def adopt(self) -> None:
        if not self.is_open:
            raise EditRefused("Overlay another graph first: press O.")
        self.end()
        self._editor.store(self._other, "Use the overlaid graph")

    def overlay(self) -> Overlay | None:
        """Return what to draw. After an edit, the old pairs of nodes serve until new ones come."""
        graph, drawn = self._editor.graph, self._editor.drawn
        if graph is None or drawn is None or not self.is_open:
            self.hide()
            return None
        if graph != self._asked:
            self._asked = graph
            self._pairing.ask(partial(pair_nodes, graph, self._other))
        if self._mapping is None:
            return None
        still_there = graph.concepts.keys() & self._mapping.keys()
        return overlay(drawn, self._other, {each: self._mapping[each] for each in still_there})

    @property
    def _other(self) -> Graph:
        return self._others[self.chooser.currentIndex()].graph

    def _switch(self) -> None:
        self._asked = self._mapping = None
        self._pairing.ask(None)
        self.summary.setText("Pairing the nodes…")
        self.switched.emit()

    def _take_pairs(self, answer: tuple[dict[str, str], float] | TagStudioError) -> None:
        if isinstance(answer, TagStudioError):
            self.summary.setText(str(answer))
        elif self.is_open:
            is_first, (self._mapping, score) = self._mapping is None, answer
            self.summary.setText(f"Smatch {score:.1f}    {_LEGEND}")
            (self.switched if is_first else self.paired).emit()


def _name(analysis: Analysis) -> str:
    return f"{analysis.kind.title()} by {analysis.author}" if analysis.author else "As imported"
