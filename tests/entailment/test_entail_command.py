import json
import os
import pickle
from collections import Counter

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import tagstudio
from tagstudio_builtins.entailment import entail
from tagstudio_builtins.entailment.judging import joint_parser
from tagstudio_builtins.entailment.pairs import EXAMPLE, read_pairs, score

GUY = "The guy who left the room saw a squirrel."
PAIRS = [
    (GUY, "The guy left the room.", "YES"),
    (GUY, "The guy saw a squirrel.", "YES"),
    (GUY, "The room saw a squirrel.", "NO"),
    (GUY, "The guy saw an animal.", "NO"),
]
TEXT = "".join("\t".join(pair) + "\n" for pair in PAIRS)
# No parser would read "saw" as a passive here.
ODD_TREE = (
    "(S (NP-SBJ (NP (NNP Ann)) (VP (VBN saw) (NP (NNP Bob)) (PP (IN with) (NP (NNS glasses)))))"
    " (VP (VBD today)) (. .))"
)


def test_one_answer_a_line_and_scores_apart(run, tmp_path):
    (tmp_path / "pairs.tsv").write_text(TEXT.replace("animal.\tNO", "animal.\tYES"))
    status, out, err = run("entail", "pairs.tsv")
    assert (status, out) == (0, "YES\nYES\nNO\nNO\n")
    assert "precision 100.0, recall 66.7, F1 80.0" in err
    result = json.loads(run("entail", "pairs.tsv", "--json").out)
    assert (result["accuracy"], result["f1"], result["scored"]) == (75, 80, 4)
    assert result["pairs"][3]["why"] == "The premise has no word like “animal”."


def test_an_unreadable_line_is_reported_and_keeps_its_place(run, tmp_path):
    lines = ["no tab here", f"{GUY}\t...", "w " * 1001 + "\tw", f"{GUY}\tThe guy left.\tperhaps"]
    (tmp_path / "pairs.tsv").write_text("\n".join([*lines, "left.\tYES"]))
    status, out, err = run("entail", "pairs.tsv")
    assert (status, out) == (3, "NO\nNO\nNO\nYES\nNO\n")
    causes = (
        "no tab",
        "hypothesis has no words",
        "more than 1,000 tokens",
        'not "perhaps"',
        "broken",
    )
    for line, (message, cause) in enumerate(zip(err.splitlines(), causes, strict=True), 1):
        assert message.startswith(f"pairs.tsv:{line}: ") and cause in message


@pytest.mark.parametrize("text", ["", "Ann left.,Ann left.\n"])
def test_a_file_without_pairs_is_refused(run, tmp_path, text):
    (tmp_path / "pairs.tsv").write_text(text)
    status, out, err = run("entail", "pairs.tsv")
    assert (status, out) == (1, "")
    assert "no line has a premise, a tab and a hypothesis" in err


def test_a_parser_without_derivations_is_refused(run):
    status, out, err = run("entail", "--example", "--parser", "dependencies", "--model", "fast")
    assert (status, out) == (1, "")
    assert "gives no derivations" in err


def test_a_projects_own_parse_decides(run, tmp_path):
    (tmp_path / "odd.mrg").write_text(ODD_TREE)
    (tmp_path / "pairs.tsv").write_text("Ann saw Bob with glasses today.\tAnn saw Bob.\n")
    run("import", "p.tagstudio", "odd.mrg")
    assert run("entail", "pairs.tsv").out == "YES\n"
    assert run("entail", "pairs.tsv", "--project", "p.tagstudio").out == "NO\n"


def test_text_may_be_tokenised_or_not():
    for premise in ("Ann (a judge) didn't leave.", "Ann -LRB- a judge -RRB- did n't leave ."):
        verdict = entail(premise, ["Ann", "did", "not", "leave"])
        assert verdict
        assert " ".join(verdict.premise.derivation.words) == "Ann ( a judge ) did n't leave ."


