"""The one table behind the menus, the keys, the toolbar, the palette and the key reference."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from tagstudio.operations.correcting import RANKED, ask_for_repair
from tagstudio.operations.rendering import View

if TYPE_CHECKING:
    from tagstudio.ui.window import MainWindow


@dataclass(frozen=True, slots=True)
class Command:
    """Keys without Ctrl or Alt work in the drawings and the list, never in a text field."""

    menu: str  # "Menu" or "Menu/Submenu"
    text: str
    keys: str  # alternatives, separated by spaces
    run: Callable[[MainWindow], object]
    needs: Literal["nothing", "project", "sentence", "annotating"] = "annotating"
    icon: str = ""
    starts_group: bool = False
    checkable: bool = False


def _rank(rank: int) -> Command:
    return Command(
        "Word/Choose supertag",
        f"Supertag {rank}",
        str(rank),
        lambda w: w.editing.choose_ranked(rank),
    )


def _tab(number: int, view: View | None) -> Command:
    text = f"Show the {view or 'history'}"
    return Command(
        "View",
        text,
        f"Ctrl+{number}",
        lambda w: w.show_tab(view),
        "project",
        starts_group=number == 1,
    )


def _theme(text: str, dark: bool | None) -> Command:
    return Command("View/Theme", text, "", lambda w: w.choose_theme(dark), "nothing")


# Holding any other key down would change sentences that nobody has looked at.
REPEATING = {"previous", "next", "left", "right", "zoom in", "zoom out"}

# fmt: off
COMMANDS = {
    "new": Command("File", "New project…", "Ctrl+N", lambda w: w.transfers.create(), "nothing"),
    "open": Command("File", "Open…", "Ctrl+O", lambda w: w.transfers.choose_and_open(), "nothing"),
    "sample": Command("File", "Open the sample project", "", lambda w: w.open_sample(), "nothing"),
    "import": Command("File", "Import…", "Ctrl+I", lambda w: w.transfers.choose_and_import(),
                      "nothing", "download-simple", starts_group=True),
    "export": Command("File", "Export…", "Ctrl+E", lambda w: w.transfers.choose_and_export(),
                      "sentence", "export"),
    "rename": Command("File/Document", "Rename the document…", "",
                      lambda w: w.documents.rename(), "sentence"),
    "earlier": Command("File/Document", "Move the document up", "",
                       lambda w: w.documents.move(-1), "sentence"),
    "later": Command("File/Document", "Move the document down", "",
                     lambda w: w.documents.move(1), "sentence"),
    "delete": Command("File/Document", "Delete the document", "",
                      lambda w: w.documents.delete(), "sentence"),
    "close": Command("File", "Close the project", "Ctrl+W", lambda w: w.take(None), "project",
                     starts_group=True),
    "quit": Command("File", "Quit", "Ctrl+Q", lambda w: w.close(), "nothing"),

    "undo": Command("Edit", "Undo", "Ctrl+Z",
                    lambda w: w.desk.change(w.desk.project.undo, "Undid: "),
                    "project", "arrow-u-up-left"),
    "redo": Command("Edit", "Redo", "Ctrl+Shift+Z Ctrl+Y",
                    lambda w: w.desk.change(w.desk.project.redo, "Redid: "),
                    "project", "arrow-u-up-right"),
    "filter": Command("Edit", "Filter the sentences", "Ctrl+F",
                      lambda w: w.sentences.filter.setFocus(), "project", starts_group=True),
    "repairs": Command("Edit", "Repair after each correction", "", lambda w: w.toggle_repairs(),
                       "nothing", starts_group=True, checkable=True),

    "previous": Command("Sentence", "Previous sentence", "Up PgUp",
                        lambda w: w.sentences.step(-1), "sentence", "caret-up"),
    "next": Command("Sentence", "Next sentence", "Down PgDown",
                    lambda w: w.sentences.step(1), "sentence", "caret-down"),
    "go": Command("Sentence", "Go to a number…", "Ctrl+G",
                  lambda w: w.documents.ask_for_number(), "sentence"),
    "accept": Command("Sentence", "Accept", "Return Enter", lambda w: w.accept_and_advance(),
                      icon="check", starts_group=True),
    "flag": Command("Sentence", "Flag", "F", lambda w: w.editing.toggle_flag(), icon="flag"),
    "parse": Command("Sentence", "Parse this sentence", "P", lambda w: w.corrector.parse(),
                     starts_group=True),
    "parse all": Command("Sentence", "Parse the document", "Ctrl+R",
                         lambda w: w.parse_document(), "sentence", "tree-structure"),
    "repair": Command("Sentence", "Repair now", "R", lambda w: w.corrector.correct(ask_for_repair)),
    "graph": Command("Sentence", "Edit the graph", "G", lambda w: w.editing.edit_graph()),
    "add": Command("Sentence", "Type a new sentence…", "Ctrl+T",
                   lambda w: w.documents.ask_for_sentence(), "project", starts_group=True),

    "left": Command("Word", "Word to the left", "Left", lambda w: w.editing.step(-1)),
    "right": Command("Word", "Word to the right", "Right", lambda w: w.editing.step(1)),
    "doubtful": Command("Word", "Least certain word", "U",
                        lambda w: w.editing.select_least_certain()),
    "head": Command("Word", "Choose a head…", "H", lambda w: w.editing.pick_head(),
                    starts_group=True),
    **{f"rank {rank}": _rank(rank) for rank in range(1, RANKED + 1)},
    "notation": Command("Word", "Type a supertag", "S", lambda w: w.editing.type_supertag()),
    "release": Command("Word", "Release the pin", "Del Backspace",
                       lambda w: w.editing.release_pin()),
    "raise": Command("Word", "Raise the modifier", "]",
                     lambda w: w.editing.labelling.shift(True), starts_group=True),
    "lower": Command("Word", "Lower the modifier", "[",
                     lambda w: w.editing.labelling.shift(False)),
    "phrase": Command("Word", "Select the phrase above", "W",
                      lambda w: w.editing.labelling.select_phrase()),
    "label": Command("Word", "Change the tag or label…", "L",
                     lambda w: w.editing.labelling.relabel()),

    "annotate": Command("View", "Annotate", "Alt+1", lambda w: w.workspaces.setCurrentIndex(0),
                        "project"),
    "transducers": Command("View", "Transducers", "Alt+2",
                           lambda w: w.workspaces.setCurrentIndex(1), "project"),
    "tree": _tab(1, View.TREE),
    "derivation": _tab(2, View.DERIVATION),
    "dependencies": _tab(3, View.DEPENDENCIES),
    "graph tab": _tab(4, View.GRAPH),
    "history": _tab(5, None),
    "zoom in": Command("View", "Zoom in", "Ctrl++ Ctrl+=",
                       lambda w: w.editing.canvas_in_use.zoom_in(), "sentence", starts_group=True),
    "zoom out": Command("View", "Zoom out", "Ctrl+-",
                        lambda w: w.editing.canvas_in_use.zoom_out(), "sentence"),
    "fit": Command("View", "Fit the whole drawing", "Ctrl+0",
                   lambda w: w.editing.canvas_in_use.fit_whole(), "sentence"),
    "system": _theme("The system's theme", None),
    "light": _theme("Light theme", False),
    "dark": _theme("Dark theme", True),

    "palette": Command("Help", "Commands and keys", "Ctrl+K F1", lambda w: w.open_palette(),
                       "nothing", "keyboard"),
}
# fmt: on
