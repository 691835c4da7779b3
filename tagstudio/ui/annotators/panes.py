"""The drawings of an adjudication, and the list of its differences."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QSplitter, QToolButton, QWidget

from tagstudio.analysis.disputes import Dispute, Place
from tagstudio.drawing import Panel, Scene, Target
from tagstudio.drawing.differences import difference_at, panels_at, with_differences
from tagstudio.model.sentence import LayerValue, Sentence
from tagstudio.operations.rendering import NothingToDraw, View, scene_for
from tagstudio.tag import HeadRules
from tagstudio.ui.annotators.grid import Grid
from tagstudio.ui.canvas import Canvas
from tagstudio.ui.painting import measure, to_qrect
from tagstudio.ui.widgets import ElidedLabel, column, named, row


class Pane(QWidget):
    """One analysis, with its part in each difference numbered."""

    picked = Signal(int)  # a difference

    def __init__(self, name: str, *heading: QWidget) -> None:
        super().__init__()
        self.canvas = named(Canvas(), name)
        self._drawn: tuple[LayerValue, View] | None = None
        self._scene: Scene | None = None
        self._places: Sequence[Sequence[Place]] = ()
        self._current = 0
        self.setLayout(column(row(*heading, margin=3), self.canvas, spacing=0))
        self.canvas.clicked.connect(self._click)

    def draw(
        self,
        value: LayerValue,
        view: View,
        rules: HeadRules,
        places: Sequence[Sequence[Place]],
        dispute: Dispute,
        current: int,
        keep_view: bool,
    ) -> None:
        self._places, self._current = places, current
        try:
            if self._drawn != (value, view) or self._scene is None:
                self._scene = None
                sentence = Sentence(()).with_layer(view.layer, value)
                self._scene, self._drawn = scene_for(sentence, view, measure, rules), (value, view)
        except NothingToDraw as lack:
            return self.canvas.show_message(str(lack))
        marked = with_differences(self._scene, places, dispute.decided, current, measure)
        return self.canvas.show_scene(marked, keep_view)

    def panel(self, fallback: Sequence[Place] = ()) -> Panel | None:
        """Return the first thing drawn of the current difference."""
        places = [*self._places[self._current], *fallback] if self._places else ()
        return next(iter(panels_at(self._scene, places)), None) if self._scene else None

    def reveal(self, fallback: Sequence[Place]) -> None:
        """Scroll to the current difference or, if nothing of it is drawn here, to the fallback."""
        if panel := self.panel(fallback):
            box, room = panel.box, self.canvas.viewport().size()
            self.canvas.ensureVisible(to_qrect(box), room.width() // 3, room.height() // 4)

    def _click(self, target: Target | None) -> None:
        index = difference_at(self._places, target, self._current) if target else None
        if index is not None:
            self.picked.emit(index)


class Panes(QSplitter):
    """The two analyses side by side, over the differences and the result."""

    def __init__(
        self, sides: Sequence[Sequence[QWidget]], result_tools: Sequence[QToolButton]
    ) -> None:
        super().__init__(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=1)
        self.state = ElidedLabel()
        self.left, self.right = Pane("Left analysis", *sides[0]), Pane("Right analysis", *sides[1])
        self.result = Pane("Result", self.state, *result_tools)
        self.differences = Grid("Differences", stretched=[2, 3])
        for halves in ((self.left, self.right), (self.differences, self.result)):
            line = QSplitter(childrenCollapsible=False, handleWidth=1)
            for half in halves:
                line.addWidget(half)
            line.setSizes([5000, 5000])
            self.addWidget(line)
        self.setSizes([5000, 5000])
        for pane in self.all:
            pane.picked.connect(self.differences.selectRow)

    @property
    def all(self) -> tuple[Pane, Pane, Pane]:
        return self.left, self.right, self.result

    def list_differences(self, dispute: Dispute, names: Sequence[str], current: int) -> None:
        rows = []
        for index, each in enumerate(dispute.differences):
            texts, number = [each.text(parts) for parts in dispute.split], str(index + 1)
            if index in dispute.decided:
                side = dispute.side_of(index)
                if side is not None:
                    texts[side] = f"✓ {texts[side]}"
                number += " ✓" if side is not None else " ✎"
            rows.append((number, each.topic, *texts))
        self.differences.fill(("", "Difference", f"← {names[0]}", f"→ {names[1]}"), rows, current)

    def draw(self, dispute: Dispute, view: View, rules: HeadRules, keep_view: bool) -> None:
        current = max(0, self.differences.current)
        values, splits = (*dispute.sides, dispute.result), (*dispute.split, dispute.drawn)
        for pane, value, parts in zip(self.all, values, splits, strict=True):
            places = [each.places(parts) for each in dispute.differences]
            pane.draw(value, view, rules, places, dispute, current, keep_view)
            if dispute.differences:
                pane.reveal(dispute.differences[current].nearby)
