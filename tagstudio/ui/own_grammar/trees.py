"""Trees that combine by being dragged onto one another, or picked up and put down by key."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from tagstudio.drawing import Ink, Target
from tagstudio.drawing.own_grammar import cards_scene
from tagstudio.model.errors import EditRefused
from tagstudio.model.own_grammar import Combination
from tagstudio.operations.bench import Bench, Place, progress
from tagstudio.tag.own.combining import faults
from tagstudio.ui.own_grammar.dragging import ZOOM, BenchCanvas, place_of
from tagstudio.ui.painting import measure
from tagstudio.ui.widgets import Banner, column, named

_HOW = "Drag a tree to a slot ↓, or to a node to adjoin. By key: ← → choose, Enter picks up."
_Pieces = tuple[Combination, ...]


class Trees(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.bench, self._needed = Bench(), 0
        self._earlier: list[_Pieces] = []
        self._held: int | None = None  # the piece that was picked up by key
        self.banner, self.canvas = Banner(), named(BenchCanvas(), "Trees")
        self.banner.message.setMinimumHeight(2 * self.fontMetrics().lineSpacing())  # no jumping
        self.setLayout(column(self.banner, self.canvas, spacing=0))
        self.canvas.clicked.connect(self._click)
        self.canvas.dropped.connect(self._combine)

    def supply(self, built: _Pieces, needed: _Pieces, others: _Pieces) -> None:
        bench = Bench(built, needed + others)
        if (bench, len(needed)) != (self.bench, self._needed):
            self.bench, self._needed = bench, len(needed)
            self.forget()
            self._draw()

    def forget(self) -> None:
        self._earlier.clear()
        self.put_back()

    def step(self, by: int) -> None:
        """Choose the next tree or, with one in hand, the next node that would take it."""
        places: Sequence[Place] = [(number,) for number in range(len(self.bench.pieces))]
        if self._held is not None:
            places = self.bench.places(self._held)
        if places:
            here = place_of(self.canvas.selection)
            at = places.index(here) + by if here in places else min(by, 0)
            self._choose(places[at % len(places)])

    def take(self) -> None:
        if not (here := place_of(self.canvas.selection)):
            self.step(1)
        elif self._held is not None:
            self._combine(self._held, here)
        elif places := self.bench.places(here[0]):
            self._held = here[0]
            self._choose(places[0])
        else:
            self.banner.say("No node here takes this tree.", Ink.DOUBT)

    def put_back(self) -> None:
        self._held = None
        self._choose(())

    def remove(self) -> None:
        if (here := place_of(self.canvas.selection)) and here[0] < len(self.bench.built):
            self._earlier.append(self.bench.built)
            self._become(self.bench.without(here[0]))

    def undo(self) -> None:
        if self._earlier:
            self._become(Bench(self._earlier.pop(), self.bench.supply))

    def _click(self, target: Target | None) -> None:
        if self._held is not None and target:
            self._combine(self._held, place_of(target))
        else:
            self._held = None
            self._choose(place_of(target)[:1])

    def _combine(self, guest: int, place: Place) -> None:
        try:
            bench = self.bench.combined(guest, place)
        except EditRefused as refusal:
            self.banner.say(str(refusal))
            return
        self._earlier.append(self.bench.built)
        self._become(bench, (0,))

    def _become(self, bench: Bench, chosen: Place = ()) -> None:
        self.bench, self._held = bench, None
        self._draw()
        self._choose(chosen)
        self.changed.emit()

    def _choose(self, place: Place) -> None:
        self.canvas.select(Target("part", place) if place else None)
        if self._held is not None:
            held = self.bench.pieces[self._held].steps[0].tree
            self.banner.say(f"Holding {held}. ← → choose a node, Enter puts it there.", Ink.PINNED)
        elif place and place[0] < len(self.bench.built):
            piece = self.bench.built[place[0]]
            ink = Ink.SELECTION if any(faults(piece)) else Ink.CHANGED
            self.banner.say(
                progress(piece),
                ink,
                [("Take back", self.undo), ("Remove", self.remove)][not self._earlier :],
            )
        else:
            self.banner.say(_HOW, Ink.SELECTION)

    def _draw(self) -> None:
        supply, needed = self.bench.supply, self._needed
        groups = [
            ("Built", self.bench.built),
            ("The sentence's trees", supply[:needed]),
            ("Other trees" if needed else "The grammar's trees", supply[needed:]),
        ]
        width = self.width() / ZOOM - 60
        self.canvas.show_bench(self.bench, cards_scene(groups, measure, width))
        if not self.bench.pieces:
            self.canvas.show_message("Type a tree, such as  name = NP(N@),  and it is drawn here.")

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self._draw()
