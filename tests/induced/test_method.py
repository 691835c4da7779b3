"""Olney's worked examples, and the searches against brute force."""

import random
from collections import Counter
from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from tagstudio.plugin.dependencies import contractions
from tagstudio_builtins.induced.corpus import Corpus
from tagstudio_builtins.induced.decomposition import count_contexts, embedded, induce_space
from tagstudio_builtins.induced.experiment import arcs_right, random_heads, sign_test
from tagstudio_builtins.induced.search import best_heads, bracketed, lifted, untied
from tagstudio_builtins.induced.settings import Settings
from tagstudio_builtins.induced.spaces import Pairs, Space, unit_rows

CORPUS = Corpus.of([["now", "the", "boy", "walks", "home"], ["a", "boy", "likes", "a", "girl"]])
WHOLE = Settings(min_count=1)
THE_BOY_SLEEPS = Pairs(
    None,
    None,
    np.array([[0, 0.02, 0.1], [0, 0, 0.3], [0, 0, 0]]),
    np.array([[0, 0.34, 1.0], [0, 0, 1.0], [0, 0, 0]]),
)


def ignore(share):
    pass


def total(weights, heads):
    return sum(weights[word, head] for word, head in enumerate(heads))


def ancestors(heads, word):
    found = []
    while word and len(found) <= len(heads):
        found.append(word := heads[word - 1])
    return found


def is_projective(heads):
    arcs = sorted(sorted(arc) for arc in enumerate(heads, 1))
    return not any(a < c < b < d for (a, b), (c, d) in combinations(arcs, 2))


def trees(count):
    for heads in product(range(count + 1), repeat=count):
        if heads.count(0) == 1 and all(0 in ancestors(heads, n) for n in range(1, count + 1)):
            yield list(heads)


TREES = {count: list(trees(count)) for count in range(1, 6)}
graphs = st.builds(
    lambda count, seed: np.random.default_rng(seed).random((count, count + 1)).round(1),
    st.integers(1, 5),
    st.integers(0, 10_000),
)


@pytest.mark.parametrize("projective", [False, True])
def test_the_boy_sleeps(projective):
    weights = THE_BOY_SLEEPS.weights(has_prior=False)
    assert weights[:, 0] == pytest.approx([0.306667] * 3, abs=1e-6)
    assert (heads := best_heads(weights, projective)) == [3, 3, 0]
    assert total(weights, heads) == pytest.approx(2.306667)
    assert arcs_right([2, 3, 0], heads)[0] == 2

    weights = THE_BOY_SLEEPS.weights(has_prior=True)
    assert (heads := best_heads(weights, projective)) == [2, 3, 0]
    assert total(weights, heads) == pytest.approx(1.646667)


def test_the_root_enters_the_cycle_of_the_and_sleeps():
    weights = THE_BOY_SLEEPS.weights(has_prior=False)
    weights[:, 0], weights[0, 3], weights[2, 1] = 0.306, 0.6, 0.4
    greedy, [cycle] = contractions(untied(weights))
    assert (greedy, cycle.words, cycle.heads) == ([3, 3, 1], [1, 3], [3, 3, 0])
    assert cycle.entering == pytest.approx({(0, 3): 0.906, (2, 3): 0.9})
    assert total(weights, cycle.heads) == pytest.approx(1.906)


@pytest.mark.parametrize(
    ("context", "one", "other", "cosine"),
    [
        ("global", "the", "a", 0),
        ("global", "boy", "a", 0.707107),
        ("local", "the", "a", 0.353553),
        ("local", "the boy", "the", 0.5),
        ("local", "the boy", "boy", 0.353553),
    ],
)
def test_cosines_of_raw_counts_at_full_rank(context, one, other, cosine):
    size, bigrams, counts = count_contexts(CORPUS, context, WHOLE)
    words = CORPUS.words
    rows = [*words, *(f"{words[key // size]} {words[key % size]}" for key in bigrams)]
    vectors = dict(zip(rows, embedded(counts, 100, ignore), strict=True))
    assert vectors[one] @ vectors[other] == pytest.approx(cosine, abs=1e-6)


