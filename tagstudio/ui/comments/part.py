"""The Comments panel and its commands."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tagstudio.ui.parts import Command, Part

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget

    from tagstudio.ui.window import MainWindow


def _panel(window: MainWindow) -> QWidget:
    from tagstudio.ui.comments.panel import CommentsPanel

    return CommentsPanel(window)


def _comment(window: MainWindow) -> None:
    window.annotate.sidebar.show_panel("Comments").setFocus()


def _flag_and_comment(window: MainWindow) -> None:
    window.editing.mark("flagged")
    _comment(window)


PART = Part(
    commands={
        "comment": Command("Sentence", "Comment…", "C", _comment, starts_group=True),
        "flag and comment": Command("Sentence", "Flag, and say why…", "Shift+F", _flag_and_comment),
    },
    panels={"Comments": _panel},
)
