"""The Graph tab and its commands."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, cast

from tagstudio.operations.rendering import View
from tagstudio.ui.parts import Command, Part

if TYPE_CHECKING:
    from tagstudio.ui.graphs.tab import GraphTab
    from tagstudio.ui.window import MainWindow


def _build(window: MainWindow) -> GraphTab:
    from tagstudio.ui.graphs.tab import GraphTab

    return GraphTab(window)


def _of(
    submenu: str, text: str, keys: str, run: Callable[[GraphTab], object], **options: Any
) -> Command:
    def in_tab(window: MainWindow) -> None:
        window.annotate.tabs.choose(View.GRAPH)
        run(cast("GraphTab", window.annotate.tabs.tab(View.GRAPH)))

    return Command(
        f"Graph/{submenu}".rstrip("/"), text, keys, in_tab, **{"scope": "Graph", **options}
    )


def _step(text: str, keys: str, run: Callable[[GraphTab], object]) -> Command:
    return _of("Select", text, keys, run, repeats=True)


def _choice(number: int) -> Command:
    return _of(
        "Alternative", f"Alternative {number}", str(number), lambda t: t.choices.choose(number)
    )


def _shown(text: str, keys: str, name: str, **options: Any) -> Command:
    """A checkable command, which the tab remembers."""
    return _of("Show", text, keys, lambda t: t.toggle(f"graph {name}"), checkable=True, **options)


# fmt: off
_COMMANDS = {
    "draft": _of("", "Draft a graph from the sentence", "D", lambda t: t.steering.draft()),
    "draft all": _of("", "Draft the document's missing graphs", "",
                     lambda t: t.jobs.draft_document()),
    "text": _of("", "Edit the PENMAN text", "G", lambda t: t.enter(t.text), scope="",
                starts_group=True),
    "command": _of("", "Type a graph command", "Ctrl+Shift+G",
                   lambda t: t.command_line.setFocus(), scope=""),
    "command here": _of("", "Go to the command line", ":", lambda t: t.command_line.setFocus()),
    "add": _of("", "Add under the node…", "A", lambda t: t.moves.add(), starts_group=True),
    "new": _of("", "New node…", "N", lambda t: t.moves.new()),
    "label": _of("", "Change the concept or value…", "E F2", lambda t: t.moves.relabel()),
    "delete": _of("", "Delete, with what hangs from it", "Del Backspace",
                  lambda t: t.moves.delete()),
    "detach": _of("", "Delete, keeping what hangs from it", "Shift+Del",
                  lambda t: t.moves.delete(alone=True)),
    "copy": _of("", "Copy the subgraph", "Ctrl+C", lambda t: t.moves.copy()),
    "paste": _of("", "Paste a subgraph", "Ctrl+V", lambda t: t.moves.paste()),
    "clear": _of("", "Delete the graph", "", lambda t: t.moves.delete_graph()),

    "negate": _of("Node", "Negate", "-", lambda t: t.moves.negate()),
    "name": _of("Node", "Give it a name…", "Shift+N", lambda t: t.moves.name()),
    "date": _of("Node", "Give it a date…", "Shift+D", lambda t: t.moves.date()),
    "align": _of("Node", "Align it with the selected words", "L", lambda t: t.moves.align()),
    "rename": _of("Node", "Rename the variable…", "V", lambda t: t.moves.rename()),
    "move": _of("Node", "Move under another node…", "M", lambda t: t.moves.move()),
    "merge": _of("Node", "Merge into another node…", "Shift+M", lambda t: t.moves.merge()),
    "top": _of("Node", "Make it the top", "T", lambda t: t.moves.make_top()),

    "role": _of("Edge", "Change the role…", "R", lambda t: t.moves.change_role()),
    "point": _of("Edge", "Point at another node…", "Shift+R", lambda t: t.moves.point()),
    "invert": _of("Edge", "Invert the role", "I", lambda t: t.moves.on_edge("invert")),
    "turn": _of("Edge", "Write it from its other end", "Shift+I",
                lambda t: t.moves.on_edge("turn")),
    "reify": _of("Edge", "Reify or dereify", "X", lambda t: t.moves.reify()),

    **{f"choice {number}": _choice(number) for number in range(1, 10)},

    "next": _step("Next node", "Space", lambda t: t.steering.onwards(1)),
    "previous": _step("Previous node", "Shift+Space", lambda t: t.steering.onwards(-1)),
    "up": _step("Node above", "Up", lambda t: t.steering.vertically(-1)),
    "down": _step("Node below", "Down", lambda t: t.steering.vertically(1)),
    "left": _step("Node or word to the left", "Left", lambda t: t.steering.sideways(-1)),
    "right": _step("Node or word to the right", "Right", lambda t: t.steering.sideways(1)),
    "more left": _step("More words to the left", "Shift+Left", lambda t: t.words.extend(-1)),
    "more right": _step("More words to the right", "Shift+Right", lambda t: t.words.extend(1)),
    "swap": _step("Between the words and the graph", "W", lambda t: t.steering.swap()),
    "problem": _step("Next problem", "Q", lambda t: t.steering.show_problem()),
    "escape": _step("Nothing", "Esc", lambda t: t.steering.escape()),

    "fold": _of("Show", "Fold or unfold the subgraph", "Z", lambda t: t.steering.fold()),
    "names": _shown("Fold names", "Shift+Z", "names"),
    "tidy": _of("Show", "Tidy the layout", "Shift+T", lambda t: t.drawings.tidy()),
    "side": _shown("PENMAN text and panels", "Shift+G", "side"),
    "features": _shown("Feature structure", "Shift+S", "features"),
    "syntax": _shown("Supertags above the graph", "", "syntax", is_tag=True),
    "choices": _of("Show", "Alternatives and arguments", "Shift+A", lambda t: t.enter(t.choices)),
    "similar": _of("Show", "Similar sentences", "S", lambda t: t.enter(t.similar)),

    "overlay": _of("", "Overlay another graph", "O", lambda t: t.comparing.show_next(),
                   starts_group=True),
    "adopt": _of("", "Use the overlaid graph", "Shift+O", lambda t: t.comparing.adopt()),
    "frames": _of("", "Load PropBank frames…", "", lambda t: t.jobs.choose_frames(),
                  needs="project", starts_group=True),
    "project frames": _of("", "Load PropBank frames into this project…", "",
                          lambda t: t.jobs.choose_frames(for_project=True), needs="project"),
}
# fmt: on

PART = Part({f"graph {name}": each for name, each in _COMMANDS.items()}, tabs={View.GRAPH: _build})
