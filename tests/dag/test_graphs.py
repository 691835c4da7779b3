import pytest
from hypothesis import given
from hypothesis import strategies as st

from tagstudio.dag import from_graph, to_graph
from tagstudio.formats.penman import format_graph, parse_graph
from tagstudio.model.errors import TagStudioError
from tagstudio.model.graph import Edge, Graph, Instance
from tagstudio.operations.transducing import read_graphs

ROLES = [":ARG0", ":ARG0-of", ":mod", ":consist", ":consist-of", ":op2", ":op10"]


def assert_round_trip(graph):
    dag = from_graph(graph)
    assert all(arc.target > n for n, node in enumerate(dag.nodes) for arc in node.arcs)
    assert all(dag.incoming())
    back = to_graph(dag)
    assert back.top == graph.top
    assert sorted(back.triples()) == sorted(graph.triples())
    concepts = [{i.variable: i.concept for i in each.instances} for each in (back, graph)]
    assert concepts[0] == concepts[1]
    return back


@st.composite
def graphs(draw):
    names = [f"v{n}" for n in range(draw(st.integers(1, 6)))]
    role, name = st.sampled_from(ROLES), st.sampled_from(names)
    edges = [
        Edge(draw(st.sampled_from(names[:n])), draw(role), names[n], defines=True)
        for n in range(1, len(names))
    ]
    edges += draw(st.lists(st.builds(Edge, name, role, name), max_size=6))
    edges += draw(st.lists(st.builds(Edge, name, role, st.just("-"), st.just(True)), max_size=2))
    instances = tuple(Instance(name, draw(st.sampled_from("ab"))) for name in names)
    return Graph(instances, tuple(draw(st.permutations(edges))))


@given(graphs())
def test_any_graph_becomes_a_rooted_dag_and_comes_back_with_its_triples(graph):
    back = assert_round_trip(graph)
    assert parse_graph(format_graph(back)) == back


@pytest.mark.parametrize("name", ["cycles", "inverse_roles", "lookalikes", "alignments"])
def test_awkward_graphs_come_back(inputs, name):
    for _, _, graph in read_graphs(inputs / f"{name}.amr"):
        assert_round_trip(graph)


@pytest.mark.slow
def test_every_corpus_graph_comes_back(corpora):
    paths = [path for path in corpora.glob("amr-*/*.txt") if "LICEN" not in path.name.upper()]
    graphs = [graph for path in paths for _, _, graph in read_graphs(path)]
    assert len(graphs) > 4000
    for graph in graphs:
        assert_round_trip(graph)


def test_a_back_edge_is_reversed_and_a_self_loop_is_a_marked_leaf(dag):
    plan, fund = dag("(p / plan :purpose (f / fund-01 :ARG1 p))").nodes
    assert (plan.roles, fund.roles) == ((":ARG1-of", ":purpose"), ())
    assert [node.label for node in dag("(l / list :topic l)").nodes] == ["list", "↺"]


def test_nodes_are_shared_by_variable_only(dag):
    charge = dag(
        """(c / CHARGE :ARG1 (p / PERSON :name "PASCALE")
              :ARG2 (a / AND :op1 (r / RESIST :ARG0 p :ARG1 (a2 / ARREST :ARG1 p))
                             :op2 (i / INTOXICATE :ARG1 p :location (p2 / PUBLIC))))"""
    )
    assert (len(charge.nodes), sum(len(node.arcs) for node in charge.nodes)) == (8, 10)
    assert max(map(len, charge.incoming())) == 4
    assert len(dag("(a / and :op1 1 :op2 1 :op3 (b / boy) :op4 (b2 / boy))").nodes) == 5


def test_edges_are_sorted_by_role_then_by_what_they_lead_to(dag):
    assert dag("(a / and :op10 1 :op2 1 :ARG1 1)").nodes[0].roles == (":ARG1", ":op2", ":op10")

    def order(modifiers):
        nodes = dag(f"(h / house :mod {' :mod '.join(modifiers)})").nodes
        return "".join(nodes[arc.target].variable for arc in nodes[0].arcs)

    modifiers = ["(x / so :mod (r / red))", "(y / so :mod (b / big))", "(o / old)"]
    assert order(modifiers) == order(reversed(modifiers))
    assert order(modifiers)[0] == "o"
    assert order(["(y / old)", "(x / old)"]) == "yx"


def test_a_long_chain_of_reentrancies_needs_no_recursion():
    names = [f"v{n}" for n in range(2000)]
    edges = [Edge("v0", ":op1", name, defines=True) for name in names[1:]]
    edges += [Edge(names[n], ":next", names[(n + 1) % 2000]) for n in range(1, 2000)]
    instances = tuple(Instance(name, "a") for name in names)
    assert_round_trip(Graph(instances, tuple(edges)))


def test_a_node_out_of_reach_is_named():
    with pytest.raises(TagStudioError, match="from the top to g / girl"):
        from_graph(Graph((Instance("b", "boy"), Instance("g", "girl"))))
