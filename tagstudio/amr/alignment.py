"""Aligning a graph's nodes and constants to words, in any language.

Three things count: spelling, a translation table learnt from the sembank by EM, and structure,
since neighbours in a graph come from nearby words. Nodes that no word expresses, such as the
`person` and `name` of a name, share the word of the node that they belong with.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from tagstudio.amr.spelling import likeness, stem_of
from tagstudio.model.graph import Graph, aligned_tokens, alignment_of, invert

Hints = Collection[tuple[str, int]]  # concepts or constants, each with a token likely to give it
_ROUNDS = 6
_SWEEPS = 3  # of belief propagation
_SHARING = 0.3  # the weight of two neighbours on one word, against that of adjacent words
_HINTED = 4.0  # outweighs a nearer word that is spelled as well
_SPELLED = 0.1  # the least likeness that counts as a match

# For a node without a word of its own, the roles that lead to the node whose word it shares.
_ATTRIBUTES = frozenset(
    invert(":" + role)
    for role in ("mode", "wiki", "polite", "aspect", "modal-strength", "refer-number")
)
_ALWAYS_SHARED = {
    "name": (":op1",),
    "have-rel-role-91": (":ARG2",),
    "have-org-role-91": (":ARG2",),
    "have-degree-91": (":ARG2",),
    "have-quant-91": (":ARG3",),
    "multi-sentence": (":snt2",),
    "date-entity": (":month", ":weekday", ":dayperiod", ":season", ":time", ":year", ":day"),
    "ordinal-entity": (":value",),
    "percentage-entity": (":value",),
}
_SHARED_IF_UNSPELLED = {
    "person": (":ARG0-of", ":ARG1-of", ":mod"),
    "thing": (":ARG1-of", ":ARG2-of", ":ARG0-of", ":manner-of", ":mod"),
    "you": (":ARG0-of", ":ARG1-of"),
    "and": (":op2",),
    "-": (":polarity-of",),
    "more": (":ARG3-of", ":degree-of"),
    "most": (":ARG3-of", ":degree-of"),
}


@dataclass(frozen=True, slots=True)
class _Problem:
    """One sentence. Its items are the graph's nodes, then its constants."""

    words: list[str]
    stems: list[str]
    spelled: np.ndarray  # (items, words) likeness
    links: list[tuple[int, int]]
    leaders: dict[int, int]  # item -> the item whose word it shares
    given: dict[int, int]  # item -> word, where the graph says so


class Aligner:
    """Without a sembank to learn from, it goes by spelling and structure alone."""

    def __init__(self, sembank: Iterable[tuple[Sequence[str], Graph]] = ()) -> None:
        self._table: dict[str, dict[str, float]] = {}
        problems = [_problem(words, graph, ()) for words, graph in sembank if words]
        for _ in range(_ROUNDS):
            self._reestimate(problems)

    def align(self, words: Sequence[str], graph: Graph, hints: Hints = ()) -> Graph:
        """Give every unaligned node and constant one token. Those on a token are connected."""
        if not words:
            return graph
        problem = _problem(words, graph, hints)
        marks = (alignment_of([word + 1]) for word in _assign(problem, self._beliefs(problem)))
        instances = tuple(
            replace(instance, alignment=instance.alignment or mark)
            for instance, mark in zip(graph.instances, marks, strict=False)
        )
        edges = list(graph.edges)
        for index in (index for index, edge in enumerate(edges) if edge.constant):
            mark = next(marks)
            edges[index] = replace(
                edges[index], target_alignment=edges[index].target_alignment or mark
            )
        return replace(graph, instances=instances, edges=tuple(edges))

    def _reestimate(self, problems: list[_Problem]) -> None:
        counts: dict[str, Counter[str]] = defaultdict(Counter)
        seen = Counter(word for problem in problems for word in problem.words)
        for problem in problems:
            for item, row in enumerate(self._beliefs(problem).tolist()):
                if item not in problem.leaders:
                    found = counts[problem.stems[item]]
                    for word, share in zip(problem.words, row, strict=True):
                        found[word] += share
        # Counting both ways keeps rare words from collecting every unexplained concept.
        self._table = {}
        for stem, found in counts.items():
            total = sum(found.values())
            self._table[stem] = {w: 2 * n / (seen[w] + total + 2) for w, n in found.items()}

    def _beliefs(self, problem: _Problem) -> np.ndarray:
        """Return each item's distribution over the words."""
        rows = (self._table.get(stem, {}) for stem in problem.stems)
        learnt = np.array([[row.get(word, 0.0) for word in problem.words] for row in rows])
        taken = problem.spelled.max(0).clip(max=1) * (problem.spelled < _SPELLED)
        local = 5 * problem.spelled**2 + (learnt + 1e-4) * (1 - 0.9 * taken)
        local *= [1 if word[:1].isalnum() else 0.2 for word in problem.words]
        local[list(problem.leaders)] = 1
        for item, word in problem.given.items():
            local[item] = 1e-9
            local[item, word] = 1
        beliefs = local = np.log(local)
        if problem.links:
            places = np.arange(len(problem.words))
            nearness = np.maximum(abs(places[:, None] - places), 1) ** -0.6
            np.fill_diagonal(nearness, _SHARING)
            nearness /= np.sqrt(np.outer(nearness.sum(0), nearness.sum(0)))
            ends = np.array(problem.links)
            senders, receivers = ends.ravel(), ends[:, ::-1].ravel()
            pairs = zip(senders.tolist(), receivers.tolist(), strict=True)
            tied = [problem.leaders.get(a) == b or problem.leaders.get(b) == a for a, b in pairs]
            messages = np.zeros((len(senders), len(places)))
            for _ in range(_SWEEPS):
                sent = _normalised(beliefs[senders] - messages[np.arange(len(senders)) ^ 1])
                messages = np.log(np.where(np.c_[tied], sent + 1e-6, sent @ nearness))
                beliefs = local.copy()
                np.add.at(beliefs, receivers, messages)
        return _normalised(beliefs)


