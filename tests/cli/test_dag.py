import json
from xml.etree import ElementTree

import pygraphviz
import pytest

from tagstudio.operations.transducing import EXAMPLE_GRAPHS

GRAPHS = """(w / want-01 :ARG0 (b / boy) :ARG1 (b2 / believe-01 :ARG0 b :ARG1 b))

(w / want-01 :ARG0 (b / boy) :ARG1 (d / dog))
"""


@pytest.fixture
def run(run, tmp_path):
    (tmp_path / "graphs.amr").write_text(GRAPHS)
    return lambda *arguments: run("dag", *arguments)


def test_accept_prints_a_line_for_each_graph_and_a_rejection_is_no_failure(run):
    assert run("accept", "want-believe-acceptor", "graphs.amr") == (
        0,
        "1\taccepted\tweight 0.001584\tbest 0.00072\tderivations 4\n"
        "2\trejected\tat d / dog: no rule reads dog.\n",
        "",
    )


def test_accept_gives_plain_weights_as_json(run):
    graphs = json.loads(run("accept", "want-believe-acceptor", "graphs.amr", "--json")[1])["graphs"]
    assert [(g["weight"], g["best"], g["derivations"], g["node"]) for g in graphs] == [
        (0.001584, 0.00072, 4, None),
        (0, 0, 0, "d"),
    ]


def test_transduce_prints_the_n_best(run):
    status, out, _ = run("transduce", "want-believe", EXAMPLE_GRAPHS, "--n-best", 2)
    assert status == 0
    assert [line.split("\t")[:3] for line in out.splitlines()[:2]] == [
        ["1", "0.8", "the boy wants the girl to believe him"],
        ["1", "0.2", "the boy wants a girl to believe him"],
    ]
    first, second = json.loads(run("transduce", "want-believe", "graphs.amr", "--json")[1])[
        "graphs"
    ]
    assert first["outputs"][0]["tree"] == "S(NP(the boy) VP(wants INF(to VP(believe NP(himself)))))"
    assert (second["status"], second["outputs"]) == ("rejected", [])


def test_a_broken_graph_is_reported_and_keeps_its_number(run, tmp_path):
    (tmp_path / "some.amr").write_text("(b / boy)\n\n(g / girl\n\n(g / girl)\n")
    status, out, err = run("accept", "want-believe", "some.amr")
    assert (status, [line[0] for line in out.splitlines()]) == (3, ["1", "3"])
    assert err.startswith("some.amr:3: ")


def test_too_large_is_neither_a_weight_of_zero_nor_success(run, tmp_path):
    edges = " ".join(f":op{n} x" for n in range(2, 1500))
    (tmp_path / "big.amr").write_text(f"(f / f :op1 (x / x) {edges})")
    (tmp_path / "r").write_text(f"start q\nq -> f({'q, ' * 1498}q)\n[q, q] -> q\nq -> x")
    status, out, err = run("accept", "r", "big.amr", "--json")
    [graph] = json.loads(out)["graphs"]
    assert (status, graph["status"], graph["weight"]) == (3, "too large", None)
    assert "graph 1 is too large" in err


def test_weights_beyond_a_float_keep_the_json_valid(run, tmp_path):
    (tmp_path / "r").write_text("start q\nq -> f(q) # 1e300\nq -> x # 1e300")
    (tmp_path / "g.amr").write_text("(f / f :op1 (x / x))")
    [graph] = json.loads(run("accept", "r", "g.amr", "--json")[1])["graphs"]
    assert (graph["weight"], graph["log_weight"]) == (None, pytest.approx(1381.551))
    assert "weight 1e+600" in run("accept", "r", "g.amr")[1]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["accept", "missing", "graphs.amr"], "The bundled rules are want-believe, "),
        (["accept", "graphs.amr", "graphs.amr"], "graphs.amr:1: expected a rule"),
        (["accept", "want-believe", "missing.amr"], "missing.amr: "),
        (["accept", "want-believe", "tree.mrg"], "there is no graph"),
        (["transduce", "want-believe-acceptor", "graphs.amr"], "an acceptor writes no trees"),
        (["union", "want-believe", "want-believe-acceptor"], "not one of each"),
        (["determinize", "want-believe-acceptor"], "want-believe-acceptor:16: this rule reads a"),
        (["compose", "want-believe", "want-believe"], "want-believe:7: a tree rule has one state"),
        (["pack", "want-believe", "graphs.amr", "--sentence", 2], "The graph is rejected: at d"),
        (["explain", "want-believe", "graphs.amr", "--sentence", 9], "sentence 9 has no graph"),
        (["backward", "want-believe", "S(NP(the boy)"], 'expected ")"'),
        (["train", "want-believe", "graphs.amr", "tree.mrg"], "2 graphs but 1 tree"),
        (["best", "generator"], "for one graph at a time"),
    ],
)
def test_bad_input_is_refused_plainly(run, tmp_path, arguments, message):
    (tmp_path / "tree.mrg").write_text("(S (NN rain))")
    status, out, err = run(*arguments)
    assert (status, out) == (1, "")
    assert message in err


