"""The chart as a pyramid of cells over the words, which fills from the narrowest spans upwards."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from tagstudio.plugin import Action, Parse, Pin, Request, TagStudioError, Trace
from tagstudio.plugin.decoding import LABELS
from tagstudio.plugin.drawing import (
    LABEL,
    WORD,
    Ink,
    Measure,
    Rect,
    Scene,
    Sketch,
    Target,
    grid_scene,
    lay_out,
    runs_right_to_left,
    shown,
    stacked,
)
from tagstudio.plugin.repairing import COMPLETE, ChartItems, Distribution, with_pin
from tagstudio_builtins.chart.parser import ChartParser

_LONGEST = 200  # words
_ROW, _NARROWEST, _LONGEST_WORD = 22, 36, 13
_LISTED, _LONGEST_SUPERTAG = 40, 26  # in a cell's list of items
_ROOM = 760
_TREES = Rect(0, 0, 340, 165)


def trace(request: Request) -> ChartTrace:
    parser, words, pins = request.parser, request.sentence.words, request.state or ()
    assert isinstance(parser, ChartParser)
    if len(words) > _LONGEST:
        raise TagStudioError(f"A chart is drawn for at most {_LONGEST} words.")
    distribution = Distribution(parser.scores_under(words, pins), pins)
    found = ChartTrace(words, distribution.items(), pins)
    found.parse = parser.parse(words, pins)
    found.steps = [f"Spans of {_counted(width, 'word')}" for width in range(1, len(words) + 1)]
    found.start, count = len(words) - 1, distribution.count()
    about = f"about {count:.0e}".replace("e+", " × 10^").replace("^0", "^")
    total = _counted(int(count), "derivation") if count < 1e9 else f"{about} derivations"
    under = f" under {_counted(len(pins), 'pin')}" if pins else ""
    found.summary = (
        f"{len(found.items.first):,} items make {total}{under}. "
        "A cell counts its items, and the best derivation's are green."
    )
    return found


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


@dataclass
class ChartTrace(Trace):
    """A cell's target has the key (first, last), and an item's (first, last, item)."""

    words: Sequence[str]
    items: ChartItems
    pins: tuple[Pin, ...]
    parse: Parse | None = None

    def scene(self, step: int, chosen: Target | None, measure: Measure) -> Scene:
        sketch, items = Sketch(measure, runs_right_to_left(self.words)), self.items
        words = [shown(word, _LONGEST_WORD) for word in self.words]
        widest = max(sketch.width(word, WORD) for word in words) + 8
        lines = 1 if widest * len(words) < _ROOM else 2  # words that take turns keep cells narrow
        column = max(_NARROWEST, widest / lines)
        pinned = {pin.token for pin in self.pins}
        for token, word in enumerate(words, 1):
            ink = Ink.PINNED if token in pinned else Ink.TEXT
            top = _ROW + 4 + (token - 1) % lines * WORD.height
            sketch.text(token * column, top, word, WORD, ink, Target.of_token(token))
        size = (len(words) + 1,) * 2
        counts, chances, best = np.zeros(size, int), np.zeros(size), np.zeros(size, bool)
        np.add.at(counts, (items.first, items.last), 1)
        np.maximum.at(chances, (items.first, items.last), items.probability)
        np.logical_or.at(best, (items.first, items.last), items.is_best)
        opened = self._key(chosen)[:2]
        for width in range(step + 1):
            for first in range(1, len(words) + 1 - width):
                cell, x, top = (first, first + width), (first + width / 2) * column, -width * _ROW
                box = Rect(x - column / 2, top, x + column / 2, top + _ROW).grown(-1.5, -1.5)
                if not counts[cell]:
                    sketch.panel(box, Ink.CARD, opacity=0.6)
                    continue
                target = Target("part", cell, range(first, first + width + 1))
                outline = Ink.SELECTION if cell == opened else Ink.CHANGED if best[cell] else None
                fill = Ink.CHANGED if best[cell] else Ink.LINE
                sketch.panel(box, fill, outline, 4, 0.12 + 0.12 * chances[cell], target)
                font = LABEL._replace(bold=bool(best[cell]))
                sketch.text(x, top + 4, f"{counts[cell]:,}", font, Ink.TEXT, target)
        return sketch.scene(start=(column, _ROW))

    def details(self, step: int, chosen: Target | None, measure: Measure) -> Scene:
        first, last, *item = self._key(chosen) or (1, len(self.words))
        items = self.items
        inside = np.flatnonzero((items.first == first) & (items.last == last))
        ranked = inside[np.lexsort((-items.probability[inside], ~items.is_best[inside]))].tolist()
        listed, span = ranked[:_LISTED], range(first, last + 1)
        words = self.words[first - 1 : last]
        quoted = " ".join(words if len(words) < 5 else [*words[:2], "…", *words[-2:]])
        more = f" (first {_LISTED})" * (len(ranked) > _LISTED)
        rows = [(*row[:3], shown(row[3], _LONGEST_SUPERTAG)) for row in map(self._row, listed)]
        table = grid_scene(
            [("Item", "%", "Score", "Supertag"), *rows],
            measure,
            f"{_counted(len(ranked), 'item')} of “{quoted}”{more}",
            decimals=1,
            inks={row: Ink.CHANGED for row, each in enumerate(listed) if items.is_best[each]},
            targets=[Target("part", (first, last, each), span) for each in listed],
        )
        drawn = [self._trees(each, measure) for each in (item or listed)[:1]]
        return stacked([*drawn, table], measure)

    def _trees(self, item: int, measure: Measure) -> Scene:
        """They get the same room for every item, so that the list stays under the pointer."""
        sketch, left = Sketch(measure), 0.0
        sketch.panel(_TREES)
        for role, candidates in ("Head", self.items.head), ("Dependent", self.items.dependent):
            if (candidate := candidates[item]) >= 0:
                tree = lay_out(self.items.supertags[candidate], measure, self._word(candidate))
                half = max(tree.width, sketch.width(role, LABEL)) / 2
                sketch.text(left + half, 0, role, LABEL, Ink.MUTED)
                tree.draw(sketch, left + half, _ROW)
                left += 2 * half + _ROW
        return sketch.scene()

    def actions(self, step: int, chosen: Target | None) -> Sequence[Action]:
        actions, items = [], self.items
        for item in self._key(chosen)[2:]:
            head, dependent = items.head[item], items.dependent[item]
            own = head if dependent < 0 else dependent
            token, supertag = int(items.tokens[own]), items.supertags[own]
            if dependent < 0:
                actions.append(
                    Action("Pin this supertag", with_pin(self.pins, Pin(token, supertag)))
                )
                continue
            host = int(items.tokens[head]) if head >= 0 else 0
            pins = with_pin(self.pins, Pin(token, supertag, host, LABELS[items.detail[item]]))
            pins = with_pin(pins, Pin(host, items.supertags[head])) if host else pins
            actions.append(Action("Pin this link", pins))
        return actions + [Action("Release the pins", ())] * bool(self.pins)

    def table(self) -> Sequence[Sequence[str | int | float]]:
        order = np.lexsort((self.items.first, self.items.last - self.items.first)).tolist()
        spans = np.c_[self.items.first, self.items.last].tolist()
        heading = "First", "Last", "Item", "%", "Score", "Supertag"
        return [heading, *((*spans[item], *self._row(item)) for item in order)]

    def _key(self, chosen: Target | None) -> tuple[int, ...]:
        """A word stands for its own cell."""
        if chosen and chosen.token:
            return chosen.token, chosen.token
        return chosen.key if chosen and isinstance(chosen.key, tuple) else ()

    def _word(self, candidate: int) -> str:
        return self.words[self.items.tokens[candidate] - 1] if candidate >= 0 else "root"

    def _row(self, item: int) -> tuple[str, float, float, str]:
        items = self.items
        head, dependent, detail = items.head[item], items.dependent[item], items.detail[item]
        if dependent >= 0:
            name = f"{self._word(head)} → {self._word(dependent)} ({LABELS[detail]})"
            supertag = items.supertags[dependent]
            supertag_text = f"{supertag}  in  {items.supertags[head]}" if head >= 0 else supertag
        else:
            state = "complete" if detail == COMPLETE else f"state {detail}"
            name = f"{'◀' if items.is_left[item] else '▶'} {self._word(head)} ({state})"
            supertag_text = items.supertags[head]
        return name, 100 * float(items.probability[item]), float(items.score[item]), supertag_text
