"""A parser that attaches supertags to one another, and never sees the words."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

import numpy as np

from tagstudio.plugin import (
    AnyPin,
    HeadRules,
    Parse,
    Parser,
    Pin,
    PinConflict,
    TagStudioError,
    read_supertag,
)
from tagstudio.plugin.decoding import Choice, Grammar, Model, Scores, check_pins, decode, serves
from tagstudio_builtins.joint.classes import Outputs
from tagstudio_builtins.joint.completion import Completion
from tagstudio_builtins.supertagging.tagger import TAGGER_FILE, Ranking, Supertagger


class SupertagParser(Parser):
    """The supertagger also supplies what arcs leave open: tags, placements and function tags."""

    def __init__(self, name: str, model: str | None) -> None:
        """`model` is this parser's own, or a joint model to supertag for its bundled one."""
        tagger = model if model and not serves(model, name) and serves(model, "joint") else None
        self.files = Model(name, name if tagger else model or name)
        self.tagger = Supertagger(tagger or self.files.json(TAGGER_FILE))
        self.model = f"{name}/{self.tagger.name.partition('/')[2] if tagger else self.files.name}"
        self.rules: HeadRules = self.tagger.rules
        self.grammar = Grammar(self.tagger.supertags)
        self._completion = Completion(self.tagger.classes, self.rules)
        self._outputs = lru_cache(maxsize=4)(self.tagger.score)

    @abstractmethod
    def attach(self, ranking: Ranking) -> Sequence[Choice] | None:
        """Return each word's part in a valid derivation, or None if there is none."""

    @abstractmethod
    def attach_pinned(self, words: Sequence[str], pins: Sequence[AnyPin]) -> list[Choice] | None:
        """The same, for a derivation that honours the pins."""

    def parse(self, words: Sequence[str], pins: Sequence[AnyPin] = ()) -> Parse:
        if not pins:
            return super().parse(words)
        choices = self.attach_pinned(words, pins)
        if parse := self._completion.parse(words, choices, self._outputs(tuple(words)), pins):
            return parse
        raise PinConflict("The parser found no valid derivation with these pins.", pins)

    def parse_many(self, sentences: Iterable[Sequence[str]]) -> Iterator[Parse]:
        def parse(words: Sequence[str], outputs: Outputs[np.ndarray]) -> Parse:
            return self.finish(words, self.attach(self.tagger.ranking(outputs)), outputs)

        return self.tagger.map(parse, sentences)

    def parse_tagged(self, words: Sequence[str], ranking: Ranking) -> Parse:
        """Parse with these supertags instead of the supertagger's."""
        if len(ranking) != len(words) or not all(ranking):
            raise TagStudioError(f"Give at least one supertag for each of the {len(words)} words.")
        return self.finish(words, self.attach(ranking))

    def rank(self, words: Sequence[str], pins: Sequence[AnyPin] = ()) -> Ranking:
        """Return the supertagger's ranking, in which a pinned supertag stands alone."""
        check_pins(pins, len(words))
        ranking = list(self.tagger.ranking(self._outputs(tuple(words))))
        for pin in pins:
            if isinstance(pin, Pin) and pin.supertag:
                ranking[pin.token - 1] = [(read_supertag(pin.supertag), 0.0)]
        return ranking

    def finish(
        self,
        words: Sequence[str],
        choices: Sequence[Choice] | None,
        outputs: Outputs[np.ndarray] | None = None,
    ) -> Parse:
        """Make a whole derivation and its tree; without choices, a flat tree as a fallback."""
        outputs = outputs or self._outputs(tuple(words))
        completion = self._completion
        return completion.parse(words, choices, outputs) or completion.flat(words, outputs)

    def nearest(
        self,
        ranking: Ranking,
        arcs: np.ndarray,
        pins: Sequence[AnyPin] = (),
        words: Sequence[str] = (),  # only to word a conflict among the pins
    ) -> list[Choice] | None:
        """Return the best valid derivation for (dependent, head, label) scores of arcs."""
        numbers = [[self.grammar.number(tag) for tag, _ in ranked] for ranked in ranking]
        supertags = np.full((len(ranking), len(self.grammar.supertags)), -np.inf, np.float32)
        for row, columns, ranked in zip(supertags, numbers, ranking, strict=True):
            row[columns] = [score for _, score in ranked]
        words = words or [""] * len(ranking)
        return decode(Scores(words, self.grammar, supertags, arcs, rules=self.rules), pins)
