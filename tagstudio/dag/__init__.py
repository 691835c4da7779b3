"""Weighted DAG acceptors and DAG-to-tree transducers, after Quernheim and Knight (2012)."""

from tagstudio.dag.forest import Budget, TooLarge
from tagstudio.dag.graphs import Dag, from_graph, to_graph
from tagstudio.dag.membership import Membership, accept, build_forest
from tagstudio.dag.reading import RuleMistakes, parse_rules
from tagstudio.dag.rules import Rule, RuleSet
from tagstudio.dag.tables import Rejected
from tagstudio.dag.transduction import Output, Outputs, transduce

__all__ = [
    "Budget",
    "Dag",
    "Membership",
    "Output",
    "Outputs",
    "Rejected",
    "Rule",
    "RuleMistakes",
    "RuleSet",
    "TooLarge",
    "accept",
    "build_forest",
    "from_graph",
    "parse_rules",
    "to_graph",
    "transduce",
]
