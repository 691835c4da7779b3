from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tagstudio.formats.columns import tree_fault
from tagstudio.formats.penn import parse_tree
from tagstudio.model.dependencies import Row, with_arcs
from tagstudio.model.errors import TagStudioError
from tagstudio.model.syntax import Pin, PinConflict
from tagstudio.operations.parsing import load_parser
from tagstudio_builtins.dependencies.classes import lemma_of, script_of

WORDS = ("She", "watched", "the", "gulls", "with", "binoculars", ".")
SHE, WATCHED, THE, GULLS, WITH, BINOCULARS, STOP = range(1, 8)


@pytest.fixture(scope="module", params=["accurate", "fast"])
def parser(request):
    return load_parser("dependencies", request.param)


def parsed(parser, *pins, words=WORDS):
    return parser.parse(words, pins).layers["dependencies"]


def test_a_parse_has_tags_features_lemmas_heads_and_relations(parser):
    found = parsed(parser)
    assert found.heads[:4] == (WATCHED, 0, GULLS, WATCHED)
    assert found.labels[:4] == ("nsubj", "root", "det", "obj")
    verb = found.words[WATCHED - 1]
    assert (verb.lemma, verb.upos, verb.xpos) == ("watch", "VERB", "VBD")
    assert "Tense=Past" in verb.feats


def test_a_parse_is_the_same_whatever_it_is_batched_with(parser):
    sentences = [WORDS, WORDS[::-1], ["Ha"], ["zzz", "!"], ["$"] * 7, [*WORDS[:6], "?"]]
    together = [parse.layers["dependencies"] for parse in parser.parse_many(sentences)]
    assert together == [parsed(parser, words=words) for words in sentences]


def test_a_pinned_head_brings_its_relation_and_a_pinned_relation_its_head(parser):
    for head, relation in ((WATCHED, "obl"), (GULLS, "nmod")):
        assert parsed(parser, Pin(BINOCULARS, head=head)).labels[BINOCULARS - 1] == relation
        assert parsed(parser, Pin(BINOCULARS, label=relation)).heads[BINOCULARS - 1] == head


@given(st.lists(st.builds(Pin, st.integers(1, 7), head=st.integers(0, 7)), max_size=4))
def test_pins_give_a_tree_that_honours_them_or_a_smallest_conflict(parser, pins):
    try:
        found = parsed(parser, *pins)
    except PinConflict as conflict:
        for spared in conflict.pins:
            assert parsed(parser, *(pin for pin in conflict.pins if pin != spared))
    else:
        assert all(found.heads[pin.token - 1] == pin.head for pin in pins)
        assert tree_fault(found.rows) is None
        assert found.heads.count(0) == found.labels.count("root") == 1


def test_pins_that_make_no_sense_here_are_refused(parser):
    for pin in (Pin(9, head=1), Pin(1, head=9), Pin(1, supertag="NP(N◇)"), Pin(1, label="a\tb")):
        with pytest.raises(TagStudioError):
            parsed(parser, pin)


def test_a_minimal_repair_keeps_even_unlikely_arcs(parser):
    odd = with_arcs(parsed(parser), {SHE: (str(STOP), "vocative")})
    pinned = replace(odd, pins=(Pin(WITH, head=GULLS),))
    repaired = parser.repair_dependencies(pinned, minimal=True)
    assert [row.form for row in set(repaired.rows) - set(odd.rows)] == ["with"]
    assert parser.repair_dependencies(pinned, minimal=False).heads[SHE - 1] == WATCHED


def test_ranked_heads_are_probabilities_given_the_pins(parser):
    ranking = parser.rank_heads(WORDS, [Pin(WITH, head=BINOCULARS)], 8)
    assert [sum(p for _, _, p in heads) for heads in ranking] == pytest.approx([1] * 7, abs=1e-4)
    assert ranking[WITH - 1] == [(BINOCULARS, "case", pytest.approx(1))]


@pytest.mark.parametrize(
    ("phrase", "head"), [("(NP {gulls} {with_})", GULLS), ("{gulls} {with_}", WATCHED)]
)
def test_dependencies_keep_within_a_trees_brackets_and_take_its_tags(parser, phrase, head):
    inner = phrase.format(
        gulls="(NP (DT the) (NNP gulls))", with_="(PP (IN with) (NP (NNS binoculars)))"
    )
    tree = parse_tree(f"(S (NP (PRP She)) (VP (VBD watched) {inner}) (. .))")
    found = parser.parse_within(WORDS, tree)
    assert found.heads[BINOCULARS - 1] == head
    assert (found.words[GULLS - 1].xpos, found.words[GULLS - 1].upos) == ("NNP", "PROPN")


def test_a_sentence_longer_than_the_encoders_window_is_parsed_whole(parser):
    found = parsed(parser, words=WORDS * 60)
    assert [row.upos for row in found.words[WATCHED - 1 :: 7]] == ["VERB"] * 60
    assert found.heads.count(0) == 1


def test_accents_saved_apart_from_their_letters_read_the_same(parser):
    whole, apart = (parser.encoder.states([word, "opened"]) for word in ("Caf\xe9", "Cafe\u0301"))
    assert (whole == apart).all()


def test_the_encoders_own_markers_are_only_text(parser):
    words = ["[SEP]", "<s>", "[CLS]", "\u200b", "_", "x" * 500]
    assert [row.form for row in parsed(parser, words=words).rows] == words


@given(st.text(min_size=1, max_size=6), st.text("abAB", min_size=1, max_size=6))
def test_a_lemmas_script_makes_that_lemma(form, lemma):
    assert lemma_of(form, script_of(Row("1", form, lemma))) == lemma
