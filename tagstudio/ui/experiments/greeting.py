"""What is said of models when a project is opened."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from tagstudio.drawing import Ink
from tagstudio.operations import models
from tagstudio.operations.training_runs import Run

if TYPE_CHECKING:
    from tagstudio.ui.window import MainWindow

OFFERED = "offered runs"  # a preference: those that the user has been told of


def greet(window: MainWindow) -> None:
    """Say if the project's model cannot be used, or else if a training was cut short."""
    show = partial(window.bring_forward, "Models")
    if window.corrector.model and (objection := models.card_of(window.corrector.model).objection):
        choices = [("Use the default model", partial(_use_default, window)), ("Choose…", show)]
        window.notice.say(f"This project cannot use its model. {objection}", Ink.DOUBT, choices)
        return
    offered = window.preferences.get(OFFERED, [])
    for run in map(Run, models.own_folder().glob("*")):
        if run.is_unfinished and run.folder.name not in offered and run.is_idle:
            window.preferences.set(OFFERED, [*offered, run.folder.name])
            said = f"The training of {run.folder.name} did not finish."
            window.notice.say(said, Ink.DOUBT, [("Resume it", partial(_resume, window, run))])
            return


def _use_default(window: MainWindow) -> None:
    with window.desk.attempt():
        window.corrector.use_model(None)
        window.desk.listed.emit()
        window.notice.say(f"This project now uses {models.default_model()}.", Ink.SELECTION)


def _resume(window: MainWindow, run: Run) -> None:
    window.bring_forward("Models")
    with window.desk.attempt():
        window.page("Models").trainer.train(run.request())
