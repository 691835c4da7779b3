"""Changing every match: what to do, a preview of each change, and a tick to leave one out."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from tagstudio.analysis.search.hits import Domain
from tagstudio.drawing import Target
from tagstudio.model.errors import EditRefused, TagStudioError
from tagstudio.model.sentence import Sentence
from tagstudio.operations import changing, reviewing
from tagstudio.operations.changing import Proposal
from tagstudio.operations.reviewing import Chosen
from tagstudio.operations.rewriting import Rewrite
from tagstudio.operations.slicing import Pages, Slice
from tagstudio.store import Change
from tagstudio.ui.review.listing import Line, Listing
from tagstudio.ui.review.picture import Drawing, Picture
from tagstudio.ui.review.stream import Stream
from tagstudio.ui.widgets import (
    button,
    column,
    holding,
    label,
    named,
    one_above_another,
    row,
    side_by_side,
)
from tagstudio.ui.worker import Task, Worker

if TYPE_CHECKING:
    from tagstudio.ui.window import MainWindow

_ACTIONS = {"relabel": "Relabel", "attach": "Re-attach", "supertag": "Swap the supertag of"}
_FEATURES = {
    "trees": ("category", "functions"),
    "dependencies": ("upos", "xpos", "lemma"),
}
_ADVICE = "Say what to change, and press Enter for a preview. Nothing is stored until you apply it."


class Changes(QWidget):
    closed = Signal()

    def __init__(self, window: MainWindow, worker: Worker) -> None:
        super().__init__()
        self._window, self.desk, self._worker = window, window.desk, worker
        self._chosen, self._names = Chosen(Pages()), list[str]()
        self._domain: Domain = "trees"
        self._rewrite: Rewrite | None = None  # the one previewed
        self.action, self.head = named(QComboBox(), "Change"), named(QComboBox(), "New head")
        self.node = named(QComboBox(editable=True, minimumContentsLength=14), "Node to change")
        self.node.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.value, self.stream = named(QLineEdit(), "New value"), Stream(window.desk, worker)
        self.listing = Listing("Changes", lambda proposal: Line(*proposal[:3]), "Change", True)
        self.before, self.after = Picture(window, "Before"), Drawing(window, "After")
        self.applying = button("Apply", window.commands["search apply"].trigger)
        self._lay_out()
        self.action.currentIndexChanged.connect(self._offer_nodes)
        self.value.returnPressed.connect(self.preview)
        for signal in (self.value.textEdited, self.node.currentTextChanged, self.head.activated):
            signal.connect(self.clear)
        self.stream.arrived.connect(self._take)
        self.stream.ended.connect(self._describe)
        self.listing.chosen.connect(self._show_proposal)
        self.listing.lines.ticked.connect(self._describe)
        window.keys.listen(self.listing, self.before, self.after, only="Search")

    def _lay_out(self) -> None:
        self._joint = label()
        words = (self.action, self.node, self._joint, self.value, self.head)
        buttons = (
            button("Preview", self.preview),
            self.applying,
            button("Close", self.closed.emit),
        )
        self._bar = row(*words, *buttons)
        self._bar.setStretch(3, 1)
        self._bar.setStretch(4, 1)
        pair = side_by_side({_captioned(each): 50 for each in (self.before, self.after)})
        halves = one_above_another({self.listing: 38, pair: 62})
        layout = column(column(self._bar, self.stream, margin=6, spacing=2), halves, spacing=0)
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def begin(self, chosen: Chosen, domain: Domain, names: Sequence[str]) -> None:
        self._chosen, self._domain, self._names = chosen, domain, list(names)
        self.action.clear()
        for action, text in _ACTIONS.items():
            is_offered = {
                "attach": len(names) > 1,
                "supertag": domain not in ("dependencies", "roles", "graphs"),
            }
            if is_offered.get(action, True):
                self.action.addItem(text, action)
        self.head.clear()
        self.head.addItems(self._names)
        self.value.setFocus()

    def _offer_nodes(self) -> None:
        action = self.action.currentData()
        features = _FEATURES.get(self._domain, ()) if action == "relabel" else ()
        self.node.clear()
        for name in self._names:
            self.node.addItems([name, *(f"{name}.{feature}" for feature in features)])
        self.node.setCurrentText(self._names[-1] if self._names else "")
        self._joint.setText({"relabel": "as", "attach": "under"}.get(action, "for"))
        self.head.setVisible(action == "attach")
        self.value.setVisible(action != "attach")
        self.value.setPlaceholderText(
            "VP(VP* PP(IN@ NP1!))" if action == "supertag" else "New label"
        )
        self.clear()

    def clear(self) -> None:
        self.stream.abandon()
        self._rewrite = None
        self.listing.lines.fill(Pages())
        self.after.show_message("")
        self.stream.say(_ADVICE)
        self.applying.setText("Apply")
        self.applying.setEnabled(False)

    def preview(self) -> None:
        self.clear()
        action = self.action.currentData()
        value = self.head.currentText() if action == "attach" else self.value.text().strip()
        rewrite = Rewrite(action, self.node.currentText().strip(), value)
        try:
            changing.check_rewrite(rewrite, self._domain, self._names)
        except TagStudioError as error:
            return self.stream.say(str(error), is_problem=True)
        self._rewrite = rewrite
        self.stream.say("Trying each change…")
        return self.stream.start(
            partial(reviewing.preview, self.desk.project.path, self._chosen, rewrite)
        )

    def _take(self, piece: Slice) -> None:
        self.listing.lines.extend(piece.items)
        if self.listing.row < 0 and len(piece.items):
            self.listing.selectRow(0)
            self.listing.setFocus()
        self._describe()

    def _describe(self, error: TagStudioError | None = None) -> None:
        lines, stream = self.listing.lines, self.stream
        possible, left_out = stream.news.get("possible", 0), len(lines.unticked)
        counts = {
            "to change": possible - left_out,
            "left out": left_out,
            "cannot be changed": len(lines.items) - possible,
        }
        said = ", ".join(f"{count:,} {what}" for what, count in counts.items() if count)
        rest = (
            ""
            if stream.is_whole
            else " so far"
            if stream.is_running
            else "; the rest were not tried"
        )
        advice = " Space leaves one out." * bool(possible)
        stream.say(str(error or f"{said or 'Nothing to change'}{rest}.{advice}"), bool(error))
        self.applying.setText(f"Apply {counts['to change']:,}")
        self.applying.setEnabled(counts["to change"] > 0 and not stream.is_running)

    def _show_proposal(self) -> None:
        proposal: Proposal | None = self.listing.current
        if proposal is None or self._rewrite is None:
            return None
        self.before.show_match(proposal.match)
        self._worker.drop("outcome")
        if not proposal.is_possible:
            return self.after.show_message(proposal.summary)
        row, match = self.listing.row, proposal.match

        def show(sentence: Sentence) -> None:
            if row == self.listing.row:
                tokens = match.ways[0][rewrite.name].tokens
                moved = [Target("words", 0, tokens)] if tokens else []
                is_in_place = rewrite.action == "relabel"
                self.after.draw(
                    sentence, match.domain, self.before.targets if is_in_place else moved
                )

        rewrite = self._rewrite
        work = partial(changing.outcome, self.desk.project.path, rewrite, proposal)
        return self._worker.run(Task(work, show, self._refuse, topic="outcome", is_urgent=True))

    def apply(self) -> None:
        if not (self._rewrite and self.applying.isEnabled()):
            raise EditRefused("Preview a change first, and let the preview finish.")
        lines, path = self.listing.lines, self.desk.project.path

        def done(change: Change) -> None:
            if self.desk.is_open and self.desk.project.path == path:
                self.closed.emit()
                self.desk.take(change, f"{change.description}. Ctrl+Z takes it all back.")

        self.applying.setEnabled(False)
        work = partial(reviewing.apply, path, lines.items, set(lines.unticked), self._rewrite)
        self._window.transfers.worker.run(Task(work, done, self._refuse, "Changing"))

    def _refuse(self, error: TagStudioError) -> None:
        self._describe()
        self.desk.refuse(error)


def _captioned(drawing: Drawing) -> QWidget:
    caption = row(label(drawing.accessibleName(), muted=True), margin=4)
    return holding(column(caption, drawing, spacing=0))
