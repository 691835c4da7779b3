"""A small network that chooses among rows of features. It trains in seconds, without torch.

A row's score for each label has two parts: a weight for each conjunction of its features, and a
hidden layer over the features' embeddings. Features are hashed. The rows
of a group compete in one softmax, along with the choice of none of them.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import accumulate
from typing import NamedTuple
from zlib import crc32

import numpy as np
from numba import njit

_MOST_LABELS = 512
_DROPPED_FEATURES, _DROPPED_UNITS = 0.1, 0.3
_RATES = {"conjunctions": 0.025, "embeddings": 0.05, "output": 0.03}
_FLOOR = 0.1  # under a sum of squares, so that first steps are not huge
_LEVELS = 12  # of a saved sum of squares, for each factor of e
_NEGLIGIBLE = 2e-3  # a gradient too small to be worth applying

Arrays = dict[str, np.ndarray]


@dataclass(frozen=True)
class Design:
    features: str  # their names
    conjunctions: str  # each of up to four features, with commas between
    weights: int  # for the conjunctions
    embeddings: int
    hidden: int

    @cached_property
    def templates(self) -> np.ndarray:
        """Each feature alone, then the conjunctions, as columns padded with the last."""
        columns = self.features.split()
        listed = (names.split() for names in (*columns, *self.conjunctions.split(",")))
        return np.array([[*map(columns.index, [*n, *n[-1:] * 3][:4])] for n in listed])


class Rows(NamedTuple):
    features: np.ndarray  # (rows, features) hashes
    prior: np.ndarray  # (rows,): added to the score of label 0
    sizes: np.ndarray  # (groups,)


class Lesson(NamedTuple):
    rows: Rows
    right: np.ndarray  # (answers, 2): rows and labels. A group with none of them chooses none.


@lru_cache(maxsize=200_000)
def _hashed(text: str) -> int:
    return crc32(text.encode(errors="replace"))


def rows_of(features: np.ndarray, prior: Sequence[float], sizes: Sequence[int]) -> Rows:
    return Rows(features, np.array(prior, np.float32), np.array(sizes, np.int64))


def hash_table(rows: Sequence[Sequence[object]]) -> np.ndarray:
    return np.array([[_hashed(str(value)) for value in row] for row in rows], np.uint32)


class Network:
    """`squares` sums each weight's squared gradients, for Adagrad. It is saved with the weights,
    so that a few further sentences cannot overturn what many have settled."""

    def __init__(self, design: Design, weights: Arrays, squares: Arrays) -> None:
        self.design, self.weights, self.squares = design, weights, squares

    @classmethod
    def untrained(cls, design: Design, labels: int) -> "Network":
        chance = np.random.default_rng(0)
        drawn = {
            "conjunctions": np.zeros(design.weights + _MOST_LABELS),
            "embeddings": chance.normal(0, 0.02, (design.embeddings, design.hidden)),
            "output": chance.normal(0, 0.05, (design.hidden, labels)),
        }
        weights = {name: array.astype(np.float32) for name, array in drawn.items()}
        return cls(design, weights, {name: np.zeros_like(a) for name, a in weights.items()})

    def widened(self, labels: int) -> "Network":
        """Return a copy with this many labels. New ones begin as average, and so unlikely."""
        weights = {name: array.copy() for name, array in self.weights.items()}
        squares = {name: array.copy() for name, array in self.squares.items()}
        columns = ((0, 0), (0, labels - weights["output"].shape[1]))
        weights["output"] = np.pad(weights["output"], columns, "mean")
        squares["output"] = np.pad(squares["output"], columns)
        return Network(self.design, weights, squares)

    def packed(self, prefix: str) -> Arrays:
        """Return the arrays to save, in three bytes a weight."""
        arrays = {}
        for name, weights in self.weights.items():
            levels = np.rint(_LEVELS * np.log1p(self.squares[name] / _FLOOR)).clip(max=255)
            arrays[f"{prefix}.{name}"] = weights.astype(np.float16)
            arrays[f"{prefix}.{name}.squares"] = levels.astype(np.uint8)
        return arrays

    @classmethod
    def unpacked(cls, design: Design, arrays: Arrays, prefix: str) -> "Network":
        weights = {name: arrays[f"{prefix}.{name}"].astype(np.float32) for name in _RATES}
        levels = {name: arrays[f"{prefix}.{name}.squares"].astype(np.float32) for name in _RATES}
        return cls(design, weights, {n: _FLOOR * np.expm1(a / _LEVELS) for n, a in levels.items()})

    def predict(self, rows: Rows) -> np.ndarray:
        """Return the probability of each row and label within its group."""
        if not len(rows.features):
            return np.zeros((0, self.weights["output"].shape[1]))
        kept = np.ones(rows.features.shape, np.bool_)
        hidden, scores, _, _ = self.inputs(rows, kept)
        return _softmax(scores + np.maximum(hidden, 0) @ self.weights["output"], rows.sizes)

    def inputs(
        self, rows: Rows, kept: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
        """Return the hidden layer's input, the conjunctions' scores, and where each came from."""
        design, weights = self.design, self.weights
        keys = _keys(rows.features, kept, design.templates)
        own = keys[:, : rows.features.shape[1]]
        embedded = np.where(own < 0, -1, own % design.embeddings * design.hidden)
        crossed = np.where(keys < 0, -1, keys % design.weights)
        hidden = _gather(weights["embeddings"].ravel(), embedded, design.hidden)
        scores = _gather(weights["conjunctions"], crossed, weights["output"].shape[1])
        scores[:, 0] += rows.prior
        return hidden, scores, embedded, crossed


class Trainer:
    def __init__(self, network: Network, chance: np.random.Generator) -> None:
        self._network, self._chance = network, chance

    def step(self, lessons: Sequence[Lesson], pace: float) -> float:
        """Learn from some sentences, and return their loss."""
        if not (lessons := [lesson for lesson in lessons if len(lesson.rows.features)]):
            return 0.0
        network, weights, (rows, right) = self._network, self._network.weights, _joined(lessons)
        kept = self._mask(rows.features.shape, _DROPPED_FEATURES) > 0
        hidden, scores, embedded, crossed = network.inputs(rows, kept)
        gates = (hidden > 0) * self._mask(hidden.shape, _DROPPED_UNITS)
        hidden *= gates
        errors = _softmax(scores + hidden @ weights["output"], rows.sizes)

        groups = np.repeat(np.arange(len(rows.sizes)), rows.sizes)[right[:, 0]]
        answers = errors[right[:, 0], right[:, 1]] + 1e-12
        mass = np.bincount(groups, answers)[groups]
        errors[right[:, 0], right[:, 1]] -= answers / mass
        active = np.flatnonzero(np.abs(errors).max(1) > _NEGLIGIBLE)
        errors = errors[active]
        inward = errors @ weights["output"].T * gates[active]

        for name, starts, gradients, least in (
            ("conjunctions", crossed, errors, _NEGLIGIBLE),
            ("embeddings", embedded, inward, 0.0),
        ):
            table, squares = weights[name].ravel(), network.squares[name].ravel()
            _descend(table, squares, starts[active], gradients, pace * _RATES[name], least)
        gradient, squares = hidden[active].T @ errors, network.squares["output"]
        squares += gradient * gradient
        weights["output"] -= pace * _RATES["output"] * gradient / np.sqrt(squares + _FLOOR)
        return float(-np.log(mass).sum())

    def _mask(self, shape: tuple[int, ...], share: float) -> np.ndarray:
        return (self._chance.random(shape, np.float32) >= share) / np.float32(1 - share)


def _joined(lessons: Sequence[Lesson]) -> Lesson:
    starts = accumulate((len(lesson.rows.prior) for lesson in lessons), initial=0)
    right = [
        lesson.right + np.array([start, 0]) for lesson, start in zip(lessons, starts, strict=False)
    ]
    columns = zip(*(lesson.rows for lesson in lessons), strict=True)
    return Lesson(Rows(*map(np.concatenate, columns)), np.concatenate(right))


def _softmax(scores: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    starts = np.cumsum(sizes) - sizes
    most = np.maximum(np.maximum.reduceat(scores.max(1), starts), 0)
    weights = np.exp(np.maximum(scores - np.repeat(most, sizes)[:, None], -30))
    totals = np.add.reduceat(weights.sum(1), starts) + np.exp(-most)
    return weights / np.repeat(totals, sizes)[:, None]


@njit(cache=True)
def _keys(features: np.ndarray, kept: np.ndarray, templates: np.ndarray) -> np.ndarray:
    """Hash each conjunction, or give -1 if one of its features is dropped."""
    keys = np.empty((len(features), len(templates)), np.int64)
    for row in range(len(features)):
        for number in range(len(templates)):
            key, whole = number + 1, True
            for part in range(4):
                column = templates[number, part]
                key = ((key ^ (key >> 15)) * 1_540_483_477 + features[row, column]) & 0x7FFFFFFF
                whole &= kept[row, column]
            keys[row, number] = key ^ (key >> 13) if whole else -1
    return keys


@njit(cache=True, fastmath=True)
def _gather(table: np.ndarray, starts: np.ndarray, width: int) -> np.ndarray:
    """Sum, for each row, the slices of a table that begin at its starts."""
    sums = np.zeros((len(starts), width), np.float32)
    for row in range(len(starts)):
        for start in starts[row]:
            if start >= 0:
                part, total = table[start : start + width], sums[row]
                for index in range(width):
                    total[index] += part[index]
    return sums


@njit(cache=True, fastmath=True, error_model="numpy")
def _descend(
    table: np.ndarray,
    squares: np.ndarray,
    starts: np.ndarray,
    gradients: np.ndarray,
    rate: float,
    least: float,
) -> None:
    step, floor = np.float32(rate), np.float32(_FLOOR)
    for row in range(len(starts)):
        gradient = gradients[row] * (np.abs(gradients[row]) > least)
        for start in starts[row]:
            if start >= 0:
                weights, seen = table[start:], squares[start:]
                for index in range(len(gradient)):
                    seen[index] += gradient[index] * gradient[index]
                    weights[index] -= step * gradient[index] / np.sqrt(seen[index] + floor)
