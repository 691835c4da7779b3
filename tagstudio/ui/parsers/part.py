"""The Errors page and its commands."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from tagstudio.ui.parts import Command, Part, page_command

if TYPE_CHECKING:
    from tagstudio.ui.parsers.page import ErrorsPage
    from tagstudio.ui.window import MainWindow

_NAME = "Errors"
_VIEWS = ("trees", "derivations", "roles or dependencies", "head scores", "supertag scores")


def _build(window: MainWindow) -> ErrorsPage:
    from tagstudio.ui.parsers.page import ErrorsPage

    return ErrorsPage(window)


_command = partial(page_command, "Parsers", _NAME, needs="sentence")


def _view(index: int, text: str) -> Command:
    def show(page: ErrorsPage) -> None:
        page.inspector.tabs.setCurrentIndex(index)

    command = _command(text, str(index + 1), show, starts_group=not index)
    return replace(command, is_tag=not text.endswith(("trees", "dependencies")))


# fmt: off
_COMMANDS = {
    "parse": _command("Parse everything with the bundled parser", "P", lambda p: p.parse()),
    "attach": _command("Attach another parser's output…", "A", lambda p: p.choose_and_attach()),
    "next table": _command("Next report", "T", lambda p: p.reports.step_table(1), True),
    "previous table": _command("Previous report", "Shift+T", lambda p: p.reports.step_table(-1)),
    "next row": _command("Next row of the report", "Right",
                         lambda p: p.reports.choose_row(p.reports.rows.currentIndex() + 1)),
    "previous row": _command("Previous row of the report", "Left",
                             lambda p: p.reports.choose_row(p.reports.rows.currentIndex() - 1)),
    "next": _command("Next sentence of the row", "Down", lambda p: p.reports.step_sentence(1)),
    "previous": _command("Previous sentence of the row", "Up",
                         lambda p: p.reports.step_sentence(-1)),
    "open": _command("Correct this sentence", "Return Enter", lambda p: p.reports.opened.emit()),
    **{name: _view(index, f"Show the {name}") for index, name in enumerate(_VIEWS)},
    "why": _view(len(_VIEWS), "Why not the gold analysis?"),
    "figure": _command("Export the report as a figure…", "X",
                       lambda p: p.export(p.reports.exhibit, ".svg"), True),
    "table": _command("Export the report as CSV…", "Shift+X",
                      lambda p: p.export(p.reports.exhibit, ".csv")),
    "sentence figure": _command("Export the sentence's view as a figure…", "V",
                                lambda p: p.export(p.inspector.exhibit, ".svg")),
    "sentence table": _command("Export the sentence's scores as CSV…", "Shift+V",
                               lambda p: p.export(p.inspector.exhibit, ".csv")),
}
# fmt: on
PART = Part(
    {f"parsers {name}": each for name, each in _COMMANDS.items()},
    pages={"Parsers": {_NAME: _build}},
)
