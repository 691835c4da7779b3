from decimal import Decimal

import pytest

from tagstudio.dag import Budget, Rejected, TooLarge, accept, parse_rules
from tagstudio.model.errors import Cancelled

RULES = parse_rules("""
start q
q -> WANT(r, q)     # 0.3
q -> BELIEVE(r, q)  # 0.2
q -> r              # 0.4
q -> ∅              # 0.1
r -> BOY            # 0.3
r -> GIRL           # 0.3
r -> ∅              # 0.1
[r, r] -> r         # 0.2
[r, r, r] -> r      # 0.1
""")


def boy_wants(theme):
    return f"(w / WANT :ARG0 (b / BOY) :ARG1 {theme})"


def nested_wants(depth):
    theme = "b"
    for level in range(depth - 1):
        theme = f"(w{level} / WANT :ARG0 b :ARG1 {theme})"
    return boy_wants(theme)


@pytest.mark.parametrize(
    ("theme", "derivations", "weight", "best"),
    [
        ("(e / BELIEVE :ARG0 b :ARG1 (g / GIRL))", 1, "0.000432", "0.000432"),
        ("(e / BELIEVE :ARG0 (g / GIRL) :ARG1 b)", 1, "0.000432", "0.000432"),
        ("(e / BELIEVE :ARG0 (b2 / BOY) :ARG1 (g / GIRL))", 1, "0.000648", "0.000648"),
        ("(e / BELIEVE :ARG0 b :ARG1 b)", 4, "0.001584", "0.00072"),
        ("(e / BELIEVE :ARG0 b :ARG1 (w2 / WANT :ARG0 b :ARG1 b))", 25, "0.0006912", "0.0000432"),
        ("(n / ∅)", 2, "0.0126", "0.009"),
        ("∅", 2, "0.0126", "0.009"),
    ],
)
def test_what_the_boy_wants_is_weighed(dag, theme, derivations, weight, best):
    found = accept(RULES, dag(boy_wants(theme)))
    assert (found.weight, found.best) == (Decimal(weight), Decimal(best))
    assert found.derivations == derivations


def test_weights_are_not_probabilities_and_thirty_edges_can_merge(dag):
    assert float(accept(RULES, dag(nested_wants(30))).weight) == pytest.approx(1.5e8, rel=0.05)


@pytest.mark.parametrize(
    ("graph", "variable", "cause"),
    [
        ("(w / WANT :ARG0 (e / BELIEVE :ARG0 (b / BOY) :ARG1 b) :ARG1 b)", "e", "in the state r"),
        (boy_wants("(d / DOG)"), "d", "no rule reads DOG."),
        ("(w / WANT :ARG0 (b / BOY))", "w", "no rule reads WANT with the edges :ARG0"),
        ("(w / want-01 :ARG0 (b / boy) :ARG1 b)", "w", "the rules have WANT"),
        (boy_wants("-"), "w", "at - under w"),
    ],
)
def test_a_rejection_names_the_node_where_the_rules_fail(dag, graph, variable, cause):
    with pytest.raises(Rejected, match=cause) as caught:
        accept(RULES, dag(graph))
    assert caught.value.node.variable == variable


def test_named_roles_match_in_any_order_and_no_others_do(dag):
    rules = parse_rules("start q\nq -> want-01(:ARG1 g, :ARG0 b)\nb -> boy\ng -> girl")
    assert accept(rules, dag("(w / want-01 :ARG0 (b / boy) :ARG1 (g / girl))")).derivations == 1
    for graph in ":ARG1 (b / boy) :ARG0 (g / girl)", ":ARG0 (b / boy) :ARG2 (g / girl)":
        with pytest.raises(Rejected):
            accept(rules, dag(f"(w / want-01 {graph})"))


def test_states_that_fit_each_node_may_still_disagree_round_a_reentrancy(dag):
    rules = parse_rules("start q\nq -> f(a, b)\nq -> f(b, a)\n[a, a] -> x\n[b, b] -> x")
    with pytest.raises(Rejected, match="disagree on the shared nodes"):
        accept(rules, dag("(f / f :op1 (x / x) :op2 x)"))


def test_a_weight_too_small_for_a_float_is_not_a_rejection(dag):
    rules = parse_rules("start q\nq -> f(q) # 1e-300\nq -> x # 1e-300")
    assert accept(rules, dag("(f / f :op1 (x / x))")).weight == Decimal("1e-600")


def test_a_rule_of_weight_zero_still_derives(dag):
    found = accept(parse_rules("start q\nq -> x # 0\nq -> x # 0"), dag("(x / x)"))
    assert (found.weight, found.derivations) == (0, 2)


def test_a_tangle_is_too_large_which_is_not_a_rejection(dag):
    states = "abcdefghij"
    rules = "start a\n" + "".join(
        f"{s} -> x\n[{s}, {t}] -> {s}\n{s} -> f({t}, a)\n" for s in states for t in states
    )
    graph = nested_wants(14).replace("WANT", "f").replace("BOY", "x")
    with pytest.raises(TooLarge):
        accept(parse_rules(rules), dag(graph))


def test_work_grows_linearly_with_the_graph(dag):
    def steps(depth):
        graph = "(g / GIRL)"
        for n in range(depth):  # each boy is shared by two neighbouring verbs
            inner = f"(e{n} / BELIEVE :ARG0 b{n} :ARG1 {graph})"
            graph = f"(w{n} / WANT :ARG0 (b{n} / BOY) :ARG1 {inner})"
        budget = Budget()
        accept(RULES, dag(graph), budget)
        return budget.spent

    assert steps(60) < 2.1 * steps(30)


def test_a_thousand_states_are_no_burden_where_few_combine(dag):
    rules = "start q\n" + "".join(f"q -> f(s{n})\ns{n} -> x\n" for n in range(1000))
    assert accept(parse_rules(rules), dag("(f / f :op1 (x / x))")).derivations == 1000


def test_long_work_can_be_cancelled(dag):
    def cancel():
        raise Cancelled

    with pytest.raises(Cancelled):
        accept(RULES, dag(nested_wants(100)), Budget(check=cancel))
