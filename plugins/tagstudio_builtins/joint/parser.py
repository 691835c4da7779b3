"""Parsing and repairing with a trained joint model."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

import numpy as np

from tagstudio.plugin import (
    InvalidDerivation,
    Parse,
    Parser,
    Pin,
    PinConflict,
    Supertag,
    Syntax,
    TagStudioError,
    Tree,
    derive,
    escape,
    extract,
    replay,
)
from tagstudio.plugin.decoding import Grammar, Scores, decode
from tagstudio_builtins.joint.classes import Outputs
from tagstudio_builtins.joint.completion import Completion
from tagstudio_builtins.joint.scoring import Scorer

_LONGEST_CACHED = 200  # words; arc scores grow with the square


class JointParser(Parser):
    def __init__(self, model: str) -> None:
        self._scorer = Scorer(model)
        self.model = self._scorer.name
        self._classes, self._rules = self._scorer.classes, self._scorer.rules
        self._grammar = Grammar(self._classes.supertags)
        self._completion = Completion(self._classes, self._rules)
        self._remembered = lru_cache(maxsize=32)(self._scorer.score)

    def parse_many(self, sentences: Iterable[Sequence[str]]) -> Iterator[Parse]:
        for words, outputs in self._scorer.score_many(sentences):
            yield self._parse(words, outputs, ())

    def parse(self, words: Sequence[str], pins: Sequence[Pin] = ()) -> Parse:
        return self._parse(words, self._outputs(words), pins)

    def rank_supertags(
        self, words: Sequence[str], count: int
    ) -> list[list[tuple[Supertag, float]]]:
        supertags = self._grammar.supertags
        return [
            [(supertags[tag], float(np.exp(row[tag]))) for tag in np.argsort(-row)[:count]]
            for row in self._outputs(words).supertags
        ]

    def repair(self, syntax: Syntax, corrected: Collection[int] = ()) -> Syntax:
        current = derive(syntax, self._rules)
        known = sum(supertag in self._classes.interiors_of for supertag in current.supertags)
        if syntax.baseline and len(current.entries) > 3 and known < len(current.entries) / 2:
            raise TagStudioError("The model does not know this grammar, so it cannot repair.")
        outputs = self._outputs(current.words)
        scores = self._scores(current.words, outputs)
        choices = decode(scores, syntax.pins, syntax.baseline)
        if choices is None:
            raise TagStudioError("The parser found no valid derivation for this sentence.")
        derivation = self._completion.revise(current, choices, outputs, corrected)
        return replace(syntax, tree=replay(derivation), derivation=derivation, unfinished=False)

    def _parse(
        self, words: Sequence[str], outputs: Outputs[np.ndarray], pins: Sequence[Pin]
    ) -> Parse:
        if choices := decode(self._scores(words, outputs), pins):
            with suppress(InvalidDerivation):
                derivation = self._completion.complete(words, choices, outputs)
                return Parse({"syntax": Syntax(replay(derivation), derivation, pins=tuple(pins))})
        if pins:
            raise PinConflict("The parser found no valid derivation with these pins.", pins)
        tags = (self._classes.tags[tag] for tag in outputs.tags.argmax(1))
        leaves = tuple(Tree(tag, (), escape(word)) for tag, word in zip(tags, words, strict=True))
        flat = Tree("", (Tree("X", leaves),))
        why = "the parser found no derivation, so this is a flat tree"
        return Parse({"syntax": Syntax(flat, extract(flat, self._rules))}, fallback=why)

    def _scores(self, words: Sequence[str], outputs: Outputs[np.ndarray]) -> Scores:
        arcs = outputs.heads[..., None] + outputs.labels
        return Scores(words, self._grammar, outputs.supertags, arcs)

    def _outputs(self, words: Sequence[str]) -> Outputs[np.ndarray]:
        score = self._remembered if len(words) <= _LONGEST_CACHED else self._scorer.score
        return score(tuple(words))
