import json
import pickle
from collections import Counter

import pytest

import tagstudio
from tagstudio import Bracket, Pin, PinConflict
from tagstudio.drawing import Panel, Target, Text, estimate_width
from tagstudio.model.sentence import Sentence
from tagstudio.model.supertag import Supertag
from tagstudio.plugin import Request
from tagstudio.tag.rules import default_rules
from tagstudio_builtins.chart.counts import Counts
from tagstudio_builtins.chart.parser import ChartParser
from tagstudio_builtins.chart.view import trace
from tagstudio_builtins.supertagging.tagger import certain
from tagstudio_resources import FOLDER

WORDS = "John", "saw", "Mary", "with", "binoculars"
NOUN, VERB = Supertag("NP(N◇)"), Supertag("S(NP0↓ VP(V◇ NP1↓))")
ON_VERB, ON_NOUN = Supertag("VP(VP* PP(IN◇ NP1↓))"), Supertag("NP(NP* PP(IN◇ NP1↓))")


@pytest.fixture(scope="module")
def parser():
    return ChartParser("fast")


def derivation(parse):
    return parse.layers["syntax"].derivation


def test_supertags_alone_decide_the_attachment(parser):
    for preposition, head in (ON_VERB, 2), (ON_NOUN, 3):
        choices = parser.attach(certain([NOUN, VERB, NOUN, preposition, NOUN]))
        assert [choice.head for choice in choices] == [2, 0, 2, head, 4]
    assert parser.attach(certain([VERB, VERB])) is None


def test_an_eleventh_supertag_is_used_only_if_ten_make_no_derivation(parser):
    useless = [(Supertag(f"X{letter}(X{letter}* A◇)"), -0.1) for letter in "abcdefghi"]
    rare = Supertag("NP(UH◇)")
    assert parser.attach([[*useless, (rare, -0.2), (NOUN, -0.2)]])[0].supertag == rare
    assert parser.attach([[*useless, (ON_VERB, -0.2), (NOUN, -0.2)]])[0].supertag == NOUN


def test_counts_favour_what_a_host_took_and_leave_room_to_stop():
    counts = Counts(Counter({(None, 1, VERB): 9, (VERB, 0, NOUN): 9, (VERB, 1, ON_VERB): 3}))
    unseen = counts.probability(VERB, 1, Supertag("VP(VP* Ad◇)"))
    assert 0 < unseen < counts.probability(VERB, 1, ON_VERB) < 3 / 9


def test_pins_are_honoured_or_named(parser):
    for head in 2, 3:
        assert derivation(parser.parse(WORDS, [Pin(4, head=head)])).heads[3] == head
    made_up = "NP(NP* QQ(IN◇ NP1↓))"
    assert derivation(parser.parse(WORDS, [Pin(4, made_up)])).supertags[3] == made_up
    assert derivation(parser.parse(WORDS, [Bracket(3, 5, "NP")])).heads[3] == 3
    clashing = Pin(1, head=0), Pin(2, head=0)
    with pytest.raises(PinConflict) as conflict:
        parser.parse(WORDS, [*clashing, Pin(5, NOUN)])
    assert conflict.value.pins == clashing


def test_the_best_parses_begin_with_the_parse(parser):
    best = parser.parse(WORDS).layers["syntax"]
    (first, likelier), (second, less) = parser.best_parses(best, 2)
    assert first == best != second and likelier >= less > 0


def test_a_cell_opens_its_items_and_an_item_can_be_pinned(parser):
    def traced(state):
        request = Request(Sentence(WORDS), parser, default_rules(), print, dict, state=state)
        return pickle.loads(pickle.dumps(trace(request)))

    def targets(scene):
        return [shape.target for shape in scene.shapes if isinstance(shape, Panel) and shape.target]

    chart = traced((Pin(2, VERB),))
    items = chart.items
    links = items.is_best & (items.dependent >= 0)
    heads = dict(zip(items.tokens[items.dependent[links]], items.head[links], strict=True))
    assert derivation(chart.parse).heads == tuple(
        items.tokens[heads[token]] if heads[token] >= 0 else 0 for token in range(1, 6)
    )
    assert [each.key for each in targets(chart.scene(0, None, estimate_width))] == [
        (token, token) for token in range(1, 6)
    ]
    details = chart.details(4, Target("part", (1, 2)), estimate_width)
    link = next(s.target for s in details.shapes if isinstance(s, Text) and "saw → John" in s.text)
    opened = chart.details(4, link, estimate_width).shapes
    assert "Dependent" in {shape.text for shape in opened if isinstance(shape, Text)}
    pinned = traced(chart.actions(4, link)[0].state)
    assert {pin.token: pin.head for pin in pinned.pins} == {1: 2, 2: None}
    assert len(pinned.table()) <= len(chart.table())


def test_a_trained_model_parses_and_can_be_trained_further(run, tmp_path):
    trees = FOLDER / "sample" / "trees.mrg"
    data = "--train", trees, "--dev", trees
    assert run("train", "chart", *data, "--teacher", "fast", "-o", "mine")[0] == 0
    assert run("train", "chart", *data, "--from-model", "mine", "-o", "more")[0] == 0
    assert (
        json.loads((tmp_path / "mine" / "manifest.json").read_text())["scores"]["chart"]["las"] > 80
    )
    assert tagstudio.load_parser("chart", "mine").parse(WORDS).derivation.heads[:2] == (2, 0)
