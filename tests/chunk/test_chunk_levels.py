"""Trees as levels of tags, and back."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from tagstudio.formats.penn import parse_tree
from tagstudio.model.tree import Tree
from tagstudio_builtins.chunk.levels import Chunk, chunks_of, common_labels, levels_of, tree_of
from tagstudio_builtins.chunk.tagset import Tagset

STOCKS = "( (S (CC But) (NP (NNS stocks)) (VP (VBD kept) (S (VP (VBG falling))))))"
trees = st.recursive(
    st.just(Tree("T", (), "w")),
    lambda below: st.builds(
        Tree, st.sampled_from(["A", "B", "C#D"]), st.lists(below, min_size=1, max_size=3).map(tuple)
    ),
    max_leaves=12,
)


def test_a_node_is_tagged_at_the_level_of_its_height():
    chunks = chunks_of(parse_tree(STOCKS))
    tagset = Tagset([chunk.label for chunk in chunks])
    levels = [tagset.spell(level, 4) for level in levels_of(chunks)]

    assert [[*map(tagset.name, level)] for level in levels] == [
        ["O", "S-NP", "O", "S-S#VP"],
        ["O", "O", "B-VP", "E-VP"],
        ["B-S", "I-S", "I-S", "E-S"],
    ]
    assert [*map(tagset.name, tagset.after(*levels[:2]))] == ["O", "S-NP", "B-VP", "E-VP"]
    assert tagset.size == 4 * 4 + 1


@given(st.lists(trees, min_size=1, max_size=2))
def test_decoding_the_levels_restores_the_tree(roots):
    tree = Tree("", tuple(roots))
    chunks, words = chunks_of(tree), np.arange(len(tree.words))
    tagset = Tagset(sorted({chunk.label for chunk in chunks}))
    levels = [tagset.read(tagset.spell(level, len(words)), words) for level in levels_of(chunks)]

    assert tree_of(tree.tokens(), [chunk for level in levels for chunk in level]) == tree


def test_traces_function_tags_and_asides_are_not_chunks():
    text = "(ROOT (S (CODE <x>) (NP-SBJ-1 (-NONE- *)) (VP=2 (VB Go) (ADVP-DIR (RB on)))))"

    assert chunks_of(parse_tree(text)) == [Chunk(1, 2, ("ADVP",)), Chunk(0, 2, ("S", "VP"))]


def test_a_rare_chain_gives_way_to_its_top_label():
    chunks = [Chunk(0, 1, label) for label in [("S", "VP")] * 3 + [("NP", "QP")] * 2 + [("X",)]]
    tagset = Tagset(common_labels(chunks, merged=3, single=2))

    assert [chunk.label for chunk in tagset.known(chunks)] == [("S", "VP")] * 3 + [("NP",)] * 2
