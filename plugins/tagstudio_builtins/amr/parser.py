"""The `amr` parser: drafts, their alternatives, and learning from a project's graphs."""

import heapq
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from math import exp, log

from tagstudio.plugin import Parse, Sentence, TagStudioError
from tagstudio.plugin.decoding import Model
from tagstudio.plugin.graphs import (
    Aligner,
    Edge,
    EditRefused,
    Graph,
    GraphParser,
    Instance,
    alignment_of,
    invert,
)
from tagstudio_builtins.amr import BUNDLED
from tagstudio_builtins.amr.assembly import written
from tagstudio_builtins.amr.drafting import Drafting
from tagstudio_builtins.amr.knowledge import Knowledge
from tagstudio_builtins.amr.reading import Reading, read
from tagstudio_builtins.amr.sketch import CONSTANT, IN_NAME, NAMED, NOTHING, Link
from tagstudio_builtins.amr.teaching import aligned, gold_sketch, teach

_MOST_EPOCHS, _GRAPHS_AN_EPOCH = 4, 200  # many passes over a few graphs make drafts worse
_LATEST = 3000  # graphs that a quick lesson covers
_TRIES = 6  # variants drafted for each alternative asked for


class AmrParser(GraphParser):
    def __init__(self, model: str | None) -> None:
        found = Model("amr", model or BUNDLED)
        self.model = f"amr/{found.name}"
        self._loaded = self._knowledge = Knowledge.load(found)
        self._learnt: set[tuple[tuple[str, ...], Graph]] = set()
        self._changes = 0  # graphs added or withdrawn since the last full lesson
        self._read = lru_cache(maxsize=_LATEST + 100)(self._reading)

    def _reading(self, words: tuple[str, ...]) -> Reading:
        return read(words, self._loaded.english)

    def _drafting(self, reading: Reading) -> Drafting:
        return Drafting(reading.words, self._knowledge)

    def parse_many(self, sentences: Iterable[Sequence[str]]) -> Iterator[Parse]:
        for words in sentences:
            reading = self._reading(tuple(words))
            try:
                yield Parse({"graph": written(self._drafting(reading).sketch()[0], reading.tokens)})
            except EditRefused:
                top = Instance("m", "multi-sentence", alignment_of([1]))
                why = "its graph would be too large or too deep, so this is only a top node"
                yield Parse({"graph": Graph((top,))}, fallback=why)

    def rank_graphs(self, words: Sequence[str], count: int) -> list[tuple[Graph, float]]:
        """Vary the least certain choices, singly and together, the cheapest variants first."""
        reading = self._read(tuple(words))
        drafting = self._drafting(reading)
        changes: list[tuple[float, tuple[int, str] | Link]] = [
            (log(ranked[0][1] / max(probability, 1e-9)), (place, label))
            for place, ranked in enumerate(drafting.labels)
            for label, probability in ranked[1:4]
        ]
        changes += ((abs(log((p + 1e-3) / (1.001 - p))), link) for link, p in drafting.sketch()[1])
        changes.sort(key=lambda change: change[0])
        found: dict[Graph, float] = {}
        for _, (cost, picked) in zip(
            range(_TRIES * count), _subsets([c for c, _ in changes]), strict=False
        ):
            chosen = [changes[index][1] for index in picked]
            labels = {c[0]: c[1] for c in chosen if not isinstance(c, Link)}
            sketch, _ = drafting.sketch(labels, [c for c in chosen if isinstance(c, Link)])
            graph = written(sketch, reading.tokens)
            if all(_content(graph) != _content(other) for other in found):
                found[graph] = exp(-cost)
            if len(found) == count:
                break
        return [(graph, weight / sum(found.values())) for graph, weight in found.items()]

    def rank_concepts(
        self, words: Sequence[str], token: int, count: int
    ) -> list[tuple[str, float]]:
        if not 1 <= token <= len(words):
            raise TagStudioError(f"This sentence has no token {token}.")
        reading, weights = self._read(tuple(words)), dict[str, float]()
        for ranked, its in zip(self._drafting(reading).labels, reading.tokens, strict=True):
            for label, probability in ranked if its == token else ():
                if label not in (NOTHING, IN_NAME) and not label.startswith(CONSTANT):
                    concept = label.removesuffix(NAMED)
                    weights[concept] = weights.get(concept, 0) + probability
        return _ranked(weights, count)

    def rank_roles(
        self, words: Sequence[str], graph: Graph, source: str, target: str, count: int
    ) -> list[tuple[str, float]]:
        if source not in graph.concepts:
            raise TagStudioError(f'This graph has no variable "{source}".')
        if target not in graph.concepts and all(
            e.target != target or e.source != source for e in graph.edges
        ):
            graph = replace(graph, edges=(*graph.edges, Edge(source, ":mod", target, True)))
        reading = self._read(tuple(words))
        sketch, number = gold_sketch(Aligner(), reading, graph, self._knowledge.senses)
        ours, theirs = number[source], number.get((source, target), number.get(target))
        if theirs is None or ours == theirs:  # parts of a name, which the networks never weigh
            roles = (e.role for e in graph.edges if (e.source, e.target) == (source, target))
            return [(next(roles, ":name"), 1.0)]
        drafting, weights = self._drafting(reading), dict[str, float]()
        linking = drafting.linking(sketch.nodes, drafting.ruled(sketch.main_labels()))
        for link, probability in drafting.offers(linking, [(ours, theirs)], 100):
            role = link.role if link.source == ours else invert(link.role)
            weights[role] = weights.get(role, 0) + probability
        return _ranked(weights, count)

    def align(self, words: Sequence[str], graph: Graph) -> Graph:
        reading = self._read(tuple(words))
        if reading.tokens != list(range(1, len(words) + 1)):
            return Aligner().align(words, graph)
        return aligned(Aligner(), reading, graph, self._knowledge.senses)[0]

    def learn_graphs(self, sentences: Sequence[Sentence]) -> None:
        """Learn only the new graphs while they are few, so that accepting one costs little."""
        usable = [(s.words, s.graph) for s in sentences if s.words and s.graph][-_LATEST:]
        self._changes += len(self._learnt.symmetric_difference(usable))
        if 4 * self._changes > len(usable):
            self._knowledge, self._learnt, self._changes = self._loaded, set(), 0
        if new := [(self._read(w), graph) for w, graph in usable if (w, graph) not in self._learnt]:
            epochs = min(1 + len(usable) // _GRAPHS_AN_EPOCH, _MOST_EPOCHS)
            self._knowledge = teach(self._knowledge, new, epochs)
        self._learnt = set(usable)


def _subsets(costs: Sequence[float]) -> Iterator[tuple[float, tuple[int, ...]]]:
    """Yield the subsets of ascending costs, the cheapest first."""
    yield 0.0, ()
    waiting: list[tuple[float, tuple[int, ...]]] = [(costs[0], (0,))] if costs else []
    while waiting:
        total, picked = heapq.heappop(waiting)
        yield total, picked
        if (following := picked[-1] + 1) < len(costs):
            added = total + costs[following]
            heapq.heappush(waiting, (added, (*picked, following)))
            heapq.heappush(waiting, (added - costs[picked[-1]], (*picked[:-1], following)))


def _content(graph: Graph) -> Counter[tuple[str, ...]]:
    concepts = graph.concepts
    triples = ((concepts[a], role, concepts.get(b, b)) for a, role, b in graph.triples())
    return Counter([(concepts[graph.top],), *triples])


def _ranked(weights: dict[str, float], count: int) -> list[tuple[str, float]]:
    total = sum(weights.values()) or 1
    best = sorted(weights.items(), key=lambda item: -item[1])[:count]
    return [(name, weight / total) for name, weight in best]
