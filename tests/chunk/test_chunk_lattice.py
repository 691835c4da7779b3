"""Constrained Viterbi, the likelihood and the pooling, against worked examples and brute force."""

from itertools import pairwise, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tagstudio_builtins.chunk.lattice import Lattice, Transitions
from tagstudio_builtins.chunk.levels import Chunk
from tagstudio_builtins.chunk.pooling import Layout, pool, unpool
from tagstudio_builtins.chunk.tagset import Tagset

ONE, TWO = Tagset([("X",)]), Tagset([("X",), ("Y",)])
LEVEL_3 = [Chunk(1, 2, ("X",)), Chunk(2, 4, ("X",))]
seeds = st.integers(0, 10**6)


def chunkings(labels, start, stop):
    if start == stop:
        yield []
        return
    yield from chunkings(labels, start + 1, stop)
    for end, label in product(range(start + 1, stop + 1), labels):
        for rest in chunkings(labels, end, stop):
            yield [Chunk(start, end, label), *rest]


def legal(tagset, earlier, length):
    """Every chunking whose chunks strictly contain each earlier one that they touch."""
    for chunks in chunkings(tagset.labels, 0, length):
        pairs = (({*range(*a[:2])}, {*range(*b[:2])}) for a, b in product(chunks, earlier))
        if all(old < new or old.isdisjoint(new) for new, old in pairs):
            yield tagset.spell(chunks, length)


def solve(earlier, emissions):
    lattice = Lattice(ONE, ONE.spell(earlier, len(emissions)))
    transitions = Transitions(ONE, np.zeros((6, 5), np.float32))
    scores = lattice.scores(np.float32(emissions)[lattice.words], transitions)
    path, best = lattice.best(scores, transitions)
    return prefixes(path), best, lattice.expectations(scores, transitions)[0]


def prefixes(path):
    return "".join(ONE.name(tag)[0] for tag in path)


def random_level(seed):
    chance = np.random.default_rng(seed)
    length = int(chance.integers(1, 7))
    cuts = [0, *np.flatnonzero(chance.random(length - 1) < 0.5) + 1, length]
    earlier = [Chunk(a, b, ("Y",)) for a, b in pairwise(cuts) if chance.random() < 0.6]
    lattice = Lattice(TWO, TWO.spell(earlier, length))
    emissions = np.zeros((length, TWO.size), np.float32)
    emissions[lattice.words] = chance.normal(0, 2, (len(lattice.words), TWO.size))
    moves = chance.normal(0, 2, (TWO.size + 1, TWO.size)).astype(np.float32)
    paths = np.array(list(legal(TWO, earlier, length)))
    before = np.c_[np.full(len(paths), TWO.size), paths[:, :-1]]
    totals = (emissions[np.arange(length), paths] + moves[before, paths]).sum(1)
    return lattice, emissions[lattice.words], Transitions(TWO, moves), paths, before, totals


@pytest.mark.parametrize(("length", "count"), [(1, 2), (2, 5), (3, 13), (4, 34)])
def test_the_number_of_paths_without_history(length, count):
    assert np.exp(solve([], np.zeros((length, 5)))[2]) == pytest.approx(count)


def test_history_leaves_six_paths():
    def wins(path):
        emissions = [[ONE.name(tag)[0] == prefix for tag in range(5)] for prefix in path]
        return solve(LEVEL_3, emissions)[1] == 4

    found = {"".join(path) for path in product("OBIES", repeat=4) if wins(path)}

    assert found == {"OOOO", "OBIE", "BIIE", "BEOO", "SOOO", "SBIE"}


def test_the_worked_example():
    given_scores = [{"B": 1}, {"S": 3, "I": 1}, {"B": 2, "I": 1}, {"E": 2}]
    emissions = [[word.get(ONE.name(tag)[0], 0) for tag in range(5)] for word in given_scores]

    path, *totals = solve([], emissions)
    assert path in ("OSBE", "SSBE")
    assert totals == pytest.approx([7, 7.950783], abs=1e-6)
    assert solve(LEVEL_3, emissions) == ("BIIE", 5, pytest.approx(5.264256, abs=1e-6))


