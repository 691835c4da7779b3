"""The Adjudication tab: two analyses side by side, and a result that takes from both."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QComboBox, QStackedWidget, QToolButton, QWidget

from tagstudio.analysis.disputes import LEFT, RIGHT
from tagstudio.model.errors import EditRefused
from tagstudio.model.sentence import LAYERS, Layer
from tagstudio.operations import adjudicating
from tagstudio.operations.adjudicating import Case
from tagstudio.operations.rendering import View
from tagstudio.ui.annotators.cuts import Cuts
from tagstudio.ui.annotators.deciding import Deciding
from tagstudio.ui.annotators.panes import Panes
from tagstudio.ui.annotators.queue import Queue
from tagstudio.ui.annotators.retouching import Retouching
from tagstudio.ui.canvas import Canvas
from tagstudio.ui.pages import Follower
from tagstudio.ui.tools import command_button
from tagstudio.ui.widgets import ElidedLabel, column, label, named, row

if TYPE_CHECKING:
    from tagstudio.ui.window import MainWindow

_ALONE = "This sentence has no two analyses to adjudicate. PgDown goes to the next disagreement."
_DONE = (
    "No disagreement is left to adjudicate. Assign some sentences to two annotators to get more."
)
_BLIND = "You are annotating blind, so other people's work is hidden."


class AdjudicationTab(Follower):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window.desk)
        self._window, self.queue = window, Queue(self, window.desk)
        self.deciding = Deciding(self, window.desk)
        self._layer: Layer | None = None
        self._names: Sequence[str] = ()
        self._shows_supertags = False
        self.layer, self.remaining = named(QComboBox(), "Layer"), label(muted=True)
        self.sides = [named(QComboBox(), name) for name in ("Left annotator", "Right annotator")]
        self.text, self.empty = ElidedLabel(), named(Canvas(), "What to do next")
        self.cuts = Cuts(window.desk)
        self._lay_out()
        self.retouching = Retouching(self.desk, self.deciding, self.panes.result)
        self.deciding.opened.connect(self._show_case)
        self.deciding.changed.connect(lambda: self._show(self.panes.differences.current, True))
        self.panes.differences.chosen.connect(lambda: self._draw(keep_view=True))
        self.panes.differences.doubleClicked.connect(lambda cell: self._take_column(cell.column()))
        self.panes.resized.timeout.connect(lambda: self._draw(keep_view=False))
        self.queue.changed.connect(self._count)
        self.queue.arrived.connect(self._find_work)
        self.layer.activated.connect(lambda: self.choose(LAYERS[self.layer.currentData()]))
        for box in self.sides:
            box.activated.connect(lambda: self.choose(self._layer, self._chosen_names()))
        canvases = [pane.canvas for pane in self.panes.all]
        window.keys.listen(self.panes.differences, self.empty, self.cuts.ways, *canvases)

    def _lay_out(self) -> None:
        def tool(name: str, text: str) -> QToolButton:
            action = self._window.commands[f"adjudicate {name}"]
            return command_button(action, text, shows_key=text.isalpha())

        for box in (self.layer, *self.sides):
            box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
            box.setMaximumWidth(200)
        headings = [
            (box, ElidedLabel(), tool(side, f"Take ({key})"), tool(f"{side} rest", "Take the rest"))
            for box, side, key in zip(self.sides, ("left", "right"), "←→", strict=True)
        ]
        self.panes = Panes(headings, [tool("label", "Relabel"), tool("edit", "Edit")])
        self._pages = QStackedWidget()
        for page in (self.empty, self.panes, self.cuts):
            self._pages.addWidget(page)
        steps = tool("previous", "‹"), self.remaining, tool("next", "›"), tool("accept", "Accept")
        self.setLayout(column(row(self.layer, self.text, *steps, margin=5), self._pages, spacing=0))

    def choose(self, layer: Layer | None, names: Sequence[str] = ()) -> None:
        """Prefer this layer and these annotators, wherever a sentence has them."""
        self._layer, self._names = layer, names or self._names
        self.catch_up()

    def _chosen_names(self) -> list[str]:
        return [box.currentText() for box in self.sides]

    def refresh(self) -> None:
        view, case = self.desk.view, None
        self.text.setText(f" {view.bare}" if view else "")
        if view and not view.dissenters and not self.desk.project.is_blind():
            layers = [self._layer, *self.queue.layers_of(view.number)]
            case = adjudicating.case_of(view, self.desk.rules, layers, self._names)
        if case is None or case != self.deciding.case:
            self.deciding.open(case)

    def _turn_to(self, page: QWidget, focus: QWidget) -> None:
        is_new = self._pages.currentWidget() is not page
        had_focus = self.isAncestorOf(self.window().focusWidget())
        self._pages.setCurrentWidget(page)
        self.setFocusProxy(focus)
        if had_focus and (is_new or any(box.hasFocus() for box in (self.layer, *self.sides))):
            focus.setFocus()

    def _show_case(self) -> None:
        case, view = self.deciding.case, self.desk.view
        self.layer.setVisible(case is not None)
        if case and self.deciding.steps:
            self._turn_to(self.panes, self.panes.result.canvas)
            self._offer(case)
            self._show(next(iter(self.deciding.dispute.undecided), 0), keep_view=False)
        elif view and view.dissenters and not self.desk.project.is_blind():
            self.cuts.show_cuts(view)
            self._turn_to(self.cuts, self.cuts.ways)
        else:
            self._turn_to(self.empty, self.empty)
            self._count()

    def _offer(self, case: Case) -> None:
        self.layer.clear()
        for layer in adjudicating.contested(case.view):
            self.layer.addItem(layer.title(), LAYERS.index(layer))
        self.layer.setCurrentText(case.layer.title())
        for box, name in zip(self.sides, case.names, strict=True):
            box.clear()
            box.addItems(case.authors)
            box.setCurrentIndex(case.authors.index(name))

    def _count(self) -> None:
        self.remaining.setText(self.queue.summary())
        if self.desk.is_open and self.desk.project.is_blind():
            self.empty.show_message(_BLIND)
        elif self.deciding.case:
            self.empty.show_message("Pairing the nodes…")
        else:
            self.empty.show_message(_DONE if self.queue.entries == [] else _ALONE)

    def _show(self, current: int, keep_view: bool) -> None:
        case, dispute = self.deciding.case, self.deciding.dispute
        assert case, "a dispute has a case"
        self.panes.list_differences(dispute, case.names, current)
        self.panes.state.setText(f" {adjudicating.state_of(case, dispute)}")
        self.panes.result.canvas.can_attach = case.layer == "dependencies"
        self._draw(keep_view)

    def _draw(self, keep_view: bool) -> None:
        if (case := self.deciding.case) and self.deciding.steps:
            is_tag = self._shows_supertags and case.layer == "syntax"
            view = View.SUPERTAGS if is_tag else View.of(case.layer)
            self.panes.draw(self.deciding.dispute, view, self.desk.rules, keep_view)

    def _find_work(self) -> None:
        if self._pages.currentWidget() is self.empty and not self.deciding.case:
            self.step(1)

    def _take_column(self, column: int) -> None:
        if column > 1:
            self._window.commands[f"adjudicate {'left' if column == 2 else 'right'}"].trigger()

    def step_difference(self, by: int) -> None:
        is_cut = self._pages.currentWidget() is self.cuts
        (self.cuts.ways if is_cut else self.panes.differences).step(by)

    def take(self, side: int, rest: bool = False) -> None:
        """Decide the current difference, or all the undecided, and go on to the next."""
        before, current = self.deciding.dispute, self.panes.differences.current
        if not before.differences:
            raise EditRefused("These two analyses agree. Press Enter to accept the result.")
        wanted = before.undecided if rest else [current]
        self.deciding.step_to(after := before.taking(wanted, side))
        swept = (i for i in range(len(after.differences)) if after.side_of(i) != before.side_of(i))
        if others := [str(index + 1) for index in swept if index not in wanted]:
            message = f"To keep the result valid, that also decided {', '.join(others)}."
            self._window.status.message.setText(message)
        if undecided := after.undecided:
            self.panes.differences.selectRow(
                next((i for i in undecided if i > current), undecided[0])
            )

    def take_back(self) -> None:
        before = self.deciding.dispute.decided
        self.deciding.step_back()
        if reopened := before - self.deciding.dispute.decided:
            self.panes.differences.selectRow(min(reopened))

    def start_again(self) -> None:
        self.deciding.step_to(self.deciding.dispute.afresh())
        self.panes.differences.selectRow(0)

    def accept(self) -> None:
        entry = self._entry()
        is_cut = self._pages.currentWidget() is self.cuts
        if self.cuts.settle() if is_cut else self.deciding.accept():
            self.queue.drop(entry)
            if self.queue.entries and not is_cut:
                self._go(self.queue.beside(entry, 1))

    def step(self, by: int) -> None:
        if (entry := self.queue.beside(self._entry(), by)) is None:
            raise EditRefused(_DONE if self.queue.entries == [] else self.queue.summary())
        self._go(entry)

    def _entry(self) -> tuple[int, Layer | None]:
        case, view = self.deciding.case, self.desk.view
        return view.number if view else 0, case.layer if case else None

    def _go(self, entry: tuple[int, Layer | None] | None) -> None:
        if entry:
            self._layer, self._names = entry[1], ()
            self.desk.go(entry[0])

    def next_annotator(self) -> None:
        case = self.deciding.case
        others = [name for name in case.authors if name != case.names[LEFT]] if case else []
        if not case or len(others) < 2:
            raise EditRefused("Nobody else has analysed this sentence.")
        following = others[(others.index(case.names[RIGHT]) + 1) % len(others)]
        self.choose(case.layer, (case.names[LEFT], following))

    def toggle_supertags(self) -> None:
        self._shows_supertags = not self._shows_supertags
        self._draw(keep_view=False)

    def edit(self) -> None:
        """Open the result in Annotate, with all its tools."""
        self.deciding.hand_over()
        if case := self.deciding.case:
            self._window.show_tab(View.of(case.layer))
