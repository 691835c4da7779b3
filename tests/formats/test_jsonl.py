import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tagstudio.formats import Layout, read_record, write_record
from tagstudio.formats.penman import parse_graph
from tagstudio.formats.penn import parse_tree
from tagstudio.formats.values import decode_layer, encode_layer
from tagstudio.model.dependencies import Dependencies, Row
from tagstudio.model.graph import Graph, Instance
from tagstudio.model.sentence import Sentence
from tagstudio.model.syntax import Pin, Syntax
from tagstudio.tag import extract

JSONL = Layout("jsonl")
TREE = parse_tree("(TOP (S (CODE <a>) (NP-SBJ (-NONE- *)) (VP (VB Go))))")
SENTENCE = Sentence(
    ("Go",),
    "Go\u2028",
    "s1",
    ("# a note",),
    Syntax(TREE, extract(TREE), pins=(Pin(1, head=0),)),
    Dependencies((Row("1", "Go", head="0", extra=(("11", "go.02"),)),)),
    parse_graph("(g / go-02~e.0 :mode imperative)"),
)


def test_every_layer_survives(read):
    text, lost = write_record(SENTENCE, JSONL)
    (record,) = read("a.txt", text)
    assert (record.sentence, lost) == (SENTENCE, ())
    assert record.sentence.syntax.derivation.supertags[0].kind == "initial"


@given(
    st.tuples(st.just("graph"), st.from_type(Graph))
    | st.tuples(st.just("dependencies"), st.from_type(Dependencies))
)
def test_any_value_survives_json(example):
    layer, value = example
    assert decode_layer(layer, json.loads(json.dumps(encode_layer(layer, value)))) == value


def test_the_stored_form_stays_as_projects_have_it():
    """Projects hold this form, so renaming a field or changing a default needs a migration."""
    stored = {
        "syntax": {
            "tree": [
                "TOP",
                ["S", ["CODE", "<a>"], ["NP-SBJ", ["-NONE-", "*"]], ["VP", ["VB", "Go"]]],
            ],
            "derivation": {
                "entries": [
                    {
                        "word": "Go",
                        "pos": "VB",
                        "supertag": "S(NP0(ε) VP(V◇))",
                        "attachment": {"head": 0, "label": "ROOT"},
                        "marks": [
                            {"address": [1], "copy": 0, "label": "NP-SBJ"},
                            {"address": [1, 1], "copy": 0, "label": "-NONE-", "word": "*"},
                        ],
                    }
                ],
                "wrapper": "TOP",
                "asides": [{"tree": ["CODE", "<a>"], "after": 0, "depth": 1, "turn": 0}],
            },
            "pins": [{"token": 1, "head": 0}],
        },
        "dependencies": {
            "rows": [{"id": "1", "form": "Go", "head": "0", "extra": [["11", "go.02"]]}]
        },
        "graph": {
            "instances": [{"variable": "g", "concept": "go-02", "alignment": "~e.0"}],
            "edges": [{"source": "g", "role": ":mode", "target": "imperative", "constant": True}],
        },
    }
    assert {layer: encode_layer(layer, value) for layer, value in SENTENCE.layers.items()} == stored


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"words": ["a"]', "not JSON"),
        ('{"text": "a"}', '"words" is missing'),
        ('{"words": "a"}', "words: expected a list"),
        ('{"words": ["a"], "tree": 1}', '"tree" is not a known key'),
        ('{"words": ["\\ud800"]}', "no character"),
        ('{"words": ["a"], "comments": ["b\\n1"]}', "one line"),
        ('{"words": ["a"], "syntax": {"tree": null}}', "needs a tree"),
        ('{"words": ["a"], "syntax": {"tree": ["S", ["N", "a"], ["N", "b"]]}}', "1 words"),
        (
            '{"words": ["a"], "dependencies": {"rows": [{"id": "1", "form": "a", "head": "1"}]}}',
            "cycle",
        ),
        ('{"words": [], "graph": {"instances": []}}', "no instances"),
    ],
)
def test_a_malformed_line_says_why(line, cause):
    assert cause in read_record(line, JSONL, "a.jsonl", 1).problem.cause


def test_a_graph_in_pieces_is_kept_as_it_is():
    sentence = Sentence(("Owls",), graph=Graph((Instance("o", "owl"), Instance("h", "hunt-01"))))

    assert read_record(write_record(sentence, JSONL).text, JSONL, "", 1).sentence == sentence


def test_a_pin_on_a_missing_word_is_refused():
    line = '{"words":["Go"],"dependencies":{"rows":[{"id":"1","form":"Go"}],"pins":[{"token":2}]}}'

    assert "a pin names" in read_record(line, JSONL, "", 1).problem.cause
