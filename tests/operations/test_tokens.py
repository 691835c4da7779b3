"""Token edits, splits and joins of a sentence that has every layer."""

import random
from contextlib import suppress
from dataclasses import replace
from itertools import islice, pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tagstudio
from tagstudio.formats import default_layout, read_record, write_record
from tagstudio.formats.penman import format_graph, parse_graph
from tagstudio.formats.penn import parse_tree
from tagstudio.model.dependencies import ancestry
from tagstudio.model.errors import EditRefused
from tagstudio.model.graph import aligned_tokens
from tagstudio.model.label_edits import chains
from tagstudio.model.sentence import Sentence
from tagstudio.model.supertag import read_supertag
from tagstudio.model.syntax import Bracket, Pin, Syntax
from tagstudio.operations import tokens
from tagstudio.operations.sources import read_sentences
from tagstudio.tag import default_rules, derive, replay
from tagstudio.tag.edits import link, retag, settle
from tagstudio.tag.pins import brackets_of, honoured_brackets, honoured_part, pins_of

TABLE = """\
# newdoc id = farm
# sent_id = s1
# text = Old goats don't try to swim.
1 Old old ADJ JJ _ 2 amod 2:amod _
2 goats goat NOUN NNS _ 5 nsubj 5:nsubj|7:nsubj:xsubj _
3-4 don't _ _ _ _ _ _ _ _
3 do do AUX VBP _ 5 aux 5:aux _
4 n't not PART RB _ 5 advmod 5:advmod _
5 try try VERB VB _ 0 root 0:root _
5.1 try try VERB VB _ _ _ 5:conj CopyOf=5
6 to to PART TO _ 7 mark 7:mark _
7 swim swim VERB VB _ 5 xcomp 5:xcomp|5.1:xcomp SpaceAfter=No
8 . . PUNCT . _ 5 punct 5:punct _"""
TREE = (
    "( (S (NP-SBJ-1 (JJ Old) (NNS goats)) (VP (VBP do) (RB n't) (VP (VB try) "
    "(S (NP-SBJ (-NONE- *-1)) (VP (TO to) (VP (VB swim)))))) (. .)))"
)
GRAPH = (
    "(t / try-01~e.4 :polarity -~e.3 :ARG0 (g / goat~e.1 :mod (o / old~e.0))"
    " :ARG1 (s / swim-01~e.6 :ARG0 g))"
)


def conllu(text):
    lines = (line if line[0] == "#" else line.replace(" ", "\t") for line in text.split("\n"))
    return read_record("\n".join(lines), default_layout("conllu"), "", 1).sentence


def goats():
    sentence, tree = conllu(TABLE), parse_tree(TREE)
    derivation = derive(Syntax(tree))
    pins, brackets = tuple(pins_of(derivation)), tuple(dict.fromkeys(brackets_of(tree)))
    syntax = Syntax(tree, derivation, False, pins, derivation, brackets, passed=(2, 7))
    arcs = replace(sentence.dependencies, pins=(Pin(2, head=5), Pin(6, head=7, label="mark")))
    return replace(sentence, syntax=syntax, dependencies=arcs, graph=parse_graph(GRAPH))


GOATS = goats()


def check_syntax(syntax, words):
    assert syntax.tree.words == syntax.baseline.words == words
    assert replay(syntax.derivation) == syntax.tree
    assert all(len(bearers) > 1 for bearers in chains(syntax.tree).values())
    assert all(honoured_part(pin, syntax.derivation) == pin for pin in syntax.pins)
    assert honoured_brackets(syntax.brackets, syntax.tree) == syntax.brackets
    assert all(1 <= token <= len(words) for token in syntax.passed)


def check_dependencies(sentence):
    arcs = sentence.dependencies
    heads, nodes = arcs.heads, {row.id for row in arcs.nodes}
    assert tuple(row.form for row in arcs.words) == sentence.words
    assert [label == "root" for label in arcs.labels] == [head == 0 for head in heads]
    assert {list(ancestry(heads, word))[-1] for word in range(1, len(heads) + 1)} == {
        heads.index(0) + 1
    }
    reached = {"0"}
    for _ in nodes:
        reached |= {row.id for row in arcs.nodes if reached & {head for head, _ in row.enhanced}}
    assert reached == {"0", *nodes}
    assert all(heads[pin.token - 1] == pin.head for pin in arcs.pins)
    spelled = "".join(row.form + " " * row.has_space_after for row in arcs.surface).rstrip()
    assert spelled == sentence.text
    assert f"# text = {spelled}" in sentence.comments


