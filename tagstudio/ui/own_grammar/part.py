"""The Grammar workspace's page for grammars of one's own, and its commands."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from tagstudio.ui.parts import Part, page_command

if TYPE_CHECKING:
    from tagstudio.ui.own_grammar.page import OwnGrammarPage
    from tagstudio.ui.window import MainWindow

NAME = "Own grammar"


def _build(window: MainWindow) -> OwnGrammarPage:
    from tagstudio.ui.own_grammar.page import OwnGrammarPage

    return OwnGrammarPage(window)


_command = partial(page_command, "Grammar", NAME)

# fmt: off
_COMMANDS = {
    "edit": _command("Edit the grammar", "F11", lambda p: p.editor.setFocus()),
    "sentence": _command("Type a sentence to try", "Ctrl+Return", lambda p: p.type_sentence()),
    "turn": _command("Turn between derivations and trees", "F6", lambda p: p.turn()),
    "next": _command("Next derivation, tree or node", "Right", lambda p: p.front.step(1),
                     starts_group=True, repeats=True),
    "back": _command("Previous derivation, tree or node", "Left", lambda p: p.front.step(-1),
                     repeats=True),
    "take": _command("Pick the tree up, or put it here", "Return Enter", lambda p: p.take()),
    "leave": _command("Put the tree back", "Esc", lambda p: p.trees.put_back()),
    "undo": _command("Take back the last combination", "Backspace", lambda p: p.trees.undo()),
    "remove": _command("Remove what was built", "Del", lambda p: p.trees.remove()),
}
FILING = {
    "own new": _command("New grammar…", "", lambda p: p.filing.new(), starts_group=True),
    "own copy": _command("Duplicate the grammar", "", lambda p: p.filing.duplicate()),
    "own rename": _command("Rename the grammar…", "", lambda p: p.filing.rename()),
    "own delete": _command("Delete the grammar", "", lambda p: p.filing.delete()),
    "own import": _command("Import text, or Alto's .tag…", "", lambda p: p.filing.import_()),
    "own export": _command("Export the grammar as text…", "", lambda p: p.filing.export()),
}
# fmt: on
PART = Part(
    {f"own {name}": command for name, command in _COMMANDS.items()} | FILING,
    pages={"Grammar": {NAME: _build}},
)
