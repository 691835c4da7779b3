from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tagstudio.formats.penn import parse_tree
from tagstudio.model.derivation import Attachment
from tagstudio.model.errors import FormatError, TagStudioError
from tagstudio.model.supertag import Supertag
from tagstudio.model.tree import Tree
from tagstudio.operations.sources import read_sentences
from tagstudio.tag import HeadRules, default_rules, extract, place, placements, replay


def derivation_of(text):
    tree = parse_tree(text)
    derivation = extract(tree)
    assert replay(derivation) == tree
    return derivation


def supertag_of(word, text):
    derivation = derivation_of(text)
    return derivation.supertags[derivation.words.index(word)]


def without_addresses(derivation):
    entries = (
        replace(entry, attachment=Attachment(entry.attachment.head, entry.attachment.label))
        for entry in derivation.entries
    )
    return replace(derivation, entries=tuple(entries))


def test_arguments_substitute_and_modifiers_adjoin_at_their_own_level():
    derivation = derivation_of("(S (NP John) (VP (ADVP really) (VP (V likes) (NP Mary))) (. .))")
    assert derivation.supertags[2] == "S(NP0↓ VP(V◇ NP1↓))"
    assert [entry.attachment for entry in derivation.entries] == [
        Attachment(3, "0", (1,)),
        Attachment(3, "ADJ", (2,), level=1, gap=0),
        Attachment(0, "ROOT"),
        Attachment(3, "1", (2, 2)),
        Attachment(3, "ADJ", (), level=0, gap=2),
    ]


def test_a_particle_and_a_selected_preposition_are_coanchors():
    derivation = derivation_of(
        "(S (NP-SBJ (PRP We)) (VP (VBD put) (PRT (RP up)) (PP-CLR (IN with) (NP (NN fog)))))"
    )
    assert derivation.supertags[1] == "S(NP0↓ VP(V◇ PRT(RP◆) PP(IN◆ NP1↓)))"
    assert derivation.supertags[2:4] == ("tCO", "tCO")
    assert derivation.heads == (2, 0, 2, 2, 2)
    assert derivation.labels == ("0", "ROOT", "CO", "CO", "1")


@pytest.mark.parametrize(
    "text",
    [
        "(S (NP-SBJ-1 (NNS Ropes)) (VP (VBD were) (VP (VBN cut) (NP (-NONE- *-1))"
        " (PP (IN by) (NP-LGS (NNS sailors))))))",
        "(S (NP-SBJ-1 (NNS Ropes)) (VP (VBD were) (VP (VBN cut) (NP-1 (-NONE- *))"
        " (PP (IN by) (NP-LGS (NNS sailors))))))",
    ],
)
def test_a_passive_keeps_its_deep_roles_wherever_the_index_stands(text):
    assert derivation_of(text).labels == ("1", "ADJ", "ROOT", "CO", "0")


def test_dative_shift_keeps_the_roles():
    shifted = "(S (NP-SBJ (PRP I)) (VP (VBD gave) (NP (PRP her)) (NP (NN tea))))"
    plain = "(S (NP-SBJ (PRP I)) (VP (VBD gave) (NP (NN tea)) (PP-DTV (TO to) (NP (PRP her)))))"
    assert derivation_of(shifted).labels == ("0", "ROOT", "2", "1")
    assert derivation_of(plain).labels == ("0", "ROOT", "1", "CO", "2")


def test_a_relative_pronoun_takes_the_role_of_its_trace():
    text = (
        "(NP (NP (NN tea)) (SBAR (WHNP-1 (WDT that))"
        " (S (NP-SBJ (PRP we)) (VP (VBD made) (NP (-NONE- *T*-1))))))"
    )
    assert supertag_of("made", text) == "NP(NP* SBAR(WHNP1↓ S(NP0↓ VP(V◇ NP1(ε)))))"


def test_a_conjunction_holds_the_next_conjunct_and_what_lies_between():
    derivation = derivation_of("(NP (NP (NNS cats)) (CC and) (ADVP (RB even)) (NP (NNS dogs)))")
    assert derivation.supertags[1] == "NP(NP* CC◇ NP1↓)"
    assert derivation.heads == (0, 1, 2, 2)


def test_a_predicate_heads_a_copular_clause_only():
    clause = "(S (NP-SBJ (PRP It)) (VP (VBZ {}) (ADJP-PRD (JJ cold))))"
    assert derivation_of(clause.format("is")).heads == (3, 3, 0)
    assert derivation_of(clause.format("seems")).heads == (2, 0, 2)


