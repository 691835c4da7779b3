"""The Transducers workspace and its commands."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, cast

from tagstudio.ui.parts import Command, Part

if TYPE_CHECKING:
    from tagstudio.ui.transducers.workspace import TransducersWorkspace
    from tagstudio.ui.window import MainWindow

NAME = "Transducers"


def _build(window: MainWindow) -> TransducersWorkspace:
    from tagstudio.ui.transducers.workspace import TransducersWorkspace

    return TransducersWorkspace(window)


def _command(
    text: str,
    keys: str,
    run: Callable[[TransducersWorkspace], object],
    menu: str = NAME,
    first: bool = False,
    repeats: bool = False,
) -> Command:
    def in_workspace(window: MainWindow) -> None:
        run(cast("TransducersWorkspace", window.workspace(NAME)))

    return Command(menu, text, keys, in_workspace, "project", "", first, False, NAME, repeats)


_SETS, _ZOOM = f"{NAME}/Rule set", f"{NAME}/Zoom"
_COMMANDS = {
    "dag next": _command("Step forwards", "Right F8", lambda s: s.steps.move_by(1), repeats=True),
    "dag back": _command("Step back", "Left F7", lambda s: s.steps.move_by(-1), repeats=True),
    "dag first": _command("Go to the start", "Shift+Left Ctrl+F7", lambda s: s.steps.to_start()),
    "dag last": _command("Go to the end", "Shift+Right Ctrl+F8", lambda s: s.steps.to_end()),
    "dag worse": _command("Next best derivation", ". F9", lambda s: s.steps.rank_by(1)),
    "dag better": _command("Better derivation", ", Ctrl+F9", lambda s: s.steps.rank_by(-1)),
    "dag type": _command("Type a graph", "Ctrl+Return", lambda s: s.type_graph(), first=True),
    "dag edit": _command("Edit the rules", "F11", lambda s: s.edit_rules()),
    "dag empty": _command("Type ∅, the empty tree", "Ctrl+Shift+O", lambda s: s.type_empty()),
    "dag corpus": _command("Run over the corpus", "F5", lambda s: s.run_corpus()),
    "dag tools": _command("Combine, search or train…", "Ctrl+F5", lambda s: s.show_tools()),
    "dag new": _command("New rule set…", "", lambda s: s.rules.filing.new(), _SETS),
    "dag copy": _command("Duplicate the rule set", "", lambda s: s.rules.filing.duplicate(), _SETS),
    "dag rename": _command("Rename the rule set…", "", lambda s: s.rules.filing.rename(), _SETS),
    "dag delete": _command("Delete the rule set", "", lambda s: s.rules.filing.delete(), _SETS),
    "dag import": _command("Import rules…", "", lambda s: s.rules.filing.import_(), _SETS, True),
    "dag export": _command("Export the rules…", "", lambda s: s.rules.filing.export(), _SETS),
    "dag zoom in": _command("Zoom in", "Ctrl++ Ctrl+=", lambda s: s.canvas.zoom_in(), _ZOOM),
    "dag zoom out": _command("Zoom out", "Ctrl+-", lambda s: s.canvas.zoom_out(), _ZOOM),
    "dag fit": _command("Fit", "Ctrl+0", lambda s: s.canvas.fit_whole(), _ZOOM),
}
RULE_SET_COMMANDS = [name for name, command in _COMMANDS.items() if command.menu == _SETS]

PART = Part(_COMMANDS, {NAME: _build})
