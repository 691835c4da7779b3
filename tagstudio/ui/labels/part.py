"""The command that opens the list of labels."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tagstudio.ui.parts import Command, Part

if TYPE_CHECKING:
    from tagstudio.ui.window import MainWindow


def _edit(window: MainWindow) -> None:
    from tagstudio.ui.labels.editor import LabelsDialog

    LabelsDialog(window, window.desk).open()


PART = Part({"labels": Command("Edit", "The project's labels…", "Ctrl+Shift+L", _edit, "project")})
