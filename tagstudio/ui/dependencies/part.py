"""The Dependencies tab, its ranked heads and its commands."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, cast

from tagstudio.operations.dependency_parsing import RANKED
from tagstudio.operations.rendering import View
from tagstudio.ui.parts import Command, Part

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget

    from tagstudio.ui.dependencies.editing import ArcEditing
    from tagstudio.ui.dependencies.tab import DependenciesTab
    from tagstudio.ui.window import MainWindow

_SCOPE = "Dependencies"


def _build_tab(window: MainWindow) -> DependenciesTab:
    from tagstudio.ui.dependencies.tab import DependenciesTab

    return DependenciesTab(window)


def _build_heads(window: MainWindow) -> QWidget:
    from tagstudio.ui.dependencies.heads import RankedHeads

    return RankedHeads(_tab(window))


def _tab(window: MainWindow) -> DependenciesTab:
    return cast("DependenciesTab", window.annotate.tabs.tab(View.DEPENDENCIES))


def _go_to_table(window: MainWindow) -> None:
    if not _tab(window).table.hasFocus():
        window.show_tab(View.DEPENDENCIES)
    _tab(window).go_to_table()


def _command(
    text: str,
    keys: str,
    run: Callable[[ArcEditing], object],
    submenu: str = "",
    group: bool = False,
) -> Command:
    menu = f"{_SCOPE}/{submenu}" if submenu else _SCOPE
    repeats = keys in ("Left", "Right")
    return Command(
        menu,
        text,
        keys,
        lambda w: run(_tab(w).editing),
        starts_group=group,
        scope=_SCOPE,
        repeats=repeats,
    )


def _cell(text: str, keys: str, column: str) -> Command:
    return _command(text, keys, lambda e: e.ask_for(column))


def _rank(rank: int) -> Command:
    return _command(f"Head {rank}", str(rank), lambda e: e.choose_ranked(rank), "Ranked head")


# fmt: off
_COMMANDS = {
    "head": _command("Choose a head…", "H", lambda e: e.pick_head(False)),
    **{f"rank {rank}": _rank(rank) for rank in range(1, RANKED + 1)},
    "relation": _cell("Change the relation…", "L", "DEPREL"),
    "upos": _cell("Change the part of speech…", "T", "UPOS"),
    "xpos": _cell("Change the XPOS…", "Shift+T", "XPOS"),
    "lemma": _cell("Change the lemma…", "Shift+L", "LEMMA"),
    "features": _cell("Change the features…", "V", "FEATS"),
    "remove": _command("Remove the pin, arc or node", "Del Backspace", lambda e: e.remove()),
    "enhance": _command("Add an enhanced head…", "Shift+H", lambda e: e.pick_head(True),
                        group=True),
    "empty": _command("Add an empty node…", "N", lambda e: e.add_empty_node()),
    "graph": _command("Start or remove the enhanced graph", "",
                      lambda e: e.toggle_enhanced_graph()),
    "group": _command("Make a multiword token with the next word", "Shift+M", lambda e: e.group(),
                      group=True),
    "expand": _command("Expand into a multiword token…", "X", lambda e: e.expand()),
    "dissolve": _command("Dissolve the multiword token", "Shift+X", lambda e: e.dissolve()),
    "propose": _command("Propose dependencies", "P", lambda e: e.propose(), group=True),
    "repair": _command("Repair the dependencies", "R", lambda e: e.repair()),
    "delete": _command("Delete the dependencies", "", lambda e: e.delete_all()),
    "table": Command(_SCOPE, "Show or hide the table", "Ctrl+D", _go_to_table, starts_group=True),
    "left": _command("Node to the left", "Left", lambda e: e.step(-1), "Select"),
    "right": _command("Node to the right", "Right", lambda e: e.step(1), "Select"),
    "doubtful": _command("Least certain head", "U", lambda e: e.select_least_certain(), "Select"),
}
# fmt: on

PART = Part(
    commands={f"dependency {name}": command for name, command in _COMMANDS.items()},
    tabs={View.DEPENDENCIES: _build_tab},
    alternatives={_SCOPE: _build_heads},
)
