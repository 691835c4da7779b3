"""Expected rule counts, by the inside-outside algorithm."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence

from tagstudio.dag.forest import Budget, Forest, log_sum
from tagstudio.dag.graphs import Dag
from tagstudio.dag.membership import build_forest
from tagstudio.dag.rules import Rule, RuleSet

Counts = defaultdict[int, float]  # by the rule's place in its rule set
_NO_RULE = -1


class CountingForest:
    """The useful part of a forest, ready to be weighed again and again."""

    def __init__(
        self, forest: Forest, places: dict[int, int], copies: Callable[[Rule], int] = lambda _: 1
    ) -> None:
        """`places` is from `rule_places`. A rule counts as so many `copies` of itself."""
        number = {vertex: new for new, vertex in enumerate(forest.reachable())}
        self.vertices = [
            [
                (
                    places[id(edge.rule.source)] if edge.rule else _NO_RULE,
                    math.log(edge.ways * (copies(edge.rule) if edge.rule else 1)),
                    [number[tail] for tail in edge.tails],
                )
                for edge in forest.vertices[vertex]
            ]
            for vertex in number
        ]

    def expect(self, log_weights: Sequence[float]) -> tuple[float, Counts]:
        """Return the logarithm of the total weight, and each rule's expected count."""
        inside: list[float] = []
        terms = []
        for hyperedges in self.vertices:
            terms.append(
                [
                    (0.0 if rule == _NO_RULE else log_weights[rule])
                    + ways
                    + sum([inside[tail] for tail in tails])
                    for rule, ways, tails in hyperedges
                ]
            )
            inside.append(log_sum(terms[-1]))
        counts: Counts = defaultdict(float)
        # A vertex's expected count is outside × inside / Z, and its hyperedges share it out.
        visits = [0.0] * (len(inside) - 1) + [float(inside[-1] > -math.inf)]
        for vertex in reversed(range(len(inside))):
            if visits[vertex]:
                for (rule, _, tails), term in zip(
                    self.vertices[vertex], terms[vertex], strict=True
                ):
                    share = visits[vertex] * math.exp(term - inside[vertex])
                    counts[rule] += share
                    for tail in tails:
                        visits[tail] += share
        counts.pop(_NO_RULE, None)
        return inside[-1], counts


def rule_places(rules: RuleSet) -> dict[int, int]:
    """Number the rules by identity, since a rule that is written twice is two rules."""
    return {id(rule.source): place for place, rule in enumerate(rules.rules)}


def expected_counts(rules: RuleSet, dag: Dag, budget: Budget | None = None) -> list[float]:
    """Return how often each rule fires on a graph, averaged over its derivations by weight."""
    forest = CountingForest(build_forest(rules, dag, budget), rule_places(rules))
    _, counts = forest.expect([rule.log_weight for rule in rules.rules])
    return [counts[place] for place in range(len(rules.rules))]