def test_a_near_rival_of_the_best_parse_is_tried_and_named():
    real = tagstudio.load_parser()

    class Wavering:
        def __init__(self, odds):
            self.odds = odds

        def parse(self, words):
            return real.parse(words, [tagstudio.Pin(4, head=2)] if len(words) == 5 else [])

        def best_parses(self, words, count):
            rival = real.parse(words, [tagstudio.Pin(4, head=3)] if len(words) == 5 else [])
            return [(self.parse(words), 0.5), (rival, self.odds)]

    pair = "Ann ate soup with rice", "Soup is with rice"
    assert entail(*pair, Wavering(0.3)).premise.source == "rival parse 2"
    assert not entail(*pair, Wavering(0.01))
    assert not entail(*pair, Wavering(0.3), best_only=True)


@pytest.mark.parametrize(
    "saved",
    [
        TEXT.replace("\n", "\r\n").encode("utf-16"),
        TEXT.replace("\n", "\r").encode("utf-8-sig"),
        f"My pairs\t\n\nPremise\tHypothesis\tGold\n# first\n{TEXT}\t\t\n".encode(),
        TEXT.replace(GUY, f' "{GUY}" ').replace("YES", "true").replace("NO", "0\tnote").encode(),
        (
            "id\tlabel\ttext\thypothesis\n" + "".join(f"7\t{a}\t{p}\t{h}\n" for p, h, a in PAIRS)
        ).encode(),
    ],
    ids=["utf-16", "old mac", "title and heading", "quoted", "named columns"],
)
def test_files_are_read_as_people_save_them(tmp_path, saved):
    (tmp_path / "pairs.tsv").write_bytes(saved)
    found = [(p.premise, p.hypothesis, p.gold) for p in read_pairs(tmp_path / "pairs.tsv")]
    assert found == [(p, h, answer == "YES") for p, h, answer in PAIRS]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.text("a \t\"',\u2028\x0c", max_size=8), max_size=5))
def test_no_quote_or_separator_joins_or_splits_lines(tmp_path, lines):
    text = "\n".join(["a\tb", *(f"x{line}" for line in lines)])
    (tmp_path / "pairs.tsv").write_text(text, encoding="utf-8")
    assert [pair.line for pair in read_pairs(tmp_path / "pairs.tsv")] == [*range(1, len(lines) + 2)]


def test_scores_are_zero_where_nothing_is_yes():
    assert score([(False, False), (None, True)]) == {
        "scored": 1,
        "accuracy": 100,
        "precision": 0,
        "recall": 0,
        "f1": 0,
    }


def test_the_page_parses_with_the_project_s_model_if_that_is_a_joint_one():
    pair = {"premise": "Owls hunt.", "hypothesis": "Owls hunt."}
    assert tagstudio.trace("entailment", model="chunk", **pair).judged[0][1]
    with pytest.raises(tagstudio.TagStudioError, match='no model "gone"'):
        tagstudio.trace("entailment", model="gone", **pair)


def test_a_folder_that_was_trained_again_is_loaded_again(tmp_path, monkeypatch):
    manifest = tmp_path / "manifest.json"
    manifest.write_text(json.dumps({"format": 1, "parsers": ["joint"], "sha256": {}}))
    monkeypatch.setattr(tagstudio, "load_parser", lambda *_: object())
    first = joint_parser(str(tmp_path))
    assert joint_parser(str(tmp_path)) is first
    os.utime(manifest, (1, 1))
    assert joint_parser(str(tmp_path)) is not first


def test_the_example_is_half_no():
    assert Counter(pair.gold for pair in read_pairs(EXAMPLE)) == {True: 80, False: 80}


@pytest.mark.slow
def test_the_example_is_answered_well_and_its_trace_travels():
    trace = pickle.loads(pickle.dumps(tagstudio.trace("entailment")))
    assert score([(pair.gold, bool(verdict)) for pair, verdict in trace.judged])["f1"] > 95
