"""Whatever is drawn, every label can be read."""

import pickle
from itertools import combinations, pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tagstudio.drawing import (
    Path,
    Rect,
    Target,
    Text,
    dependencies_scene,
    derivation_scene,
    graph_scene,
    supertags_scene,
    tree_scene,
)
from tagstudio.drawing.tidy import tidy
from tagstudio.model.dependencies import Dependencies, Row
from tagstudio.model.derivation import Attachment, Derivation, Entry
from tagstudio.model.graph import Edge, Graph, Instance
from tagstudio.model.limits import MAX_DEPTH, MAX_GRAPH_NODES, MAX_TOKENS
from tagstudio.model.supertag import Supertag
from tagstudio.model.tree import Tree
from tagstudio.operations.rendering import scene_for, views_of
from tagstudio.operations.sources import read_sentences

words = st.sampled_from(["a", ".", "likes", "uncharacteristically", "שלום", "语言学", "W" * 90])
roles = st.sampled_from(["0", "ADJ", "CO", "ROOT", "obl:on_behalf_of"])
categories = st.sampled_from(["S", "NP", "", "CODE", "-NONE-", "SBAR-NOM-TPC-1"])
supertags = st.sampled_from(
    [
        "NP(N◇)",
        "S(NP0↓ VP(V◇ NP1↓))",
        "VP(VP* PP(IN◇ NP1↓))",
        "S(NP0(ε) VP(V◇ PRT(RP◆)))",
        "tCO",
        "t27",
    ]
).map(Supertag)
trees = st.recursive(
    st.builds(Tree, categories, word=words | st.none()),
    lambda below: st.builds(Tree, categories, st.lists(below, min_size=1, max_size=5).map(tuple)),
    max_leaves=25,
)


@st.composite
def derivations(draw):
    """Any heads at all: several roots or none, crossing arcs, cycles and self loops."""
    length = draw(st.integers(1, 10))
    addresses = st.sampled_from([None, (), (2, 2, 1)])
    links = st.builds(Attachment, st.integers(0, length), roles, addresses)
    entries = st.builds(Entry, words, categories, supertags, links, st.just(()))
    return Derivation(tuple(draw(entries) for _ in range(length)))


@st.composite
def dependencies(draw):
    length = draw(st.integers(1, 8))
    heads = st.sampled_from(["_", "1.1", *map(str, range(length + 1))])
    deps = st.lists(st.tuples(heads, roles).map(":".join), max_size=3).map("|".join)
    rows = []
    for token in range(1, length + 1):
        if draw(st.booleans()):
            rows.append(Row(f"{token}-{token + draw(st.integers(1, 2))}", draw(words)))
        head, deprel = draw(heads), draw(roles)
        rows.append(Row(str(token), draw(words), "_", "NOUN", "_", "_", head, deprel, draw(deps)))
        if draw(st.booleans()):
            rows.append(Row(f"{token}.1", draw(words), deps=draw(deps)))
    return Dependencies(tuple(rows))


@st.composite
def graphs(draw):
    variables = [f"v{n}" for n in range(draw(st.integers(1, 7)))]
    ends = st.sampled_from(variables)
    edges = st.builds(Edge, ends, roles, ends, st.booleans(), st.booleans())
    instances = tuple(Instance(variable, draw(words)) for variable in variables)
    return Graph(instances, tuple(draw(st.lists(edges, max_size=12))))


def labels(scene):
    return [shape for shape in scene.shapes if isinstance(shape, Text)]


def keys(scene, kind):
    return {s.target.key for s in scene.shapes if s.target and s.target.kind == kind}


def assert_legible(scene):
    open_labels = []
    for label in sorted(labels(scene), key=lambda label: label.box.left):
        open_labels = [other for other in open_labels if other.box.right > label.box.left]
        assert not [(other, label) for other in open_labels if other.box.meets(label.box)]
        open_labels.append(label)
    assert all(scene.bounds.contains(shape.box) for shape in scene.shapes)


def segments(scene):
    lines = [shape for shape in scene.shapes if isinstance(shape, Path)]
    return [ends for line in lines for ends in pairwise(line.points) if ends[0] != ends[1]]


def cross(one, other):
    def parts(line, ends):
        (x, y), (x2, y2) = line
        turns = [(x2 - x) * (py - y) - (y2 - y) * (px - x) for px, py in ends]
        return min(turns) < -1e-6 and max(turns) > 1e-6

    return parts(one, other) and parts(other, one)


def diagonals(box: Rect):
    return ((box.left, box.top), (box.right, box.bottom)), (
        (box.left, box.bottom),
        (box.right, box.top),
    )


