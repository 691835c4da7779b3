"""Trigram language models with Kneser-Ney smoothing, held in a few sorted arrays.

A model is a trie. Each word owns a run of `second`, the words that follow it, and each of those
pairs owns a run of `third`. Costs are minus the natural logarithm, in twelfths, a byte each.
"""

import math
from abc import ABC, abstractmethod
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

UNKNOWN, START, END = "<unk>", "<s>", "</s>"

Words = tuple[str, ...]
Array = NDArray[Any]

_STEPS = 12
_DISCOUNT = 0.8
_MOST_WORDS = 2**16
_UNKNOWN_WORDS = 50_000  # share the probability of UNKNOWN
_REMEMBERED = 100_000
_OWN_SHARE = 0.4  # of the sembank's sentences in the mixture
_QUOTES = str.maketrans("“”‘’", "\"\"''")
# "an" is spelled last, once the next word is known.
_SAME = {"an": "a", "``": '"', "''": '"', "wo": "will", "ca": "can"}
_SAME |= {"nt": "n't", "m": "'m", "s": "'s", "re": "'re", "ve": "'ve"}


@lru_cache(_REMEMBERED)
def fold(word: str) -> str:
    """Return the spelling that language models know a word by."""
    word = word.lower().translate(_QUOTES)
    return _SAME.get(word, word)


class Trigrams:
    def __init__(self, arrays: Mapping[str, Array]) -> None:
        self.arrays = dict(arrays)
        words = arrays["words"].tobytes().decode().split("\n")
        self.numbers = {word: number for number, word in enumerate(words)}
        self._views = {name: array.data for name, array in arrays.items()}

    @classmethod
    def count(
        cls, sentences: Iterable[Sequence[str]], least: int = 1, common: int = _MOST_WORDS
    ) -> Self:
        """Learn from sentences, knowing the words seen `least` times.

        A trigram seen once is kept only if its words are among the `common` commonest.
        """
        text = [word for words in sentences for word in (START, *map(fold, words), END)]
        counts = Counter(word for word in text if word not in (UNKNOWN, START) and "\n" not in word)
        words = [UNKNOWN, START, *(w for w, n in counts.most_common(_MOST_WORDS - 2) if n >= least)]
        numbers = {word: number for number, word in enumerate(words)}
        tokens = np.array([numbers.get(word, 0) for word in text], dtype=np.int64)
        spelled = np.frombuffer("\n".join(words).encode(), dtype=np.uint8)
        return cls({"words": spelled} | _estimate(tokens, len(words), common))

    def probability(self, before: Words, word: str) -> float:
        """The probability of a folded word after at most two others."""
        views, number = self._views, self.numbers.get(word, 0)
        if not before:
            return math.exp(-views["word_cost"][number] / _STEPS)
        last, cost = self.numbers.get(before[-1], 0), 0
        if len(before) == 2 and (pair := self._pair(self.numbers.get(before[0], 0), last)) >= 0:
            start, end = views["third_start"][pair], views["third_start"][pair + 1]
            place = bisect_left(views["third"], number, start, end)
            if place < end and views["third"][place] == number:
                return math.exp(-views["third_cost"][place] / _STEPS)
            cost = views["pair_backoff"][pair]
        if (pair := self._pair(last, number)) >= 0:
            cost += views["second_cost"][pair]
        else:
            cost += views["word_backoff"][last] + views["word_cost"][number]
        return math.exp(-cost / _STEPS)

    def _pair(self, first: int, second: int) -> int:
        starts, seconds = self._views["second_start"], self._views["second"]
        place = bisect_left(seconds, second, starts[first], starts[first + 1])
        return place if place < starts[first + 1] and seconds[place] == second else -1


