"""The rules, on trees that are given, so that no parser's mistake decides a test."""

import itertools
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tagstudio
from tagstudio.formats.penn import parse_tree
from tagstudio.plugin import Attachment, Derivation, Entry, Supertag, extract
from tagstudio_builtins.entailment import entail
from tagstudio_builtins.entailment.matching import consistent_matches
from tagstudio_builtins.entailment.rules import Link


def tree(text):
    """Read Penn brackets in which `saw/VBD` is a leaf, `*T*-1` a trace and `Ann` a name's NP."""
    text = re.sub(r"(?<= )(\*[^ ()]*|0)(?=[ )])", r"(-NONE- \1)", text)
    text = re.sub(r"(?<= )(Ann|Bob)(?=[ )])", r"(NNP \1)", text)
    return extract(parse_tree(re.sub(r"([^ ()]+)/([^ ()]+)", r"(\2 \1)", text)))


def clause(text):
    """Build "subject verb", perhaps with an object, or a preposition and its object."""
    subject, verb, *rest = text.split()
    after = f"(NP {rest[-1]}/NN)" if rest else ""
    after = f"(PP {rest[0]}/IN {after})" if len(rest) == 2 else after
    if verb == "is" and len(rest) == 1:
        after = after.replace("NP", "NP-PRD")
    return tree(f"(S (NP-SBJ {subject}/NN) (VP {verb}/VBD {after}))")


def relative(body, pronoun="that/WDT"):
    return f"(S (NP-SBJ (NP box/NN) (SBAR (WHNP-1 {pronoun}) {body})) (VP fell/VBD))"


CASES = {
    "subject relative": (
        relative("(S (NP-SBJ *T*-1) (VP hit/VBD (NP Ann)))"),
        "box hit Ann; box fell; something hit somebody",
        "Ann fell; Ann hit box; box hit Bob",
    ),
    "bare object relative": (
        relative("(S (NP-SBJ Ann) (VP made/VBD (NP *T*-1)))", "0"),
        "Ann makes box",
        "box made something",
    ),
    "relative whose trace the parse lacks": (
        relative("(S (NP-SBJ Ann) (VP made/VBD))"),
        "Ann made box",
        "Ann fell",
    ),
    "embedded subject": (
        relative(
            "(S (NP-SBJ Ann) (VP said/VBD (SBAR 0 (S (NP-SBJ *T*-1) (VP hit/VBD (NP Bob))))))"
        ),
        "box hit Bob; Ann said something",
        "Ann hit Bob; Ann said box",
    ),
    "stranded preposition": (
        relative("(S (NP-SBJ Ann) (VP sat/VBD (PP-CLR on/IN (NP *T*-1))))"),
        "Ann sat on box",
        "Ann sat box",
    ),
    "passive": (
        "(S (NP-SBJ-1 Bob) (VP was/VBD (VP seen/VBN (NP *-1) (PP by/IN (NP-LGS Ann)))))",
        "Ann saw Bob; somebody saw Bob",
        "Bob saw Ann; Bob saw somebody",
    ),
    "coordination": (
        "(S (NP-SBJ Ann and/CC Bob) (VP (VP ate/VBD (NP figs/NNS)) and/CC "
        "(VP drank/VBD (NP tea/NN))))",
        "Bob drank tea; Ann ate figs",
        "Ann ate tea; Bob drank figs",
    ),
    "right node raising": (
        "(S (S (NP-SBJ Ann) (VP caught/VBD (NP *RNR*-1))) and/CC "
        "(S (NP-SBJ Bob) (VP fried/VBD (NP *RNR*-1))) (NP-1 fish/NN))",
        "Ann caught fish; Bob fried fish",
        "Ann fried fish",
    ),
    "one verb twice": (
        "(S (S (NP-SBJ Ann) (VP ate/VBD (NP figs/NNS))) and/CC "
        "(S (NP-SBJ Bob) (VP ate/VBD (NP nuts/NNS))))",
        "Bob ate nuts",
        "Ann ate nuts",
    ),
    "negation": (
        "(S (NP-SBJ Ann) (VP did/VBD n't/RB (VP (VP eat/VB) or/CC (VP sleep/VB))))",
        "",
        "Ann ate; Ann slept",
    ),
    "object control": (
        "(S (NP-SBJ Ann) (VP urged/VBD (NP Bob) (S (NP-SBJ *PRO*) (VP to/TO (VP go/VB)))))",
        "Bob goes",
        "Ann goes",
    ),
    "subject control": (
        "(S (NP-SBJ Ann) (VP promised/VBD (NP Bob) (S (NP-SBJ *PRO*) (VP to/TO (VP go/VB)))))",
        "Ann goes",
        "Bob goes",
    ),
    "raising": (
        "(S (NP-SBJ-1 Ann) (VP seems/VBZ (S (NP-SBJ *-1) (VP to/TO (VP like/VB (NP Bob))))))",
        "Ann likes Bob",
        "Bob seems",
    ),
    "small clause": (
        "(S (NP-SBJ Ann) (VP saw/VBD (S (NP-SBJ Bob) (VP run/VB))))",
        "Ann saw Bob; Bob ran",
        "Ann ran",
    ),
    "apposition": (
        "(S (NP-SBJ (NP Ann) ,/, (NP a/DT judge/NN) ,/,) (VP met/VBD (NP Bob)))",
        "Ann is judge; judge met Bob",
        "Bob is judge",
    ),
    "question": (
        "(SBARQ (WHNP-1 which/WDT box/NN) (SQ did/VBD (NP-SBJ Ann) (VP open/VB (NP *T*-1))))",
        "Ann opened box",
        "box opened Ann",
    ),
    "dative shift": (
        "(S (NP-SBJ Ann) (VP gave/VBD (NP Bob) (NP figs/NNS)))",
        "Ann gave to Bob; Ann gave figs",
        "Ann gave Bob; Ann gave to figs",
    ),
    "attachment": (
        "(S (NP-SBJ Ann) (VP ate/VBD (NP (NP soup/NN) (PP with/IN (NP rice/NN)))))",
        "soup is with rice",
        "Ann ate with rice; Ann is with rice",
    ),
}


