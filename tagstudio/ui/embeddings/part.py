"""The Grammar workspace's Embeddings page, and its commands."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from tagstudio.ui.parts import Part, page_command

if TYPE_CHECKING:
    from tagstudio.ui.embeddings.page import EmbeddingsPage
    from tagstudio.ui.window import MainWindow

EMBEDDINGS = "Embeddings"


def _build(window: MainWindow) -> EmbeddingsPage:
    from tagstudio.ui.embeddings.page import EmbeddingsPage

    return EmbeddingsPage(window)


# fmt: off
_COMMANDS: dict[str, Any] = {
    "find": ("Find a supertag", "/ Ctrl+F", lambda p: p.start_search()),
    "source": ("Choose the embeddings", "G", lambda p: p.picker.showPopup()),
    "join": ("Join the next transformation's pairs", "]", lambda p: p.step_join(1)),
    "join back": ("Join the previous transformation's pairs", "[", lambda p: p.step_join(-1)),
    "next": ("Select the next supertag", "N", lambda p: p.step_point(1)),
    "previous": ("Select the previous supertag", "Shift+N", lambda p: p.step_point(-1)),
    "in": ("Zoom into the plot", "+ =", lambda p: p.plot.zoom_in(), True),
    "out": ("Zoom out of the plot", "-", lambda p: p.plot.zoom_out()),
    "fit": ("Show the whole plot", "0", lambda p: p.plot.fit()),
    "a": ("Start an analogy with this supertag", "1", lambda p: p.use_as(0), True),
    "minus": ("Subtract this supertag", "2", lambda p: p.use_as(1)),
    "plus": ("Add this supertag", "3", lambda p: p.use_as(2)),
    "example": ("Try one of the test's analogies", "E", lambda p: p.try_example()),
    "test": ("Switch between the plot and the analogy test", "T", lambda p: p.switch_view()),
    "figure": ("Export as a figure…", "X", lambda p: p.export(".svg"), True),
    "table": ("Export as CSV…", "Shift+X", lambda p: p.export(".csv")),
}
# fmt: on
PART = Part(
    {
        f"embeddings {name}": page_command("Grammar", EMBEDDINGS, *each)
        for name, each in _COMMANDS.items()
    },
    pages={"Grammar": {EMBEDDINGS: _build}},
)
