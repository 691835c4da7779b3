"""The Agreement, Adjudication and Progress tabs, the History panel, and their commands."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from tagstudio.model.errors import EditRefused
from tagstudio.ui.parts import Command, Part, page_command

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget

    from tagstudio.ui.window import MainWindow

_MINE = "is:mine"
_LEFT, _RIGHT = 0, 1


def _agreement(window: MainWindow) -> QWidget:
    from tagstudio.ui.annotators.agreement import AgreementTab

    return AgreementTab(window)


def _adjudication(window: MainWindow) -> QWidget:
    from tagstudio.ui.annotators.adjudication import AdjudicationTab

    return AdjudicationTab(window)


def _progress(window: MainWindow) -> QWidget:
    from tagstudio.ui.annotators.progress import ProgressTab

    return ProgressTab(window)


def _history(window: MainWindow) -> QWidget:
    from tagstudio.ui.annotators.history import History

    return History(window.desk)


def _assign(window: MainWindow) -> None:
    from tagstudio.ui.annotators.assigning import AssignDialog

    AssignDialog(window).open()


def _toggle_mine(window: MainWindow) -> None:
    """List only the annotator's sentences, from the first that is not done, or all again."""
    project, field = window.desk.project, window.sentences.filter
    if _MINE in field.text():
        return field.setText(field.text().replace(_MINE, "").strip())
    mine = project.assignments(project.annotator)
    if not mine:
        raise EditRefused(
            f"No sentences are assigned to {project.annotator}. If that is not you, "
            "choose File ▸ Team ▸ Your name."
        )
    field.setText(f"{_MINE} {field.text()}".strip())
    return window.desk.go(min(mine, key=lambda each: each.status == "accepted").number)


def _commands(
    tab: str, prefix: str, rows: dict[str, tuple[str, str, Callable[[Any], object]]]
) -> dict[str, Command]:
    """Make a tab's commands from each one's text, its keys, and what it does with the tab."""
    return {f"{prefix} {name}": page_command("Review", tab, *row) for name, row in rows.items()}


# fmt: off
_COMMANDS = {
    "assign": Command("Review/Annotators", "Assign sentences…", "", _assign, "project"),
    "my sentences": Command("Review/Annotators", "Only my sentences, or all", "Ctrl+Shift+M",
                            _toggle_mine, "project"),
    **_commands("Agreement", "agreement", {
        "next": ("Next sentence", "Down", lambda tab: tab.sentences.step(1)),
        "previous": ("Previous sentence", "Up", lambda tab: tab.sentences.step(-1)),
        "next pair": ("Next pair of annotators", "Right", lambda tab: tab.pairs.step(1)),
        "previous pair": ("Previous pair of annotators", "Left", lambda tab: tab.pairs.step(-1)),
        "open": ("Adjudicate this sentence", "Return Enter", lambda tab: tab.adjudicate()),
        "table": ("Export agreement as CSV…", "Shift+X", lambda tab: tab.export(".csv")),
        "figure": ("Export the overlay as a figure…", "X", lambda tab: tab.export(".svg")),
    }),
    **_commands("Adjudication", "adjudicate", {
        "left": ("Take the left one", "Left 1", lambda tab: tab.take(_LEFT)),
        "right": ("Take the right one", "Right 2", lambda tab: tab.take(_RIGHT)),
        "left rest": ("Take the rest from the left", "Shift+Left",
                      lambda tab: tab.take(_LEFT, rest=True)),
        "right rest": ("Take the rest from the right", "Shift+Right",
                       lambda tab: tab.take(_RIGHT, rest=True)),
        "down": ("Next difference", "Down", lambda tab: tab.step_difference(1)),
        "up": ("Previous difference", "Up", lambda tab: tab.step_difference(-1)),
        "label": ("Type another label…", "L", lambda tab: tab.retouching.relabel()),
        "edit": ("Edit the result in Annotate", "E", lambda tab: tab.edit()),
        "back": ("Take back the last choice", "Backspace", lambda tab: tab.take_back()),
        "again": ("Start this sentence again", "Del", lambda tab: tab.start_again()),
        "accept": ("Accept the result, and go on", "Return Enter", lambda tab: tab.accept()),
        "next": ("Next disagreement", "PgDown", lambda tab: tab.step(1)),
        "previous": ("Previous disagreement", "PgUp", lambda tab: tab.step(-1)),
        "other": ("Next annotator on the right", "N", lambda tab: tab.next_annotator()),
        "view": ("Switch between the drawings", "V", lambda tab: tab.toggle_supertags()),
    }),
    **_commands("Progress", "progress", {
        "assign": ("Assign sentences…", "A", lambda tab: _assign(tab.window())),
        "next": ("Next annotator", "Down", lambda tab: tab.annotators.step(1)),
        "previous": ("Previous annotator", "Up", lambda tab: tab.annotators.step(-1)),
        "blind": ("Start or end their blind annotation", "B", lambda tab: tab.toggle_blind()),
        "take back": ("Take back what they have not begun", "T", lambda tab: tab.take_back()),
        "figure": ("Export progress as a figure…", "X", lambda tab: tab.export(".svg")),
        "table": ("Export progress as CSV…", "Shift+X", lambda tab: tab.export(".csv")),
    }),
}
# fmt: on
PART = Part(
    _COMMANDS,
    panels={"History": _history},
    pages={
        "Review": {"Agreement": _agreement, "Adjudication": _adjudication, "Progress": _progress}
    },
)
