import pytest

from tagstudio.amr.checks import problems_of
from tagstudio.amr.frames import Frame, Frames
from tagstudio.formats.penman import parse_graph

FRAMES = Frames([Frame("go-02", "travel", ["go"], {":ARG0": "traveller", ":ARG4": "goal"})])


def found(text, *arguments):
    problems = problems_of(parse_graph(text, pieces=True), *arguments)
    return [(problem.check, problem.variable) for problem in problems]


@pytest.mark.parametrize(
    ("text", "check", "variable"),
    [
        ("(g / go-02 :ARG0 b)", "undefined variable", "g"),
        ("(g / go-02 :mode imperative :ARG0 boy)", "undefined variable", "g"),
        ("(g / go-02) (b / boy)", "disconnected", "b"),
        ("(b / boy :ARG0-of (g / go-77))", "unknown frame", "g"),
        ("(g / go :ARG0 (b / boy))", "unknown frame", "g"),
        ("(b / boy :ARG3-of (g / go-02))", "unknown role", "g"),
        ("(g / go-02 :locaton (h / here))", "unknown role", "g"),
        ("(b / boy :ARG0-of (g / go-02 :ARG0 (c / cat)))", "repeated role", "g"),
        ("(b / boy :polarity - :polarity -)", "repeated edge", "b"),
        ('(c / city :name (n / name :op1 "A" :op3 "B"))', "gap", "n"),
        ("(b / boy :poss (c / cat :part b))", "cycle", "b"),
    ],
)
def test_each_check_points_at_its_node(text, check, variable):
    assert found(text, FRAMES) == [(check, variable)]


def test_an_inverse_role_makes_no_cycle_and_modifiers_may_repeat():
    assert not found("(b / boy :mod (t / tall) :mod (s / shy) :ARG0-of (g / go-02))", FRAMES)


def test_senses_are_not_judged_without_frames():
    assert not found("(g / go-77 :ARG9 (b / boy))")


def test_umr_and_a_projects_own_roles_are_known():
    assert not found("(s1g / go-02 :aspect state :x 1)", FRAMES, {":x"})
    assert found("(g / go-02 :aspect state)") == [("unknown role", "g")]
