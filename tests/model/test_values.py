from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tagstudio.model.dependencies import Dependencies, Row, attach_word, relabel_word
from tagstudio.model.errors import EditRefused, TagStudioError
from tagstudio.model.supertag import read_supertag
from tagstudio.model.tree import Label, Tree, escape, split_label, unescape


@pytest.mark.parametrize(
    ("notation", "kind", "side"),
    [
        ("S(NP0↓ VP(V◇ NP1↓))", "initial", "left"),
        ("VP(VP* PP(IN◇ NP1↓))", "modifier", "right"),
        ("NP(D◇ NP*)", "modifier", "left"),
        ("S(NP0↓ VP(V◇ S1*))", "auxiliary", "left"),
        ("tCO", "coanchor", "left"),
        ("t27", "name", "left"),
    ],
)
def test_a_supertag_is_known_by_its_notation(notation, kind, side):
    supertag = read_supertag(notation.replace(" ", "  "))
    assert (supertag, supertag.kind, supertag.side) == (notation, kind, side)


@pytest.mark.parametrize(
    ("notation", "cause"),
    [("S(NP↓ V◇", "not closed"), ("S(NP↓)", "one anchor"), ("S(NP* V◇)", "root's category")],
)
def test_a_mistyped_supertag_is_explained(notation, cause):
    with pytest.raises(TagStudioError, match=cause):
        read_supertag(notation)


@settings(max_examples=500)
@given(st.lists(st.sampled_from([*"() ◇↓*◆ε01\t", "S", "S(", "V◇", "S*"])).map("".join))
def test_any_notation_is_refused_or_reads_back(notation):
    with suppress(TagStudioError):
        supertag = read_supertag(notation)
        assert read_supertag(supertag).root == supertag.root
        assert "\t" not in supertag


def test_labels_split_into_category_functions_and_indices():
    assert split_label("NP-SBJ-TMP=2-1") == Label("NP", ("SBJ", "TMP"), "=2-1")
    assert split_label("-LRB-") == Label("-LRB-", (), "")


def test_brackets_in_words_are_escaped_and_come_back():
    assert escape(":-)") == ":--RRB-"
    assert unescape(":--RRB-") == ":-)"


def test_an_asterisk_is_a_word_or_a_trace_according_to_its_tag():
    leaves = Tree("SYM", (), "*"), Tree("NP-SBJ", (), "*"), Tree("CD", (), "0"), Tree("C", (), "0")
    assert Tree("S", leaves).words == ("*", "0")


GOATS = Dependencies(
    (
        Row("1", "Old", head="2", deprel="amod", deps="2:amod"),
        Row("2", "goats", head="3", deprel="nsubj", deps="3:nsubj|4:nsubj:xsubj"),
        Row("3", "try", head="0", deprel="root", deps="0:root"),
        Row("4", "swimming", head="3", deprel="xcomp", deps="3:xcomp"),
    )
)


@given(st.lists(st.tuples(st.integers(1, 4), st.integers(0, 4)), max_size=5))
def test_dependencies_stay_a_tree_with_one_root(moves):
    tree = GOATS
    for word, head in moves:
        with suppress(EditRefused):
            tree = attach_word(tree, word, head)
            assert tree.heads[word - 1] == head
    reached = {0}
    for _ in tree.heads:
        reached |= {word for word, head in enumerate(tree.heads, 1) if head in reached}
    assert reached == {0, 1, 2, 3, 4}
    assert [row.deprel == "root" for row in tree.rows] == [head == 0 for head in tree.heads]
    assert tree.heads.count(0) == 1


def test_an_enhanced_arc_that_repeats_the_basic_one_follows_it():
    assert relabel_word(GOATS, 2, "obj").rows[1].deps == "3:obj|4:nsubj:xsubj"
    assert attach_word(GOATS, 1, 4).rows[0].deps == "4:amod"
