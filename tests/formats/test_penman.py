from dataclasses import replace

import penman
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tagstudio.amr.commands import run_command
from tagstudio.formats import Layout, Unwritable, read_document, read_record, write_record
from tagstudio.formats.penman import format_graph, parse_graph
from tagstudio.model.errors import FormatError
from tagstudio.model.graph import Edge, Graph, Instance
from tagstudio.model.sentence import Sentence

PENMAN = Layout("penman")
OWL = "# ::snt Owls hunt\n(h / hunt-01\n   :ARG0 (o / owl))"


def test_a_header_is_not_a_graph_and_comments_stay_whole(sample):
    first, _ = sample("header_and_metadata.amr")
    assert first.before.startswith("# Harbour graphs")
    assert first.sentence.id == "h.1"
    assert {"\x85", "\u2028"} <= set(first.sentence.text)
    assert write_record(first.sentence, PENMAN).text.split("\n")[:3] == first.source.split("\n")[:3]


def test_roles_keep_their_written_direction_and_nesting(sample):
    graphs = [r.sentence.graph for r in sample("inverse_roles.amr")]
    assert graphs[0].triples() == graphs[1].triples() == [("r", ":consist-of", "s")]
    assert graphs[2].triples() == [("s", ":ARG0", "c"), ("s", ":prep-on-behalf-of", "c2")]
    assert format_graph(graphs[3], None) == (
        "(s / sit-01 :purpose (r / rest-01 :ARG1 c) :ARG1 (c / cook))"
    )


def test_only_true_cycles_are_flagged(sample):
    assert [any("cyclic" in w.cause for w in r.warnings) for r in sample("cycles.amr")] == [
        True,
        False,
        True,
    ]


def test_alignments_are_apart_from_concepts_and_survive(sample):
    records = sample("alignments.amr")
    assert records[0].sentence.graph.instances[:3] == (
        Instance("w", "want-01", "~e.2"),
        Instance("d", "dog", "~e.1"),
        Instance("d2", "dog", "~e.5"),
    )
    for record in records:
        assert write_record(record.sentence, PENMAN).text.split() == record.source.split()


def test_lookalikes_are_told_apart(sample):
    first, second, third = sample("lookalikes.amr")
    assert Edge("w", ":mode", "imperative", constant=True) in first.sentence.graph.edges
    assert first.sentence.graph.instances[-1] == Instance("i", "i")
    assert second.sentence.graph.instances == (Instance("i", "imperative"),)
    assert third.sentence.graph.triples() == [("c", ":ARG0", "h")] * 2
    assert "repeated" in third.warnings[0].cause


def test_a_placeholder_is_a_sentence_without_a_graph(sample):
    first, second, _ = (r.sentence for r in sample("not_yet_annotated.amr"))
    assert (first.text, first.graph, second.graph) == ("The fog lifted.", None, None)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("duplicate_variable.amr", 'variable "b" is defined twice (first on line 9)'),
        ("broken_in_middle.amr", "graph x2: 1 bracket is unclosed"),
        ("extra_close.amr", 'closes the graph before ":time'),
    ],
)
def test_a_broken_graph_says_why(sample, name, cause):
    assert cause in sample(name)[1].problem.cause


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("", 1),
        ("dog", 1),
        ("(d)", 1),
        ("(d / dog\n :mod ())", 2),
        ("(d / dog\n :mod (b / big :degree))", 2),
        ('(d / dog\n :name "Rex)', 2),
        ("(d / dog\n big)", 2),
        ("(d / dog) (c / cat)", 1),
    ],
)
def test_nothing_is_guessed_in_a_malformed_graph(text, line):
    with pytest.raises(FormatError) as refusal:
        parse_graph(text, "editor", first_line=11)
    assert refusal.value.line == 10 + line