def test_roles_are_guessed_without_function_tags_or_traces():
    active = "(S (NP (PRP We)) (VP (VBD left) (NP (NN port)) (NP (NN yesterday))))"
    passive = "(S (NP (NNS Ropes)) (VP (VBD were) (VP (VBN cut))))"
    relative = "(NP (NP (NN tea)) (SBAR (WHNP (WDT that)) (S (VP (VBD boiled)))))"
    assert derivation_of(active).labels == ("0", "ROOT", "1", "ADJ")
    assert derivation_of(passive).labels == ("1", "ADJ", "ROOT")
    assert derivation_of(relative).labels == ("ROOT", "0", "ADJ")


def test_a_tree_without_words_has_no_derivation():
    with pytest.raises(TagStudioError, match="no words"):
        extract(parse_tree("( (CODE <TURN>))"))


@pytest.mark.parametrize(
    ("modifier", "outranks"),
    [("VP(V◇ VP*)", True), ("VP(VP* CC◇ VP1↓)", True), ("VP(VP* PP(IN◇ NP1↓))", False)],
)
def test_an_auxiliary_or_a_conjunct_would_take_the_head_from_a_verb_beside_it(modifier, outranks):
    assert default_rules().outranks(Supertag(modifier), Supertag("S(NP0↓ VP(V◇))")) == outranks


def test_users_can_replace_the_head_rules():
    tree = parse_tree("(SENT (NP-SUJ (N chevaux)) (VN dorment))")
    rules = HeadRules.from_toml('[heads]\nSENT = ["VN"]\n[arguments]\nsubject = "-SUJ"')
    assert extract(tree, rules).supertags[1] == "SENT(NP0↓ VN◇)"
    assert extract(tree, default_rules()).heads == (0, 1)


def test_the_default_rules_give_a_historical_corpus_s_clause_to_its_verb():
    tree = parse_tree("(IP-MAT (CONJ og) (NP-SBJ (NS-N hestar)) (VBPI éta) (NP-OB1 (N-A hey)))")
    assert extract(tree, default_rules()).heads == (3, 3, 0, 3)
    assert extract(tree, default_rules()).supertags[2] == "IP(NP0↓ VBPI◇ NP1↓)"


@pytest.mark.parametrize(
    ("text", "cause"),
    [("[heads\n", "line 1"), ("verbs = 3", '"verbs" must be'), ("[head]\n", 'no setting "head"')],
)
def test_a_mistake_in_head_rules_is_named(text, cause):
    with pytest.raises(FormatError, match=f"mine.toml: .*{cause}"):
        HeadRules.from_toml(text, "mine.toml")


words = st.builds(
    lambda tag, word: Tree(tag, (), word),
    st.sampled_from(["NN", "VBN", "IN", "RP", "CC", ",", "DT", "NP", "CC-2", "A*1", ""]),
    st.sampled_from(["is", "x", "-LRB-"]),
)
silent = st.sampled_from(
    [Tree("-NONE-", (), "*-1"), Tree("NP-SBJ", (), "*pro*"), Tree("CODE", (), "<x>"), Tree("NP")]
)
labels = st.sampled_from(
    [
        "S",
        "VP",
        "NP",
        "NP-SBJ-1",
        "NP=2",
        "PP",
        "PP-CLR",
        "NP-LGS",
        "SBAR",
        "WHNP",
        "PRT",
        "ADJP-PRD",
        "",
    ]
)
trees = st.recursive(
    st.one_of(words, words, silent),
    lambda below: st.builds(Tree, labels, st.lists(below, min_size=1, max_size=4).map(tuple)),
    max_leaves=14,
).filter(lambda tree: tree.words)


@settings(max_examples=600)
@given(trees)
def test_any_tree_replays_and_is_placed_again(tree):
    derivation = extract(tree)
    assert replay(derivation) == tree
    assert place(derivation) == derivation
    assert place(without_addresses(derivation), placements(derivation)) == derivation


@pytest.mark.slow
@pytest.mark.parametrize(
    "pattern",
    ["masc/*.mrg*", "craft/*.tree*", "mctb/*.cleaned.txt", "icepahc/*.psd", "keyaki/*.psd"],
)
def test_every_treebank_tree_replays(corpora, pattern):
    trees = [
        sentence.syntax.tree
        for file in corpora.glob(pattern)
        for sentence in read_sentences(file)
        if sentence.words
    ]
    assert trees
    assert [str(tree) for tree in trees if replay(extract(tree)) != tree] == []
