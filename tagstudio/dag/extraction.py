"""Transducer rules from DAGs whose trees have been cut: one rule for each node."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from hashlib import sha256

from tagstudio.dag.cutting import Cut
from tagstudio.dag.graphs import ROOT_EDGE, Dag, EdgeId
from tagstudio.dag.rules import Rule, RuleSet

START = "start"

Cuts = Mapping[EdgeId, Cut]


def state_name(*parts: str) -> str:
    """Join parts into a name that a rule file can hold."""
    return "_".join(re.sub(r"[^\w+-]", "", part).rstrip("+") or "x" for part in parts)


def rule_at(
    dag: Dag, node: int, edges: list[EdgeId], cuts: Cuts, states: Mapping[EdgeId, str]
) -> Rule:
    """The rule that reads a node, given its incoming edges and the state of every edge."""
    read = dag.nodes[node]
    edges = sorted(edges, key=states.__getitem__)
    return Rule(
        incoming=tuple(states[edge] for edge in edges),
        label=read.label,
        outgoing=tuple(states[node, position] for position in range(len(read.arcs))),
        roles=read.roles,
        outputs=tuple(cuts[edge].fragment for edge in edges),
    )


def extract_rules(examples: Iterable[tuple[Dag, Cuts]]) -> RuleSet:
    """Return rules that rederive every example, weighed by their relative frequency."""
    counts: Counter[Rule] = Counter()
    for dag, cuts in examples:
        states = _states(dag, cuts)
        counts.update(
            rule_at(dag, node, edges, cuts, states) for node, edges in enumerate(dag.incoming())
        )
    totals: Counter[object] = Counter()
    for rule, count in counts.items():
        totals[rule.incoming, rule.label, rule.roles] += count
    rules = (
        replace(rule, weight=count / totals[rule.incoming, rule.label, rule.roles])
        for rule, count in counts.most_common()
    )
    return RuleSet(START, tuple(sorted(rules, key=lambda rule: (rule.label, rule.incoming))))


def _states(dag: Dag, cuts: Cuts) -> dict[EdgeId, str]:
    """Name each state by its role and constituent, as in `ARG0_NP`.

    Where the parent wrote a node's words, the state is private to that node and what is below it,
    so that the parent's rule reads nothing else.
    """
    states, incoming = {ROOT_EDGE: START}, dag.incoming()
    for number in range(len(dag.nodes) - 1, 0, -1):
        node = dag.nodes[number]
        below = [(arc.role, states[number, position]) for position, arc in enumerate(node.arcs)]
        private = sha256(ascii((node.label, below)).encode()).hexdigest()[:6]
        voiced = any(cuts[edge].label for edge in incoming[number])
        for source, position in incoming[number]:
            role, label = dag.nodes[source].arcs[position].role, cuts[source, position].label
            if label:
                states[source, position] = state_name(role, label)
            elif voiced and not cuts[source, position].fragment:
                states[source, position] = state_name(role, "silent")
            else:
                states[source, position] = state_name(role, node.label, private)
    return states
