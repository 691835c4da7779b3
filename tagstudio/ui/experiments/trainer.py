"""Running a training in its own process, and saying how it ended."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from tagstudio.drawing import Ink
from tagstudio.model.errors import Cancelled, TagStudioError
from tagstudio.operations import adapting, models
from tagstudio.operations.adapting import Lesson, TooFewCorrections, is_same_project
from tagstudio.operations.models import ModelCard
from tagstudio.operations.output import counted
from tagstudio.operations.refreshing import refresh_proposals
from tagstudio.operations.training import train_parser
from tagstudio.operations.training_runs import Run, TrainingRequest
from tagstudio.ui.experiments.greeting import OFFERED
from tagstudio.ui.worker import Task, Worker

if TYPE_CHECKING:
    from tagstudio.ui.window import MainWindow


class Trainer(QObject):
    changed = Signal(str)  # a run has begun or ended, or the project's model is another: which

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window, self._desk, self._say = window, window.desk, window.notice.say
        self.worker = Worker(self)
        self.running: Path | None = None  # the folder that is being trained into
        self._is_stopping = False
        window.status.add_job(self.worker)

    def learn(self, imported: bool = False) -> None:
        self.check_idle()
        self._desk.leaving.emit()
        work = partial(adapting.plan_lesson, self._desk.project.path, imported)
        self.worker.run(Task(work, self._start, self._failed, "Reading the corrections"))

    def train(self, request: TrainingRequest) -> None:
        self.check_idle()
        self._start(request)

    def check_idle(self) -> None:
        if self.worker.current:
            raise TagStudioError("A training is under way. Wait for it, or stop it first.")

    def stop(self) -> None:
        """Stop after this step. Asked twice, as during a download, stop at once."""
        if self._is_stopping:
            self._failed(Cancelled("Cancelled."))
        elif self.worker.current:
            self._is_stopping = True
            self.worker.cancel()

    def _start(self, request: TrainingRequest) -> None:
        self.running = request.folder
        self._window.notice.hide()
        self._window.preferences.set(OFFERED, [])
        if request.rival:
            work = partial(adapting.take_lesson, request)
            self.worker.run(Task(work, self._learnt, self._failed, "Learning"))
        else:
            done = partial(self._trained, request.folder)
            self.worker.run(Task(partial(train_parser, request), done, self._failed, "Training"))
        self.changed.emit(str(request.folder))

    def _end(self) -> None:
        folder, self.running, self._is_stopping = self.running, None, False
        self.worker.stop()  # its process holds hundreds of megabytes
        self.worker.changed.emit()
        self.changed.emit(str(folder or ""))

    def _failed(self, error: TagStudioError) -> None:
        folder = self.running
        self._end()
        if isinstance(error, TooFewCorrections):
            more = [("Include imported", partial(self.learn, True))] * error.imported_would_do
            self._say(str(error), Ink.DOUBT, more)
        elif isinstance(error, Cancelled):
            is_kept = bool(folder and Run(folder).is_unfinished)
            self._say("Stopped." + " You can resume it in Experiments." * is_kept, Ink.SELECTION)
        else:
            self._say(str(error))

    def _trained(self, folder: Path, scores: models.Scores) -> None:
        self._end()
        card = models.card_of(str(folder))
        said = f"{card.name} is trained. On held-out sentences: {card.headline}."
        self._say(said, Ink.SELECTION, [("Use it in this project", partial(self.use, card))])

    def _learnt(self, lesson: Lesson) -> None:
        is_open = self._desk.is_open and is_same_project(self._desk.project.path, lesson.project)
        if is_open and not lesson.is_worse:
            self._window.corrector.use_model(lesson.card.location)
        self._end()
        if lesson.is_worse:
            anyway = [("Use it anyway", partial(self.use, lesson.card))] * is_open
            self._say(str(lesson), Ink.DOUBT, anyway)
        else:
            self._say(str(lesson), Ink.SELECTION)
            self.refresh(lesson.project, f"{lesson} ")

    def use(self, card: ModelCard) -> None:
        with self._desk.attempt():
            models.use_model(self._desk.project.path, card)
            self._window.corrector.use_model(self._window.corrector.model)
            self.changed.emit(card.location)
            said = f"This project now uses {card.name}."
            self._say(said, Ink.SELECTION, [("Refresh the proposals", self.refresh)])

    def refresh(self, project: Path | None = None, preface: str = "") -> None:
        def done(count: int) -> None:
            self._desk.refresh()
            said = f"Refreshed the proposals for {counted(count, 'sentence')}."
            self._say(preface + said, Ink.SELECTION)

        def failed(error: TagStudioError) -> None:
            self._desk.refresh()
            self._say(str(error), Ink.SELECTION if isinstance(error, Cancelled) else Ink.PROBLEM)

        work = partial(refresh_proposals, project or self._desk.project.path)
        self._window.transfers.parsing.run(Task(work, done, failed, "Refreshing proposals"))
