"""DAG-to-tree transduction: the trees that a transducer writes for a DAG, best first."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal

from tagstudio.dag.arrivals import assign
from tagstudio.dag.forest import Budget, TooLarge
from tagstudio.dag.fragments import leaves, to_tree
from tagstudio.dag.graphs import ROOT_EDGE, Dag, EdgeId, from_graph
from tagstudio.dag.membership import build_forest, plain_weight
from tagstudio.dag.ranking import Derivation, derivations
from tagstudio.dag.rules import Fragment, Phrase, Repeat, Rule, RuleSet
from tagstudio.dag.writing import write_fragment
from tagstudio.model.errors import TagStudioError
from tagstudio.model.graph import Graph
from tagstudio.model.limits import MAX_DEPTH
from tagstudio.model.tree import Tree

Fired = Mapping[int, tuple[Rule, int]]  # each node's rule, and which way its trees are assigned
Written = tuple[Fragment, int]  # trees side by side, and the height of the tallest


@dataclass(frozen=True, slots=True)
class Output:
    """What was written, and its weight."""

    fragment: Fragment
    weight: Decimal

    def __str__(self) -> str:
        """The tree as rules write it: `S(NP(the boy) sleeps)`."""
        return write_fragment(self.fragment)

    @property
    def tree(self) -> Tree:
        """The tree, whose words are leaves labelled ""."""
        return to_tree(self.fragment)

    @property
    def sentence(self) -> str:
        return " ".join(map(str, leaves(self.fragment)))


@dataclass(frozen=True, slots=True)
class Outputs:
    best: tuple[Output, ...]
    cut_short: bool = False  # the search for more met a limit


def transduce(
    rules: RuleSet, dag: Dag | Graph, n_best: int = 1, budget: Budget | None = None
) -> Outputs:
    """Return up to `n_best` different trees, each with the weight of its best derivation.

    Raises Rejected or TooLarge if it finds none.
    """
    require_transducer(rules)
    budget = budget or Budget()
    given = from_graph(dag) if isinstance(dag, Graph) else dag

    def outputs() -> Iterator[Output]:
        for derivation in derivations(build_forest(rules, given, budget)):
            fragment = write(given, rules.start, fired_rules(derivation))
            yield Output(fragment, plain_weight(derivation.log_weight))
            budget.spend(len(derivation.steps))  # countless derivations may write the same tree

    return first_different(outputs(), n_best)


def require_transducer(rules: RuleSet) -> None:
    if not rules.is_transducer:
        raise TagStudioError("These rules are an acceptor: they write no trees.")


def first_different(outputs: Iterable[Output], count: int) -> Outputs:
    """Take outputs until `count` differ. A limit that is met after the first cuts them short."""
    found: dict[str, Output] = {}
    try:
        for output in outputs:
            found.setdefault(str(output), output)
            if len(found) >= count:
                break
    except TooLarge:
        if not found:
            raise
        return Outputs(tuple(found.values()), cut_short=True)
    return Outputs(tuple(found.values()))


def fired_rules(derivation: Derivation) -> Fired:
    return {
        step.node: (step.rule, way)
        for step, way in derivation.steps
        if step.rule and step.node is not None
    }


def write(dag: Dag, start: str, fired: Fired, unwritten: Callable[[EdgeId], str] = str) -> Fragment:
    """Return the output so far. An edge to a node that has not fired is the word `unwritten`."""
    written: dict[EdgeId, Written] = {}

    def below(edge: EdgeId) -> Written:
        return written.pop(edge, None) or ((unwritten(edge),), 1)

    for node, edges in reversed(list(enumerate(dag.incoming()))):
        if node in fired:
            rule, way = fired[node]
            states = [fired[n][0].outgoing[place] if node else start for n, place in edges]
            children = [below((node, place)) for place in range(len(rule.outgoing))]
            for edge, fragment in zip(edges, assign(rule, states, way), strict=True):
                written[edge] = fill(fragment, children)
    return below(ROOT_EDGE)[0]


def fill(fragment: Fragment, children: list[Written]) -> Written:
    """Put the children's trees in place of the variables. Raises TooLarge past our depth limit."""
    items: list[Phrase | Repeat | str | int] = []
    tallest = 0
    for item in fragment:
        if isinstance(item, int):
            some, height = children[item]
        elif isinstance(item, Phrase):
            inside, height = fill(item.children, children)
            some, height = (Phrase(item.label, inside),), height + 1
        else:
            some, height = (item,), 1
        items += some
        tallest = max(tallest, height)
    if tallest > MAX_DEPTH:
        raise TooLarge(f"the output tree is nested more than {MAX_DEPTH} deep.")
    return tuple(items), tallest
