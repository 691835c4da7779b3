"""The Models page and its commands."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from tagstudio.ui.parts import Command, Part

if TYPE_CHECKING:
    from tagstudio.ui.experiments.page import ModelsPage
    from tagstudio.ui.window import MainWindow

_NAME = "Models"


def _build(window: MainWindow) -> ModelsPage:
    from tagstudio.ui.experiments.page import ModelsPage

    return ModelsPage(window)


def _greet(window: MainWindow) -> None:
    from tagstudio.ui.experiments.greeting import greet

    greet(window)


def _command(
    text: str, keys: str, run: Callable[[ModelsPage], object], starts_group: bool = False
) -> Command:

    return Command(
        _NAME, text, keys, lambda w: run(w.page(_NAME)), "project", "", starts_group, scope=_NAME
    )


_COMMANDS = {
    "learn": _command("Learn from my corrections", "L", lambda e: e.trainer.learn()),
    "train": _command("Train a model…", "T", lambda e: e.ask_to_train()),
    "stop": _command("Stop the training", "S", lambda e: e.trainer.stop()),
    "resume": _command("Resume the training", "R", lambda e: e.resume()),
    "use": _command("Use this model", "Return Enter", lambda e: e.trainer.use(e.card), True),
    "refresh": _command("Refresh the proposals", "P", lambda e: e.trainer.refresh()),
    "add": _command("Add a model's folder…", "A", lambda e: e.choose_folder()),
    "remove": _command("Remove this model", "Del Backspace", lambda e: e.ask_to_remove()),
    "next": _command("Next model", "Down", lambda e: e.listing.step(1), True),
    "previous": _command("Previous model", "Up", lambda e: e.listing.step(-1)),
}
PART = Part(
    {f"experiments {name}": command for name, command in _COMMANDS.items()},
    pages={"Experiments": {_NAME: _build}},
    greetings=[_greet],
)
