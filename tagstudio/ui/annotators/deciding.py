"""The adjudication in hand: its case, its choices so far, and taking them back."""

from functools import partial

from PySide6.QtCore import QObject, Signal

from tagstudio.analysis.disputes import Dispute
from tagstudio.model.errors import EditRefused
from tagstudio.operations import adjudicating
from tagstudio.operations.adjudicating import Case
from tagstudio.ui.desk import Desk
from tagstudio.ui.worker import Task, Worker


class Deciding(QObject):
    opened = Signal()  # another dispute, or none
    changed = Signal()

    def __init__(self, parent: QObject, desk: Desk) -> None:
        super().__init__(parent)
        self._desk, self._worker = desk, Worker(self)
        self.case: Case | None = None
        self.steps: list[Dispute] = []  # the last is the present; none while graphs are paired

    @property
    def dispute(self) -> Dispute:
        if not self.steps:
            raise EditRefused("There are no two analyses here to adjudicate.")
        return self.steps[-1]

    def open(self, case: Case | None) -> None:
        self.case, self.steps = case, []
        if case:
            draft = adjudicating.draft_of(self._desk.project, case)
            work = partial(adjudicating.open_case, case, self._desk.rules, draft)
            if case.layer == "graph":  # Smatch takes a second to load
                self._worker.run(
                    Task(work, partial(self._begin, case), self._desk.refuse, topic="case")
                )
            else:
                self.steps = [work()]
        self.opened.emit()

    def _begin(self, case: Case, dispute: Dispute) -> None:
        if case is self.case:
            self.steps = [dispute]
            self.opened.emit()

    def step_to(self, dispute: Dispute) -> None:
        self._keep([*self.steps, dispute])

    def step_back(self) -> None:
        if len(self.steps) < 2:
            raise EditRefused("There is no choice to take back. Del starts this sentence again.")
        self._keep(self.steps[:-1])

    def _keep(self, steps: list[Dispute]) -> None:
        assert self.case, "a dispute has a case"
        self._desk.leaving.emit()
        adjudicating.keep_draft(self._desk.project, self.case, steps[-1])
        self.steps = steps
        self.changed.emit()

    def accept(self) -> bool:
        dispute, case, project = self.dispute, self.case, self._desk.project
        assert case, "a dispute has a case"
        return bool(self._desk.change(lambda: adjudicating.accept(project, case, dispute)))

    def hand_over(self) -> None:
        dispute, case, project = self.dispute, self.case, self._desk.project
        assert case, "a dispute has a case"
        if change := adjudicating.hand_over(project, case, dispute):
            self._desk.take(change, change.description)
