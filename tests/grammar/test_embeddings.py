from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tagstudio.analysis.embeddings import Embeddings, Plot
from tagstudio.drawing import estimate_width
from tagstudio.drawing.embeddings import Frame, plot_scene
from tagstudio.drawing.scene import Text
from tagstudio.model.catalogue import NamedTree
from tagstudio.model.supertag import read_supertag
from tagstudio.tag.transformations import related_pairs

TRANSITIVE = "S(NP0↓ VP(V◇ NP1↓))"
PAIRS = {
    "subject relative": (TRANSITIVE, "NP(NP* SBAR(WHNP0↓ S(NP0(ε) VP(V◇ NP1↓))))"),
    "object relative": (TRANSITIVE, "NP(NP* SBAR(WHNP1↓ S(NP0↓ VP(V◇ NP1(ε)))))"),
    "subject wh": (TRANSITIVE, "SBAR(WHNP0↓ S(NP0(ε) VP(V◇ NP1↓)))"),
    "object wh": (TRANSITIVE, "SBAR(WHNP1↓ S(NP0↓ VP(V◇ NP1(ε))))"),
    "transitive": ("S(NP0↓ VP(V◇))", TRANSITIVE),
    "passive with by": (TRANSITIVE, "S(NP1↓ VP(V◇ NP1(ε) PP(IN◆ NP0↓)))"),
    "passive": (TRANSITIVE, "S(NP1↓ VP(V◇ NP1(ε)))"),
    "infinitive": (TRANSITIVE, "S(NP0(ε) VP(V◇ NP1↓))"),
    "dative shift": ("S(NP0↓ VP(V◇ NP1↓ PP(TO◆ NP2↓)))", "S(NP0↓ VP(V◇ NP2↓ NP1↓))"),
}
GRAMMAR = [
    read_supertag(f"{before}S({subject} VP(V◇{rest})){after}")
    for before, after in (("", ""), ("VP(VP* ", ")"))
    for subject in ("NP0↓", "NP0(ε)")
    for rest in ("", " NP1↓", " S1↓")
]


def test_each_transformation_relates_its_pair_and_nothing_else():
    trees = [read_supertag(tree) for pair in PAIRS.values() for tree in pair]
    assert related_pairs(trees) == {name: [pair] for name, pair in PAIRS.items()}


@pytest.mark.parametrize(
    "trees",
    [
        ["S(NP0↓ VP(V◇))", "S(NP0(ε) VP(V◇ NP1↓))"],
        [TRANSITIVE, "NP(NP* SBAR(WHNP1↓ S(NP1(ε) VP(V◇ NP1(ε)))))"],
        ["S(NP0↓ VP(ADJP(A◇)))", "S(NP0↓ VP(ADJP(A◇) NP1↓))", "tCO", "t27", "V◇"],
    ],
)
def test_trees_that_differ_in_anything_more_are_no_pair(trees):
    assert not any(related_pairs(map(read_supertag, trees)).values())


def test_a_tree_is_paired_with_its_commonest_partner_only():
    to, shifted = map(read_supertag, PAIRS["dative shift"])
    rarer = read_supertag(to.replace("TO", "IN"))
    assert related_pairs([to, shifted, rarer])["dative shift"] == [(to, shifted)]


@given(st.integers(0, 2**32), st.integers(6, 12))
def test_the_scores_are_those_of_ranking_each_equation_in_turn(seed, commonest):
    vectors = np.random.default_rng(seed).normal(size=(len(GRAMMAR), 5))
    unit = dict(zip(GRAMMAR[:commonest], (v / np.linalg.norm(v) for v in vectors), strict=False))
    including, excluding = [], []
    for pairs in related_pairs(unit).values():
        for (a, a2), (b, b2) in permutations(pairs, 2):
            order = sorted(unit, key=lambda tag: -unit[tag] @ (unit[a] - unit[a2] + unit[b2]))
            including.append(order.index(b) + 1)
            excluding.append([tag for tag in order if tag not in (a, a2, b2)].index(b) + 1)

    total = Embeddings(GRAMMAR, vectors).analogy_test(commonest).total

    assert total.equations == len(including)
    for ranking, ranks in ((total.including, including), (total.excluding, excluding)):
        assert ranking.mean_rank == pytest.approx(np.mean(ranks))
        assert ranking.accuracy == pytest.approx(100 * ranks.count(1) / len(ranks))


def test_vectors_that_are_all_alike_solve_nothing():
    total = Embeddings(GRAMMAR, np.ones((len(GRAMMAR), 3))).analogy_test().total
    assert (total.including.accuracy, total.including.mean_rank) == (0, len(GRAMMAR))


def test_the_plot_is_the_first_two_singular_directions():
    vectors = np.random.default_rng(0).normal(size=(len(GRAMMAR), 6))
    unit = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    left, lengths, _ = np.linalg.svd(unit - unit.mean(axis=0))

    points, shares = Embeddings(GRAMMAR, vectors).projection()

    assert np.abs(points) == pytest.approx(np.abs(left[:, :2] * lengths[:2]), abs=1e-4)
    assert shares == pytest.approx(lengths[:2] ** 2 / (lengths**2).sum(), abs=1e-4)


def test_properties_carry_an_object_from_one_clause_to_another():
    table = Embeddings.of_properties(GRAMMAR)
    (answer,) = table.analogy(TRANSITIVE, "S(NP0↓ VP(V◇))", "S(NP0(ε) VP(V◇))", count=1)
    assert answer.supertag == "S(NP0(ε) VP(V◇ NP1↓))"


def test_no_name_in_the_plot_touches_an_arrow():
    points = np.random.default_rng(0).random((40, 2), np.float32)
    trees = [NamedTree(f"#{row}", read_supertag(TRANSITIVE)) for row in range(40)]
    plot = Plot("", "", trees, points, (0.5, 0.5), [(row, row + 20) for row in range(20)])
    shapes, places = plot_scene(plot, estimate_width).shapes, Frame().places(plot)
    names = [each.box for each in shapes if isinstance(each, Text) and each.text.startswith("#")]
    arrows = np.linspace(places[:20], places[20:], 200).reshape(-1, 2).tolist()
    assert len(names) > 20
    assert not any(box.holds(point) for box in names for point in arrows)
