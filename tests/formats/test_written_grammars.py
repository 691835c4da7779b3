import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tagstudio
from tagstudio.formats.own_grammar import format_grammar
from tagstudio.model.errors import FormatError
from tagstudio.operations.own_grammars import EXAMPLES, imported_text, read_grammar, try_out

ALTO = """/* Case in
   German */
family verbs: { sees }
tree sees:
  S {
    NP![case=nom]
    VP @NA { V+ NP! [case=acc][] }
  }
tree pronoun: NP[][case=?c] { Pro+[case=?c] }  // the word gives the case
word 'sieht': <verbs>
lemma "er": pronoun {
  word er: [case=nom]
  word 'ihn': [case=acc]
}
"""
OURS = """start S
verb = S/OA{not}[a=b][](NP0! VP(V@ PRT(RP+) "Up" ~
    NP1![case=?c]))
not = S/NA("," S*)  # a comment
"NP 2" = "NP2"(N<>)
gives up, takes in: verb [tense=past]
"#", \"\"\"\": "NP 2"
"""


def test_ascii_marks_are_the_supertags_own():
    typed, marked = "t = S(NP0! VP(V@ P+ ~))", "t = S(NP0↓ VP(V◇ P◆ ε))"
    assert read_grammar(typed) == read_grammar(marked) == read_grammar(typed.replace("@", "<>"))


@pytest.mark.parametrize("text", [OURS, ALTO, EXAMPLES["english"].read_text(encoding="utf-8")])
def test_a_grammar_is_written_as_it_is_read(text):
    assert read_grammar(format_grammar(read_grammar(text))) == read_grammar(text)


def test_alto_grammars_keep_their_features(tmp_path):
    (tmp_path / "case.tag").write_bytes(ALTO.replace("\n", "\r\n").encode("utf-16"))
    grammar = tagstudio.OwnGrammar.read(tmp_path / "case.tag")
    assert [bool(grammar.parse(each)) for each in ("Er sieht ihn.", "ihn sieht er")] == [
        True,
        False,
    ]
    assert "ihn: pronoun[case=acc]" in imported_text(tmp_path / "case.tag")
    drawn = grammar, grammar.parse("er sieht"), grammar.parse("er sieht ihn").derivations[0]
    assert all("sieht" in each._repr_svg_() for each in drawn)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a = S(x)\n\nb = S(NP! VP(V@)\nc = S(y)", "3: the bracket after S is not closed"),
        ("a = S(x))", "1: this closes a bracket"),
        ("a = S(\n  NP VP(V@))", "2: NP needs children or a mark"),
        ("a = S(x)\ra = S(y)", r"2: a is defined twice \(first on line 1\)"),
        ("a = S(x)\nb = S(x VP*)", "2: the foot VP. must have the root's category"),
        ("verb = S(V@)\nsleeps: verbs", "2: there is no tree verbs. Did you mean verb?"),
        ("verb = S(V@)\nsleeps snores: verb", "2: verb has 1 anchor"),
        ("a = S/SA{b}(x)", "1: there is no tree b"),
        ("a = S(x)\nstart T", "2: no initial tree has the root T"),
        ("a = " + "S(" * 5000, "1: this tree is nested more than 50 deep"),
        ("tree a: S { V+ }\nword x: <none>", "2: there is no family none"),
        ("tree a:\n S { V+ [x] }", "2: expected “=”"),
        ("#include 'other.tag'\ntree a: S { V+ }", "1: #include is not read"),
    ],
)
def test_a_mistake_names_its_line(text, message):
    with pytest.raises(FormatError, match=f"^g:{message}"):
        read_grammar(text, "g")


@settings(max_examples=250, derandomize=True, deadline=None)
@given(
    st.sampled_from([OURS, ALTO]),
    st.lists(
        st.tuples(
            st.integers(0, 300),
            st.integers(0, 8),
            st.text("()[]{}<>,:=#\"'/!@+~*?ε \n\r\0aS1", max_size=3) | st.text(max_size=2),
        ),
        max_size=3,
    ),
)
def test_damaged_text_is_read_or_refused(text, edits):
    for at, length, new in edits:
        text = text[:at] + new + text[at + length :]
    assert try_out(text, "er sieht ihn", "[]").summary
    with suppress(FormatError):
        grammar = read_grammar(text)
        assert read_grammar(format_grammar(grammar)) == grammar


def test_the_command_lists_derivations_and_reasons(run, tmp_path):
    (tmp_path / "in.txt").write_text("John saw Mary with a telescope\n\nJohn likes\n" + "a " * 101)
    status, out, err = run("grammar", "parse", "english", "in.txt", "--json", "-o", "out.svg")
    accepted, rejected = json.loads(out)["sentences"]
    assert (status, accepted["count"], len(accepted["derivations"])) == (3, 2, 2)
    assert "lacks its NP" in rejected["reasons"][0] and err.startswith("in.txt:4: ")
    assert "Derivation tree" in (tmp_path / "out.svg").read_text(encoding="utf-8")
    status, out, _ = run("grammar", "parse", "anbncndn", "aabbccdd")
    assert status == 0 and "  1. alpha(ε: beta(2: beta))" in out
    assert run("grammar", "parse", "english", "missing.txt")[0] == 1
