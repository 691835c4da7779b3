"""A DAG transducer followed by a tree transducer: as one set of rules, or in sequence."""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import replace
from decimal import Decimal
from itertools import combinations_with_replacement

from tagstudio.dag.arrivals import fillings, starred_trees
from tagstudio.dag.forest import Budget
from tagstudio.dag.horizontal import has_open_roles, is_unbounded, unfoldings
from tagstudio.dag.rules import Fragment, Rule, RuleSet, UnfitRule
from tagstudio.dag.transduction import Output, Outputs, first_different, require_transducer
from tagstudio.dag.tree_rules import Rewriter, Run, TreeTransducer, Uneven
from tagstudio.dag.trimming import Names, lower_limit, widest

_Option = tuple[str, Fragment, int, Run]  # a paired state, the tree before, and a numbered run


class UnfitDagRule(UnfitRule):
    """It is a rule of the DAG transducer, not of the tree transducer, that cannot be composed."""


def compose(
    rules: RuleSet,
    then: TreeTransducer,
    most_edges: int | None = None,
    budget: Budget | None = None,
) -> RuleSet:
    """Return one DAG transducer that does what both do, in states named `q|p`.

    Raises UnfitRule if the tree transducer copies or drops what an edge writes, or TooLarge.
    Rules for any number of edges stay so where each edge is rewritten in just one way, at no cost.
    Otherwise they are unfolded up to `most_edges`, and the result records that limit.
    """
    require_transducer(rules)
    rewriter = Rewriter(then, budget or Budget())
    return widest(lambda most: _Composition(rules, rewriter, most).build(), most_edges)


def rewrite(
    outputs: Outputs, then: TreeTransducer, n_best: int = 1, budget: Budget | None = None
) -> Outputs:
    """Return the best trees that any tree transducer makes of these outputs."""
    rewriter = Rewriter(then, budget or Budget(), keep=n_best)
    found = [
        Output(run.fragment, output.weight * Decimal(repr(run.weight)))
        for output in outputs.best
        for run in rewriter.runs(then.start, output.fragment)
    ]
    best = first_different(sorted(found, key=lambda output: -output.weight), n_best).best
    return Outputs(best, outputs.cut_short)


class _Composition:
    def __init__(self, rules: RuleSet, rewriter: Rewriter, most: int) -> None:
        self.rules, self.rewriter, self.most, self.budget = rules, rewriter, most, rewriter.budget
        self.names = Names("|")
        self.partners: defaultdict[str, dict[str, None]] = defaultdict(dict)
        self.unfolded: dict[int, list[Rule]] = {}
        self.most_incoming: int | None = None
        self.most_outgoing: int | None = None

    def build(self) -> tuple[RuleSet, bool]:
        start = self.rules.start, self.rewriter.rules.start
        pending = [start]
        while pending:
            state, partner = pending.pop()
            if partner not in self.partners[state]:
                self.partners[state][partner] = None
                for rule in self.rules.by_state.get(state, ()):
                    pending += self.pairs_below(rule, state, partner)
        made = [
            composed
            for rule in self.rules.rules
            for plain in self.unfolded.get(id(rule), [rule])
            for fixed in self.with_fixed_stars(plain)
            for composed in self.composed(fixed)
        ]
        incoming = lower_limit(self.most_incoming, self.rules.most_incoming)
        outgoing = lower_limit(self.most_outgoing, self.rules.most_outgoing)
        bounded = bool(self.most_incoming or self.most_outgoing)
        return RuleSet(self.names(*start), tuple(made), (), incoming, outgoing), bounded

    def pairs_below(self, rule: Rule, state: str, partner: str) -> list[tuple[str, str]]:
        try:
            return [
                (plain.outgoing[place], reached)
                for plain in self.unfolded.get(id(rule), [rule])
                for other, tree in zip(plain.incoming, plain.outputs, strict=True)
                if other == state
                for run in self.rewriter.runs(partner, tree)
                for place, reached in run.states
            ]
        except Uneven:
            if has_open_roles(rule):
                cause = "the tree rules must know how many edges its roles with * stand for."
                raise UnfitDagRule(rule, cause) from None
        if is_unbounded(rule):
            self.most_outgoing = self.most
        most = max(self.most, len(rule.outgoing))
        self.unfolded[id(rule)] = list(unfoldings(rule, most, self.budget))
        known = [(each, p) for each in set(rule.incoming) for p in self.partners[each]]
        return [pair for each, p in known for pair in self.pairs_below(rule, each, p)]

    def options(self, state: str, tree: Fragment) -> list[_Option]:
        return [
            (self.names(state, partner), tree, number, run)
            for partner in self.partners[state]
            for number, run in enumerate(self.rewriter.runs(partner, tree))
        ]

    def with_fixed_stars(self, rule: Rule) -> Iterator[Rule]:
        """Spell out the stars whose edges each have a choice to make, or a weight to pay."""
        uneven = [
            slot
            for slot in starred_trees(rule)
            if any(number or run.weight != 1 for _, _, number, run in self.options(*slot))
        ]
        if not uneven:
            yield rule
            return
        self.most_incoming = self.most
        kept = [s for s in zip(rule.incoming, rule.outputs, strict=True) if s not in uneven]
        starred = rule.starred - {state for state, _ in uneven}
        for count in range(max(0, self.most - len(rule.needed)) + 1):
            for extra in combinations_with_replacement(uneven, count):
                if slots := [*kept, *extra]:
                    incoming, outputs = zip(*slots, strict=True)
                    yield replace(rule, incoming=incoming, outputs=outputs, starred=starred)

    def composed(self, rule: Rule) -> Iterator[Rule]:
        stars = [option for slot in starred_trees(rule) for option in self.options(*slot)]
        for chosen in fillings(rule, self.options, self.budget):
            if not (slots := [*chosen, *stars]):
                continue
            self.budget.spend(len(slots))
            reached = dict(pair for _, _, _, run in chosen for pair in run.states)
            # Trees that were different may have become equal, and so count as one assignment.
            before = _arrangements(option[:3] for option in chosen)
            after = _arrangements((state, run.fragment) for state, _, _, run in chosen)
            yield replace(
                rule,
                incoming=tuple(state for state, _, _, _ in slots),
                outgoing=tuple(self.names(s, reached[n]) for n, s in enumerate(rule.outgoing)),
                weight=rule.weight * math.prod(o[3].weight for o in chosen) * after / before,
                outputs=tuple(run.fragment for _, _, _, run in slots),
                starred=frozenset(state for state, _, _, _ in stars),
                origin=None,
            )


def _arrangements(slots: Iterable[Hashable]) -> int:
    """Return how many orders of these slots look the same."""
    return math.prod(map(math.factorial, Counter(slots).values()))
