"""Going to what the parser is least sure of: the words of this sentence, then other sentences."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from tagstudio.drawing.notes import SURE
from tagstudio.model.errors import EditRefused
from tagstudio.operations import consulting

if TYPE_CHECKING:
    from tagstudio.ui.window import MainWindow

_BATCH = 8  # sentences weighed in one task, which a repair would have to wait for


def doubts_of(window: MainWindow) -> Doubts:
    return window.findChild(Doubts) or Doubts(window)


class Doubts(QObject):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window, self._desk, self._corrector = window, window.desk, window.corrector
        self._words: set[int] = set()  # those of this sentence that have been gone to
        self._sentences: set[str] = set()
        self._waiting: list[str] = []
        self._certainties: dict[str, float] = {}
        self._is_due = False  # a word is to be selected when the odds arrive
        self._desk.shown.connect(self._follow)
        self._desk.listed.connect(self._forget)
        self._desk.selected.connect(self._give_up)
        self._corrector.ranked.connect(self._catch_up)

    def next_word(self) -> None:
        """Select the least certain word not yet looked at. After the doubtful ones, move on."""
        self._window.editing.derivation()
        corrector, syntax = self._corrector, self._desk.sentence.syntax
        if not corrector.certainty:
            if reason := corrector.excuse or corrector.trouble:
                raise EditRefused(str(reason))
            self._is_due = True
            return
        pinned = {pin.token for pin in syntax.pins if pin.supertag or pin.head} if syntax else ()
        seen = {*self._words, *corrector.passed, *pinned}
        left = sorted((p, n) for n, p in enumerate(corrector.certainty, 1) if n not in seen)
        if left and (left[0][0] < SURE or not self._words):
            self._words.add(left[0][1])
            self._desk.select(left[0][1])
        else:
            self.next_sentence()

    def next_sentence(self) -> None:
        """Go to the least certain of the next sentences that are neither accepted nor flagged."""
        if view := self._desk.view:
            self._sentences.add(view.id)
            self._certainties.pop(view.id, None)
            if self._waiting or self._certainties:
                self._survey({})
            else:
                work = partial(
                    consulting.unchecked, self._desk.project.path, view.number, self._sentences
                )
                self._say("Looking for the least certain sentence…")
                self._corrector.ask("doubts", work, self._begin)

    def _begin(self, ids: list[str]) -> None:
        if ids:
            self._waiting = ids
            self._survey({})
        else:
            self._sentences.clear()
            self._words.clear()
            self._say("Every other sentence has been accepted, flagged or gone through.")

    def _survey(self, found: dict[str, float]) -> None:
        self._certainties |= found
        if self._waiting:
            batch, done = self._waiting[:_BATCH], len(self._certainties)
            self._say(
                f"Looking for the least certain sentence… {done} of {done + len(self._waiting)}"
            )
            work = partial(consulting.certainties, self._desk.project.path, batch)
            self._corrector.ask("doubts", work, self._take_batch)
        else:
            self._go()

    def _take_batch(self, found: dict[str, float]) -> None:
        del self._waiting[:_BATCH]
        self._survey(found)

    def _go(self) -> None:
        ranked = sorted(self._certainties, key=self._certainties.__getitem__)
        for view in self._desk.project.views(ranked):
            self._certainties.pop(view.id)
            analysis = view.shown.get("syntax")
            if (
                analysis
                and analysis.status in ("new", "in progress")
                and view.id not in self._sentences
            ):
                self._desk.go(view.number)
                self._is_due = self._window.annotate.canvas.is_wanted
                return self._say(f"Sentence {view.number:,} is the next least certain.")
        self._sentences |= set(ranked)
        self._certainties.clear()
        return self.next_sentence()

    def _say(self, text: str) -> None:
        self._window.status.message.setText(text)

    def _follow(self, same: bool) -> None:
        self._is_due = False
        if not same:
            self._words.clear()

    def _forget(self) -> None:
        self._sentences, self._waiting, self._certainties = set(), [], {}

    def _give_up(self) -> None:
        """The user has gone back to work, and must not be whisked away later."""
        self._is_due = False
        self._corrector.drop("doubts")

    def _catch_up(self) -> None:
        if self._is_due and self._corrector.certainty:
            self._is_due = False
            with self._desk.attempt():
                self.next_word()
