import pytest
from hypothesis import strategies as st

from tagstudio.amr.nesting import nested
from tagstudio.model.graph import Edge, Instance
from tagstudio.operations.generating import load_generator

# Mostly concepts and roles that the grammar treats specially, in any arrangement.
CONCEPTS = """want-01 go-02 say-01 good-02 possible-01 obligate-01 seem-01 cause-01 contrast-01
    have-degree-91 have-quant-91 have-rel-role-91 be-located-at-91 age-01 favor-01 teach-01
    use-03 request-confirmation-91 rate-entity-91 person thing boy i you and or multi-sentence
    amr-unknown truth-value date-entity temporal-quantity ordinal-entity before now ever more
    this all lot oh name blorf"""
ROLES = """:ARG0 :ARG1 :ARG2 :ARG3 :ARG0-of :ARG1-of :ARG2-of :op1 :op2 :mod :domain :time :quant
    :poss :degree :unit :value :polarity :polarity-of :name :month :manner :snt1"""
CONSTANTS = [(":polarity", "-"), (":polarity", "-"), (":quant", "1"), (":mode", "imperative")]
CONSTANTS += [(":value", "2"), (":month", "5"), (":mod", '""'), (":op1", '"U.S. (\\"x\\")"')]


@st.composite
def _graphs(draw):
    concepts = draw(st.lists(st.sampled_from(CONCEPTS.split()), min_size=1, max_size=7))
    instances = [Instance(f"v{n}", concept) for n, concept in enumerate(concepts)]
    roles, nodes = st.sampled_from(ROLES.split()), st.sampled_from([i.variable for i in instances])
    edges = [
        Edge(f"v{draw(st.integers(max(n - 2, 0), n - 1))}", draw(roles), f"v{n}", defines=True)
        for n in range(1, len(instances))
    ]
    edges += draw(st.lists(st.builds(Edge, nodes, roles, nodes), max_size=2))
    for source, constant in draw(
        st.lists(st.tuples(nodes, st.sampled_from(CONSTANTS)), max_size=3)
    ):
        edges.append(Edge(source, *constant, constant=True))
    for number, source in enumerate(draw(st.lists(nodes, max_size=2))):
        instances.append(Instance(f"n{number}", "name"))
        edges.append(Edge(source, ":name", f"n{number}", defines=True))
        edges.append(Edge(f"n{number}", ":op1", f'"Name{number}"', constant=True))
    return nested(instances, dict.fromkeys(edges))


@pytest.fixture(scope="session")
def graphs():
    """A strategy for connected graphs, with reentrancies, cycles, negations and names."""
    return _graphs()


@pytest.fixture(scope="session")
def generator():
    return load_generator()
