"""A graph's derivations, packed into an acceptor of that graph alone.

The surviving rules are specialised to their nodes: `r@3` is the state r on an edge bound for
node 3, and `r@3:2` is two such edges, merged.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations, combinations_with_replacement, pairwise

from tagstudio.dag.arrivals import count_assignments
from tagstudio.dag.forest import Budget
from tagstudio.dag.graphs import ROOT_EDGE, Dag, EdgeId
from tagstudio.dag.membership import build_forest
from tagstudio.dag.rules import Rule, RuleSet


class Survivors:
    """The rules and states that take part in some derivation of a graph."""

    def __init__(self, rules: RuleSet, dag: Dag, budget: Budget) -> None:
        forest = build_forest(rules, dag, budget)
        at: defaultdict[int | None, dict[int, Rule]] = defaultdict(dict)
        for hyperedge in forest.used():
            assert hyperedge.rule
            at[hyperedge.node][id(hyperedge.rule)] = hyperedge.rule
        self.merges = list(at[None].values())
        self.rules = [list(at[number].values()) for number in range(len(dag.nodes))]
        self.states: dict[EdgeId, list[str]] = {ROOT_EDGE: [rules.start]}
        for number, node in enumerate(dag.nodes):
            for place in range(len(node.arcs)):
                self.states[number, place] = sorted({r.outgoing[place] for r in self.rules[number]})


def pack_derivations(rules: RuleSet, dag: Dag, budget: Budget | None = None) -> RuleSet:
    """Return an acceptor whose derivations are those of this graph, with the same weights."""
    budget = budget or Budget()
    survivors, made = Survivors(rules, dag, budget), []
    for number, (node, edges) in enumerate(zip(dag.nodes, dag.incoming(), strict=True)):
        for rule in survivors.merges:
            for joined in range(len(rule.incoming), len(edges) + 1):
                result = (_state(rule.outgoing[0], number, joined),)
                for incoming in _merged(rule.incoming, number, joined, budget):
                    made.append(Rule(incoming, None, result, rule.weight))
        arriving = {state for edge in edges for state in survivors.states[edge]}
        for rule in survivors.rules[number]:
            below = zip(rule.outgoing, node.arcs, strict=True)
            outgoing = tuple(_state(state, arc.target) for state, arc in below)
            for incoming in _left_sides(rule, number, len(edges), arriving, budget):
                # An acceptor assigns no trees, so each assignment becomes a rule of its own.
                budget.spend(copies := count_assignments(rule))
                parts = incoming, node.label, outgoing, rule.weight, node.roles or None
                made += [Rule(*parts) for _ in range(copies)]
    start = _state(rules.start, 0)
    forest = build_forest(RuleSet(start, tuple(made)), dag, Budget(budget.steps * 4, budget.check))
    used = {id(hyperedge.rule) for hyperedge in forest.used()}
    return RuleSet(start, tuple(rule for rule in made if id(rule) in used))


def _state(state: str, node: int, edges: int = 1) -> str:
    return f"{state}@{node}" if edges == 1 else f"{state}@{node}:{edges}"


def _left_sides(
    rule: Rule, node: int, edges: int, arriving: set[str], budget: Budget
) -> Iterator[tuple[str, ...]]:
    if not rule.outputs:
        yield from _merged(rule.incoming, node, edges, budget)
        return
    for extra in combinations_with_replacement(
        sorted(rule.starred & arriving), edges - len(rule.needed)
    ):
        budget.spend(edges)
        yield tuple(_state(state, node) for state in rule.needed + extra)


def _merged(
    states: tuple[str, ...], node: int, edges: int, budget: Budget
) -> list[tuple[str, ...]]:
    """List the ways to share so many of a node's edges among these states."""
    found: dict[tuple[str, ...], None] = {}
    for cuts in combinations(range(1, edges), len(states) - 1):
        budget.spend(len(states))
        sizes = (end - start for start, end in pairwise((0, *cuts, edges)))
        found[tuple(sorted(map(_state, states, [node] * len(states), sizes)))] = None
    return list(found)
