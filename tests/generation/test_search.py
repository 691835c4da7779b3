"""The language model and the beam search, against their definitions."""

import math
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tagstudio.generation.english.forms import Form
from tagstudio.generation.english.options import Layout, Option, Slot
from tagstudio.generation.english.units import Kind, Unit
from tagstudio.generation.ngrams import START, LanguageModel, Trigrams
from tagstudio.generation.search import Search, Weights

WORDS = st.lists(st.sampled_from("bcde"), max_size=4).map(tuple)
TEXT = st.lists(WORDS, min_size=1, max_size=8)
OPTIONS = st.tuples(st.integers(0, 2), st.floats(-3, 0), st.just(("key",)), WORDS).map(
    lambda fields: Option(*fields)
)
SLOTS = st.lists(st.lists(OPTIONS, min_size=1, max_size=3), min_size=1, max_size=3)


@given(TEXT, WORDS, st.integers(2, 8))
def test_probabilities_sum_to_one_after_any_words_even_when_pruned(text, before, common):
    model = Trigrams.count(text, common=common)
    context = (START, *before)[-2:]
    total = sum(model.probability(context, word) for word in model.numbers)
    assert total == pytest.approx(1, abs=0.09)  # each is rounded to a twelfth of a nat


def test_a_word_is_likeliest_where_it_was_seen():
    model = Trigrams.count([["the", "owl", "hunts"], ["An", "owl", "sleeps"]] * 3)
    assert model.probability(("a", "owl"), "sleeps") > 3 * model.probability(
        ("the", "owl"), "sleeps"
    )


def expansions(slots, children):
    for chosen in product(*slots):
        ordered = sorted(chosen, key=lambda option: option.zone)
        parts = ([((), 0.0)] if not each.child else children for each in ordered)
        for below in product(*parts):
            pairs = list(zip(ordered, below, strict=True))
            words = tuple(word for option, (more, _) in pairs for word in option.words + more)
            yield words, sum(option.prior + 0.5 + score for option, (_, score) in pairs)


@given(TEXT, SLOTS, SLOTS)
def test_a_wide_beam_finds_the_best_of_all_derivations(text, upper, lower):
    language = LanguageModel(Trigrams.count(text), Trigrams.count(text[:1]))
    weights = Weights(0.7, 1.1, {"context": {"key": 0.5}})
    top, child = (Unit("x", Kind.CONCEPT), Form.SENTENCE), (Unit("y", Kind.CONCEPT), Form.OBJECT)
    upper[0] = [option._replace(child=child) for option in upper[0]]
    rules = {
        goal: [Layout("X", [Slot(options, ("context",)) for options in slots])]
        for goal, slots in ((child, lower), (top, upper))
    }
    best = max(
        score + 0.7 * language.sentence(words) + 1.1 * len(words)
        for words, score in expansions(upper, list(expansions(lower, [])))
    )
    found = Search(weights, language, width=1000, margin=math.inf).run(rules)
    assert found[0].score == pytest.approx(best)