@given(seeds)
def test_viterbi_finds_the_best_legal_path(seed):
    lattice, emissions, transitions, paths, _, totals = random_level(seed)

    path, best = lattice.best(lattice.scores(emissions, transitions), transitions)

    assert best == pytest.approx(totals.max(), abs=1e-4)
    assert list(path) == list(paths[totals.argmax(), lattice.words])


@given(seeds)
def test_the_loss_and_its_gradients_are_those_of_all_legal_paths(seed):
    lattice, emissions, transitions, paths, before, totals = random_level(seed)
    gold, log_z = seed % len(paths), np.logaddexp.reduce(totals)
    excess = np.exp(totals - log_z) - (np.arange(len(paths)) == gold)
    by_word, by_move = np.zeros((paths.shape[1], TWO.size)), np.zeros(transitions.scores.shape)
    np.add.at(by_word, (np.arange(paths.shape[1]), paths), excess[:, None])
    np.add.at(by_move, (before, paths), excess[:, None])

    loss, *gradients = lattice.loss(emissions, transitions, paths[gold, lattice.words])

    assert loss == pytest.approx(log_z - totals[gold], abs=1e-4)
    assert gradients[0] == pytest.approx(by_word[lattice.words], abs=1e-4)
    assert gradients[1] == pytest.approx(by_move, abs=1e-4)


def test_levels_laid_end_to_end_do_not_meet():
    levels = [random_level(seed) for seed in range(5)]
    transitions, golds = levels[0][2], [one[3][-1, one[0].words] for one in levels]
    histories = [one[0].history for one in levels]
    joined = Lattice(TWO, np.concatenate(histories), np.cumsum([0, *map(len, histories)]))

    loss, *_ = joined.loss(np.vstack([one[1] for one in levels]), transitions, np.hstack(golds))

    each = [
        one[0].loss(one[1], transitions, gold)[0] for one, gold in zip(levels, golds, strict=True)
    ]
    assert loss == pytest.approx(sum(each), abs=1e-4)


def layout_of(lengths, history, places):
    bounds = np.cumsum([0, *lengths])
    return Layout(bounds, bounds[:-1].copy(), history, places, np.arange(bounds[-1]), bounds, 99)


def test_pooling_adds_the_clipped_distance_before_the_maximum():
    units, distances = np.float32([[1], [3], [2]]), np.float32([[[-2]], [[0]], [[-0.5]]])
    layout = layout_of([3], np.zeros(3, np.int16), np.arange(3))

    pooled, winners = pool(units, np.zeros((2, 1, 1), np.float32), distances, layout)

    assert (list(pooled.flat), list(winners.flat)) == ([2.5, 3, 2], [1, 1, 2])


@given(seeds, st.lists(st.integers(1, 6), min_size=1, max_size=3))
def test_pooling_sees_one_sentence_and_no_padding(seed, lengths):
    chance, words = np.random.default_rng(seed), sum(lengths)
    inputs = [np.float32(chance.normal(-3, 1, s)) for s in ((words, 4), (4, 3, 4), (5, 3, 4))]
    history, places = np.int16(chance.integers(0, 3, words)), chance.integers(0, 2, words).cumsum()
    layout, (units, marks, distances) = layout_of(lengths, history, places), inputs

    pooled, winners = pool(*inputs, layout)

    for start, stop in pairwise(layout.bounds):
        padded = [3, *history[start:stop], 3]
        for i in range(start, stop):
            seen = [
                units[j]
                + marks[padded[j - start : j - start + 3], range(3)].sum(0)
                + distances[np.clip(j - i, -2, 2) + 2, np.clip(places[j] - places[i], -1, 1) + 1]
                for j in range(start, stop)
            ]
            assert pooled[i] == pytest.approx(np.max(seen, 0), abs=1e-4)
            assert list(winners[i]) == list(np.argmax(seen, 0))
    # With its winners fixed the pooling is linear, so its gradients must account for all of it.
    weights, gradients = np.float32(chance.normal(size=pooled.shape)), [0 * one for one in inputs]
    unpool(weights, winners, layout, *gradients)
    total = sum((gradient * one).sum() for gradient, one in zip(gradients, inputs, strict=True))
    assert total == pytest.approx((weights * pooled).sum(), abs=1e-3)