@given(st.data())
def test_every_layer_stays_right_through_any_edits(data):
    sentence, words = GOATS, list(GOATS.words)
    for _ in range(4):
        kind = data.draw(st.sampled_from(["edit", "insert", "merge", "left", "right", "join"]))
        token = data.draw(st.integers(1, len(words)))
        forms = data.draw(st.lists(st.sampled_from(["ab", "c", ".", "("]), max_size=3))
        try:
            if kind == "edit":
                sentence = tokens.edit_token(sentence, token, forms)
                words[token - 1 : token] = forms
            elif kind == "insert":
                sentence = tokens.insert_tokens(sentence, token - 1, forms)
                words[token - 1 : token - 1] = forms
            elif kind == "merge":
                sentence = tokens.merge_tokens(sentence, token, token + 1)
                words[token - 1 : token + 1] = ["".join(words[token - 1 : token + 1])]
            elif kind == "join":
                sentence, words = tokens.join_sentences(sentence, GOATS), [*words, *GOATS.words]
            else:
                sentence = tokens.split_sentence(sentence, token)[kind == "right"]
                words = words[token - 1 :] if kind == "right" else words[: token - 1]
        except EditRefused:
            continue
        assert sentence.words == tuple(words)
        check_syntax(sentence.syntax, sentence.words)
        check_dependencies(sentence)
        for node in sentence.graph.instances if sentence.graph else ():
            assert all(token <= len(words) for token in aligned_tokens(node.alignment))
        written = write_record(sentence, default_layout("jsonl")).text
        assert read_record(written, default_layout("jsonl"), "", 1).sentence == sentence


def test_splitting_a_token_moves_pins_ranges_and_alignments_but_not_the_text():
    split = tokens.edit_token(GOATS, 2, ["goat", "s"])

    assert split.text == GOATS.text
    assert [row.id for row in split.dependencies.rows if not row.is_word] == ["4-5", "6.1"]
    assert split.dependencies.row("2").misc == "SpaceAfter=No"
    assert split.dependencies.row("6.1").misc == "CopyOf=6"
    assert split.dependencies.pins == (Pin(2, head=6), Pin(7, head=8, label="mark"))
    assert "(NP-SBJ-1 (JJ Old) (NNS goat) (NNS s))" in str(split.syntax.tree)
    assert Bracket(1, 3, "NP") in split.syntax.brackets
    assert {pin.token: pin.head for pin in split.syntax.pins}[7] == 8
    assert "goat~e.1,2" in format_graph(split.graph) and "try-01~e.5" in format_graph(split.graph)


def test_respelling_changes_the_text_and_the_multiword_token():
    respelled = tokens.edit_token(GOATS, 3, ["did"])

    assert respelled.comments[2] == "# text = Old goats didn't try to swim."
    assert respelled.dependencies.row("3-4").form == "didn't"
    assert respelled.syntax.pins == GOATS.syntax.pins


def test_merging_a_multiword_tokens_words_gives_its_form():
    french = conllu(
        "# text = Loin du mur\n1 Loin _ _ _ _ 0 root _ _\n2-3 du _ _ _ _ _ _ _ _\n"
        "2 de _ _ _ _ 4 case _ _\n3 le _ _ _ _ 4 det _ _\n4 mur _ _ _ _ 1 obl _ _"
    )
    merged = tokens.merge_tokens(french, 2, 3)

    assert (merged.words, merged.text) == (("Loin", "du", "mur"), "Loin du mur")
    with pytest.raises(EditRefused, match="cut the token “du”"):
        tokens.merge_tokens(french, 3, 4)
    with pytest.raises(EditRefused, match="inside the token “du”"):
        tokens.split_sentence(french, 3)


