import json

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tagstudio
from tagstudio.formats.graphs import format_graph, parse_graph
from tagstudio.model.graph import aligned_tokens
from tagstudio.model.sentence import Sentence
from tagstudio.operations.drafting import common_concepts, project_drafter
from tagstudio.operations.importing import import_files
from tagstudio.operations.parsing import load_parser
from tagstudio.store import Project

WORDS = ["The", "boy", "wants", "to", "sleep", "."]
VOCABULARY = """I you it who what that not no ca n't must is was the a and or but than more too if
    to of in sister teacher eats gave sleeping happy taller Paris Ann March 3 1999 4:30 pm two
    hundred % $ ago every day , . ? " ( ) : / \\ ~ # - ' t é 王子 i2 x-01 http://a.b/c"""
OWLS = """\
# ::snt Owls hunt mice .
(h / prey-01 :ARG0 (o / owl) :ARG1 (m / rodent))
"""


@pytest.fixture(scope="module")
def parser():
    return load_parser("amr")


def assert_well_formed(graph, words):
    assert parse_graph(format_graph(graph)) == graph
    marks = [each.alignment for each in graph.instances]
    marks += [edge.target_alignment for edge in graph.edges if edge.constant]
    assert all(1 <= aligned_tokens(mark)[0] <= len(words) for mark in marks)
    triples = [triple for triple in graph.triples() if triple[2] in graph.concepts]
    assert nx.is_directed_acyclic_graph(nx.DiGraph((a, b) for a, _, b in triples))
    core = [(source, role) for source, role, _ in triples if role.startswith(":ARG")]
    assert len(core) == len(set(core))


@given(st.lists(st.sampled_from(VOCABULARY.split()) | st.text(min_size=1, max_size=4), min_size=1))
def test_any_words_get_a_connected_aligned_graph_that_reads_back(parser, words):
    assert_well_formed(parser.parse(words).layers["graph"], words)


@settings(max_examples=15)
@given(st.lists(st.sampled_from(VOCABULARY.split()), min_size=1, max_size=12))
def test_every_alternative_is_connected_too(parser, words):
    for graph, _ in parser.rank_graphs(words, 5):
        assert_well_formed(graph, words)
        assert graph.roots == [graph.top]


def test_a_verb_is_not_offered_the_senses_of_a_like_adjective(parser):
    graphs = parser.rank_graphs(["Close", "the", "door", "!"], 10)
    concepts = {each.concept for graph, _ in graphs for each in graph.instances}
    assert "close-01" in concepts and "close-13" not in concepts


def test_the_longest_sentence_gets_a_graph(parser):
    words = ["owls", "think", "that"] * 333
    assert_well_formed(parser.parse(words).layers["graph"], words)


def test_alternative_graphs_are_distinct_and_begin_with_the_draft(parser):
    graphs, odds = zip(*parser.rank_graphs(WORDS, 5), strict=True)
    assert graphs[0] == parser.parse(WORDS).layers["graph"]
    assert len(set(graphs)) == 5
    assert list(odds) == sorted(odds, reverse=True) and sum(odds) == pytest.approx(1)


def test_concepts_and_roles_are_ranked_even_in_an_unaligned_graph():
    parser = tagstudio.load_parser("amr")
    graph = parse_graph("(w / want-01 :mod (b / boy) :ARG1 (s / sleep-01))")
    assert parser.rank_concepts(WORDS, 3)[0][0] == "want-01"
    assert parser.rank_roles(WORDS, graph, "w", "b")[0][0] == ":ARG0"
    assert parser.rank_roles(WORDS, graph, "b", "w")[0][0] == ":ARG0-of"
    assert parser.rank_roles(WORDS, graph, "w", "-")[0][0] == ":polarity"


def test_common_concepts_are_listed_without_a_project():
    assert {"want-01", "person", "amr-unknown"} <= set(common_concepts()[:300])


def test_a_project_teaches_its_accepted_graphs_and_no_others(tmp_path):
    def concepts():
        graph = project_drafter(path).parse(["Cats", "hunt", "mice", "."]).layers["graph"]
        return set(graph.concepts.values())

    path = tmp_path / "owls.tagstudio"
    (tmp_path / "owls.amr").write_text(OWLS)
    import_files(path, [tmp_path / "owls.amr"])
    assert "rodent" not in concepts()
    with Project.open(path) as project:
        project.set_status(next(project.views()), ["graph"], "accepted")
        assert {"prey-01", "rodent", "cat"} <= concepts()
        project.undo()
    assert "rodent" not in concepts()


def test_accepting_its_own_draft_corrects_nothing_in_the_parser():
    parser = load_parser("amr")
    draft = parser.parse(WORDS).layers["graph"]
    parser.learn_graphs([Sentence(tuple(WORDS), graph=draft)])
    assert {label for own in parser._knowledge.recent.counts.values() for label in own} == {""}
    assert parser.parse(WORDS).layers["graph"] == draft


def test_a_model_is_trained_for_a_language_without_spaces(run, tmp_path):
    nouns = {"小猫": "cat", "黑狗": "dog", "绵羊": "sheep", "老虎": "tiger"}
    verbs = {"睡觉": "sleep-01", "跑步": "run-02", "吃饭": "eat-01", "唱歌": "sing-01"}
    records = [
        f"# ::snt {noun}{verb}。\n(v / {verbs[verb]} :ARG0 (n / {nouns[noun]}))\n\n"
        for noun in nouns
        for verb in verbs
    ]
    (tmp_path / "train.amr").write_text("".join(records[1:]), "utf-8")
    (tmp_path / "dev.amr").write_text(records[0], "utf-8")
    trained = run(
        "train", "amr", "--train", "train.amr", "--dev", "dev.amr", "-o", "zh", "--epochs", 30
    )
    assert trained.status == 0 and "not English" in trained.err
    assert run("parse", "dev.amr", "--parser", "amr", "--model", "zh", "-o", "out.amr").status == 0
    assert json.loads(run("evaluate", "dev.amr", "out.amr", "--json").out)["smatch"] == 100


def test_odd_graphs_are_learnt_from_without_harm(inputs):
    parser = load_parser("amr")
    names = ("cycles", "alignments", "inverse_roles", "lookalikes")
    graphs = [s.graph for name in names for s in tagstudio.read(inputs / f"{name}.amr") if s.graph]
    graphs.append(parse_graph('(n / name :op1 "" :name n :mod (t / thing :name (m / name)))'))
    parser.learn_graphs([Sentence(("Owls", "hunt"), graph=graph) for graph in graphs])
    assert_well_formed(parser.parse(WORDS).layers["graph"], WORDS)


@pytest.mark.slow
def test_the_bundled_model_drafts_text_that_it_never_saw(run, corpora):
    gold = corpora / "amr-little-prince" / "dev.txt"
    assert run("parse", gold, "--parser", "amr", "-o", "out.amr").status == 0
    assert json.loads(run("evaluate", gold, "out.amr", "--json").out)["smatch"] > 62


def test_a_pronoun_is_its_own_node_or_a_reentrancy_but_never_both(parser):
    graph = parser.parse(
        ["The", "boy", "wants", "the", "girl", "to", "believe", "him", "."]
    ).layers["graph"]
    [believing] = [node.variable for node in graph.instances if node.concept == "believe-01"]
    assert sorted(edge.role for edge in graph.edges if edge.source == believing) == [
        ":ARG0",
        ":ARG1",
    ]