def test_a_truncated_space_has_the_cosines_of_the_full_decomposition():
    counts = np.random.default_rng(0).poisson(0.3, (60, 40)).astype(np.float32)
    left, strengths, _ = np.linalg.svd(counts)
    wanted = unit_rows(left[:, :5] * strengths[:5])
    found = embedded(sparse.csr_array(counts), 5, ignore)
    assert found @ found.T == pytest.approx(wanted @ wanted.T, abs=0.01)


def test_a_stored_space_gives_distant_pairs_their_substitutes_and_unseen_pairs_nothing():
    made = induce_space(CORPUS, "local", WHOLE, ignore)
    space = Space.of(made.words, made.arrays("local"), "local")
    pairs = space.pairs(["The", "unheard", "boy"])
    assert np.argwhere(pairs.substitutes).tolist() == [[0, 2]]
    assert space.words[pairs.substitutes[0, 2]] == "the"
    assert (pairs.fits[0, 2], pairs.first[0, 2]) == pytest.approx((0.5, 1), abs=0.01)
    assert space.neighbours("the")[0] == ("a", pytest.approx(0.353553, abs=0.01))
    assert space.neighbours("unheard") == []


@given(graphs, st.booleans())
def test_the_search_finds_the_best_tree(weights, projective):
    allowed = [heads for heads in TREES[len(weights)] if is_projective(heads) or not projective]
    assert (found := best_heads(weights, projective)) in allowed
    assert total(weights, found) == pytest.approx(max(total(weights, heads) for heads in allowed))


@given(graphs)
def test_the_contractions_end_in_the_best_tree_and_score_the_arcs_that_they_keep(weights):
    heads, cycles = contractions(untied(weights))
    for cycle in cycles:
        heads = cycle.heads
        [arc] = [(head, word) for head, word in cycle.entering if heads[word - 1] == head]
        kept = sum(weights[word - 1, heads[word - 1]] for word in cycle.words)
        assert cycle.entering[arc] == pytest.approx(kept, abs=1e-5)
    assert heads == best_heads(weights, is_projective=False)


@pytest.mark.parametrize("projective", [False, True])
def test_ties_go_to_short_arcs_and_heads_on_the_left(projective):
    assert best_heads(np.zeros((4, 5)), projective) == [0, 1, 2, 3]


def test_only_crossing_arcs_are_lifted_and_only_to_ancestors():
    for heads in TREES[5]:
        found = lifted(heads)
        assert is_projective(found) and (found == heads) == is_projective(heads)
        assert all(head in ancestors(heads, word) for word, head in enumerate(found, 1))


def test_each_head_is_bracketed_with_its_descendants():
    tree = bracketed(["the", "boy", "sleeps"], [2, 3, 0])
    assert str(tree) == "(XP (XP (W the) (X boy)) (X sleeps))"


def test_a_long_chain_is_not_nested_too_deeply_to_store():
    tree = bracketed(words := [str(word) for word in range(400)], list(range(400)))
    assert list(tree.words) == words and max(len(at) for at, _ in tree.walk()) == 100


def test_the_random_baseline_draws_every_tree_equally_often():
    chance = random.Random(0)
    drawn = Counter(tuple(random_heads(3, chance)) for _ in range(4500))
    assert sorted(map(list, drawn)) == TREES[3]
    assert all(430 < count < 570 for count in drawn.values())


def test_a_reversed_arc_counts_only_as_undirected():
    assert arcs_right([2, 3, 0], [0, 1, 2]) == (0, 2)


def test_the_sign_test_is_two_sided_and_drops_ties():
    assert sign_test(np.array([2] * 9 + [0, 1]), np.ones(11)) == pytest.approx((9, 1, 22 / 1024))
    assert sign_test(np.ones(3), np.ones(3)) == (0, 0, 1)
