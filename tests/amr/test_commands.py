import pytest

from tagstudio.amr.commands import run_command
from tagstudio.formats.penman import format_graph, parse_graph
from tagstudio.model.errors import EditRefused

WANT = "(w / want-01~e.2 :ARG0~e.0 (b / boy~e.1) :ARG1 (g / go-02 :ARG0 b))"
KNIFE = "(k / knife :location~e.1 (d / drawer))"
REIFIED = "(k / knife :ARG1-of (b / be-located-at-91~e.1 :ARG2 (d / drawer)))"


def after(text, *commands, **context):
    graph = parse_graph(text, pieces=True) if text else None
    for command in commands:
        graph = run_command(graph, command, **context).graph
    return graph and format_graph(graph, None, pieces=True).replace("\n\n", " ")


def test_a_graph_is_built_as_in_the_isi_editor():
    assert after("", "top want-01", "w :ARG1 go-02", "w :ARG0 boy", "g :ARG0 b") == (
        "(w / want-01 :ARG0 (b / boy) :ARG1 (g / go-02 :ARG0 b))"
    )


@pytest.mark.parametrize(
    ("command", "old", "new"),
    [
        ("g :polarity -", ":ARG0 b)", ":ARG0 b :polarity -)"),
        ("negate g", ":ARG0 b)", ":ARG0 b :polarity -)"),
        ("g :mode imperative :quant 2", ":ARG0 b)", ":ARG0 b :mode imperative :quant 2)"),
        ("g :ARG4 bed", ":ARG0 b)", ":ARG0 b :ARG4 (b2 / bed))"),
        ("g :ARG4 !b", ":ARG0 b)", ":ARG0 b :ARG4 (b2 / b))"),
        ("g :ARG4 (w / wood :poss b)", ":ARG0 b)", ":ARG0 b :ARG4 (w2 / wood :poss b))"),
        ("name b Tom", "boy~e.1)", 'boy~e.1 :name (n / name :op1 "Tom"))'),
        ("replace concept at b with girl", "boy", "girl"),
        ("r role at w :ARG0 b with :ARG2", ":ARG0~e.0", ":ARG2~e.0"),
        ("replace target at g :ARG0 b with w", ":ARG0 b)", ":ARG0 w)"),
        ("invert w :ARG1", ":ARG1", ":ARG1-of"),
        ("delete g :ARG0 b", " :ARG0 b)", ")"),
        ("delete g", " :ARG1 (g / go-02 :ARG0 b)", ""),
        ("align g 4 5", "go-02", "go-02~e.3,4"),
        ("detach w :ARG1 g", " :ARG1 (g / go-02 :ARG0 b))", ") (g / go-02 :ARG0 b)"),
    ],
)
def test_a_command_changes_only_its_own_part(command, old, new):
    assert after(WANT, command) == WANT.replace(old, new)


@pytest.mark.parametrize(
    ("command", "result"),
    [
        ("top g", "(g / go-02 :ARG0 b :ARG1-of (w / want-01~e.2 :ARG0~e.0 (b / boy~e.1)))"),
        ("delete w :ARG0 b", "(w / want-01~e.2 :ARG1 (g / go-02 :ARG0 (b / boy~e.1)))"),
        ("delete w alone", "(g / go-02 :ARG0 (b / boy~e.1))"),
        ("merge w into g", "(g / go-02~e.2 :ARG0~e.0 (b / boy~e.1))"),
        ("top say-01 :ARG1 w", f"(s / say-01 :ARG1 {WANT})"),
        ("rename b to x", WANT.replace("(b", "(x").replace(" b)", " x)")),
        ("move g to b :mod", "(w / want-01~e.2 :ARG0~e.0 (b / boy~e.1 :mod (g / go-02 :ARG0 b)))"),
        (
            "turn g :ARG0 b",
            "(w / want-01~e.2 :ARG0~e.0 (b / boy~e.1 :ARG0-of g) :ARG1 (g / go-02))",
        ),
        ("delete w", None),
    ],
)
def test_the_nesting_follows_a_change_of_structure(command, result):
    assert after(WANT, command) == result


def test_names_and_dates_are_spelt_out_and_take_the_selected_words():
    assert after("(s / see-01)", ":ARG1 city New York", tokens=(3, 4)) == (
        '(s / see-01 :ARG1 (c / city~e.2,3 :name (n / name :op1 "New"~e.2 :op2 "York"~e.3)))'
    )
    assert after("(s / see-01)", "s :time 2012-02-29 Wednesday 16:30") == (
        '(s / see-01 :time (d / date-entity :year 2012 :month 2 :day 29 :weekday (w / wednesday) :time "16:30"))'  # noqa: E501
    )


def test_reifying_and_dereifying_undo_each_other():
    assert after(KNIFE, "reify k :location") == REIFIED
    assert after(REIFIED, "dereify b") == KNIFE
    assert after(REIFIED, "top b", "dereify b") == KNIFE
    assert after(REIFIED, "top d", "dereify b") == "(d / drawer :location-of~e.1 (k / knife))"


def test_umr_variables_keep_their_sentence_number():
    assert after("(s7h / hunt-01)", "s7h :ARG0 owl :aspect state") == (
        "(s7h / hunt-01 :ARG0 (s7o / owl) :aspect state)"
    )


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("x :ARG0 boy", 'no variable "x"'),
        ("w :ARG2 x", "no variable x"),
        ("w :ARG2", "Say what :ARG2 leads to"),
        ("w :ARG0 b", "already has"),
        ("w :ARG2 a/b", "must be one word"),
        ("w :time 2013-02-29", "no date"),
        ("move w to g :mod", "under itself"),
        ("rename b to g", "in use"),
        ("reify w :ARG0", "no reification"),
        ("merge b", "merge b2 into b"),
        ("dance", "not a command"),
    ],
)
def test_a_refusal_says_why(command, cause):
    with pytest.raises(EditRefused, match=cause):
        after(WANT, command)
