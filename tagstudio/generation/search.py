"""Beam search through factored rules, bottom-up, with the language model inside.

Each unit gets a beam of hypotheses for each form that its parent may ask for. A layout is filled
from left to right. A slot with options in several zones is visited once in each, and until it is
filled a hypothesis is charged for the best option still to come.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from heapq import nlargest
from operator import itemgetter
from typing import NamedTuple

from tagstudio.generation.english.forms import Form
from tagstudio.generation.english.options import ANY_VARIANT, Layout, Option, Slot
from tagstudio.generation.english.units import Unit
from tagstudio.generation.english.words import ANY_NUMBER, HEARER, PLURAL, SINGULAR, SPEAKER, Words
from tagstudio.generation.ngrams import END, START, Scorer, fold

Goal = tuple[Unit, Form]

_DISAGREEMENT = 6.0
_MISMATCH = 50.0
_score = itemgetter(0)


@dataclass(slots=True)
class Weights:
    """A derivation scores its priors and features, its language model and its length."""

    language: float = 0.6
    word: float = 1.8
    features: dict[str, dict[str, float]] = field(default_factory=dict)  # by context, then key


class Hypothesis(NamedTuple):
    score: float
    words: Words  # folded
    number: int
    unit: Unit
    form: Form
    layout: Layout
    trail: Trail

    def choices(self) -> list[Choice]:
        """The options taken, from left to right."""
        found, trail = [], self.trail
        while trail:
            trail, choice = trail
            found.append(choice)
        return found[::-1]


class Choice(NamedTuple):
    score: float
    words: Words
    number: int
    slot: Slot
    option: Option
    child: Hypothesis | None


Trail = tuple["Trail", Choice] | None
# Its score, words, numbers and variants; the slots filled early, as bits; and its choices.
_Partial = tuple[float, Words, int, int, int, Trail]


def expand(
    top: Unit,
    layouts: Callable[[Unit, Form], list[Layout]],
    check: Callable[[], None] = lambda: None,
) -> dict[Goal, list[Layout]]:
    """Build the rules that a sentence may use, with each goal after those that it needs."""
    built: dict[Goal, list[Layout]] = {}
    ordered: dict[Goal, list[Layout]] = {}
    pending = [(top, Form.SENTENCE)]
    while pending:
        if (goal := pending[-1]) in built:
            ordered.setdefault(pending.pop(), built[goal])
            continue
        check()
        built[goal] = layouts(*goal)
        slots = (slot for layout in built[goal] for slot in layout.slots)
        needed = (option.child for slot in slots for option in slot.options if option.child)
        pending.extend(child for child in dict.fromkeys(needed) if child not in built)
    return ordered


@dataclass
class Search:
    weights: Weights
    scorer: Scorer
    width: int = 8
    margin: float = 6.0  # how far behind the best a hypothesis may fall
    varied: bool = False  # keep hypotheses that differ only inside, as n-best lists need
    check: Callable[[], None] = lambda: None

    def run(self, rules: Mapping[Goal, list[Layout]]) -> list[Hypothesis]:
        """Return whole sentences, best first."""
        beams: dict[Goal, list[Hypothesis]] = {}
        for (unit, form), layouts in rules.items():
            self.check()
            found = [
                Hypothesis(score, words, layout.number or number, unit, form, layout, trail)
                for layout in layouts
                for score, words, number, _, _, trail in self._fill(layout, form, beams)
            ]
            if form is Form.SENTENCE:
                found = list(map(self._finish, found))
            distinct = {(each.words, each.number): each for each in sorted(found, key=_score)}
            best = nlargest(self.width, distinct.values(), key=_score)
            beams[unit, form] = [each for each in best if each.score > best[0].score - self.margin]
        return best

    def _finish(self, sentence: Hypothesis) -> Hypothesis:
        words = sentence.words[1:]
        gain = self.scorer.word(sentence.words[-2:], END)
        return sentence._replace(score=sentence.score + self.weights.language * gain, words=words)

    def _fill(
        self, layout: Layout, form: Form, beams: Mapping[Goal, list[Hypothesis]]
    ) -> list[_Partial]:
        steps, expected = [], 0.0
        for place, slot in enumerate(layout.slots):
            later: float | None = None
            for zone, choices in sorted(self._choices(slot, beams).items(), reverse=True):
                best = choices[0].score if later is None else max(choices[0].score, later)
                steps.append((zone, place, choices, best, later))
                later = best
            expected += best
        start = (START,) * (form is Form.SENTENCE)
        beam: list[_Partial] = [(expected, start, ANY_NUMBER, ANY_VARIANT, 0, None)]
        for _, place, choices, best, later in sorted(steps, key=itemgetter(0, 1)):
            beam = self._step(beam, 1 << place, choices, best, later)
        return beam

    def _step(
        self,
        beam: list[_Partial],
        bit: int,
        choices: list[Choice],
        charged: float,
        later: float | None,
    ) -> list[_Partial]:
        join, weight, margin = self.scorer.join, self.weights.language, self.margin
        mark = 0 if later is None else bit
        grown: list[_Partial] = []
        top = -float("inf")
        for score, words, number, variants, filled, trail in beam:
            if filled & bit:
                grown.append((score, words, number, variants, filled ^ bit ^ mark, trail))
                continue
            if later is not None:
                grown.append((score + later - charged, words, number, variants, filled, trail))
            tail = words[-2:]
            for choice in choices:
                total = score + choice.score - charged
                if total < top - margin - 2:
                    break
                shared = variants & choice.option.variants
                agreed = number & choice.number
                total -= (not shared) * _MISMATCH + (not agreed) * _DISAGREEMENT
                if shared and tail and choice.words:
                    total += weight * join(tail, choice.words[:2])
                if total > top - margin:
                    top = max(top, total)
                    grown.append(
                        (
                            total,
                            words + choice.words,
                            agreed or number,
                            shared or variants,
                            filled | mark,
                            (trail, choice),
                        )
                    )
        return self._prune(grown)

    def _prune(self, grown: list[_Partial]) -> list[_Partial]:
        grown.sort(key=_score, reverse=True)
        floor = grown[0][0] - self.margin
        kept: dict[object, _Partial] = {}
        for partial in grown:
            if partial[0] < floor or len(kept) == 2 * self.width:
                break
            words = partial[1]
            kept.setdefault(
                (words if self.varied else words[:2] + words[-2:], *partial[2:5]), partial
            )
        return list(kept.values())

    def _choices(
        self, slot: Slot, beams: Mapping[Goal, list[Hypothesis]]
    ) -> dict[int, list[Choice]]:
        """Return a slot's options with each hypothesis of their child, by zone, best first."""
        tables = [
            table for context in slot.contexts if (table := self.weights.features.get(context))
        ]
        choices: list[Choice] = []
        for option in slot.options:
            score = option.prior
            for table in tables:
                for key in option.keys:
                    score += table.get(key, 0)
            choices.extend(self._voicings(slot, option, score, beams))
        choices.sort(key=_score, reverse=True)
        by_zone: defaultdict[int, list[Choice]] = defaultdict(list)
        for choice in choices:
            by_zone[choice.option.zone].append(choice)
        return by_zone

    def _voicings(
        self, slot: Slot, option: Option, score: float, beams: Mapping[Goal, list[Hypothesis]]
    ) -> Iterator[Choice]:
        scorer, weight = self.scorer, self.weights.language
        before, after = tuple(map(fold, option.words)), tuple(map(fold, option.after))
        for words in (before, after):
            if words:
                score += weight * scorer.phrase(words) + self.weights.word * len(words)
        if option.child is None:
            yield Choice(score, before, option.number, slot, option, None)
            return
        for child in beams[option.child]:
            total, words = score + child.score, before + child.words
            if before and child.words:
                total += weight * scorer.join(before[-2:], child.words[:2])
            if after and words:
                total += weight * scorer.join(words[-2:], after[:2])
            yield Choice(
                total, words + after, option.number & _agreement(option, child), slot, option, child
            )


def _agreement(option: Option, child: Hypothesis) -> int:
    if not option.agrees:
        return ANY_NUMBER
    if child.unit.role == ":predicate":  # "I am a king", "you are kings"
        return {SINGULAR: SPEAKER | HEARER | SINGULAR, PLURAL: HEARER | PLURAL}.get(
            child.number, ANY_NUMBER
        )
    return child.number
