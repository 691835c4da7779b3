"""The legal paths through a level: the best, their total, and the gradient of the likelihood."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from tagstudio_builtins.chunk.paths import forward_backward, viterbi
from tagstudio_builtins.chunk.tagset import END, INSIDE, Tagset


class Transitions:
    """Scores for (tag, next tag), with a last row for a sentence's first tag."""

    def __init__(self, tagset: Tagset, scores: np.ndarray) -> None:
        self.scores, self._tagset = scores, tagset
        self.into = np.where(tagset.legal, scores, -np.inf).transpose(0, 2, 1).copy()
        self.staying = scores[tagset.middles, tagset.middles]

    @cached_property
    def weights(self) -> tuple[np.ndarray, np.ndarray]:
        """Return the exponentials of `scores` and of `into`."""
        weights = np.exp(self.scores, dtype=float)
        return weights, (self._tagset.legal * weights).transpose(0, 2, 1).copy()


class Lattice:
    """The choices that a history leaves, for one level or for several laid end to end.

    A new chunk must strictly contain any earlier one that it touches, so the tags of an earlier
    chunk's first and last word settle those between. These have no row here and no emissions;
    their transitions are added to the last word's scores.
    """

    def __init__(self, tagset: Tagset, history: np.ndarray, bounds: Sequence[int] = ()) -> None:
        self.tagset, self.history = tagset, history
        self.word_bounds = np.array(bounds if len(bounds) else (0, len(history)))
        self.prefixes = tagset.prefixes[history]
        (self.words,) = (self.prefixes != INSIDE).nonzero()  # one for each row
        self.bounds = self.words.searchsorted(self.word_bounds)
        self._is_last = (self.prefixes[self.words] == END).view(np.uint8)

    @cached_property
    def allowed(self) -> np.ndarray:
        allowed = self.tagset.allowed[self.prefixes[self.words]]
        allowed[self.bounds[1:] - 1] &= ~self.tagset.leaves_open
        return allowed

    @cached_property
    def _gaps(self) -> tuple[np.ndarray, np.ndarray]:
        """Return the rows that come after words without a row, and how many those are."""
        gaps = np.diff(self.words, prepend=-1) - 1
        return np.flatnonzero(gaps), gaps[gaps > 0].astype(np.float32)

    def rows_of(self, start: int, stop: int) -> np.ndarray:
        return np.arange(*self.words.searchsorted((start, stop)))

    def scores(self, emissions: np.ndarray, transitions: Transitions) -> np.ndarray:
        """Return (row, tag), with -inf for a tag that the history rules out."""
        scores = np.where(self.allowed, emissions, np.float32(-np.inf))
        rows, gaps = self._gaps
        scores[rows] += gaps[:, None] * transitions.staying
        return scores

    def best(self, scores: np.ndarray, transitions: Transitions) -> tuple[np.ndarray, float]:
        """Return one level's best path and its score, which is -inf if there is no path."""
        successors = self.tagset.successors
        return viterbi(scores, self._is_last, transitions.scores, transitions.into, successors)

    def marginals(self, scores: np.ndarray, transitions: Transitions) -> np.ndarray:
        """Return the probability of each row's tags. There must be a path."""
        return self.expectations(scores, transitions)[1]

    def expectations(
        self, scores: np.ndarray, transitions: Transitions
    ) -> tuple[float, np.ndarray, np.ndarray]:
        """Return log Z, the marginals, and the expected count of each transition between rows."""
        peaks = scores.max(1, keepdims=True)
        weights = np.exp(scores - peaks, dtype=float)
        scales, marginals, counts = forward_backward(
            weights, self._is_last, self.bounds, *transitions.weights, self.tagset.successors
        )
        return float(np.log(scales).sum() + peaks.sum(dtype=float)), marginals, counts.T

    def loss(
        self, emissions: np.ndarray, transitions: Transitions, gold: np.ndarray
    ) -> tuple[float, np.ndarray, np.ndarray]:
        """Return log Z - score(gold), and its gradients for the emissions and the transitions."""
        scores, rows = self.scores(emissions, transitions), np.arange(len(gold))
        log_z, marginals, counts = self.expectations(scores, transitions)
        before = np.roll(gold, 1)
        before[self.bounds[:-1]] = self.tagset.size
        marginals[rows, gold] -= 1
        np.subtract.at(counts, (before, gold), 1)
        middles, (after_gaps, gaps) = self.tagset.middles, self._gaps
        np.add.at(counts, (middles, middles), gaps @ marginals[after_gaps])
        score = (scores[rows, gold] + transitions.scores[before, gold]).sum(dtype=float)
        return log_z - score, marginals, counts
