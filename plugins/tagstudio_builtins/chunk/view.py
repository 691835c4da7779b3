"""The chunk parser's view: a step for each level, and pins that decode the sentence again."""

from collections.abc import Sequence
from typing import cast

from tagstudio.plugin import Action, Bracket, Parse, Syntax, Trace, Tree
from tagstudio.plugin.drawing import Ink, Measure, Scene, Target, grid_scene, shown, stacked
from tagstudio_builtins.chunk.drawing import Board, tag_in
from tagstudio_builtins.chunk.levels import Chunk, name_of
from tagstudio_builtins.chunk.records import Column, Stage, Wishes

_RIVALS, _CATEGORIES, _WINNERS = 2, 7, 5  # how many are offered or listed
_LONGEST_WORD = 12


class ChunkTrace(Trace):
    """A target's key is (level, word), or (level, word, option) for a row of the details."""

    def __init__(
        self,
        parse: Parse,
        stages: Sequence[Stage],
        wishes: Wishes,
        gold: Sequence[Chunk] | None,
        categories: Sequence[str],
        refusal: str,
    ) -> None:
        self.parse, self.stages, self.wishes, self._categories = parse, stages, wishes, categories
        tree = cast(Tree, cast(Syntax, parse.layers["syntax"]).tree)
        self._leaves, self._words = tree.tokens(), tree.words
        self._chunks = [chunk for stage in stages for chunk in stage.chunks]
        self._wrong = set() if gold is None else {*self._chunks} - {*gold}
        self.steps = [
            f"Level {number}: {', '.join(map(self._named, stage.chunks[:4]))}"
            + ", …" * (len(stage.chunks) > 4)
            for number, stage in enumerate(stages, 1)
        ]
        facts = [f"Levels: {len(stages)}", f"chunks: {len(self._chunks)}"]
        facts += [f"not in the gold tree (dotted): {len(self._wrong)}"] * (gold is not None)
        facts += [f"pins: {len({pin.tokens for pin in wishes.pins})}"] * bool(wishes.pins)
        self.summary = refusal or parse.fallback or " · ".join(facts)
        if wishes.anchor is not None:
            self.summary = "Now choose the word at the chunk's other end."

    def scene(self, step: int, chosen: Target | None, measure: Measure) -> Scene:
        board = Board(self._leaves, self.stages, self.wishes, self._wrong, measure)
        level, word, _ = self._focus(step, chosen)
        return board.scene(step, level, self.stages[level].column_of(word))

    def details(self, step: int, chosen: Target | None, measure: Measure) -> Scene:
        level, word, _ = self._focus(step, chosen)
        column = self.stages[level].column_of(word)
        options = column.options
        rows = [
            (
                option.tag,
                option.score,
                "" if option.objection else 100 * option.probability,
                f"ruled out: {option.objection}"
                if option.objection
                else self._words_of(option.chunk),
            )
            for option in options
        ]
        tags = grid_scene(
            [("Tag", "Score", "%", "Chunk"), *rows],
            measure,
            f"{self._quoted(column.word)} at level {level + 1}",
            decimals=1,
            inks={n: Ink.MUTED for n, option in enumerate(options) if option.objection},
            targets=[
                Target("part", (level, word, n)) if option.chunk else None
                for n, option in enumerate(options)
            ],
        )
        parts = [tags, *self._winners(column, measure), *self._pins(measure)]
        return stacked(parts, measure)

    def _winners(self, column: Column, measure: Measure) -> list[Scene]:
        wins = list(column.wins.items())[:_WINNERS]
        rows = [
            (self._quoted(word), word - column.word, round(100 * share)) for word, share in wins
        ]
        table: list[Sequence[str | int]] = [("Word", "Distance", "% of units"), *rows]
        bars = [share for _, share in wins]
        return [grid_scene(table, measure, "Winners of the max-pooling", bars=bars)] if wins else []

    def _pins(self, measure: Measure) -> list[Scene]:
        rows = [
            (pin.label or "", "made" if pin.present else "forbidden", self._words_of(_chunk(pin)))
            for pin in self.wishes.pins
        ]
        return [grid_scene([("Label", "Pin", "Chunk"), *rows], measure, "Pins")] if rows else []

    def actions(self, step: int, chosen: Target | None) -> list[Action]:
        pins, anchor = self.wishes
        if chosen is None and anchor is not None:
            return [Action("Cancel the new chunk", Wishes(pins))]
        level, word, option = self._focus(step, chosen)
        if anchor is not None:
            start, last = sorted((anchor, word))
            made = (Chunk(start, last + 1, (one,)) for one in self._categories[:_CATEGORIES])
            offered = [Action(f"Pin {one.label[0]}", self._pinning(one)) for one in made]
            return [*offered, Action("Cancel", Wishes(pins))]
        options = self.stages[level].column_of(word).options
        own, actions = options[option].chunk, []
        if own and self.wishes.holds(own) and own in self._chunks:
            kept = tuple(pin for pin in pins if pin not in self.wishes.on(own))
            actions.append(Action(f"Release {self._named(own)}", Wishes(kept)))
        elif own:
            actions.append(Action(f"Pin {self._named(own)}", self._pinning(own)))
            if own in self._chunks:
                ban = Bracket(own.start + 1, own.stop, own.label[0], present=False)
                actions.append(Action("Forbid it", Wishes((*pins, ban))))
        rivals = [one.chunk for one in options if one.chunk and one.chunk != own][:_RIVALS]
        actions += [Action(f"Pin {self._named(rival)}", self._pinning(rival)) for rival in rivals]
        actions.append(Action("New chunk from here…", Wishes(pins, word)))
        return actions + [Action("Release all pins", Wishes())] * bool(pins)

    def table(self) -> list[list[str | int | float]]:
        rows: list[list[str | int | float]] = [["Level", "Token", "Word", "Tag", "Probability"]]
        for number, stage in enumerate(self.stages, 1):
            for word, text in enumerate(self._words):
                choice = stage.column_of(word).options[0]
                tag = tag_in(choice.chunk, word) if choice.chunk else "O"
                rows.append([number, word + 1, text, tag, round(choice.probability, 4)])
        return rows

    def _focus(self, step: int, chosen: Target | None) -> tuple[int, int, int]:
        """Return the level, word and option chosen; else the newest pin's or first chunk's."""
        if chosen and chosen.token:
            return step, chosen.token - 1, 0
        if chosen and isinstance(chosen.key, tuple):
            level, word, option, *_ = *chosen.key, 0
            return level, word, option
        pins = self.wishes.pins
        return step, pins[-1].first - 1 if pins else self.stages[step].chunks[0].start, 0

    def _pinning(self, chunk: Chunk) -> Wishes:
        """The new pin replaces those that it crosses, and the labels that its words have now."""
        first, last = chunk.start + 1, chunk.stop
        kept = [
            pin
            for pin in self.wishes.pins
            if pin not in self.wishes.on(chunk)
            and not (pin.present and pin.first < first <= pin.last < last)
            and not (pin.present and first < pin.first <= last < pin.last)
        ]
        present = (one for other in self._chunks if other[:2] == chunk[:2] for one in other.label)
        kept += [Bracket(first, last, one, False) for one in present if one not in chunk.label]
        return Wishes((*kept, *(Bracket(first, last, one) for one in chunk.label)))

    def _named(self, chunk: Chunk) -> str:
        return f"{name_of(chunk.label)} “{self._words_of(chunk)}”"

    def _words_of(self, chunk: Chunk | None) -> str:
        words = [*map(self._short, range(chunk.start, chunk.stop))] if chunk else []
        return " ".join(words if len(words) <= 2 else [words[0], "…", words[-1]])

    def _quoted(self, word: int) -> str:
        return f"“{self._short(word)}”"

    def _short(self, word: int) -> str:
        return shown(self._words[word], _LONGEST_WORD)


def _chunk(pin: Bracket) -> Chunk:
    return Chunk(pin.first - 1, pin.last, ())
