"""The commands that export and copy a drawing."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from tagstudio.ui.parts import Command, Part

if TYPE_CHECKING:
    from tagstudio.ui.window import MainWindow

WAYS = {
    "export": ("Export the drawing…", "Ctrl+Shift+E"),
    "picture": ("Copy the drawing as a picture", "Ctrl+Shift+C"),
    "latex": ("Copy the drawing as LaTeX", "Ctrl+Shift+X"),
    "svg": ("Copy the drawing as SVG source", ""),
}


def _run(way: str, window: MainWindow) -> None:
    from tagstudio.ui.publishing.drawings import publish

    publish(window, window.canvas_in_use, way)


PART = Part(
    {
        f"drawing {way}": Command(
            "Edit/Drawing", text, keys, partial(_run, way), "project", keeps_tool=True
        )
        for way, (text, keys) in WAYS.items()
    }
)
