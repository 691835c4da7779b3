from itertools import combinations

import pytest

from tagstudio.drawing import Ink, Text
from tagstudio.drawing.deep_trees import bracketing_scene, stacked_scene
from tagstudio.drawing.tree import tree_scene
from tagstudio.formats.penn import parse_tree
from tagstudio.model.dependencies import Dependencies, Row
from tagstudio.model.syntax import Syntax
from tagstudio.operations.inspecting import overlay_scene
from tagstudio.operations.rendering import NothingToDraw

GOLD = parse_tree(
    "( (S (NP-SBJ-1 (JJ Old) (NNS owls)) (VP (VBD fled) (NP (-NONE- *-1)) (ADVP-TMP (RB late)))))"
)
GUESS = parse_tree("( (S (ADJP (JJ Old)) (VP (NP (NNS owls) (NN fled)) (ADVP-TMP (RB late)))))")


def texts(scene, ink=None):
    return [s for s in scene.shapes if isinstance(s, Text) and ink in (None, s.ink)]


def written(scene, ink):
    return {text.text for text in texts(scene, ink)}


def arcs(*heads):
    rows = (Row(str(n), "w", head=head, deprel="dep") for n, head in enumerate(heads, 1))
    return Dependencies(tuple(rows))


def test_differences_are_marked_by_colour_and_by_sign():
    scene = overlay_scene(Syntax(GOLD), Syntax(GUESS), "tree", ("gold", "rival"))
    assert written(scene, Ink.CHANGED) == {"✓ NP-SBJ", "✓ VP", "✓ *", "✓ VBD", "✓ only gold"}
    assert written(scene, Ink.PROBLEM) == {"✕ ADJP", "✕ VP", "✕ NP", "✕ NN", "✕ only rival"}
    assert {"S", "ADVP-TMP"} <= written(scene, Ink.MUTED)


@pytest.mark.parametrize(
    "scene",
    [
        overlay_scene(Syntax(GOLD), Syntax(GUESS), "tree"),
        overlay_scene(Syntax(GOLD), Syntax(GUESS), "derivation"),
        overlay_scene(arcs("2", "0", "2"), arcs("3", "1", "2"), "dependencies"),  # a cycle
        stacked_scene(GOLD),
        bracketing_scene(GOLD, 200),
    ],
)
def test_no_two_labels_overlap(scene):
    assert not [pair for pair in combinations(texts(scene), 2) if pair[0].box.meets(pair[1].box)]


def test_analyses_of_other_tokens_are_not_overlaid():
    with pytest.raises(NothingToDraw, match="different tokens"):
        overlay_scene(arcs("0"), arcs("0", "1"), "dependencies")


def test_brackets_offer_the_same_nodes_as_branches_in_less_height():
    deep = parse_tree("(VP (VB go) " * 15 + "(NP (-NONE- *))" + ")" * 15)
    scenes = tree_scene(deep), stacked_scene(deep), bracketing_scene(deep, 600)
    branches, stacked, written = (scene.bounds for scene in scenes)
    assert len({frozenset(s.target for s in scene.shapes if s.target) for scene in scenes}) == 1
    assert 2 * written.height < stacked.height < 0.7 * branches.height
    assert written.width <= 600
    assert tree_scene(deep, height=500).bounds.height <= 500 < branches.height
