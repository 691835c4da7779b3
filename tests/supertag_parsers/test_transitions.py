"""The transition system and its beam, against every sequence of actions."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tagstudio.plugin.decoding import LABELS
from tagstudio_builtins.arc_eager.beam import Layers, search
from tagstudio_builtins.arc_eager.transitions import (
    ACTIONS,
    ATTACHED,
    ITEMS,
    MEMORY,
    REMEMBERED,
    is_final,
    legal,
    oracle,
    run,
)

FEW = ["SHIFT", "REDUCE", "LEFT:ADJ", "RIGHT:ADJ", "RIGHT:ROOT"]
UNITS = 6


def paths(count, names=FEW, taken=()):
    state, _ = run(count, taken)
    if is_final(state):
        yield list(taken)
        return
    options = [action for action in map(ACTIONS.index, names) if legal(state) >> action & 1]
    assert options, "no configuration is a dead end"
    for action in options:
        yield from paths(count, names, (*taken, action))


def heads_of(count, path):
    return tuple(head for _, head, _ in sorted(run(count, path)[1]))


def network(seed, count):
    def weights(*shape):
        return chance.normal(size=shape).astype(np.float32) / 2

    chance, memory = np.random.default_rng(seed), REMEMBERED * len(LABELS)
    shapes = (memory, UNITS), (UNITS, UNITS), (UNITS,), (UNITS, len(ACTIONS)), (len(ACTIONS),)
    return weights(ITEMS, count + 2, UNITS), Layers(*(weights(*shape) for shape in shapes))


def test_the_oracle_builds_john_really_likes_mary():
    actions = oracle([3, 3, 0, 3], ["0", "ADJ", "ROOT", "1"])
    expected = ["SHIFT", "SHIFT", "LEFT:ADJ", "LEFT:0", "RIGHT:ROOT", "RIGHT:1"]
    assert [ACTIONS[action] for action in actions] == expected


def test_the_memory_holds_the_filled_slots_but_not_the_modifiers():
    state, _ = run(4, oracle([3, 3, 0, 3], ["0", "ADJ", "ROOT", "1"]))
    assert state[MEMORY, 3] == ATTACHED | 1 << LABELS.index("0") | 1 << LABELS.index("1")


@pytest.mark.parametrize("heads", [[3, 4, 0, 3], [0, 0, 2]], ids=["crossing", "two roots"])
def test_the_oracle_refuses_what_no_actions_build(heads):
    assert oracle(heads, ["ADJ" if head else "ROOT" for head in heads]) is None


@pytest.mark.parametrize("count, projective", [(1, 1), (2, 2), (3, 7), (4, 30), (5, 143)])
def test_legal_actions_build_every_projective_tree_and_nothing_else(count, projective):
    trees = {heads_of(count, path) for path in paths(count)}
    assert len(trees) == projective
    for heads in trees:
        assert len(heads) == count and heads.count(0) == 1
        assert heads_of(count, oracle(heads, ["ADJ" if h else "ROOT" for h in heads])) == heads


@settings(max_examples=10)
@given(st.integers(0, 10**6), st.integers(1, 3))
def test_a_beam_wide_enough_ranks_every_path_by_its_probability(seed, count):
    items, layers = network(seed, count)
    every = [search(items, layers, 1, path).scores[-1, 0] for path in paths(count, ACTIONS)]
    found = search(items, layers, len(every))
    assert np.exp(every).sum() == pytest.approx(1, abs=1e-4)
    assert found.scores[-1] == pytest.approx(sorted(every, reverse=True))
    assert search(items, layers, 1, found.path()).scores[-1, 0] == pytest.approx(max(every))


@given(st.integers(0, 10**6), st.integers(1, 30))
def test_whatever_the_weights_the_winner_is_one_tree(seed, count):
    arcs = search(*network(seed, count), 16).winning_arcs()
    assert [dependent for dependent, _, _ in arcs] == list(range(1, count + 1))
    assert oracle([head for _, head, _ in arcs], [LABELS[label] for _, _, label in arcs])