def test_strings_comments_and_pasted_spaces_do_not_confuse_the_brackets(read):
    graph = '(n / name # a note :)\n\xa0\xa0:op1 "a \\" ) #~e.1\u2028"~e.2\n\n  :op2\n(x / y))'
    (record,) = read("a.amr", graph)
    assert record.sentence.comments == ("# a note :)",)
    assert record.sentence.graph.edges[0] == Edge(
        "n", ":op1", '"a \\" ) #~e.1\u2028"', constant=True, target_alignment="~e.2"
    )


@pytest.mark.parametrize(
    "text",
    [f"{OWL}\n{OWL}", f"{OWL}\n\n{OWL}".replace("\n", "\n\n"), f"{OWL}\n# end\n\n{OWL}\n# end"],
)
def test_blank_lines_do_not_decide_where_graphs_end(read, text):
    found = [(r.sentence.text, r.sentence.graph) for r in read("a.amr", text)]
    assert found == [("Owls hunt", parse_graph(OWL))] * 2


def test_a_sentence_without_a_graph_keeps_to_itself(read):
    first, second = read("a.amr", f"# ::snt Fog lifts\n\n{OWL}")
    assert (first.sentence.graph, second.sentence.text) == (None, "Owls hunt")


def test_an_edited_graph_keeps_its_comments_and_indentation():
    source = "# ::id 1 ::preferred\n# a note\n" + OWL
    sentence = read_record(source, PENMAN, "a", 1).sentence
    edited = replace(sentence, graph=parse_graph(OWL.replace("owl)", "eagle)")))
    assert write_record(edited, PENMAN, source).text == source.replace("owl)", "eagle)")


def test_tokens_are_written_only_when_the_text_would_not_give_them():
    plain, aligned = parse_graph("(g / go-02)"), parse_graph("(g / go-02~e.0)")
    sentence = Sentence(("Go", "!"), "Go!", graph=plain)
    assert "::tok" not in write_record(sentence, PENMAN).text
    assert "# ::tok Go !" in write_record(replace(sentence, graph=aligned), PENMAN).text


def test_a_node_that_cannot_be_reached_is_never_dropped():
    with pytest.raises(Unwritable, match='"b"'):
        format_graph(Graph((Instance("a", "x"), Instance("b", "y"))))


@st.composite
def graphs(draw):
    size = draw(st.integers(1, 6))
    texts = [f"(v{n} / c{draw(st.sampled_from(['', '-01', '~e.1,2']))}" for n in range(size)]
    roles = st.sampled_from([":ARG0", ":ARG1-of", ":mod~e.3"])
    targets = st.sampled_from(["-", '"a (b"', "1.5~e.0", "v0", f"v{size - 1}~e.4"])
    for n in reversed(range(size)):
        texts[n] += (
            "".join(f" {draw(roles)} {t}" for t in draw(st.lists(targets, max_size=2))) + ")"
        )
        if n:
            texts[draw(st.integers(0, n - 1))] += f" {draw(roles)} {texts[n]}"
    return texts[0]


@given(graphs())
def test_any_graph_is_written_as_it_was_read(text):
    graph = parse_graph(text)
    assert format_graph(graph, None) == text
    assert parse_graph(format_graph(graph)) == graph


@pytest.mark.slow
def test_real_graphs_are_rewritten_with_the_same_nesting(corpora):
    for record in read_document(corpora / "amr-bio/dev-aligned.txt").records:
        written = write_record(record.sentence, PENMAN).text
        assert penman.parse(written) == penman.parse(record.source)


def test_an_edit_keeps_isis_list_of_alignments_true_and_names_on_their_line():
    source = (
        "# ::tok Tom sleeps\n# ::alignments 0-1.1.1.1 1-1\n(s / sleep-01~e.1\n"
        '      :ARG1 (b / boy\n            :name (n / name :op1 "Tom"~e.0)))'
    )
    layout = Layout("penman")
    sentence = read_record(source, layout, "record", 1).sentence
    graph = run_command(sentence.graph, "s :ARG0 owl").graph
    expected = source.replace("0-1.1.", "0-1.2.").replace("e.1\n", "e.1\n      :ARG0 (o / owl)\n")
    assert write_record(replace(sentence, graph=graph), layout, source).text == expected
