"""Small random rules and DAGs, against listing every derivation."""

import math
from itertools import islice, permutations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tagstudio.dag import Rejected, accept, build_forest, parse_rules, transduce
from tagstudio.dag.graphs import ROOT_EDGE, Arc, Dag, Node
from tagstudio.dag.ranking import derivations
from tagstudio.dag.rules import Phrase

STATES = "pq"


def random_dag(random):
    size = random.randint(2, 5)
    targets = [[] for _ in range(size)]
    for node in [*range(1, size), *random.choices(range(1, size), k=random.randint(0, 3))]:
        targets[random.randrange(node)].append(node)
    return Dag(
        tuple(
            Node(random.choice("AB"), f"v{n}", tuple(Arc(f":op{i}", t) for i, t in enumerate(out)))
            for n, out in enumerate(targets)
        )
    )


def random_weight(random):
    return f" # {random.randint(1, 20) / 10}"


def random_acceptor(random, dag):
    def states(count):
        return ", ".join(random.choices(STATES, k=count))

    lines = ["q -> p"] * random.randint(0, 1)
    lines += [
        f"[{states(random.randint(2, 3))}] -> {states(1)}" for _ in range(random.randint(0, 3))
    ]
    for node, edges in zip(dag.nodes, dag.incoming(), strict=True):
        for _ in range(random.randint(1, 3)):
            incoming = states(random.randint(1, len(edges)))
            lines.append(f"[{incoming}] -> {node.label}({states(len(node.arcs))})")
    lines += ["p -> unused", "q -> unused"]
    return parse_rules("start q\n" + "\n".join(line + random_weight(random) for line in lines))


def random_transducer(random, dag):
    lines = []
    for node, edges in zip(dag.nodes, dag.incoming(), strict=True):
        for _ in range(random.randint(2, 3)):
            starred = random.random() < 0.3
            count = random.randint(1, len(edges)) if starred else len(edges)
            incoming = ["q"] * count if starred else random.choices(STATES, k=count)
            trees = [[random.choice(["a", "b", "∅"])] for _ in incoming]
            variables = [f"x{n}" for n in range(len(node.arcs))]
            for variable in variables:
                random.choice(trees).append(f"T({random.choice(STATES)}.{variable})")
            left = (
                f"[{', '.join(incoming + ['p*'] * starred)}].{node.label}({', '.join(variables)})"
            )
            lines.append(f"{left} -> {', '.join(map(' '.join, trees + [['c']] * starred))}")
    return parse_rules("start q\n" + "\n".join(line + random_weight(random) for line in lines))


def partitions(items):
    if not items:
        yield []
        return
    for blocks in partitions(items[1:]):
        yield [[items[0]], *blocks]
        for n, block in enumerate(blocks):
            yield [*blocks[:n], [items[0], *block], *blocks[n + 1 :]]


def ways_to_meet(rules, arrived, needed):
    """List the weight of each way in which edges in these states become the needed ones."""
    return [
        math.prod(weights)
        for blocks in partitions(arrived)
        if len(blocks) == len(needed)
        for order in set(permutations(needed))
        for weights in product(*map(ways_to_join, [rules] * len(blocks), blocks, order))
    ]


def ways_to_join(rules, arrived, state):
    return [1] * (arrived == [state]) + [
        rule.weight * weight
        for rule in rules.rules
        if rule.label is None and rule.outgoing == (state,)
        for weight in ways_to_meet(rules, arrived, rule.incoming)
    ]


def rule_choices(rules, dag):
    """Yield a rule for each node, with the states that then arrive at each."""
    fitting = [
        [r for r in rules.rules if (r.label, len(r.outgoing)) == (node.label, len(node.arcs))]
        for node in dag.nodes
    ]
    for chosen in product(*fitting):
        state = {(n, i): s for n, rule in enumerate(chosen) for i, s in enumerate(rule.outgoing)}
        state[ROOT_EDGE] = rules.start
        yield chosen, [[state[edge] for edge in edges] for edges in dag.incoming()]


def all_weights(rules, dag):
    for chosen, arrived in rule_choices(rules, dag):
        ways = [ways_to_meet(rules, s, r.incoming) for r, s in zip(chosen, arrived, strict=True)]
        for weights in product(*ways):
            yield math.prod(weights) * math.prod(rule.weight for rule in chosen)


def assignments(rule, arrived):
    slots = list(zip(rule.incoming, rule.outputs, strict=True))
    slots = [s for s in slots for _ in range(arrived.count(s[0]) if s[0] in rule.starred else 1)]
    return {
        tuple(tree for _, tree in order)
        for order in permutations(slots)
        if [state for state, _ in order] == arrived
    }


def spell(trees, edge):
    node, fragment = trees[edge]
    for item in fragment:
        if isinstance(item, Phrase):
            yield f"T({' '.join(spell(trees, (node, item.children[0])))})"
        else:
            yield item


def all_outputs(rules, dag):
    for chosen, arrived in rule_choices(rules, dag):
        for assigned in product(*map(assignments, chosen, arrived)):
            trees = {
                edge: (node, tree)
                for node, edges in enumerate(dag.incoming())
                for edge, tree in zip(edges, assigned[node], strict=True)
            }
            yield " ".join(spell(trees, ROOT_EDGE)), math.prod(rule.weight for rule in chosen)


def assert_membership(rules, dag, weights):
    if not weights:
        with pytest.raises(Rejected):
            accept(rules, dag)
        return
    found = accept(rules, dag)
    assert found.derivations == len(weights)
    assert float(found.weight) == pytest.approx(sum(weights))
    assert float(found.best) == pytest.approx(max(weights))
    ranked = list(islice(derivations(build_forest(rules, dag)), 200))
    assert [math.exp(d.log_weight) for d in ranked] == pytest.approx(sorted(weights)[::-1][:200])


@settings(max_examples=200)
@given(st.randoms(use_true_random=True))
def test_sum_best_count_and_ranking_equal_brute_force(random):
    dag = random_dag(random)
    rules = random_acceptor(random, dag)
    assert_membership(rules, dag, list(all_weights(rules, dag)))


@settings(max_examples=200)
@given(st.randoms(use_true_random=True))
def test_outputs_equal_brute_force(random):
    dag = random_dag(random)
    rules = random_transducer(random, dag)
    expected = sorted(all_outputs(rules, dag), key=lambda output: output[1])
    assert_membership(rules, dag, [weight for _, weight in expected])
    if expected:
        outputs = transduce(rules, dag, n_best=len(expected) + 1).best
        weights = [float(output.weight) for output in outputs]
        assert weights == sorted(weights, reverse=True)
        assert dict(zip(map(str, outputs), weights, strict=True)) == pytest.approx(dict(expected))
