"""What the graphs annotated so far can teach: their usage, and the sentences like a new one."""

import heapq
import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from tagstudio.model.graph import Graph

_TOO_COMMON = 2_000  # sentences; a word in more of them says nothing, and would slow the search


@dataclass(slots=True)
class Usage:
    """How often each concept and role is used, and each role under each concept."""

    concepts: Counter[str] = field(default_factory=Counter)
    roles: Counter[str] = field(default_factory=Counter)  # counts graphs, not edges
    roles_under: dict[str, dict[str, int]] = field(default_factory=dict)

    def count(self, graph: Graph, step: int) -> None:
        concepts = graph.concepts
        for concept in concepts.values():
            self.concepts[concept] += step
        self.roles.update(dict.fromkeys((edge.role for edge in graph.edges), step))
        for edge in graph.edges:
            roles = self.roles_under.setdefault(concepts[edge.source], {})
            roles[edge.role] = roles.get(edge.role, 0) + step


class _Entry(NamedTuple):
    terms: frozenset[str]
    graph: Graph


class Sembank:
    def __init__(self) -> None:
        self.usage = Usage()
        self._entries: dict[str, _Entry] = {}
        self._having: dict[str, set[str]] = defaultdict(set)

    def put(self, name: str, words: Sequence[str], graph: Graph | None) -> None:
        """Add a sentence's graph in place of its earlier one. None takes that away."""
        if old := self._entries.pop(name, None):
            self.usage.count(old.graph, -1)
            for term in old.terms:
                self._having[term].remove(name)
        if graph:
            entry = self._entries[name] = _Entry(_terms(words), graph)
            self.usage.count(graph, 1)
            for term in entry.terms:
                self._having[term].add(name)

    def similar(self, words: Sequence[str], count: int) -> list[str]:
        """Name the sentences that share most with these words, rare words weighing most."""
        shared: dict[str, float] = defaultdict(float)
        terms = sorted(_terms(words), key=lambda term: len(self._having.get(term, ())))
        for term in terms:
            names = self._having.get(term, set())
            weight = math.log(1 + len(self._entries) / (len(names) or 1)) ** 2
            for name in names & shared.keys() if shared and len(names) > _TOO_COMMON else names:
                shared[name] += weight

        def score(name: str) -> tuple[float, str]:
            return shared[name] / math.sqrt(len(self._entries[name].terms) + 8), name

        return heapq.nlargest(count, shared, key=score)


def _terms(words: Sequence[str]) -> frozenset[str]:
    """A word's first letters stand for its stem, in any language. Pairs reward shared phrases."""
    stems = [word.lower()[:5] for word in words if any(map(str.isalnum, word))]
    return frozenset([*stems, *map(" ".join, pairwise(stems))])
