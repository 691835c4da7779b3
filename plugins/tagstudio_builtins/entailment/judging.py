"""Parsing a pair, and trying the near rivals of the best parses before answering NO."""

from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import product
from typing import Any

import tagstudio
from tagstudio.plugin import Derivation, Sentence, TagStudioError, derive, unescape
from tagstudio.plugin.corpora import MAX_TOKENS, tokenize
from tagstudio.plugin.decoding import edition_of, serves
from tagstudio_builtins.entailment.reading import Reading
from tagstudio_builtins.entailment.subsumption import compare
from tagstudio_builtins.entailment.verdicts import Verdict, verdict_of

Text = str | Sequence[str] | Derivation

_LONGEST_HYPOTHESIS = 200  # tokens; matching grows with the square
_LONGEST_WITH_RIVALS = 120
# How many parses are tried, and how likely they must be beside the best. A short hypothesis has
# little context to guide the parser, and few wrong parses that could match by chance.
_PREMISE_RIVALS, _HYPOTHESIS_RIVALS = (30, 1 / 10), (8, 1 / 50)


class _Readings:
    """A sentence's best reading, and those that are almost as likely."""

    def __init__(self, parser: Any, given: tuple[str, ...] | Derivation, is_premise: bool) -> None:
        self._parser, self._is_premise = parser, is_premise
        self._is_corrected = isinstance(given, Derivation)
        derivation = given if isinstance(given, Derivation) else parser.parse(given).derivation
        self.best = Reading(derivation, is_premise)

    @cached_property
    def plausible(self) -> list[Reading]:
        words = self.best.derivation.words
        count, share = _PREMISE_RIVALS if self._is_premise else _HYPOTHESIS_RIVALS
        if self._is_corrected or len(words) > _LONGEST_WITH_RIVALS:
            return [self.best]
        try:
            ranked = self._parser.best_parses(words, count)
        except TagStudioError:  # it gives only its best parse
            return [self.best]
        rivals = (parse for parse, odds in ranked[1:] if odds >= share * ranked[0][1])
        return [self.best, *(Reading(parse.derivation, self._is_premise) for parse in rivals)]

    def source(self, reading: Reading) -> str:
        if reading is self.best:
            return "corrected parse" if self._is_corrected else "best parse"
        return f"rival parse {self.plausible.index(reading) + 1}"


class Judge:
    """Call it with a premise and a hypothesis. `corrected` has parses to use, by their text."""

    def __init__(
        self,
        parser: Any = None,
        corrected: Mapping[str, Sentence] | None = None,
        best_only: bool = False,
    ) -> None:
        if parser and parser.parse(["Yes"]).derivation is None:
            raise TagStudioError("This parser gives no derivations, which entailment needs.")
        self._parser, self._best_only = parser or joint_parser(None), best_only
        self._corrected = {
            text: derive(sentence.syntax)
            for text, sentence in (corrected or {}).items()
            if sentence.syntax and not sentence.syntax.unfinished
        }
        self._readings = lru_cache(maxsize=16)(_Readings)  # pairs often share a premise

    def __call__(self, premise: Text, hypothesis: Text) -> Verdict:
        given = self._given(premise, "premise", MAX_TOKENS)
        asked = self._given(hypothesis, "hypothesis", _LONGEST_HYPOTHESIS)
        premises = self._readings(self._parser, given, True)
        hypotheses = self._readings(self._parser, asked, False)
        found = compare(premises.best, hypotheses.best)
        if not found.holds and not self._best_only:
            others = (compare(p, h) for h, p in product(hypotheses.plausible, premises.plausible))
            found = next((other for other in others if other.holds), found)
        sources = premises.source(found.premise), hypotheses.source(found.hypothesis)
        return verdict_of(found, sources)

    def _given(self, text: Text, name: str, longest: int) -> tuple[str, ...] | Derivation:
        if isinstance(text, str):
            text = self._corrected.get(text) or tokenize(unescape(text), longest + 1)
        words = text.words if isinstance(text, Derivation) else tuple(text)
        if not any(map(str.isalnum, "".join(words))):
            raise TagStudioError(f"The {name} has no words.")
        if len(words) > longest:
            raise TagStudioError(f"The {name} has more than {longest:,} tokens.")
        return text if isinstance(text, Derivation) else words


def joint_parser(model: str | None) -> Any:
    """Load the model if it has the joint parser, and otherwise the bundled one."""
    return _kept(model, edition_of(model))


@lru_cache(maxsize=1)
def _kept(model: str | None, edition: int) -> Any:
    return tagstudio.load_parser("joint", model if model and serves(model, "joint") else None)
