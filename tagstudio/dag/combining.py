"""Union, in which weights add, and intersection, in which they multiply."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import product

from tagstudio.dag.arrivals import Arrivals, assign
from tagstudio.dag.forest import SUM, Budget, Forest
from tagstudio.dag.graphs import Dag
from tagstudio.dag.horizontal import (
    fit,
    has_open_roles,
    is_unbounded,
    reading,
    roles_of,
    unfoldings,
)
from tagstudio.dag.membership import plain_weight
from tagstudio.dag.merging import Bag, Merger
from tagstudio.dag.rules import ANY, Rule, RuleSet, UnfitRule
from tagstudio.dag.trimming import Names, lower_limit, widest
from tagstudio.model.errors import TagStudioError

_States = tuple[str, str]
_Form = tuple[Rule, Rule]  # plain rules, one from each side, that read the same nodes
_Meeting = tuple[tuple[_States, ...], tuple[int, ...], int, int]  # with tails, and each side's ways


def union(first: RuleSet, second: RuleSet) -> RuleSet:
    """Return rules with the derivations of both. States are renamed to `q~1` and `q~2`."""
    if first.is_transducer != second.is_transducer:
        raise TagStudioError("A union takes two acceptors or two transducers, not one of each.")
    start, entries, rest = "start", [], []
    for number, side in enumerate((first, second), 1):
        own_start, rules = f"{side.start}~{number}", [_renamed(r, number) for r in side.rules]
        rest += rules
        if not side.is_transducer:
            entries.append(Rule((start,), None, (own_start,)))
            continue
        # Transducers have no epsilon rules, so the rules that can read the root are copied.
        for rule in rules:
            if own_start in rule.incoming and rule.needed in ((), (own_start,)):
                tree = rule.outputs[rule.incoming.index(own_start)]
                entries.append(
                    replace(rule, incoming=(start,), outputs=(tree,), starred=frozenset())
                )
    incoming = lower_limit(first.most_incoming, second.most_incoming)
    outgoing = lower_limit(first.most_outgoing, second.most_outgoing)
    return RuleSet(start, (*entries, *rest), (), incoming, outgoing)


def _renamed(rule: Rule, number: int) -> Rule:
    def renamed(states: Iterable[str]) -> tuple[str, ...]:
        return tuple(f"{state}~{number}" for state in states)

    return replace(
        rule,
        incoming=renamed(rule.incoming),
        outgoing=renamed(rule.outgoing),
        starred=frozenset(renamed(rule.starred)),
        origin=None,
    )


def intersect(
    first: RuleSet,
    second: RuleSet,
    most_edges: int | None = None,
    dags: Iterable[Dag] | None = None,
    budget: Budget | None = None,
) -> RuleSet:
    """Return rules that give a graph the product of its two weights, in states named `p&q`.

    The two may merge edges differently, so epsilon and merge rules are folded away, for nodes with
    up to `most_edges`. The result records that limit. Given `dags`, it is made for their nodes.
    It writes the trees of the first transducer, if there is one. Raises TooLarge or UnfitRule.
    """
    budget = budget or Budget()
    if second.is_transducer and not first.is_transducer:
        first, second = second, first
    shapes = None
    if dags is not None:
        nodes = [pair for dag in dags for pair in zip(dag.nodes, dag.incoming(), strict=True)]
        shapes = list(dict.fromkeys((node.label, node.roles) for node, _ in nodes))
        most_edges = most_edges or max((len(edges) for _, edges in nodes), default=1)
    return widest(lambda most: _Product(first, second, most, budget).build(shapes), most_edges)


class _Product:
    def __init__(self, first: RuleSet, second: RuleSet, most: int, budget: Budget) -> None:
        self.sides, self.most, self.budget = (first, second), most, budget
        self.forest = Forest()
        self.mergers = [Merger(side, self.forest, budget) for side in self.sides]
        self.merges = [any(r.incoming[1:] for r in s.by_label.get(None, ())) for s in self.sides]
        self.names = Names("&")
        self.most_incoming: int | None = None
        self.most_outgoing: int | None = None

    def build(self, shapes: list[tuple[str, tuple[str, ...]]] | None) -> tuple[RuleSet, bool]:
        first, second = self.sides
        groups = defaultdict(list)
        for a, b in self.forms() if shapes is None else self.forms_at(shapes):
            self.budget.spend()
            groups[a.incoming, a.outputs, a.starred, b.incoming, b.outputs, b.starred].append(
                (a, b)
            )
        grouped = [(self.arrivals(forms[0]), forms) for forms in groups.values()]
        reached = self.reachable(grouped)
        met = [(self.meetings(forms[0], readers, reached), forms) for readers, forms in grouped]
        inside = self.forest.inside(SUM)
        rules = [
            rule
            for meetings, forms in met
            for form, meeting in product(forms, meetings)
            for rule in self.paired(form, meeting, inside)
        ]
        incoming = lower_limit(self.most_incoming, first.most_incoming, second.most_incoming)
        outgoing = lower_limit(self.most_outgoing, first.most_outgoing, second.most_outgoing)
        start = self.names(first.start, second.start)
        bounded = bool(self.most_incoming or self.most_outgoing)
        return RuleSet(start, tuple(rules), (), incoming, outgoing), bounded

    def forms_at(self, shapes: list[tuple[str, tuple[str, ...]]]) -> Iterator[_Form]:
        for label, roles in shapes:
            ours, theirs = (reading(side, label, roles, self.budget) for side in self.sides)
            yield from product([replace(rule, roles=roles or None) for rule in ours], theirs)

    def forms(self) -> Iterator[_Form]:
        first, second = self.sides
        for label in filter(None, first.by_label | second.by_label):
            for pair in product(first.labelled(label), second.labelled(label)):
                if label == ANY or any(rule.label == label for rule in pair):
                    yield from self.common_forms(label, *pair)

    def common_forms(self, label: str, first: Rule, second: Rule) -> Iterator[_Form]:
        """Unfold the rule that says most about the edges, and fit both to each result."""
        lead = min(first, second, key=lambda r: (not r.roles or has_open_roles(r), r.is_horizontal))
        if lead.outgoing and (not lead.roles or has_open_roles(lead)):
            for rule in filter(has_open_roles, (first, second)):
                raise UnfitRule(rule, "roles with * can be intersected here only for given graphs.")
        most = max(len(first.outgoing), len(second.outgoing))
        if is_unbounded(first) and is_unbounded(second):
            most = self.most_outgoing = self.most
        for plain in unfoldings(lead, most, self.budget):
            other = second if lead is first else first
            fitted = [list(fit(r, label, roles_of(plain), self.budget)) for r in (plain, other)]
            for a, b in product(*(fitted if lead is first else fitted[::-1])):
                yield replace(a, roles=plain.roles or None), b

    def arrivals(self, form: _Form) -> list[Arrivals]:
        sides = zip(form, self.sides, self.mergers, strict=True)
        return [Arrivals([rule], side, merger, self.budget) for rule, side, merger in sides]

    def reachable(self, grouped: list[tuple[list[Arrivals], list[_Form]]]) -> set[_States]:
        """Return the pairs of states that might arrive anywhere."""
        leads: defaultdict[_States, list[list[_Form]]] = defaultdict(list)
        for (ours, theirs), forms in grouped:
            for pair in product(ours.states, theirs.states):
                leads[pair].append(forms)
        pending = [(self.sides[0].start, self.sides[1].start)]
        reached = set(pending)
        while pending:
            for forms in leads[pending.pop()]:
                below = {p for a, b in forms for p in zip(a.outgoing, b.outgoing, strict=True)}
                pending += below - reached
                reached |= below
        return reached

    def meetings(
        self, form: _Form, readers: list[Arrivals], reached: set[_States]
    ) -> list[_Meeting]:
        """List each bag of paired incoming states with which both rules can fire."""
        ours, theirs = readers
        pairs = sorted(reached.intersection(product(ours.states, theirs.states)))
        sides = zip(form, self.merges, strict=True)
        most = lower_limit(
            *(None if r.starred or merges else len(r.incoming) for r, merges in sides)
        )
        if most is None and pairs:
            most = self.most_incoming = self.most
        found = []
        bags: list[tuple[tuple[_States, ...], Bag, Bag]] = [((), (), ())]
        for _ in range(most or 0):
            self.budget.spend(len(bags) * len(pairs))
            bags = [
                ((*chosen, pair), a, b)
                for chosen, ours_before, theirs_before in bags
                for pair in pairs
                if not chosen or pair >= chosen[-1]
                if (a := ours.extend(ours_before, pair[0]))
                if (b := theirs.extend(theirs_before, pair[1]))
            ]
            for chosen, a, b in bags:
                for (_, tails, ways), (_, more, others) in product(
                    ours.firings(a), theirs.firings(b)
                ):
                    found.append((chosen, tails + more, ways, others))
        return found

    def paired(self, form: _Form, meeting: _Meeting, inside: list[float]) -> Iterator[Rule]:
        (first, second), (pairs, tails, ways, other_ways) = form, meeting
        self.budget.spend(ways * len(pairs))
        folded = float(plain_weight(sum(inside[tail] for tail in tails)))
        rule = Rule(
            tuple(self.names(*pair) for pair in pairs),
            first.label,
            tuple(map(self.names, first.outgoing, second.outgoing)),
            first.weight * second.weight * folded * other_ways,
            first.roles,
        )
        # Assignments that differ only among edges in one paired state are a single rule.
        seen = set()
        for way in range(ways):
            trees = assign(first, [state for state, _ in pairs], way) if first.outputs else []
            if (key := frozenset(Counter(zip(pairs, trees, strict=False)).items())) not in seen:
                seen.add(key)
                yield replace(rule, outputs=tuple(trees))
