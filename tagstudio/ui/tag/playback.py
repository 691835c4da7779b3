"""The tool that plays a derivation, each substitution and adjunction growing the tree."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QSlider, QWidget

from tagstudio.drawing import Ink, Panel, Scene, Target
from tagstudio.model.errors import EditRefused
from tagstudio.tag.steps import Step, step
from tagstudio.ui.canvas import Canvas
from tagstudio.ui.tools import command_button
from tagstudio.ui.trees import styles
from tagstudio.ui.widgets import column, named, row

if TYPE_CHECKING:
    from tagstudio.ui.window import MainWindow

_PACE = 1100  # ms a step
_PLAY, _PAUSE = "Play (Space)", "Pause (Space)"


class Playback(QWidget):
    def __init__(self, window: MainWindow) -> None:
        super().__init__()
        self._window, self._desk = window, window.desk
        self.step: Step | None = None
        self.canvas = named(Canvas(), "The tree so far")
        self.slider = named(QSlider(Qt.Orientation.Horizontal), "Step")
        self.slider.setPageStep(1)
        self.slider.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._timer = QTimer(self, interval=_PACE)
        back, self._play, on = (
            command_button(window.commands[f"play {name}"], text, shows_key=False)
            for name, text in (("back", "‹ Back"), ("pause", _PLAY), ("on", "Next ›"))
        )
        self._play.setMinimumWidth(self.fontMetrics().horizontalAdvance(_PAUSE) + 20)
        controls = row(back, self._play, on, self.slider)
        controls.setContentsMargins(6, 2, 14, 2)
        self.setLayout(column(self.canvas, controls, spacing=0))
        self.slider.valueChanged.connect(self._show)
        self.slider.sliderPressed.connect(lambda: self._run(False))
        self._timer.timeout.connect(self._tick)
        window.keys.listen(self.canvas, only="Playback")

    def begin(self) -> None:
        derivation, syntax = self._window.editing.derivation(), self._desk.sentence.syntax
        if syntax and syntax.unfinished:
            raise EditRefused("This derivation is unfinished, so it cannot be played.")
        self._window.annotate.tools.open("Playback")
        self.slider.blockSignals(True)
        self.slider.setRange(1, len(derivation.entries))
        self.slider.setValue(1)
        self.slider.blockSignals(False)
        self.canvas.setFocus()
        self._show()

    def move_by(self, steps: int) -> None:
        self._run(False)
        self.slider.setValue(self.slider.value() + steps)

    def toggle(self) -> None:
        if not self._timer.isActive() and self.slider.value() == self.slider.maximum():
            self.slider.setValue(1)
        self._run(not self._timer.isActive())

    def hideEvent(self, event: QHideEvent) -> None:
        self._run(False)
        self._window.annotate.canvas.select(self._desk.selection, reveal=False)

    def _run(self, is_playing: bool) -> None:
        self._play.setText(_PAUSE if is_playing else _PLAY)
        if is_playing:
            self._timer.start()
        else:
            self._timer.stop()

    def _tick(self) -> None:
        self.slider.setValue(self.slider.value() + 1)
        self._run(self.slider.value() < self.slider.maximum())

    def _show(self) -> None:
        number, annotate = self.slider.value(), self._window.annotate
        self.step = now = step(self._window.editing.derivation(), number)
        scene = styles.draw(now.tree, self.canvas.size(), None)[1]
        spans = now.tree.spans()
        words = [at for at in now.grown if now.tree.at(at).word is not None and spans.get(at)]
        word = Target.of_token(spans[words[0]][0]) if words else None
        self.canvas.select(word, reveal=False)
        self.canvas.show_scene(_with_growth(scene, now))
        annotate.canvas.select(now.token)
        text = f"Step {number} of {self.slider.maximum()}  ·  {now.description}"
        annotate.tools.prompt.say(text, [("play end", "Close")])


def _with_growth(scene: Scene, now: Step) -> Scene:
    """Put the nodes that the step added on green panels."""
    shapes = (
        shape._replace(fill=Ink.CHANGED, outline=Ink.CHANGED, opacity=0.15)
        if isinstance(shape, Panel) and shape.target and shape.target.key in now.grown
        else shape
        for shape in scene.shapes
    )
    return Scene(scene.bounds, tuple(shapes), scene.start)
