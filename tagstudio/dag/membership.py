"""Weighted membership: whether rules accept a DAG, in how many ways, and with what weight."""

from collections.abc import Container
from dataclasses import dataclass
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal

from tagstudio.dag.elimination import eliminate
from tagstudio.dag.forest import BEST, COUNT, SUM, Budget, Forest
from tagstudio.dag.graphs import Dag, from_graph
from tagstudio.dag.rules import RuleSet
from tagstudio.dag.tables import build_tables
from tagstudio.model.graph import Graph

# Twelve digits hide the rounding of logarithms, and no product leaves this range.
_WEIGHTS = Context(prec=12, Emin=MIN_EMIN, Emax=MAX_EMAX)


@dataclass(frozen=True, slots=True)
class Membership:
    weight: Decimal  # summed over derivations
    best: Decimal
    derivations: int


def plain_weight(log_weight: float) -> Decimal:
    return Decimal(log_weight).exp(_WEIGHTS).normalize(_WEIGHTS)


def build_forest(
    rules: RuleSet, dag: Dag, budget: Budget | None = None, unread: Container[int] = ()
) -> Forest:
    """Pack all the DAG's derivations. Raises Rejected if it has none, or TooLarge."""
    forest, budget = Forest(), budget or Budget()
    eliminate(build_tables(rules, dag, forest, budget, unread), forest, budget)
    return forest


def accept(rules: RuleSet, dag: Dag | Graph, budget: Budget | None = None) -> Membership:
    """Weigh a DAG with an acceptor or a transducer. Raises Rejected or TooLarge."""
    return weigh(build_forest(rules, from_graph(dag) if isinstance(dag, Graph) else dag, budget))


def weigh(forest: Forest) -> Membership:
    total, best = (plain_weight(forest.inside(weights)[forest.goal]) for weights in (SUM, BEST))
    return Membership(total, best, forest.inside(COUNT)[forest.goal])
