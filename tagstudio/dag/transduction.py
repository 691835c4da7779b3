"""DAG-to-tree transduction: the trees that a transducer writes for a DAG, best first."""

import re
from dataclasses import dataclass
from decimal import Decimal

from tagstudio.dag.arrivals import assign
from tagstudio.dag.forest import Budget, TooLarge
from tagstudio.dag.graphs import ROOT_EDGE, Dag, EdgeId
from tagstudio.dag.membership import build_forest, plain_weight
from tagstudio.dag.ranking import Derivation, derivations
from tagstudio.dag.rules import EMPTY, Fragment, Phrase, RuleSet
from tagstudio.model.errors import TagStudioError
from tagstudio.model.limits import MAX_DEPTH
from tagstudio.model.tree import Tree, escape, unescape

_Written = tuple[list[Tree], int]  # trees side by side, and the height of the tallest


@dataclass(frozen=True, slots=True)
class Output:
    """A tree, whose words are leaves labelled "", and the weight of its best derivation."""

    tree: Tree
    weight: Decimal

    def __str__(self) -> str:
        """The tree as rules write it: `S(NP(the boy) sleeps)`."""
        return _notation(self.tree) or EMPTY

    @property
    def sentence(self) -> str:
        return " ".join(unescape(leaf.word) for leaf in self.tree.subtrees() if leaf.word)


@dataclass(frozen=True, slots=True)
class Outputs:
    best: tuple[Output, ...]
    cut_short: bool = False  # the search for more met a limit


def transduce(rules: RuleSet, dag: Dag, n_best: int = 1, budget: Budget | None = None) -> Outputs:
    """Return up to `n_best` different trees. Raises Rejected or TooLarge if it finds none."""
    if not rules.is_transducer:
        raise TagStudioError("These rules are an acceptor: they write no trees.")
    budget = budget or Budget()
    outputs: dict[str, Output] = {}
    for derivation in derivations(build_forest(rules, dag, budget)):
        try:
            output = Output(
                _write(dag, rules.start, derivation), plain_weight(derivation.log_weight)
            )
            outputs.setdefault(str(output), output)
            if len(outputs) >= n_best:
                break
            # Countless derivations may write the same tree.
            budget.spend(len(derivation.steps))
        except TooLarge:
            if not outputs:
                raise
            return Outputs(tuple(outputs.values()), cut_short=True)
    return Outputs(tuple(outputs.values()))


def _write(dag: Dag, start: str, derivation: Derivation) -> Tree:
    fired = {
        step.node: (step.rule, way)
        for step, way in derivation.steps
        if step.rule and step.node is not None
    }
    written: dict[EdgeId, _Written] = {}

    def fill(fragment: Fragment, node: int) -> _Written:
        trees, tallest = [], 0
        for item in fragment:
            if isinstance(item, int):
                some, height = written.pop((node, item))
            elif isinstance(item, Phrase):
                children, below = fill(item.children, node)
                some, height = [Tree(item.label, tuple(children))], below + 1
            else:
                some, height = [Tree("", word=escape(item))], 1
            trees += some
            tallest = max(tallest, height)
        if tallest > MAX_DEPTH:
            raise TooLarge(f"the output tree is nested more than {MAX_DEPTH} deep.")
        return trees, tallest

    for node, edges in reversed(list(enumerate(dag.incoming()))):
        rule, way = fired[node]
        states = [fired[source][0].outgoing[place] if node else start for source, place in edges]
        for edge, fragment in zip(edges, assign(rule, states, way), strict=True):
            written[edge] = fill(fragment, node)
    trees, _ = written[ROOT_EDGE]
    return trees[0] if len(trees) == 1 else Tree("", tuple(trees))


def _notation(tree: Tree) -> str:
    if tree.word is not None:
        return _quoted(unescape(tree.word))
    children = " ".join([_notation(child) for child in tree.children])
    return f"{_quoted(tree.label)}({children})" if tree.label else children


def _quoted(word: str) -> str:
    if word != EMPTY and not re.search(r'[\s()\[\],"#]|->', word):
        return word
    return '"' + re.sub(r'["\\]', r"\\\g<0>", word) + '"'
