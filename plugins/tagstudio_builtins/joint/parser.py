"""Parsing and repairing with a trained joint model."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import islice

import numpy as np

from tagstudio.plugin import (
    AnyPin,
    Bracket,
    Derivation,
    Explanation,
    InvalidDerivation,
    Odds,
    Parse,
    Parser,
    Pin,
    PinConflict,
    ScoreSheet,
    Supertag,
    Syntax,
    TagStudioError,
    derive,
    replay,
)
from tagstudio.plugin.decoding import Choice, Grammar, Scores, decode
from tagstudio.plugin.repairing import (
    Demands,
    Distribution,
    Memory,
    brackets_of,
    describe_pin,
    explain,
    following,
    honoured_part,
    listed,
)
from tagstudio_builtins.joint import BUNDLED
from tagstudio_builtins.joint.classes import Outputs
from tagstudio_builtins.joint.completion import Completion
from tagstudio_builtins.joint.scoring import Scorer

_LONGEST_CACHED = 200  # words; arc scores grow with the square
# Supertags and arcs repeat each other's evidence, so their product is too sure. These powers for
# supertags and heads make a probability match how often it is right on MASC dev.
_SOFTENING = 0.62, 0.33
_SAMPLES = 100  # trees behind a bracket's probability
_TRIED = 5  # derivations for each parse wanted, since pinned placements may rule some out


class JointParser(Parser):
    def __init__(self, model: str | None) -> None:
        self._scorer = Scorer(model or BUNDLED)
        self.model = self._scorer.name
        self._classes, self._rules = self._scorer.classes, self._scorer.rules
        self._grammar = Grammar(self._classes.supertags)
        self._memory = Memory()
        self._completion = Completion(self._classes, self._rules)
        self._remembered = lru_cache(maxsize=32)(self._scorer.score)

    def parse_many(self, sentences: Iterable[Sequence[str]]) -> Iterator[Parse]:
        return self._scorer.map(self._parse, sentences)

    def parse(self, words: Sequence[str], pins: Sequence[AnyPin] = ()) -> Parse:
        return self._parse(words, self._outputs(words), pins)

    def repair(self, syntax: Syntax, corrected: Collection[int] = ()) -> Syntax:
        if syntax.baseline and not self._knows(derive(syntax, self._rules)):
            raise TagStudioError("The model does not know this grammar, so it cannot repair.")
        demands, outputs, scores = self._problem(syntax)
        # A pinned address may follow its node into another supertag. Only if it cannot, must
        # the decoder find one that has the same address.
        for with_addresses in (False, True):
            try:
                pins = demands.for_decoder(with_addresses)
                choices = decode(scores, pins, syntax.baseline, demands.passed)
                if choices is None:
                    raise TagStudioError("The parser found no valid derivation for this sentence.")
                choices = demands.restore(choices)
                if found := self._revised(
                    syntax, demands, choices, outputs, corrected, with_addresses
                ):
                    break
            except PinConflict as conflict:
                raise demands.in_own_terms(conflict) from None
        assert found, "with addresses, a revision succeeds or raises"
        return found

    def best_parses(self, syntax: Syntax, count: int) -> list[tuple[Syntax, float]]:
        demands, outputs, distribution = self._distribution(syntax)
        found: list[tuple[Syntax, float]] = []
        for choices, probability in islice(distribution.ranked(), _TRIED * count):
            with suppress(InvalidDerivation, PinConflict):
                if parse := self._revised(syntax, demands, demands.restore(choices), outputs):
                    found.append((parse, probability))
            if len(found) == count:
                break
        return found

    def weigh(self, syntax: Syntax) -> Odds:
        self._grammar.compile()  # now, rather than while the first repair is awaited
        demands, _, distribution = self._distribution(syntax)
        return demands.restore_odds(distribution.odds().softened(*_SOFTENING))

    def weigh_brackets(self, syntax: Syntax) -> list[tuple[Bracket, float]]:
        """Brackets depend on placements, which the chart does not know, so they are sampled."""
        demands, outputs, distribution = self._distribution(syntax)
        words, chance = derive(syntax, self._rules).words, np.random.default_rng(0)
        trees: Counter[Derivation] = Counter()
        for choices in map(demands.restore, distribution.samples(chance, _SAMPLES)):
            derivation = self._completion.assemble(words, choices, outputs)
            with suppress(InvalidDerivation, PinConflict):
                trees[
                    self._completion.arrange(derivation, choices, outputs, demands.pins, chance)
                ] += 1
        shown = brackets_of(syntax.tree) if syntax.tree else []
        counts, total = Counter(dict.fromkeys(shown, 0)), 0
        for derivation, times in trees.items():
            with suppress(InvalidDerivation):
                counts.update(dict.fromkeys(brackets_of(replay(derivation)), times))
                total += times
        return [(bracket, times / max(total, 1)) for bracket, times in counts.most_common()]

    def score_sheet(self, words: Sequence[str]) -> ScoreSheet:
        outputs, classes = self._outputs(words), self._classes
        tags, functions = (
            scores - np.logaddexp.reduce(scores, axis=1, keepdims=True)
            for scores in (outputs.tags, outputs.functions)
        )
        nests = np.array([placement.step > 0 for placement in classes.placements])
        levels = np.exp(outputs.placements) @ np.c_[~nests, nests]
        return ScoreSheet(
            tuple(self._grammar.supertags[: len(classes.supertags)]),
            outputs.supertags.copy(),
            outputs.heads.copy(),
            tuple(classes.tags),
            tags,
            tuple(classes.functions),
            functions,
            np.log(levels.clip(min=1e-9)),
        )

    def explain(self, syntax: Syntax, wish: Sequence[Pin]) -> Explanation:
        current = derive(syntax, self._rules)
        demands, outputs = Demands(syntax, current), self._outputs(current.words)
        found = explain(self._scores(current.words, outputs), wish, demands.for_decoder())
        if found.verdict != "chosen" or all(
            pin.address is None and pin.level is None for pin in wish
        ):
            return found
        best = self._parse(current.words, outputs, syntax.all_pins).layers["syntax"]
        assert isinstance(best, Syntax)
        placed = [Pin(p.token, None, p.head, None, p.address, p.level) for p in wish]
        if missed := [pin for pin in placed if honoured_part(pin, derive(best)) != pin]:
            named = listed([describe_pin(pin, current.words) for pin in missed])
            message = (
                f"These supertags and heads are chosen, but another placement outscores {named}."
            )
            return Explanation("outscored", message, tuple(pin.token for pin in missed))
        return found

    def known_supertags(self) -> list[Supertag]:
        return list(
            dict.fromkeys([*map(Supertag, self._classes.supertags), *self._memory.supertags])
        )

    def learn(self, accepted: Iterable[Derivation], afresh: bool = False) -> None:
        if afresh:
            self._memory = Memory()
        for derivation in filter(self._knows, accepted):
            words = derivation.words
            self._memory.learn(self._scores(words, self._outputs(words)), derivation)

    def _knows(self, derivation: Derivation) -> bool:
        known = sum(supertag in self._classes.interiors_of for supertag in derivation.supertags)
        return len(derivation.entries) <= 3 or known >= len(derivation.entries) / 2

    def _problem(self, syntax: Syntax) -> tuple[Demands, Outputs[np.ndarray], Scores]:
        current = derive(syntax, self._rules)
        demands, outputs = Demands(syntax, current), self._outputs(current.words)
        scores = self._memory.adjusted(self._scores(current.words, outputs))
        return demands, outputs, replace(scores, offered=demands.offered)

    def _distribution(self, syntax: Syntax) -> tuple[Demands, Outputs[np.ndarray], Distribution]:
        demands, outputs, scores = self._problem(syntax)
        return demands, outputs, Distribution(scores, demands.for_decoder(), demands.passed)

    def _revised(
        self,
        syntax: Syntax,
        demands: Demands,
        choices: Sequence[Choice],
        outputs: Outputs[np.ndarray],
        corrected: Collection[int] = (),
        with_addresses: bool = False,
    ) -> Syntax | None:
        """Return the analysis with these choices, or None if a pinned address has lost its node."""
        derivation, changed = self._completion.revise(derive(syntax, self._rules), choices, outputs)
        pins = demands.pins if with_addresses else demands.followed(derivation)
        if pins is None:
            return None
        if syntax.baseline is None:
            derivation = demands.loosened(derivation, {*changed, *corrected})
        by_hand = {pin.token for pin in syntax.pins if pin.keeps_marks and pin.supertag}
        derivation = self._completion.finish(
            derivation, choices, outputs, {*changed, *corrected} - by_hand, pins
        )
        own = syntax.pins if with_addresses else following(syntax.pins, derivation)
        tree = replay(derivation)
        return replace(syntax, tree=tree, derivation=derivation, unfinished=False, pins=own)

    def _parse(
        self, words: Sequence[str], outputs: Outputs[np.ndarray], pins: Sequence[AnyPin] = ()
    ) -> Parse:
        choices = decode(self._scores(words, outputs), pins)
        if parse := self._completion.parse(words, choices, outputs, pins):
            return parse
        if pins:
            raise PinConflict("The parser found no valid derivation with these pins.", pins)
        return self._completion.flat(words, outputs)

    def _scores(self, words: Sequence[str], outputs: Outputs[np.ndarray]) -> Scores:
        arcs = outputs.heads[..., None] + outputs.labels
        return Scores(words, self._grammar, outputs.supertags, arcs, rules=self._rules)

    def _outputs(self, words: Sequence[str]) -> Outputs[np.ndarray]:
        score = self._remembered if len(words) <= _LONGEST_CACHED else self._scorer.score
        return score(tuple(words))
