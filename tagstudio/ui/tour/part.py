"""The tour starts when the sample is first opened, and from the Help menu."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tagstudio.operations.sample import is_sample
from tagstudio.ui.parts import Command, Part

if TYPE_CHECKING:
    from tagstudio.ui.window import MainWindow

_TOURED = "toured"  # a preference


def _greet(window: MainWindow) -> None:
    if is_sample(window.desk.project.path) and not window.preferences.get(_TOURED):
        from tagstudio.ui.tour.guide import Guide

        window.preferences.set(_TOURED, True)
        Guide(window)


def _take(window: MainWindow) -> None:
    window.preferences.set(_TOURED, False)
    window.open_sample()


PART = Part({"tour": Command("Help", "Take the tour", "", _take, "nothing")}, greetings=[_greet])
