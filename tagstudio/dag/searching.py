"""The best graphs of an automaton, and backward application: the graphs that write a tree."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import count
from typing import Literal

from tagstudio.dag.constraining import pair_forest
from tagstudio.dag.forest import Budget, TooLarge
from tagstudio.dag.fragments import flattened, leaves, spoken
from tagstudio.dag.graphs import LOOP, Arc, Dag, Node, from_graph, to_graph
from tagstudio.dag.growing import Growth, Made
from tagstudio.dag.horizontal import copies_label, fit, roles_of, unfoldings
from tagstudio.dag.membership import Membership, accept, weigh
from tagstudio.dag.rules import ANY, Fragment, Rule, RuleSet
from tagstudio.dag.tables import Rejected
from tagstudio.dag.transduction import require_transducer
from tagstudio.dag.trimming import MOST_EDGES
from tagstudio.model.graph import Graph

MOST_NODES = 40
_CONSTANT = re.compile(r'".*"|[-+]|[-+]?[0-9][0-9.:/]*')
_SUM_STEPS = 40_000  # how long to look for graphs whose many derivations add up

Ranking = Literal["sum", "best"]


@dataclass(frozen=True, slots=True)
class Found:
    graph: Graph
    membership: Membership


@dataclass(frozen=True, slots=True)
class Graphs:
    best: tuple[Found, ...]
    exact: bool  # no other graph within the size limit could outrank these
    met_size_limit: bool


def best_graphs(
    rules: RuleSet,
    n_best: int = 1,
    most_nodes: int = MOST_NODES,
    by: Ranking = "sum",
    budget: Budget | None = None,
) -> Graphs:
    """Return the heaviest graphs, by their summed weight or by their best derivation.

    Graphs are met in the order of their best derivations, so a ranking by sum is exact only if
    every graph up to `most_nodes` was seen. Raises TooLarge if the search ends with none.
    """
    budget = budget or Budget()
    growth = Growth(_plain(rules, (), budget), most_nodes, budget)
    return _collect(growth, None, lambda dag: accept(rules, dag, budget), n_best, by)


def backward(
    rules: RuleSet,
    target: Fragment,
    n_best: int = 1,
    most_nodes: int = MOST_NODES,
    by: Ranking = "sum",
    budget: Budget | None = None,
    words: bool = False,
) -> Graphs:
    """Return the graphs for which a transducer writes a tree or, given `words`, those words.

    They are weighed by the derivations that write it, and ranked as in `best_graphs`.
    """
    require_transducer(rules)
    budget, target = budget or Budget(), spoken(target) if words else target
    plain = _plain(rules, target, budget)
    if words:
        plain = replace(plain, rules=tuple(map(flattened, plain.rules)))

    def score(dag: Dag) -> Membership:
        return weigh(pair_forest(rules, dag, target, budget, words))

    return _collect(Growth(plain, most_nodes, budget), target, score, n_best, by)


def _collect(
    growth: Growth,
    target: Fragment | None,
    score: Callable[[Dag], Membership],
    n_best: int,
    by: Ranking,
) -> Graphs:
    in_order = by == "best" and all(rule.weight <= 1 for rule in growth.rules.rules)
    seen: set[Dag] = set()
    found: list[Found] = []
    exact = True
    try:
        for made in growth.grow(target):
            if (dag := _dag(made)) in seen:
                continue
            seen.add(dag)
            try:
                found.append(Found(to_graph(dag), score(dag)))
            except Rejected:  # PENMAN would put its edges of one role in another order
                continue
            if len(found) >= n_best and (in_order or growth.budget.spent > _SUM_STEPS):
                exact = in_order
                break
    except TooLarge:
        if not found:
            raise TooLarge("the search met its limit before it found a graph.") from None
        exact = False
    found.sort(key=lambda f: -(f.membership.weight if by == "sum" else f.membership.best))
    return Graphs(tuple(found[:n_best]), exact, growth.met_size_limit)


def _plain(rules: RuleSet, target: Fragment, budget: Budget) -> RuleSet:
    """Unfold horizontal rules. A wildcard that writes its label is tried on each word."""

    def labelled(rule: Rule) -> Iterator[Rule]:
        if rule.label is None or not (target and copies_label(rule)):
            yield rule
            return
        for label in dict.fromkeys(leaves(target)) if rule.label == ANY else [rule.label]:
            yield from fit(rule, str(label), roles_of(rule), budget)

    most = rules.most_outgoing or MOST_EDGES
    unfolded = (plain for rule in rules.rules for plain in unfoldings(rule, most, budget))
    return RuleSet(rules.start, tuple(made for rule in unfolded for made in labelled(rule)))


def _dag(made: Made) -> Dag:
    """Return the graph as PENMAN would give it, its variables named in order of mention."""
    targets = {edge: number for number, (_, edges) in enumerate(made) for edge in edges}
    nodes = []
    for number, (rule, edges) in enumerate(made):
        label = "*" if rule.label == ANY else str(rule.label)
        arcs = tuple(Arc(role, targets[number, n]) for n, role in enumerate(roles_of(rule)))
        node, (parent, place) = Node(label, f"v{number}", arcs), edges[0]
        if number and not arcs and len(edges) == 1:
            if label == LOOP:
                node = Node(label, f"v{parent}", kind="loop")
            elif _CONSTANT.fullmatch(label) or roles_of(made[parent][0])[place] == ":mode":
                node = Node(label, f"v{parent}", kind="constant")
        nodes.append(node)
    dag = from_graph(to_graph(Dag(tuple(nodes))))
    names: dict[str, str] = {}
    for instance in to_graph(dag).instances:
        initial = instance.concept[0].lower() if instance.concept[0].isalpha() else "x"
        free = (initial + str(n) * (n > 1) for n in count(1))
        names[instance.variable] = next(name for name in free if name not in names.values())
    return Dag(tuple(replace(node, variable=names[node.variable]) for node in dag.nodes))
