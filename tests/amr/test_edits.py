from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from tagstudio.amr import edits
from tagstudio.amr.checks import problems_of
from tagstudio.amr.commands import USAGE, run_command
from tagstudio.amr.completion import complete_command, complete_text
from tagstudio.amr.lexicon import Lexicon
from tagstudio.amr.nesting import nested
from tagstudio.amr.reification import dereify, reify
from tagstudio.amr.spans import spans_of
from tagstudio.formats.penman import format_graph, parse_graph
from tagstudio.model.errors import EditRefused
from tagstudio.model.graph import Edge, Instance

VARIABLES = ["a", "b", "c", "d", "e"]
variables, roles = st.sampled_from(VARIABLES), st.sampled_from([":ARG0", ":time", ":part-of"])
graphs = st.lists(st.builds(Edge, variables, roles, variables | st.just("-")), max_size=8).map(
    lambda edges: nested([Instance(v, "thing", f"~e.{n}") for n, v in enumerate(VARIABLES)], edges)
)
FORMS = [
    *("{0} {3} {1}", "{0} {3} owl", "top {0}", "delete {0}", "delete {0} alone", "dereify {0}"),
    *("move {0} to {1} {3}", "merge {0} into {1}", "rename {0} to z", "name {0} A B"),
    *(f"{verb} {{0}} {{3}} {{1}}" for verb in ("delete", "detach", "invert", "turn", "reify")),
    *("move {0} {3} {1} to {2}", "replace target at {0} {3} {1} with {2}"),
]
commands = st.builds(str.format, st.sampled_from(FORMS), variables, variables, variables, roles)
scraps = [*USAGE, *VARIABLES, ":ARG0", ":", "(", ")", "/", '"', "at", "with", "to", "role", "~e.1"]
babble = st.lists(st.sampled_from(scraps) | st.text(max_size=3), max_size=7).map(" ".join)
LEXICON = Lexicon()


def reads_back(graph):
    return parse_graph(format_graph(graph, pieces=True), pieces=True) == graph


@settings(max_examples=200)
@given(graphs, st.lists(commands | babble, max_size=8))
def test_any_command_is_refused_or_gives_a_graph_that_reads_back(graph, lines):
    for line in lines:
        with suppress(EditRefused):
            graph = run_command(graph, line).graph
        if graph:
            assert reads_back(graph)
            assert {problem.variable for problem in problems_of(graph)} <= graph.concepts.keys()


@given(graphs, babble)
def test_any_text_can_be_completed_and_divided_into_spans(graph, line):
    assert line.endswith(complete_command(line, graph, LEXICON).typed)
    assert line.endswith(complete_text(line, LEXICON).typed)
    assert all(line[span.start : span.end] == span.text for span in spans_of(line))


@given(graphs, variables)
def test_changing_the_top_keeps_the_meaning_and_the_alignments(graph, variable):
    changed = edits.set_top(graph, variable)
    assert changed.top == variable
    assert sorted(changed.triples()) == sorted(graph.triples())
    assert set(changed.instances) == set(graph.instances)


@given(graphs)
def test_dereifying_takes_back_a_reification(graph):
    for index, edge in enumerate(graph.edges):
        if edge.role != ":ARG0":
            assert dereify(*reify(graph, index)) == graph


@given(graphs)
def test_spans_number_nodes_and_edges_as_the_graph_does(graph):
    spans = list(spans_of(format_graph(graph, pieces=True)))
    assert [graph.instances[s.node].variable for s in spans if s.kind == "concept"] == [
        span.text for span in spans if span.kind == "variable"
    ]
    assert all(graph.edges[span.edge].role == span.text for span in spans if span.kind == "role")


def test_a_copied_subgraph_gets_free_variables_and_leaves_outside_nodes_behind():
    example = parse_graph(
        "(w / want-01 :ARG0 (b / boy) :ARG1 (g / go-02 :ARG0 b :ARG4 (b2 / bed)))"
    )
    graph, top = edits.graft(parse_graph("(g / girl)"), edits.subgraph(example, "g"))
    joined = edits.add_edge(graph, "g", ":ARG0-of", top)
    assert format_graph(joined, None) == "(g / girl :ARG0-of (g2 / go-02 :ARG4 (b / bed)))"
