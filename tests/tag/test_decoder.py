"""The decoder against brute force, which tries every choice and asks `replay` about each."""

from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import product

import numpy as np
import pytest
from hypothesis import Phase, assume, given, settings
from hypothesis import strategies as st

from tagstudio.model.derivation import Attachment, Derivation, Entry
from tagstudio.model.errors import InvalidDerivation, TagStudioError
from tagstudio.model.supertag import Supertag
from tagstudio.model.syntax import Bracket, Pin, PinConflict
from tagstudio.tag import Placement, place, replay
from tagstudio.tag.arranging import arrange
from tagstudio.tag.automata import LABELS, Grammar
from tagstudio.tag.decoder import Scores, decode
from tagstudio.tag.explaining import explain
from tagstudio.tag.memory import Memory
from tagstudio.tag.pins import brackets_of, conflict_among, honoured_brackets
from tagstudio.tag.weighing import Distribution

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


@settings(max_examples=50)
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


@settings(max_examples=20)
@given(problems(), st.integers(0, 999))
def test_scores_for_pairs_of_supertags_equal_brute_force(problem, seed):
    scores, candidates = problem
    size = len(SUPERTAGS)
    losses = -np.random.default_rng(seed).exponential(size=(size, size + 1)).astype(np.float32)
    paired = replace(scores, pairing=lambda _, tags: losses[np.ix_(tags, [*tags, -1])])

    def worth(choices):
        tags = [-1, *(SUPERTAGS.index(choice[0]) for choice in choices)]
        pairs = (losses[tags[token], tags[choice[1]]] for token, choice in enumerate(choices, 1))
        return total(scores, choices) + sum(pairs)

    every = [worth(choices) for choices in valid_derivations(candidates)]
    assume(every)
    assert worth(decode(paired)) == pytest.approx(max(every))
    _, probability = next(Distribution(paired).ranked())
    assert probability == pytest.approx(np.exp(max(every)) / np.exp(every).sum(), rel=1e-3)


@settings(max_examples=30)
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


@settings(max_examples=50)
@given(problems(), st.data())
def test_k_best_counts_and_marginals_equal_brute_force_with_and_without_pins(problem, data):
    scores, candidates = problem
    valid = list(valid_derivations(candidates))
    assume(valid)
    pins = []
    for word in data.draw(st.sets(st.integers(0, len(candidates) - 1), max_size=2)):
        fields = data.draw(st.sets(st.integers(0, 2), min_size=1))
        choice = data.draw(st.sampled_from(valid))[word]
        pins.append(Pin(word + 1, *(choice[at] if at in fields else None for at in range(3))))
        valid = [v for v in valid if all(v[word][at] == choice[at] for at in fields)]
    valid.sort(key=lambda choices: -total(scores, choices))
    weights = np.exp([total(scores, choices) for choices in valid])
    weights /= weights.sum()

    distribution = Distribution(scores, pins)
    ranked, odds = list(distribution.ranked()), distribution.odds()
    assert [[choice[:3] for choice in choices] for choices, _ in ranked] == valid
    assert [probability for _, probability in ranked] == pytest.approx(weights)
    assert odds.derivations == len(valid)
    for word, (field, found) in product(
        range(len(candidates)), enumerate((odds.supertags, odds.heads))
    ):
        sums = Counter()
        for choices, weight in zip(valid, weights, strict=True):
            sums[choices[word][field]] += weight
        assert {value: p for value, p in found[word] if p} == pytest.approx(sums)


def every_tree(choices):
    bare = derivation_of(*list(zip(*choices, strict=True))[:2])
    modifiers = [token for token, choice in enumerate(choices, 1) if choice[2] == "ADJ"]
    wishes = [Placement(step, site) for step in range(3) for site in range(2)]
    return {
        replay(place(bare, dict(zip(modifiers, chosen, strict=True))))
        for chosen in product(wishes, repeat=len(modifiers))
    }


