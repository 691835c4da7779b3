import random
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tagstudio.amr.nesting import nested
from tagstudio.analysis.smatch import count_triples, match_graphs, smatch, triples_of
from tagstudio.formats.graphs import parse_graph
from tagstudio.model.graph import Edge, Instance

WANT = parse_graph("(w / want-01 :ARG0 (b / boy) :ARG1 (g / go-02 :ARG0 b))")


def random_graph(chance, size, concepts="ab", roles=(":ARG0", ":ARG1", ":ARG0-of", ":mod")):
    """Few labels make many ties. Loops, repeats and loose pieces all occur."""
    names = [f"v{n}" for n in range(size)]
    edges = [
        Edge(chance.choice(names), chance.choice(roles), chance.choice([*names, "-"]))
        for _ in range(chance.randint(0, 2 * size))
    ]
    return nested([Instance(name, chance.choice(concepts)) for name in names], edges)


def brute_force(gold, system):
    ours, theirs = triples_of(gold), set(triples_of(system))
    places = [*system.concepts, *[None] * (len(gold.instances) - len(system.instances))]
    mappings = (
        dict(zip(gold.concepts, chosen, strict=True))
        for chosen in permutations(places, len(gold.instances))
    )
    return max(sum((m[s], r, m.get(v, v)) in theirs for s, r, v in ours) for m in mappings)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.integers(), st.integers(1, 6), st.integers(1, 6))
def test_the_mapping_is_the_best_there_is(seed, ours, theirs):
    chance = random.Random(seed)
    gold, system = random_graph(chance, ours), random_graph(chance, theirs)
    match = match_graphs(gold, system)
    assert match.matched == count_triples(gold, system)[0] == brute_force(gold, system)
    assert match.proven and match.f1 <= 100
    assert len(set(match.mapping.values())) == len(match.mapping)


@pytest.mark.parametrize("size", [1, 10, 40])
def test_a_graph_scores_100_against_itself_however_it_is_written(size):
    chance = random.Random(size)
    graph = random_graph(chance, size, "abcd")
    top, *others = graph.instances
    shuffled = nested(
        [top, *chance.sample(others, size - 1)], chance.sample(graph.edges, len(graph.edges))
    )
    assert smatch([(graph, graph)]) == smatch([(graph, shuffled)]) == 100


def test_the_mapping_names_what_differs():
    system = parse_graph("(x / want-01 :ARG0 (y / girl) :ARG1 (z / go-02))")
    match = match_graphs(WANT, system)
    assert match.mapping == {"w": "x", "b": "y", "g": "z"}
    assert match.missing == {("b", "/", "boy"), ("g", ":arg0", "b")}
    assert match.extra == {("y", "/", "girl")}


@pytest.mark.parametrize(
    ("gold", "system", "counts"),
    [
        ("(a / see :ARG0 (b / boy))", "(b / boy :ARG0-of (a / see))", (3, 4, 4)),
        ("(a / car :mod (b / red))", "(a / car :domain-of (b / red))", (4, 4, 4)),
        ('(n / name :op1 "Ann"~e.1)', "(n / Name :op1 ann)", (3, 3, 3)),
        ("(a / go :polarity - :polarity -)", "(a / go :polarity -)", (3, 3, 3)),
        ("(c / chapter :mod 7)", "(c / chapter :mod 8)", (2, 3, 3)),
        ("(a / cat)", "(a / dog)", (1, 2, 2)),
    ],
)
def test_the_convention(gold, system, counts):
    assert count_triples(parse_graph(gold), parse_graph(system)) == counts


def test_a_missing_graph_counts_as_wrong():
    assert smatch([(WANT, WANT), (WANT, None)]) == pytest.approx(200 * 7 / 21)
