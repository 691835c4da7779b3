from contextlib import suppress
from dataclasses import replace
from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tagstudio.formats.penn import parse_tree
from tagstudio.model import label_edits, tree_edits
from tagstudio.model.derivation import Attachment
from tagstudio.model.errors import EditRefused
from tagstudio.model.supertag import read_supertag
from tagstudio.model.tree_edits import Stretch
from tagstudio.operations.sources import read_sentences
from tagstudio.tag import HeadRules, default_rules, extract, place, replay
from tagstudio.tag.rederiving import rederive

RULES = default_rules()
# Auxiliaries head their clauses and determiners their phrases, so most supertags are unusual.
OTHER_RULES = HeadRules(
    RULES.source.replace('"VP" = ["VP", "-PRD",', '"VP" = ["VB* MD TO", "VP",').replace(
        '["last NN*', '["DT", "last NN*'
    )
)
TREES = [
    parse_tree(text)
    for text in (
        "( (CODE <a>) (S (NP-SBJ-1 (DT The) (NNS ropes)) (VP (VBD were) (VP (VBN cut)"
        " (NP (-NONE- *-1)) (PP (IN by) (NP-LGS (NP (NNS owls)) (CC and) (NP (DT a) (NN bat))))))"
        " (. .)))",
        "(SBARQ (WHNP-2 (WP What)) (SQ (VBP do) (NP-SBJ (PRP you)) (VP (VB think) (SBAR (-NONE- 0)"
        " (S (NP-SBJ (DT the) (NN cook)) (VP (VBD gave) (PRT (RP up)) (NP (-NONE- *T*-2)))))))"
        " (. ?))",
    )
]
LABELS = st.sampled_from(["NP", "VP", "S", "PP-CLR", "NP-SBJ", "SBAR", "CC", "VBD", "TOP", "*T*"])


def by_hand(derivation, changes):
    for token, (notation, head, label) in changes.items():
        entry = derivation.entry(token)
        entry = replace(entry, supertag=read_supertag(notation), attachment=Attachment(head, label))
        derivation = derivation.with_entry(token, replace(entry, marks=()))
    return place(derivation)


def random_edit(tree, data):
    nodes = st.sampled_from([address for address, _ in tree.walk()])
    one, other, label = data.draw(nodes), data.draw(nodes), data.draw(LABELS)
    edits = [
        lambda: tree_edits.group(tree, Stretch.between(one, other), label),
        lambda: tree_edits.ungroup(tree, one),
        lambda: tree_edits.move(tree, Stretch(one, one), other),
        lambda: tree_edits.move(tree, Stretch(one, one), one[:-2]),
        lambda: tree_edits.relabel(tree, one, label),
        lambda: tree_edits.insert_empty(tree, one, f"{label} *T*", len(other) % 2 == 0),
        lambda: tree_edits.remove_empty(tree, one),
        lambda: tree_edits.swap(tree, one, 1),
        lambda: label_edits.toggle_function(tree, one, "TMP"),
        lambda: label_edits.coindex(tree, one, other, len(label) % 2 == 0),
    ]
    with suppress(EditRefused):
        edited, address = data.draw(st.sampled_from(edits))()
        assert edited.at(address)
        return label_edits.drop_orphans(tree, edited)
    return tree


@given(st.sampled_from(TREES), st.sampled_from([RULES, OTHER_RULES]), st.data())
def test_any_edits_keep_the_words_and_the_derivation_replays_to_the_edited_tree(tree, rules, data):
    words, derivation = tree.words, extract(tree, rules)
    for _ in range(12):
        tree = random_edit(tree, data)
        derivation = rederive(derivation, tree, RULES)
        assert tree.words == derivation.words == words
        assert replay(derivation) == tree == parse_tree(str(tree))


def test_a_handmade_supertag_survives_an_edit_of_its_own_argument():
    tree = parse_tree("(S (NP-SBJ (PRP We)) (VP (VBD ran) (PP (IN to) (NP (JJ new) (NN port)))))")
    ran = "S(NP0↓ VP(V◇ PP1↓))"
    made = by_hand(extract(tree), {2: (ran, 0, "ROOT"), 3: ("PP(IN◇ NP1↓)", 2, "1")})
    tree = replay(made)
    edited, _ = tree_edits.group(tree, Stretch((2, 2, 2, 1), (2, 2, 2, 1)), "ADJP")
    after = rederive(made, edited, RULES)
    assert replay(after) == edited
    assert [old == new for old, new in zip(made.entries, after.entries, strict=True)] == [
        *(True, True, True),
        False,
        True,
    ]


def test_a_predicative_auxiliary_survives_until_an_edit_affects_it():
    tree = parse_tree(
        "(S (NP (PRP I)) (VP (VBP think) (S (NP (JJ old) (NNS owls)) (VP (VBP sing)))))"
    )
    think = "S(NP0↓ VP(V◇ S1*))"
    made = by_hand(extract(tree), {2: (think, 5, "ADJ"), 5: ("S(NP0↓ VP(V◇))", 0, "ROOT")})
    assert replay(made) == tree
    inside, _ = tree_edits.group(tree, Stretch((2, 2, 1, 1), (2, 2, 1, 1)), "ADJP")
    assert rederive(made, inside, RULES).entry(2) == made.entry(2)
    round_the_foot, _ = tree_edits.group(tree, Stretch((2, 2), (2, 2)), "SBAR")
    assert rederive(made, round_the_foot, RULES).supertags[1] == "S(NP0↓ VP(V◇ SBAR1↓))"


def kept_through_a_distant_edit(tree):
    """Whether a derivation by other rules stays as it is when its last word is tagged anew."""
    made = extract(tree, OTHER_RULES)
    address = [at for at, node in tree.walk() if node is tree.tokens()[-1]][-1]
    after = rederive(made, tree_edits.relabel(tree, address, ":").tree, RULES)
    return (after.supertags, after.heads) == (made.supertags, made.heads)


@pytest.mark.parametrize("tree", TREES)
def test_supertags_from_another_grammar_survive_a_distant_edit(tree):
    assert extract(tree, OTHER_RULES).supertags != extract(tree).supertags
    assert kept_through_a_distant_edit(tree)


@pytest.mark.slow
def test_they_survive_throughout_a_real_treebank(corpora):
    trees = (s.syntax.tree for s in islice(read_sentences(corpora / "masc/dev.mrg"), 1000))
    stopped = [tree for tree in trees if tree.words and tree.tokens()[-1].label == "."]
    assert [str(tree) for tree in stopped if not kept_through_a_distant_edit(tree)] == []
