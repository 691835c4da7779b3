"""The controls that move through a derivation, and among the n best."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QComboBox, QSlider, QToolButton, QWidget

from tagstudio.dag import Trace
from tagstudio.operations.transducing import format_number
from tagstudio.ui.transducers.panes import bar
from tagstudio.ui.widgets import ElidedLabel, named


class Stepper(QWidget):
    moved = Signal()  # by the user

    def __init__(self) -> None:
        super().__init__()
        self._traces: Sequence[Trace] = ()
        self.slider = named(QSlider(Qt.Orientation.Horizontal), "Step")
        self.slider.setPageStep(1)
        self.slider.setFixedWidth(150)
        self.ranks, self.account = named(QComboBox(), "Derivation"), ElidedLabel()
        self.ranks.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.first = _button("|◂", "Go to the start (Shift+Left)", self.to_start)
        self.back = _button("◂", "Step back (Left)", lambda: self.move_by(-1))
        self.forwards = _button("▸", "Step forwards (Right)", lambda: self.move_by(1))
        self.last = _button("▸|", "Go to the end (Shift+Right)", self.to_end)
        buttons = self.first, self.back, self.forwards, self.last
        self.setLayout(bar(*buttons, self.slider, self.account, self.ranks))
        self.slider.valueChanged.connect(self._moved)
        self.ranks.currentIndexChanged.connect(self._ranked)
        self.show_traces(())

    @property
    def trace(self) -> Trace | None:
        return self._traces[self.ranks.currentIndex()] if self._traces else None

    @property
    def done(self) -> int:
        return self.slider.value()

    @property
    def is_at_end(self) -> bool:
        return self.done == self.slider.maximum()

    def show_traces(self, traces: Sequence[Trace]) -> None:
        """Take new derivations, and stand at the end of the best."""
        self._traces = traces
        self.ranks.blockSignals(True)
        self.ranks.clear()
        for rank, trace in enumerate(traces, 1):
            self.ranks.addItem(f"{rank} of {len(traces)} · weight {format_number(trace.weight())}")
        self.ranks.blockSignals(False)
        self.ranks.setVisible(len(traces) > 1)
        self._place(None)

    def move_by(self, steps: int) -> None:
        self.slider.setValue(self.done + steps)

    def to_start(self) -> None:
        self.slider.setValue(0)

    def to_end(self) -> None:
        self.slider.setValue(self.slider.maximum())

    def rank_by(self, places: int) -> None:
        if 0 <= (rank := self.ranks.currentIndex() + places) < len(self._traces):
            self.ranks.setCurrentIndex(rank)

    def _ranked(self) -> None:
        self._place(None if self.is_at_end else self.done)
        self.moved.emit()

    def _moved(self) -> None:
        self._describe()
        self.moved.emit()

    def _place(self, done: int | None) -> None:
        steps = len(self.trace.steps) if self.trace else 0
        self.slider.blockSignals(True)
        self.slider.setRange(0, steps)
        self.slider.setValue(steps if done is None else done)
        self.slider.blockSignals(False)
        self._describe()

    def _describe(self) -> None:
        trace, done = self.trace, self.done
        for each in self.first, self.back:
            each.setEnabled(done > 0)
        for each in self.forwards, self.last:
            each.setEnabled(not self.is_at_end)
        self.slider.setEnabled(self.slider.maximum() > 0)
        if trace and done:
            step, weight = trace.steps[done - 1], format_number(trace.weight(done))
            where = f"{'at' if step.rule.label else 'before'} {trace.dag.nodes[step.node]}"
            self.account.setText(
                f"Step {done} of {len(trace.steps)} · weight so far {weight} · "
                f"line {step.rule.line} {where}"
            )
        else:
            self.account.setText(f"Start: the root is in the state {trace.start}" if trace else "")


def _button(text: str, tip: str, slot: Callable[[], object]) -> QToolButton:
    made = named(QToolButton(autoRaise=True), tip)
    made.setText(text)
    made.setToolTip(tip)
    made.setFixedSize(28, 26)
    made.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the slider takes the keys
    made.clicked.connect(lambda: slot())
    return made
