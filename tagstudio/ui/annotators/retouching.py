"""Small edits of an adjudication's result, where neither annotator is right."""

from typing import cast

from tagstudio.analysis.disputes import Place
from tagstudio.drawing import Target
from tagstudio.model.dependencies import Dependencies, attach_word
from tagstudio.model.errors import EditRefused
from tagstudio.model.labels import LabelKind
from tagstudio.operations import adjudicating
from tagstudio.ui.annotators.deciding import Deciding
from tagstudio.ui.annotators.panes import Pane
from tagstudio.ui.desk import Desk
from tagstudio.ui.inline import InlineField
from tagstudio.ui.labels import complete_labels, vet_label

_LABEL_KINDS: dict[tuple[str, str], LabelKind] = {
    ("syntax", "node"): "categories",
    ("syntax", "word"): "tags",
    ("dependencies", "arc"): "relations",
    ("dependencies", "word"): "upos",
}


class Retouching:
    def __init__(self, desk: Desk, deciding: Deciding, pane: Pane) -> None:
        self._desk, self._deciding, self._pane = desk, deciding, pane
        pane.canvas.double_clicked.connect(self._double_click)
        pane.canvas.attached.connect(self._attach)

    def relabel(self, target: Target | None = None) -> None:
        """Open a field over a label of the result, by default that of the current difference."""
        dispute, case = self._deciding.dispute, self._deciding.case
        if target is None and (panel := self._pane.panel()):
            target = panel.target
        if not (target and case):
            raise EditRefused("The result has no label here. Double-click one, or press E.")
        place, project = cast("Place", target[:2]), self._desk.project
        old = adjudicating.label_at(dispute.result, place)
        kind = _LABEL_KINDS.get((case.layer, target.kind))

        def take(typed: str) -> None:
            text = vet_label(self._pane, project, kind, typed.strip(), old) if kind else typed
            if text and text != old:
                result = adjudicating.relabelled(dispute.result, place, text, self._desk.rules)
                self._deciding.step_to(dispute.edited(result))

        field = InlineField(self._desk, self._pane.canvas, "Label", old, take)
        if kind:
            complete_labels(field, project.labels(), kind)
        field.open_at(target)

    def _double_click(self, target: Target) -> None:
        with self._desk.attempt():
            self.relabel(target)

    def _attach(self, word: int, head: int) -> None:
        with self._desk.attempt():
            dispute = self._deciding.dispute
            if isinstance(dispute.result, Dependencies):
                self._deciding.step_to(dispute.edited(attach_word(dispute.result, word, head)))
