"""The derivations of a DAG that write one given tree.

Each state is extended with what its edge must write, and only the rules that match there are kept.
Ordinary membership does the rest.
"""

from dataclasses import replace
from functools import partial

from tagstudio.dag.arrivals import fillings, starred_trees
from tagstudio.dag.forest import Budget, Forest
from tagstudio.dag.fragments import Match, flattened, matches, spoken
from tagstudio.dag.graphs import Dag
from tagstudio.dag.horizontal import reading
from tagstudio.dag.membership import build_forest
from tagstudio.dag.rules import Fragment, Rule, RuleSet
from tagstudio.dag.tables import Rejected, check_degrees, why_unread

LOOKAHEAD = 40  # nodes; past this we assume that a tree can be written, to spare the stack

Duty = tuple[str, Fragment]  # a state, and what its edge must write
_Option = tuple[Duty, Fragment, Match]  # a duty, the rule's tree that meets it, and how


def pair_forest(
    rules: RuleSet, dag: Dag, target: Fragment, budget: Budget | None = None, words: bool = False
) -> Forest:
    """Pack the derivations that write `target`, or just its `words`. Raises Rejected or TooLarge.

    A hyperedge's `rule.source` is the rule of the rule set.
    """
    budget = budget or Budget()
    check_degrees(rules, dag)
    pair = _Pair(rules, dag, budget, words)
    start = pair.name(0, (rules.start, spoken(target) if words else target))
    what = "sentence" if words else "tree"
    made = []
    for number, edges in enumerate(dag.incoming()):
        if not (found := pair.rules_at(number, len(edges))):
            raise Rejected(f"no rule writes what the {what} has from here down.", dag.nodes[number])
        made += found
    numbered = Dag(tuple(replace(node, label=str(n)) for n, node in enumerate(dag.nodes)))
    try:
        return build_forest(RuleSet(start, tuple(made)), numbered, budget)
    except Rejected:
        raise Rejected(f"the rules do not write this {what} for this graph.") from None


class _Pair:
    def __init__(self, rules: RuleSet, dag: Dag, budget: Budget, words: bool) -> None:
        self.dag, self.budget = dag, budget
        self.fitting = [reading(rules, node.label, node.roles, budget) for node in dag.nodes]
        for node, fitting in zip(dag.nodes, self.fitting, strict=True):
            if not fitting:
                raise Rejected(why_unread(rules, node), node)
        if words:
            self.fitting = [list(map(flattened, fitting)) for fitting in self.fitting]
        self.duties: list[dict[Duty, str]] = [{} for _ in dag.nodes]
        self.possible: dict[tuple[int, Duty], bool] = {}

    def name(self, node: int, duty: Duty) -> str:
        """Return the extended state, and note that it may arrive at the node."""
        return self.duties[node].setdefault(duty, str(len(self.duties[node])))

    def can_write(self, node: int, rule: Rule, depth: int, place: int, target: Fragment) -> bool:
        """Whether one of a rule's edges might write this, if shared nodes were not shared."""
        child, state = self.dag.nodes[node].arcs[place].target, rule.outgoing[place]
        key = child, (state, target)
        if (known := self.possible.get(key)) is None:
            self.budget.spend(1 + len(self.fitting[child]) // 8)
            known = self.possible[key] = depth > LOOKAHEAD or any(
                True
                for below in self.fitting[child]
                for other, tree in zip(below.incoming, below.outputs, strict=True)
                if other == state
                for _ in matches(tree, target, partial(self.can_write, child, below, depth + 1))
            )
        return known

    def rules_at(self, node: int, in_degree: int) -> list[Rule]:
        return [
            made
            for rule in self.fitting[node]
            if len(rule.needed) == in_degree or (rule.starred and len(rule.needed) < in_degree)
            for chosen in fillings(rule, partial(self.options, node, rule), self.budget)
            if (made := self.extended(node, rule, chosen))
        ]

    def options(self, node: int, rule: Rule, state: str, tree: Fragment) -> list[_Option]:
        found = []
        for duty in self.duties[node]:
            if duty[0] == state:
                for match in matches(tree, duty[1], partial(self.can_write, node, rule, 0)):
                    self.budget.spend()
                    found.append((duty, tree, match))
        return found

    def extended(self, node: int, rule: Rule, chosen: tuple[_Option, ...]) -> Rule | None:
        names = self.duties[node]
        stars = {names[duty]: duty[1] for duty in starred_trees(rule) if duty in names}
        if not chosen and not stars:
            return None
        below = {place: part for _, _, match in chosen for place, part in match.items()}
        outgoing = tuple(
            self.name(arc.target, (rule.outgoing[place], below[place]))
            for place, arc in enumerate(self.dag.nodes[node].arcs)
        )
        return Rule(
            (*(names[duty] for duty, _, _ in chosen), *stars),
            str(node),
            outgoing,
            rule.weight,
            outputs=(*(tree for _, tree, _ in chosen), *stars.values()),
            starred=frozenset(stars),
            origin=rule.source,
        )
