"""Whatever is chosen at each difference, the result is valid, and either side can be reached."""

from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tagstudio.amr.nesting import nested
from tagstudio.analysis.disputes import LEFT, RIGHT, Dispute, agree, changes
from tagstudio.formats import default_layout, read_record
from tagstudio.formats.columns import tree_fault
from tagstudio.formats.graphs import format_graph, parse_graph
from tagstudio.model.dependencies import Dependencies, Row
from tagstudio.model.errors import EditRefused
from tagstudio.model.graph import Edge, Instance
from tagstudio.model.syntax import Pin, Syntax
from tagstudio.model.tree import Tree
from tagstudio.operations.adjudicating import relabelled
from tagstudio.tag import HeadRules, default_rules, extract, replay

RULES = default_rules()


def syntax(text):
    return read_record(text, default_layout("penn"), "test", 1).sentence.syntax


def arcs(*heads):
    rows = (
        Row(str(n), f"w{n}", head=str(head), deprel="dep" if head else "root")
        for n, head in enumerate(heads, 1)
    )
    return Dependencies(tuple(rows))


def texts(dispute):
    return [tuple(map(each.text, dispute.split)) for each in dispute.differences]


@st.composite
def trees(draw, first=0, last=5):
    if first == last and draw(st.booleans()):
        return Tree(draw(st.sampled_from(["NN", "VB"])), (), f"w{first}")
    if first == last:
        children = [Tree("NN", (), f"w{first}")]
    else:
        cuts = sorted(draw(st.sets(st.integers(first + 1, last), min_size=1, max_size=2)))
        spans = zip([first, *cuts], [*cuts, last + 1], strict=True)
        children = [draw(trees(start, stop - 1)) for start, stop in spans]
    if draw(st.integers(0, 5)) == 3:
        trace = Tree("NP", (Tree("-NONE-", (), "*"),))
        children.insert(draw(st.integers(0, len(children))), trace)
    return Tree(draw(st.sampled_from(["NP", "VP", "S", "NP-SBJ"])), tuple(children))


@st.composite
def dependencies(draw):
    order = draw(st.permutations(range(1, 7)))
    heads = {word: draw(st.sampled_from(order[:n] or [0])) for n, word in enumerate(order)}
    return arcs(*(heads[word] for word in range(1, 7)))


@st.composite
def graphs(draw):
    concepts = draw(
        st.lists(st.sampled_from(["go-01", "go-02", "boy", "girl", "city"]), max_size=5)
    )
    nodes = [Instance(f"x{n}", concept) for n, concept in enumerate(["want-01", *concepts])]
    edges = [
        Edge(f"x{source}", draw(st.sampled_from([":ARG0", ":ARG1"])), f"x{target}")
        for target in range(1, len(nodes))
        for source in sorted(draw(st.sets(st.integers(0, target - 1), min_size=1, max_size=2)))
    ]
    return nested(nodes, edges + [Edge("x0", ":polarity", "-")] * draw(st.booleans()))


def is_valid(value):
    if isinstance(value, Syntax):
        return replay(value.derivation) == value.tree and len(value.tree.words) == 6
    if isinstance(value, Dependencies):
        return value.heads.count(0) == 1 and tree_fault(value.rows) is None
    return not value.cycle() and parse_graph(format_graph(value)) == value


@pytest.mark.parametrize("values", [trees().map(Syntax), dependencies(), graphs()])
@settings(max_examples=40)
@given(data=st.data())
def test_every_mix_is_valid_and_each_side_can_be_reached(values, data):
    sides = data.draw(values), data.draw(values)
    start = Dispute.between(*sides, RULES)
    count = len(start.differences)
    for first in product((LEFT, RIGHT), repeat=min(count, 2)):
        dispute = start
        for index in range(count):
            side = first[index % len(first)]
            dispute = dispute.taking([index], side)
            assert dispute.side_of(index) == side
        assert is_valid(dispute.settled())
    for side in (LEFT, RIGHT):
        assert agree(
            dispute.taking(range(count), side).settled() if count else sides[0], sides[side], RULES
        )


