"""The Tree tab, its commands, and the trees-only layout."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, cast

from tagstudio.model.errors import EditRefused
from tagstudio.operations import correcting
from tagstudio.operations.rendering import View
from tagstudio.tag import bracketing
from tagstudio.ui.parts import Command, Layout, Part
from tagstudio.ui.trees import walking

if TYPE_CHECKING:
    from tagstudio.ui.trees.alternatives import BracketAlternatives
    from tagstudio.ui.trees.tab import TreeTab
    from tagstudio.ui.window import MainWindow

_TAB, _LAYOUT = "Tree", "Trees only"


def _build_tab(window: MainWindow) -> TreeTab:
    from tagstudio.ui.trees.tab import TreeTab

    return TreeTab(window)


def _build_alternatives(window: MainWindow) -> BracketAlternatives:
    from tagstudio.ui.trees.alternatives import BracketAlternatives

    return BracketAlternatives(_tab(window))


def _tab(window: MainWindow) -> TreeTab:
    return cast("TreeTab", window.annotate.tabs.tab(View.TREE))


def _command(
    menu: str, text: str, keys: str, run: Callable[[TreeTab], object], **options: Any
) -> Command:
    return Command(menu, text, keys, lambda w: run(_tab(w)), **{"scope": _TAB, **options})


_edit, _select = partial(_command, "Tree"), partial(_command, "Tree/Select", repeats=True)


def _widen(tab: TreeTab) -> None:
    tab.main.show_tab(View.TREE)
    walking.widen(tab)


def _relabel(tab: TreeTab) -> None:
    tab.main.annotate.tabs.choose(View.TREE)
    tab.editor.relabel()


def _shift(window: MainWindow, upwards: bool) -> None:
    desk, token = window.desk, window.desk.selected_token()
    if window.corrector.is_repairing:
        raise EditRefused("The parser is still repairing this sentence.")
    edit = partial(bracketing.shift, token=token, upwards=upwards)
    description = f"{'Raise' if upwards else 'Lower'} “{desk.sentence.words[token - 1]}”"
    desk.edit("syntax", lambda view: correcting.adjust(view, desk.rules, edit), description)


def _rank(rank: int) -> Command:
    def choose(window: MainWindow) -> None:
        cast("BracketAlternatives", window.annotate.sidebar.alternatives(_LAYOUT)).choose(rank)

    return Command("Tree/Choose bracket", f"Bracket {rank}", str(rank), choose, scope=_LAYOUT)


def _style(text: str, style: str | None) -> Command:
    return _command("Tree/Draw", text, "", lambda t: t.restyle(style))


# fmt: off
_COMMANDS = {
    "bracket": _edit("Put a bracket round the selection…", "B", lambda t: t.editor.bracket()),
    "remove": _edit("Remove the bracket or empty element", "X", lambda t: t.editor.remove()),
    "label": _edit("Change the label or tag…", "L", _relabel, scope=""),
    "function": _edit("Add or remove a function tag…", "T", lambda t: t.editor.toggle_function()),
    "move": _edit("Move into a phrase…", "V", lambda t: t.editor.move(), starts_group=True),
    "lift": _edit("Move out of its phrase", "Ctrl+Up", lambda t: t.editor.lift()),
    "tuck left": _edit("Move into the phrase on the left", "Ctrl+Left",
                       lambda t: t.editor.tuck(-1)),
    "tuck right": _edit("Move into the phrase on the right", "Ctrl+Right",
                        lambda t: t.editor.tuck(1)),
    "empty": _edit("Add an empty element before…", "N", lambda t: t.editor.insert_empty(False),
                   starts_group=True),
    "empty after": _edit("Add an empty element after…", "Shift+N",
                         lambda t: t.editor.insert_empty(True)),
    "index": _edit("Co-index with…", "I", lambda t: t.editor.coindex(False)),
    "gapping": _edit("Co-index for gapping with…", "Shift+I", lambda t: t.editor.coindex(True)),
    "release": _edit("Release the node's pin", "Del Backspace", lambda t: t.editor.release(),
                     starts_group=True),
    **{f"rank {rank}": _rank(rank) for rank in range(1, correcting.RANKED + 1)},
    "jump": _select("Any node, by its letter…", "S", walking.jump, repeats=False),
    "doubtful": _select("The least certain phrase", "U", walking.least_certain, scope=_LAYOUT),
    "widen": _select("The phrase above", "W Shift+Up", _widen, scope=""),
    "narrow": _select("The node below", "Shift+W Shift+Down", walking.narrow),
    "left": _select("The node to the left", "Left", lambda t: walking.step(t, -1)),
    "right": _select("The node to the right", "Right", lambda t: walking.step(t, 1)),
    "more left": _select("Extend to the left", "Shift+Left", lambda t: walking.extend(t, -1)),
    "more right": _select("Extend to the right", "Shift+Right", lambda t: walking.extend(t, 1)),
    "automatic": _style("In the way that fits the pane", None),
    "branches": _style("With branches", "branches"),
    "stacked": _style("With stacked brackets", "stacked"),
    "bracketing": _style("As labelled bracketing", "bracketing"),
    "raise": Command("Word", "Raise the modifier", "]", lambda w: _shift(w, True),
                     starts_group=True, is_tag=True),
    "lower": Command("Word", "Lower the modifier", "[", lambda w: _shift(w, False), is_tag=True),
}
# fmt: on
PART = Part(
    {f"tree {name}": command for name, command in _COMMANDS.items()},
    tabs={View.TREE: _build_tab},
    alternatives={_LAYOUT: _build_alternatives},
    layouts=[Layout(_LAYOUT, View.TREE)],
)
