"""A forest's derivations, best first and only on demand (Huang and Chiang 2005, algorithm 3)."""

import heapq
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

from tagstudio.dag.forest import BEST, Forest, Hyperedge


@dataclass(frozen=True, slots=True)
class Derivation:
    log_weight: float
    steps: tuple[tuple[Hyperedge, int], ...]  # each hyperedge, and which of its ways was taken


class _Choice(NamedTuple):
    cost: float  # minus the log weight
    hyperedge: int
    ranks: tuple[int, ...]  # which derivation of each tail, and lastly which way


def derivations(forest: Forest) -> Iterator[Derivation]:
    """Yield every derivation of the goal, in order of falling weight."""
    ranking = _Ranking(forest)
    for rank in count():
        if not ranking.reach(forest.goal, rank):
            return
        yield ranking.derivation(forest.goal, rank)


class _Ranking:
    """Explicit stacks stand in for recursion: a forest is as deep as its graph is large."""

    def __init__(self, forest: Forest) -> None:
        self.vertices = forest.vertices
        self.best = forest.inside(BEST)
        self.found: dict[int, list[_Choice]] = {}
        self.candidates: dict[int, list[_Choice]] = {}
        self.exhausted: set[int] = set()

    def derivation(self, vertex: int, rank: int) -> Derivation:
        steps, pending = [], [(vertex, rank)]
        while pending:
            head, place = pending.pop()
            choice = self.ranked(head)[place]
            hyperedge = self.vertices[head][choice.hyperedge]
            steps.append((hyperedge, choice.ranks[-1]))
            pending.extend(zip(hyperedge.tails, choice.ranks[:-1], strict=True))
        return Derivation(-self.found[vertex][rank].cost, tuple(steps))

    def ranked(self, vertex: int) -> list[_Choice]:
        """Return the vertex's derivations found so far: at least the best."""
        if vertex not in self.found:
            heap = self.candidates[vertex] = sorted(
                self.choice(vertex, index, (0,) * (len(hyperedge.tails) + 1))
                for index, hyperedge in enumerate(self.vertices[vertex])
            )
            self.found[vertex] = [heapq.heappop(heap)]
        return self.found[vertex]

    def choice(self, vertex: int, index: int, ranks: tuple[int, ...]) -> _Choice:
        hyperedge = self.vertices[vertex][index]
        cost = -hyperedge.log_weight
        for tail, rank in zip(hyperedge.tails, ranks[:-1], strict=True):
            cost += self.found[tail][rank].cost if rank else -self.best[tail]
        return _Choice(cost, index, ranks)

    def reach(self, vertex: int, rank: int) -> bool:
        """Find the vertex's derivation of this rank, given the one before, if there is one."""
        pending = [vertex] if self.unknown(vertex, rank) else []
        while pending:
            head = pending[-1]
            last = self.found[head][-1]
            hyperedge = self.vertices[head][last.hyperedge]
            tails = zip(hyperedge.tails, last.ranks[:-1], strict=True)
            needed = next((tail for tail, used in tails if self.unknown(tail, used + 1)), None)
            if needed is None:
                self.advance(pending.pop(), last)
            else:
                pending.append(needed)
        return rank < len(self.found[vertex])

    def unknown(self, vertex: int, rank: int) -> bool:
        return rank >= len(self.ranked(vertex)) and vertex not in self.exhausted

    def advance(self, vertex: int, last: _Choice) -> None:
        """Queue the neighbours of the last derivation, and take the best candidate."""
        hyperedge, heap = self.vertices[vertex][last.hyperedge], self.candidates[vertex]
        limits = [len(self.found[tail]) for tail in hyperedge.tails] + [hyperedge.ways]
        for place, rank in enumerate(last.ranks):
            if rank + 1 < limits[place]:
                ranks = (*last.ranks[:place], rank + 1, *last.ranks[place + 1 :])
                heapq.heappush(heap, self.choice(vertex, last.hyperedge, ranks))
            if rank:
                break  # so that each neighbour is queued from one predecessor only
        if heap:
            self.found[vertex].append(heapq.heappop(heap))
        else:
            self.exhausted.add(vertex)
