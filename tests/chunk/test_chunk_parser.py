"""Parsing with the bundled model, with and without pins, and its view."""

import pickle

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tagstudio
from tagstudio import Bracket, Pin, PinConflict, TagStudioError
from tagstudio.drawing import Target, Text, estimate_width
from tagstudio.formats.penn import parse_tree
from tagstudio.model.sentence import Sentence
from tagstudio.operations.parsing import kept_parser
from tagstudio.operations.tracing import trace
from tagstudio.tag.pins import brackets_of
from tagstudio_builtins.chunk.decoding import Decoder
from tagstudio_builtins.chunk.network import Network
from tagstudio_builtins.chunk.parser import ChunkParser
from tagstudio_resources import FOLDER

WORDS = ("I", "saw", "the", "man", "with", "a", "telescope", ".")
SAMPLE = FOLDER / "sample" / "trees.mrg"
spans = st.lists(st.integers(1, len(WORDS)), min_size=2, max_size=2).map(sorted)


@pytest.fixture(scope="module")
def parser():
    return tagstudio.api.Parser(kept_parser("chunk", None))


def crosses(one, other):
    return one[0] < other[0] <= one[1] < other[1] or other[0] < one[0] <= other[1] < one[1]


def test_it_tags_and_parses_plain_words(parser):
    parse = parser.parse(["The", "dog", "barked", "."])

    assert str(parse.tree) == "( (S (NP (DT The) (NN dog)) (VP (VBD barked)) (. .)))"
    assert parse.derivation.heads == (2, 3, 0, 3)


def test_a_sentence_is_parsed_alike_in_any_company(parser):
    sentences = [sentence.words for sentence in tagstudio.read(SAMPLE)]

    together = parser.parse_many(sentences)

    assert [str(one.tree) for one in together] == [str(parser.parse(s).tree) for s in sentences]


@settings(max_examples=8)
@given(st.integers(0, 999), st.lists(st.text(min_size=1, max_size=4), min_size=1, max_size=70))
def test_decoding_ends_in_a_tree_whatever_the_weights(seed, words):
    parser, chance = ChunkParser("chunk"), np.random.default_rng(seed)
    weights = dict(parser.decoder.network.weights)
    for name in ("scores", "transitions"):
        weights[name] = chance.normal(size=weights[name].shape).astype(np.float32)
    weights["scores_bias"][parser.design.tagset.outside] += seed % 2 * 100
    parser.decoder = Decoder(Network(parser.design, weights))

    tree = parser.parse(words).layers["syntax"].tree

    assert len(tree.tokens()) == len(words)
    assert parse_tree(str(tree)).label == ""


@given(st.lists(spans, max_size=5), st.sampled_from(["NP", "VP", "NEW", None]))
def test_pinned_brackets_are_built_unless_they_cross(parser, chosen, label):
    pins = [Bracket(*span, label) for span in chosen]
    if any(crosses(one, other) for one in chosen for other in chosen):
        with pytest.raises(PinConflict) as conflict:
            parser.parse(WORDS, pins)
        assert crosses(*[(pin.first, pin.last) for pin in conflict.value.pins])
    else:
        parse = parser.parse(WORDS, pins)
        found = {Bracket(b.first, b.last, label and b.label) for b in brackets_of(parse.tree)}
        assert (found >= {*pins}, parse.fallback) == (True, None)


def test_pinning_what_is_there_changes_nothing(parser):
    for sentence in list(tagstudio.read(SAMPLE))[:8]:
        tree = parser.parse(sentence.words).tree
        assert parser.parse(sentence.words, brackets_of(tree)[1::2]).tree == tree


def test_any_inner_bracket_can_be_forbidden(parser):
    found = brackets_of(parser.parse(WORDS).tree)
    for bracket in (one for one in found if len(one.tokens) < len(WORDS)):
        for label in (bracket.label, None):
            ban = Bracket(bracket.first, bracket.last, label, present=False)
            assert bracket not in brackets_of(parser.parse(WORDS, [ban]).tree)


def test_pins_may_give_function_tags_and_parts_of_speech(parser):
    tree = parser.parse(WORDS, [Bracket(1, 1, "NP-SBJ"), Pin(7, tag="NNP")]).tree

    assert "(NP-SBJ (PRP I))" in str(tree)
    assert "(NNP telescope)" in str(tree)


@pytest.mark.parametrize(
    ("pins", "cause"),
    [
        ([Bracket(3, 9)], "outside"),
        ([Bracket(4, 3)], "outside"),
        ([Pin(1, head=2)], "only brackets and tags"),
        ([Pin(1, tag="NN"), Pin(1, tag="VB")], "NN"),
        ([Bracket(3, 4, "NP"), Bracket(3, 4, "NP", present=False)], "NP"),
    ],
)
def test_impossible_pins_are_refused(parser, pins, cause):
    with pytest.raises(TagStudioError, match=cause):
        parser.parse(WORDS, pins)


def test_the_command_keeps_a_treebanks_escapes_and_exports_derivations(run, tmp_path):
    (tmp_path / "in.mrg").write_text("( (NP (CD 1\\/2) (-LRB- -LCB-) (NN cup)))\n")

    assert run("parse", "in.mrg", "--parser", "chunk", "-o", "out.mrg").status == 0
    assert run("parse", "in.mrg", "--parser", "chunk", "--to", "derivation").status == 0

    leaves = parse_tree((tmp_path / "out.mrg").read_text()).tokens()
    assert [leaf.word for leaf in leaves] == ["1\\/2", "-LCB-", "cup"]


def test_the_view_shows_tags_scores_forbidden_paths_and_winners():
    made = pickle.loads(pickle.dumps(trace("chunk", Sentence(WORDS))))
    the, man = map(made.stages[1].column_of, (2, 3))
    begin, inside, end = 1, 2, 3

    texts = [s.text for s in made.scene(1, None, estimate_width).shapes if isinstance(s, Text)]

    assert {"B-NP", "E-NP", "Level 2", "Pooling", "×"} <= {*texts}
    assert (man.links[begin, end], man.links[begin, inside]) == (False, True)
    assert sum(filter(None, the.prefixes)) == pytest.approx(1, abs=1e-3)
    assert sum(the.wins.values()) == pytest.approx(1)
    assert the.options[-1].objection == "an earlier chunk"
    assert made.table()[3][:4] == [1, 3, "the", "B-NP"]


def test_pinning_in_the_view_decodes_the_levels_above_again():
    sentence = Sentence(WORDS)
    before = trace("chunk", sentence)
    for option in range(3):
        wanted = before.stages[2].column_of(2).options[option].chunk
        if wanted:
            pin = before.actions(2, Target("part", (2, 2, option)))[0]
            after = trace("chunk", sentence, state=pin.state)
            assert any(wanted in stage.chunks for stage in after.stages)
            assert after.stages[0].chunks == before.stages[0].chunks
            assert after.actions(0, None)[-1].text == "Release all pins"
    assert after.parse != before.parse
