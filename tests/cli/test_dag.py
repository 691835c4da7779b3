import json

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
        (["accept", "missing", "graphs.amr"], "The bundled rules are want-believe and"),
        (["accept", "graphs.amr", "graphs.amr"], "graphs.amr:1: expected a rule"),
        (["accept", "want-believe", "missing.amr"], "missing.amr: "),
        (["accept", "want-believe", "tree.mrg"], "there is no graph"),
        (["transduce", "want-believe-acceptor", "graphs.amr"], "an acceptor writes no trees"),
    ],
)
def test_bad_input_is_refused_plainly(run, tmp_path, arguments, message):
    (tmp_path / "tree.mrg").write_text("(S (NN rain))")
    status, out, err = run(*arguments)
    assert (status, out) == (1, "")
    assert message in err
