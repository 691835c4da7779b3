import json

import pytest

import tagstudio
from tagstudio import dag
from tagstudio.formats.penman import parse_graph
from tagstudio.operations.generating import ACCEPTOR, generator_model
from tagstudio.operations.transducing import load_rules

KNOW = "(k / know-01 :ARG0 (i / i) :ARG1 (y / you) :polarity -)"
GRAPHS = f"# ::snt I do n't know you .\n{KNOW}\n\n(b / broken\n\n# ::snt Rain .\n(r / rain-01)\n"


@pytest.fixture(autouse=True)
def files(tmp_path):
    (tmp_path / "in.amr").write_text(GRAPHS)
    (tmp_path / "in.txt").write_text("The boy does not want to go. Where is Anna?")


def test_generate_keeps_a_line_for_a_broken_graph(run):
    status, out, err = run("generate", "in.amr", "--detokenize", "--bleu")
    first, blank, last = out.splitlines()
    assert (status, first, blank, "rain" in last.lower()) == (3, "I don't know you.", "", True)
    assert err.startswith("in.amr:4: ")
    assert "BLEU" in err


def test_generate_lists_the_n_best_with_their_trees(run):
    outputs = json.loads(run("generate", "in.amr", "--n-best", 4, "--json").out)["graphs"][0][
        "outputs"
    ]
    scores = [output["score"] for output in outputs]
    assert len({output["text"] for output in outputs}) == 4
    assert scores == sorted(scores, reverse=True)
    assert run("generate", "in.amr", "--trees").out.splitlines()[0] == outputs[0]["tree"]
    assert outputs[0]["tree"] in run("dag", "transduce", "generator", "in.amr").out


@pytest.mark.parametrize("model", ["missing", "fast"])
def test_generate_refuses_what_is_no_generator(run, model):
    status, out, err = run("generate", "in.amr", "--model", model)
    assert (status, out, "generator" in err) == (1, "", True)


def test_the_acceptor_prefers_a_well_formed_graph():
    acceptor = load_rules(generator_model().folder / ACCEPTOR)
    good, garbled = (
        dag.accept(
            acceptor, dag.from_graph(parse_graph(f"(w / want-01 {a} (i / i) {b} (g / go-02))"))
        )
        for a, b in ((":ARG0", ":ARG1"), (":time", ":ARG0"))
    )
    assert good.weight > 2 * garbled.weight


def test_paraphrase_shows_every_stage(run):
    status, out, _ = run("paraphrase", "in.txt", "--json", "--graphs", 3, "--trees", 4)
    first, second = json.loads(out)["sentences"]
    assert (status, len(first["graphs"]), len(first["trees"])) == (0, 3, 4)
    assert {graph["parser_rank"] for graph in first["graphs"]} == {1, 2, 3}
    assert "Anna" in second["text"]
    assert run("paraphrase", "in.txt", "--graphs", 3).out == f"{first['text']}\n{second['text']}\n"
    stages = run("paraphrase", "in.txt", "--stages", "--graphs", 1, "--trees", 1).out.splitlines()
    assert [line.split("\t")[0] for line in stages[:4]] == [
        "sentence",
        "graph 1",
        "tree 1",
        "output",
    ]


def test_an_acceptor_of_ones_own_overrules_the_parser(run, tmp_path):
    def ranked(*options):
        out = run("paraphrase", "in.txt", "--json", "--graphs", 5, *options).out
        return json.loads(out)["sentences"][0]["graphs"]

    drafts = ranked("--no-acceptor")
    assert [graph["parser_rank"] for graph in drafts] == [1, 2, 3, 4, 5]
    wanted = dag.from_graph(parse_graph(drafts[-1]["graph"]))
    states = {edge: f"n{node}" for node, edges in enumerate(wanted.incoming()) for edge in edges}
    rules = tuple(
        dag.Rule(
            tuple(states[edge] for edge in edges),
            node.label,
            tuple(f"n{arc.target}" for arc in node.arcs),
            roles=node.roles,
        )
        for node, edges in zip(wanted.nodes, wanted.incoming(), strict=True)
    )
    (tmp_path / "my.rules").write_text(dag.write_rules(dag.RuleSet("n0", rules)))
    graphs = ranked("--acceptor", "my.rules")
    assert [graph["parser_rank"] for graph in graphs] == [5, 1, 2, 3, 4]
    assert graphs[-1]["cause"].startswith("rejected")

    (tmp_path / "my.rules").write_text(dag.write_rules(dag.RuleSet("n0", rules[:1])))
    assert all(graph["cause"] for graph in ranked("--acceptor", "my.rules"))


def test_python_generates_and_paraphrases():
    assert tagstudio.generate(KNOW) == "I do n't know you ."
    assert "Anna" in tagstudio.paraphrase("Where is Anna?")


def test_python_takes_the_values_that_it_gives(tmp_path):
    (tmp_path / "know.amr").write_text(KNOW)
    sentence = next(tagstudio.read(tmp_path / "know.amr"))
    rules = dag.parse_rules("start s\ns.*(x*) -> X($word s.x) # 0.5")
    converted = dag.from_graph(sentence.graph)
    assert dag.accept(rules, sentence.graph) == dag.accept(rules, converted)
    assert dag.transduce(rules, sentence.graph) == dag.transduce(rules, converted)
    assert tagstudio.paraphrase(["Anna", "sleeps", "."]) == tagstudio.paraphrase("Anna sleeps.")
    with pytest.raises(tagstudio.TagStudioError, match="Give a graph"):
        tagstudio.generate(sentence)
