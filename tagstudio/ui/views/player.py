"""Stepping through a trace, and choosing things in its drawings."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QComboBox, QWidget

from tagstudio.drawing import Panel, Target
from tagstudio.plugin import Action, Trace
from tagstudio.ui.canvas import Canvas
from tagstudio.ui.painting import measure
from tagstudio.ui.tools import command_button
from tagstudio.ui.widgets import button, column, holding, label, named, row, side_by_side

if TYPE_CHECKING:
    from tagstudio.ui.window import MainWindow

_LONGEST_CAPTION = 200


class Player(QWidget):
    acted = Signal(object)  # an Action

    def __init__(self, window: MainWindow) -> None:
        super().__init__()
        self.trace: Trace | None = None
        self.chosen: Target | None = None
        self.actions_now: Sequence[Action] = ()
        self.canvas, self.details = named(Canvas(), "Trace"), named(Canvas(), "Details")
        self.details.largest_fit = 1  # so a short table has the type of a long one
        self.steps, self._count = (
            named(QComboBox(minimumContentsLength=20), "Step"),
            label(muted=True),
        )
        self.steps.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.steps.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.steps.setStyleSheet("combobox-popup: 0")  # a list that scrolls, however many steps
        self.steps.setMaxVisibleItems(20)
        back, on = (
            command_button(window.commands[f"views {name}"], text, shows_key=False)
            for name, text in (("back", "◀"), ("on", "▶"))
        )
        stepping = row(back, on, self.steps, self._count)
        stepping.setStretch(2, 1)
        stepping.setContentsMargins(5, 0, 10, 5)
        self._stepping, self._actions = holding(stepping), row(None, margin=5)
        self._buttons = holding(self._actions)
        self._halves = side_by_side({self.canvas: 62, self.details: 38})
        for canvas in (self.canvas, self.details):
            canvas.clicked.connect(self.choose)
            canvas.double_clicked.connect(self._act_on)
        layout = column(self._stepping, self._halves, self._buttons, spacing=0)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.steps.activated.connect(self.go)
        window.keys.listen(self.canvas, self.details)
        self.setFocusProxy(self.canvas)
        self.say("")

    @property
    def step(self) -> int:
        return self.steps.currentIndex()

    def say(self, message: str) -> None:
        self.trace, self.chosen = None, None
        self.canvas.show_message(message)
        for part in (self._stepping, self.details):
            part.hide()
        self._offer(())

    def play(self, trace: Trace, keep_place: bool = False) -> None:
        step = min(self.step, len(trace.steps) - 1) if keep_place else trace.start
        self.trace, self.chosen = trace, None
        self.steps.clear()
        self.steps.addItems([caption[:_LONGEST_CAPTION] for caption in trace.steps])
        self._stepping.setVisible(len(trace.steps) > 1)
        self.steps.setCurrentIndex(step)
        self._draw(keep_view=keep_place)

    def go(self, step: int) -> None:
        if self.trace:
            self.steps.setCurrentIndex(max(0, min(step, len(self.trace.steps) - 1)))
            self.chosen = None
            self._draw(keep_view=False)

    def choose(self, target: Target | None) -> None:
        self.chosen = target
        self._draw(keep_view=True)

    def choose_next(self, by: int, canvas: Canvas) -> None:
        shapes = canvas.drawing.shapes if canvas.drawing else ()
        panels = (shape for shape in shapes if isinstance(shape, Panel))
        if targets := list(dict.fromkeys(panel.target for panel in panels if panel.target)):
            at = targets.index(self.chosen) + by if self.chosen in targets else min(0, by)
            self.choose(targets[at % len(targets)])

    def act(self) -> None:
        if self.actions_now:
            self.acted.emit(self.actions_now[0])

    def _act_on(self, target: Target) -> None:
        self.choose(target)
        self.act()

    def _draw(self, keep_view: bool) -> None:
        if self.trace is None:
            return
        self._count.setText(f"{self.step + 1:,} of {len(self.trace.steps):,}")
        details = self.trace.details(self.step, self.chosen, measure)
        self.details.setVisible(details is not None)
        self._halves.refresh()
        if details is None:
            self.details.show_message("")
        elif details != self.details.drawing:
            self.details.show_scene(details)
        self.canvas.show_scene(self.trace.scene(self.step, self.chosen, measure), keep_view)
        for canvas in (self.canvas, self.details):
            canvas.select(self.chosen)
        self._offer(self.trace.actions(self.step, self.chosen))

    def _offer(self, actions: Sequence[Action]) -> None:
        for _ in self.actions_now:
            if (item := self._actions.takeAt(0)) and (old := item.widget()):
                old.hide()
                old.deleteLater()
        self.actions_now = actions
        for number, action in enumerate(actions):
            text = action.text if number else f"{action.text} (Enter)"
            made = button(text, partial(self.acted.emit, action))
            made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            self._actions.insertWidget(number, made)
        self._buttons.setVisible(bool(actions))
