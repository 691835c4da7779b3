import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from tagstudio.tag.pruning import likeliest


@given(st.integers(0, 1000), st.integers(1, 200), st.integers(1, 9), st.floats(-3, 3))
def test_pruning_keeps_what_sorting_would(seed, width, most, floor):
    scores = np.random.default_rng(seed).normal(size=(3, width)).astype(np.float32)
    floors = np.full(3, floor, np.float32)
    expected = [
        word * width + tag
        for word, row in enumerate(scores)
        for tag in sorted(np.argsort(-row)[:most])
        if row[tag] > floors[word]
    ]
    assert likeliest(scores, floors, most).tolist() == expected
