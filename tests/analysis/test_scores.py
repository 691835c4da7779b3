import json
from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tagstudio.analysis.scores import brackets, score
from tagstudio.formats.penn import parse_tree
from tagstudio.model.dependencies import Dependencies, Row
from tagstudio.model.sentence import Sentence
from tagstudio.model.syntax import Syntax

SAW = "(S (NP (PRP I)) (VP (VBD saw) {}) (. .))"
WITH = "(PP (IN with) (NP (NNS glasses)))"
VERBAL = SAW.format(f"(NP (NNS owls)) {WITH}")
NOMINAL = SAW.format(f"(NP (NP (NNS owls)) {WITH})")


def parsed(text):
    tree = parse_tree(text)
    return Sentence(tree.words, syntax=Syntax(tree))


def test_one_wrong_attachment():
    assert score([(parsed(VERBAL), parsed(NOMINAL))]) == pytest.approx(
        {
            "precision": 100 * 6 / 7,
            "recall": 100,
            "f1": 100 * 12 / 13,
            "unlabelled_f1": 100 * 12 / 13,
            "exact": 0,
            "supertag": 100 * 5 / 6,
            "uas": 100 * 4 / 5,
            "las": 100 * 4 / 5,
        }
    )


def test_unlabelled_brackets_need_only_the_right_words():
    scores = score([(parsed(VERBAL), parsed(VERBAL.replace("NP", "XP")))])
    assert scores["f1"] < scores["unlabelled_f1"] == 100


def test_function_tags_are_scored_on_the_brackets_that_are_right():
    gold = "(S (NP-SBJ (PRP I)) (VP (VBD left) (NP-TMP-CLR (NN today)) (PP-LOC (IN by))))"
    system = "(S (NP-SBJ (PRP I)) (VP (VBD left) (NP-TMP (NN today)) (ADVP-DIR (IN by))))"
    assert score([(parsed(gold), parsed(system))])["function_f1"] == pytest.approx(100 * 4 / 5)
    assert "function_f1" not in score([(parsed(VERBAL), parsed(VERBAL.replace("NP", "NP-SBJ")))])


def test_evalb_ignores_wrappers_tags_traces_codes_and_punctuation():
    gold = '( (S (CODE <a>) (" ") (NP-SBJ-1 (-NONE- *)) (VP=2 (VB Give) (PRT (RP up))) (. !)))'
    system = '(TOP (S-IMP (VP (NN ") (NN Give) (ADVP (RB up) (NN !)))))'
    assert score([(parsed(gold), parsed(system))])["exact"] == 100


def test_repeated_brackets_count_as_often_as_they_occur():
    scores = score([(parsed("(NP (NP (NN fog)))"), parsed("(NP (NN fog))"))])
    assert (scores["precision"], scores["recall"]) == (100, 50)


def test_a_failed_parse_is_wrong_in_everything_but_precision():
    gold = parsed(VERBAL)
    scores = score([(gold, gold), (gold, None)])
    assert scores.pop("precision") == 100
    assert scores.pop("f1") == scores.pop("unlabelled_f1") == pytest.approx(200 / 3)
    assert set(scores.values()) == {50}


@given(
    st.recursive(
        st.sampled_from(["(NN a)", "(, ,)", "(-NONE- *)", "(CODE a)"]),
        lambda below: st.builds(
            lambda label, children: f"({label} {' '.join(children)})",
            st.sampled_from(["NP", "VP"]),
            st.lists(below, min_size=1, max_size=3),
        ),
    )
)
def test_brackets_are_the_spans_of_scored_words_under_each_phrase(text):
    tree, expected, before = parse_tree(text), Counter(), 0
    for node in tree.subtrees():
        if node.children and (size := str(node).count("(NN a)")):
            expected[node.label, before, before + size] += 1
        before += node.label == "NN"
    assert brackets(tree, [leaf.label == "NN" for leaf in tree.tokens()]) == expected


def test_dependencies_count_punctuation_but_not_subtypes_or_blank_gold():
    def sentence(*rows):
        rows = (Row(str(n), "w", upos=u, head=h, deprel=d) for n, (u, h, d) in enumerate(rows, 1))
        return Sentence(("w",) * 4, dependencies=Dependencies(tuple(rows)))

    gold = sentence(("X", "0", "root"), ("X", "1", "obl:tmod"), ("PUNCT", "1", "punct"), "___")
    system = sentence(("X", "0", "dep"), ("X", "1", "obl"), ("X", "2", "punct"), ("X", "1", "dep"))
    expected = pytest.approx({"uas": 200 / 3, "las": 100 / 3, "upos": 200 / 3})
    assert score([(gold, system)]) == expected
    assert score([(gold, replace(system, dependencies=None))]) == {}


def test_the_command_scores_a_failed_parse_in_its_place(tmp_path, run):
    (tmp_path / "gold.mrg").write_text(f"( (CODE <a>))\n{VERBAL}\n{NOMINAL}\n")
    (tmp_path / "system.mrg").write_text(f"(())\n{NOMINAL}\n")
    status, out, err = run("evaluate", tmp_path / "gold.mrg", tmp_path / "system.mrg", "--json")
    assert (status, json.loads(out)["exact"], json.loads(out)["failed"]) == (3, 50, 1)
    assert "system.mrg:1: " in err


def test_the_command_never_scores_different_sentences(inputs, run):
    status, out, err = run(
        "evaluate", inputs / "outer_wrappers.mrg", inputs / "lrb_and_escapes.mrg"
    )
    assert (status, out) == (1, "")
    assert "lrb_and_escapes.mrg:1: sentence 1 does not match" in err


def test_the_command_scores_graphs_and_states_its_convention(inputs, run):
    status, out, err = run("evaluate", inputs / "cycles.amr", inputs / "cycles.amr")
    assert status == 0
    assert out.splitlines()[-1].split() == ["Smatch", "F1", "100.00"]
    assert ":mod is :domain-of" in err
