"""Which of a node's rules can fire, given the states on its incoming edges."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, combinations_with_replacement, product
from typing import TypeVar

from tagstudio.dag.forest import Budget
from tagstudio.dag.merging import Bag, Merger, bag_of, is_within, with_state
from tagstudio.dag.rules import Fragment, Rule, RuleSet

Firing = tuple[Rule, tuple[int, ...], int]  # a rule, with the tails and ways of its hyperedge
Option = TypeVar("Option")


class Arrivals:
    """Collects incoming states one edge at a time, for nodes that the same rules read."""

    def __init__(
        self, rules: list[Rule], rule_set: RuleSet, merger: Merger, budget: Budget
    ) -> None:
        self.merger, self.budget = merger, budget
        # By their starred states, then by the other edges that they need.
        self.rules: dict[frozenset[str], dict[Bag, list[Rule]]] = {}
        self.most: Counter[str] = Counter()  # edges in each state that any rule needs
        for rule in rules:
            needed = bag_of(rule.needed)
            self.rules.setdefault(rule.starred, {}).setdefault(needed, []).append(rule)
            for state, count in needed:
                self.most[state] = max(self.most[state], count)

        self.states = {state for rule in rules for state in rule.incoming}
        self.folds = any(state in rule_set.by_result for state in self.states)
        pending = list(self.states)
        while pending:
            for rule in rule_set.by_result.get(pending.pop(), ()):
                pending.extend(set(rule.incoming) - self.states)
                self.states.update(rule.incoming)

    def extend(self, arrived: Bag, state: str) -> Bag | None:
        """Return the bag after one more edge, or None if no rule could then fire."""
        if state not in self.states:
            return None
        if self.folds or not arrived:
            return with_state(arrived, state)
        if dict(arrived).get(state, 0) > self.most[state]:
            return arrived  # only a star allows so many, and it does not count them
        bag = with_state(arrived, state)
        for starred, by_need in self.rules.items():
            self.budget.spend(len(by_need))
            if any(is_within(_without(bag, starred), needed) for needed in by_need):
                return bag
        return None

    def firings(self, arrived: Bag) -> Iterator[Firing]:
        self.budget.spend(len(self.rules))
        for starred, by_need in self.rules.items():
            if self.folds:
                for outcome, vertex in self.merger.outcomes(arrived).items():
                    yield from ((rule, (vertex,), 1) for rule in by_need.get(outcome, ()))
            else:
                for rule in by_need.get(_without(arrived, starred), ()):
                    yield rule, (), count_assignments(rule)


def assign(rule: Rule, states: list[str], way: int) -> list[Fragment]:
    """Give a transducer rule's trees to edges in these states, in the `way`-th distinct way."""
    left = _trees_by_state(rule)
    ways, assigned = count_assignments(rule), []
    for state in states:
        trees = left[state]
        for tree, copies in trees.items():
            share = ways * copies // trees.total()  # assignments that go on with this tree
            if way < share:
                assigned.append(tree)
                ways = share
                trees[tree] -= state not in rule.starred
                break
            way -= share
    return assigned


def fillings(
    rule: Rule, options: Callable[[str, Fragment], Sequence[Option]], budget: Budget
) -> Iterator[tuple[Option, ...]]:
    """Choose an option for each needed state and its tree. Equal pairs are interchangeable."""
    slots = zip(rule.incoming, rule.outputs, strict=True)
    needed = Counter(slot for slot in slots if slot[0] not in rule.starred)
    groups = [(options(*slot), copies) for slot, copies in needed.items()]
    budget.spend(math.prod(math.comb(len(some) + n - 1, n) for some, n in groups))
    if all(some for some, _ in groups):
        for chosen in product(*(combinations_with_replacement(*group) for group in groups)):
            yield tuple(chain.from_iterable(chosen))


def starred_trees(rule: Rule) -> list[tuple[str, Fragment]]:
    slots = zip(rule.incoming, rule.outputs, strict=True)
    return [slot for slot in slots if slot[0] in rule.starred]


def _without(bag: Bag, states: frozenset[str]) -> Bag:
    return tuple((state, count) for state, count in bag if state not in states)


def _trees_by_state(rule: Rule) -> dict[str, Counter[Fragment]]:
    trees: dict[str, Counter[Fragment]] = {}
    for state, tree in zip(rule.incoming, rule.outputs, strict=False):  # an acceptor has none
        trees.setdefault(state, Counter())[tree] += 1
    return trees


def count_assignments(rule: Rule) -> int:
    if len(set(rule.incoming)) == len(rule.incoming):
        return 1
    return math.prod(
        math.factorial(trees.total()) // math.prod(map(math.factorial, trees.values()))
        for trees in _trees_by_state(rule).values()
    )
