"""Every derivation among the candidates, packed: its sums, marginals, k best and samples.

These know nothing of TAG. They read the edges that the chart lists, each of which makes an item
from two parts. A link's item also has a weight: the scores of its dependent's supertag and arc.
"""

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import count
from typing import Any

import numpy as np
from numba import njit

from tagstudio.tag.chart import (
    DEPENDENT,
    GOAL,
    HEAD,
    HOST,
    IMPOSSIBLE,
    LABEL,
    NOTHING,
    Candidates,
    fill,
)

MAXIMUM, SUM = False, True  # the semirings, over log-weights
_USUAL_EDGES = 1 << 19
_Stack = tuple[int, Any] | None  # a linked list, so that partial derivations share their parts


class Forest:
    """A derivation is given as the numbers of its links: rows of `links`, one for each word."""

    def __init__(self, candidates: Candidates) -> None:
        edges = np.empty((_USUAL_EDGES, 3), np.int32)
        _, _, links, first_link, noted = fill(candidates, IMPOSSIBLE, edges)
        if noted > len(edges):
            edges = np.empty((noted, 3), np.int32)
            fill(candidates, IMPOSSIBLE, edges)
        self._edges, items = _useful(edges[:noted], first_link + len(links))
        self._first_link = int(np.searchsorted(items, first_link))
        self.halves = items[: self._first_link]  # as the chart numbers them; the links follow
        self.links = links[items[self._first_link :] - first_link]
        self.words = candidates.words[self.links[:, DEPENDENT]]
        arcs = candidates.arcs[self.words, self.links[:, HEAD], self.links[:, LABEL]]
        if len(candidates.pairs):
            arcs += candidates.pairs[self.links[:, DEPENDENT], self.links[:, HOST]]
        self._weights = self._on_links(candidates.scores[self.links[:, DEPENDENT]] + arcs)
        self._sums = _inside(self._edges, self._weights, SUM)
        self.total = float(self._sums[GOAL])

    def total_with(self, candidate_scores: np.ndarray) -> float:
        """Return the log of the sum under other scores. With zeros, it counts the derivations."""
        weights = self._on_links(candidate_scores[self.links[:, DEPENDENT]])
        return float(_inside(self._edges, weights, SUM)[GOAL])

    def marginals(self) -> np.ndarray:
        """Return each link's probability."""
        return _outside(self._edges, self._weights, self._sums)[self._first_link :]

    def items(self) -> tuple[np.ndarray, np.ndarray, list[int]]:
        """Return each item's best score and its probability, and the best derivation's items."""
        best = _inside(self._edges, self._weights, MAXIMUM)
        parts, _, starts = self._by_item(best)
        chosen = [GOAL]
        for item in chosen:
            chosen += (part for part in parts[starts[item], 1:].tolist() if part != NOTHING)
        return best, _outside(self._edges, self._weights, self._sums), chosen

    def ranked(self) -> Iterator[tuple[list[int], float]]:
        """Yield every derivation with its probability, best first.

        Each is the best way to finish some partial one, and each edge that it passes over
        starts another partial one, which falls short of it by just that edge's loss.
        """
        best = _inside(self._edges, self._weights, MAXIMUM)
        parts, scores, starts = self._by_item(best)
        order = count()
        agenda: list[tuple[float, int, int, _Stack, _Stack]] = []
        if len(parts):
            agenda.append((-best[GOAL], next(order), starts[GOAL], None, None))
        while agenda:
            cost, _, edge, pending, chosen = heappop(agenda)
            while True:
                item, one, other = parts[edge].tolist()
                if edge + 1 < starts[item + 1]:
                    loss = scores[edge] - scores[edge + 1]
                    heappush(agenda, (cost + loss, next(order), edge + 1, pending, chosen))
                if item >= self._first_link:
                    chosen = item - self._first_link, chosen
                for part in (one, other):
                    pending = pending if part == NOTHING else (part, pending)
                if pending is None:
                    break
                edge, pending = starts[pending[0]], pending[1]
            yield list(_unstacked(chosen)), float(np.exp(-cost - self.total))

    def samples(self, chance: np.random.Generator, size: int) -> list[list[int]]:
        """Draw derivations in proportion to their probabilities."""
        parts, scores, starts = self._by_item(self._sums)
        shares = np.exp(scores - self._sums[parts[:, 0]])
        drawn = (_sample(parts, shares, starts, chance.random(len(starts))) for _ in range(size))
        return [(items[items >= self._first_link] - self._first_link).tolist() for items in drawn]

    def _on_links(self, weights: np.ndarray) -> np.ndarray:
        return np.concatenate([np.zeros(self._first_link), weights])

    def _by_item(self, inside: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Return the edges by item and best first, their scores, and where each item starts."""
        item, one, other = self._edges.T
        scores = inside[one] + inside[other] + self._weights[item]
        order = np.lexsort((-scores, item))
        return (
            self._edges[order],
            scores[order],
            np.searchsorted(item[order], range(len(inside) + 1)),
        )


def _unstacked(stack: _Stack) -> Iterator[int]:
    while stack:
        yield stack[0]
        stack = stack[1]


@njit(cache=True, nogil=True)
def _useful(edges: np.ndarray, items: int) -> tuple[np.ndarray, np.ndarray]:
    """Keep the edges that lead to the goal, renumbered, and return their items' old numbers."""
    is_useful = np.zeros(items, np.bool_)
    is_useful[NOTHING] = is_useful[GOAL] = True
    for edge in range(len(edges) - 1, -1, -1):
        if is_useful[edges[edge, 0]]:
            is_useful[edges[edge, 1]] = is_useful[edges[edge, 2]] = True
    numbers, kept = np.cumsum(is_useful) - 1, 0
    for edge in range(len(edges)):
        if is_useful[edges[edge, 0]]:
            for column in range(3):
                edges[kept, column] = numbers[edges[edge, column]]
            kept += 1
    return edges[:kept], np.flatnonzero(is_useful)


@njit(cache=True, nogil=True)
def _inside(edges: np.ndarray, weights: np.ndarray, semiring: bool) -> np.ndarray:
    inside = np.full(len(weights), IMPOSSIBLE)
    inside[NOTHING] = 0
    for edge in range(len(edges)):
        item = edges[edge, 0]
        score = inside[edges[edge, 1]] + inside[edges[edge, 2]] + weights[item]
        if semiring == MAXIMUM or inside[item] == IMPOSSIBLE:
            inside[item] = max(inside[item], score)
        else:
            inside[item] = np.logaddexp(inside[item], score)
    return inside


@njit(cache=True, nogil=True)
def _outside(edges: np.ndarray, weights: np.ndarray, inside: np.ndarray) -> np.ndarray:
    """Return each item's probability, which its edges share out among their parts."""
    mass = np.zeros(len(weights))
    mass[GOAL] = 1
    for edge in range(len(edges) - 1, -1, -1):
        item, one, other = edges[edge, 0], edges[edge, 1], edges[edge, 2]
        share = mass[item] * np.exp(inside[one] + inside[other] + weights[item] - inside[item])
        mass[one] += share
        mass[other] += share
    return mass


@njit(cache=True, nogil=True)
def _sample(
    edges: np.ndarray, shares: np.ndarray, starts: np.ndarray, draws: np.ndarray
) -> np.ndarray:
    """Return one derivation's items, given a number between 0 and 1 for each item."""
    items, done = [GOAL], 0
    while done < len(items):
        edge, left = starts[items[done]], draws[items[done]]
        while edge + 1 < starts[items[done] + 1] and left > shares[edge]:
            edge, left = edge + 1, left - shares[edge]
        for column in (1, 2):
            if edges[edge, column] != NOTHING:
                items.append(edges[edge, column])
        done += 1
    return np.array(items)