@pytest.mark.parametrize(("premise", "entailed", "others"), CASES.values(), ids=CASES)
def test_a_construction_entails_its_own_relations_alone(premise, entailed, others):
    entailed = [text for text in entailed.split("; ") if text]
    found = [h for h in (*entailed, *others.split("; ")) if entail(tree(premise), clause(h))]
    assert found == entailed


def test_a_predicative_auxiliary_takes_its_host_as_an_argument():
    entries = [
        ("Ann", "NNP", "NP(N◇)", Attachment(2, "0", (1,))),
        ("thinks", "VBZ", "S(NP0↓ VP(V◇ S1*))", Attachment(4, "ADJ", ())),
        ("Bob", "NNP", "NP(N◇)", Attachment(4, "0", (1,))),
        ("left", "VBD", "S(NP0↓ VP(V◇))", Attachment(0, "ROOT")),
    ]
    premise = Derivation(tuple(Entry(w, pos, Supertag(tag), to) for w, pos, tag, to in entries))
    hypothesis = "(S (NP-SBJ Ann) (VP thinks/VBZ (SBAR 0 (S (NP-SBJ Bob) (VP left/VBD)))))"
    verdict = entail(premise, tree(hypothesis))
    assert verdict
    assert (4, 2, "1", "predicative auxiliary") in verdict.premise.added


def test_a_verdict_names_the_unmatched_arc_and_what_stands_there():
    verdict = entail(tree(CASES["subject relative"][0]), clause("Ann fell"))
    assert verdict.matches == {(1, 2, "0", ""): None}
    assert verdict.reasons == (
        "The hypothesis needs “Ann” to be the subject of “fell”. In the premise, that is “box”.",
    )
    assert "✗ 0" in verdict._repr_svg_()


_ARCS = st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), max_size=6)


@given(st.lists(st.tuples(st.integers(0, 9), _ARCS), min_size=1, max_size=4), st.none() | _ARCS)
def test_matching_agrees_with_trying_every_assignment(branches, cycle):
    arcs = {Link(n, head % n, "1"): each for n, (head, each) in enumerate(branches, 1)}
    if cycle is not None:
        arcs[Link(0, len(branches), "0")] = cycle
    options = {link: [Link(*pair, link.label) for pair in pairs] for link, pairs in arcs.items()}
    exists = any(
        all((to[link.dependent], to[link.head]) in pairs for link, pairs in arcs.items())
        for to in itertools.product(range(4), repeat=len(branches) + 1)
    )
    found = all(consistent_matches(options).values())
    assert found == exists if cycle is None else found <= exists


@pytest.mark.slow
def test_gold_sentences_entail_themselves(corpora):
    sentences = itertools.islice(tagstudio.read(corpora / "masc/dev.mrg"), 600)
    worded = (each for each in sentences if any(map(str.isalnum, each.text)))
    assert [each.text for each in worded if not entail(each.derivation, each.derivation)] == []
