"""Six steps on a sentence of the sample. Each ends when it has been done, by key or by mouse."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from tagstudio.drawing import Ink
from tagstudio.model.syntax import Pin
from tagstudio.ui.desk import Desk
from tagstudio.ui.parts import SUPERTAGS
from tagstudio.ui.widgets import Banner

if TYPE_CHECKING:
    from tagstudio.ui.window import MainWindow


def _pins(desk: Desk) -> tuple[Pin, ...]:
    return desk.sentence.syntax.pins if desk.sentence.syntax else ()


# What to say, and how to tell from the desk and the first sentence's id that it has been done.
STEPS: tuple[tuple[str, Callable[[Desk, str], bool]], ...] = (
    (
        "The parser has proposed this analysis. Press U to select the word it is least sure of.",
        lambda desk, _: desk.token is not None,
    ),
    (
        "On the right are the word's likeliest supertags. Press 2 to take the second.",
        lambda desk, _: bool(_pins(desk)),
    ),
    (
        "Your choice is pinned, and the parser has repaired the rest. Press Ctrl+Z to undo both.",
        lambda desk, _: not _pins(desk),
    ),
    (
        "Press H, then the letter over another word, to attach this word there. Dragging does too.",
        lambda desk, _: any(pin.head is not None for pin in _pins(desk)),
    ),
    (
        "Press Enter to accept the sentence and move on. There is no Save: every edit is stored.",
        lambda desk, first: desk.view is not None and desk.view.id != first,
    ),
    (
        "Drop a file here to import it, and press Ctrl+E to export. Ctrl+K lists every command.",
        lambda desk, _: False,
    ),
)


class Guide(Banner):
    def __init__(self, window: MainWindow) -> None:
        super().__init__()
        self._desk, self._project = window.desk, window.desk.project
        self._step = 0
        fresh = (view for view in self._project.views() if view.number > 1 and view.status == "new")
        view = next(fresh, self._desk.view)
        self._first = view.id if view else ""
        window.bring_forward(SUPERTAGS)
        self._desk.go(view.number if view else 1)
        window.show_above(self)
        for signal in (self._desk.shown, self._desk.selected):
            signal.connect(self._look)
        window.commands["palette"].triggered.connect(self._end_if_last)
        self._go(0)

    def _look(self) -> None:
        if not (self._desk.is_open and self._desk.project is self._project):
            self._end()
        elif self.isVisible() and STEPS[self._step][1](self._desk, self._first):
            self._go(self._step + 1)

    def _go(self, step: int) -> None:
        self._step = step
        onward = [("Skip this", lambda: self._go(step + 1)), ("End the tour", self._end)]
        choices = onward if step + 1 < len(STEPS) else [("Done", self._end)]
        self.say(f"{step + 1} of {len(STEPS)} · {STEPS[step][0]}", Ink.PINNED, choices)

    def _end_if_last(self) -> None:
        if self._step + 1 == len(STEPS):
            self._end()

    def _end(self) -> None:
        self.hide()
        self.deleteLater()
