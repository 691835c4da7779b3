"""Whatever is done to roles, they stay readable, and no two bars of a predicate overlap."""

from contextlib import suppress
from itertools import combinations
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tagstudio import formats
from tagstudio.analysis.agreement import compare
from tagstudio.analysis.disputes import Dispute
from tagstudio.drawing import Text, roles_scene
from tagstudio.model import role_edits as edits
from tagstudio.model.errors import EditRefused
from tagstudio.model.role_labels import read_label
from tagstudio.model.roles import Argument, Predicate, Roles, overlap
from tagstudio.model.sentence import Sentence
from tagstudio.operations import tokens
from tagstudio.tag import default_rules

WORDS = tuple("abcdefgh")
RANDOMS = st.integers(0, 2**32).map(Random)


def edited(random, roles, steps):
    for _ in range(steps):
        first, head, last = sorted(random.choices(range(1, 9), k=3))
        predicate = random.choice(
            [*roles.predicates, Predicate(head, random.choice(["a.01", "b.02"]))]
        )
        new = Argument(random.choice(["ARG0", "ARG1", "C-ARG1", "ARGM-TMP"]), head, (first, last))
        with suppress(EditRefused):
            if random.random() < 0.2:
                predicate = edits.with_extent(predicate, (first, last))
            else:
                predicate = edits.with_argument(predicate, new)
            roles = edits.put_predicate(roles, predicate)
    return roles


def assert_sound(roles):
    assert roles.fault() is None
    for each in roles.predicates:
        assert not any(
            overlap(a.extent, b.extent) for a, b in combinations((each, *each.arguments), 2)
        )


@given(RANDOMS)
def test_edited_roles_survive_universal_propositions_and_draw_without_overlaps(random):
    roles, layout = edited(random, Roles(WORDS), 14), formats.default_layout("up")
    assert_sound(roles)
    written = formats.write_record(Sentence(WORDS, roles=roles), layout)
    assert formats.read_record(written.text, layout, "", 1).sentence.roles == roles
    texts = [shape.box for shape in roles_scene(roles).shapes if isinstance(shape, Text)]
    assert not any(one.meets(other) for one, other in combinations(texts, 2))


@given(RANDOMS)
def test_token_edits_keep_roles_sound(random):
    sentence = Sentence(WORDS, roles=edited(random, Roles(WORDS), 14))
    at = random.randint(2, 7)
    results = [
        tokens.edit_token(sentence, at, []),
        tokens.edit_token(sentence, at, ["“", "x"]),
        tokens.insert_tokens(sentence, at, ["x"]),
        tokens.merge_tokens(sentence, at - 1, at + 1),
        *tokens.split_sentence(sentence, at),
        tokens.join_sentences(Sentence(("x",)), sentence),
    ]
    for result in results:
        assert_sound(result.roles)
        assert result.roles.words == result.words
    assert tokens.edit_token(results[2], at + 1, []).roles == sentence.roles
    assert tokens.split_sentence(results[-1], 2)[1].roles == sentence.roles


def test_a_split_word_stays_in_its_span_and_its_main_part_is_the_head():
    words = ("big", "“owls", "hunt")
    roles = Roles(words, (Predicate(3, "hunt.01", (Argument("ARG0", 2, (1, 2)),)),))
    split = tokens.edit_token(Sentence(words, roles=roles), 2, ["“", "owls"])
    assert split.roles.predicates == (Predicate(4, "hunt.01", (Argument("ARG0", 3, (1, 3)),)),)


@given(RANDOMS)
def test_any_mixture_of_two_annotators_is_sound_and_all_of_one_is_theirs(random):
    base, rules = edited(random, Roles(WORDS), 10), default_rules()
    left, right = edited(random, base, 4), edited(random, base, 4)
    dispute = Dispute.between(left, right, rules)
    every = range(len(dispute.differences))
    assert dispute.taking(every, 1).settled() == right
    for index in every:
        dispute = dispute.taking([index], random.randint(0, 1))
    assert_sound(dispute.settled())
    assert compare(left, right, rules).scores() == compare(right, left, rules).scores()
    assert compare(left, right, rules).is_identical == (left == right)


@pytest.mark.parametrize(
    ("typed", "label"),
    [
        ("0", "ARG0"),
        ("r-loc", "R-ARGM-LOC"),
        ("am-tmp", "AM-TMP"),
        ("v", "C-V"),
        ("Agent", "Agent"),
    ],
)
def test_roles_are_read_as_people_type_them(typed, label):
    assert read_label(typed) == label
