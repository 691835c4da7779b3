import json

import pytest

import tagstudio
from tagstudio.model.errors import EditRefused
from tagstudio.operations import changing
from tagstudio.operations.corpus import open_corpus
from tagstudio.operations.rewriting import Rewrite
from tagstudio.operations.searching import Query, Search


def sentence(project, index):
    """The code between the first two trees is not counted."""
    return list(tagstudio.read(project))[index]


def trees(project):
    return [str(each.tree) for each in tagstudio.read(project)]


def test_a_preview_stores_nothing_and_one_undo_takes_back_all(run, project):
    before, command = trees(project), ["change", project, "PP", "--relabel", "match=PP-LOC"]
    assert (
        run(*command).out.splitlines()[0] == "1\t1\tchange\tPP → PP-LOC\tOwls hunt mice [in barns]"
    )
    assert trees(project) == before

    assert json.loads(run(*command, "--skip", "2,3", "--apply", "--json").out)["applied"] == 2
    assert [m["match.words"] for m in tagstudio.search(project, "PP-LOC")] == [
        "in barns",
        "in town",
    ]

    assert "Undid: Relabel match as PP-LOC in 2 sentences" in run("change", project, "--undo").err
    assert trees(project) == before


@pytest.mark.parametrize(
    ("node", "value", "label"),
    [
        ("match", "NX", "NX-1"),
        ("match.category", "NX", "NX-SBJ-1"),
        ("match.functions", "_", "NP-1"),
    ],
)
def test_a_new_label_keeps_the_index(project, node, value, label):
    tagstudio.change(project, "NP-SBJ-1", relabel=(node, value), apply=True)
    assert sentence(project, 1).tree.children[0].label == label


def test_two_phrases_of_one_sentence_are_both_moved(project):
    tagstudio.change(project, "VP < NP=np < PP=pp << dusk", attach=("pp", "np"), apply=True)
    assert str(sentence(project, 2).tree).endswith(
        "(NP (NNS owls) (PP (IN at) (NP (NN dusk))) (PP (IN in) (NP (NN town))))))"
    )


def test_a_move_that_would_reorder_words_is_named_and_left_out(run, project):
    outcome = run("change", project, "VP < NP=np < (PP=pp << in)", "--attach", "pp=np", "--json")
    first, second = json.loads(outcome.out)["changes"]
    assert (first["state"], second["state"]) == ("change", "cannot")
    assert "would change the order of words" in second["change"]


def test_a_swapped_supertag_is_repaired_into_a_valid_tree(project):
    changes = tagstudio.change(
        project, "PP <<, with", supertag=("match", "NP(NP* PP(IN@ NP1!))"), apply=True
    )
    assert len(changes) == 1
    assert "(NP (NP (NNS owls)) (PP (IN with)" in str(sentence(project, 1).tree)


def test_a_word_of_a_derivation_is_reattached(project):
    pattern = "pattern { P [pos=IN]; V -[ADJ]-> P; V -[1]-> N }"
    tagstudio.change(project, pattern, attach=("P", "N"), where=lambda m: m.number == 1, apply=True)
    assert sentence(project, 0).derivation.heads == (2, 0, 2, 3, 4)
    assert sentence(project, 1).derivation.heads[7] == 6


def test_dependencies_take_new_heads_relations_and_features(project):
    pattern = "pattern { V -[obj]-> O; e: V -[obl]-> X }"
    tagstudio.change(project, pattern, attach=("X", "O"), apply=True)
    tagstudio.change(project, "pattern { e: O -[obl]-> X }", relabel=("e", "nmod"), apply=True)
    tagstudio.change(project, "pattern { X [lemma=barn] }", relabel=("X.Case", "Acc"), apply=True)
    row = sentence(project, 3).dependencies.words[4]
    assert (row.head, row.deprel, row.feats) == ("3", "nmod", "Case=Acc|Number=Plur")


def test_graphs_take_new_concepts_roles_and_parents(project):
    tagstudio.change(
        project, 'pattern { X [concept="sing-01"] }', relabel=("X", "hum-01"), apply=True
    )
    tagstudio.change(project, "pattern { e: X -[ARG1]-> Y }", relabel=("e", "ARG2"), apply=True)
    pattern = "pattern { e: W -[polarity]-> N; W -[ARG2]-> S }"
    tagstudio.change(project, pattern, attach=("e", "S"), apply=True)
    assert ":ARG2 (s / hum-01 :ARG0 p :polarity -)" in " ".join(
        str(sentence(project, 4).graph).split()
    )


def test_nothing_changes_if_one_sentence_has_changed_since_the_preview(project):
    rewrite = Rewrite("relabel", "match", "PP-LOC")
    with open_corpus(project) as corpus:
        proposals = list(changing.preview(corpus, Search(corpus, Query("PP")), rewrite))
        tagstudio.change(project, "NN < town", relabel=("match", "NNP"), apply=True)
        with pytest.raises(EditRefused, match="sentence 4: It has changed"):
            changing.apply(corpus, [proposal.match for proposal in proposals], rewrite)
    assert list(tagstudio.search(project, "PP-LOC")) == []


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["PP"], 2, "one of --relabel"),
        (["PP", "--relabel", "x=NP"], 1, 'no node named "x"'),
        (["PP", "--relabel", "match=N(P"], 1, "A label is one word"),
        (["PP", "--relabel", "match=NP", "--skip", "9", "--apply"], 1, "no line 9"),
        (["PP", "--supertag", "match=NP(("], 1, "NP(("),
        (["PP", "--relabel", "match=PP", "--apply"], 0, "0 of 4 can be changed"),
    ],
)
def test_a_change_that_cannot_work_says_why(run, project, arguments, status, message):
    before, outcome = trees(project), run("change", project, *arguments)
    assert (outcome.status, trees(project)) == (status, before)
    assert message in outcome.err
