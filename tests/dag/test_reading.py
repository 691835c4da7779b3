import pickle
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tagstudio.dag import Rejected, Rule, RuleMistakes, accept, parse_rules, transduce
from tagstudio.model.errors import FormatError
from tagstudio.operations.transducing import EXAMPLE_RULES, load_rules


def test_a_bare_name_is_a_state_if_the_file_uses_it_as_one():
    rules = parse_rules("start q\nq->r #.5 # half\nq -> r()\n[r,r] -> r\n[r, q] -> -\nr -> 3.5")
    assert rules.rules == (
        Rule(("q",), None, ("r",), 0.5),
        Rule(("q",), "r", roles=()),
        Rule(("r", "r"), None, ("r",)),
        Rule(("r", "q"), "-"),
        Rule(("r",), "3.5"),
    )


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("q -> WANT(r, q", 'expected ")", but found the end of the line'),
        ("q -> WANT(r q)", 'expected ")", but found "q"'),
        ("q WANT(r, q)", "expected a rule"),
        ("q ->", "expected a label or a state"),
        ("[q, q -> q", 'expected "]"'),
        ("q -> BOY # 0,3", 'the weight "0,3"'),
        ("q -> BOY # -1", "not a number of 0 or more"),
        ("q -> BOY # nan", "not a number"),
        ("q -> BOY # 1e999", "not a number"),
        ('q -> "Jo', "quotation mark"),
        ("q -> WANT(:ARG0 r, q)", "every edge, or of none"),
        ("q -> q", "make a cycle"),
        ("start r", "named already"),
        ("[q*] -> BOY", "only a transducer"),
        ("q.WANT(x, y) -> S(q.x)", 'must use "y"'),
        ("q.WANT(x, y) -> S(q.x q.y q.x)", 'uses "x" twice'),
        ("q.WANT(x, x) -> S(q.x)", "same variable"),
        ("q.WANT(x) -> S(q.x q.z)", 'no edge has the variable "z"'),
        ("[q, r].BOY -> NP(he)", "one tree for each incoming state: 2, not 1"),
        ("[q*].WANT(x) -> S(q.x)", "may hold no variable"),
        ("[q*, q].BOY -> he, him", "only once"),
        pytest.param("q.BOY -> " + "A(" * 5000, "nested more than", id="deep"),
        pytest.param("q -> " + "x" * 1_000_000, "longer than", id="long"),
    ],
)
def test_a_mistake_is_named_by_file_and_line(line, cause):
    with pytest.raises(RuleMistakes) as caught:
        parse_rules(f"# a comment\r\nstart q\r\n\r\n{line}\r\n", "my.rules")
    assert str(caught.value).startswith("my.rules:4: ")
    assert cause in caught.value.cause


def test_every_mistake_is_listed_and_survives_pickling():
    with pytest.raises(RuleMistakes) as caught:
        parse_rules("start q\nq -> (\nq -> BOY\nq.BOY -> he")
    first, second = pickle.loads(pickle.dumps(caught.value)).mistakes
    assert first.line == 2
    assert str(second) == "rules:4: this is a transducer's rule, but line 3 is an acceptor's."


@pytest.mark.parametrize(("text", "cause"), [("", "no rules"), ("q -> BOY", 'add "start q"')])
def test_a_file_needs_rules_and_a_start(text, cause):
    with pytest.raises(RuleMistakes, match=cause):
        parse_rules(text)


def test_a_state_that_no_rule_reads_is_warned_of():
    [warning] = parse_rules("start q\nq -> WANT(qq)").warnings
    assert str(warning) == 'rules:2: no rule reads the state "qq".'


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\r\n", "\r"])
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, encoding, newline):
    text = EXAMPLE_RULES["want-believe"].read_text(encoding="utf-8").rstrip().replace("  ", "\t")
    (tmp_path / "saved").write_text(text, encoding=encoding, newline=newline)
    assert load_rules(tmp_path / "saved") == load_rules("want-believe")


def test_a_file_in_an_unknown_encoding_is_refused_by_line(tmp_path):
    (tmp_path / "old").write_bytes("start q\nq -> café".encode("cp1252"))
    with pytest.raises(FormatError, match="old:2: save this rule file as UTF-8"):
        load_rules(tmp_path / "old")


PIECES = st.sampled_from([*'()[],.*#"\\ \n∅:qrx0', "->", "start ", "q.x", ":ARG0 ", "r*"])
SOUND = [
    "start q\nq -> f(:op1 r, :op2 q) # 0.5\nq -> r\n[r, r] -> r\nr -> x",
    'start q\nq.f(x, y) -> S(r.x, "," q.y) # 2\n[q, r*].x -> N(a b), ∅',
]


@settings(max_examples=500)
@given(
    st.sampled_from(SOUND),
    st.lists(st.tuples(st.integers(0, 70), st.integers(0, 2), PIECES | st.text()), max_size=3),
)
def test_damaged_rules_are_refused_by_line_or_else_run(dag, text, damage):
    for place, length, piece in damage:
        text = text[:place] + piece + text[place + length :]
    try:
        rules = parse_rules(text)
    except RuleMistakes as error:
        assert 0 <= error.line <= len(text.splitlines())
        return
    graph = dag("(f / f :op1 (x / x) :op2 x)")
    with suppress(Rejected):
        assert accept(rules, graph).derivations > 0
        assert not rules.is_transducer or str(transduce(rules, graph).best[0])
