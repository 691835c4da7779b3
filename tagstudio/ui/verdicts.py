"""What rules made of a graph: an output tree among the n best, a weight, or why there is none."""

from decimal import Decimal

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHBoxLayout, QLabel, QSizePolicy, QToolButton, QVBoxLayout, QWidget

from tagstudio.dag import Membership, Output
from tagstudio.drawing import Font, Ink, Scene, Sketch, tree_scene
from tagstudio.operations.transducing import Verdict, format_number
from tagstudio.ui.canvas import Canvas
from tagstudio.ui.painting import measure

_LONGEST_HEADING = 160
_BUTTON = 26  # pixels
_STEPS: dict[int, int] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}


class HeadedCanvas(QWidget):
    """A drawing under a caption and a heading, with room for buttons beside the caption."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.caption = QLabel(textFormat=Qt.TextFormat.PlainText)
        self.caption.setForegroundRole(self.palette().ColorRole.PlaceholderText)
        self.caption.setMinimumSize(1, _BUTTON)
        self.heading = QLabel(textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self.heading.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.heading.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.heading.setContentsMargins(12, 0, 12, 0)
        font = self.heading.font()
        font.setPointSizeF(font.pointSizeF() * 1.25)
        self.heading.setFont(font)
        self.canvas = Canvas()
        self.canvas.clicked.connect(self.canvas.select)
        self.setBackgroundRole(self.palette().ColorRole.Base)
        self.setAutoFillBackground(True)

        self.bar = QHBoxLayout()
        self.bar.setContentsMargins(12, 6, 12, 0)
        self.bar.setSpacing(6)
        self.bar.addWidget(self.caption, 1)
        self.column = QVBoxLayout(self)
        self.column.setContentsMargins(0, 0, 0, 0)
        self.column.setSpacing(0)
        self.column.addLayout(self.bar)
        self.column.addWidget(self.heading)
        self.column.addWidget(self.canvas, 1)

    def set_heading(self, caption: str, heading: str) -> None:
        self.caption.setText(caption)
        cut = len(heading) > _LONGEST_HEADING  # a long sentence would crowd the drawing out
        self.heading.setText(heading[:_LONGEST_HEADING] + "…" * cut)


class VerdictPane(HeadedCanvas):
    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._outputs: tuple[Output, ...] = ()
        self._rank = 0
        self.position = QLabel()
        self.previous = _arrow(Qt.ArrowType.LeftArrow, "Better tree (Left)")
        self.next = _arrow(Qt.ArrowType.RightArrow, "Next best tree (Right)")
        self.previous.clicked.connect(self.show_previous)
        self.next.clicked.connect(self.show_next)
        for widget in (self.previous, self.position, self.next):
            self.bar.addWidget(widget)
        self.show_message("", "")

    def show_message(self, heading: str, message: str) -> None:
        self._outputs = ()
        self._show_stepper()
        self.set_heading("Result", heading)
        self.canvas.show_message(message)

    def show_verdict(self, verdict: Verdict) -> None:
        if verdict.status == "rejected":
            advice = "Edit the rules below, or try one of the example graphs."
            self.show_message(f"Rejected{' ' if verdict.variable else ': '}{verdict.cause}", advice)
        elif verdict.status == "too large":
            self.show_message("Too large", f"Neither accepted nor rejected: {verdict.cause}")
        elif verdict.membership:
            self.show_message("Accepted", "")
            self.canvas.show_scene(_figures(verdict.membership))
        else:
            self._outputs = verdict.outputs
            self._show_output(0)

    def show_previous(self) -> None:
        self._show_output(self._rank - 1)

    def show_next(self) -> None:
        self._show_output(self._rank + 1)

    def _show_output(self, rank: int) -> None:
        if not 0 <= rank < len(self._outputs):
            return
        self._rank, output = rank, self._outputs[rank]
        self.set_heading(f"Output · weight {format_number(output.weight)}", output.sentence)
        self.canvas.select(None)
        if output.tree.label or output.sentence or output.tree.children:
            self.canvas.show_scene(tree_scene(output.tree, measure))
        else:
            self.canvas.show_message("The output is the empty tree, ∅.")
        self._show_stepper()

    def _show_stepper(self) -> None:
        if self.previous.hasFocus() or self.next.hasFocus():
            self.canvas.setFocus()  # a disabled button would pass the arrow keys elsewhere
        self.position.setText(f"{self._rank + 1} of {len(self._outputs)}")
        self.previous.setEnabled(self._rank > 0)
        self.next.setEnabled(self._rank + 1 < len(self._outputs))
        for widget in (self.previous, self.position, self.next):
            widget.setVisible(len(self._outputs) > 1)

    def event(self, event: QEvent) -> bool:
        overriding = event.type() == QEvent.Type.ShortcutOverride
        if overriding and isinstance(event, QKeyEvent) and self._step(event):
            event.accept()  # here the arrows are ours, not the window's
            return True
        return super().event(event)

    def _step(self, event: QKeyEvent) -> int:
        plain = not event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
        return _STEPS.get(event.key(), 0) if plain and len(self._outputs) > 1 else 0

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := self._step(event):
            self._show_output(self._rank + step)
        else:
            super().keyPressEvent(event)


def _arrow(direction: Qt.ArrowType, tip: str) -> QToolButton:
    button = QToolButton(autoRaise=True, arrowType=direction)
    button.setFixedSize(_BUTTON, _BUTTON)
    button.setToolTip(tip)
    button.setAccessibleName(tip)
    return button


def _figures(found: Membership) -> Scene:
    figures: dict[str, Decimal | int] = {
        "Weight, summed over derivations": found.weight,
        "Weight of the best derivation": found.best,
        "Derivations": found.derivations,
    }
    sketch = Sketch(measure)
    for row, (name, figure) in enumerate(figures.items()):
        sketch.text(0, row * 62, name, Font(11), Ink.MUTED)
        sketch.text(0, row * 62 + 17, format_number(figure), Font(19), Ink.TEXT)
    return sketch.scene()
