"""A derivation as a sequence of steps from the root down, to be followed one at a time."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from itertools import accumulate, combinations, islice, product

from tagstudio.dag.forest import Budget, Hyperedge
from tagstudio.dag.graphs import ROOT_EDGE, Dag, EdgeId
from tagstudio.dag.membership import build_forest, plain_weight
from tagstudio.dag.merging import Bag
from tagstudio.dag.ranking import Derivation, derivations
from tagstudio.dag.rules import Fragment, Rule, RuleSet
from tagstudio.dag.transduction import fired_rules, write


@dataclass(frozen=True, slots=True)
class Step:
    """A rule fires at a node or, if it is an epsilon or merge rule, on edges bound for it."""

    rule: Rule
    node: int
    edges: tuple[EdgeId, ...]
    way: int = 0  # which assignment of a transducer's trees to the edges

    @property
    def given(self) -> dict[EdgeId, str]:
        """The states that the step puts on edges."""
        if self.rule.label is None:
            return dict.fromkeys(self.edges, self.rule.outgoing[0])
        return {(self.node, place): state for place, state in enumerate(self.rule.outgoing)}


@dataclass(frozen=True, slots=True)
class Trace:
    """Each method takes the number of steps done. For a rejected graph, the steps stop early."""

    dag: Dag
    start: str
    steps: tuple[Step, ...]

    def weight(self, done: int | None = None) -> Decimal:
        return plain_weight(sum(step.rule.log_weight for step in self.steps[:done]))

    def weights(self) -> list[Decimal]:
        """Return the weight so far after each step."""
        return list(map(plain_weight, accumulate(step.rule.log_weight for step in self.steps)))

    def states(self, done: int | None = None) -> dict[EdgeId, str]:
        """Return the state of each edge that has one."""
        states = {ROOT_EDGE: self.start}
        for step in self.steps[:done]:
            states |= step.given
        return states

    def output(self, done: int | None = None) -> Fragment:
        """Return a transducer's output so far, with `⟨state.node⟩` for what is yet to come."""
        states = self.states(done)

        def unwritten(edge: EdgeId) -> str:
            node = self.dag.nodes[self.dag.target(edge)]
            return f"⟨{states[edge]}.{node.variable if node.kind == 'instance' else node.label}⟩"

        fired = {step.node: (step.rule, step.way) for step in self.steps[:done]}
        return write(self.dag, self.start, fired, unwritten)


def traces(rules: RuleSet, dag: Dag, n_best: int = 1, budget: Budget | None = None) -> list[Trace]:
    """Return a graph's best derivations, step by step. Raises Rejected or TooLarge."""
    ranked = derivations(build_forest(rules, dag, budget))
    return [trace(dag, rules.start, derivation) for derivation in islice(ranked, n_best)]


def trace(dag: Dag, start: str, derivation: Derivation) -> Trace:
    """Put a derivation's rules in the order in which they fire."""
    fired, incoming = fired_rules(derivation), dag.incoming()
    states = {ROOT_EDGE: start}
    for node, (rule, _) in fired.items():
        states |= {(node, place): state for place, state in enumerate(rule.outgoing)}
    merges: dict[int, list[Step]] = {}
    hyperedges = iter(derivation.steps)
    for hyperedge, _ in hyperedges:
        if (at := hyperedge.node) is not None and hyperedge.tails:
            merges[at] = _merges(at, {edge: states[edge] for edge in incoming[at]}, hyperedges)
    steps = []
    for node in dag.firing_order():
        if node in fired:
            rule, way = fired[node]
            steps += [*merges.get(node, ()), Step(rule, node, tuple(incoming[node]), way)]
    return Trace(dag, start, tuple(steps))


def _merges(
    node: int, states: dict[EdgeId, str], hyperedges: Iterator[tuple[Hyperedge, int]]
) -> list[Step]:
    """Read the epsilon and merge rules under a node's rule, which a derivation lists next."""
    steps, pending = [], [sorted(states, key=states.__getitem__)]
    while pending:
        edges, (hyperedge, way) = pending.pop(), next(hyperedges)
        if hyperedge.rule:
            steps.append(Step(hyperedge.rule, node, tuple(edges)))
            pending.append(edges)
        elif hyperedge.tails:
            part = _part(edges, states, hyperedge.part, way)
            pending += part, [edge for edge in edges if edge not in part]
    return steps[::-1]


def _part(edges: list[EdgeId], states: dict[EdgeId, str], bag: Bag, way: int) -> list[EdgeId]:
    """Return the `way`-th choice of edges in these states that holds the first edge."""
    first, *others = edges
    choices = []
    for state, count in bag:
        among = [edge for edge in others if states[edge] == state]
        choices.append(islice(combinations(among, count - (state == states[first])), way + 1))
    chosen = next(islice(product(*choices), way, None))
    return [first, *(edge for some in chosen for edge in some)]
