"""Editing, describing and finding elementary trees, and growing a derivation."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tagstudio.formats.penn import parse_tree
from tagstudio.model.errors import TagStudioError
from tagstudio.model.supertag import NodeKind, Supertag, read_node
from tagstudio.tag import extract, replay
from tagstudio.tag.building import Sapling
from tagstudio.tag.matching import Query
from tagstudio.tag.properties import features, properties
from tagstudio.tag.sites import Site, sites_for
from tagstudio.tag.steps import step

TRANSITIVE = Supertag("S(NP0↓ VP(V◇ NP1↓))")
BY_PHRASE = "S(NP1↓ VP(V◇ NP1(ε) PP(IN◆ NP0↓)))"
RELATIVE = "NP(NP* SBAR(WHNP0↓ S(NP0(ε) VP(V◇ NP1↓))))"
DATIVE = "S(NP0↓ VP(V◇ NP1↓ PP(TO◆ NP2↓)))"
LIKES = parse_tree("(S (NP-SBJ (N John)) (VP (ADVP (RB really)) (VP (VBZ likes) (NP (N Mary)))))")


@pytest.mark.parametrize(
    ("notation", "expected"),
    [
        (TRANSITIVE, "root:S lfronts:NP#s#0 rfronts:NP#s#1 dsubcat:NP#0_NP#1 voice:act"),
        (BY_PHRASE, "voice:pas_by coanc:+ rfronts:IN#c#X_NP#s#0"),
        ("NP(NP* VP(V◇ NP1(ε)))", "voice:pas rel:+ modif:NP dir:right root:VP"),
        (RELATIVE, "rel:0 voice:act root:SBAR"),
        ("NP(NP* SBAR(WHNP1(ε) S(NP0↓ VP(V◇ NP1(ε)))))", "rel:1 voice:act"),
        ("SBARQ(WHNP1↓ SQ(NP0↓ VP(V◇ NP1(ε))))", "wh:1 voice:act"),
        ("S(NP0(ε) VP(V◇ NP2↓ NP1↓))", "esubj:+ datshift:+"),
        (DATIVE, "dsubcat2:NP#0_NP#1_NP#2(P) ladjnodes:VP_S"),
        ("S(NP0↓ VP(V◇ NP1↓ PRT(RP◆)))", "particle:+ particle_shift:+"),
        ("SBAR(IN↓ S(NP0↓ VP(ADJP(A◇))))", "comp:+ pred:+ substnodes:IN"),
        ("S(NP0↓ VP(V◇ S1*))", "predaux:+ modif:S dir:left"),
        ("S(Punct◇ S* Punct◆)", "wrapping:+"),
    ],
)
def test_a_tree_has_its_properties_and_no_other_flags(notation, expected):
    pairs = set(properties(Supertag(notation)).pairs())
    assert set(expected.split()) <= pairs
    assert {pair for pair in pairs if pair.endswith(":+")} - {"coanc:+"} <= set(expected.split())


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("passive", [BY_PHRASE]),
        ("NP1 PP", [BY_PHRASE, DATIVE]),
        ("np1! pp", [BY_PHRASE, DATIVE]),
        ("V NP1↓ PP", [DATIVE]),
        ("PP NP1", []),
        ("NP0~", [RELATIVE]),
        ("transitive -rel -PP", [TRANSITIVE]),
        ("rel:0", [RELATIVE]),
        ("NP(NP* SBAR(", [RELATIVE]),
    ],
)
def test_supertags_are_found_by_shape_or_property(query, found):
    grammar = map(Supertag, [TRANSITIVE, BY_PHRASE, RELATIVE, DATIVE, "tCO", "t27"])
    assert list(filter(Query(query).matches, grammar)) == found


def test_a_transitive_tree_is_grown_into_a_relative_clause():
    subject = Sapling(TRANSITIVE.root, (1,))
    clause = subject.mark(NodeKind.EMPTY).up().wrap("SBAR").down().add("WHNP0", "left")
    assert clause.modifying("NP", "right").supertag == RELATIVE
    assert Sapling(Supertag(RELATIVE).root).standing_alone().root == clause.root


def test_a_root_and_its_foot_are_relabelled_together():
    assert Sapling(read_node("VP(VP* Ad◇)"), (1,)).relabel("S").supertag == "S(S* Ad◇)"


EDITS = st.sampled_from(
    [
        *[(name,) for name in ("up", "down", "remove", "unwrap", "standing_alone")],
        *[(name, step) for name in ("along", "move") for step in (-1, 1)],
        *[("mark", kind) for kind in NodeKind if kind],
        *[(name, text) for name in ("wrap", "relabel") for text in ("S", "NP1", "X!", "~", "(")],
        *[("add", text, side) for text in ("NP1", "PP(IN+ S)", "~") for side in ("left", "right")],
        *[("modifying", "VP", side) for side in ("left", "right")],
        ("number", 1),
    ]
)


@given(st.sampled_from([TRANSITIVE, RELATIVE, "N◇", "VP(V◇ VP*)"]), st.lists(EDITS, max_size=25))
def test_no_edit_loses_the_anchor_or_the_selection(notation, edits):
    sapling = Sapling(read_node(notation))
    for name, *arguments in edits:
        with suppress(TagStudioError):
            sapling = getattr(sapling, name)(*arguments)
        assert sapling.node is not None
        assert str(sapling.root).count("◇") == 1
    with suppress(TagStudioError):
        assert features(sapling.supertag)


def test_each_step_grows_the_tree_and_the_last_gives_the_whole():
    derivation = extract(LIKES)
    steps = [step(derivation, number) for number in range(1, 5)]
    assert [each.token for each in steps] == [3, 1, 4, 2]
    assert str(steps[1].tree) == "(S (NP-SBJ (N John)) (VP (VBZ likes) (NP1↓ )))"
    assert steps[3].description == "Adjoin “really” at VP (2) of “likes”"
    assert [steps[3].tree.at(at).label for at in steps[3].grown] == ["ADVP", "RB"]
    assert steps[3].tree == replay(derivation)


def test_a_modifier_is_offered_its_heads_nodes_first_and_an_argument_only_slots():
    derivation = extract(LIKES)
    assert sites_for(derivation, 2)[:3] == [Site(3, (2,)), Site(3, ()), Site(1, ())]
    assert sites_for(derivation, 4) == [Site(3, (2, 2))]


def test_a_complement_made_the_foot_takes_the_category_of_the_root():
    thinks = Sapling(read_node("S(NP0↓ VP(V◇ SBAR1↓))"), at=(2, 2))
    assert thinks.mark(NodeKind.FOOT).supertag == "S(NP0↓ VP(V◇ S1*))"
