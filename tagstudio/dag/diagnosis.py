"""Why a graph is rejected: how far the rules get, and which of them nearly fit."""

import heapq
from collections import Counter
from dataclasses import dataclass, replace
from itertools import islice, product

from tagstudio.dag.arrivals import Arrivals
from tagstudio.dag.forest import Budget, Forest
from tagstudio.dag.graphs import Dag, EdgeId, Node
from tagstudio.dag.horizontal import fit, owner, reading
from tagstudio.dag.membership import build_forest
from tagstudio.dag.merging import Merger, bag_of
from tagstudio.dag.ranking import derivations
from tagstudio.dag.rules import ANY, Rule, RuleSet
from tagstudio.dag.tables import Rejected, stem, why_unfired, why_unread
from tagstudio.dag.tracing import Trace, trace

_COMBINATIONS = 16  # of arriving states, tried against each rule
_Difference = tuple[int, str]  # how much it matters, and what it is


@dataclass(frozen=True, slots=True)
class NearRule:
    rule: Rule
    difference: str


@dataclass(frozen=True, slots=True)
class Diagnosis:
    """The first node, in firing order, that no derivation of the nodes before it can read."""

    number: int
    cause: str
    arrived: dict[EdgeId, tuple[str, ...]]  # what each incoming edge can bring, the likeliest first
    trace: Trace  # the best derivation of the nodes before it
    nearest: tuple[NearRule, ...]
    is_unread: bool  # no rule fits its label and edges, in any state

    def __str__(self) -> str:
        return f"at {self.node}: {self.cause}"

    @property
    def node(self) -> Node:
        return self.trace.dag.nodes[self.number]

    def arrivals(self) -> list[str]:
        """Describe each incoming edge: `nom or acc on :ARG0 of w`."""
        described = []
        for (source, place), states in self.arrived.items():
            parent = self.trace.dag.nodes[source]
            where = f"on {parent.arcs[place].role} of {parent.variable}" if self.number else ""
            described.append(f"{' or '.join(states)} {where or 'at the root'}")
        return described


def diagnose(rules: RuleSet, dag: Dag, budget: Budget | None = None, nearest: int = 3) -> Diagnosis:
    """Explain a graph that the rules reject. Raises TooLarge."""
    budget, order = budget or Budget(), dag.firing_order()
    good, bad, forest = 0, len(order), build_forest(rules, dag, budget, set(order))
    while bad - good > 1:
        middle = (good + bad) // 2
        try:
            share = Budget(budget.steps, budget.check)  # each trial is as costly as membership
            forest, good = build_forest(rules, dag, share, set(order[middle:])), middle
        except Rejected:
            bad = middle
    number = order[good]
    node, best = dag.nodes[number], trace(dag, rules.start, next(derivations(forest)))
    states, used = best.states(), forest.used()
    arrived = {}
    for edge in dag.incoming()[number]:
        sent = sorted({h.rule.outgoing[edge[1]] for h in used if h.rule and h.node == edge[0]})
        arrived[edge] = tuple(dict.fromkeys([states[edge], *sent]))
    likeliest = tuple(states[edge] for edge in arrived)
    if is_unread := not reading(rules, node.label, node.roles, budget):
        cause = why_unread(rules, node)
    elif sum(len(some) > 1 for some in arrived.values()) > 1:
        cause = f"no rule reads any states that arrive together, such as {_listed(likeliest)}."
    else:
        cause = why_unfired([sorted(some) for some in arrived.values()])
    # Where the states are at fault, another combination may be one that cannot arrive together.
    arrivals = list(islice(product(*arrived.values()), _COMBINATIONS if is_unread else 1))
    near = _nearest(rules, node, arrivals, nearest, budget) if nearest else ()
    return Diagnosis(number, cause, arrived, best, near, is_unread)


def _nearest(
    rules: RuleSet, node: Node, arrivals: list[tuple[str, ...]], count: int, budget: Budget
) -> tuple[NearRule, ...]:
    merger, bags = Merger(rules, Forest(), budget), set(map(bag_of, arrivals))
    by_states: dict[tuple[tuple[str, ...], frozenset[str]], list[_Difference]] = {}
    ranked = []
    for rule in rules.rules:
        if rule.label is None:
            continue
        if (key := (rule.incoming, rule.starred)) not in by_states:
            reader = Arrivals([rule], rules, merger, budget)
            fires = any(True for bag in bags for _ in reader.firings(bag))
            by_states[key] = [] if fires else [_other_states(rule, arrivals[0])]
        differences = [*_other_label(rule, node), *_other_edges(rule, node), *by_states[key]]
        ranked.append((sum(cost for cost, _ in differences), -rule.weight, differences, rule))
    return tuple(
        NearRule(rule, "; ".join(text for _, text in differences))
        for _, _, differences, rule in heapq.nsmallest(count, ranked, key=lambda near: near[:2])
    )


def _other_states(rule: Rule, arrived: tuple[str, ...]) -> _Difference:
    have = Counter(state for state in arrived if state not in rule.starred)
    missing, extra = Counter(rule.needed) - have, have - Counter(rule.needed)
    lacks, spare = _listed(tuple(missing.elements())), _listed(tuple(extra.elements()))
    cost = 2 * max(missing.total(), extra.total())
    if missing and extra:
        return cost, f"needs {lacks}, not {spare}"
    return cost, f"also needs {lacks}" if missing else f"has no place for {spare}"


def _other_label(rule: Rule, node: Node) -> list[_Difference]:
    if rule.label in (node.label, ANY):
        return []
    return [(1 if stem(rule.label or "") == stem(node.label) else 7, f"reads {rule.label}")]


def _other_edges(rule: Rule, node: Node) -> list[_Difference]:
    shape = replace(rule, outputs=()) if rule.is_horizontal else rule
    if any(fit(shape, node.label, node.roles, Budget())):
        return []
    marks = rule.repeats or ("",) * len(rule.outgoing)
    if rule.roles is None and rule.outgoing:
        fewest = sum(mark in ("", "+") for mark in marks)
        if rule.is_horizontal:
            return [(2, f"reads {'more' if fewest > len(node.arcs) else 'fewer'} edges")]
        return [(2 * abs(fewest - len(node.arcs)), f"reads {fewest} edge{'s' * (fewest != 1)}")]
    roles = rule.roles or ()
    have = Counter(owner(roles, role) or role for role in node.roles)
    slots = list(zip(roles, marks, strict=True))
    missing = Counter(role for role, mark in slots if mark in ("", "+")) - have
    room = Counter(
        role for role, mark in slots for _ in range(have[role] if mark in ("*", "+") else 1)
    )
    wordings = (missing, "needs the edge"), (have - room, "has no edge")
    return [(2 * some.total(), f"{text} {' '.join(some)}") for some, text in wordings if some]


def _listed(states: tuple[str, ...]) -> str:
    return states[0] if len(states) == 1 else f"[{', '.join(states)}]"
