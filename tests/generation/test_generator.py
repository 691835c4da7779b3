import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tagstudio import dag
from tagstudio.formats.penman import parse_graph
from tagstudio.generation.faithfulness import omissions
from tagstudio.generation.search import Weights
from tagstudio.operations.reading_back import as_text, read_back
from tagstudio.operations.sources import read_sentences

BOY, GIRL = "(b / boy)", "(g / girl)"


@pytest.fixture(scope="module")
def say(generator):
    """The grammar and the language model without the tuned weights, which retraining changes."""
    plain = replace(generator, weights=Weights()).literal()
    return lambda penman: plain.generate(parse_graph(penman))[0].text


@pytest.mark.parametrize(
    ("penman", "pattern"),
    [
        (f"(w / want-01 :ARG0 {BOY} :ARG1 (g / go-02 :ARG0 b))", r"(The|A) boy want(s|ed) to go\."),
        (
            "(w / want-01 :ARG0 (s / she) :ARG1 (g / go-02 :ARG0 (h / he)))",
            r"She want(s|ed) him to go\.",
        ),
        ("(k / know-01 :ARG0 (h / he) :polarity -)", r"He (does|did) ?n[o']t know\."),
        ("(s / see-01 :ARG0 (h / he) :ARG1 h)", r"He (sees|saw) himself\."),
        ("(e / eat-01 :ARG0 (y / you) :ARG1 (a / amr-unknown))", r"What .*(do|did|are) you eat"),
        ("(h / happy-01 :ARG1 (t / they) :polarity (a / amr-unknown))", r"(Are|Were) they happy\?"),
        ("(g / go-02 :ARG0 (y / you) :mode imperative :polarity -)", r"Do ?n[o']t go"),
        (
            "(p / possible-01 :polarity - :ARG1 (s / swim-01 :ARG0 (i / i)))",
            r"I (can|could).*t swim",
        ),
        ("(h / have-03 :ARG0 (i / i) :ARG1 (c / child :quant 3))", r"I ha(ve|d) three children\."),
        (
            "(a / apple :quant 1 :mod (r / ripe :degree (m / most)))",
            r".*(ripest|most ripe) apple\.",
        ),
        (
            "(o / obligate-01 :polarity - :ARG2 (g / go-02 :ARG0 (i / i)))",
            r"I do ?n[o']t have to go",
        ),
        ("(o / obligate-01 :ARG2 (g / go-02 :polarity - :ARG0 (i / i)))", r"I must ?n[o']t go"),
        ("(p / percentage-entity :value 5)", r"5 percent\."),
        ("(o / owl :domain (t / that))", r"That( is|'s| was) (an|the) owl\."),
        (
            "(s / sleep-01 :ARG0 (p / person :ARG0-of (h / have-rel-role-91 "
            ":ARG1 (i / i) :ARG2 (b / brother))))",
            r"My brother (sleeps|slept|is sleeping)\.",
        ),
        ("(g / girl :ARG1-of (l / love-01 :ARG0 (h / he)))", r".*girls? (\w+ )?he love[sd]\."),
        (
            "(l / like-01 :ARG0 (p / person :refer-person 1st :refer-number plural) "
            ":ARG1 (i / it) :aspect state)",
            r"We liked? it\.",
        ),
    ],
)
def test_the_grammar_knows_english(say, penman, pattern):
    assert re.match(pattern, say(penman))


def test_swapped_roles_read_differently(say):
    for agent, patient, order in ((BOY, GIRL, "boy.*girl"), (GIRL, BOY, "girl.*boy")):
        sentence = say(f"(c / chase-01 :ARG0 {agent} :ARG1 {patient})")
        assert re.search(order, sentence)
        assert " by " not in sentence


def test_the_bundled_read_back_tells_a_gift_from_its_recipient():
    gift, swapped = (
        as_text(read_back(parse_graph(f"(v / give-01 :ARG0 (i / i) {a} (o / owl) {b} {GIRL})")))
        for a, b in ((":ARG1", ":ARG2"), (":ARG2", ":ARG1"))
    )
    assert re.search("owl to .*girl|girl (an|the) owl", gift)
    assert re.search("girl to .*owl|owl (a|the) girl", swapped)


def test_a_lost_name_or_negation_is_noticed():
    graph = parse_graph('(g / go-02 :polarity - :ARG0 (p / person :name (n / name :op1 "Ann")))')
    assert omissions(graph, ["She", "goes"]) == {"Ann": 1, "not": 1}
    assert not omissions(graph, ["Ann", "does", "n't", "go"])


def test_a_graph_in_pieces_reads_as_several_sentences(generator):
    graph = parse_graph("(r / rain-01)\n(s / sleep-01 :ARG0 (i / i) :polarity -)", pieces=True)
    [output] = generator.generate(graph)
    assert {"r", "s", "i"} <= set(output.variables)
    assert not omissions(graph, output.words)


@settings(max_examples=150)
@given(st.data())
def test_any_graph_is_said_with_its_negations_and_names(generator, graphs, data):
    graph = data.draw(graphs)
    [output] = generator.generate(graph)
    assert not omissions(graph, output.words), output.sentence
    assert output.text.replace(" ", "") == "".join(output.words)


@settings(max_examples=35)
@given(st.data())
def test_the_toolkit_derives_the_same_trees_from_the_generators_rules(generator, graphs, data):
    graph = data.draw(graphs)
    rooted = dag.from_graph(graph)
    rules = dag.parse_rules(dag.write_rules(generator.for_graph(rooted)))
    derived = dag.transduce(rules, rooted, n_best=10).best
    generated = generator.generate(graph, n_best=10)
    assert list(map(str, derived)) == list(map(str, generated))
    assert float(derived[0].weight.ln()) == pytest.approx(generated[0].score, abs=1e-4)
    assert generated[0] == generator.generate(graph)[0]


def test_very_deep_and_very_wide_graphs_have_outputs(generator):
    deep = "".join(f"(b{n} / box :poss " for n in range(148)) + "(i / i)" + ")" * 148
    wide = "(a / and " + " ".join(f':op{n} "x{n}"' for n in range(1, 1500)) + ")"
    for penman, size in ((deep, 149), (wide, 1499)):
        graph = parse_graph(penman)
        [output] = generator.generate(graph)
        assert len(output.words) > size
        assert str(output.tree).count("(") > size


@pytest.mark.slow
@pytest.mark.parametrize(
    ("pattern", "step"),
    [
        ("amr-[dq]*/*.txt", 1),
        ("amr-little-prince/[dt]*.txt", 1),
        ("amr-bio/*.txt", 12),
        ("umr-*/*.umr", 4),
    ],
)
def test_the_read_back_loses_no_negation_or_name_in_any_corpus(corpora, pattern, step):
    files = [path for path in corpora.glob(pattern) if "LICENSE" not in path.name]
    read = (read_sentences(path, report=lambda problem: None) for path in sorted(files))
    graphs = [sentence.graph for sentences in read for sentence in sentences if sentence.graph]
    assert graphs
    for graph in graphs[::step]:
        assert not omissions(graph, [said.word for said in read_back(graph)])
