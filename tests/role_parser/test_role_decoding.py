from itertools import pairwise, product

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from tagstudio.plugin import Dependencies, Row
from tagstudio_builtins.amr.words import parsed_words
from tagstudio_builtins.roles.features import candidates, senses_of
from tagstudio_builtins.roles.parser import best_labels
from tagstudio_builtins.roles.rolesets import Rolesets
from tagstudio_builtins.roles.spans import KINDS, best_spans, edges, extents

OWLS = "The/DET/2/det owls/NOUN/3/nsubj try/VERB/0/root to/PART/5/mark give/VERB/3/xcomp"
OWLS += " up/ADP/5/compound:prt fat/ADJ/8/amod mice/NOUN/5/obj ./PUNCT/3/punct"


def parsed(text):
    cells = enumerate((word.split("/") for word in text.split()), 1)
    rows = (Row(str(n), form, form, tag, "_", "_", *arc) for n, (form, tag, *arc) in cells)
    return parsed_words(Dependencies(tuple(rows)))


def test_a_controlled_verb_finds_its_subject_by_way_of_its_head():
    near = {word.form: path for word, path in candidates(parsed(OWLS)[4])}
    assert near["owls"] == ("↑xcomp", "↓nsubj")
    assert near.keys() == {"give", "to", "up", "mice", "try", "owls"}


def test_a_phrasal_sense_is_offered_only_with_its_particle():
    aliases = {"give.01": "give/v", "give_up.07": "give up/v", "give_in.09": "give in/v"}
    rolesets = Rolesets({name: ("", "give", [alias], {}) for name, alias in aliases.items()})
    assert senses_of(parsed(OWLS)[4], rolesets).keys() == {"give.01", "give_up.07"}


def test_a_span_holds_its_head_and_stops_short_of_its_predicate():
    words = parsed(OWLS)
    starts, ends = edges(words[7], 4, extents(words))[:, :, 0].T
    assert (np.flatnonzero(starts).tolist(), np.flatnonzero(ends).tolist()) == ([5, 6, 7], [7, 8])
    assert starts[6] == KINDS["amod"]


def test_a_numbered_role_is_given_once_and_a_modifier_any_number_of_times():
    labels = ["", "ARG0", "ARG1", "ARGM-TMP"]
    chances = [[0, 0.55, 0.45, 0], [0.1, 0.9, 0, 0], [0, 0, 0, 1], [0, 0, 0, 1], [0.8, 0, 0, 0.2]]
    assert best_labels(np.array(chances), labels) == {
        0: "ARG1",
        1: "ARG0",
        2: "ARGM-TMP",
        3: "ARGM-TMP",
    }


@given(st.sets(st.integers(0, 6), min_size=1, max_size=3), st.integers(0, 999))
def test_spans_are_the_best_of_all_that_do_not_overlap(heads, seed):
    heads = sorted(heads)
    scores = np.random.default_rng(seed).normal(size=(len(heads), 2, 7))
    for own, head in zip(scores, heads, strict=True):
        own[0, head + 1 :] = own[1, :head] = -np.inf
    ways = product(*(product(range(head + 1), range(head, 7)) for head in heads))
    apart = (way for way in ways if all(one[1] < other[0] for one, other in pairwise(way)))

    def total(way):
        return sum(scores[n, 0, first] + scores[n, 1, last] for n, (first, last) in enumerate(way))

    assert best_spans(heads, scores) == list(max(apart, key=total))
