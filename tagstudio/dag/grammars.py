"""A graph's outputs, packed into a regular tree grammar.

One nonterminal for each edge and state would let a shared node choose different rules for
different parents. So the choices at shared nodes are fixed first, and each joint choice is packed
like a tree. Nonterminals that come out equal are kept once.
"""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

from tagstudio.dag.arrivals import assign, count_assignments
from tagstudio.dag.forest import Budget, Forest, Hyperedge
from tagstudio.dag.fragments import substitute, variables
from tagstudio.dag.graphs import ROOT_EDGE, Dag, EdgeId
from tagstudio.dag.membership import plain_weight
from tagstudio.dag.packing import Survivors
from tagstudio.dag.ranking import derivations
from tagstudio.dag.rules import Fragment, Rule, RuleSet
from tagstudio.dag.transduction import (
    Output,
    Outputs,
    Written,
    fill,
    first_different,
    require_transducer,
)
from tagstudio.dag.writing import write_fragment, write_weight

_Choice = tuple[Rule, tuple[str, ...], list[Fragment]]  # and each incoming edge's state and tree


class Production(NamedTuple):
    weight: float
    fragment: Fragment  # whose variables are the numbers of nonterminals


@dataclass(frozen=True, slots=True)
class Grammar:
    """An acyclic grammar. Nonterminals come after those they use, and the last is the start."""

    names: tuple[str, ...]
    productions: tuple[tuple[Production, ...], ...]

    def __str__(self) -> str:
        lines = [f"start {self.names[-1]}", ""]
        for name, productions in zip(self.names[::-1], self.productions[::-1], strict=True):
            for weight, fragment in productions:
                tree = write_fragment(fragment, self.names.__getitem__)
                lines.append(f"{name} -> {tree} # {write_weight(weight)}")
        return "\n".join(lines) + "\n"

    def outputs(self, budget: Budget | None = None) -> Iterator[Output]:
        """Yield the tree of each derivation, best first."""
        forest, budget = Forest(), budget or Budget()
        for productions in self.productions:
            forest.add(list(map(_hyperedge, productions)))
        for derivation in derivations(forest):
            written: list[Written] = []
            for hyperedge, _ in reversed(derivation.steps):  # children first, from the left
                assert hyperedge.rule
                children = [written.pop() for _ in hyperedge.tails][::-1]
                written.append(fill(hyperedge.rule.outputs[0], children))
            yield Output(written[0][0], plain_weight(derivation.log_weight))
            budget.spend(len(derivation.steps))

    def best(self, count: int, budget: Budget | None = None) -> Outputs:
        return first_different(self.outputs(budget), count)


def _hyperedge(production: Production) -> Hyperedge:
    tails = variables(production.fragment)
    places = iter(range(len(tails)))
    tree = substitute(production.fragment, lambda _: (next(places),))
    return Hyperedge(tuple(tails), Rule((), "", weight=production.weight, outputs=(tree,)))


def trimmed_grammar(names: dict[int, str], productions: dict[int, list[Production]]) -> Grammar:
    """Keep what the last nonterminal reaches, and number it. They must come after their parts."""
    used = {next(reversed(productions))}
    for old in reversed(productions):
        if old in used:
            used.update(n for _, fragment in productions[old] for n in variables(fragment))
    number = {old: new for new, old in enumerate(old for old in productions if old in used)}
    return Grammar(
        tuple(f"{names[old]}@{len(number) - 1 - new}" for old, new in number.items()),
        tuple(
            tuple(Production(w, substitute(f, lambda n: (number[n],))) for w, f in productions[old])
            for old in number
        ),
    )


def pack_outputs(rules: RuleSet, dag: Dag, budget: Budget | None = None) -> Grammar:
    """Return a grammar with one derivation for each of the transducer's, of the same weight.

    It can grow exponentially with the shared nodes. Raises Rejected or TooLarge.
    """
    require_transducer(rules)
    budget = budget or Budget()
    survivors, incoming = Survivors(rules, dag, budget), dag.incoming()
    choices = [
        list(_choices(survivors.rules[node], [survivors.states[edge] for edge in edges], budget))
        for node, edges in enumerate(incoming)
    ]
    shared = [node for node, edges in enumerate(incoming) if len(edges) > 1]
    work = sum(len(some) if len(incoming[n]) == 1 else 1 for n, some in enumerate(choices))
    budget.spend(work * math.prod(len(choices[node]) for node in shared))
    numbers: dict[tuple[str, tuple[Production, ...]], int] = {}
    starts = []
    for joint in product(*(choices[node] for node in shared)):
        fixed = dict(zip(shared, joint, strict=True))
        packed: dict[tuple[EdgeId, str], int] = {}
        for node in reversed(range(len(dag.nodes))):
            found = _productions(
                node, incoming[node], [fixed[node]] if node in fixed else choices[node], packed
            )
            for (edge, state), some in found.items():
                packed[edge, state] = numbers.setdefault((state, tuple(some)), len(numbers))
        if (ROOT_EDGE, rules.start) in packed:
            starts.append(Production(1.0, (packed[ROOT_EDGE, rules.start],)))
    names = {number: state for (state, _), number in numbers.items()}
    productions = {number: list(some) for (_, some), number in numbers.items()}
    return trimmed_grammar(names | {len(names): "start"}, productions | {len(names): starts})


def _choices(rules: list[Rule], possible: list[list[str]], budget: Budget) -> Iterator[_Choice]:
    for rule in rules:
        # Each partial assignment of states to edges, and the states that it still needs.
        partial: list[tuple[tuple[str, ...], Counter[str]]] = [((), Counter(rule.needed))]
        for place, states in enumerate(possible):
            budget.spend(len(partial) * len(states))
            partial = [
                ((*before, state), left)
                for before, needed in partial
                for state in states
                if needed[state] or state in rule.starred
                if (left := needed - Counter([state])).total() < len(possible) - place
            ]
        budget.spend(len(partial) * count_assignments(rule))
        for arrived, _ in partial:
            for way in range(count_assignments(rule)):
                yield rule, arrived, assign(rule, list(arrived), way)


def _productions(
    node: int, edges: list[EdgeId], choices: list[_Choice], packed: dict[tuple[EdgeId, str], int]
) -> dict[tuple[EdgeId, str], list[Production]]:
    """Return the productions of a node's incoming edges. The first edge pays for the rule."""
    found: dict[tuple[EdgeId, str], list[Production]] = {}
    for rule, states, trees in choices:
        keys = [((node, place), state) for place, state in enumerate(rule.outgoing)]
        if all(key in packed for key in keys):
            below = [(packed[key],) for key in keys]
            for edge, state, tree in zip(edges, states, trees, strict=True):
                weight = rule.weight if edge == edges[0] else 1.0
                production = Production(weight, substitute(tree, below.__getitem__))
                found.setdefault((edge, state), []).append(production)
    return found