@given(derivations())
def test_any_derivation_is_drawn_whole_and_legibly(derivation):
    tokens = set(range(1, len(derivation.entries) + 1))
    for scene in supertags_scene(derivation), derivation_scene(derivation):
        assert_legible(scene)
        assert keys(scene, "word") == keys(scene, "arc") == tokens
        assert pickle.loads(pickle.dumps(scene)) == scene


@given(trees)
def test_any_tree_is_legible_with_its_words_in_order_on_one_line(tree):
    scene = tree_scene(tree)
    assert_legible(scene)
    assert keys(scene, "word") == set(range(1, len(tree.words) + 1))
    places = [scene.locate(Target.of_token(token)) for token in sorted(keys(scene, "word"))]
    assert len({place.top for place in places}) <= 1
    assert places in (sorted(places), sorted(places, reverse=True))


@given(trees)
def test_a_trees_edges_cross_neither_each_other_nor_a_label(tree):
    scene = tree_scene(tree)
    edges = segments(scene)
    strokes = [line for label in labels(scene) for line in diagonals(label.box.grown(0, -1))]
    assert not any(cross(*pair) for pair in combinations(edges, 2))
    assert not any(cross(edge, stroke) for edge in edges for stroke in strokes)


@given(dependencies())
def test_any_dependencies_are_legible(analysis):
    scene = dependencies_scene(analysis)
    assert_legible(scene)
    assert keys(scene, "word") == keys(scene, "arc") == set(range(1, len(analysis.words) + 1))


@given(graphs())
def test_any_graph_is_drawn_whole_and_legibly(graph):
    scene = graph_scene(graph)
    assert_legible(scene)
    assert keys(scene, "variable") == {instance.variable for instance in graph.instances}
    assert keys(scene, "edge") == set(range(len(graph.edges)))
    assert pickle.loads(pickle.dumps(scene)) == scene


@given(st.lists(st.tuples(st.integers(0, 100), st.integers(1, 60)), min_size=1, max_size=20))
def test_a_tidy_tree_centres_parents_and_keeps_each_row_apart(nodes):
    parents = [choice % node if node else None for node, (choice, _) in enumerate(nodes)]
    widths = [width for _, width in nodes]
    places = tidy(parents, widths, gap=5)
    for a, b in combinations(range(len(nodes)), 2):
        if places[a][1] == places[b][1]:
            assert abs(places[a][0] - places[b][0]) > (widths[a] + widths[b]) / 2 + 4.999
    for node, (x, _) in enumerate(places):
        if below := [places[child][0] for child, p in enumerate(parents) if p == node]:
            assert below == sorted(below)
            assert x == pytest.approx((below[0] + below[-1]) / 2)


def test_the_longest_sentence_can_be_one_chain():
    entries = (Entry("w", "X", Supertag("t1"), Attachment(head, "0")) for head in range(MAX_TOKENS))
    chain = Derivation(tuple(entries))
    for scene in supertags_scene(chain), derivation_scene(chain):
        assert len(keys(scene, "word")) == MAX_TOKENS


def test_the_deepest_tree_is_drawn():
    tree = Tree("N", word="end")
    for _ in range(MAX_DEPTH):
        tree = Tree("S", (Tree("X", word="and"), tree))
    assert len(keys(tree_scene(tree), "node")) == MAX_DEPTH


def test_the_largest_graph_is_drawn_as_a_tree_that_names_its_reentrancies():
    nodes = range(MAX_GRAPH_NODES)
    edges = [Edge(f"v{n // 3}", ":op", f"v{n}", defines=True) for n in nodes[1:]]
    edges += [Edge(f"v{n}", ":ARG0", "v7") for n in nodes[::10]]
    scene = graph_scene(Graph(tuple(Instance(f"v{n}", "and") for n in nodes), tuple(edges)))
    assert_legible(scene)
    assert len(keys(scene, "edge")) == len(edges)
    assert [label.text for label in labels(scene)].count("v7") == len(nodes[::10])


@pytest.mark.slow
@pytest.mark.parametrize(
    "name",
    [
        "masc/dev.mrg",
        "keyaki/aozora_Akutagawa-1922.psd",
        "icepahc/2008.ofsi.nar-sag.psd",
        "ud-english-ewt/en_ewt-ud-dev.conllu",
        "ud-samples/he_iahltwiki-ud-dev.conllu",
        "ud-samples/zh_gsdsimp-ud-test.conllu",
        "ud-samples/fi_tdt-ud-dev.conllu",
        "amr-bio/dev-aligned.txt",
    ],
)
def test_no_labels_overlap_in_a_real_corpus(corpora, name):
    for sentence in read_sentences(corpora / name):
        assert views_of(sentence)
        for view in views_of(sentence):
            assert_legible(scene_for(sentence, view))
