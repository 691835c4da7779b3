"""Smatch (Cai and Knight 2013): the most triples that two graphs share under a node mapping.

A graph's triples are its concepts, its edges, and one that marks the top whatever its concept.
Inverse roles are turned round, and `:mod` is the inverse of `:domain`. Case and quotes are
ignored, a repeated triple counts once, and nothing is reified.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from tagstudio.analysis.mapping import Problem, best_mapping
from tagstudio.model.graph import Edge, Graph, invert, is_inverse

Triple = tuple[str, str, str]


@dataclass(frozen=True, slots=True)
class Match:
    """The best mapping of a gold graph's variables to a system's, and what it leaves unmatched."""

    mapping: dict[str, str]
    matched: int
    missing: frozenset[Triple]
    extra: frozenset[Triple]
    proven: bool  # False if the search gave up before ruling out every better mapping

    @property
    def gold(self) -> int:
        return self.matched + len(self.missing)

    @property
    def system(self) -> int:
        return self.matched + len(self.extra)

    @property
    def f1(self) -> float:
        return 200 * self.matched / (self.gold + self.system)


def triple_of(edge: Edge) -> Triple:
    """Return the triple that an edge counts as. Constants are quoted, and so never variables."""
    source, role, target = edge.source, edge.role.lower(), edge.target
    if edge.constant:
        return source, role, '"' + target.strip('"').lower() + '"'
    if is_inverse(role):
        source, role, target = target, invert(role), source
    return (target, ":domain", source) if role == ":mod" else (source, role, target)


def triples_of(graph: Graph) -> list[Triple]:
    concepts = ((each.variable, "/", each.concept.lower()) for each in graph.instances)
    return list(dict.fromkeys([(graph.top, "top", ""), *concepts, *map(triple_of, graph.edges)]))


def match_graphs(gold: Graph, system: Graph) -> Match:
    ours, theirs = triples_of(gold), triples_of(system)
    places, _, proven = best_mapping(_problem(gold, ours, system, theirs))
    mapping = {
        gold.instances[node].variable: system.instances[place].variable
        for node, place in enumerate(places)
        if place < len(system.instances)
    }
    extra, missing, used = set(theirs), set(), set()
    for triple in ours:
        source, role, value = triple
        joins = _is_relation(triple)
        image = (mapping.get(source), role, mapping.get(value) if joins else value)
        if image in extra:
            extra.remove(image)
            used |= {source, value} if joins else {source}
        else:
            missing.add(triple)
    mapping = {variable: image for variable, image in mapping.items() if variable in used}
    return Match(mapping, len(ours) - len(missing), frozenset(missing), frozenset(extra), proven)


def count_triples(gold: Graph, system: Graph | None) -> tuple[int, int, int]:
    """Return the numbers of matched, gold and system triples."""
    if system is None:
        return 0, len(triples_of(gold)), 0
    ours, theirs = triples_of(gold), triples_of(system)
    return best_mapping(_problem(gold, ours, system, theirs)).kept, len(ours), len(theirs)


def smatch(pairs: Iterable[tuple[Graph, Graph | None]]) -> float:
    """Return the F1, in percent, over all the triples of pairs of a gold graph and a system's."""
    counts = [count_triples(gold, system) for gold, system in pairs]
    total = sum(gold + system for _, gold, system in counts)
    return 200 * sum(matched for matched, _, _ in counts) / total if total else 0.0


def _is_relation(triple: Triple) -> bool:
    return triple[1].startswith(":") and not triple[2].startswith('"')


def _problem(gold: Graph, ours: list[Triple], system: Graph, theirs: list[Triple]) -> Problem:
    our_labels, our_links = _parts(gold, ours)
    their_labels, their_links = _parts(system, theirs)
    labels = np.zeros((len(gold.instances), len(system.instances) + 1))
    ceiling = 0
    for label in our_labels.keys() & their_labels.keys():
        ceiling += min(len(our_labels[label]), len(their_labels[label]))
        for node in our_labels[label]:
            for place in their_labels[label]:
                labels[node, place] += 1
    links: list[tuple[int, int, int, int]] = []
    arcs: list[tuple[int, int]] = []
    homes = [-1] * len(labels)
    for role, ends in our_links.items():
        if partners := their_links.get(role):
            ceiling += min(len(ends), len(partners))
            forwards, backwards = len(arcs), len(arcs) + len(partners)
            arcs += partners + [(target, source) for source, target in partners]
            for source, target in ends:
                start, far = forwards if source < target else backwards, max(source, target)
                homes[far] = len(links)
                links.append((min(source, target), far, start, start + len(partners)))
    return Problem(labels, _table(links, 4), np.array(homes), _table(arcs, 2), ceiling)


def _parts(
    graph: Graph, triples: list[Triple]
) -> tuple[dict[tuple[str, str], list[int]], dict[str, list[tuple[int, int]]]]:
    """Return the nodes that bear each label, and the pairs that each role links."""
    number = {each.variable: node for node, each in enumerate(graph.instances)}
    labels, links = defaultdict(list), defaultdict(list)
    for triple in triples:
        source, role, value = triple
        if not _is_relation(triple):
            labels[role, value].append(number[source])
        elif source == value:
            labels[role, ""].append(number[source])
        else:
            links[role].append((number[source], number[value]))
    return labels, links


def _table(rows: Sequence[tuple[int, ...]], width: int) -> np.ndarray:
    return np.array(rows, np.int64).reshape(-1, width)
