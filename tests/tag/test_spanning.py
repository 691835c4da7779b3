from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tagstudio.tag.spanning import arc_probabilities, best_trees


def trees(count):
    for heads in product(range(count + 1), repeat=count):
        above = list(heads)
        for _ in range(count):
            above = [head and heads[head - 1] for head in above]
        if heads.count(0) == 1 and not any(above):
            yield heads


def random_scores(count, seed):
    chance = np.random.default_rng(seed)
    scores = (3 * chance.normal(size=(count, count + 1))).astype(np.float32)
    scores[chance.random(scores.shape) < chance.choice([0, 0.3, 0.6])] = -np.inf
    return scores


@given(st.integers(1, 5), st.integers(0, 10_000))
def test_the_best_tree_and_the_marginals_equal_brute_force(count, seed):
    scores = random_scores(count, seed)
    totals = {heads: float(scores[range(count), heads].sum()) for heads in trees(count)}
    found = tuple(best_trees(scores[None])[0])
    if max(totals.values()) == -np.inf:
        assert found == (-1,) * count
        return
    assert totals[found] == pytest.approx(max(totals.values()), abs=1e-4)
    expected = np.zeros(scores.shape)
    for heads, total in totals.items():
        expected[range(count), heads] += np.exp(total)
    expected /= expected[0].sum()
    assert arc_probabilities(scores) == pytest.approx(expected, abs=1e-4)


def test_arcs_may_cross():
    heads = [3, 4, 0, 3]
    scores = np.where(np.arange(5) == np.array(heads)[:, None], 0, -5).astype(np.float32)
    assert best_trees(scores[None])[0].tolist() == heads
