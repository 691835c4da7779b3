"""What the drawings say, and how they share a selection."""

from dataclasses import replace
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tagstudio.drawing import (
    DARK,
    LIGHT,
    Ink,
    Notes,
    Panel,
    Path,
    Target,
    Text,
    dependencies_scene,
    derivation_scene,
    graph_scene,
    supertag_scene,
    supertags_scene,
    target_at,
    to_svg,
    tree_scene,
    words_scene,
)
from tagstudio.drawing.styles import BOLD, DASHED, DOTTED
from tagstudio.formats.penman import parse_graph
from tagstudio.formats.penn import parse_tree
from tagstudio.model.dependencies import Dependencies, Row
from tagstudio.model.derivation import Attachment
from tagstudio.model.tree import Tree
from tagstudio.tag import extract

TREE = parse_tree(
    "( (S (NP-SBJ (NNP John)) (VP (ADVP (RB really)) (VP (VBD gave) (PRT (RP up)) (NP (NN tea))))))"
)
DERIVATION = extract(TREE)
JOHN, REALLY, GAVE, UP, TEA = range(1, 6)
GRAPH = parse_graph("(w / want-01~e.2 :ARG0 (b / boy~e.1) :ARG1 (g / go-02 :ARG0 b :polarity -))")


def labels(scene):
    return {shape.text: shape for shape in scene.shapes if isinstance(shape, Text)}


def curve_of(scene, token):
    arc = Target.of_token(token, "arc")
    return next(s for s in scene.shapes if isinstance(s, Path) and s.target == arc)


def test_a_supertag_has_subscript_roles_and_its_word_under_the_anchor():
    drawn = labels(supertag_scene("S(NP0↓ VP(V◇ S1*))", word="thinks"))
    assert set(drawn) == {"S", "NP₀↓", "VP", "V◇", "S₁*", "thinks"}
    assert drawn["thinks"].box.centre[0] == pytest.approx(drawn["V◇"].box.centre[0])
    assert drawn["thinks"].box.top > drawn["V◇"].box.bottom


@pytest.mark.parametrize("draw", [supertags_scene, derivation_scene])
def test_substitution_is_dashed_adjunction_bold_and_a_coanchor_dotted(draw):
    scene = draw(DERIVATION)
    assert [curve_of(scene, token).stroke for token in (JOHN, REALLY, UP)] == [DASHED, BOLD, DOTTED]


def test_an_arc_runs_from_the_head_to_the_dependent():
    scene = supertags_scene(DERIVATION)
    start, *_, end = curve_of(scene, JOHN).points
    assert target_at(scene, (start[0], 8)).token == GAVE
    assert target_at(scene, (end[0], 8)).token == JOHN


def test_a_label_steps_aside_from_a_crossing_arc():
    heads = {"3": "first", "4": "second", "0": "root", "_": "_"}
    rows = (Row(str(n), "hearing", head=h, deprel=heads[h]) for n, h in enumerate(heads, 1))
    scene = dependencies_scene(Dependencies(tuple(rows)))
    label, leg = labels(scene)["first"].box, curve_of(scene, 2).box.left
    assert not label.left <= leg <= label.right


def test_the_derivation_tree_gives_gorn_addresses():
    assert {"ROOT", "0 (1)", "ADJ (2)", "1 (2.3)"} <= set(labels(derivation_scene(DERIVATION)))


def test_the_derivation_tree_names_where_it_cut_a_cycle():
    verb = replace(DERIVATION.entry(GAVE), attachment=Attachment(JOHN, "ADJ"))
    drawn = labels(derivation_scene(DERIVATION.with_entry(GAVE, verb)))
    assert [label.ink for text, label in drawn.items() if "↺" in text] == [Ink.PROBLEM]


def test_each_note_has_its_own_colour_and_shape_and_moves_nothing():
    plain = supertags_scene(DERIVATION)
    inks, signs = [], set()
    for notes in Notes([0.4]), Notes(pinned={1}), Notes(changed={1}), Notes(problems={1}):
        scene = supertags_scene(DERIVATION, notes=notes)
        added = [shape for shape in scene.shapes if shape not in plain.shapes]
        inks += {shape.fill for shape in added if isinstance(shape, Panel)} - {Ink.CARD}
        signs.add(tuple(shape.points for shape in added if isinstance(shape, Path)))
        assert labels(scene) == labels(plain)
    assert inks == [Ink.DOUBT, Ink.PINNED, Ink.CHANGED, Ink.PROBLEM]
    assert len(signs) == 4


def test_traces_and_codes_are_muted_and_are_not_tokens():
    tree = parse_tree("( (S (CODE <TURN>) (NP (-NONE- *PRO*)) (X (SYM -LRB-)) (VB go)))")
    drawn = labels(tree_scene(tree))
    assert drawn["<TURN>"].ink == drawn["*PRO*"].ink == drawn["NP"].ink == Ink.MUTED
    assert (drawn["("].target.token, drawn["go"].target.token) == (1, 2)
    assert len({drawn[w].box.top + drawn[w].font.ascent for w in ("*PRO*", "(", "go")}) == 1


