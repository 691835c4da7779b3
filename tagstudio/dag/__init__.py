"""Weighted DAG acceptors and DAG-to-tree transducers, after Quernheim and Knight (2012).

>>> from tagstudio import dag
>>> from tagstudio.formats.penman import parse_graph
>>> rules = dag.parse_rules('''
...     start s
...     s.sleep-01(:ARG0 x) -> S(np.x sleeps)
...     np.* -> NP(the $word)  # 0.5
... ''')
>>> graph = dag.from_graph(parse_graph("(s / sleep-01 :ARG0 (c / cat))"))
>>> [best] = dag.transduce(rules, graph).best
>>> print(best, best.weight)
S(NP(the cat) sleeps) 0.5
>>> [found] = dag.backward(rules, dag.parse_tree("S(NP(the dog) sleeps)")).best
>>> [instance.concept for instance in found.graph.instances]
['sleep-01', 'dog']

A graph without a derivation raises `Rejected`. Work past its `Budget` raises `TooLarge`.
"""

from tagstudio.dag.combining import intersect, union
from tagstudio.dag.composition import compose, rewrite
from tagstudio.dag.counting import expected_counts
from tagstudio.dag.determinism import Determinism, check_determinism, determinize
from tagstudio.dag.diagnosis import Diagnosis, diagnose
from tagstudio.dag.distinct import determinize_grammar
from tagstudio.dag.dot import Dot
from tagstudio.dag.forest import Budget, TooLarge
from tagstudio.dag.fragments import from_tree
from tagstudio.dag.grammars import Grammar, pack_outputs
from tagstudio.dag.graphs import Dag, from_graph, to_graph
from tagstudio.dag.membership import Membership, accept, build_forest
from tagstudio.dag.packing import pack_derivations
from tagstudio.dag.reading import RuleMistakes, parse_rules, parse_tree
from tagstudio.dag.rules import Rule, RuleSet, UnfitRule
from tagstudio.dag.searching import Found, Graphs, backward, best_graphs
from tagstudio.dag.tables import Rejected
from tagstudio.dag.tracing import Step, Trace, traces
from tagstudio.dag.training import Trained, train, train_acceptor
from tagstudio.dag.transduction import Output, Outputs, transduce
from tagstudio.dag.tree_rules import TreeTransducer, parse_tree_rules
from tagstudio.dag.writing import write_rule, write_rules

__all__ = [
    "Budget",
    "Dag",
    "Determinism",
    "Diagnosis",
    "Dot",
    "Found",
    "Grammar",
    "Graphs",
    "Membership",
    "Output",
    "Outputs",
    "Rejected",
    "Rule",
    "RuleMistakes",
    "RuleSet",
    "Step",
    "TooLarge",
    "Trace",
    "Trained",
    "TreeTransducer",
    "UnfitRule",
    "accept",
    "backward",
    "best_graphs",
    "build_forest",
    "check_determinism",
    "compose",
    "determinize",
    "determinize_grammar",
    "diagnose",
    "expected_counts",
    "from_graph",
    "from_tree",
    "intersect",
    "pack_derivations",
    "pack_outputs",
    "parse_rules",
    "parse_tree",
    "parse_tree_rules",
    "rewrite",
    "to_graph",
    "traces",
    "train",
    "train_acceptor",
    "transduce",
    "union",
    "write_rule",
    "write_rules",
]
