"""Latent spaces of unigrams and bigrams, and the word that can stand in for each bigram."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from tagstudio_builtins.induced.corpus import normalised

BYTE = 127  # vectors and cosines are stored in signed bytes


def unit_rows(vectors: np.ndarray) -> np.ndarray:
    """A row that truncation has left with only rounding errors becomes zero."""
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    return vectors / np.where(lengths > 1e-4, lengths, np.inf)


class Pairs(NamedTuple):
    """Each is (first word, second word), for the first before the second."""

    substitutes: np.ndarray  # a word's number, or 0 for an unseen bigram
    fits: np.ndarray  # the bigram's cosine with its substitute
    first: np.ndarray  # and each of its words'
    second: np.ndarray

    def weights(self, has_prior: bool) -> np.ndarray:
        """Return Olney's graph as (dependent, head), with the root first.

        Of two words, the one more like their substitute is the likelier head.
        """
        arcs = (self.first.T + self.second).clip(0).astype(np.float64)
        places = np.arange(len(arcs))
        prior = np.maximum(1, (places - places[:, None]) ** 2) if has_prior else 1
        return np.c_[np.full(len(arcs), arcs.mean()), arcs / prior]


@dataclass(frozen=True)
class Space:
    """A bigram's own vector is not kept, since only its nearest word is ever asked for."""

    words: Sequence[str]  # number 0 stands for every word that the space lacks
    vectors: np.ndarray  # of unit length, or zero
    bigrams: np.ndarray  # first * len(words) + second, in order
    substitutes: np.ndarray
    fits: np.ndarray

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {word: number for number, word in enumerate(self.words)}

    def number(self, word: str) -> int:
        return self._numbers.get(normalised(word), 0)

    def neighbours(self, word: str, count: int = 6) -> list[tuple[str, float]]:
        """Return the nearest other words, with their cosines."""
        own = self.number(word)
        cosines = self.vectors @ self.vectors[own]
        cosines[own] = 0
        nearest = np.argpartition(-cosines, min(count, len(cosines) - 1))[:count]
        found = [(self.words[n], float(cosines[n])) for n in nearest if cosines[n] > 0]
        return sorted(found, key=lambda each: -each[1])

    def pairs(self, words: Sequence[str]) -> Pairs:
        """Look up every pair of the words as a bigram, whether or not they are adjacent."""
        numbers = np.array([self.number(word) for word in words])
        keys = numbers[:, None] * len(self.words) + numbers
        rows = np.searchsorted(self.bigrams, keys)
        left, right = np.nonzero(np.triu(rows < np.searchsorted(self.bigrams, keys, "right"), 1))
        rows = rows[left, right]
        pairs = Pairs(np.zeros(keys.shape, int), *np.zeros((3, *keys.shape)))
        pairs.substitutes[left, right] = self.substitutes[rows]
        pairs.fits[left, right] = self.fits[rows]
        substitutes = self.vectors[self.substitutes[rows]]
        for cosines, side in ((pairs.first, left), (pairs.second, right)):
            cosines[left, right] = (self.vectors[numbers[side]] * substitutes).sum(1)
        return pairs

    def arrays(self, context: str) -> dict[str, np.ndarray]:
        """Return it in few bytes. The spaces of one corpus share their bigrams."""
        narrow = np.min_scalar_type(len(self.words))
        firsts, seconds = np.divmod(self.bigrams, len(self.words))
        scale = BYTE / abs(self.vectors).max(1, keepdims=True).clip(1e-9)
        return {
            "followers": np.bincount(firsts, minlength=len(self.words)).astype(narrow),
            "seconds": seconds.astype(narrow),
            f"{context}.vectors": (self.vectors * scale).round().astype(np.int8, order="C"),
            f"{context}.substitutes": self.substitutes.astype(narrow),
            f"{context}.fits": (self.fits * BYTE).round().astype(np.int8),
        }

    @classmethod
    def of(cls, words: Sequence[str], arrays: Mapping[str, np.ndarray], context: str) -> "Space":
        firsts = np.arange(len(words)).repeat(arrays["followers"])
        return cls(
            words,
            unit_rows(arrays[f"{context}.vectors"].astype(np.float32)),
            firsts * len(words) + arrays["seconds"],
            arrays[f"{context}.substitutes"],
            arrays[f"{context}.fits"] / np.float32(BYTE),
        )
