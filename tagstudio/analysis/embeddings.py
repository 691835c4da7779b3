"""Supertags as vectors: their neighbours, their principal components and the analogy test."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tagstudio.model.catalogue import NamedTree
from tagstudio.model.errors import TagStudioError
from tagstudio.model.supertag import Supertag
from tagstudio.tag.properties import properties
from tagstudio.tag.transformations import Pair, related_pairs

Vectors = NDArray[np.float32]
COMMONEST = 300
_TIE = 1e-5  # cosines this close count as equal, and a tie counts against the answer


class Neighbour(NamedTuple):
    supertag: Supertag
    cosine: float


@dataclass(frozen=True, slots=True)
class Ranking:
    accuracy: float  # the percentage of equations whose answer comes first
    mean_rank: float


@dataclass(frozen=True, slots=True)
class Score:
    """Without equations there are no rankings."""

    pairs: int
    equations: int
    including: Ranking | None  # the equation's three terms compete with its answer
    excluding: Ranking | None


@dataclass(frozen=True, slots=True)
class AnalogyTest:
    supertags: int
    total: Score
    transformations: dict[str, Score]


@dataclass(frozen=True, slots=True)
class Plot:
    title: str
    caption: str  # what is joined
    trees: list[NamedTree]
    points: Vectors  # (supertag, 2)
    shares: tuple[float, float]  # of the variance, on each axis
    pairs: list[tuple[int, int]]  # the rows to join

    def records(self) -> list[tuple[str | float, ...]]:
        places = zip(self.trees, self.points.tolist(), strict=True)
        rows = [(tree.name, tree.notation, round(x, 5), round(y, 5)) for tree, (x, y) in places]
        return [("name", "supertag", "first component", "second component"), *rows]


# Kasai et al. (2017): Chen's grammar of the Wall Street Journal, with the terms included.
PUBLISHED = {300: (246, Ranking(50.40, 7.98)), 4_724: (57_220, Ranking(4.62, 289.48))}


class Embeddings:
    """A vector for each supertag. The supertags come commonest first."""

    def __init__(self, supertags: Iterable[str], vectors: NDArray[Any]) -> None:
        self.supertags = [Supertag(each) for each in supertags]
        self.vectors: Vectors = np.asarray(vectors, np.float32)
        if self.vectors.ndim != 2 or len(self.vectors) != len(self.supertags):
            raise TagStudioError("Embeddings need one vector for each supertag.")
        if not np.isfinite(self.vectors).all():
            raise TagStudioError("Embeddings must be finite numbers.")
        self._rows = {supertag: row for row, supertag in enumerate(self.supertags)}

    @classmethod
    def of_properties(cls, supertags: Sequence[Supertag]) -> Embeddings:
        """Give each value of each tree property a dimension. Nothing is learnt."""
        columns: dict[str, int] = {}
        held = [
            [columns.setdefault(fact, len(columns)) for fact in _facts(supertag)]
            for supertag in supertags
        ]
        vectors = np.zeros((len(supertags), len(columns)), np.float32)
        for row, facts in enumerate(held):
            np.add.at(vectors[row], facts, 1)
        return cls(supertags, vectors)

    def __len__(self) -> int:
        return len(self.supertags)

    def __contains__(self, supertag: str) -> bool:
        return supertag in self._rows

    def commonest(self, count: int | None) -> Embeddings:
        if count is None or count >= len(self):
            return self
        return Embeddings(self.supertags[:count], self.vectors[:count])

    def only(self, supertags: Iterable[Supertag]) -> Embeddings:
        rows = sorted({self.row(supertag) for supertag in supertags})
        return Embeddings([self.supertags[row] for row in rows], self.vectors[rows])

    def row(self, supertag: str) -> int:
        if supertag not in self._rows:
            raise TagStudioError(f"These embeddings have no vector for {supertag}.")
        return self._rows[Supertag(supertag)]

    @cached_property
    def pairs(self) -> dict[str, list[Pair]]:
        return related_pairs(self.supertags)

    @cached_property
    def _directions(self) -> Vectors:
        return _unit(self.vectors)

    def neighbours(self, supertag: str, count: int = 10) -> list[Neighbour]:
        row = self.row(supertag)
        return self._nearest(self._directions[row], count, [row])

    def analogy(
        self, a: str, minus: str, plus: str, count: int = 10, exclude: bool = True
    ) -> list[Neighbour]:
        """Return the supertags nearest to a − minus + plus, without those three if `exclude`."""
        rows = [self.row(a), self.row(minus), self.row(plus)]
        first, second, third = self._directions[rows]
        return self._nearest(_unit(first - second + third), count, rows if exclude else [])

    def _nearest(self, direction: Vectors, count: int, without: list[int]) -> list[Neighbour]:
        cosines = self._directions @ direction
        order = np.argsort(-cosines, kind="stable")[: count + len(without)]
        kept = [row for row in order if row not in without][:count]
        return [Neighbour(self.supertags[row], float(cosines[row])) for row in kept]

    def projection(self) -> tuple[Vectors, tuple[float, float]]:
        """Return the first two principal components, (supertag, 2), and their shares of variance.

        The vectors have length one here too, so the plot shows what cosines compare.
        """
        points = np.zeros((len(self), 2), np.float32)
        centred = self._directions - self._directions.mean(axis=0) if len(self) else points
        variances, axes = np.linalg.eigh(centred.T @ centred)
        if variances.sum() < _TIE:
            return points, (0.0, 0.0)
        top = axes[:, :-3:-1]
        # An axis's sign is arbitrary. Fixing it keeps the plot the same on every machine.
        top = top * np.sign(top[np.abs(top).argmax(axis=0), range(top.shape[1])])
        points[:, : top.shape[1]] = centred @ top
        shares = np.append(variances[::-1] / variances.sum(), 0)
        return points, (float(shares[0]), float(shares[1]))

    def analogy_test(self, commonest: int | None = COMMONEST) -> AnalogyTest:
        """Solve a − a′ + b′ ≈ b for every two pairs (a, a′), (b, b′) of one transformation."""
        table = self.commonest(commonest)
        ranks = {name: table._ranks(pairs) for name, pairs in table.pairs.items()}
        scores = {name: _score(len(table.pairs[name]), ranks[name]) for name in ranks}
        pairs = sum(score.pairs for score in scores.values())
        return AnalogyTest(len(table), _score(pairs, np.hstack(list(ranks.values()))), scores)

    def _ranks(self, pairs: list[Pair]) -> NDArray[np.int64]:
        """Return the answers' ranks, (2, equation): with the terms competing, then without."""
        plain = np.array([self._rows[pair.plain] for pair in pairs], int)
        transformed = np.array([self._rows[pair.transformed] for pair in pairs], int)
        # The cosine with a sum of terms orders candidates as the sum of their cosines does.
        to_plain, to_transformed = (
            self._directions[rows] @ self._directions.T for rows in (plain, transformed)
        )
        each, found = np.arange(len(pairs)), [np.zeros((2, 0), np.int64)]
        for a in each:
            scores = to_transformed + (to_plain[a] - to_transformed[a])  # (b, candidate)
            rivals = scores >= scores[each, plain, None] - _TIE
            ranks = np.count_nonzero(rivals, axis=1)
            terms = rivals[:, [plain[a], transformed[a]]].sum(axis=1) + rivals[each, transformed]
            found.append(np.stack([ranks, ranks - terms])[:, each != a])
        return np.hstack(found)


def _unit(vectors: Vectors) -> Vectors:
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return (vectors / np.where(lengths, lengths, 1)).astype(np.float32)


def _score(pairs: int, ranks: NDArray[np.int64]) -> Score:
    if not ranks.size:
        return Score(pairs, 0, None, None)
    including, excluding = (Ranking(100 * float((r == 1).mean()), float(r.mean())) for r in ranks)
    return Score(pairs, ranks.shape[1], including, excluding)


def _facts(supertag: Supertag) -> list[str]:
    """A list such as a frame counts by its members, so that adding one is the same everywhere."""
    return [f"anchor:{supertag.anchor.category}", *properties(supertag).pairs(apart=True)]
