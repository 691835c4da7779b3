"""The bundled model, through the Python interface."""

import pickle
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tagstudio
from tagstudio.formats.penn import parse_tree
from tagstudio.tag import extract, replay

BINOCULARS = ["John", "saw", "the", "ferry", "with", "binoculars", "."]


@pytest.fixture(scope="module")
def parser():
    return tagstudio.load_parser()


def test_a_plain_sentence_gets_its_textbook_analysis(parser):
    parse = parser.parse(["John", "really", "likes", "Mary", "."])
    assert parse.derivation.heads == (3, 3, 0, 3, 3)
    assert parse.derivation.labels == ("0", "ADJ", "ROOT", "1", "ADJ")
    assert parse.derivation.supertags[2] == "S(NP0↓ VP(V◇ NP1↓))"
    assert str(parse.tree).startswith("( (S (NP-SBJ (NNP John))")


def test_output_has_function_tags_and_coindexed_traces(parser):
    words = ["The", "report", "was", "written", "by", "the", "committee", "."]
    tree = str(parser.parse(words).tree)
    assert "(NP-SBJ-1 " in tree
    assert "(NP (-NONE- *-1))" in tree


@pytest.mark.parametrize(("head", "foot"), [(2, "VP*"), (4, "NP*")])
def test_a_pinned_head_brings_the_supertag_that_fits(parser, head, foot):
    derivation = parser.parse(BINOCULARS, pins=[tagstudio.Pin(token=5, head=head)]).derivation
    assert derivation.heads[4] == head
    assert foot in derivation.supertags[4] or derivation.supertags[4] == "tCO"


def test_pins_that_contradict_each_other_are_named(parser):
    pins = [tagstudio.Pin(1, head=0), tagstudio.Pin(3, head=4), tagstudio.Pin(2, head=0)]
    with pytest.raises(tagstudio.PinConflict, match=r"both “John” .* and “saw”") as conflict:
        parser.parse(BINOCULARS, pins=pins)
    assert pickle.loads(pickle.dumps(conflict.value)).pins == (pins[0], pins[2])


def test_pinning_every_word_reaches_the_gold_derivation(parser, inputs):
    for sentence in tagstudio.read(inputs / "traces_function_tags.mrg"):
        gold = sentence.derivation
        choices = zip(gold.supertags, gold.heads, gold.labels, strict=True)
        pins = [tagstudio.Pin(token, *choice) for token, choice in enumerate(choices, 1)]
        found = parser.parse(sentence.words, pins).derivation
        assert (found.supertags, found.heads, found.labels) == (
            gold.supertags,
            gold.heads,
            gold.labels,
        )


def test_a_parse_does_not_depend_on_its_neighbours(parser):
    together = parser.parse_many([BINOCULARS, ["Hello"], BINOCULARS[:4]])
    assert together[0].tree == parser.parse(BINOCULARS).tree
    assert [len(parse.words) for parse in together] == [7, 1, 4]


odd_words = st.sampled_from(
    ["(", ":-)", "*", "0", "*T*", "-NONE-", "the", "and", "ran", "שלום", "a\\", "<b>"]
)


@given(st.lists(odd_words, min_size=1, max_size=12))
def test_any_words_get_a_valid_derivation_whose_tree_reads_back(parser, words):
    parse = parser.parse(words)
    tree = parse_tree(str(parse.tree))
    assert tree.words == tuple(words)
    assert replay(parse.derivation) == tree == replay(extract(tree))


@pytest.mark.parametrize("words", ["one text", [], ["a", ""], ["a"] * 1001])
def test_what_is_not_a_sentence_is_refused(parser, words):
    with pytest.raises(tagstudio.TagStudioError):
        parser.parse(words)


def test_reading_is_lazy_and_stops_at_a_broken_record(inputs):
    sentences = tagstudio.read(inputs / "missing_close_in_middle.mrg")
    assert next(sentences).words == ("The", "kettle", "whistled", ".")
    with pytest.raises(tagstudio.FormatError, match=r"missing_close_in_middle\.mrg:2: "):
        next(sentences)


def test_values_draw_themselves_in_a_notebook(parser, inputs):
    parse, graph = parser.parse(BINOCULARS), next(tagstudio.read(inputs / "cycles.amr")).graph
    drawn = {
        parse.tree: "ferry",
        parse.derivation: "ferry",
        parse.derivation.supertags[0]: "NP",
        graph: "plan",
    }
    for value, text in drawn.items():
        assert text in "".join(ElementTree.fromstring(value._repr_svg_()).itertext())


@pytest.mark.slow
def test_the_longest_sentence_allowed_gets_a_tree(parser, corpora):
    words = [
        word for sentence in tagstudio.read(corpora / "masc/dev.mrg") for word in sentence.words
    ]
    assert parse_tree(str(parser.parse(words[:1000]).tree)).words == tuple(words[:1000])


@pytest.mark.slow
@pytest.mark.parametrize("file", ["masc/dev.mrg", "craft/dev.tree"])
def test_every_development_sentence_gets_a_derivation(parser, corpora, file):
    parses = parser.parse_many(sentence.words for sentence in tagstudio.read(corpora / file))
    assert [parse.text for parse in parses if parse.fallback] == []


def test_a_pin_of_a_rare_category_finds_a_host(parser):
    pin = tagstudio.Pin(3, "NAC(ADVP(Ad◇) NAC*)", head=4)
    assert "(NAC" in str(parser.parse(["Owls", "hunt", "rather", "mice", "."], [pin]).tree)


@pytest.mark.slow
def test_any_first_word_can_be_pinned_to_gold(parser, corpora):
    for sentence in tagstudio.read(corpora / "masc/dev.mrg"):
        gold = sentence.derivation
        choice = gold.supertags[0], gold.heads[0], gold.labels[0]
        found = parser.parse(sentence.words, [tagstudio.Pin(1, *choice)]).derivation
        assert (found.supertags[0], found.heads[0], found.labels[0]) == choice