def _normalised(logarithms: np.ndarray) -> np.ndarray:
    weights = np.exp(logarithms - logarithms.max(1, keepdims=True))
    return weights / weights.sum(1, keepdims=True)


def _problem(words: Sequence[str], graph: Graph, hints: Hints) -> _Problem:
    labels = [instance.concept for instance in graph.instances]
    marks = [instance.alignment for instance in graph.instances]
    number = {instance.variable: item for item, instance in enumerate(graph.instances)}
    links: list[tuple[int, int]] = []
    around: dict[int, dict[str, int]] = defaultdict(dict)
    for edge in graph.edges:
        source, target = number[edge.source], len(labels) if edge.constant else number[edge.target]
        if edge.constant:
            labels.append(edge.target)
            marks.append(edge.target_alignment)
        links.append((source, target))
        around[source].setdefault(edge.role, target)
        around[target].setdefault(invert(edge.role), source)

    spelled = np.array([[likeness(label, word) for word in words] for label in labels])
    stems = list(map(stem_of, labels))
    for concept, token in hints:
        for item in (item for item, stem in enumerate(stems) if stem == stem_of(concept)):
            spelled[item, token - 1] = _HINTED
    matched = spelled.max(1) >= _SPELLED
    is_english = all(word.isascii() or not word.isalpha() for word in words)
    given = {
        item: tokens[0] - 1
        for item, mark in enumerate(marks)
        if (tokens := aligned_tokens(mark)) and tokens[0] <= len(words)
    }
    leaders: dict[int, int] = {}
    for item, label in enumerate(labels):
        roles = _shared_through(label, around[item], is_english and not matched[item])
        leader = next((around[item][role] for role in roles if role in around[item]), None)
        if leader is not None and item not in given and _last_leader(leaders, leader) != item:
            leaders[item] = leader
            spelled[item] = 0
    return _Problem([word.lower() for word in words], stems, spelled, links, leaders, given)


def _shared_through(label: str, roles: Collection[str], unspelled: bool) -> Sequence[str]:
    if ":name" in roles:
        return (":name",)
    if label.endswith("-quantity"):
        return (":unit", ":quant")
    if not _ATTRIBUTES.isdisjoint(roles):
        return sorted(_ATTRIBUTES)
    if label == "amr-unknown":
        return (":polarity-of",)
    return _ALWAYS_SHARED.get(label) or (_SHARED_IF_UNSPELLED.get(label, ()) if unspelled else ())


def _last_leader(leaders: dict[int, int], item: int) -> int:
    while item in leaders:
        item = leaders[item]
    return item


def _assign(problem: _Problem, beliefs: np.ndarray) -> list[int]:
    """Choose words, surest first. An item may join a word that is taken only by a neighbour."""
    group = [_last_leader(problem.leaders, item) for item in range(len(beliefs))]
    neighbours: dict[int, list[int]] = defaultdict(list)
    for source, target in problem.links:
        neighbours[group[source]].append(group[target])
        neighbours[group[target]].append(group[source])
    chosen = dict(problem.given)
    free = np.ones(len(problem.words))
    free[list(chosen.values())] = 1e-4
    sureness = beliefs.max(1) + problem.spelled.max(1)
    for item in sorted(set(group) - chosen.keys(), key=lambda item: (-sureness[item], item)):
        allowed = free.copy()
        for other in neighbours[item]:
            if other in chosen and problem.stems[other] != problem.stems[item]:
                allowed[chosen[other]] = _SHARING
        chosen[item] = int((beliefs[item] * allowed).argmax())
        free[chosen[item]] = 1e-4
    return [chosen[leader] for leader in group]
