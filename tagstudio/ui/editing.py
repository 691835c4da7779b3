"""What the keys and the mouse do to the selected word and to the sentence."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from tagstudio.model.derivation import Derivation
from tagstudio.model.errors import EditRefused
from tagstudio.model.syntax import AnyPin
from tagstudio.operations import correcting
from tagstudio.store import SentenceView, Status
from tagstudio.tag import HeadRules
from tagstudio.tag.sites import Site
from tagstudio.tag.wording import quoted
from tagstudio.ui.canvas import Canvas
from tagstudio.ui.corrector import Edit
from tagstudio.ui.parts import SUPERTAGS

if TYPE_CHECKING:
    from tagstudio.ui.window import MainWindow


def supertag_edit(token: int, notation: str) -> Edit:
    return lambda view, rules: correcting.choose_supertag(view, token, notation, rules)


def head_edit(token: int, head: int) -> Edit:
    return lambda view, rules: correcting.choose_head(view, token, head, rules)


class Editing(QObject):
    """Methods raise EditRefused when they do not apply; the action table shows that."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window, self._workspace = window, window.annotate
        self._desk, self._corrector = window.desk, window.corrector
        self._unflagged: dict[str, Status] = {}  # what sentences were before they were flagged
        self._workspace.canvas.attached.connect(self._attach)
        self._workspace.canvas.sited.connect(self._attach_at)

    @property
    def canvas_in_use(self) -> Canvas:
        workspace = self._workspace
        if workspace.tools.name:
            tool = workspace.tools.tool(workspace.tools.name)
            return tool if isinstance(tool, Canvas) else tool.findChildren(Canvas)[0]
        return workspace.canvas if workspace.pane == SUPERTAGS else workspace.tabs.front.canvas

    def derivation(self) -> Derivation:
        """Return the derivation, having made sure that it is in sight."""
        if self._desk.derivation is None:
            raise EditRefused("This sentence has no derivation yet. Press P to parse it.")
        if not self._workspace.canvas.is_wanted:
            self._window.bring_forward(SUPERTAGS)
        return self._desk.derivation

    def step(self, rightwards: int) -> None:
        count, selection = len(self._desk.sentence.words), self._desk.selection
        step = rightwards * self.canvas_in_use.reading_direction
        if selection and selection.tokens:
            start = selection.tokens[0]
            self._desk.select(max(1, min(count, start + (step if selection.token else 0))))
        elif count:
            self._desk.select(1 if step > 0 else count)

    def go_on(self) -> None:
        """Confirm the selected word's supertag and head, and select the next from the root down."""
        derivation, token, passed = self.derivation(), self._desk.token, self._corrector.passed
        if token and token not in passed:
            passed.append(token)
        following = correcting.next_to_check(derivation, passed)
        self._desk.select(following)
        self._workspace.canvas.renote()
        checked = f"{len(passed)} of {len(derivation.entries)} words checked"
        done = "Every word is checked. Press Enter to accept the sentence."
        self._window.status.message.setText(checked if following else done)

    def go_back(self) -> None:
        if not self._corrector.passed:
            raise EditRefused("No word is checked yet. Space starts at the root.")
        self._desk.select(self._corrector.passed.pop())
        self._workspace.canvas.renote()

    def pick_head(self) -> None:
        count = len(self.derivation().entries)
        self._workspace.picker.begin(self._workspace.canvas, self._desk.selected_token(), count)

    def pick_site(self) -> None:
        derivation, token = self.derivation(), self._desk.selected_token()
        canvas = self._workspace.canvas
        if not (sites := canvas.sites(token)):
            raise EditRefused(
                f"No tree has a node for {quoted(derivation, token)}. Choose its head with H."
            )
        self._workspace.picker.begin_with_sites(
            canvas, token, sites, partial(self._attach_at, token)
        )

    def release(self, pin: AnyPin) -> None:
        self._corrector.correct(lambda view, rules: correcting.release(view, pin, rules))

    def release_selected(self) -> None:
        """Release the word's pin, or else the smallest pinned bracket round the selection."""
        selection, syntax = self._desk.selection, self._desk.sentence.syntax
        tokens = {*selection.tokens} if selection else {self._desk.selected_token()}
        held = [pin for pin in syntax.all_pins if tokens <= {*pin.tokens}] if syntax else []
        if not held:
            raise EditRefused("Nothing is pinned here.")
        self.release(min(held, key=lambda pin: len(pin.tokens)))

    def release_all(self) -> None:
        def edit(view: SentenceView, rules: HeadRules) -> correcting.Correction:
            syntax = correcting.ask_for_repair(view, rules).edited
            if not syntax.all_pins:
                raise EditRefused("Nothing is pinned in this sentence.")
            freed, every = replace(syntax, pins=(), brackets=()), range(1, len(view.bare.words) + 1)
            return correcting.Correction("Release every pin", freed, touched=tuple(every))

        self._corrector.correct(edit)

    def mark(self, status: Status) -> bool:
        """Give the layers on screen a status, and say whether that was stored."""
        desk, workspace = self._desk, self._workspace
        desk.leaving.emit()
        view, layers = desk.view, workspace.layers
        syntax = desk.sentence.syntax if "syntax" in layers else None
        if view is None:
            return False
        if status == "accepted":
            if self._corrector.is_repairing:
                raise EditRefused("The parser is still repairing this sentence.")
            if syntax and syntax.unfinished and syntax.tree:
                raise EditRefused("This analysis is unfinished. Repair it, or flag it with F.")
            if objection := workspace.tabs.front.objection():
                raise EditRefused(objection)
        if not desk.change(lambda: desk.project.set_status(view, layers, status)):
            return False
        is_news = syntax and not syntax.unfinished and view.shown["syntax"].status != status
        if status == "accepted" and is_news and desk.derivation:
            self._corrector.learn(desk.derivation)
        return True

    def toggle_flag(self) -> None:
        shown = self._desk.view.shown if self._desk.view else {}
        statuses = {shown[layer].status for layer in self._workspace.layers & shown.keys()}
        key = self._desk.view.id if self._desk.view else ""
        blanks = self._desk.view.flagged_blanks if self._desk.view else set()
        if "flagged" in statuses or blanks & self._workspace.layers:
            self.mark(self._unflagged.pop(key, "in progress"))
        elif self.mark("flagged"):
            self._unflagged[key] = statuses.pop() if len(statuses) == 1 else "in progress"

    def _attach(self, token: int, head: int) -> None:
        self._desk.select(token)
        self._corrector.correct(head_edit(token, head))

    def _attach_at(self, token: int, site: Site) -> None:
        self._desk.select(token)
        self._corrector.correct(
            lambda view, rules: correcting.choose_site(view, token, site.head, site.address, rules)
        )