def test_a_transducers_tree_has_bare_words_and_childless_phrases():
    tree = Tree("S", (Tree("NP", (Tree("", word="boy"),)), Tree("", word="wants"), Tree("INF")))
    drawn = labels(tree_scene(tree))
    assert set(drawn) == {"S", "NP", "boy", "wants", "INF"}
    assert drawn["boy"].box.top == drawn["wants"].box.top > drawn["INF"].box.bottom


def test_only_enhanced_arcs_that_differ_are_drawn_below_the_words():
    rows = (
        Row("1-2", "I'm"),
        Row("1", "I", upos="PRON", head="3", deprel="nsubj", deps="3:nsubj|3.1:nsubj:xsubj"),
        Row("2", "'m"),
        Row("3", "off", head="0", deprel="root", deps="0:root"),
        Row("3.1", "going"),
    )
    drawn = labels(dependencies_scene(Dependencies(rows)))
    from_top = sorted(["nsubj:xsubj", "I'm", "PRON", "I", "nsubj"], key=lambda t: drawn[t].box.top)
    assert from_top == ["nsubj", "I", "PRON", "I'm", "nsubj:xsubj"]
    assert drawn["root"].box.top < drawn["off"].box.top
    assert drawn["?"].target == Target.of_token(2, "arc")
    assert drawn["going"].ink == Ink.MUTED


def test_hebrew_runs_from_right_to_left_in_every_line_of_words():
    tree = parse_tree("(S (NP (N דני)) (VP (V קונה) (NP (N iPhone))))")
    rows = tuple(Row(str(n), word) for n, word in enumerate(tree.words, 1))
    for scene in (
        words_scene(tree.words),
        tree_scene(tree),
        supertags_scene(extract(tree)),
        dependencies_scene(Dependencies(rows)),
    ):
        places = [labels(scene)[word].box.left for word in tree.words]
        assert places == sorted(places, reverse=True)


def test_a_token_lights_its_word_arc_supertag_and_aligned_node():
    selection = Target.of_token(REALLY, "arc")
    lit = supertags_scene(DERIVATION).lit_by(selection)
    assert lit == {Target.of_token(REALLY, kind) for kind in ("word", "arc", "supertag")}
    assert tree_scene(TREE).lit_by(selection) == {Target.of_token(REALLY)}
    assert [target.key for target in graph_scene(GRAPH).lit_by(selection)] == ["b"]


def test_a_phrase_and_a_concept_light_their_words():
    line = supertags_scene(DERIVATION)
    inner_vp = labels(tree_scene(TREE))["VP"].target
    assert {target.token for target in line.lit_by(inner_vp)} == {GAVE, UP, TEA}
    assert line.lit_by(labels(graph_scene(GRAPH))["want-01"].target) == {Target.of_token(3)}


def test_a_reentrancy_is_a_second_arrow_to_one_node():
    scene = graph_scene(GRAPH)
    boy = scene.locate(labels(scene)["boy"].target).grown(2, 2)
    arrows = [s for s in scene.shapes if isinstance(s, Path) and s.form == "area"]
    inks = sorted(arrow.ink for arrow in arrows if boy.holds(arrow.points[0]))
    assert inks == [Ink.LINE, Ink.REENTRANCY]
    assert labels(scene)["-"].ink == Ink.CONSTANT


def test_an_arc_is_picked_on_its_line_but_not_under_its_arch():
    scene = supertags_scene(DERIVATION)
    box = curve_of(scene, JOHN).box
    assert target_at(scene, (box.left + 1, box.centre[1])) == Target.of_token(JOHN, "arc")
    assert target_at(scene, (box.left + 12, box.centre[1] + 4)) is None


def svg_texts(scene):
    root = ElementTree.fromstring(to_svg(scene).encode())
    return [element.text for element in root.iter("{http://www.w3.org/2000/svg}text")]


def test_markup_stays_text_in_svg_and_control_characters_become_signs():
    words = ["<script>", "&amp;", "]]>", "a\x00\x1bb", "\ud800"]
    assert svg_texts(words_scene(words)) == ["<script>", "&amp;", "]]>", "a␀␛b", "\ufffd"]


@given(st.text(st.characters(exclude_categories=()), min_size=1))
def test_any_word_gives_well_formed_svg(word):
    assert len(svg_texts(words_scene([word]))) == 1


@pytest.mark.parametrize("palette", [LIGHT, DARK], ids=["light", "dark"])
def test_every_ink_for_text_has_the_contrast_that_wcag_asks_for(palette):
    def luminance(ink):
        channels = [value / 255 for value in bytes.fromhex(palette[ink][1:])]
        linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05

    not_for_text = {Ink.PAPER, Ink.CARD, Ink.BORDER, Ink.LINE, Ink.DOUBT, Ink.SELECTION}
    for ink in set(Ink) - not_for_text:
        for ground in Ink.PAPER, Ink.CARD:
            darker, lighter = sorted([luminance(ink), luminance(ground)])
            assert lighter / darker >= 4.5, (ink, ground)
