"""The decoder against brute force, which tries every choice and asks `replay` about each."""

from functools import cache
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tagstudio.model.derivation import Attachment, Derivation, Entry
from tagstudio.model.errors import InvalidDerivation, TagStudioError
from tagstudio.model.supertag import Supertag
from tagstudio.model.syntax import Pin, PinConflict
from tagstudio.tag import place, replay
from tagstudio.tag.automata import LABELS, Grammar
from tagstudio.tag.decoder import Scores, decode

NOUN, TRANSITIVE, INTRANSITIVE = "NP(N◇)", "S(NP0↓ VP(V◇ NP1↓))", "S(NP0↓ VP(V◇))"
ON_VERB, ON_NOUN = "VP(VP* PP(IN◇ NP1↓))", "NP(NP* PP(IN◇ NP1↓))"
SUPERTAGS = [
    *(NOUN, TRANSITIVE, INTRANSITIVE, ON_VERB, ON_NOUN, "tCO", "NP(D◇ NP*)", "S(S* Punct◇)"),
    *("S(NP0(ε) VP(V◇ PP(IN◆ NP1↓)))", "VP(VP* ADVP(Ad◇))", "NP(NP* CC◇ NP1↓)", "NP(NP* N◇)"),
]


def derivation_of(tags, heads):
    entries = (
        Entry("w", "X", Supertag(tag), Attachment(head, ""))
        for tag, head in zip(tags, heads, strict=True)
    )
    return Derivation(tuple(entries))


@cache
def trees(count):
    every = product(range(count + 1), repeat=count)
    rooted = (derivation_of([NOUN] * count, heads) for heads in every if heads.count(0) == 1)
    return [
        tree.heads
        for tree in rooted
        if all(not tree.heads[list(tree.ancestry(t))[-1] - 1] for t in range(1, count + 1))
    ]


def valid_derivations(candidates):
    for tags, heads in product(product(*candidates), trees(len(candidates))):
        try:
            derivation = place(derivation_of(tags, heads))
            replay(derivation)
        except InvalidDerivation:
            continue
        yield list(zip(tags, heads, derivation.labels, strict=True))


def total(scores, choices):
    return sum(
        scores.supertags[word, SUPERTAGS.index(tag)] + scores.arcs[word, head, LABELS.index(label)]
        for word, (tag, head, label, *_) in enumerate(choices)
    )


@st.composite
def problems(draw):
    others = st.lists(st.sampled_from(SUPERTAGS[1:]), min_size=1, max_size=2, unique=True)
    candidates = [[NOUN, *tags] for tags in draw(st.lists(others, min_size=1, max_size=4))]
    count, chance = len(candidates), np.random.default_rng(draw(st.integers(0, 999)))
    supertags = np.full((count, len(SUPERTAGS)), -np.inf)
    for word, tags in enumerate(candidates):
        supertags[word, list(map(SUPERTAGS.index, tags))] = -3 * chance.random(len(tags))
    arcs = -3 * chance.random((count, count + 1, len(LABELS)))
    return Scores(["w"] * count, Grammar(SUPERTAGS), supertags, arcs), candidates


@settings(max_examples=80)
@given(problems(), st.data())
def test_the_best_derivation_equals_brute_force_with_and_without_pins(problem, data):
    scores, candidates = problem
    valid = list(valid_derivations(candidates))
    found = decode(scores)
    if not valid:
        assert found is None
        return
    assert [c[:3] for c in found] in valid
    assert total(scores, found) == pytest.approx(max(total(scores, v) for v in valid), abs=1e-4)

    token = data.draw(st.integers(1, len(candidates)))
    tag = data.draw(st.none() | st.sampled_from(candidates[token - 1]))
    head = data.draw(st.none() | st.integers(0, len(candidates)))
    honouring = [
        v for v in valid if tag in (None, v[token - 1][0]) and head in (None, v[token - 1][1])
    ]
    if honouring:
        found = decode(scores, [Pin(token, tag, head)])
        assert [c[:3] for c in found] in honouring
        assert total(scores, found) == pytest.approx(
            max(total(scores, v) for v in honouring), abs=1e-4
        )
    else:
        with pytest.raises(PinConflict):
            decode(scores, [Pin(token, tag, head)])


@settings(max_examples=40)
@given(problems(), st.data())
def test_a_minimal_repair_makes_the_fewest_changes(problem, data):
    scores, candidates = problem
    tags = [data.draw(st.sampled_from(choices)) for choices in candidates]
    heads = data.draw(st.sampled_from(trees(len(candidates))))

    def changes(choices):
        return sum((c[0] != t) + (c[1] != h) for c, t, h in zip(choices, tags, heads, strict=True))

    found = decode(scores, near=derivation_of(tags, heads))
    fewest = min(map(changes, valid_derivations(candidates)), default=None)
    assert (found and changes(found)) == fewest


@pytest.fixture
def binoculars():
    supertags, arcs = np.zeros((5, len(SUPERTAGS))), np.zeros((5, 6, len(LABELS)))
    supertags[[0, 2, 4], 0] = 1
    supertags[1, 1:3], supertags[3, 3:5] = (0.6, 0.4), (0.3, 0.7)
    arcs[[0, 1, 2, 4], [2, 0, 2, 4]] = 1
    arcs[3, 2], arcs[3, 3] = 0.8, 0.2
    with np.errstate(divide="ignore"):
        words = ["John", "saw", "Mary", "with", "binoculars"]
        return Scores(words, Grammar(SUPERTAGS), np.log(supertags), np.log(arcs))


def test_independent_maxima_give_way_to_a_valid_derivation(binoculars):
    assert np.exp(total(binoculars, decode(binoculars))) == pytest.approx(0.144)
    assert np.exp(total(binoculars, decode(binoculars, [Pin(4, ON_NOUN)]))) == pytest.approx(0.084)


def test_a_pin_may_use_a_supertag_that_the_model_lacks(binoculars):
    assert decode(binoculars, [Pin(4, "S(S* ADVP(IN◇ NP1↓))")])[3][:3] == (
        "S(S* ADVP(IN◇ NP1↓))",
        2,
        "ADJ",
    )


def test_a_conflict_names_only_the_pins_that_cause_it(binoculars):
    pins = [Pin(1, head=2), Pin(3, head=2, label="1"), Pin(4, ON_VERB), Pin(4, head=3)]
    with pytest.raises(PinConflict, match="“with”") as conflict:
        decode(binoculars, pins)
    assert conflict.value.pins == tuple(pins[2:])


@pytest.mark.parametrize("pin", [Pin(6), Pin(1, head=9), Pin(1, label="nsubj"), Pin(1, "NP(N")])
def test_a_senseless_pin_is_refused_in_words(binoculars, pin):
    with pytest.raises(TagStudioError, match=r"no token|not an arc label|not a supertag"):
        decode(binoculars, [pin])
