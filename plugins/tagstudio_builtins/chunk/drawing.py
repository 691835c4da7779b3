"""The levels under the words, with one level's lattice opened up."""

from collections.abc import Collection, Sequence
from itertools import pairwise

from tagstudio.plugin import Tree, unescape
from tagstudio.plugin.drawing import (
    BOLD,
    DOTTED,
    LABEL,
    THIN,
    WORD,
    Ink,
    Measure,
    Rect,
    Scene,
    Sketch,
    Target,
    draw_word,
    runs_right_to_left,
    word_width,
)
from tagstudio_builtins.chunk.levels import Chunk, name_of
from tagstudio_builtins.chunk.records import PREFIXES, Column, Stage, Wishes

_TOP, _ROW, _STATE, _GAP = 42, 34, 21, 8
_NARROWEST, _NODE, _BAR = 42, 11, 44
_SURE = 0.995


def percent(share: float) -> str:
    return f"{100 * share:.0f}"


def tag_in(chunk: Chunk, word: int) -> str:
    is_first, is_last = word == chunk.start, word == chunk.stop - 1
    return f"{'IEBS'[2 * is_first + is_last]}-{name_of(chunk.label)}"


class Board:
    """A column for each word. `wrong` are the chunks that the corrected tree lacks."""

    def __init__(
        self,
        leaves: Sequence[Tree],
        stages: Sequence[Stage],
        wishes: Wishes,
        wrong: Collection[Chunk],
        measure: Measure,
    ) -> None:
        self._stages, self._wishes, self._wrong = stages, wishes, wrong
        words = [unescape(leaf.word or "") for leaf in leaves]
        self._sketch = sketch = Sketch(measure, runs_right_to_left(words))
        widths = [word_width(sketch, w, leaf.label) for w, leaf in zip(words, leaves, strict=True)]
        for chunk in (chunk for stage in stages for chunk in stage.chunks):
            for word in {chunk.start, chunk.stop - 1}:
                widths[word] = max(widths[word], sketch.width(tag_in(chunk, word), LABEL) + 8)
        self._boxes, left = list[tuple[float, float]](), 0.0
        for token, (text, leaf, width) in enumerate(zip(words, leaves, widths, strict=True), 1):
            self._boxes.append((left, left + max(width, _NARROWEST)))
            left = self._boxes[-1][1] + 4
            ink = Ink.PINNED if wishes.anchor == token - 1 else Ink.TEXT
            draw_word(
                sketch, self._x(token - 1), text, leaf.label, Target.of_token(token), WORD, ink
            )

    def scene(self, opened: int, level: int, focus: Column) -> Scene:
        """Open up one level's lattice, and show the pooling for `focus`, a column of `level`."""
        self._draw_pooling(focus)
        top = float(_TOP)
        for number, stage in enumerate(self._stages):
            self._heading(
                top + 8, f"Level {number + 1}", Ink.TEXT if number == opened else Ink.MUTED
            )
            self._draw_level(top, number, stage)
            if number == level:
                self._sketch.panel(self._cell(focus.word, top), outline=Ink.SELECTION)
            top += _ROW
            if number == opened:
                self._draw_lattice(top + _GAP, stage)
                top += len(PREFIXES) * _STATE + 2 * _GAP
        return self._sketch.scene(start=(self._x(self._stages[opened].chunks[0].start), -_BAR))

    def _x(self, word: int) -> float:
        return sum(self._boxes[word]) / 2

    def _cell(self, word: int, top: float) -> Rect:
        return Rect(self._boxes[word][0], top, self._boxes[word][1], top + _ROW - 4)

    def _heading(self, top: float, text: str, ink: Ink = Ink.MUTED) -> None:
        self._sketch.text(-10 - self._sketch.width(text, LABEL) / 2, top, text, LABEL, ink)

    def _draw_pooling(self, focus: Column) -> None:
        if focus.wins:
            self._heading(-20, "Pooling")
        most = max(focus.wins.values(), default=1)
        for word, share in focus.wins.items():
            x, top = self._x(word), -6 - max(1, (_BAR - 14) * share / most)
            self._sketch.panel(Rect(x - _NODE, top, x + _NODE, -6), Ink.COANCHOR, None, 2, 0.6)
            self._sketch.text(x, top - LABEL.height, percent(share), LABEL, Ink.COANCHOR)

    def _draw_level(self, top: float, number: int, stage: Stage) -> None:
        sketch, choices = self._sketch, {column.word: column.options[0] for column in stage.columns}
        for chunk in stage.chunks:
            box = Rect.around([self._cell(word, top) for word in (chunk.start, chunk.stop - 1)])
            if self._wishes.holds(chunk):
                sketch.panel(box, Ink.PINNED, Ink.PINNED, opacity=0.16)
            else:
                sketch.panel(box, Ink.CARD, Ink.BORDER)
            if chunk in self._wrong:
                line = (box.left + 2, box.bottom), (box.right - 2, box.bottom)
                sketch.path("line", line, Ink.PROBLEM, DOTTED)
            for word in range(chunk.start, chunk.stop):
                if word not in choices:
                    sketch.text(self._x(word), top + 2, "I", LABEL, Ink.MUTED)
        for word, choice in choices.items():
            x, target = self._x(word), Target("part", (number, word), (word + 1,))
            doubt = Ink.DOUBT if choice.probability < 0.9 else None
            shade = (1 - choice.probability) / 2
            sketch.panel(self._cell(word, top), doubt, opacity=shade, target=target)
            text = tag_in(choice.chunk, word) if choice.chunk else "O"
            if sketch.width(text, LABEL) > self._cell(word, top).width:
                text = text[0]
            sketch.text(x, top + 2, text, LABEL, Ink.TEXT if choice.chunk else Ink.MUTED, target)
            if choice.chunk or choice.probability < _SURE:
                sketch.text(x, top + 15, percent(choice.probability), LABEL, Ink.MUTED, target)

    def _draw_lattice(self, top: float, stage: Stage) -> None:
        sketch, half = self._sketch, LABEL.height / 2
        heights = [top + _STATE * prefix + half for prefix in range(len(PREFIXES))]
        for letter, y in zip(PREFIXES, heights, strict=True):
            self._heading(y - half, letter)
        for before, column in pairwise(stage.columns):
            taken = _taken(before), _taken(column)
            left, right = self._x(before.word) + _NODE, self._x(column.word) - _NODE
            for link in sorted(column.links, key=lambda link: (column.links[link], link == taken)):
                line = (left, heights[link[0]]), (right, heights[link[1]])
                if link == taken:
                    sketch.path("line", line, Ink.SELECTION, BOLD)
                elif column.links[link]:
                    sketch.path("line", line, Ink.LINE, THIN._replace(width=0.6))
                else:
                    sketch.path("line", line, Ink.BORDER, DOTTED)
        for column in stage.columns:
            x = self._x(column.word)
            for prefix, (share, y) in enumerate(zip(column.prefixes, heights, strict=True)):
                box = Rect(x - _NODE, y - half - 1, x + _NODE, y + half + 1)
                if share is None:
                    sketch.panel(box, Ink.BORDER, opacity=0.45)
                    sketch.text(x, y - half, "×", LABEL, Ink.MUTED)
                else:
                    outline = Ink.SELECTION if prefix == _taken(column) else Ink.LINE
                    sketch.panel(box, Ink.SELECTION, outline, opacity=share / 4)
                    sketch.text(x, y - half, percent(share), LABEL, Ink.TEXT)


def _taken(column: Column) -> int:
    return PREFIXES.index(column.options[0].tag[0])
