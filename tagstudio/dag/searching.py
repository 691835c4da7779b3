"""The best graphs of an automaton, and backward application: the graphs that write a tree."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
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
_TOLL = 3.0  # per node, in a second search: a factor of 20
_SUM_STEPS = 40_000  # how long to look for graphs whose many derivations add up

Ranking = Literal["sum", "best"]
_Score = Callable[[Dag, Budget], Membership]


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
    plain = _plain(rules, (), budget)
    return _search(plain, None, partial(accept, rules), n_best, most_nodes, by, budget)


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

    def score(dag: Dag, budget: Budget) -> Membership:
        return weigh(pair_forest(rules, dag, target, budget, words))

    return _search(plain, target, score, n_best, most_nodes, by, budget)


def _search(
    rules: RuleSet,
    target: Fragment | None,
    score: _Score,
    n_best: int,
    most_nodes: int,
    by: Ranking,
    budget: Budget,
) -> Graphs:
    """Rules that cost nothing can lead a search astray, so a second one seeks small graphs."""
    with suppress(TooLarge):
        first = Growth(rules, most_nodes, Budget(budget.steps // 2, budget.check))
        return _collect(first, target, score, n_best, by)
    narrow = (r for r in rules.rules if len(r.outgoing) <= 2 or not r.source.is_horizontal)
    thrifty = Growth(replace(rules, rules=tuple(narrow)), most_nodes, budget, _TOLL)
    return replace(_collect(thrifty, target, score, n_best, by), exact=False)


def _collect(
    growth: Growth, target: Fragment | None, score: _Score, n_best: int, by: Ranking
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
                found.append(Found(to_graph(dag), score(dag, growth.budget)))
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
    exact &= growth.rules.most_outgoing is None
    return Graphs(tuple(found[:n_best]), exact, growth.met_size_limit)


def _plain(rules: RuleSet, target: Fragment, budget: Budget) -> RuleSet:
    """Unfold horizontal rules. A wildcard that writes its label is tried on each word.

    The result has `most_outgoing` if there were too many rules to unfold as far as usual.
    """

    def labelled(rule: Rule) -> Iterator[Rule]:
        if rule.label is None or not (target and copies_label(rule)):
            yield rule
            return
        for label in dict.fromkeys(leaves(target)) if rule.label == ANY else [rule.label]:
            yield from fit(rule, str(label), roles_of(rule), budget)

    def unfolded(most: int, allowance: Budget) -> tuple[Rule, ...]:
        plain = (each for rule in rules.rules for each in unfoldings(rule, most, allowance))
        return tuple(made for rule in plain for made in labelled(rule))

    for most in (rules.most_outgoing or MOST_EDGES, 4, 3, 2):
        with suppress(TooLarge):
            made = unfolded(most, Budget(budget.steps // 8, budget.check))
            narrowed = most < (rules.most_outgoing or MOST_EDGES)
            return RuleSet(rules.start, made, most_outgoing=most if narrowed else None)
    return RuleSet(rules.start, unfolded(1, budget), most_outgoing=1)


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
