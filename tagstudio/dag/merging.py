"""Epsilon and merge rules, folded: the ways in which edges can join before a node is read.

Incoming edges are unordered, so only the bag of their states matters. Working on bags, and counting
the choices among edges in one state, takes polynomial time where subsets would take exponential.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import product

from tagstudio.dag.forest import Budget, Forest, Hyperedge
from tagstudio.dag.rules import RuleSet

Bag = tuple[tuple[str, int], ...]  # each state and how many edges have it, sorted


def bag_of(states: tuple[str, ...]) -> Bag:
    return tuple(sorted(Counter(states).items()))


def with_state(bag: Bag, state: str) -> Bag:
    counts = dict(bag)
    counts[state] = counts.get(state, 0) + 1
    return tuple(sorted(counts.items()))


def is_within(bag: Bag, other: Bag) -> bool:
    counts = dict(other)
    return all(count <= counts.get(state, 0) for state, count in bag)


class Merger:
    """Adds the derivations of merging to a forest, once for all the nodes of a graph."""

    def __init__(self, rules: RuleSet, forest: Forest, budget: Budget) -> None:
        self.forest, self.budget = forest, budget
        self.results = [
            (state, [(rule, bag_of(rule.incoming)) for rule in rules.by_result.get(state, ())])
            for state in rules.epsilon_order()
        ]
        self.left_sides = {bag_of(rule.incoming) for rule in rules.rules if rule.incoming[1:]}
        self.useful: dict[Bag, bool] = {}
        self.folded: dict[Bag, dict[Bag, int]] = {}
        self.joined: dict[Bag, dict[str, int]] = {}  # the outcomes that are a single edge

    def outcomes(self, arrived: Bag) -> dict[Bag, int]:
        """Return each bag that these edges can become, and the vertex of the ways to get there."""
        if arrived not in self.folded:
            for part, _, _ in self._splits(arrived):  # a part comes after its own parts
                if part and part not in self.folded:
                    self._fold(part)
        return self.folded[arrived]

    def _fold(self, arrived: Bag) -> None:
        several: defaultdict[Bag, list[Hyperedge]] = defaultdict(list)
        for part, rest, ways in self._splits(arrived):
            if not (ways and rest):
                continue
            self.budget.spend(len(self.joined[part]) * len(self.folded[rest]))
            for state, first in self.joined[part].items():
                for others, second in self.folded[rest].items():
                    if self._is_useful(outcome := with_state(others, state)):
                        several[outcome].append(Hyperedge((first, second), ways=ways, part=part))
        folded = {outcome: self.forest.add(edges) for outcome, edges in several.items()}

        alone = arrived[0][0] if sum(count for _, count in arrived) == 1 else None
        joined = {}
        if alone is not None:
            folded[arrived] = joined[alone] = self.forest.add([Hyperedge()])
        for state, rules in self.results:
            self.budget.spend(len(rules))
            edges = [Hyperedge((folded[bag],), rule) for rule, bag in rules if bag in folded]
            if edges:  # never for `alone`, as epsilon rules make no cycle
                folded[((state, 1),)] = joined[state] = self.forest.add(edges)
        self.folded[arrived], self.joined[arrived] = folded, joined

    def _splits(self, bag: Bag) -> Iterator[tuple[Bag, Bag, int]]:
        """Yield each part, the rest, and the ways to choose the part so it has the first edge.

        Fixing one edge in the part counts each unordered partition once.
        """
        self.budget.spend(len(bag) * math.prod(count + 1 for _, count in bag))
        for taken in product(*(range(count + 1) for _, count in bag)):
            pairs = list(zip(bag, taken, strict=True))
            part = tuple((state, some) for (state, _), some in pairs if some)
            rest = tuple((state, count - some) for (state, count), some in pairs if some < count)
            choices = math.prod(math.comb(count, some) for (_, count), some in pairs)
            yield part, rest, choices * taken[0] // bag[0][1]

    def _is_useful(self, bag: Bag) -> bool:
        """Whether some rule's incoming states include these."""
        if bag not in self.useful:
            self.budget.spend(len(self.left_sides))
            self.useful[bag] = any(is_within(bag, side) for side in self.left_sides)
        return self.useful[bag]
