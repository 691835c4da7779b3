"""The Progress tab: each annotator's share, progress and speed."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from tagstudio.analysis.pace import Dashboard, Pace
from tagstudio.drawing.dashboard import dashboard_scene
from tagstudio.model.errors import EditRefused
from tagstudio.operations import assigning
from tagstudio.operations.dashboard import dashboard
from tagstudio.ui.annotators.assigning import change_assignments
from tagstudio.ui.annotators.grid import Grid
from tagstudio.ui.annotators.survey import Survey
from tagstudio.ui.canvas import Canvas
from tagstudio.ui.figures import Exhibit
from tagstudio.ui.painting import measure
from tagstudio.ui.saving import ask_to_export
from tagstudio.ui.tools import command_button
from tagstudio.ui.widgets import column, named, row

if TYPE_CHECKING:
    from tagstudio.ui.window import MainWindow

_NOBODY = "Nobody has annotated anything yet. Press A to assign sentences to annotators."
_TOOLS = {
    "blind": "Blind on or off",
    "take back": "Take back",
    "figure": "Figure…",
    "table": "CSV…",
}


class ProgressTab(QWidget):
    def __init__(self, window: MainWindow) -> None:
        super().__init__()
        self._window, self.desk = window, window.desk
        self.board: Dashboard | None = None
        self.annotators = Grid("Annotators", stretched=[0])
        self.canvas = named(Canvas(), "Progress and speed")
        self._tools = [
            command_button(window.commands[f"progress {n}"], t) for n, t in _TOOLS.items()
        ]
        assign = command_button(window.commands["progress assign"], "Assign sentences…")
        top = row(assign, *self._tools[:2], None, *self._tools[2:], margin=5)
        self.setLayout(column(top, self.annotators, self.canvas, spacing=0))
        self.survey = Survey(self, self.desk, lambda: dashboard)
        self.survey.answered.connect(self._show)
        self.survey.refused.connect(self._show_message)
        self.survey.waiting.connect(lambda: self._show_message("Counting…"))
        window.keys.listen(self.annotators, self.canvas)
        self.setFocusProxy(self.canvas)

    def _show_message(self, message: str) -> None:
        self.board = None
        for part in (self.annotators, *self._tools):
            part.hide()
        self.canvas.show_message(message)

    def _show(self, board: Dashboard) -> None:
        if not board.paces:
            return self._show_message(_NOBODY)
        if board != self.board:
            self.board, (heading, *rows) = board, board.records()
            self.annotators.fill(heading, rows, max(0, self.annotators.current))
            self.annotators.fit_height(6)
            for part in (self.annotators, *self._tools):
                part.show()
            self.canvas.show_scene(dashboard_scene(board, measure))
        return None

    @property
    def _chosen(self) -> Pace:
        if self.board is None:
            raise EditRefused(_NOBODY)
        return self.board.paces[self.annotators.current]

    def toggle_blind(self) -> None:
        project, name = self.desk.project, self._chosen.name
        self.desk.change(lambda: project.set_blind(name, name not in project.blind_annotators()))

    def take_back(self) -> None:
        change = partial(assigning.take_back, names=[self._chosen.name])
        change_assignments(self._window, change, "Taking sentences back")

    def export(self, suffix: str) -> None:
        board = self.board
        exhibit = (
            Exhibit("Progress", partial(dashboard_scene, board), board.sheet) if board else None
        )
        ask_to_export(self, self.desk, exhibit, suffix, self._window.status.message.setText)
