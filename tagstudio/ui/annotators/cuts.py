"""Choosing between annotators' ways of cutting a passage into tokens and sentences."""

from PySide6.QtWidgets import QWidget

from tagstudio.drawing.differences import cuts_scene
from tagstudio.store import Cut, SentenceView
from tagstudio.ui.annotators.grid import Grid
from tagstudio.ui.canvas import Canvas
from tagstudio.ui.desk import Desk
from tagstudio.ui.painting import measure
from tagstudio.ui.widgets import column, label, named

_ADVICE = (
    "Annotators cut this passage into different tokens or sentences. Choose one way with ↑ and ↓, "
    "and Enter gives it to everybody. Work on the other tokens stays in the history."
)


class Cuts(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._cuts: list[Cut] = []
        self.ways = Grid("Ways to cut the passage")
        self.canvas = named(Canvas(), "Each way's tokens")
        advice = column(label(_ADVICE, wrap=True), margin=8)
        self.setLayout(column(advice, self.ways, self.canvas, spacing=0))
        self.ways.chosen.connect(lambda: self._draw(keep_view=True))

    def show_cuts(self, view: SentenceView) -> None:
        self._cuts = self._desk.project.cuts(view)
        rows = [
            (_name(cut), len(cut.views), sum(len(each.bare.words) for each in cut.views))
            for cut in self._cuts
        ]
        self.ways.fill(("Annotators", "Sentences", "Tokens"), rows)
        self.ways.fit_height(6)
        self._draw(keep_view=False)

    def _draw(self, keep_view: bool) -> None:
        ways = [(_name(cut), [each.bare.words for each in cut.views]) for cut in self._cuts]
        self.canvas.show_scene(cuts_scene(ways, self.ways.current, measure), keep_view)

    def settle(self) -> bool:
        view, name = self._desk.view, self._cuts[self.ways.current].annotators[0]
        return bool(view and self._desk.change(lambda: self._desk.project.settle_cut(view, name)))


def _name(cut: Cut) -> str:
    return ", ".join(cut.annotators)
