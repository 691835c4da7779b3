"""The commands, panels and tools for correcting a derivation."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, Any, cast

from tagstudio.model.supertag import NodeKind
from tagstudio.operations.correcting import RANKED
from tagstudio.tag.building import Sapling
from tagstudio.ui.parts import SUPERTAGS, Command, Part
from tagstudio.ui.tag.doubts import doubts_of

if TYPE_CHECKING:
    from tagstudio.ui.tag.alternatives import Alternatives
    from tagstudio.ui.tag.builder import Builder
    from tagstudio.ui.tag.playback import Playback
    from tagstudio.ui.tag.why import Why
    from tagstudio.ui.window import MainWindow


def _late(module: str, name: str) -> Callable[[MainWindow], Any]:
    return lambda window: getattr(import_module(f"{__package__}.{module}"), name)(window)


def _offers(window: MainWindow) -> Alternatives:
    return cast("Alternatives", window.annotate.sidebar.alternatives(SUPERTAGS))


def _why(window: MainWindow) -> Why:
    return cast("Why", window.annotate.sidebar.show_panel("Why", share=0.42))


def _builder(window: MainWindow) -> Builder:
    return cast("Builder", window.annotate.tools.tool("Builder"))


def _player(window: MainWindow) -> Playback:
    return cast("Playback", window.annotate.tools.tool("Playback"))


def _close(window: MainWindow) -> None:
    window.annotate.tools.close()


_word = partial(Command, "Word", is_tag=True)
_sentence = partial(Command, "Sentence", is_tag=True)
_previewing = partial(Command, "Word/Preview", keeps_tool=True)
_asking = partial(Command, "Word/Why not", is_tag=True)
_playing = partial(Command, "Sentence/Playback", scope="Playback", is_tag=True)


def _rank(rank: int) -> Command:
    def run(window: MainWindow) -> None:
        _offers(window).choose_ranked(rank)

    return Command("Word/Choose supertag", f"Supertag {rank}", str(rank), run, is_tag=True)


def _browse(text: str, key: str, cards: str, step: int) -> Command:
    def run(window: MainWindow) -> None:
        _offers(window).browse(getattr(_offers(window), cards), step)

    return _previewing(text, key, run, scope=SUPERTAGS, is_tag=True, repeats=True)


def _build(text: str, keys: str, run: Callable[[Builder], object], group: bool = False) -> Command:
    menu, act = "Word/Supertag builder", lambda window: run(_builder(window))
    return Command(menu, text, keys, act, starts_group=group, scope="Builder", is_tag=True)


def _grow(text: str, keys: str, edit: Callable[..., Sapling], *arguments: object) -> Command:
    return _build(text, keys, lambda b: b.change(lambda sapling: edit(sapling, *arguments)))


# fmt: off
_COMMANDS = {
    "check": _word("Confirm, and go to the next from the root down", "Space",
                   lambda w: w.editing.go_on(), starts_group=True),
    "uncheck": _word("Back to the last word confirmed", "Shift+Space",
                     lambda w: w.editing.go_back()),
    "doubtful": _word("Next least certain", "U", lambda w: doubts_of(w).next_word()),
    "head": _word("Choose a head…", "H", lambda w: w.editing.pick_head(), starts_group=True),
    "site": _word("Choose the node to attach at…", "A", lambda w: w.editing.pick_site()),
    **{f"rank {rank}": _rank(rank) for rank in range(1, RANKED + 1)},
    "search": _word("Search all supertags, or type one", "S", lambda w: _offers(w).search.begin()),
    "build": _word("Build a supertag…", "B", lambda w: _builder(w).begin(), keeps_tool=True),
    "release": _word("Release the pin", "Del Backspace", lambda w: w.editing.release_selected()),

    "next supertag": _browse("Preview the next supertag", "Shift+Down", "supertags", 1),
    "previous supertag": _browse("Preview the previous supertag", "Shift+Up", "supertags", -1),
    "next head": _browse("Preview the next head", "Shift+Right", "heads", 1),
    "previous head": _browse("Preview the previous head", "Shift+Left", "heads", -1),
    "next parse": _previewing("Next best parse", ".", lambda w: w.previews.cycle(1)),
    "previous parse": _previewing("Previous best parse", ",", lambda w: w.previews.cycle(-1)),
    "adopt": _previewing("Take what is previewed", "Return Enter", lambda w: w.previews.adopt(),
                         scope="Preview", starts_group=True),
    "end preview": _previewing("End the preview", "Esc", _close, scope="Preview"),

    "why": _asking("Why not this supertag?", "Y", lambda w: _why(w).ask(), keeps_tool=True),
    "why arc": _asking("Why not another arc?", "Shift+Y", lambda w: _why(w).ask_about_arc()),
    "why gold": _asking("Why not the gold analysis?", "", lambda w: _why(w).ask_about_gold()),

    "build use": _build("Use this supertag", "Return Enter", lambda b: b.use()),
    "build end": Command("Word/Supertag builder", "Cancel", "Esc", _close, scope="Builder",
                         is_tag=True),
    "build undo": _build("Undo a step of the building", "Ctrl+Z", lambda b: b.undo()),
    "build before": _build("Add a sister before…", "B", lambda b: b.ask_to_add("left"), True),
    "build after": _build("Add a sister after…", "A", lambda b: b.ask_to_add("right")),
    "build wrap": _build("Add a phrase above…", "W", lambda b: b.ask_to_wrap()),
    "build relabel": _build("Relabel the node…", "L", lambda b: b.ask_to_relabel()),
    "build remove": _grow("Remove the node", "Del Backspace", Sapling.remove),
    "build unwrap": _grow("Remove only its bracket", "X", Sapling.unwrap),
    "build earlier": _grow("Move the node left", "Shift+Left", Sapling.move, -1),
    "build later": _grow("Move the node right", "Shift+Right", Sapling.move, 1),
    "build slot": _grow("Make it a slot ↓", "S !", Sapling.mark, NodeKind.SLOT),
    "build foot": _grow("Make it the foot *", "F *", Sapling.mark, NodeKind.FOOT),
    "build empty": _grow("Make it empty ε", "E ~", Sapling.mark, NodeKind.EMPTY),
    "build co-anchor": _grow("Make it a co-anchor ◆", "C +", Sapling.mark, NodeKind.COANCHOR),
    **{f"build role {n}": _grow(f"Give or take role {n}", str(n), Sapling.number, n)
       for n in range(5)},
    "build premodifier": _build("Modify what follows…", "M", lambda b: b.ask_for_host("left"),
                                True),
    "build postmodifier": _build("Modify what precedes…", "P", lambda b: b.ask_for_host("right")),
    "build initial": _grow("Make it an initial tree", "I", Sapling.standing_alone),
    "build notation": _build("Type the notation…", "N", lambda b: b.ask_for_notation()),
    "build up": _grow("Select the parent", "Up", Sapling.up),
    "build down": _grow("Select a child", "Down", Sapling.down),
    "build left": _grow("Select the previous node", "Left", Sapling.along, -1),
    "build right": _grow("Select the next node", "Right", Sapling.along, 1),

    "doubtful sentence": Command("Sentence", "Least certain sentence", "Shift+U",
                                 lambda w: doubts_of(w).next_sentence(), starts_group=True),
    "release all": Command("Sentence", "Release every pin", "", lambda w: w.editing.release_all()),
    "play": _sentence("Play the derivation", "Shift+P", lambda w: _player(w).begin()),
    "play on": _playing("Next step", "Right", lambda w: _player(w).move_by(1), repeats=True),
    "play back": _playing("Previous step", "Left", lambda w: _player(w).move_by(-1), repeats=True),
    "play pause": _playing("Play or pause", "Space", lambda w: _player(w).toggle()),
    "play end": _playing("Close the playback", "Esc", _close),
}
# fmt: on

PART = Part(
    commands=_COMMANDS,
    panels={"Examples": _late("examples", "Examples"), "Why": _late("why", "Why")},
    alternatives={SUPERTAGS: _late("alternatives", "Alternatives")},
    tools={
        "Preview": _late("preview", "PreviewCanvas"),
        "Builder": _late("builder", "Builder"),
        "Playback": _late("playback", "Playback"),
    },
)