def _estimate(tokens: Array, size: int, common: int) -> dict[str, Array]:
    start = 1
    pair_keys = tokens[:-1] * size + tokens[1:]
    pairs, seen = np.unique(pair_keys[tokens[1:] != start], return_counts=True)
    first, second = np.divmod(pairs, size)
    inside = (tokens[1:-1] != start) & (tokens[2:] != start)
    keys = np.searchsorted(pairs, pair_keys[:-1][inside]) * size + tokens[2:][inside]
    triples, triple_counts = np.unique(keys, return_counts=True)
    context, third = np.divmod(triples, size)
    suffix = np.searchsorted(pairs, second[context] * size + third)

    # Lower orders count different contexts, not occurrences. Nothing precedes a sentence's start.
    word_counts = np.bincount(second, minlength=size) + 0.5
    word = word_counts / word_counts.sum()
    pair_counts = np.where(first == start, seen, np.bincount(suffix, minlength=len(pairs)))
    pair, word_backoff = _interpolate(first, pair_counts, pair_counts > 0, word[second], size)
    rarest = np.maximum(np.maximum(first[context], second[context]), third)
    kept = (triple_counts > 1) | (rarest < common)
    triple, pair_backoff = _interpolate(context, triple_counts, kept, pair[suffix], len(pairs))
    return {
        "word_cost": _cost(word),
        "word_backoff": _cost(word_backoff),
        "second_start": np.searchsorted(first, np.arange(size + 1)).astype(np.uint32),
        "second": second.astype(np.uint16),
        "second_cost": _cost(pair),
        "pair_backoff": _cost(pair_backoff),
        "third_start": np.searchsorted(context[kept], np.arange(len(pairs) + 1)).astype(np.uint32),
        "third": third[kept].astype(np.uint16),
        "third_cost": _cost(triple[kept]),
    }


def _interpolate(
    contexts: Array, counts: Array, kept: Array, lower: Array, size: int
) -> tuple[Array, Array]:
    """Return each n-gram's probability, and the share that each context leaves to a lower order."""
    totals = np.maximum(np.bincount(contexts, counts, size), 1)
    own = np.where(kept, counts - _DISCOUNT, 0) / totals[contexts]
    backoff = 1 - np.bincount(contexts, own, size)
    return own + backoff[contexts] * lower, backoff


def _cost(probabilities: Array) -> Array:
    return np.minimum(np.rint(-np.log(probabilities) * _STEPS), 255).astype(np.uint8)


class Scorer(ABC):
    """Scores folded words given the two before them. Scores are natural logarithms."""

    def __init__(self) -> None:
        self.phrase = lru_cache(_REMEMBERED)(self._phrase)
        self.join = lru_cache(_REMEMBERED)(self._join)

    @abstractmethod
    def word(self, before: Words, word: str) -> float: ...

    def sentence(self, words: Sequence[str]) -> float:
        return self._phrase((START, *map(fold, words), END)) - self.word((), START)

    def _phrase(self, words: Words) -> float:
        """Score words with nothing before them."""
        return sum(self.word(words[max(i - 2, 0) : i], word) for i, word in enumerate(words))

    def _join(self, tail: Words, head: Words) -> float:
        """What a phrase's first two words gain by coming after another's last two."""
        gain = self.word(tail, head[0]) - self.word((), head[0])
        if len(head) > 1:
            gain += self.word((tail[-1], head[0]), head[1]) - self.word(head[:1], head[1])
        return gain


class LanguageModel(Scorer):
    """General English and a sembank's own sentences, mixed."""

    def __init__(self, general: Trigrams, own: Trigrams) -> None:
        super().__init__()
        self.general, self.own = general, own
        self._remembered = lru_cache(_REMEMBERED)(self._mix)

    def word(self, before: Words, word: str) -> float:
        return self._remembered(before, word)

    def _mix(self, before: Words, word: str) -> float:
        mixed = (1 - _OWN_SHARE) * self.general.probability(before, word)
        if word not in self.general.numbers:
            mixed /= _UNKNOWN_WORDS
        if word in self.own.numbers:
            mixed += _OWN_SHARE * self.own.probability(before, word)
        return math.log(mixed)
