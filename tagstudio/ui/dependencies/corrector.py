"""Storing edits of dependencies, and asking the parser's process for repairs and ranked heads."""

from functools import partial

from PySide6.QtCore import QObject, Signal

from tagstudio.drawing import Notes
from tagstudio.model.dependencies import Dependencies
from tagstudio.model.dependency_pins import conflicting
from tagstudio.model.errors import TagStudioError
from tagstudio.operations import dependencies, dependency_parsing
from tagstudio.operations.dependencies import Amendment
from tagstudio.operations.dependency_parsing import Ranking
from tagstudio.ui.corrector import Corrector
from tagstudio.ui.repairs import Repair, Repairs


class ArcCorrector(QObject):
    """Its attributes describe the sentence on the desk."""

    noted = Signal()  # a ranking or a repair has arrived

    def __init__(self, corrector: Corrector) -> None:
        super().__init__(corrector)
        self._corrector, self.desk = corrector, corrector.desk
        self.failure = ""  # why the parser gave no ranking
        self._ranking: Ranking = []
        self._ranked: object = None  # the words and pins that it holds for
        self._repaired: tuple[Dependencies | None, list[int]] = None, []
        self._repairs = Repairs(self.desk, corrector.worker, "dependencies")

    @property
    def current(self) -> Dependencies:
        assert self.desk.view, "these commands need a sentence"
        return dependencies.editable(self.desk.view)

    @property
    def is_repairing(self) -> bool:
        return self._repairs.is_under_way

    @property
    def ranking(self) -> Ranking:
        return self._ranking if self._ranked == self._question else []

    @property
    def _question(self) -> object:
        sentence = self.desk.sentence
        return sentence.words, sentence.dependencies.pins if sentence.dependencies else ()

    def certainty(self) -> list[float]:
        """Return how likely the parser finds each word's head; 0 if that is not ranked."""
        pairs = zip(self.current.heads, self.ranking, strict=False)
        return [sum(share for its, _, share in ranked if its == head) for head, ranked in pairs]

    def notes(self) -> Notes:
        current, (repaired, changed) = self.current, self._repaired
        pinned = [pin.token for pin in current.pins]
        shares = enumerate(self.certainty() if current.is_guess else (), 1)
        doubts = [None if word in pinned else share for word, share in shares]
        return Notes(doubts, pinned, changed if repaired == current else (), conflicting(current))

    def amend(self, amendment: Amendment, insists: bool = False) -> bool:
        """Store an edit, and say whether that worked. `insists` repairs even if that is off."""
        desk, view = self.desk, self.desk.view
        assert view, "these commands need a sentence"
        selection = desk.selection
        self._repairs.forget(view)
        change = desk.change(lambda: dependencies.store(desk.project, view, amendment))
        if not (change and change.view):
            return False
        desk.select(selection)
        if amendment.to_repair and (insists or self._corrector.repairs):
            tree = view.sentence.syntax.tree if view.sentence.syntax else None
            is_checked = bool(tree) and view.shown["syntax"].kind != "proposed"
            work = partial(dependency_parsing.repair, amendment.to_repair, tree, is_checked)
            done, failed = partial(self._take_repair, amendment), partial(self._fail, insists)
            self._repairs.start(view, change, work, done, failed)
        return True

    def rank(self) -> None:
        """Ask about the sentence shown. Those passed over meanwhile are never asked about."""
        if self.desk.sentence.words and self._ranked != self._question:
            take = partial(self._take_ranking, self._question)
            work = partial(dependency_parsing.rank_heads, self.current)
            self._corrector.ask("heads", work, take, lambda error: take([], str(error)))

    def _take_ranking(self, question: object, ranking: Ranking, failure: str = "") -> None:
        self._ranking, self._ranked, self.failure = ranking, question, failure
        self._corrector.ready |= not failure
        self.noted.emit()

    def _take_repair(self, asked: Amendment, repair: Repair, repaired: Dependencies) -> None:
        changed = dependencies.differing(asked.edited, repaired)
        self._repaired = repaired, changed
        if changed:
            self._repairs.store(repair, repaired, len(changed))

    def _fail(self, was_asked: bool, _: Repair, error: TagStudioError) -> None:
        """The edit stands without its repair."""
        if was_asked:
            self.desk.refuse(error)
