"""Multinomial logistic regression, with a weight only where a feature was seen with a class."""

from __future__ import annotations

from collections.abc import Iterator
from math import exp, sqrt
from pathlib import Path
from typing import NamedTuple

import numpy as np
from safetensors.numpy import load, save_file

from tagstudio.plugin.decoding import kernel

_RATE = 0.08
_DROPOUT = 0.1  # the share of features that a training example goes without
_NEGLIGIBLE = 1e-4  # a class's probability, below which its weights are left alone
_STRETCH = 20_000  # examples between two chances to cancel


class Classifier(NamedTuple):
    keys: np.ndarray  # the features, sorted
    starts: np.ndarray  # where each one's classes and weights begin, and then the end
    classes: np.ndarray
    weights: np.ndarray

    @classmethod
    def untrained(cls, keys: np.ndarray, gold: np.ndarray, most: int) -> Classifier:
        """Keep the pairs of a feature and a class that are seen most often, up to `most`."""
        pairs = keys.astype(np.int64) << 16 | gold[:, None]
        pairs, counts = np.unique(pairs, return_counts=True)
        if len(pairs) > most:
            pairs = pairs[counts > np.partition(counts, -most - 1)[-most - 1]]
        known, starts = np.unique(pairs >> 16, return_index=True)
        return cls(
            known.astype(np.uint32),
            np.append(starts, len(pairs)).astype(np.int32),
            (pairs & 0xFFFF).astype(np.uint16),
            np.zeros(len(pairs), np.float32),
        )

    @classmethod
    def load(cls, data: bytes) -> Classifier:
        saved = load(data)
        starts = np.append(0, saved["sizes"]).cumsum(dtype=np.int32)
        return cls(saved["keys"], starts, saved["classes"], saved["weights"].astype(np.float32))

    def save(self, path: Path) -> None:
        sizes, weights = np.diff(self.starts).astype(np.uint16), self.weights.astype(np.float16)
        save_file(
            {"keys": self.keys, "sizes": sizes, "classes": self.classes, "weights": weights}, path
        )

    def scores(self, keys: np.ndarray, count: int) -> np.ndarray:
        """Return log-probabilities of `count` classes for (word, template) features."""
        scores = np.zeros((len(keys), count), np.float32)
        _add_all(scores, self._rows(keys), *self[1:])
        scores -= scores.max(1, keepdims=True)
        return scores - np.log(np.exp(scores).sum(1, keepdims=True))

    def learn(
        self, keys: np.ndarray, gold: np.ndarray, epochs: int, chance: np.random.Generator
    ) -> Iterator[float]:
        """Raise the likelihood by AdaGrad, yielding the share of the work that is done."""
        rows, squares = self._rows(keys), np.full(len(self.weights), 0.1, np.float32)
        for epoch in range(epochs):
            stretches = np.array_split(chance.permutation(len(gold)), len(gold) // _STRETCH + 1)
            for number, some in enumerate(stretches, 1):
                kept = np.where(chance.random(rows[some].shape) < _DROPOUT, -1, rows[some])
                _learn(kept, gold[some], int(gold.max()) + 1, *self[1:], squares)
                yield (epoch + number / len(stretches)) / epochs

    def _rows(self, keys: np.ndarray) -> np.ndarray:
        """Number the features, with -1 for an unknown one."""
        rows = np.searchsorted(self.keys, keys).clip(max=len(self.keys) - 1)
        return np.where(self.keys[rows] == keys, rows, -1).astype(np.int32)


@kernel
def _add_all(
    scores: np.ndarray,
    rows: np.ndarray,
    starts: np.ndarray,
    classes: np.ndarray,
    weights: np.ndarray,
) -> None:
    for word in range(len(rows)):
        for row in rows[word]:
            if row >= 0:
                for pair in range(starts[row], starts[row + 1]):
                    scores[word, classes[pair]] += weights[pair]


@kernel
def _learn(
    rows: np.ndarray,
    gold: np.ndarray,
    count: int,
    starts: np.ndarray,
    classes: np.ndarray,
    weights: np.ndarray,
    squares: np.ndarray,
) -> None:
    scores = np.empty((1, count), np.float32)
    for word in range(len(rows)):
        scores[:] = 0
        _add_all(scores, rows[word : word + 1], starts, classes, weights)
        slopes, best, total = scores[0], scores.max(), 0.0
        plain = exp(-best)  # most classes have no feature here, and so the same odds
        for number in range(count):
            slopes[number] = exp(slopes[number] - best) if slopes[number] else plain
            total += slopes[number]
        slopes *= np.float32(1 / total)
        slopes[gold[word]] -= 1
        for row in rows[word]:
            if row >= 0:
                for pair in range(starts[row], starts[row + 1]):
                    slope = slopes[classes[pair]]
                    if abs(slope) > _NEGLIGIBLE:
                        squares[pair] += slope * slope
                        weights[pair] -= _RATE * slope / sqrt(squares[pair])
