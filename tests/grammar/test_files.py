import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tagstudio
from tagstudio.drawing import Text, to_svg
from tagstudio.drawing.catalogue import named_tree_scene, sheet_scene
from tagstudio.formats import mica, xtag
from tagstudio.model.catalogue import Catalogue, NamedTree
from tagstudio.model.supertag import read_supertag
from tagstudio.operations.catalogues import extract
from tagstudio.operations.grammar_files import read_grammars
from tagstudio.tag import facets

MICA = (
    "t1 NP##1#l# D##2#l#h D##2#r#h NP##3#l#f NP##3#r#f NP##1#r#\n"
    "t2 S##1#l# NP#0#2#l# -NONE-##3#l# -NONE-##3#r# NP#0#2#r# ###4#l#h ###4#r#h S##1#r#\n"
)
EDITS = st.lists(
    st.tuples(
        st.integers(0, 2000),
        st.integers(0, 12),
        st.sampled_from([*'()"\\#\n ;.\x02◇*0l', "", ":headp T", ":footp T", "#l#f", "((("]),
    ),
    min_size=1,
    max_size=3,
)


def damaged(text, edits):
    for place, length, insert in edits:
        place %= len(text) + 1
        text = text[:place] + insert + text[place + length :]
    return text


def test_micas_format_is_written_as_it_is_read():
    trees = dict(mica.read_trees(MICA, "g", pytest.fail))
    assert trees == {"t1": "NP(D◇ NP*)", "t2": "S(NP0(ε) #◇)"}
    assert "".join(f"{mica.format_tree(*each)}\n" for each in trees.items()) == MICA


def test_tree_properties_are_spelt_as_in_micas_files():
    tree = read_supertag("NP(NP* SBAR(WHNP1↓ S(NP0↓ VP(V◇ NP1(ε)))))")
    name, *pairs = mica.format_properties("t9", tree).split()
    assert (name, len(pairs)) == ("t9", 21)
    assert {"dir:RIGHT", "modif:NP", "rfronts:nil", "rel:1", "wh:NO", "voice:act"} < set(pairs)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("t3", "has no tree"),
        ("t3 NP##1#l# N##2#l#h N##2#r#h", "never closed"),
        ("t3 NP##1#l# N##2#l#h NP##1#r# N##2#r#h", "does not close"),
        ("t1 N##1#l#h N##1#r#h", "another tree on line 1"),
    ],
)
def test_a_bad_line_is_located_and_the_rest_are_read(line, cause):
    problems = []
    assert len(list(mica.read_trees(MICA + line, "g", problems.append))) == 2
    assert [(each.line, cause in each.cause) for each in problems] == [(3, True)]


def test_xtags_trees_keep_their_notation_and_gain_properties(xtag):
    particle, relative = tagstudio.load_grammar(xtag)
    assert (particle.name, particle.supertag) == ("αnx0Vplnx1", "S(NP0↓ VP(V◇ PL◆ NP1↓))")
    assert particle.comment == 'A particle verb (as in "Owls eat up mice").'
    assert (particle.equations, particle.words) == ("S_r.b:<mode> = VP.t:<mode>", {"eat up": 0})
    assert "particle" in particle.features
    assert (relative.properties["rel"], relative.properties["voice"]) == ("1", "pas_by")
    drawn = [
        [shape.text for shape in named_tree_scene(tree).shapes if isinstance(shape, Text)]
        for tree in read_grammars([xtag]).trees
    ]
    assert drawn[0].count("◇") == 2
    assert {"by", "ε", "w", " NA", "*"} < set(drawn[1])


def test_a_broken_xtag_tree_spares_the_next(xtag_text):
    problems = []
    trees = xtag.read_trees(xtag_text.replace(":headp T))", ":headp T)", 1), "T", problems.append)
    assert [tree.name for tree in trees] == ["βN1nx1Vbynx0"]
    assert list(map(str, problems)) == ["T:1: a bracket of the tree is not closed."]


def test_altos_trees_come_with_their_words_and_features(tmp_path):
    (tmp_path / "g.tag").write_text("tree v: S { NP![case=nom][] V+ }\nword 'jagt': v\n")
    (tree,) = tagstudio.load_grammar(tmp_path / "g.tag")
    assert (tree.supertag, tree.words) == ("S(NP↓ V◇)", {"jagt": 0})
    assert tree.equations == "NP at 1, top: case = nom"


@settings(max_examples=300)
@given(edits=EDITS, is_xtag=st.booleans())
def test_damage_gives_located_problems_or_trees_that_can_be_used(xtag_text, edits, is_xtag):
    text, problems = damaged(xtag_text if is_xtag else MICA, edits), []
    if is_xtag:
        trees = list(xtag.read_trees(text, "g", problems.append))
    else:
        trees = [NamedTree(*each) for each in mica.read_trees(text, "g", problems.append)]
    assert trees or problems
    assert all(1 <= problem.line <= text.count("\n") + 1 for problem in problems)
    assert to_svg(sheet_scene(trees))
    for tree in trees:
        assert all(facets.values_of(tree, facet) for facet in facets.FACETS)
        if tree.supertag:
            line = mica.format_tree("t", tree.supertag)
            assert len(dict(mica.read_trees(line, "g", pytest.fail))) == 1


@pytest.mark.slow
def test_all_of_xtag_is_read_and_drawn(corpora):
    catalogue = read_grammars([corpora / "xtag"])
    assert len(catalogue.trees) == 1226
    assert all(tree.supertag and named_tree_scene(tree).shapes for tree in catalogue.trees)
    assert "βN0nx0Vnx1" in [tree.name for tree in facets.select(catalogue, '"eat" rel:0')]


@pytest.mark.slow
def test_a_treebanks_grammar_comes_back_from_micas_format(corpora):
    catalogue = extract([corpora / "masc" / "dev.mrg"])
    trees = {tree.name: tree.supertag for tree in catalogue.trees if tree.name != "tCO"}
    text = "\n".join(mica.format_tree(*each) for each in trees.items())
    assert dict(mica.read_trees(text, "g", pytest.fail)) == trees


@pytest.mark.parametrize("notation", ["IN◇", "-LRB-◇", 'S(S* "◇)', "S(:◇ S*)", "tCO"])
def test_a_supertag_written_out_is_found_before_commoner_ones_like_it(notation):
    supertags = map(read_supertag, ["PP(IN◇ NP1↓)", notation])
    catalogue = Catalogue(tuple(map(NamedTree, ["t1", "t2"], supertags)))
    assert facets.resolve(catalogue, notation) == notation