def test_an_attachment_and_a_tag_are_decided_apart():
    high = syntax("(S (NP (PRP I)) (VP (VBD saw) (NP (NNS men)) (PP (IN with) (NP (NN hats)))))")
    low = syntax(
        "(S (NP (PRP I)) (VP (VBD saw) (NP (NP (NNS men)) (PP (IN with) (NP (NNS hats))))))"
    )
    dispute = Dispute.between(low, high, RULES)
    assert texts(dispute) == [("[NP men with hats]", "—"), ("NNS", "NN")]
    with pytest.raises(EditRefused, match="2 differences are still undecided"):
        dispute.settled()
    result = dispute.taking([0], RIGHT).taking([1], LEFT).settled()
    assert str(result.tree) == str(high.tree).replace("(NN hats)", "(NNS hats)")


def test_a_trace_and_its_antecedent_are_one_difference():
    plain = syntax("(S (NP (PRP It)) (VP (VBD was) (VP (VBN seen))))")
    traced = syntax("(S (NP-1 (PRP It)) (VP (VBD was) (VP (VBN seen) (NP (-NONE- *-1)))))")
    assert texts(Dispute.between(plain, traced, RULES)) == [
        ("[NP It], [VP seen]", "[NP-1 It], [VP *-1 seen]")
    ]


def test_supertags_made_by_hand_are_a_difference_but_pins_are_not():
    tree = syntax("(S (NP (NN dog) (NN food)) (VP (VBZ smells)))").tree
    leftmost = HeadRules.from_toml(RULES.source.replace('"last NN*', '"NN*'), "rules")
    usual, other = extract(tree, RULES), extract(tree, leftmost)
    assert usual.heads != other.heads
    assert agree(Syntax(tree), Syntax(tree, usual, pins=(Pin(1, head=2),)), RULES)
    dispute = Dispute.between(Syntax(tree), Syntax(tree, other), RULES)
    assert len(dispute.differences) == 1
    assert dispute.taking([0], RIGHT).settled().derivation == other
    assert dispute.taking([0], RIGHT).taking([0], LEFT).settled().derivation == usual


def test_swapped_heads_are_one_difference():
    dispute = Dispute.between(arcs(2, 0, 2), arcs(0, 1, 1), RULES)
    assert len(dispute.differences) == 2
    assert dispute.taking([0], RIGHT).taking([1], LEFT).settled().heads == (0, 1, 2)


def test_a_dependency_left_unattached_must_be_mended():
    unfinished = Dependencies((*arcs(0).rows, Row("2", "w2")))
    with pytest.raises(EditRefused, match="unfinished"):
        Dispute.between(unfinished, arcs(0, 1), RULES).taking([0], LEFT).settled()


def test_graphs_are_compared_whatever_their_variables():
    one = parse_graph("(w / want-01 :ARG0 (b / boy) :ARG1 (g / go-02 :ARG0 b))")
    other = parse_graph("(x / want-01 :ARG1 (y / go-02 :polarity - :ARG0 z) :ARG0 (z / child))")
    dispute = Dispute.between(one, other, RULES)
    assert texts(dispute) == [("boy", "child"), ("—", "g/go-02 :polarity -")]
    result = dispute.taking([0], RIGHT).taking([1], LEFT).settled()
    assert result == parse_graph("(w / want-01 :ARG0 (c / child) :ARG1 (g / go-02 :ARG0 c))")


def test_an_edit_is_described_in_words():
    assert changes(arcs(2, 0, 2), arcs(2, 0, 1), RULES) == [
        "Arc to “w3”: dep(w2, w3) → dep(w1, w3)"
    ]


def test_a_part_of_speech_typed_into_the_result_replaces_its_upos():
    arcs = Dependencies((Row("1", "Owls", upos="X", head="0", deprel="root"),))

    (row,) = relabelled(arcs, ("word", 1), "NOUN", default_rules()).rows

    assert (row.upos, row.extra) == ("NOUN", ())