def test_splitting_undoes_joining():
    joined = tokens.join_sentences(GOATS, GOATS)
    assert sorted(chains(joined.syntax.tree)) == [1, 2]
    assert joined.dependencies.words[12].deprel == "parataxis"
    assert joined.graph.concepts[joined.graph.top] == "multi-sentence"

    first, second = tokens.split_sentence(joined, 9)

    assert (first.dependencies, first.graph) == (GOATS.dependencies, GOATS.graph)
    assert (first.syntax.tree, first.comments) == (GOATS.syntax.tree, GOATS.comments)
    assert second.dependencies.rows == GOATS.dependencies.rows
    assert second.comments == ("# sent_id = s1-2", GOATS.comments[2])


def test_a_trace_loses_its_index_when_its_antecedent_goes_to_another_sentence():
    first, second = tokens.split_sentence(GOATS, 3)

    assert str(first.syntax.tree) == "( (NP-SBJ (JJ Old) (NNS goats)))"
    assert "(NP-SBJ (-NONE- *))" in str(second.syntax.tree)


def test_a_hand_made_supertag_survives_an_edit_elsewhere():
    derivation = derive(
        Syntax(parse_tree("( (S (NP (JJ Old) (NNS goats)) (VP (VBP swim) (ADVP (RB far)))))"))
    )
    own = read_supertag("S(NP0↓ VP(V◇ ADVP↓))")
    for token, supertag in (3, own), (4, read_supertag("ADVP(Ad◇)")):
        derivation = retag(derivation, token, supertag, default_rules())
    syntax = settle(Syntax(None), derivation)
    assert not syntax.unfinished
    sentence = Sentence(derivation.words, syntax=syntax)

    assert tokens.edit_token(sentence, 1, []).syntax.derivation.supertags[1] == own
    assert tokens.join_sentences(sentence, sentence).syntax.derivation.supertags[2] == own


def test_an_unfinished_derivation_keeps_the_decision_that_it_waits_on():
    waiting = settle(GOATS.syntax, link(GOATS.syntax.derivation, 2, 6))
    waiting = replace(waiting, pins=(Pin(2, head=6),))
    assert waiting.unfinished

    syntax = tokens.edit_token(replace(GOATS, syntax=waiting), 1, []).syntax

    assert (syntax.unfinished, syntax.pins) == (True, (Pin(1, head=5),))
    assert (syntax.derivation.heads[0], len(syntax.tree.words)) == (5, 7)


def test_an_alignments_line_follows_the_tokens():
    record = "# ::tok ab c\n# ::alignments 0-1.1 1-1\n(c / c~e.1 :mod (a / ab~e.0))"
    sentence = read_record(record, default_layout("penman"), "", 1).sentence

    split = tokens.edit_token(sentence, 1, ["a", "b"])

    assert split.comments == ("# ::tok a b c", "# ::alignments 0-1.1 1-1.1 2-1")


@pytest.mark.parametrize("form", ["", " ", "a\tb", "a\nb"])
def test_a_form_that_no_file_could_hold_is_refused(form):
    with pytest.raises(EditRefused, match="cannot be blank"):
        tokens.edit_token(GOATS, 1, [form])


def test_python_offers_the_same_edits(tmp_path):
    (tmp_path / "goats.mrg").write_text(TREE)
    (sentence,) = tagstudio.read(tmp_path / "goats.mrg")

    first, second = sentence.merge_tokens(3, 4).edit_token(1, "Young").split(3)

    assert str(first.tree) == "( (NP-SBJ (JJ Young) (NNS goats)))"
    assert first.join(second).insert_tokens(0, "So").words[:4] == ("So", "Young", "goats", "don't")


@pytest.mark.slow
@pytest.mark.parametrize("file", ["masc/dev.mrg", "ud-english-ewt/en_ewt-ud-dev.conllu"])
def test_real_sentences_stay_right(corpora, file):
    chance = random.Random(0)
    sentences = [each for each in islice(read_sentences(corpora / file), 400) if each.words]
    for sentence, following in pairwise(sentences):
        joined = tokens.join_sentences(sentence, following)
        token, edited = chance.randint(2, len(joined.words)), [joined]
        edited += [tokens.edit_token(joined, token, forms) for forms in ([], ["a", "b"])]
        with suppress(EditRefused):  # at a multiword token
            edited += tokens.split_sentence(joined, token)
            edited.append(tokens.merge_tokens(joined, token - 1, token))
        for each in edited:
            if each.dependencies:
                check_dependencies(each)
            else:
                assert replay(derive(each.syntax)).words == each.words
