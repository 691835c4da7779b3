"""The parser's probabilities for brackets, asked for only while the trees-only layout is on."""

from functools import partial

from PySide6.QtCore import QObject, Signal

from tagstudio.model.errors import TagStudioError
from tagstudio.model.syntax import Bracket, Syntax
from tagstudio.operations import suggesting
from tagstudio.ui.corrector import Corrector
from tagstudio.ui.worker import Task


class BracketOdds(QObject):
    arrived = Signal()

    def __init__(self, corrector: Corrector, parent: QObject) -> None:
        super().__init__(parent)
        self._corrector, self._desk = corrector, corrector.desk
        self._weighed: Syntax | None = None
        self._found: dict[Bracket, float] = {}
        self._is_asking = False
        self.excuse = ""  # why the parser has no answer

    @property
    def found(self) -> dict[Bracket, float] | None:
        """Each bracket of the tree and each rival, the likeliest first; None until known."""
        syntax = self._desk.sentence.syntax
        return self._found if syntax and syntax == self._weighed else None

    def ask(self) -> None:
        syntax = self._desk.sentence.syntax
        is_busy = self._is_asking or self._corrector.is_repairing
        if syntax and syntax.tree and self._desk.derivation and not is_busy and self.found is None:
            self._is_asking = True
            work = partial(suggesting.weigh_brackets, syntax)
            done, failed = partial(self._take, syntax, ""), partial(self._fail, syntax)
            self._corrector.worker.run(Task(work, done, failed))

    def _take(self, syntax: Syntax, excuse: str, found: list[tuple[Bracket, float]]) -> None:
        self._is_asking, self._weighed, self._found, self.excuse = (
            False,
            syntax,
            dict(found),
            excuse,
        )
        self.arrived.emit()

    def _fail(self, syntax: Syntax, error: TagStudioError) -> None:
        self._take(syntax, "The parser has no alternatives to this tree.", [])
