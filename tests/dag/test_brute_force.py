"""Small random rules and DAGs, against listing every derivation."""

import math
from collections import Counter
from dataclasses import replace
from itertools import combinations_with_replacement, islice, pairwise, permutations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tagstudio import dag as toolkit
from tagstudio.dag import Rejected, accept, build_forest, parse_rules, transduce, write_rules
from tagstudio.dag.constraining import pair_forest
from tagstudio.dag.graphs import ROOT_EDGE, Arc, Dag, Node
from tagstudio.dag.membership import weigh
from tagstudio.dag.ranking import derivations
from tagstudio.dag.rules import Phrase

randomly = given(st.randoms(use_true_random=True))
STATES = "pq"


def random_dag(random, most=5, shared=3):
    size = random.randint(2, most)
    targets = [[] for _ in range(size)]
    for node in [*range(1, size), *random.choices(range(1, size), k=random.randint(0, shared))]:
        targets[random.randrange(node)].append(node)
    return Dag(
        tuple(
            Node(random.choice("AB"), f"v{n}", tuple(Arc(f":ARG{i}", t) for i, t in enumerate(out)))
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
@randomly
def test_sum_best_count_and_ranking_equal_brute_force(random):
    dag = random_dag(random)
    rules = random_acceptor(random, dag)
    assert_membership(rules, dag, list(all_weights(rules, dag)))


@settings(max_examples=200)
@randomly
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


def accepted_case(random, make, **size):
    """Return rules and a DAG that they accept."""
    while True:
        dag = random_dag(random, **size)
        rules = make(random, dag)
        if weight_of(rules, dag):
            return rules, dag


def weight_of(rules, dag):
    try:
        return float(accept(rules, dag).weight)
    except Rejected:
        return 0


def summed(outputs):
    totals = Counter()
    for text, weight in outputs:
        totals[str(text) or "∅"] += float(weight)
    return dict(totals)


def language(rules, dag):
    """Each output of the grammar, with its summed weight."""
    try:
        return summed((out, out.weight) for out in toolkit.pack_outputs(rules, dag).outputs())
    except Rejected:
        return {}


def reread(rules):
    return parse_rules(write_rules(rules))


def small_dags(size):
    """Every DAG of A and B with up to `size` nodes, each with up to two edges."""
    found = {}
    for count in range(1, size + 1):
        edges = [
            [out for n in range(3) for out in product(range(node + 1, count), repeat=n)]
            for node in range(count)
        ]
        for targets, labels in product(product(*edges), product("AB", repeat=count)):
            if len({target for out in targets for target in out}) == count - 1:
                arcs = [tuple(Arc(f":ARG{i}", t) for i, t in enumerate(out)) for out in targets]
                dag = Dag(tuple(Node(labels[n], f"v{n}", arcs[n]) for n in range(count)))
                found[shape_of(dag)] = dag
    return found


def shape_of(dag):
    order = dag.firing_order()
    nodes = [dag.nodes[number] for number in order]
    return tuple((node.label, *(order.index(arc.target) for arc in node.arcs)) for node in nodes)


SMALL_DAGS = small_dags(3)


def small_case(random, make):
    """Return rules made for two small DAGs, and one of those that they accept."""
    while True:
        dags = random.sample(list(SMALL_DAGS.values()), 2)
        first, second = (make(random, dag) for dag in dags)
        rules = [r for r in first.rules + second.rules if r.label != "unused"]
        rules = replace(first, rules=tuple(replace(r, weight=r.weight / 2) for r in rules))
        if weight_of(rules, dags[0]):
            return rules, dags[0]


@randomly
def test_written_rules_read_back_the_same(random):
    dag = random_dag(random)
    for rules in random_acceptor(random, dag), random_transducer(random, dag):
        assert reread(rules) == rules


@randomly
def test_horizontal_rules_equal_their_plain_rules_written_out(random):
    dag, spelled, lines = random_dag(random), [], ["[p, q] -> p", "[p, p] -> q", "[q, q] -> q"]
    counts = {"": [1], "?": [0, 1], "*": range(8), "+": range(1, 8)}
    plain = list(lines)
    for state, label in product(STATES, ["A", "*"]):
        slots = [(random.choice(STATES), random.choice([*counts, "*"])) for _ in range(2)]
        weight = random_weight(random)
        lines.append(f"{state} -> {label}({', '.join(map(''.join, slots))}){weight}")
        for taken in product(*(counts[mark] for _, mark in slots)):
            below = ", ".join(s for (s, _), n in zip(slots, taken, strict=True) for _ in range(n))
            spelled += [f"{state} -> {name}({below}){weight}" for name in label.replace("*", "AB")]
    rules = parse_rules("\n".join(["start q", *lines]))
    expected = parse_rules("\n".join(["start q", *plain, *spelled]))

    assert reread(rules) == rules
    assert weight_of(rules, dag) == pytest.approx(weight_of(expected, dag))


@randomly
def test_packed_derivations_are_those_of_the_graph_and_of_no_other(random):
    rules, dag = small_case(random, random.choice([random_acceptor, random_transducer]))
    packed = reread(toolkit.pack_derivations(rules, dag))

    expected = [weight for _, weight in all_outputs(rules, dag)] if rules.is_transducer else None
    assert_membership(packed, dag, expected or list(all_weights(rules, dag)))
    others = random.sample([d for d in SMALL_DAGS.values() if d is not dag], 15)
    assert not any(weight_of(packed, other) for other in others)


@randomly
def test_a_grammar_has_each_derivation_and_its_determinization_each_tree(random):
    rules, dag = accepted_case(random, random_transducer)
    expected = list(all_outputs(rules, dag))
    grammar = toolkit.pack_outputs(rules, dag)
    outputs = list(grammar.outputs())
    distinct = list(toolkit.determinize_grammar(grammar).outputs())

    assert len(outputs) == len(expected)
    assert summed((out, out.weight) for out in outputs) == pytest.approx(summed(expected))
    assert len(distinct) == len(summed(expected))
    assert {str(out): float(out.weight) for out in distinct} == pytest.approx(summed(expected))


@randomly
def test_a_pair_has_the_derivations_that_write_its_tree(random):
    rules, dag = accepted_case(random, random_transducer)
    expected = list(all_outputs(rules, dag))
    text, _ = random.choice(expected)
    found = weigh(pair_forest(rules, dag, toolkit.parse_tree(text or "∅")))

    assert found.derivations == sum(other == text for other, _ in expected)
    assert float(found.weight) == pytest.approx(summed(expected)[text or "∅"])
    with pytest.raises(Rejected):
        pair_forest(rules, dag, toolkit.parse_tree(f"{text} z"))


@randomly
def test_union_adds_weights_and_intersection_multiplies_them(random):
    first, dag = accepted_case(random, random_acceptor, most=4, shared=2)
    second = random_acceptor(random, dag)
    for _ in range(20):
        second = second if weight_of(second, dag) else random_acceptor(random, dag)
    one, other = (sum(all_weights(rules, dag)) for rules in (first, second))

    assert weight_of(reread(toolkit.union(first, second)), dag) == pytest.approx(one + other)
    if other:
        most = max(map(len, dag.incoming()))
        for both in (
            toolkit.intersect(first, second, most),
            toolkit.intersect(first, second, dags=[dag]),
        ):
            assert weight_of(reread(both), dag) == pytest.approx(one * other)


@randomly
def test_transducers_unite_and_are_weighed_by_an_acceptor(random):
    rules, dag = accepted_case(random, random_transducer, most=4, shared=2)
    other, acceptor = random_transducer(random, dag), random_acceptor(random, dag)
    for _ in range(20):
        acceptor = acceptor if weight_of(acceptor, dag) else random_acceptor(random, dag)
    outputs, factor = list(all_outputs(rules, dag)), sum(all_weights(acceptor, dag))

    either = language(reread(toolkit.union(rules, other)), dag)
    assert either == pytest.approx(summed([*outputs, *all_outputs(other, dag)]))
    if factor:
        both = toolkit.intersect(acceptor, rules, max(map(len, dag.incoming())))
        assert language(reread(both), dag) == pytest.approx(
            summed((t, w * factor) for t, w in outputs)
        )


def rewritten(tree_rules, state, items):
    """Every way to rewrite a sequence of trees, by the table that `tree_rules` was written from."""
    if not items:
        return [("", 1)]
    first, *rest = items
    if isinstance(first, Phrase):
        heads = [
            (f"{label}({text})", weight * below)
            for (label, inner), weight in tree_rules[state, "T"]
            for text, below in rewritten(tree_rules, inner, first.children)
        ]
    else:
        heads = tree_rules[state, first]
    tails = rewritten(tree_rules, state, rest)
    return [(f"{a} {b}".strip(), v * w) for (a, v), (b, w) in product(heads, tails)]


@randomly
def test_composition_equals_one_transducer_after_the_other(random):
    rules, dag = accepted_case(random, random_transducer, most=3, shared=2)
    table, lines = {}, ["start u"]
    for state, symbol in product("uv", "abcT"):
        choices = list(product("TU", "uv")) if symbol == "T" else "xy"
        chosen = random.choices(choices, k=random.choice([1, 1, 2]))
        table[state, symbol] = [(choice, random.choice([1, 0.5, 2])) for choice in chosen]
        for choice, weight in table[state, symbol]:
            rule = "T(z*) -> {}({}.z)".format(*choice) if symbol == "T" else f"{symbol} -> {choice}"
            lines.append(f"{state}.{rule} # {weight}")
    then = toolkit.parse_tree_rules("\n".join(lines))
    expected = [
        (text, weight * factor)
        for before, weight in all_outputs(rules, dag)
        for text, factor in rewritten(table, "u", toolkit.parse_tree(before or "∅"))
    ]

    composed = reread(toolkit.compose(rules, then, max(map(len, dag.incoming()))))
    assert weight_of(composed, dag) == pytest.approx(sum(weight for _, weight in expected))
    if len(expected) < 300:
        assert language(composed, dag) == pytest.approx(summed(expected))
        in_turn = toolkit.rewrite(transduce(rules, dag, 300), then, 300).best
        assert {str(output) for output in in_turn} == set(summed(expected))


def found_weights(graphs):
    shapes = [shape_of(toolkit.from_graph(found.graph)) for found in graphs.best]
    assert len(set(shapes)) == len(shapes)
    return {s: float(found.membership.weight) for s, found in zip(shapes, graphs.best, strict=True)}


@settings(max_examples=25)
@randomly
def test_the_best_graphs_are_the_heaviest_of_all_small_graphs(random):
    rules, _ = small_case(random, random.choice([random_acceptor, random_transducer]))
    weights = {shape: w for shape, dag in SMALL_DAGS.items() if (w := weight_of(rules, dag))}
    best = sorted((accept(rules, SMALL_DAGS[shape]).best for shape in weights), reverse=True)

    graphs = toolkit.best_graphs(rules, 1000, most_nodes=3)
    first = toolkit.best_graphs(rules, 3, most_nodes=3, by="best")

    assert graphs.exact
    assert found_weights(graphs) == pytest.approx(weights)
    assert [float(f.membership.best) for f in first.best] == pytest.approx(
        list(map(float, best[:3]))
    )


@settings(max_examples=25)
@randomly
def test_backward_application_finds_every_small_graph_that_writes_the_tree(random):
    rules, dag = small_case(random, random_transducer)
    text = random.choice(list(all_outputs(rules, dag)))[0] or "∅"
    writing = {
        shape: weight
        for shape, other in SMALL_DAGS.items()
        if weight_of(rules, other) and (weight := summed(all_outputs(rules, other)).get(text))
    }

    graphs = toolkit.backward(rules, toolkit.parse_tree(text), 1000, most_nodes=3)

    assert found_weights(graphs) == pytest.approx(writing)


@randomly
def test_expected_counts_are_the_slopes_of_the_log_weight(random):
    rules, dag = accepted_case(random, random_acceptor, most=4, shared=2)
    place = random.randrange(len(rules.rules))
    nudged = list(rules.rules)
    nudged[place] = replace(nudged[place], weight=nudged[place].weight * math.exp(1e-6))
    before, after = (sum(all_weights(r, dag)) for r in (rules, replace(rules, rules=nudged)))

    counted = toolkit.expected_counts(rules, dag)[place]

    assert counted == pytest.approx(math.log(after / before) / 1e-6, abs=1e-4)


@settings(max_examples=30)
@randomly
def test_training_reports_the_true_likelihood_and_never_lowers_it(random):
    rules, dag = accepted_case(random, random_transducer, most=4)
    texts = [text or "∅" for text, _ in random.choices(list(all_outputs(rules, dag)), k=3)]
    trained = toolkit.train(rules, [(dag, toolkit.parse_tree(text)) for text in texts], 4)
    weights = summed(all_outputs(trained.rules, dag))

    assert all(b >= a - 1e-9 for a, b in pairwise(trained.log_likelihoods))
    assert trained.log_likelihoods[-1] == pytest.approx(sum(math.log(weights[t]) for t in texts))


@settings(max_examples=30)
@randomly
def test_an_acceptor_is_trained_against_every_relabelling(random):
    rules, dag = accepted_case(random, random_acceptor, most=3, shared=2)
    relabellings = [
        Dag(
            tuple(replace(node, label=label) for node, label in zip(dag.nodes, labels, strict=True))
        )
        for labels in product(["A", "B", "unused"], repeat=len(dag.nodes))
    ]
    for rivals in None, [relabellings]:
        trained = toolkit.train_acceptor(rules, [dag], rivals, iterations=3)
        whole = sum(weight_of(trained.rules, other) for other in relabellings)

        assert all(b >= a for a, b in pairwise(trained.log_likelihoods))
        share = sum(all_weights(trained.rules, dag)) / whole
        assert trained.log_likelihoods[-1] == pytest.approx(math.log(share), abs=1e-9)


@settings(max_examples=30)
@randomly
def test_a_determinized_acceptor_has_one_derivation_for_each_tree_of_the_language(random):
    lines = ["start q", "q -> p", "p -> B", "q -> A()"][: random.randint(3, 4)]
    for size in range(3):
        for below in combinations_with_replacement("pqr", size):
            lines.append(f"{random.choice('pqr')} -> {random.choice('AB')}({', '.join(below)})")
    rules = parse_rules("\n".join(lines))
    determinized = reread(toolkit.determinize(rules))

    assert toolkit.check_determinism(determinized).bottom_up is None
    for _ in range(20):
        tree = random_dag(random, most=4, shared=0)
        assert weight_of(determinized, tree) == any(all_weights(rules, tree))


@randomly
def test_each_step_of_a_trace_is_a_rule_that_fits_the_states_so_far(random):
    rules, dag = accepted_case(random, random_acceptor)
    found = toolkit.traces(rules, dag, 30)

    weights = sorted(all_weights(rules, dag), reverse=True)[:30]
    assert [float(trace.weight()) for trace in found] == pytest.approx(weights)
    assert len(
        {tuple((s.rule.line, s.node, frozenset(s.edges)) for s in t.steps) for t in found}
    ) == len(found)
    for trace in found:
        bundles = {edge: frozenset([edge]) for edges in dag.incoming() for edge in edges}
        for done, step in enumerate(trace.steps):
            states = trace.states(done)
            taken = {bundles[edge]: states[edge] for edge in step.edges}
            assert sorted(taken.values()) == sorted(step.rule.incoming)
            bundles |= dict.fromkeys(step.edges, frozenset(step.edges))


@randomly
def test_a_diagnosis_blames_the_first_node_that_cannot_be_read(random):
    dag = random_dag(random)
    rules = random_acceptor(random, dag)
    order, incoming = dag.firing_order(), dag.incoming()

    def can_read(nodes):
        fitting = [
            [r for r in rules.rules if (r.label, len(r.outgoing)) == (n.label, len(n.arcs))]
            for n in (dag.nodes[number] for number in nodes)
        ]
        for chosen in product(*fitting):
            fired = dict(zip(nodes, chosen, strict=True))
            arrived = {
                n: [fired[s].outgoing[i] if n else "q" for s, i in incoming[n]] for n in nodes
            }
            if all(ways_to_meet(rules, arrived[n], fired[n].incoming) for n in nodes):
                return True
        return False

    failing = [node for count, node in enumerate(order, 1) if not can_read(order[:count])]
    if failing:
        diagnosis = toolkit.diagnose(rules, dag)
        assert diagnosis.number == failing[0]
        assert {step.node for step in diagnosis.trace.steps} == set(
            order[: order.index(failing[0])]
        )
