"""The drawings of an adjudication, and the list of its differences."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSplitter, QToolButton, QWidget

from tagstudio.analysis.disputes import Dispute, Place
from tagstudio.drawing import Panel, Scene, Target
from tagstudio.drawing.differences import difference_at, panels_at, with_differences
from tagstudio.model.sentence import LayerValue, Sentence
from tagstudio.model.syntax import Syntax
from tagstudio.operations.rendering import NothingToDraw, View, scene_for
from tagstudio.tag import HeadRules
from tagstudio.ui.annotators.grid import Grid
from tagstudio.ui.canvas import Canvas
from tagstudio.ui.painting import measure, to_qrect
from tagstudio.ui.trees import styles
from tagstudio.ui.widgets import ElidedLabel, column, named, row, side_by_side

_STYLES = ("branches", "stacked", "bracketing")  # each is lower than the one before


class Pane(QWidget):
    """One analysis, with its part in each difference numbered."""

    picked = Signal(int)  # a difference

    def __init__(self, name: str, *heading: QWidget) -> None:
        super().__init__()
        self.canvas = named(Canvas(), name)
        self._drawn: object = None
        self._scene: Scene | None = None
        self._places: Sequence[Sequence[Place]] = ()
        self._current = 0
        self.setLayout(column(row(*heading, margin=3), self.canvas, spacing=0))
        self.canvas.clicked.connect(self._click)

    def draw(self, value: LayerValue, view: View, style: str | None, rules: HeadRules) -> None:
        """Lay an analysis out, unless that has been done. Only a tree has a style."""
        if self._drawn == (value, view, style, self.canvas.size()):
            return
        self._drawn, self._scene = (value, view, style, self.canvas.size()), None
        try:
            if style and isinstance(value, Syntax) and value.tree:
                self._scene = styles.draw(value.tree, self.canvas.size(), style)[1]
            else:
                sentence = Sentence(()).with_layer(view.layer, value)
                self._scene = scene_for(sentence, view, measure, rules)
        except NothingToDraw as lack:
            self.canvas.show_message(str(lack))

    def mark(
        self, places: Sequence[Sequence[Place]], dispute: Dispute, current: int, keep_view: bool
    ) -> None:
        self._places, self._current = places, current
        if self._scene:
            marked = with_differences(self._scene, places, dispute.decided, current, measure)
            self.canvas.show_scene(marked, keep_view)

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
        self.state, self.resized = ElidedLabel(), QTimer(self, singleShot=True, interval=0)
        self._style: str | None = None
        self.left, self.right = Pane("Left analysis", *sides[0]), Pane("Right analysis", *sides[1])
        self.result = Pane("Result", self.state, *result_tools)
        self.differences = Grid("Differences", stretched=[2, 3])
        for halves in ((self.left, self.right), (self.differences, self.result)):
            line = side_by_side(dict.fromkeys(halves, 50))
            line.splitterMoved.connect(lambda: self.resized.start())
            self.addWidget(line)
        self.setSizes([5000, 5000])
        self.splitterMoved.connect(lambda: self.resized.start())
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
        if not keep_view:
            self._style = self._style_for(dispute) if view is View.TREE else None
        values, splits = (*dispute.sides, dispute.result), (*dispute.split, dispute.drawn)
        for pane, value, parts in zip(self.all, values, splits, strict=True):
            places = [  # supertags have no phrases to mark, so their words stand in
                each.nearby + each.places(parts) if view is View.SUPERTAGS else each.places(parts)
                for each in dispute.differences
            ]
            pane.draw(value, view, self._style, rules)
            pane.mark(places, dispute, current, keep_view)
            if dispute.differences:
                pane.reveal(dispute.differences[current].nearby)

    def _style_for(self, dispute: Dispute) -> str | None:
        """Choose one way to draw all three trees, in which the deeper side fits its pane."""
        trees = [side.tree for side in dispute.sides if isinstance(side, Syntax) and side.tree]
        fitting = [styles.draw(tree, self.left.canvas.size(), None)[0] for tree in trees]
        return max(fitting, key=_STYLES.index, default=None)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.resized.start()
