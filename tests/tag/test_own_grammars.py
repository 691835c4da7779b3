import math
from collections import defaultdict
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tagstudio.model.errors import EditRefused, TagStudioError
from tagstudio.model.own_grammar import Branch, Combination, OwnGrammar, Step
from tagstudio.model.supertag import NodeKind
from tagstudio.operations.bench import Bench, progress, restored, stored
from tagstudio.operations.own_grammars import open_grammar, read_grammar, samples
from tagstudio.tag.own.chart import Chart, TooAmbiguous
from tagstudio.tag.own.combining import faults
from tagstudio.tag.own.parsing import parse, trees_for, words_of

ENGLISH = open_grammar("english")
AGREEMENT = read_grammar("""
name = NP[][number=?n](N@[number=?n])
verb = S(NP![number=?n] VP[tense=yes, number=?n][tense=?t, number=?m](V@[tense=?t, number=?m]))
modal = VP[][tense=yes](M@ VP*[tense=no])
John: name [number=one]
dogs: name [number=many]
sleeps: verb [tense=yes, number=one]
sleep: verb [tense=yes, number=many], verb [tense=no]
can: modal
""")


def tried(grammar, sentence, most=100):
    return parse(grammar, words_of(grammar, sentence), most)


def test_the_example_has_ten_trees_and_derives_the_textbook_sentence():
    (found,) = tried(ENGLISH, "John really likes Mary.").derivations
    assert len(ENGLISH.trees) == 10
    assert str(found) == "transitive[likes](1: name[John], 2: adverb[really], 2.2: name[Mary])"
    assert found.brackets == "(S (NP (N John)) (VP (Ad really) (VP (V likes) (NP (N Mary)))))"


def test_wrapping_adjunction_gives_just_a_b_c_d_in_equal_numbers():
    grammar = open_grammar("anbncndn")
    trees = trees_for(grammar, "abcd")
    strings = ["".join(each) for size in range(6) for each in product("abcd", repeat=size)]
    strings += ["a" * a + "b" * b + "c" * c + "d" * d for a, b, c, d in product([2, 3], repeat=4)]
    strings += ["abcdabcd", "ababcdcd", "aabcbcdd"]
    accepted = [each for each in strings if Chart(trees, each).goals("S")]
    assert accepted == ["", "abcd", "aabbccdd", "aaabbbcccddd"]
    assert tried(grammar, "a" * 25 + "b" * 25 + "c" * 25 + "d" * 25).count == 1


def test_many_derivations_are_counted_and_only_some_listed():
    assert [tried(ENGLISH, "John saw Mary" + " with Mary" * n).count for n in (1, 2, 3, 4)] == [
        *(2, 5, 14, 42)
    ]
    verdict = tried(ENGLISH, "John saw Mary" + " with Mary" * 12, most=30)
    assert len({str(each) for each in verdict.derivations}) == 30
    assert verdict.summary == "Accepted: 742,900 derivations; the first 30 are listed"


def test_a_tree_without_words_can_make_infinitely_many():
    verdict = tried(read_grammar("one = S(a)\nagain = S(S*)"), "a", most=400)
    assert verdict.count == math.inf
    assert len({str(each) for each in verdict.derivations}) == 400


def test_limits_are_refused():
    with pytest.raises(TagStudioError, match="at most 100 words"):
        tried(ENGLISH, "John " * 101)
    with pytest.raises(TooAmbiguous):
        Chart(trees_for(ENGLISH, ["John", "with"]), ["John", "with"] * 20, most_work=1000)


def test_features_pass_through_adjunction():
    sentences = "John sleeps", "dogs sleep", "John can sleep", "John sleep", "John can sleeps"
    assert [tried(AGREEMENT, each).count for each in sentences] == [1, 1, 1, 0, 0]


@pytest.mark.parametrize(
    ("grammar", "sentence", "reason"),
    [
        (ENGLISH, "John lkes Mary", "“lkes” is not in the grammar. Did you mean “likes”?"),
        (ENGLISH, "John likes", "transitive[likes] lacks its NP after “likes”."),
        (ENGLISH, "John likes cat", "noun[cat] lacks its D after “likes”."),
        (ENGLISH, "John sleeps Mary", "It would be accepted without “Mary”, word 3."),
        (ENGLISH, "John Mary likes", "It would be accepted with “likes” before “Mary”."),
        (ENGLISH, "the old cat", "This is a whole NP, but a sentence is S."),
        (ENGLISH, "likes likes the cat", "“likes” is left over. It goes with “NP0↓ likes NP1↓”."),
        (
            AGREEMENT,
            "dogs sleeps",
            "Features clash: number=many in name[dogs], but number=one in verb[sleeps].",
        ),
        (
            open_grammar("anbncndn"),
            "a b a b c d c d",
            "S at ε of beta allows no adjunction (NA), so beta cannot go there.",
        ),
        (read_grammar("one = S/OA(a)"), "a", "S at ε of one must take an adjunction (OA)."),
        (
            read_grammar("one = S/SA{x}(a)\nx = S(S* x)\ny = S(S* y)"),
            "a y",
            "S at ε of one allows only x (SA), so y cannot go there.",
        ),
    ],
)
def test_a_rejection_is_explained(grammar, sentence, reason):
    verdict = tried(grammar, sentence)
    assert not verdict and reason in verdict.reasons


