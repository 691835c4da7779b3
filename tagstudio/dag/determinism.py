"""Whether rules are deterministic, and the subset construction for acceptors of trees.

DAG acceptors cannot be determinized in general, in either direction.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import combinations, product

from tagstudio.dag.arrivals import count_assignments
from tagstudio.dag.forest import Budget
from tagstudio.dag.horizontal import reading, roles_of, unfoldings
from tagstudio.dag.rules import ANY, Rule, RuleSet, UnfitRule
from tagstudio.dag.trimming import Names, trimmed

_Shape = tuple[str, tuple[str, ...] | None, int]  # a label, its roles and its number of edges


@dataclass(frozen=True, slots=True)
class Determinism:
    """In each direction, the first reason why the rules are not deterministic, if there is one."""

    top_down: str | None
    bottom_up: str | None


def check_determinism(rules: RuleSet, budget: Budget | None = None) -> Determinism:
    """Top-down, a node's incoming states must decide its rule; bottom-up, its outgoing states."""
    budget = budget or Budget()
    nodes = list(_nodes(rules, budget))
    folds = rules.by_label.get(None, [])
    # Epsilon rules from a start state that nothing else uses only mark states as final.
    idle = all(rules.start not in rule.outgoing for rule in rules.rules)
    marks = idle and all(rule.is_epsilon for rule in rules.by_state.get(rules.start, ()))
    others = [rule for rule in folds if not (marks and rule.incoming == (rules.start,))]
    twins = (rule for plain in nodes for rule in plain if count_assignments(rule) > 1)
    return Determinism(
        _first(folds, "is an epsilon or merge rule")
        or _first(list(twins), "can give its trees to the edges in several ways")
        or _clash(nodes, _share_incoming, budget),
        _first(others, "is an epsilon or merge rule") or _clash(nodes, _share_outgoing, budget),
    )


def _nodes(rules: RuleSet, budget: Budget) -> Iterator[list[Rule]]:
    """Yield the plain rules for each kind of node. Two extra edges show any overlap."""
    for label in filter(None, rules.by_label):
        own = rules.labelled(label)
        most = max(len(rule.outgoing) for rule in own) + 2
        shapes = {roles_of(plain): None for r in own for plain in unfoldings(r, most, budget)}
        for roles in shapes:
            budget.spend(1 + len(own) // 8)
            yield reading(rules, label, roles, budget)


def _first(rules: list[Rule], fault: str) -> str | None:
    return f"line {rules[0].line} {fault}." if rules else None


def _clash(
    nodes: list[list[Rule]], clashes: Callable[[Rule, Rule], bool], budget: Budget
) -> str | None:
    for plain in nodes:
        for first, second in combinations(plain, 2):
            budget.spend()
            if clashes(first, second):
                if first.source is second.source:
                    return f"line {first.line} can read the same edges in two ways."
                return f"lines {first.line} and {second.line} can fire at the same node."
    return None


def _share_incoming(first: Rule, second: Rule) -> bool:
    one, other = Counter(first.needed), Counter(second.needed)
    met = set(one - other) <= second.starred and set(other - one) <= first.starred
    return met and bool(one or other or first.starred & second.starred)


def _share_outgoing(first: Rule, second: Rule) -> bool:
    fewer, more = sorted((first, second), key=lambda rule: len(rule.needed))
    same_degree = len(fewer.needed) == len(more.needed) or bool(fewer.starred)
    return same_degree and first.outgoing == second.outgoing


def determinize(rules: RuleSet, budget: Budget | None = None) -> RuleSet:
    """Return a bottom-up deterministic acceptor of the same trees, without weights.

    Raises UnfitRule unless every rule reads one incoming edge, one label and fixed edges.
    """
    budget = budget or Budget()
    by_shape = _by_shape(rules)
    names, order = Names("|"), rules.epsilon_order()[::-1]
    subsets: list[frozenset[str]] = []
    made: dict[tuple[_Shape, tuple[frozenset[str], ...]], frozenset[str]] = {}
    known = -1
    while known < len(subsets):
        known = len(subsets)
        for shape, own in by_shape.items():
            wanted = [{rule.outgoing[place] for rule in own} for place in range(shape[2])]
            for below in product(*([s for s in subsets if s & states] for states in wanted)):
                budget.spend(len(own))
                if (shape, below) in made:
                    continue
                found = {
                    rule.incoming[0]
                    for rule in own
                    if all(state in s for state, s in zip(rule.outgoing, below, strict=True))
                }
                for state in order:
                    if state in found:
                        found.update(rule.incoming[0] for rule in rules.by_result.get(state, ()))
                made[shape, below] = frozenset(found)
                if found and found not in subsets:
                    subsets.append(frozenset(found))

    start = names.fresh("start")
    named = {subset: names(*sorted(subset)) for subset in subsets}
    result = [Rule((start,), None, (named[s],)) for s in subsets if rules.start in s]
    result += [
        Rule((named[subset],), label, tuple(named[s] for s in below), roles=roles)
        for ((label, roles, _), below), subset in made.items()
        if subset
    ]
    return trimmed(RuleSet(start, tuple(result), (), rules.most_incoming, rules.most_outgoing))


def _by_shape(rules: RuleSet) -> dict[_Shape, list[Rule]]:
    by_shape = defaultdict(list)
    naming: dict[tuple[str, int], bool] = {}
    for rule in rules.rules:
        if rule.outputs:
            raise UnfitRule(rule, "only acceptors can be determinized; this rule writes a tree.")
        if len(rule.incoming) > 1:
            raise UnfitRule(rule, "this rule reads a shared node; only trees can be determinized.")
        if rule.label == ANY or rule.is_horizontal:
            raise UnfitRule(rule, "a wildcard or horizontal rule cannot be determinized.")
        if rule.label is not None:
            named, edges = bool(rule.roles), len(rule.outgoing)
            if naming.setdefault((rule.label, edges), named) != named:
                raise UnfitRule(rule, f"name the roles in every rule for {rule.label}, or in none.")
            by_shape[rule.label, rule.roles or None, edges].append(rule)
    return by_shape
