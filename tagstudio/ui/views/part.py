"""A page for the parsers' views, one for each experiment, and the commands that they share."""

from __future__ import annotations

import sys
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, cast

from tagstudio.plugin import ViewSpec
from tagstudio.plugin.discovery import views
from tagstudio.ui.parts import Command, Part

if TYPE_CHECKING:
    from tagstudio.ui.tabbed import Tabbed
    from tagstudio.ui.views.page import ViewPage
    from tagstudio.ui.window import MainWindow

SCOPE = "Step by step"


def _build(specs: Sequence[ViewSpec], window: MainWindow) -> ViewPage:
    from tagstudio.ui.views.page import ViewPage

    return ViewPage(specs, window)


def _command(text: str, keys: str, run: Callable[[ViewPage], object], **more: bool) -> Command:
    def act(window: MainWindow) -> None:
        run(cast("ViewPage", cast("Tabbed", window.workspace(window.workspaces.name)).front))

    return Command(f"Parsers/{SCOPE}", text, keys, act, "project", "", scope=SCOPE, **more)


# fmt: off
_COMMANDS = {
    "on": _command("Next step", "Right", lambda p: p.player.go(p.player.step + 1), repeats=True),
    "back": _command("Previous step", "Left", lambda p: p.player.go(p.player.step - 1),
                     repeats=True),
    "first": _command("First step", "Home", lambda p: p.player.go(0)),
    "last": _command("Last step", "End", lambda p: p.player.go(sys.maxsize)),
    "next": _command("Choose the next thing drawn", "N",
                     lambda p: p.player.choose_next(1, p.player.canvas),
                     starts_group=True, repeats=True),
    "previous": _command("Choose the previous thing drawn", "Shift+N",
                         lambda p: p.player.choose_next(-1, p.player.canvas), repeats=True),
    "next detail": _command("Choose the next detail", "D",
                            lambda p: p.player.choose_next(1, p.player.details), repeats=True),
    "previous detail": _command("Choose the previous detail", "Shift+D",
                                lambda p: p.player.choose_next(-1, p.player.details), repeats=True),
    "act": _command("Do what is offered for it", "Return Enter", lambda p: p.player.act()),
    "stop": _command("Stop, or choose nothing", "Esc", lambda p: p.stop()),
    "view": _command("Next parser", "V", lambda p: p.choose_number(p.chooser.currentIndex() + 1),
                     starts_group=True),
    "run": _command("Run", "Ctrl+Return", lambda p: p.run()),
    "adopt": _command("Adopt this parse, and correct it", "A", lambda p: p.adopt()),
    "figure": _command("Export this step as a figure…", "X", lambda p: p.export(".svg"),
                       starts_group=True),
    "table": _command("Export as CSV…", "Shift+X", lambda p: p.export(".csv")),
}
# fmt: on
_SPECS = sorted(views().values(), key=lambda spec: spec.title)
_OF_PARSERS = [spec for spec in _SPECS if spec.parser]
PART = Part(
    {f"views {name}": command for name, command in _COMMANDS.items()},
    pages={
        "Parsers": {SCOPE: partial(_build, _OF_PARSERS)} if _OF_PARSERS else {},
        "Experiments": {spec.title: partial(_build, [spec]) for spec in _SPECS if not spec.parser},
    },
)
