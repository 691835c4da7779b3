import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tagstudio import dag
from tagstudio.dag.constraining import pair_forest
from tagstudio.dag.extraction import extract_rules
from tagstudio.formats.penman import parse_graph
from tagstudio.generation.examples import example_of
from tagstudio.model.graph import Edge, Graph, Instance, alignment_of
from tagstudio.model.tree import Tree
from tagstudio.operations.learning import examples_of, read_sembank

SEMBANK = "\n".join(
    f"# ::snt {subject} {verb} upon the {thing} !\n"
    f"(l / look-01 :ARG0 (p / {subject.lower()}) :ARG1 (t / {thing}))\n"
    for subject, verb in (("I", "look"), ("We", "look"), ("They", "look"), ("She", "looks"))
    for thing in ("sea", "moon", "river", "garden", "city")
)
TREES = st.recursive(
    st.sampled_from(["he", "him", "it", "a", ",", '"', "U.S."]).map(lambda w: Tree("T", word=w)),
    lambda below: st.builds(
        Tree,
        st.sampled_from(["S", "NP", ".", "PRP$"]),
        st.lists(below, min_size=1, max_size=3).map(tuple),
    ),
    max_leaves=10,
)


def phrase(label, *children):
    return Tree(label, tuple(Tree("W", word=c) if isinstance(c, str) else c for c in children))


def test_a_shared_node_writes_a_noun_for_one_parent_and_a_pronoun_for_another():
    graph = parse_graph(
        "(w / want-01~e.2 :ARG0 (b / boy~e.1) :ARG1 "
        "(e / believe-01~e.6 :ARG0 (g / girl~e.4) :ARG1 b))"
    )
    believing = phrase("S", phrase("NP", "the", "girl"), "to", "believe", phrase("NP", "him"))
    example = example_of(graph, phrase("S", phrase("NP", "the", "boy"), "wants", believing))
    assert dag.write_rules(extract_rules([(example.dag, example.cuts)])).splitlines()[2:] == [
        "ARG1_S.believe-01(:ARG0 x, :ARG1 y) -> S(ARG0_NP.x W(to) W(believe) ARG1_NP.y)",
        "[ARG0_NP, ARG1_NP].boy() -> NP(W(the) W(boy)), NP(W(him))",
        "ARG0_NP.girl() -> NP(W(the) W(girl))",
        "start.want-01(:ARG0 x, :ARG1 y) -> S(ARG0_NP.x W(wants) ARG1_S.y)",
    ]


@given(st.data(), st.lists(TREES, min_size=1, max_size=2))
def test_every_pair_is_rederivable_however_it_is_aligned(graphs, data, trees):
    examples = []
    for tree in trees:
        graph = data.draw(graphs)
        marks = st.lists(st.integers(1, len(tree.words)), max_size=1).map(alignment_of)
        instances = (Instance(i.variable, i.concept, data.draw(marks)) for i in graph.instances)
        edges = (
            Edge(e.source, e.role, e.target, e.constant, e.defines, "", data.draw(marks))
            for e in graph.edges
        )
        examples.append(example_of(Graph(tuple(instances), tuple(edges)), tree))
    rules = dag.parse_rules(dag.write_rules(extract_rules((e.dag, e.cuts) for e in examples)))
    for example in examples:
        assert pair_forest(rules, example.dag, example.tree).vertices


def test_a_learned_model_speaks_like_its_sembank(run, tmp_path):
    (tmp_path / "bank.amr").write_text(SEMBANK)
    (tmp_path / "new.amr").write_text("(l / look-01 :ARG0 (y / you) :ARG1 (m / mountain))")
    status, out, _ = run("dag", "learn", "bank.amr", "-o", "mine", "--dev", "bank.amr", "--json")
    assert (status, json.loads(out)["sentences"]) == (0, 20)
    assert json.loads(out)["bleu"] > 90
    assert re.fullmatch(
        "You look upon the mountains? !\n", run("generate", "new.amr", "--model", "mine").out
    )
    assert (
        "We look upon the sea !"
        in run("dag", "transduce", "mine/extracted.rules", "bank.amr", "--n-best", 20).out
    )
    assert run("dag", "accept", "mine/acceptor.rules", "new.amr").out.startswith("1\taccepted")

    status, _, err = run("dag", "learn", "bank.amr", "-o", "mine")
    assert (status, err) == (1, "mine is not an empty folder. Name a new one.\n")
    (tmp_path / "mine" / "weights.json").write_text("{}")
    status, _, err = run("generate", "new.amr", "--model", "./mine")
    assert (status, "weights.json has changed" in err) == (1, True)


def test_one_sentence_is_enough_to_learn_rules_or_a_model(run, tmp_path):
    (tmp_path / "one.amr").write_text("# ::snt Rain .\n(r / rain-01)\n")
    assert run("dag", "learn", "one.amr", "-o", "my.rules").status == 0
    assert "\tRain .\t" in run("dag", "transduce", "my.rules", "one.amr").out
    assert run("dag", "learn", "one.amr", "-o", "tiny").status == 0
    assert "rain" in run("generate", "one.amr", "--model", "tiny").out.lower()


def test_graphs_without_sentences_teach_nothing(run, tmp_path):
    (tmp_path / "bare.amr").write_text("(r / rain-01)\n")
    status, _, err = run("dag", "learn", "bare.amr", "-o", "model")
    assert (status, "::snt" in err, (tmp_path / "model").exists()) == (1, True, False)


@pytest.mark.slow
def test_every_pair_of_a_real_sembank_is_rederivable(corpora):
    examples = examples_of(read_sembank(corpora / "amr-little-prince" / "dev.txt"))
    rules = dag.parse_rules(dag.write_rules(extract_rules((e.dag, e.cuts) for e in examples)))
    assert len(examples) == 145
    for example in examples:
        assert pair_forest(rules, example.dag, example.tree).vertices
