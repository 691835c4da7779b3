"""The Side by side page and its commands."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from tagstudio.ui.parts import Part, page_command

if TYPE_CHECKING:
    from tagstudio.ui.contrast.page import ContrastPage
    from tagstudio.ui.window import MainWindow

_NAME = "Side by side"


def _build(window: MainWindow) -> ContrastPage:
    from tagstudio.ui.contrast.page import ContrastPage

    return ContrastPage(window)


_command = partial(page_command, "Parsers", _NAME, needs="sentence")

# fmt: off
_COMMANDS = {
    "parsers": _command("Choose the parsers…", "P", lambda p: p.parsers.showMenu()),
    "view": _command("Trees, derivations or dependencies", "V",
                     lambda p: p.choose_view(p.views.currentIndex() + 1)),
    "next": _command("Next result", "Right", lambda p: p.step(1), True),
    "previous": _command("Previous result", "Left", lambda p: p.step(-1)),
    "adopt": _command("Adopt this result, and correct it", "A", lambda p: p.adopt()),
    "propose": _command("Propose with this parser for every sentence", "Shift+A",
                        lambda p: p.propose()),
    "survey": _command("Compare on all sentences", "R", lambda p: p.run_survey(), True),
    "stop": _command("Stop comparing", "Esc", lambda p: p.surveyor.worker.cancel()),
    "next disputed": _command("Next disputed sentence", "N", lambda p: p.next_disputed(1)),
    "previous disputed": _command("Previous disputed sentence", "Shift+N",
                                  lambda p: p.next_disputed(-1)),
    "figure": _command("Export the parses as a figure…", "X", lambda p: p.export(".svg"), True),
    "table": _command("Export the agreement as CSV…", "Shift+X", lambda p: p.export(".csv")),
}
# fmt: on
PART = Part(
    {f"contrast {name}": command for name, command in _COMMANDS.items()},
    pages={"Parsers": {_NAME: _build}},
)
