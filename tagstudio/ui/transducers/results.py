"""What rules made of a graph: the output so far, its weights, or why it has no derivation."""

from dataclasses import replace
from decimal import Decimal

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QListWidgetItem

from tagstudio.dag import Diagnosis, Membership, Output, Trace, write_rule
from tagstudio.drawing import Font, Ink, Scene, Sketch, Text, tree_scene
from tagstudio.operations.transducing import format_number
from tagstudio.ui import theme
from tagstudio.ui.code_edit import fixed_font
from tagstudio.ui.painting import measure
from tagstudio.ui.transducers.panes import HeadedCanvas, plain_list

_LINE = Qt.ItemDataRole.UserRole
_LONGEST_RULE = 150  # characters; the whole of it is a click away


class ResultPane(HeadedCanvas):
    rule_wanted = Signal(int)  # its line

    def __init__(self) -> None:
        super().__init__("Output")
        self.reasons = plain_list("The states that arrived, and the nearest rules")
        self.column.addWidget(self.reasons, 1)
        for signal in self.reasons.itemClicked, self.reasons.itemActivated:
            signal.connect(self._want_rule)
        self.show_message("", "")

    def show_message(self, heading: str, message: str) -> None:
        self._show_canvas("Result", heading)
        self.canvas.show_message(message)

    def show_weights(self, found: Membership) -> None:
        figures: dict[str, Decimal | int] = {
            "Weight, summed over derivations": found.weight,
            "Weight of the best derivation": found.best,
            "Derivations": found.derivations,
        }
        sketch = Sketch(measure)
        for row, (name, figure) in enumerate(figures.items()):
            sketch.text(0, row * 56, name, Font(11), Ink.MUTED)
            sketch.text(0, row * 56 + 17, format_number(figure), Font(19), Ink.TEXT)
        self._show_canvas("Result", "Accepted")
        self.canvas.show_scene(sketch.scene())

    def show_output(self, trace: Trace, done: int, found: Membership | None) -> None:
        output, caption = Output(trace.output(done), trace.weight(done)), "Output so far"
        if found and done == len(trace.steps):
            caption = f"Output · weight {format_number(output.weight)}"
            if found.derivations > 1:
                count, total = format_number(found.derivations), format_number(found.weight)
                caption += f" · all {count} derivations weigh {total}"
        self._show_canvas(caption, output.sentence)
        if output.fragment:
            scene = tree_scene(output.tree, measure, self.canvas.viewport().height())
            self.canvas.show_scene(_with_gaps_coloured(scene))
        else:
            self.canvas.show_message("The output is the empty tree, ∅.")

    def show_diagnosis(self, found: Diagnosis) -> None:
        self.set_heading("Result", f"Rejected {found}")
        self.canvas.hide()
        self.reasons.clear()
        self._add("States that arrived", Ink.MUTED)
        for arrival in found.arrivals():
            self._add(arrival)
        self._add("Nearest rules", Ink.MUTED)
        for near in found.nearest:
            self._add(f"Line {near.rule.line} {near.difference}", Ink.SELECTION, near.rule.line)
            rule = self._add(f"  {write_rule(near.rule)[:_LONGEST_RULE]}", line=near.rule.line)
            rule.setFont(fixed_font(self))
            rule.setFlags(Qt.ItemFlag.ItemIsEnabled)
        self.reasons.show()

    def _want_rule(self, item: QListWidgetItem) -> None:
        if line := item.data(_LINE):
            self.rule_wanted.emit(line)

    def _add(self, text: str, ink: Ink | None = None, line: int = 0) -> QListWidgetItem:
        item = QListWidgetItem(text, self.reasons)
        item.setData(_LINE, line)
        if ink:
            item.setForeground(theme.colour(ink, self))
        if ink is Ink.MUTED:  # a title, with room above it
            item.setTextAlignment(Qt.AlignmentFlag.AlignBottom)
            item.setSizeHint(QSize(0, self.fontMetrics().height() + 8))
        if not line:
            item.setFlags(Qt.ItemFlag.ItemIsEnabled)
        return item

    def _show_canvas(self, caption: str, heading: str) -> None:
        self.set_heading(caption, heading)
        self.reasons.hide()
        self.canvas.show()


def _with_gaps_coloured(scene: Scene) -> Scene:
    """Give what is yet to be written the colour of states."""
    shapes = (
        shape._replace(ink=Ink.PINNED)
        if isinstance(shape, Text) and shape.text[0] == "⟨"
        else shape
        for shape in scene.shapes
    )
    return replace(scene, shapes=tuple(shapes))
