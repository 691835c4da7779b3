"""The Grammar workspace's Browse page, and its commands."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from tagstudio.ui.parts import Part, page_command

if TYPE_CHECKING:
    from tagstudio.ui.grammar.browser import Browser
    from tagstudio.ui.window import MainWindow

BROWSE = "Browse"


def _build(window: MainWindow) -> Browser:
    from tagstudio.ui.grammar.browser import Browser

    return Browser(window)


def _to_embeddings(browser: Browser) -> None:
    notation = browser.tree.notation
    browser.main.bring_forward("Embeddings")
    browser.main.page("Embeddings").search.setText(notation)


# fmt: off
_COMMANDS: dict[str, Any] = {
    "find": ("Find trees", "/ Ctrl+F", lambda p: p.start_search()),
    "source": ("Choose the grammar", "G", lambda p: p.picker.showPopup()),
    "facet": ("Group by…", "B", lambda p: p.facet.showPopup()),
    "group": ("Next group", "]", lambda p: p.groups.step(1)),
    "group back": ("Previous group", "[", lambda p: p.groups.step(-1)),
    "example": ("Open the tree's first example", "Return Enter", lambda p: p.open_example(), True),
    "copy": ("Copy the tree's notation", "C", lambda p: p.copy()),
    "neighbours": ("Show the tree's neighbours", "N", _to_embeddings),
    "import": ("Import a grammar's files…", "I", lambda p: p.filing.ask_to_import(), True),
    "import folder": ("Import XTAG's folder…", "Shift+I", lambda p: p.filing.ask_to_import(True)),
    "remove": ("Remove this imported grammar", "", lambda p: p.filing.remove()),
    "mica": ("Export the listed trees for MICA…", "M", lambda p: p.filing.export("mica"), True),
    "figure": ("Export the listed trees as a figure…", "X", lambda p: p.filing.export_figure()),
    "table": ("Export the listed trees as CSV…", "Shift+X", lambda p: p.filing.export("csv")),
}
# fmt: on
PART = Part(
    {f"browse {name}": page_command("Grammar", BROWSE, *each) for name, each in _COMMANDS.items()},
    pages={"Grammar": {BROWSE: _build}},
)
