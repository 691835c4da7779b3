"""The bar that overlays another graph: another author's, the parser's, or a similar sentence's."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QComboBox, QWidget

from tagstudio.amr.differences import Overlay
from tagstudio.model.errors import EditRefused
from tagstudio.model.graph import Graph
from tagstudio.operations.rendering import overlaid
from tagstudio.operations.sembanks import Example
from tagstudio.ui.graphs.editor import Editor
from tagstudio.ui.widgets import ElidedLabel, button, named, row


class Comparing(QWidget):
    changed = Signal()  # it has opened or closed, or another graph has been chosen

    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._editor = editor
        self._others: list[tuple[str, Graph, bool]] = []  # the last: whether of this sentence
        self.chooser, self.summary = named(QComboBox(), "Graph to overlay"), ElidedLabel()
        self.chooser.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.chooser.setMinimumContentsLength(26)
        self.chooser.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.chooser.activated.connect(self.changed)
        self.use = button("Use that graph", self.adopt)
        self.setLayout(
            row(self.chooser, self.summary, self.use, button("Close", self.end), margin=5)
        )
        self.hide()

    @property
    def is_open(self) -> bool:
        return not self.isHidden()

    def begin(self, examples: Sequence[Example] = (), first: Graph | None = None) -> None:
        view, graph = self._editor.desk.view, self._editor.graph
        self._others = [
            (
                f"{each.kind.title()} by {each.author}" if each.author else "Imported",
                each.value,
                True,
            )
            for each in reversed(view.analyses if view else ())
            if each.layer == "graph" and isinstance(each.value, Graph) and each.value != graph
        ]
        self._others += [(f"{number}  {text}", other, False) for number, text, other in examples]
        if graph is None or not self._others:
            raise EditRefused(
                "An overlay needs two graphs. Press D for the parser's, or attach another file's."
            )
        self._others.sort(key=lambda other: other[1] != first)
        self.chooser.clear()
        self.chooser.addItems([name[:90] for name, *_ in self._others])
        self.show()
        self.changed.emit()

    def show_next(self) -> None:
        """Go on to the next graph, and after the last one close."""
        if self.chooser.currentIndex() + 1 == len(self._others):
            self.end()
        else:
            self.chooser.setCurrentIndex(self.chooser.currentIndex() + 1)
            self.changed.emit()

    def end(self) -> None:
        self.hide()
        self.changed.emit()

    def overlay(self) -> Overlay | None:
        graph = self._editor.drawn
        if graph is None or not self.is_open:
            self.hide()
            return None
        overlay, score = overlaid(graph, self._others[self.chooser.currentIndex()][1])
        legend = "− only here   + only there   → here, then there"
        self.summary.setText(
            f"Smatch {score:.1f}    {legend if overlay.marks else 'No difference'}"
        )
        return overlay

    def adopt(self) -> None:
        if not self.is_open:
            raise EditRefused("Overlay another graph first: press O.")
        _, graph, is_of_these_words = self._others[self.chooser.currentIndex()]
        self.hide()
        graph = graph if is_of_these_words else graph.realigned(lambda token: ())
        self._editor.store(graph, "Use the overlaid graph")
        self.changed.emit()
