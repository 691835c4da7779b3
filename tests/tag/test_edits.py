from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tagstudio.formats.penn import parse_tree
from tagstudio.model.derivation import Attachment, Derivation, Entry
from tagstudio.model.errors import EditRefused
from tagstudio.model.supertag import Supertag
from tagstudio.model.syntax import Pin, Syntax
from tagstudio.tag import Placement, default_rules, extract, place, replay
from tagstudio.tag.coindexing import coindex
from tagstudio.tag.edits import attach, fault, retag, settle
from tagstudio.tag.pins import with_pin

RULES = default_rules()
TREE = parse_tree(
    "( (S (NP-SBJ-1 (NNP John)) (VP (VBD saw) (CODE <x>) (NP (NNP Mary))"
    " (PP-MNR (IN with) (NP (NNS binoculars)))) (. .)) (ID one))"
)
JOHN, SAW, MARY, WITH, BINOCULARS, STOP = range(1, 7)


def test_a_moved_modifier_changes_its_foot_and_everything_else_survives():
    moved = attach(extract(TREE), WITH, MARY, RULES)
    assert moved.entry(WITH).supertag == "NP(NP* PP(IN◇ NP1↓))"
    assert str(replay(place(moved, {WITH: Placement(step=1)}))) == (
        "( (S (NP-SBJ-1 (NNP John)) (VP (VBD saw) (CODE <x>) (NP (NP (NNP Mary))"
        " (PP-MNR (IN with) (NP (NNS binoculars))))) (. .)) (ID one))"
    )


def test_function_tags_stay_on_the_outermost_copy():
    tree = parse_tree("(S (ADVP (RB Only)) (NP-SBJ (NNP John)) (VP (VBD left)))")
    moved = place(attach(extract(tree), 1, 2, RULES), {1: Placement(step=1)})
    assert str(replay(moved)) == "(S (NP-SBJ (ADVP (RB Only)) (NP (NNP John))) (VP (VBD left)))"


def test_an_unfinished_edit_keeps_the_last_tree_and_says_why():
    edited = retag(extract(TREE), SAW, Supertag("S(NP0↓ VP(V◇))"), RULES)
    syntax = settle(Syntax(TREE), edited)
    assert syntax.unfinished
    assert syntax.tree == TREE
    assert str(fault(edited)) == "“saw” has no free NP↓ slot for “Mary” there."


def test_a_new_anchor_brings_a_suitable_part_of_speech():
    derivation = extract(TREE)
    assert retag(derivation, SAW, Supertag("NP(N◇)"), RULES, ["JJ", "NNS"]).entry(SAW).pos == "NNS"
    assert retag(derivation, SAW, Supertag("S(VP(V◇))"), RULES).entry(SAW).pos == "VBD"


def test_a_head_from_below_rises_so_that_there_is_no_cycle():
    assert attach(extract(TREE), SAW, MARY, RULES).heads[SAW - 1 : MARY] == (MARY, 0)
    with pytest.raises(EditRefused, match="own head"):
        attach(extract(TREE), SAW, SAW, RULES)


def test_a_predicative_auxiliary_adjoins_round_its_clause():
    rows = [
        ("what", "WP", "WHNP(WP◇)", 5),
        ("you", "PRP", "NP(N◇)", 3),
        ("think", "VBP", "S(NP0↓ VP(V◇ S1*))", 5),
        ("he", "PRP", "NP(N◇)", 5),
        ("saw", "VBD", "SBAR(WHNP1↓ S(NP0↓ VP(V◇ NP1(ε))))", 0),
    ]
    entries = (Entry(w, pos, Supertag(tag), Attachment(head, "")) for w, pos, tag, head in rows)
    assert str(replay(place(Derivation(tuple(entries), None)))) == (
        "(SBAR (WHNP (WP what)) (S (NP (PRP you)) (VP (VBP think)"
        " (S (NP (PRP he)) (VP (VBD saw) (NP (-NONE- *)))))))"
    )


def test_traces_find_their_antecedents():
    tree = parse_tree(
        "(NP (NP (NN rope)) (SBAR (WHNP (WDT that)) (S (NP-SBJ (-NONE- *T*))"
        " (VP (VBD was) (VP (VBN cut) (NP (-NONE- *)))))))"
    )
    assert str(replay(coindex(extract(tree), {1, 2, 3, 4}))) == (
        "(NP (NP (NN rope)) (SBAR (WHNP-1 (WDT that)) (S (NP-SBJ-2 (-NONE- *T*-1))"
        " (VP (VBD was) (VP (VBN cut) (NP (-NONE- *-2)))))))"
    )


def test_a_second_pin_on_a_word_adds_to_the_first():
    pins = with_pin((Pin(1, head=0), Pin(2, head=1)), Pin(1, supertag="N◇"))
    assert pins == (Pin(2, head=1), Pin(1, "N◇", 0))


SUPERTAGS = [
    *extract(TREE).supertags,
    *map(Supertag, ["tCO", "N◇", "S(NP0(ε) VP(V◇ PP(IN◆ NP1↓)))", "S(NP0↓ VP(V◇ S1*))", "t27"]),
    *map(Supertag, ["NP(N◇ NP*)", "VP(VP* NP(N◇))", "VP(V◇ VP* NP↓)", "NP(NP* CC◇ NP1↓)"]),
]
edits = st.tuples(st.integers(1, 6), st.one_of(st.integers(0, 6), st.sampled_from(SUPERTAGS)))


@settings(max_examples=300)
@given(st.lists(edits, max_size=5))
def test_no_edits_lose_a_word_or_an_aside(edits):
    syntax = Syntax(TREE, extract(TREE))
    for token, choice in edits:
        with suppress(EditRefused):
            edit = attach if isinstance(choice, int) else retag
            syntax = settle(syntax, edit(syntax.derivation, token, choice, RULES))
        assert syntax.tree.words == TREE.words
        assert [str(t) for t in syntax.tree.subtrees() if t.is_aside] == ["(CODE <x>)", "(ID one)"]
        assert syntax.unfinished == (fault(syntax.derivation) is not None)
