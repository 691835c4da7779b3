import json
from pathlib import Path

import pytest

import tagstudio

TRANSITIVE = "S(NP0↓ VP(V◇ NP1↓))"


def shown(run, *arguments):
    status, out, err = run("grammar", "show", *arguments, "--json")
    assert status == 0, err
    return json.loads(out)


def test_an_exported_grammar_turns_its_corpus_back_into_the_same_supertags(run, treebank):
    status, out, _ = run(
        "grammar", "extract", treebank, "-o", "g.mica", "--corpus", "c.conllu", "--json"
    )
    assert (status, json.loads(out)["words"]) == (0, 17)
    assert Path("g.treeproperties").read_text().startswith("t1 root:NP dir:NA")
    assert Path("c.conllu").read_text().splitlines()[0].endswith("\tt1")
    assert run("convert", "c.conllu", "--grammar", "g.mica", "-o", "back.mrg").status == 0
    before, after = (
        [each.derivation.supertags[:2] for each in tagstudio.read(name)][:5]
        for name in (treebank, "back.mrg")
    )
    assert before == after


def test_rare_supertags_can_be_left_out(run, treebank):
    out = run("grammar", "extract", treebank, "--min-count", 2).out
    assert [line.split()[0] for line in out.splitlines()] == ["t1", "t2"]


@pytest.mark.parametrize(
    ("search", "first", "matches"),
    [
        ("passive", "S(NP1↓ VP(V◇ NP1(ε)))", 1),
        ('"HUNT"', TRANSITIVE, 2),
        ("“hunt” intransitive", "S(NP0↓ VP(V◇))", 1),
        ("t2", TRANSITIVE, 1),
        ("S(NP0! VP(V@))", "S(NP0↓ VP(V◇))", 3),
        ("esubj:+ -NP1", "S(NP0(ε) VP(V◇))", 1),
    ],
)
def test_trees_are_found_by_feature_word_name_shape_or_property(
    run, treebank, search, first, matches
):
    found = shown(run, treebank, search)
    assert (found["trees"][0]["supertag"], found["matches"]) == (first, matches)


def test_a_tree_is_shown_with_its_words_and_examples(run, treebank):
    out = run("grammar", "show", treebank, "t2").out
    assert "hunt 1, chase 1" in out
    assert "Cats [chase] mice" in out


def test_trees_are_counted_by_a_property(run, treebank):
    groups = shown(run, treebank, "--by", "voice")["groups"]
    assert groups[1] == {"value": "pas", "trees": 1, "words": 1}


def test_a_project_keeps_a_grammar_once_and_never_loses_one_to_a_namesake(run, xtag, treebank):
    run("grammar", "extract", treebank, "-o", "english.mica")
    names = [
        json.loads(run("grammar", "import", "p.tagstudio", file, "--json").out)["name"]
        for file in (xtag, xtag, "english.mica")
    ]
    assert names == ["english", "english", "english 2"]
    assert shown(run, "p.tagstudio", "--grammar", "english") == shown(run, xtag)
    assert run("grammar", "show", "p.tagstudio", "--grammar", "english", "-o", "x.svg").status == 0
    assert "βN1nx1Vbynx0" in Path("x.svg").read_text(encoding="utf-8")


def test_what_is_no_grammar_is_refused_and_makes_no_project(run, treebank):
    status, _, err = run("grammar", "import", "p.tagstudio", treebank)
    assert (status, "not a MICA" in err, Path("p.tagstudio").exists()) == (1, True, False)
    assert run("grammar", "extract", treebank, "-o", treebank).status == 1


def test_a_partly_broken_grammar_is_imported_with_status_3(run):
    Path("g").write_text("t1 N##1#l#h N##1#r#h\nt2 N##1\n")
    status, out, _ = run("grammar", "import", "g", "--json")
    assert (status, json.loads(out)["trees"], json.loads(out)["problems"][0]["line"]) == (3, 1, 2)


def test_learnt_and_property_embeddings_are_scored_apart_beside_the_published(run):
    result = json.loads(run("grammar", "analogies", "--json").out)
    assert list(result) == ["learnt", "properties", "published"]
    assert result["published"]["comparable"] is False
    commonest = result["learnt"]["commonest"]
    assert (commonest["supertags"], len(commonest["transformations"])) == (300, 9)
    assert commonest["excluding"]["accuracy"] >= commonest["including"]["accuracy"]


def test_analogies_are_solved_and_plotted(run, treebank):
    terms = TRANSITIVE, "S(NP0! VP(V@))", "subjectless intransitive"
    answer = json.loads(run("grammar", "analogies", treebank, "--solve", *terms, "--json").out)
    assert answer["nearest"][0]["supertag"] == "S(NP0(ε) VP(V◇ NP1↓))"
    assert run("grammar", "analogies", treebank, "--near", "S(PP(IN@))").status == 1
    assert (
        "2 pairs: transitive"
        in run("grammar", "analogies", treebank, "--join", "transitive", "-o", "-").out
    )
    assert "not comparable" in run("grammar", "analogies", treebank).out
