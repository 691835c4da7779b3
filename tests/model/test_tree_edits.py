import pytest

from tagstudio.formats.penn import parse_tree
from tagstudio.model import label_edits, tree_edits
from tagstudio.model.errors import EditRefused
from tagstudio.model.tree_edits import Stretch

SAW = parse_tree("(S (NP (N I)) (VP (V saw) (NP (D the) (N owl)) (PP (P in) (NP (N town)))))")
SUBJECT, VP, VERB, OBJECT, PP = (1,), (2,), (2, 1), (2, 2), (2, 3)
THE, OWL, IN = (2, 2, 1), (2, 2, 2), (2, 3, 1)
CUT = parse_tree("( (CODE <a>) (S (NP-SBJ-1 (N Rope)) (VP (V cut) (NP (-NONE- *-1)))))")
ROPE, CUT_VERB, GAP, TRACE = (2, 1), (2, 2, 1), (2, 2, 2), (2, 2, 2, 1)


def one(address):
    return Stretch(address, address)


def test_sisters_are_grouped_and_ungrouped():
    tree, address = tree_edits.group(SAW, Stretch(OBJECT, PP), "NP")
    assert str(tree.at(address)) == "(NP (NP (D the) (N owl)) (PP (P in) (NP (N town))))"
    assert tree_edits.ungroup(tree, address).tree == SAW


def test_a_range_of_words_takes_in_the_phrases_that_it_covers():
    tree, address = tree_edits.group(SAW, Stretch(VERB, OWL), "VP")
    assert str(tree.at(address)) == "(VP (V saw) (NP (D the) (N owl)))"


def test_phrases_that_a_new_bracket_cuts_across_give_up_their_words():
    tree, _ = tree_edits.group(SAW, Stretch(OWL, IN), "X")
    assert str(tree.at(VP)) == "(VP (V saw) (NP (D the)) (X (N owl) (P in)) (PP (NP (N town))))"


def test_a_phrase_moves_into_its_neighbour_and_back_out():
    tree, address = tree_edits.move(SAW, one(PP), OBJECT)
    assert str(tree.at(OBJECT)) == "(NP (D the) (N owl) (PP (P in) (NP (N town))))"
    assert tree_edits.move(tree, one(address), VP) == (SAW, PP)


def test_a_phrase_that_loses_its_last_child_disappears():
    tree, _ = tree_edits.move(SAW, one((1, 1)), VP)
    assert str(tree).startswith("(S (VP (N I) (V saw)")


@pytest.mark.parametrize(
    ("moved", "parent", "cause"),
    [(PP, SUBJECT, "order of words"), (OBJECT, (), "order of words"), (VP, PP, "another phrase")],
)
def test_a_move_that_would_scramble_the_sentence_is_refused(moved, parent, cause):
    with pytest.raises(EditRefused, match=cause):
        tree_edits.move(SAW, one(moved), parent)


def test_an_empty_element_is_added_moved_and_removed():
    tree, address = tree_edits.insert_empty(SAW, VERB, "NP-SBJ *PRO*", after=True)
    assert "(V saw) (NP-SBJ (-NONE- *PRO*)) (NP (D" in str(tree)
    tree, address = tree_edits.move(tree, one(address), ())
    tree, address = tree_edits.swap(tree, address, -1)
    assert (address, tree.words) == ((2,), SAW.words)
    assert tree_edits.remove_empty(tree, (*address, 1)).tree == SAW


@pytest.mark.parametrize(
    ("address", "text", "cause"),
    [(ROPE, "NP (", "one word"), ((1,), "X", "Codes"), (CUT_VERB, "-NONE-", "no longer be a word")],
)
def test_a_label_that_would_break_the_tree_is_refused(address, text, cause):
    with pytest.raises(EditRefused, match=cause):
        tree_edits.relabel(CUT, address, text)


def test_a_function_tag_comes_and_goes_before_the_index():
    tree, _ = label_edits.toggle_function(CUT, ROPE, "-TPC")
    assert tree.at(ROPE).label == "NP-SBJ-TPC-1"
    assert label_edits.toggle_function(tree, ROPE, "SBJ").tree.at(ROPE).label == "NP-TPC-1"


@pytest.mark.parametrize("ends", [(TRACE, ROPE), (ROPE, TRACE)])
def test_coindexing_again_removes_the_index_from_both_ends(ends):
    tree, _ = label_edits.coindex(CUT, *ends)
    assert str(tree) == str(CUT).replace("-1", "")
    assert label_edits.coindex(tree, *ends).tree == CUT


def test_gapping_takes_an_equals_sign_and_a_fresh_number():
    tree, _ = label_edits.coindex(CUT, GAP, (2, 2), gapping=True)
    assert (tree.at(GAP).label, tree.at((2, 2)).label) == ("NP=2", "VP-2")


def test_an_antecedent_loses_its_index_with_its_last_trace():
    tree = label_edits.drop_orphans(CUT, tree_edits.remove_empty(CUT, TRACE).tree)
    assert str(tree) == "( (CODE <a>) (S (NP-SBJ (N Rope)) (VP (V cut))))"