@settings(max_examples=50, phases=[Phase.generate])
@given(problems(), st.data())
def test_bracket_pins_equal_brute_force_over_every_placement(problem, data):
    scores, candidates = problem
    valid = [(choices, every_tree(choices)) for choices in valid_derivations(candidates)]
    assume(valid)
    seen = sorted({b for _, all_ in valid for tree in all_ for b in brackets_of(tree)}, key=str)
    pins = tuple(
        Bracket(
            b.first, b.last, data.draw(st.sampled_from([b.label, None])), data.draw(st.booleans())
        )
        for b in data.draw(st.lists(st.sampled_from(seen), min_size=1, max_size=3))
    )
    pins = tuple(dict.fromkeys(pins))
    honouring = [v for v, all_ in valid if any(honoured_brackets(pins, t) == pins for t in all_)]
    if not honouring:
        with pytest.raises(PinConflict):
            decode(scores, pins)
        return
    honouring.sort(key=lambda choices: -total(scores, choices))
    ranked = [choices for choices, _ in Distribution(scores, pins).ranked()]
    assert [[choice[:3] for choice in choices] for choices in ranked] == honouring
    for choices in (decode(scores, pins), *ranked):
        bare = derivation_of(*list(zip(*choices, strict=True))[:2])
        wishes = dict.fromkeys(range(1, 5), Placement(data.draw(st.integers(0, 1))))
        tree = replay(arrange(bare, wishes, pins, [choice.cuts for choice in choices]))
        assert honoured_brackets(pins, tree) == pins


@pytest.mark.parametrize(("phrases", "count"), [(1, 2), (2, 5), (3, 14), (4, 42)])
def test_prepositional_phrases_give_catalan_numbers(phrases, count):
    words = [[NOUN], [TRANSITIVE], [NOUN], *[[ON_VERB, ON_NOUN], [NOUN]] * phrases]
    supertags = np.array([[0 if tag in tags else -np.inf for tag in SUPERTAGS] for tags in words])
    arcs = np.zeros((len(words), len(words) + 1, len(LABELS)))
    scores = Scores(["w"] * len(words), Grammar(SUPERTAGS), supertags, arcs)
    assert Distribution(scores).count() == count


def test_a_conflict_is_a_smallest_set_and_not_only_a_minimal_one():
    pins = [Pin(token, head=0) for token in range(1, 7)]

    def is_possible(some):
        tokens = {pin.token for pin in some}
        return not ({1, 2, 3} <= tokens or {5, 6} <= tokens)

    assert conflict_among(pins, "abcdef", is_possible).pins == tuple(pins[4:])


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


def test_the_two_attachments_share_the_probability(binoculars):
    distribution = Distribution(binoculars)
    odds = distribution.odds()
    assert odds.heads[3] == [(2, pytest.approx(12 / 19)), (3, pytest.approx(7 / 19))]
    assert odds.supertags[1] == [(TRANSITIVE, pytest.approx(1)), (INTRANSITIVE, 0)]
    drawn = Counter(one[3].head for one in distribution.samples(np.random.default_rng(0), 1000))
    assert drawn[2] / 1000 == pytest.approx(12 / 19, abs=0.05)


def test_a_passed_word_holds_unless_a_pin_needs_it_changed(binoculars):
    passed = [Pin(4, ON_NOUN, 3)]
    assert decode(binoculars, passed=passed)[3].head == 3
    assert decode(binoculars, [Pin(4, head=2)], passed=passed)[3].supertag == ON_VERB


def test_why_not_tells_the_five_cases_apart(binoculars):
    assert explain(binoculars, [Pin(4, head=2)]).verdict == "chosen"
    assert explain(binoculars, [Pin(4, "S(S* ADVP(IN◇ NP1↓))")]).verdict == "missing"

    outscored = explain(binoculars, [Pin(4, head=3)])
    assert (outscored.verdict, outscored.margin) == ("outscored", pytest.approx(np.log(12 / 7)))
    assert [token for token, _ in outscored.losses] == [4]

    unfitting = explain(binoculars, [Pin(2, INTRANSITIVE)])
    assert unfitting.verdict == "incompatible"
    assert "no free NP↓ slot for “Mary”" in unfitting.message
    assert "pinned “with”" in explain(binoculars, [Pin(4, head=3)], [Pin(4, ON_VERB)]).message

    binoculars.supertags[3, SUPERTAGS.index(ON_NOUN)] = -12
    pruned = explain(binoculars, [Pin(4, ON_NOUN)])
    assert (pruned.verdict, pruned.tokens) == ("pruned", (4,))


def test_an_accepted_sentence_sways_the_same_words_and_no_others(binoculars):
    memory, own = Memory(), "S(S* ADVP(IN◇ NP1↓))"
    accepted = derivation_of([NOUN, TRANSITIVE, NOUN, ON_NOUN, NOUN], [2, 0, 2, 3, 4])
    memory.learn(binoculars, accepted)
    assert decode(memory.adjusted(binoculars))[3].head == 3
    assert decode(memory.adjusted(replace(binoculars, words="abcde")))[3].head == 2

    memory.learn(binoculars, derivation_of([NOUN, TRANSITIVE, NOUN, own, NOUN], [2, 0, 2, 2, 4]))
    assert dict(Distribution(memory.adjusted(binoculars)).odds().supertags[3])[own] > 0
