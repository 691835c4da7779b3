"""The parser's probabilities for brackets, asked for only while the trees-only layout is on."""

from functools import partial

from PySide6.QtCore import QObject, Signal

from tagstudio.model.syntax import Bracket, Syntax
from tagstudio.operations import suggesting
from tagstudio.ui.corrector import Corrector


class BracketOdds(QObject):
    arrived = Signal()

    def __init__(self, corrector: Corrector, parent: QObject) -> None:
        super().__init__(parent)
        self._corrector, self._desk = corrector, corrector.desk
        self._weighed: Syntax | None = None
        self._found: dict[Bracket, float] = {}

    @property
    def found(self) -> dict[Bracket, float] | None:
        """Each bracket of the tree and each rival, the likeliest first; None until known."""
        syntax = self._desk.sentence.syntax
        return self._found if syntax and syntax == self._weighed else None

    def ask(self) -> None:
        syntax = self._desk.sentence.syntax
        if syntax and syntax.tree and self.found is None and not self._corrector.is_repairing:
            work = partial(suggesting.weigh_brackets, syntax)
            done = partial(self._take, syntax)
            self._corrector.ask("brackets", work, done, lambda error: done([]))

    def _take(self, syntax: Syntax, found: list[tuple[Bracket, float]]) -> None:
        self._weighed, self._found = syntax, dict(found)
        self.arrived.emit()
