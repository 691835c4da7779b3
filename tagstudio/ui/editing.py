"""What the keys and the mouse do to the selected word and to the sentence."""

from PySide6.QtCore import QObject

from tagstudio.model.errors import EditRefused
from tagstudio.operations import correcting
from tagstudio.operations.rendering import View
from tagstudio.store import Status
from tagstudio.ui.alternatives import Alternatives
from tagstudio.ui.annotate import AnnotateWorkspace
from tagstudio.ui.canvas import Canvas
from tagstudio.ui.parts import SUPERTAGS


class Editing(QObject):
    """Methods raise EditRefused when they do not apply; the action table shows that."""

    def __init__(self, workspace: AnnotateWorkspace) -> None:
        super().__init__(workspace)
        self._workspace, self._desk = workspace, workspace.desk
        self._corrector = workspace.corrector
        self._dependencies = workspace.tabs.canvases[View.DEPENDENCIES]
        self._unflagged: dict[str, Status] = {}  # what sentences were before they were flagged
        workspace.canvas.attached.connect(self._attach)
        workspace.picker.picked.connect(lambda canvas, *arc: canvas.attached.emit(*arc))
        self.alternatives.chosen.connect(self._choose_supertag)

    @property
    def alternatives(self) -> Alternatives:
        panel = self._workspace.sidebar.alternatives(SUPERTAGS)
        assert isinstance(panel, Alternatives)
        return panel

    @property
    def canvas_in_use(self) -> Canvas:
        workspace = self._workspace
        return workspace.canvas if workspace.pane == SUPERTAGS else workspace.tabs.front.canvas

    def step(self, rightwards: int) -> None:
        count, selection = len(self._desk.sentence.words), self._desk.selection
        step = rightwards * self._workspace.canvas.reading_direction
        if selection and selection.tokens:
            start = selection.tokens[0]
            self._desk.select(max(1, min(count, start + (step if selection.token else 0))))
        elif count:
            self._desk.select(1 if step > 0 else count)

    def select_least_certain(self) -> None:
        """Go to the least certain word without a pin; from there, to the next least."""
        desk, ranking = self._desk, self._corrector.ranking
        if not (desk.derivation and desk.sentence.syntax and ranking):
            raise EditRefused("The parser has not scored this sentence.")
        certainty = correcting.probabilities(desk.derivation, ranking)
        pinned = {pin.token for pin in desk.sentence.syntax.pins}
        tokens = [token for token in range(1, len(certainty) + 1) if token not in pinned]
        tokens.sort(key=lambda token: certainty[token - 1])
        if tokens:
            following = tokens.index(desk.token) + 1 if desk.token in tokens[:4] else 0
            desk.select(tokens[following % len(tokens)])

    def choose_ranked(self, rank: int) -> None:
        if self._desk.selected_token():
            self.alternatives.choose(rank)

    def type_supertag(self) -> None:
        if self._desk.selected_token():
            self.alternatives.notation.setFocus()

    def pick_head(self) -> None:
        desk, workspace = self._desk, self._workspace
        if desk.sentence.dependencies and workspace.is_on_dependencies:
            workspace.tabs.choose(View.DEPENDENCIES)
            workspace.picker.begin(
                self._dependencies, self._desk.selected_token(), len(desk.sentence.words)
            )
        elif desk.derivation:
            workspace.picker.begin(
                workspace.canvas, self._desk.selected_token(), len(desk.sentence.words)
            )
        else:
            raise EditRefused("This sentence has no arcs yet. Press P to parse it.")

    def release_pin(self) -> None:
        self._workspace.release(self._desk.selected_token())

    def mark(self, status: Status) -> bool:
        """Give the layers on screen a status, and say whether that was stored."""
        desk, workspace = self._desk, self._workspace
        desk.leaving.emit()
        view, syntax = desk.view, desk.sentence.syntax
        if view is None:
            return False
        if status == "accepted":
            if self._corrector.is_repairing:
                raise EditRefused("The parser is still repairing this sentence.")
            if syntax and syntax.unfinished and syntax.tree:
                raise EditRefused("This derivation is unfinished. Repair it, or flag it with F.")
            if objection := workspace.tabs.front.objection():
                raise EditRefused(objection)
        return bool(desk.change(lambda: desk.project.set_status(view, workspace.layers, status)))

    def toggle_flag(self) -> None:
        shown = self._desk.view.shown if self._desk.view else {}
        statuses = {shown[layer].status for layer in self._workspace.layers & shown.keys()}
        key = self._desk.view.id if self._desk.view else ""
        if "flagged" in statuses:
            self.mark(self._unflagged.pop(key, "in progress"))
        elif self.mark("flagged"):
            self._unflagged[key] = statuses.pop() if len(statuses) == 1 else "in progress"

    def _choose_supertag(self, notation: str) -> None:
        if token := self._desk.token:
            before = self._desk.view
            self._corrector.correct(
                lambda view, rules: correcting.choose_supertag(view, token, notation, rules)
            )
            if self._desk.view is not before:  # a mistyped supertag stays, to be put right
                self._workspace.canvas.setFocus()
                self._desk.select(token)

    def _attach(self, token: int, head: int) -> None:
        self._desk.select(token)
        self._corrector.correct(
            lambda view, rules: correcting.choose_head(view, token, head, rules)
        )
