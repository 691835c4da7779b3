"""The Review workspace and its commands."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tagstudio.ui.parts import Part

if TYPE_CHECKING:
    from tagstudio.ui.review.workspace import ReviewWorkspace
    from tagstudio.ui.window import MainWindow


def _build(window: MainWindow) -> ReviewWorkspace:
    from tagstudio.ui.review.workspace import ReviewWorkspace

    return ReviewWorkspace(window)


PART = Part(workspaces={"Review": _build})
