"""The Team menu, and what happens as a project is opened."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from tagstudio.ui.parts import Command, Part
from tagstudio.ui.team import sharing

if TYPE_CHECKING:
    from tagstudio.ui.window import MainWindow


def _greet(window: MainWindow) -> None:
    window.presence.greet()
    if window.desk.project.copy_holder == "":
        sharing.ask_name(window)


def _command(text: str, run: Callable[[MainWindow], object], starts_group: bool = False) -> Command:
    return Command("File/Team", text, "", run, "project", starts_group=starts_group)


PART = Part(
    commands={
        "send a copy": _command("Send out a copy…", sharing.send_copy),
        "merge copies": _command("Merge copies…", sharing.choose_and_merge),
        "copy to a server": _command("Copy to a server…", sharing.copy_to_server, True),
        "open shared": Command(
            "File/Team", "Open a shared project…", "", sharing.ask_for_server, "nothing"
        ),
        "annotator": _command("Your name…", sharing.ask_name, True),
    },
    greetings=[_greet],
)
