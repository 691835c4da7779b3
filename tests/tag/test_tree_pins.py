"""Which pins a tree edit leaves."""

from tagstudio.formats.penn import parse_tree
from tagstudio.model import tree_edits
from tagstudio.model.syntax import Bracket
from tagstudio.model.tree_edits import Stretch
from tagstudio.operations.tree_editing import bracket_pins

SAW = parse_tree("(S (NP (N I)) (VP (V saw) (NP (D the) (N owl)) (PP-LOC (P in) (NP (N town)))))")
OBJECT, PP = (2, 2), (2, 3)


def test_a_new_bracket_is_pinned_but_not_what_drew_back_from_it():
    tree, _ = tree_edits.group(SAW, Stretch((2, 2, 2), (2, 3, 1)), "NP-TMP")
    assert bracket_pins(SAW, tree) == [Bracket(4, 5, "NP-TMP")]


def test_a_move_pins_the_phrase_that_grew_or_rules_out_the_one_that_shrank():
    tucked, _ = tree_edits.move(SAW, Stretch(PP, PP), OBJECT)
    lifted, _ = tree_edits.move(SAW, Stretch(PP, PP), ())
    assert bracket_pins(SAW, tucked) == [Bracket(3, 6, "NP")]
    assert bracket_pins(SAW, lifted) == [Bracket(2, 6, "VP", present=False), Bracket(2, 4, "VP")]


def test_a_new_label_is_pinned_exactly_and_rules_out_the_old_category():
    untagged, renamed = (tree_edits.relabel(SAW, PP, label).tree for label in ("PP", "ADVP"))
    assert bracket_pins(SAW, untagged) == [Bracket(5, 6, "PP", is_exact=True)]
    assert bracket_pins(SAW, renamed)[0] == Bracket(5, 6, "PP", present=False)
