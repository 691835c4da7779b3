"""Best-first search over partial DAGs, with or without a tree that they must write.

An edge dangles until a rule takes it. The newest dangling edge either waits, or is taken now,
together with some of those that wait. So a node is made when its last edge is reached, which
makes each derivation once, and never a cycle.
"""

import heapq
import math
from collections.abc import Hashable, Iterator
from functools import partial
from itertools import combinations, count
from typing import NamedTuple

from tagstudio.dag.constraining import LOOKAHEAD
from tagstudio.dag.forest import Budget
from tagstudio.dag.fragments import Match, matches
from tagstudio.dag.graphs import ROOT_EDGE, EdgeId
from tagstudio.dag.rules import Fragment, Rule, RuleSet

Made = tuple[tuple[Rule, tuple[EdgeId, ...]], ...]  # each node's rule and incoming edges


class _Dangling(NamedTuple):
    state: str
    target: Fragment | None  # what it must write
    edges: tuple[EdgeId, ...]  # several, once they have merged


class _Use(NamedTuple):
    rule: Rule
    slot: int  # which of the rule's incoming states the edge has
    match: Match


class _Partial(NamedTuple):
    cost: float
    open: tuple[_Dangling, ...]
    waiting: tuple[_Dangling, ...]
    made: Made


class Growth:
    """Yields graphs by their best derivations, taking weights above 1 as 1. Rules must be plain."""

    def __init__(self, rules: RuleSet, most_nodes: int, budget: Budget, toll: float = 0) -> None:
        """A `toll` on each node favours small graphs, at the price of the order."""
        self.toll = toll
        self.rules, self.most_nodes, self.budget = rules, most_nodes, budget
        self.known: dict[tuple[str, Fragment | None], tuple[float, list[_Use]]] = {}
        self.unfinished: set[tuple[str, Fragment | None]] = set()
        self.met_size_limit = False

    def cost(self, rule: Rule) -> float:
        return max(0.0, -rule.log_weight) + self.toll * (rule.label is not None)

    def grow(self, target: Fragment | None) -> Iterator[Made]:
        root = _Dangling(self.rules.start, target, (ROOT_EDGE,))
        order = count()
        heap = [(0.0, 0, next(order), _Partial(0.0, (root,), (), ()))]
        cheapest: dict[Hashable, float] = {}
        while heap:
            current = heapq.heappop(heap)[-1]
            if not current.open:
                yield current.made
                continue
            for after in self.successors(current):
                dangling = after.open + after.waiting
                self.budget.spend(2 + (len(dangling) + len(after.made)) // 2)
                if after.waiting and not after.open:
                    continue
                if len(after.made) + bool(dangling) > self.most_nodes:
                    self.met_size_limit = True
                    continue
                if cheapest.get(outline := _outline(after), math.inf) <= after.cost:
                    continue
                cheapest[outline] = after.cost
                bound = after.cost + sum(self.least(edge.state, edge.target) for edge in dangling)
                if bound < math.inf:  # among equals, the smallest graph first
                    size = len(after.made) + len(after.open)
                    heapq.heappush(heap, (round(bound, 9), size, next(order), after))

    def successors(self, current: _Partial) -> Iterator[_Partial]:
        *rest, edge = current.open
        uses = self.uses(edge.state, edge.target)
        if any(rule.starred or len(rule.incoming) > 1 for rule, _, _ in uses):
            yield current._replace(open=tuple(rest), waiting=(*current.waiting, edge))
        for rule, slot, match in uses:
            for taken, found in self.groups(rule, slot, match, current.waiting):
                joining = (e for n in taken for e in current.waiting[n].edges)
                edges = tuple(sorted((*edge.edges, *joining)))
                waiting = tuple(each for n, each in enumerate(current.waiting) if n not in taken)
                if rule.label is None:
                    made, below = current.made, [_Dangling(rule.outgoing[0], None, edges)]
                else:
                    made = (*current.made, (rule, edges))
                    below = [
                        _Dangling(state, found.get(place), ((len(current.made), place),))
                        for place, state in enumerate(rule.outgoing)
                    ]
                yield _Partial(current.cost + self.cost(rule), (*rest, *below[::-1]), waiting, made)

    def groups(
        self, rule: Rule, slot: int, match: Match, waiting: tuple[_Dangling, ...]
    ) -> Iterator[tuple[frozenset[int], Match]]:
        """Yield the waiting edges that can fill a rule's other slots, and what all must write."""
        if len(rule.needed) > len(waiting) + 1:
            return
        fitting: dict[int, list[tuple[int, Match]]] = {n: [] for n in range(len(rule.incoming))}
        for number, edge in enumerate(waiting if rule.starred or rule.incoming[1:] else ()):
            for use in self.uses(edge.state, edge.target):
                if use.rule is rule:
                    fitting[use.slot].append((number, use.match))
        spare, groups = [], [(frozenset[int](), match)]
        for place, state in enumerate(rule.incoming):
            if state in rule.starred:
                spare += [number for number, _ in fitting[_first_like(rule, place)]]
            elif place != slot:
                options = fitting[_first_like(rule, place)]
                self.budget.spend(len(groups) * len(options))
                longer = [
                    (t | {n}, m | more) for t, m in groups for n, more in options if n not in t
                ]
                groups = list({(t, frozenset(m.items())): (t, m) for t, m in longer}.values())
        self.budget.spend(len(groups) << len(spare))
        for taken, found in groups:
            for size in range(len(spare) + 1):
                for extra in combinations(spare, size):
                    yield taken.union(extra), found

    def uses(self, state: str, target: Fragment | None) -> list[_Use]:
        self.least(state, target)
        return self.known[state, target][1]

    def least(self, state: str, target: Fragment | None, depth: int = 0) -> float:
        """Return a lower bound on an edge's cost: a node's edges share the cost of its rule."""
        key = state, target
        if key in self.known:
            return self.known[key][0]
        if key in self.unfinished or depth > LOOKAHEAD:
            return 0.0
        self.unfinished.add(key)
        least, uses = math.inf, []
        for use in self.candidates(state, target, depth):
            rule = use.rule
            self.budget.spend(1 + len(rule.outgoing))
            below = use.match if target is not None else dict.fromkeys(range(len(rule.outgoing)))
            rest = sum(self.least(rule.outgoing[n], part, depth + 1) for n, part in below.items())
            if rest < math.inf:
                sharing = math.inf if state in rule.starred else len(rule.needed)
                own = (
                    (self.cost(rule) + rest) / sharing
                    if target is None
                    else self.cost(rule) / sharing + rest
                )
                least = min(least, own)
                uses.append(use)
        self.unfinished.remove(key)
        self.known[key] = least, uses
        return least

    def candidates(self, state: str, target: Fragment | None, depth: int) -> Iterator[_Use]:
        def allows(rule: Rule, place: int, part: Fragment) -> bool:
            return self.least(rule.outgoing[place], part, depth + 1) < math.inf

        rules = self.rules.by_state.get(state, ())
        self.budget.spend(1 + len(rules) // 8)
        for rule in rules:
            for slot, other in enumerate(rule.incoming):
                if other != state or not rule.weight or _first_like(rule, slot) != slot:
                    continue
                if target is None:
                    yield _Use(rule, slot, {})
                else:
                    found = matches(rule.outputs[slot], target, partial(allows, rule))
                    yield from (_Use(rule, slot, match) for match in found)


def _outline(graph: _Partial) -> Hashable:
    """Return what decides the graphs that can grow from here, whichever rules led here."""
    nodes = tuple((rule.label, rule.roles, edges) for rule, edges in graph.made)
    return graph.open, frozenset(graph.waiting), nodes


def _first_like(rule: Rule, slot: int) -> int:
    """Return the first of a rule's slots with the same state and tree."""
    if not slot:
        return 0
    slots = list(zip(rule.incoming, rule.outputs or rule.incoming, strict=True))
    return slots.index(slots[slot])