FEATURES = st.lists(
    st.tuples(st.sampled_from("fg"), st.sampled_from(["1", "2", "?x", "?y"])), max_size=1
).map(tuple)


@st.composite
def trees(draw):
    """Each has a word, so that a sentence has no more trees than words."""
    category = draw(st.sampled_from("SST"))
    leaves = [Branch(draw(st.sampled_from("ab")))]
    if draw(st.booleans()):
        leaves.append(Branch(category, NodeKind.FOOT, top=draw(FEATURES), bottom=draw(FEATURES)))
    slot = Branch(draw(st.sampled_from("ST")), NodeKind.SLOT, top=draw(FEATURES))
    leaves += draw(st.sampled_from([[], [], [slot], [Branch("b")], [Branch("", NodeKind.EMPTY)]]))

    def phrase(name, children):
        guests, must = draw(
            st.sampled_from([(None, False)] * 6 + [((), False), (None, True), (("t1",), False)])
        )
        return Branch(
            name, NodeKind.PHRASE, tuple(children), "", guests, must, draw(FEATURES), draw(FEATURES)
        )

    leaves = list(draw(st.permutations(leaves)))
    start, end = sorted(draw(st.tuples(*[st.integers(0, len(leaves))] * 2)))
    if start < end:
        leaves[start:end] = [phrase(draw(st.sampled_from("ST")), leaves[start:end])]
    return phrase(category, leaves)


def every_derivation(grammar, longest):
    """Try every tree at every node in turn, and let `faults` judge."""
    supply, found = [grammar.anchored(each) for each in grammar.listings], defaultdict(set)

    def grow(built, nodes):
        if sum(len(step.tree.words) for step in built.steps) > longest:
            return
        if not nodes:
            if not any(faults(built)):
                found[tuple(built.words)].add(str(built))
            return
        (step, address), *others = nodes
        grow(built, others)
        for tree in supply:
            node = built.steps[step].tree.nodes[address]
            if tree.root.category == node.category and bool(tree.foot) == node.is_site:
                more = [(len(built.steps), at) for at in tree.nodes if at != tree.foot]
                grow(built.joined(Combination((Step(tree),)), step, address), others + more)

    for tree in supply:
        if tree.root.category == "S" and not tree.foot:
            grow(Combination((Step(tree),)), [(0, at) for at in tree.nodes])
    return found


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(trees(), min_size=2, max_size=3))
def test_the_chart_finds_just_what_brute_force_does(roots):
    base = Branch("S", children=(Branch("a"),))
    grammar = OwnGrammar({f"t{n}": root for n, root in enumerate([base, *roots])}, (), "S")
    expected = every_derivation(grammar, 4)
    for words in (each for size in range(1, 5) for each in product("ab", repeat=size)):
        chart = Chart(trees_for(grammar, words), words)
        found = [str(each) for each in chart.derivations(chart.goals("S"))]
        assert sorted(found) == sorted(expected[words])
        assert chart.count(chart.goals("S")) == len(found)


def test_trees_combine_by_hand_and_are_stored():
    name, transitive, adverb = 0, 4, 6
    bench = Bench((), samples(ENGLISH))
    with pytest.raises(EditRefused, match="whose root is NP"):
        bench.combined(name, (1, 0, 1))
    with pytest.raises(EditRefused, match="Several nodes fit"):
        bench.combined(name, (transitive,))
    bench = bench.combined(name, (transitive, 0, 1)).combined(adverb + 1, (0,))
    assert progress(bench.built[0]).endswith("NP1↓ at 2.2 of transitive[likes] is not filled.")
    bench = bench.combined(name + 1, (0,))
    assert progress(bench.built[0]) == "“John really likes John” is a complete S."
    assert restored(ENGLISH, stored(bench.built)) == bench.built
    assert restored(AGREEMENT, stored(bench.built)) == ()
