from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tagstudio.formats import FailedParse, Layout, Unwritable, write_record
from tagstudio.formats.penn import parse_tree, pretty
from tagstudio.model.errors import FormatError
from tagstudio.model.sentence import Sentence
from tagstudio.model.syntax import Syntax
from tagstudio.model.tree import Tree

GOOD = "(S (NP (NNS Owls)) (VP (VBP hunt)))"
LABELS = st.sampled_from(["S", "NP-SBJ-1", "-LRB-", "-NONE-", "CODE", "#", "PRP$", "NP=2"])
WORDS = st.text("a*0\\/#;%é\u200a-", min_size=1, max_size=4)
TREES = st.recursive(
    st.builds(Tree, LABELS, st.just(()), WORDS),
    lambda below: st.builds(Tree, LABELS, st.lists(below, min_size=1, max_size=3).map(tuple)),
    max_leaves=10,
)


@given(st.lists(TREES, min_size=1, max_size=4), st.sampled_from([str, pretty]), st.booleans())
def test_any_trees_are_read_as_they_were_written(read, trees, write, one_line):
    records = read("a.mrg", (" " if one_line else "\n").join(map(write, trees)))
    assert [r.sentence.syntax.tree for r in records] == trees
    assert [r.sentence.words for r in records] == [tree.words for tree in trees]


def test_wrappers_are_kept(sample):
    trees = [r.sentence.syntax.tree for r in sample("outer_wrappers.mrg")]
    assert [tree.label for tree in trees] == ["", "", "ROOT", "TOP"]
    assert {tree.children[0].label for tree in trees} == {"S"}


def test_escapes_are_shown_as_characters_and_written_as_they_came(sample):
    first, second, third = (r.sentence for r in sample("lrb_and_escapes.mrg"))
    assert first.words == ("The", "lid", "(", "blue", ")", "cracked", ".")
    assert "(-LRB- -LRB-)" in write_record(first, Layout("penn")).text
    assert "(CD 1\\/2)" in write_record(second, Layout("penn")).text
    assert third.words == ("Thanks", ":\\")


def test_traces_are_not_words(sample):
    assert [len(r.sentence.words) for r in sample("traces_function_tags.mrg")] == [7, 9]
    assert parse_tree("(S (NP-SBJ -NONE- *-1) (VP (VB go)))").words == ("go",)


@pytest.mark.parametrize("placeholder", ["(())", "()", "( () )", "(ROOT ())"])
def test_a_failed_parse_keeps_its_place(read, placeholder):
    records = read("a.mrg", f"{GOOD}\n{placeholder}\n{GOOD}\n")
    assert isinstance(records[1].problem, FailedParse)


@pytest.mark.parametrize("indent", ["", "  ", "\t"])
@pytest.mark.parametrize(
    ("broken", "cause"),
    [
        (GOOD[:-1], "unclosed"),
        (GOOD + ")", "never opened"),
        ("(S (NP (NNS Owls))) (VP (VBP hunt)))", "never opened"),
        (GOOD[1:], "expected a tree"),
        ("(S (NP Barn owls) (VP hunt))", "several words"),
        ("(S (NP ) (VP hunt))", "not both"),
        ("(S owls (VP hunt))", '"owls" needs its own tag'),
    ],
)
def test_a_broken_tree_takes_no_other_with_it(read, broken, cause, indent):
    records = read("a.mrg", "".join(f"{indent}{line}\n" for line in (GOOD, broken, GOOD)))
    assert [r.source for r in records] == [GOOD, broken, GOOD]
    assert records[1].problem.line == 2
    assert cause in records[1].problem.cause


@pytest.mark.parametrize("tree", [GOOD, f"( {GOOD} )"])
def test_a_missing_and_a_later_extra_bracket_do_not_cancel(read, tree):
    records = read("a.mrg", "\n".join([tree[:-1], tree, tree + ")", tree]))
    assert [r.problem is None for r in records] == [False, True, False, True]


def test_a_tree_need_not_be_indented(read):
    records = read("a.mrg", "(S\n(NP (NNS Owls))\n(VP (VBP hunt))\n)\n" * 2)
    assert [str(r.sentence.syntax.tree) for r in records] == [GOOD, GOOD]


def test_corpussearch_comments_ids_and_codes_are_not_words(read):
    text = (
        f"/*\n{GOOD}\n1) a note\n*/\n/~*\nOwls hunt\n*~/\n// a note :)\n( {GOOD}\n  (ID OWL,1))\n"
    )
    first, second = read("a.psd", text + "<+ aside +>\n( (CODE <P_2>))\n/* end */\n")
    assert (first.sentence.words, first.sentence.id, first.line) == (("Owls", "hunt"), "OWL,1", 9)
    assert (second.sentence.words, second.after) == ((), "\n/* end */\n")


def test_an_edited_tree_is_laid_out_like_its_source():
    sentence = Sentence(("Owls", "hunt"), syntax=Syntax(parse_tree(GOOD)))
    layout = Layout("penn", newline="\r\n")
    assert write_record(sentence, layout, "(S (N Owls) (V hunt))").text == GOOD
    assert write_record(sentence, layout, "(S (N Owls)\r\n (V hunt))").text == (
        "(S (NP (NNS Owls))\r\n   (VP (VBP hunt)))"
    )


def test_no_unreadable_tree_is_written():
    sentence = Sentence(("(",), syntax=Syntax(Tree("S", (Tree("SYM", (), "("),))))
    for unwritable in (sentence, replace(sentence, syntax=None)):
        with pytest.raises(Unwritable):
            write_record(unwritable, Layout("penn"))


@given(st.text("() a\n\xa0", max_size=14))
def test_any_text_is_a_tree_or_a_located_error(text):
    try:
        tree = parse_tree(text)
    except FormatError as error:
        assert 1 <= error.line <= text.count("\n") + 1
    else:
        assert parse_tree(str(tree)) == tree
