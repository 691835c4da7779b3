"""Which rows of the embedding table stand for a sentence's supertags."""

from collections.abc import Iterable

import numpy as np

from tagstudio.plugin import Supertag
from tagstudio_builtins.supertagging.tagger import Ranking

CANDIDATES = 8  # a word's vector is the mean of so many supertags', weighted by probability
START, END, UNKNOWN, FIRST = range(4)  # rows; the supertags' follow from FIRST


class Table:
    def __init__(self, supertags: Iterable[str]) -> None:
        self.supertags = [Supertag(supertag) for supertag in supertags]
        self._rows = {supertag: row for row, supertag in enumerate(self.supertags, FIRST)}

    def __len__(self) -> int:
        return FIRST + len(self.supertags)

    def look_up(self, ranking: Ranking) -> tuple[np.ndarray, np.ndarray]:
        """Return (token, candidate) rows and log-probabilities, with a start and an end."""
        rows = np.full((len(ranking) + 2, CANDIDATES), UNKNOWN)
        scores = np.full(rows.shape, -np.inf, np.float32)
        rows[0, 0], rows[-1, 0], scores[[0, -1], 0] = START, END, 0
        for token, ranked in enumerate(ranking, 1):
            best = ranked[:CANDIDATES]
            rows[token, : len(best)] = [self._rows.get(supertag, UNKNOWN) for supertag, _ in best]
            scores[token, : len(best)] = [score for _, score in best]
        return rows, scores


def probabilities(scores: np.ndarray) -> np.ndarray:
    weights = np.exp(scores - scores.max(-1, keepdims=True))
    return weights / weights.sum(-1, keepdims=True)