def weights(run, rules):
    return [
        g["weight"] for g in json.loads(run("accept", rules, "graphs.amr", "--json").out)["graphs"]
    ]


def test_union_and_intersection_write_rule_files(run):
    acceptor = "want-believe-acceptor"
    assert run("union", acceptor, acceptor, "-o", "either.rules").status == 0
    assert run("intersect", acceptor, acceptor, "-o", "both.rules").status == 0
    run("intersect", acceptor, acceptor, "--max-edges", 2, "-o", "narrow.rules")

    assert weights(run, "either.rules") == [0.003168, 0]
    assert weights(run, "both.rules") == [0.000002509056, 0]
    assert weights(run, "narrow.rules") == [None, 0]


def test_the_best_graphs_are_penman_that_can_be_weighed_again(run):
    run("best", "want-believe-acceptor", "-n", 4, "--max-nodes", 3, "-o", "graphs.amr")
    assert weights(run, "want-believe-acceptor") == [0.14, 0.12, 0.12, 0.0126]


@pytest.mark.parametrize(
    "text",
    [
        "S(NP(the boy) VP(wants INF(to VP(believe NP(himself)))))\r\n",
        "1\t1\tthe boy wants\tS(NP(the boy) VP(wants INF(to VP(believe NP(himself)))))\n",
        "\nThe boy wants to believe himself.\n",
    ],
)
def test_backward_reads_trees_and_sentences(run, tmp_path, text):
    (tmp_path / "trees.txt").write_text(text, "utf-8-sig", newline="")
    [tree] = json.loads(run("backward", "want-believe", "trees.txt", "--json").out)["trees"]
    assert [found["graph"] for found in tree["graphs"]] == [
        "(w / want-01 :ARG0 (b / boy) :ARG1 (b2 / believe-01 :ARG0 b :ARG1 b))"
    ]


def test_training_on_a_treebank_changes_only_the_weights(run, tmp_path):
    rules = "start s\n# Names.\ns.boy -> NP(NN(boy))  # 1 # plain\ns.boy -> NP(NNP(Al))\n"
    (tmp_path / "r").write_text(rules)
    (tmp_path / "boys.amr").write_text("(b / boy)\n\n" * 5)
    (tmp_path / "t.mrg").write_text("( (NP (NN boy)))\n" * 3 + "(NP (NNP Al))\n(NP (NN cat))")

    status, out, err = run("train", "r", "boys.amr", "t.mrg")

    assert (status, out) == (0, rules.replace("# 1", "# 0.75").replace("Al))", "Al)) # 0.25"))
    assert "Sentence 5 was skipped" in err


def test_a_tree_transducer_that_copies_is_applied_in_turn_not_composed(run, tmp_path):
    (tmp_path / "twice").write_text(
        "start p\np.S(x, y) -> S(p.x p.y p.x)\np.* -> $label\np.*(x*) -> $label(p.x)"
    )
    status, _, err = run("compose", "want-believe", "twice")
    assert (status, err.split(" what")[0]) == (1, "twice:2: this rule copies")
    out = run("transduce", "want-believe", "graphs.amr", "--then", "twice").out
    assert out.split("\t")[2] == "the boy wants to believe himself the boy"


def test_explain_gives_the_steps_or_the_diagnosis(run):
    first, second = json.loads(run("explain", "want-believe-acceptor", "graphs.amr", "--json").out)[
        "graphs"
    ]
    assert [step["weight"] for step in first["steps"][0]] == [0.3, 0.06, 0.024, 0.0024, 0.00072]
    assert (second["node"], second["arrived"]) == ("d", [["q"]])
    assert second["nearest"][0]["difference"] == "reads boy"
    assert (
        "2\tarrived\tq on :ARG1 of w\n" in run("explain", "want-believe-acceptor", "graphs.amr").out
    )


def test_coverage_counts_failures_and_names_unused_rules(run):
    report = json.loads(run("coverage", "want-believe-acceptor", "graphs.amr", "--json").out)
    assert (report["coverage"], report["failures"]) == (
        50,
        [{"cause": "no rule reads dog.", "sentences": [2]}],
    )
    assert report["unused"][0] == {"line": 13, "rule": "r -> girl # 0.3"}
    assert run("coverage", "want-believe", "graphs.amr").out.startswith("1 of 2 graphs accepted")


@pytest.mark.parametrize(
    "arguments",
    [
        ["dot", "r"],
        ["explain", "r", "odd.amr", "--dot"],
        ["transduce", "r", "odd.amr", "--dot"],
        ["pack", "r", "odd.amr", "--outputs", "--dot"],
        ["best", "r", "--dot"],
    ],
)
def test_graphviz_shows_odd_text_as_it_is(run, tmp_path, arguments):
    (tmp_path / "r").write_text('start s\ns.<b>&amp;\\N -> X(<b>&amp;\\N "\\"")')
    (tmp_path / "odd.amr").write_text("(x / <b>&amp;\\N)")
    picture = pygraphviz.AGraph(string=run(*arguments).out).draw(format="svg", prog="dot")
    assert "<b>&amp;\\N" in "".join(ElementTree.fromstring(picture).itertext())
