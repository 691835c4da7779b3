"""Parsing and repairing with a trained joint model."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

import numpy as np

from tagstudio.plugin import (
    HeadRules,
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
from tagstudio.plugin.decoding import Grammar, Model, Scores, decode
from tagstudio_builtins.joint.classes import Classes, Outputs
from tagstudio_builtins.joint.completion import Completion

_LONGEST_CACHED = 200  # words; arc scores grow with the square


class JointParser(Parser):
    def __init__(self, model: str) -> None:
        files = Model("joint", model)
        self.model = f"joint/{files.name}"
        self._session = files.session()
        self._classes = Classes.from_json(files.vocabulary())
        self._rules = HeadRules.from_toml(files.head_rules())
        self._grammar = Grammar(self._classes.supertags)
        self._completion = Completion(self._classes, self._rules)
        self._remembered = lru_cache(maxsize=32)(self._run)

    def parse_many(self, sentences: Iterable[Sequence[str]]) -> Iterator[Parse]:
        # One sentence at a time: 8-bit scales are set per run, so a batch would make each
        # parse depend on its neighbours.
        for words in sentences:
            yield self._parse(words, self._run(words), ())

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
        return (self._remembered if len(words) <= _LONGEST_CACHED else self._run)(tuple(words))

    def _run(self, words: Sequence[str]) -> Outputs[np.ndarray]:
        inputs = {"features": self._classes.lexicon.encode(words)[None], "treebank": np.array([0])}
        return Outputs(*(scores[0] for scores in self._session.run(Outputs._fields, inputs)))
