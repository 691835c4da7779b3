"""The one table behind the menus, the keys, the toolbar, the palette and the key reference."""

from tagstudio.operations.correcting import ask_for_repair
from tagstudio.ui.layer_tabs import VIEWS
from tagstudio.ui.parts import (
    PANELS,
    TAG_PANELS,
    WORKSPACES,
    Command,
    Layout,
    Part,
    combine,
    features,
)


def _theme(text: str, dark: bool | None) -> Command:
    return Command("View/Theme", text, "", lambda w: w.choose_theme(dark), "nothing")


# fmt: off
_COMMANDS = {
    "new": Command("File", "New project…", "Ctrl+N", lambda w: w.transfers.create(), "nothing"),
    "open": Command("File", "Open…", "Ctrl+O", lambda w: w.transfers.choose_and_open(), "nothing"),
    "sample": Command("File", "Open the sample project", "", lambda w: w.open_sample(), "nothing"),
    "import": Command("File", "Import…", "Ctrl+I", lambda w: w.transfers.choose_and_import(),
                      "nothing", "download-simple", starts_group=True),
    "export": Command("File", "Export…", "Ctrl+E",
                      lambda w: w.transfers.choose_and_export(w.sentences.selections),
                      "sentence", "export"),
    "rename": Command("File/Document", "Rename the document…", "",
                      lambda w: w.documents.rename(), "sentence"),
    "earlier": Command("File/Document", "Move the document up", "",
                       lambda w: w.documents.move(-1), "sentence"),
    "later": Command("File/Document", "Move the document down", "",
                     lambda w: w.documents.move(1), "sentence"),
    "delete": Command("File/Document", "Delete the document", "",
                      lambda w: w.documents.delete(), "sentence"),
    "restore": Command("File", "Restore a backup…", "", lambda w: w.recovery.choose_backup(),
                       "project"),
    "close": Command("File", "Close the project", "Ctrl+W", lambda w: w.take(None), "project",
                     starts_group=True),
    "quit": Command("File", "Quit", "Ctrl+Q", lambda w: w.close(), "nothing"),

    "undo": Command("Edit", "Undo", "Ctrl+Z",
                    lambda w: w.travel(w.desk.project.undo, "Undid: "),
                    "project", "arrow-u-up-left"),
    "redo": Command("Edit", "Redo", "Ctrl+Shift+Z Ctrl+Y",
                    lambda w: w.travel(w.desk.project.redo, "Redid: "),
                    "project", "arrow-u-up-right"),
    "filter": Command("Edit", "Filter the sentences", "Ctrl+F",
                      lambda w: w.sentences.filter.setFocus(), "project", starts_group=True),
    "repairs": Command("Edit", "Repair after each correction", "", lambda w: w.toggle_repairs(),
                       "nothing", starts_group=True, checkable=True),

    "previous": Command("Sentence", "Previous sentence", "Up PgUp",
                        lambda w: w.sentences.step(-1), "sentence", "caret-up", repeats=True),
    "next": Command("Sentence", "Next sentence", "Down PgDown",
                    lambda w: w.sentences.step(1), "sentence", "caret-down", repeats=True),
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
    "add": Command("Sentence", "Type a new sentence…", "Ctrl+T",
                   lambda w: w.documents.ask_for_sentence(), "project", starts_group=True),

    "left": Command("Word", "Word to the left", "Left", lambda w: w.editing.step(-1),
                    repeats=True),
    "right": Command("Word", "Word to the right", "Right", lambda w: w.editing.step(1),
                     repeats=True),

    "pane": Command("View", "Go to the other drawing", "F6", lambda w: w.annotate.swap_pane(),
                    is_tag=True),
    "zoom in": Command("View", "Zoom in", "Ctrl++ Ctrl+=",
                       lambda w: w.canvas_in_use.zoom_in(), "sentence",
                       repeats=True, keeps_tool=True),
    "zoom out": Command("View", "Zoom out", "Ctrl+-",
                        lambda w: w.canvas_in_use.zoom_out(), "sentence", repeats=True,
                        keeps_tool=True),
    "fit": Command("View", "Fit the whole drawing", "Ctrl+0",
                   lambda w: w.canvas_in_use.fit_whole(), "sentence", keeps_tool=True),
    "next page": Command("View", "Next page of the workspace", "Ctrl+PgDown",
                         lambda w: w.step_page(1), "project"),
    "previous page": Command("View", "Previous page of the workspace", "Ctrl+PgUp",
                             lambda w: w.step_page(-1), "project"),
    "system": _theme("The system's theme", None),
    "light": _theme("Light theme", False),
    "dark": _theme("Dark theme", True),

    "palette": Command("Help", "Commands and keys", "Ctrl+K F1", lambda w: w.open_palette(),
                       "nothing", "keyboard", keeps_tool=True),
}
# fmt: on


def _views(parts: Part) -> dict[str, Command]:
    """Make the commands that bring forward each workspace, tab, panel and layout."""
    commands = {}
    for name in parts.workspaces:
        key = f"Alt+{WORKSPACES.index(name) + 1}"
        commands[f"{name} workspace"] = _showing("View/Workspace", name, name, key)
    for view, key in zip(VIEWS, _TAB_KEYS, strict=True):
        tab = view.title()
        commands[f"{tab} tab"] = _showing("View/Tab", f"Show the {view}", tab, key)
    for name in parts.panels:
        key = _PANEL_KEYS.get(name, "")
        commands[f"{name} panel"] = _showing("View/Panel", f"Show the {name} panel", name, key)
    for workspace, pages in parts.pages.items():
        for name in pages:
            commands[f"{name} page"] = _showing(f"View/{workspace}", name, name, "")
    for layout in parts.layouts:
        commands[f"{layout.name} layout"] = _arranging(layout, layout is parts.layouts[0])
    return commands


def _showing(menu: str, text: str, name: str, key: str) -> Command:
    return Command(
        menu,
        text,
        key,
        lambda w: w.bring_forward(name),
        "project",
        is_tag=name in (*TAG_PANELS, "Derivation"),
        keeps_tool=name in PANELS,
    )


def _arranging(layout: Layout, has_key: bool) -> Command:
    key = "Ctrl+L" if has_key else ""
    return Command(
        "View", layout.name, key, lambda w: w.toggle_layout(layout), "project", checkable=True
    )


_TAB_KEYS = "Ctrl+1", "Ctrl+2", "Ctrl+3", "Ctrl+Shift+R", "Ctrl+4"
_PANEL_KEYS = {name: f"Ctrl+{number}" for number, name in enumerate(PANELS, 5)}
_CORE = Part(
    _COMMANDS,
    workspaces={"Annotate": lambda w: w.annotate},
)
PARTS = combine([_CORE, *features()])
COMMANDS = {**PARTS.commands, **_views(PARTS)}
