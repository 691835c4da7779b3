"""A weighted DAG acceptor that tells well-formed graphs from garbled ones.

An edge's state is its role, and for a common frame the frame too. An epsilon rule weighs the kind
of node that the role leads to, and a horizontal rule reads the node:

    want-01_ARG1 -> frame      # 3.1
    frame -> want-01(:ARG0 want-01_ARG0?, :ARG1 want-01_ARG1?, :time time*, …)

The weights are trained so that each graph outweighs garbled copies of itself.
"""

import random
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace

from tagstudio.dag.extraction import state_name
from tagstudio.dag.graphs import Arc, Dag, Node, role_order
from tagstudio.dag.rules import ANY, Rule, RuleSet
from tagstudio.dag.training import train_acceptor
from tagstudio.generation.english.lexicon import Lexicon
from tagstudio.generation.english.words import CONJUNCTIONS, PRONOUNS, is_frame

_TOP = "top"
_ARGUMENTS = (":ARG0", ":ARG1", ":ARG2", ":ARG3", ":ARG4")
_ROLES = (
    ":ARG0-of",
    ":ARG1-of",
    ":ARG2-of",
    ":domain",
    ":location",
    ":manner",
    ":mod",
    ":poss",
    ":time",
)
_COMMON_FRAMES = 12  # these have states of their own
_UNSEEN = 0.5  # the first weight of a rule that reads any concept
_LARGEST = 16  # nodes in a graph to train on
_MOST_GRAPHS = 600
_RIVALS = 4


def learn_acceptor(
    dags: Sequence[Dag], lexicon: Lexicon, progress: Callable[[int, int], object]
) -> RuleSet:
    rules = _rules(dags, lexicon)
    chance = random.Random(0)
    small = [dag for dag in dags if 1 < len(dag.nodes) <= _LARGEST]
    if not small:
        return rules
    sample = chance.sample(small, min(len(small), _MOST_GRAPHS))
    donors = [
        (arc.role, replace(dag.nodes[arc.target], arcs=()))
        for dag in sample
        for node in dag.nodes
        for arc in node.arcs
    ]
    rivals = [[_garbled(dag, donors, chance) for _ in range(_RIVALS)] for dag in sample]
    return train_acceptor(rules, sample, rivals, iterations=8, progress=progress).rules


def _kinds(node: Node) -> tuple[str, ...]:
    if node.kind != "instance":
        return ("constant",)
    if node.label in CONJUNCTIONS:
        return ("frame", "concept")
    return (
        "pronoun" if node.label in PRONOUNS else "frame" if is_frame(node.label) else "concept",
    )


def _rules(dags: Sequence[Dag], lexicon: Lexicon) -> RuleSet:
    counts = Counter((kind, n.label) for dag in dags for n in dag.nodes for kind in _kinds(n))
    frames = [label for (_, label), _ in counts.most_common() if is_frame(label)][:_COMMON_FRAMES]
    readers = [
        _reader(kind, label, list(lexicon.roles(label)), label in frames)
        for (kind, label), count in sorted(counts.items())
        if count > 1
    ]
    readers += [
        replace(_reader(kind, ANY, _ARGUMENTS * (kind == "frame"), False), weight=_UNSEEN)
        for kind in ("frame", "concept", "constant")
    ]
    kinds = dict.fromkeys(rule.incoming[0] for rule in readers)
    states = dict.fromkeys([_TOP, *(state for rule in readers for state in rule.outgoing)])
    merges = (Rule((kind, kind), None, (kind,)) for kind in kinds if kind != "constant")
    links = (Rule((state,), None, (kind,)) for state in states for kind in kinds)
    return RuleSet(_TOP, (*merges, *links, *readers))


def _reader(kind: str, label: str, arguments: Sequence[str], common: bool) -> Rule:
    edges = {role: (state_name(*[label] * common, role), "?") for role in arguments}
    if label in CONJUNCTIONS:
        edges[":op*"] = (state_name(kind, "conjunct"), "*")
    elif kind in ("frame", "concept"):
        edges |= {role: (state_name(kind, role), "*") for role in _ROLES}
        edges[":ARG*"] = (state_name(kind, "unexpected"), "*")
    edges[":*"] = (state_name(kind, "other"), "*")
    roles = tuple(sorted(edges, key=role_order))
    states, repeats = zip(*(edges[role] for role in roles), strict=True)
    return Rule((kind,), label, states, roles=roles, repeats=repeats)


def _garbled(dag: Dag, donors: Sequence[tuple[str, Node]], chance: random.Random) -> Dag:
    """Make one mistake, as a parser might: relabel, move, drop or add an edge.

    `donors` are roles with leaves. Dropping and adding keep the acceptor neutral about size.
    """
    nodes, arcs = list(dag.nodes), [list(node.arcs) for node in dag.nodes]
    source, position = chance.choice(
        [(n, p) for n, each in enumerate(arcs) for p in range(len(each))]
    )
    arc, (role, leaf) = arcs[source].pop(position), chance.choice(donors)
    parents = [n for n in range(arc.target) if n != source and nodes[n].kind == "instance"]
    shared = len(dag.incoming()[arc.target]) > 1
    mistake = chance.choice(("move", "add", "drop", "drop", "relabel"))
    if mistake == "move" and parents:
        arcs[chance.choice(parents)].append(arc)
    elif mistake == "add":
        arcs[source] += [arc, Arc(role, len(nodes))]
        nodes.append(leaf)
        arcs.append([])
    elif mistake != "drop" or (nodes[arc.target].arcs and not shared):
        arcs[source].append(replace(arc, role=role))
    elif not shared:
        del nodes[arc.target], arcs[arc.target]
        arcs = [
            [replace(a, target=a.target - (a.target > arc.target)) for a in each] for each in arcs
        ]
    ordered = (tuple(sorted(each, key=lambda arc: role_order(arc.role))) for each in arcs)
    return Dag(tuple(replace(node, arcs=each) for node, each in zip(nodes, ordered, strict=True)))
