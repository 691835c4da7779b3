"""Learning the weights of the factored rules from sentences alone, with no gold derivation.

Each graph is searched twice: as it would be generated, and with a reward for the n-grams of its
sentence. The weights move towards the derivations that score well and resemble the sentence, and
away from those that score well and do not (the ramp loss of Gimpel and Smith 2012).
"""

import math
import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from tagstudio.generation.english.options import Layout
from tagstudio.generation.english.words import Words
from tagstudio.generation.ngrams import END, START, LanguageModel, Scorer, fold
from tagstudio.generation.search import Goal, Hypothesis, Search, Weights

Feature = tuple[str, str]  # a context and a key

# BLEU, made linear (Tromble et al. 2008): what a match of each order gains, and a word costs.
_MATCHES = (0.5, 0.8, 1.2, 1.6)
_WORD_COST = 0.7
_HOPE = 1.5
_FEAR = 0.5
_RATE = 0.15
_LANGUAGE_RATE = 0.02
_LENGTH_RATE = 0.002
_SMALLEST_WEIGHT = 0.02
EPOCHS = 2


@dataclass(frozen=True, slots=True)
class Lesson:
    """A sentence, with rules and a language model that were learned without it."""

    rules: Callable[[], Mapping[Goal, list[Layout]]]
    language: LanguageModel
    words: Words


def _ngrams(words: Words) -> Counter[Words]:
    orders = range(1, len(_MATCHES) + 1)
    return Counter(words[i : i + n] for n in orders for i in range(len(words) - n + 1))


class _Hope(Scorer):
    """A language model that has seen the sentence."""

    def __init__(self, language: LanguageModel, words: Words, strength: float) -> None:
        super().__init__()
        self.language, self.wanted, self.strength = (
            language,
            _ngrams((START, *words, END)),
            strength,
        )

    def word(self, before: Words, word: str) -> float:
        gain, ngram = -_WORD_COST - 0.2, (*before, word)
        for order in range(len(ngram)):
            if ngram[-order - 1 :] not in self.wanted:
                break
            gain += _MATCHES[order] + 0.5 * (order != 1)
        return self.language.word(before, word) + self.strength * gain


def _features(hypothesis: Hypothesis) -> Iterator[Feature]:
    pending = [hypothesis]
    while pending:
        for choice in pending.pop().choices():
            yield from ((c, key) for c in choice.slot.contexts for key in choice.option.keys)
            if choice.child:
                pending.append(choice.child)


def _softmax(scores: list[float]) -> list[float]:
    best = max(scores)
    odds = [math.exp(score - best) for score in scores]
    return [each / sum(odds) for each in odds]


class _Learner:
    """AdaGrad, with the weights averaged over all steps."""

    def __init__(self) -> None:
        self.weights, self.steps = Weights(), 0
        self.squares: defaultdict[Feature | None, float] = defaultdict(lambda: 1.0)
        self.lateness: defaultdict[Feature, float] = defaultdict(float)  # changes times their step
        self.dense: list[tuple[float, float]] = []

    def learn(self, lesson: Lesson) -> None:
        weights, language, rules = self.weights, lesson.language, lesson.rules()
        words = tuple(map(fold, lesson.words))
        hope = _Hope(language, words, _HOPE / weights.language)
        usual = Search(weights, language, varied=True).run(rules)
        scored = {each.words: (each.score, each) for each in usual}
        for each in Search(weights, hope, width=5).run(rules):
            reward = weights.language * (hope.sentence(each.words) - language.sentence(each.words))
            scored.setdefault(each.words, (each.score - reward, each))
        wanted = _ngrams(words)
        gains = [
            sum(_MATCHES[len(ngram) - 1] * n for ngram, n in (_ngrams(output) & wanted).items())
            - _WORD_COST * len(output)
            for output in scored
        ]
        pairs = [(score, gain) for (score, _), gain in zip(scored.values(), gains, strict=True)]
        towards = _softmax([score + _HOPE * gain for score, gain in pairs])
        away = _softmax([score - _FEAR * gain for score, gain in pairs])
        gradient: defaultdict[Feature, float] = defaultdict(float)
        fluency = 0.0
        for (_, hypothesis), up, down in zip(scored.values(), towards, away, strict=True):
            if abs(up - down) > 0.01:
                for feature in _features(hypothesis):
                    gradient[feature] += up - down
            # The typical word's share is left out: the length is looked after below.
            fluency += (up - down) * (
                language.sentence(hypothesis.words) + 3 * len(hypothesis.words)
            )
        self._update(gradient)
        self.squares[None] += fluency**2
        change = _LANGUAGE_RATE * fluency / math.sqrt(self.squares[None] + 100)
        weights.language = max(weights.language + change, 0.2)
        shortfall = max(-8, min(8, len(words) - len(usual[0].words)))
        weights.word += _LENGTH_RATE * shortfall + 3 * change
        self.dense.append((weights.language, weights.word))

    def _update(self, gradient: Mapping[Feature, float]) -> None:
        for (context, key), slope in gradient.items():
            if abs(slope) > 0.02:
                self.squares[context, key] += slope**2
                change = _RATE * slope / math.sqrt(self.squares[context, key])
                table = self.weights.features.setdefault(context, {})
                table[key] = table.get(key, 0) + change
                self.lateness[context, key] += change * self.steps
        self.steps += 1

    def average(self) -> Weights:
        features: dict[str, dict[str, float]] = {}
        for (context, key), lateness in sorted(self.lateness.items()):
            weight = self.weights.features[context][key] - lateness / self.steps
            if abs(weight) >= _SMALLEST_WEIGHT:
                features.setdefault(str(context), {})[str(key)] = round(weight, 2)
        language, word = (
            round(sum(each) / self.steps, 3) for each in zip(*self.dense, strict=True)
        )
        return Weights(language, word, features)


def tune(
    lessons: Sequence[Lesson],
    epochs: int = EPOCHS,
    progress: Callable[[int, int], object] = lambda done, total: None,
) -> Weights:
    learner, order, shuffler = _Learner(), list(lessons), random.Random(0)
    for _ in range(epochs):
        shuffler.shuffle(order)
        for lesson in order:
            progress(learner.steps, epochs * len(order))
            learner.learn(lesson)
    return learner.average()
