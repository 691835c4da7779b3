"""A sentence's derivations, one at a time, or why it has none and what came nearest."""

from PySide6.QtWidgets import QWidget

from tagstudio.drawing import Ink
from tagstudio.drawing.own_grammar import cards_scene, combination_scene
from tagstudio.tag.own.parsing import Verdict
from tagstudio.ui.canvas import Canvas
from tagstudio.ui.painting import measure
from tagstudio.ui.transducers.panes import plain_list
from tagstudio.ui.widgets import Banner, column, named


class Derivations(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.verdict: Verdict | None = None
        self.banner, self.canvas = Banner(), named(Canvas(), "Derivation")
        self.list = plain_list("Derivations")
        self.list.setUniformItemSizes(True)
        self.list.hide()
        self.setLayout(column(self.banner, self.canvas, self.list, spacing=0))
        self.canvas.largest_fit = 1.2
        self.canvas.show_message("Reading the grammar…")
        self.canvas.clicked.connect(self.canvas.select)
        self.list.currentRowChanged.connect(self._draw)

    def show_verdict(self, verdict: Verdict | None, has_mistakes: bool = False) -> None:
        is_same = (
            verdict is not None and self.verdict is not None and verdict.words == self.verdict.words
        )
        self.verdict, row = verdict, self.list.currentRow() if is_same else 0
        self.list.clear()
        self.list.setVisible(verdict is not None and len(verdict.derivations) > 1)
        if verdict is None:
            self.banner.hide()
            self.canvas.show_message("Type a sentence above, and its derivations are drawn here.")
            return
        lines = [f"{verdict.summary}.", *verdict.reasons]
        lines += ["Lines with mistakes are left out of the grammar."] * has_mistakes
        self.banner.say("\n".join(lines), Ink.CHANGED if verdict else Ink.PROBLEM)
        if verdict:
            self.list.addItems(
                [f"{n}.  {each.outline}" for n, each in enumerate(verdict.derivations, 1)]
            )
            self.list.setFixedHeight(
                min(self.list.count(), 4) * (self.list.sizeHintForRow(0) + 4) + 8
            )
            self.list.setCurrentRow(max(0, min(row, self.list.count() - 1)))
        elif verdict.nearest:
            groups = [("What comes nearest", verdict.nearest)]
            self.canvas.show_scene(cards_scene(groups, measure, self.canvas.width() - 50))
        else:
            self.canvas.show_message("")

    def step(self, by: int) -> None:
        if self.list.count():
            self.list.setCurrentRow((self.list.currentRow() + by) % self.list.count())

    def _draw(self, row: int) -> None:
        if self.verdict and row >= 0:
            self.canvas.select(None)
            self.canvas.show_scene(combination_scene(self.verdict.derivations[row], measure))
