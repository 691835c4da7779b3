import math
from contextlib import suppress
from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st

from tagstudio.amr.commands import run_command
from tagstudio.drawing import GraphNotes, Text, features_scene, graph_scene
from tagstudio.drawing.graph import arrange, arranged_scene
from tagstudio.formats.penman import parse_graph
from tagstudio.model.errors import EditRefused
from tagstudio.operations.rendering import overlay_scene

GRAPH = parse_graph(
    '(w / want-01 :ARG0 (b / boy :name (n / name :op1 "Tom" :op2 "Lee"))'
    " :ARG1 (g / go-02 :ARG0 b :ARG4 (c / city :mod (o / old))))"
)
variables = st.sampled_from(list(GRAPH.concepts))
ADDITIONS = ["{0} :mod {1}", "{0} :ARG2 misunderstand-01", "{0} :polarity -"]
OTHERS = [
    *("delete {0}", "move {0} to {1}", "merge {0} into {1}", "top {0}", "new owl"),
    *("replace concept at {0} with uncharacteristic", "rename {0} to z", "name {0} Ada Lovelace"),
]


def commands(forms):
    return st.lists(st.builds(str.format, st.sampled_from(forms), variables, variables), max_size=6)


def texts(scene):
    return [shape.text for shape in scene.shapes if isinstance(shape, Text)]


def overlap(scene):
    boxes = [shape.box for shape in scene.shapes if isinstance(shape, Text)]
    return any(one.meets(other) for one, other in combinations(boxes, 2))


def steps(lines, notes):
    graph, arrangement = GRAPH, arrange(GRAPH, notes=notes)
    for line in lines:
        with suppress(EditRefused):
            graph = run_command(graph, line).graph or graph
        before, arrangement = arrangement, arrange(graph, notes=notes, earlier=arrangement)
        yield graph, before, arrangement


@given(commands(ADDITIONS))
def test_adding_an_edge_moves_nothing(lines):
    for _, before, after in steps(lines, GraphNotes()):
        assert all(math.dist(after.places[key], box) == 0 for key, box in before.places.items())


@given(commands(ADDITIONS + OTHERS), st.sets(variables, max_size=1), st.booleans())
def test_no_labels_overlap_after_any_edit(lines, folded, folds_names):
    notes = GraphNotes(folded, folds_names)
    for graph, _, after in steps(lines, notes):
        assert not overlap(arranged_scene(after))
        assert not overlap(features_scene(graph, notes=notes))
        assert not overlap(overlay_scene(GRAPH, graph))


def test_names_and_subgraphs_fold():
    shown = texts(graph_scene(GRAPH, notes=GraphNotes({"c"}, folds_names=True)))
    assert {"“Tom Lee”", "city", "+1"} <= set(shown)
    assert not {"name", ":op1", "old"} & set(shown)


def test_a_feature_structure_indexes_only_reentrant_nodes():
    graph = parse_graph("(w / want-01 :ARG0 (b / boy) :ARG1 (g / go-02 :ARG0 b :polarity -))")
    expected = "want-01 ARG0 1 boy ARG1 go-02 ARG0 1 POLARITY -"
    assert " ".join(texts(features_scene(graph))) == expected


def test_an_overlay_marks_what_differs_whatever_the_variables_and_nesting():
    first = parse_graph(
        "(w / want-01 :ARG0 (b / boy :quant 2) :ARG1 (g / go-02 :ARG0 b) :polarity -)"
    )
    second = parse_graph(
        "(x / want-01 :ARG0 (y / girl :quant 3 :ARG0-of z :mod (o / old)) :ARG2 (z / go-02))"
    )
    assert overlay_scene(first, first) == graph_scene(first)
    marked = {text for text in texts(overlay_scene(first, second)) if set(text) & set("→+−")}
    assert marked == {"boy → girl", "2 → 3", ":ARG1 → :ARG2", "− :polarity", "+ :mod", "+ old"}


def test_render_draws_features_and_overlays(run, tmp_path):
    (tmp_path / "a.amr").write_text("(g / go-02 :ARG0 (b / boy))")
    (tmp_path / "b.amr").write_text("(g / go-02 :ARG0 (b / girl))")
    assert ">ARG0<" in run("render", "a.amr", "--view", "features", "-o", "-").out
    assert "boy → girl" in run("render", "a.amr", "--against", "b.amr", "-o", "-").out
