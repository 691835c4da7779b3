"""The Review workspace, its Search and Checks tabs, and their commands."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Any

from tagstudio.drawing import Target
from tagstudio.operations.rendering import View
from tagstudio.ui.parts import SUPERTAGS, Command, Part, page_command

if TYPE_CHECKING:
    from tagstudio.ui.review.checks import ChecksTab
    from tagstudio.ui.review.search import SearchTab
    from tagstudio.ui.window import MainWindow


def _build_search(window: MainWindow) -> SearchTab:
    from tagstudio.ui.review.search import SearchTab

    return SearchTab(window)


def _build_checks(window: MainWindow) -> ChecksTab:
    from tagstudio.ui.review.checks import ChecksTab

    return ChecksTab(window)


def _visit(window: MainWindow, name: str) -> Any:
    window.bring_forward(name)
    return window.page(name)


def _search_for_selection(window: MainWindow) -> None:
    desk = window.desk
    view = View.SUPERTAGS if SUPERTAGS in window.scopes() else window.annotate.tabs.view
    picked = [desk.selection or Target.of_token(desk.selected_token())]
    _visit(window, "Search").build(desk.sentence, view, picked)


_search = partial(page_command, "Review", "Search")
_checks = partial(page_command, "Review", "Checks")

# fmt: off
_COMMANDS = {
    "search project": Command("Review", "Search the project", "Ctrl+Shift+F",
                              lambda w: _visit(w, "Search").type_pattern(), "project"),
    "search selection": Command("Review", "Find others like the selection", "Ctrl+Shift+P",
                                _search_for_selection),
    "checks run": Command("Review", "Check the project", "Ctrl+Shift+K",
                          lambda w: _visit(w, "Checks").run(), "project"),

    "search pattern": _search("Edit the pattern", "/", lambda s: s.type_pattern()),
    "search next": _search("Next match", "N", lambda s: s.front[0].step(1), repeats=True),
    "search previous": _search("Previous match", "Shift+N", lambda s: s.front[0].step(-1),
                               repeats=True),
    "search open": _search("Correct this match", "Return Enter", lambda s: s.front[1].open()),
    "search back": _search("Stop, or go back", "Esc", lambda s: s.go_back()),
    "search right": _search("Pick the node to the right", "Right", lambda s: s.picture.point(1),
                            starts_group=True, repeats=True),
    "search left": _search("Pick the node to the left", "Left", lambda s: s.picture.point(-1),
                           repeats=True),
    "search toggle": _search("Pick another node, or leave a change out", "Space",
                             lambda s: s.toggle()),
    "search build": _search("Build a pattern from the picked nodes", "B",
                            lambda s: s.build_from_picks()),
    "search count": _search("Count by…", "T", lambda s: s.counts.key.showPopup()),
    "search save": _search("Save the search…", "S", lambda s: s.saved.save()),
    "search export": _search("Export the matches…", "X", lambda s: s.export()),
    "search export counts": _search("Export the counts…", "Shift+X", lambda s: s.export_counts()),
    "search change": _search("Change the matches…", "C", lambda s: s.change(), starts_group=True),
    "search apply": _search("Apply the changes", "Ctrl+Return", lambda s: s.changes.apply()),

    "checks next": _checks("Next suspect", "N", lambda c: c.listing.step(1), repeats=True),
    "checks previous": _checks("Previous suspect", "Shift+N", lambda c: c.listing.step(-1),
                               repeats=True),
    "checks open": _checks("Correct this suspect", "Return Enter", lambda c: c.picture.open()),
    "checks dismiss": _checks("Dismiss the suspect as right", "D", lambda c: c.dismiss()),
    "checks forget": _checks("Bring back dismissed suspects", "", lambda c: c.forget_dismissals()),
    "checks stop": _checks("Stop checking", "Esc", lambda c: c.stream.stop()),
    "checks export": _checks("Export the suspects…", "X", lambda c: c.export()),
}
# fmt: on
PART = Part(_COMMANDS, pages={"Review": {"Search": _build_search, "Checks": _build_checks}})
