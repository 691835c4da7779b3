"""Showing what a choice would do, before anything is stored."""

from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QObject, Signal

from tagstudio.model.errors import EditRefused, TagStudioError
from tagstudio.model.syntax import Pin, Syntax
from tagstudio.operations import correcting, suggesting
from tagstudio.operations.output import counted
from tagstudio.tag import derive
from tagstudio.tag.edits import differing
from tagstudio.ui.corrector import Corrector, Edit
from tagstudio.ui.widgets import percentage

PARSES = 8


@dataclass(frozen=True, slots=True)
class Preview:
    title: str
    syntax: Syntax | None  # None if the choice cannot be honoured; the title then says why
    changed: list[int]


class Previews(QObject):
    """A choice is pointed at, and a moment later its preview is shown."""

    pointed = Signal()
    changed = Signal()

    def __init__(self, corrector: Corrector) -> None:
        super().__init__(corrector)
        self._corrector, self._desk = corrector, corrector.desk
        self.edit: Edit | None = None
        self.pin: Pin | None = None  # what `edit` would pin, if it is about one word
        self.shown: Preview | None = None
        self.parse = 1  # which of the best parses is shown; the first is the sentence's own
        self._rivals: list[tuple[Syntax, float]] | None = None
        self._desk.shown.connect(self._forget)
        self._desk.leaving.connect(self.end)
        self._desk.selected.connect(self.end)

    @property
    def parses(self) -> int:
        """How many parses there are to go through, as far as is known."""
        if self._rivals is not None:
            return len(self._rivals) + 1
        odds = self._corrector.odds
        return max(1, round(min(PARSES, odds.derivations))) if odds else 1

    def point_at(self, edit: Edit, title: str) -> None:
        corrector, self.parse = self._corrector, 1
        try:
            correction = corrector.draft(edit)
        except TagStudioError:
            return self.end()
        self.edit, self.pin = edit, correction.newest
        if corrector.repairs:
            work, done = partial(correcting.repair, correction), partial(self._repaired, title)
            corrector.ask("preview", work, done, self._not_repaired)
        else:
            self._repaired(title, (correction.stored, []))
        return self.pointed.emit()

    def cycle(self, step: int) -> None:
        """Show the next of the best parses given the pins, or the one before."""
        syntax = self._corrector.syntax
        if syntax is None:
            raise EditRefused("This sentence has no parse yet. Press P to parse it.")
        if self._rivals is None:
            work = partial(suggesting.best_parses, syntax, PARSES)
            return self._corrector.ask("parses", work, partial(self._take_parses, syntax, step))
        if not self._rivals:
            self.changed.emit()
            return self._desk.refused.emit("The parser finds no other parse with these pins.")
        number = (self.parse - 1 + step) % self.parses + 1
        if number == 1:
            return self.end()
        self._corrector.drop("preview")
        rival, probability = self._rivals[number - 2]
        self.edit = lambda view, rules: correcting.choose_parse(view, rival, rules)
        self.pin, self.parse = None, number
        self.pointed.emit()
        changed = differing(derive(syntax), derive(rival))
        title = f"Parse {number} of {self.parses}  ·  {percentage(probability)}  ·  differs in"
        return self._show(Preview(f"{title} {counted(len(changed), 'word')}", rival, changed))

    def adopt(self) -> None:
        if self.edit:
            self._corrector.correct(self.edit)

    def end(self) -> None:
        self._corrector.drop("preview")
        self._corrector.drop("parses")
        if self.edit:
            self.edit, self.pin, self.parse = None, None, 1
            self.pointed.emit()
            self._show(None)

    def _forget(self) -> None:
        self._rivals = None
        self.end()

    def _take_parses(self, own: Syntax, step: int, parses: list[tuple[Syntax, float]]) -> None:
        rivals = [each for each in parses if differing(derive(own), derive(each[0]))]
        self._rivals = rivals[: PARSES - 1]
        self.cycle(step)

    def _repaired(self, title: str, result: tuple[Syntax, list[int]]) -> None:
        syntax, current = result[0], self._desk.derivation
        changed = differing(current, derive(syntax)) if current else []
        others = len(set(changed) - {self._desk.token})
        effect = f"Changes {counted(others, 'other word')}" if others else "Changes no other word"
        self._show(Preview(f"{effect}  ·  {title}", syntax, changed))

    def _not_repaired(self, error: TagStudioError) -> None:
        self._show(Preview(str(error), None, []))

    def _show(self, preview: Preview | None) -> None:
        self.shown = preview
        self.changed.emit()
