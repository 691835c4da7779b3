"""The toolkit on the examples of Quernheim and Knight (2012), and on horizontal rules."""

import doctest
from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tagstudio import dag as toolkit
from tagstudio.dag import Rule, RuleSet, parse_rules, parse_tree, write_rules
from tagstudio.dag.rules import Phrase
from tagstudio.formats.graphs import format_graph
from tagstudio.model.errors import TagStudioError
from tagstudio.operations.transducing import load_rules, open_rules

ACCEPTOR = load_rules("want-believe-acceptor")
TRANSDUCER = parse_rules("""start qs
qs.WANT(x, y) -> S(qnomb.x, wants, qinfb.y)
qinfb.BELIEVE(x, y) -> INF(qaccg.x, to believe, qaccb.y)
qaccg.GIRL -> NP(the girl)
[qnomb, qaccb].BOY -> NP(the boy), NP(him)  # 0.6
[qnomb, qaccb].BOY -> NP(John), NP(John)    # 0.4
""")
HIM = "(w / WANT :ARG0 (b / BOY) :ARG1 (b2 / BELIEVE :ARG0 (g / GIRL) :ARG1 b))"
HIMSELF = "(w / want-01 :ARG0 (b / boy) :ARG1 (b2 / believe-01 :ARG0 b :ARG1 b))"
BOY = "S(NP(the boy) wants INF(NP(the girl) to believe NP(him)))"
JOHN = "S(NP(John) wants INF(NP(the girl) to believe NP(John)))"


def sentences(rules, graph):
    rules = parse_rules(rules) if isinstance(rules, str) else rules
    return [output.sentence for output in toolkit.transduce(rules, graph, 10).best]


def test_the_example_in_the_package_runs():
    assert doctest.testmod(toolkit) == (0, 8)


def test_a_shared_node_chooses_one_rule_for_all_its_parents(dag):
    outputs = toolkit.pack_outputs(TRANSDUCER, dag(HIM)).outputs()
    assert [(str(out), float(out.weight)) for out in outputs] == [(BOY, 0.6), (JOHN, 0.4)]


def test_the_example_tree_comes_from_one_graph_only():
    found = toolkit.backward(TRANSDUCER, parse_tree(BOY), n_best=5)
    assert [format_graph(each.graph, None) for each in found.best] == [HIM]
    assert found.exact and not found.met_size_limit


def test_rules_that_write_nothing_are_bounded_by_the_size_of_the_graph():
    rules = parse_rules("start s\ns.very(x) -> s.x # 0.5\ns.good -> good")
    found = toolkit.backward(rules, ("good",), n_best=10, most_nodes=3)
    assert [len(each.graph.instances) for each in found.best] == [1, 2, 3]
    assert found.met_size_limit


def test_union_adds_and_intersection_multiplies(dag):
    either, both = toolkit.union(ACCEPTOR, ACCEPTOR), toolkit.intersect(ACCEPTOR, ACCEPTOR)
    assert float(toolkit.accept(either, dag(HIMSELF)).weight) == 0.003168
    assert float(toolkit.accept(both, dag(HIMSELF)).weight) == 0.000002509056


def test_expected_merges(dag):
    assert toolkit.expected_counts(ACCEPTOR, dag(HIMSELF))[5:7] == pytest.approx([12 / 11, 5 / 11])


def test_em_follows_the_frequencies_and_reports_what_it_cannot_derive(dag):
    pairs = [(dag(HIM), parse_tree(tree)) for tree in (BOY, BOY, "S(rain)", BOY, JOHN)]
    trained = toolkit.train(TRANSDUCER, pairs)
    assert [rule.weight for rule in trained.rules.rules[-2:]] == pytest.approx([0.75, 0.25])
    assert list(trained.skipped) == [2]


def test_composing_with_an_identity_changes_only_the_one_word(dag):
    then = toolkit.parse_tree_rules(open_rules("him-to-himself").text)
    outputs = toolkit.transduce(toolkit.compose(TRANSDUCER, then), dag(HIM), 5).best
    assert [str(output) for output in outputs] == [BOY.replace("him", "himself"), JOHN]


def test_determinization_sums_derivations_that_cut_one_tree_up_differently(dag):
    rules = parse_rules("""start s
        s.f(x, y) -> S(q.x q.y)
        q.g -> a      # 0.3
        q.g -> ∅      # 0.25
    """)
    grammar = toolkit.pack_outputs(rules, dag("(f / f :op1 (x / g) :op2 (y / g))"))
    assert str(grammar.best(1).best[0]) == "S(a a)"
    [best] = toolkit.determinize_grammar(grammar).best(1).best
    assert (str(best), float(best.weight)) == ("S(a)", 0.15)


@pytest.mark.parametrize(
    ("rules", "top_down", "bottom_up"),
    [
        ("q -> h(a, b)\nq -> h(b, a)\na -> A\nb -> B", "lines 2 and 3", None),
        ("q -> h(a, b)\na -> A\nb -> A", None, "lines 3 and 4"),
        ("q -> h(a*, a*)\na -> A", "line 2 can read", "line 2 can read"),
        ("q -> h(a+)\nq -> *(b, b)\na -> A\nb -> B", "lines 2 and 3", None),
        ("q -> h(a, a)\n[a, a] -> a\na -> A", "line 3 is", "line 3 is"),
    ],
)
def test_the_determinism_check_names_the_lines(rules, top_down, bottom_up):
    found = toolkit.check_determinism(parse_rules(f"start q\n{rules}"))
    for reason, start in (found.top_down, top_down), (found.bottom_up, bottom_up):
        assert reason.startswith(start) if start else reason is None


def conjunction(size):
    return "(a / and " + " ".join(f":op{n} (x{n} / w{n})" for n in range(1, size + 1)) + ")"


LISTS = """start s
s.and(:op* x+, :op* y, :time t?) -> NP([s.x ","] and s.y [PP(at s.t)])
s.* -> $word
"""


def test_a_horizontal_rule_reads_any_number_of_edges_in_order(dag):
    assert sentences(LISTS, dag(conjunction(3))) == ["w1 , w2 , and w3"]
    assert sentences(LISTS, dag(conjunction(1500)))[0].endswith("w1499 , and w1500")
    assert sentences(LISTS, dag('(a / and :time (n / noon-01) :op2 "B c" :op1 1)')) == [
        "1 , and B c at noon"
    ]
    with pytest.raises(toolkit.Rejected):
        sentences(LISTS, dag(conjunction(1)))


def test_an_edge_goes_to_the_most_specific_role(dag):
    graph = dag("(g / go-02 :time (t / today) :polarity - :ARG0 (c / cat) :ARG4 (h / home))")
    assert sentences(load_rules("word-for-word"), graph)[0] == "cat not go home today"


def test_horizontal_rules_run_backwards_and_are_composed_and_intersected(dag):
    rules, graph = parse_rules(LISTS), dag(conjunction(3))
    [found] = toolkit.backward(rules, parse_tree('NP(w1 "," w2 "," and w3)')).best
    assert (
        format_graph(found.graph, None) == "(a / and :op1 (w / w1) :op2 (w2 / w2) :op3 (w3 / w3))"
    )

    then = toolkit.parse_tree_rules('start p\np."," -> ;\np.* -> $label\np.*(x*) -> $label(p.x)')
    assert sentences(toolkit.compose(rules, then), graph) == ["w1 ; w2 ; and w3"]

    acceptor = parse_rules("start q\nq -> *(q*) # 0.5")
    with pytest.raises(toolkit.UnfitRule, match="line 2"):
        toolkit.intersect(rules, acceptor)
    for other, dags in (rules, [graph]), (parse_rules("start q\nq -> and(q+)\nq -> *"), None):
        both = toolkit.intersect(other, acceptor, dags=dags)
        assert float(toolkit.accept(both, graph).weight) == 0.5**4


def test_uneven_tree_rules_unfold_a_horizontal_rule_up_to_a_stated_limit(dag):
    rules = parse_rules("start s\ns.and(x+) -> L(s.x)\ns.* -> $word")
    last_first = toolkit.parse_tree_rules("start p\np.L(x*, y) -> L(p.y p.x)\np.* -> $label")
    composed = parse_rules(write_rules(toolkit.compose(rules, last_first, most_edges=3)))
    assert sentences(composed, dag(conjunction(3))) == ["w3 w1 w2"]
    with pytest.raises(toolkit.TooLarge, match="hold up to 3"):
        sentences(composed, dag(conjunction(4)))


PIECES = st.sampled_from([*'ax.,()[]#"\\*->∅:$?+', "$word", ".x"])
SYMBOLS = st.lists(PIECES, min_size=1, max_size=4).map("".join)


@settings(max_examples=300)
@given(SYMBOLS, SYMBOLS, SYMBOLS)
def test_any_label_and_word_can_be_written(label, phrase, word):
    rule = Rule(("q",), label, ("q",), 0.5, (":op1",), ((word, Phrase(phrase, (word, 0))),))
    for rules in RuleSet("q", (rule,)), RuleSet("q", (replace(rule, outputs=()),)):
        assert parse_rules(write_rules(rules)) == rules


@pytest.mark.parametrize(
    ("rule", "cause"),
    [
        ("s.f(x) -> [q.x]", "must hold one variable, which is marked"),
        ("s.f(x*, y*) -> [q.x q.y]", "must hold one variable"),
        ("s.f(x*) -> [a q.x", 'expected "]"'),
        ("s.f(x*) -> [[q.x]]", "expected a word"),
        ("s -> f(q++)", "no name for a state"),
    ],
)
def test_mistakes_in_horizontal_rules_are_named_by_line(rule, cause):
    with pytest.raises(toolkit.RuleMistakes, match=f"rules:2: .*{cause}"):
        parse_rules(f"start s\n{rule}")


def test_the_nearest_rules_say_how_they_differ(dag):
    rules = parse_rules("""start s
        s -> want-01(:ARG0 nom, :ARG1 acc)
        nom -> boy
        [nom, dat] -> boy
        [nom, acc] -> boy(:mod adj)
        [nom, acc] -> BOY
    """)
    found = toolkit.diagnose(rules, dag("(w / want-01 :ARG0 (b / boy) :ARG1 b)"), nearest=4)
    assert found.arrivals() == ["nom on :ARG0 of w", "acc on :ARG1 of w"]
    assert [near.difference for near in found.nearest] == [
        "reads BOY",
        "has no place for acc",
        "needs dat, not acc",
        "needs the edge :mod",
    ]


def test_a_search_that_free_rules_lead_astray_still_finds_small_graphs():
    rules, budget = load_rules("word-for-word"), toolkit.Budget(60_000)
    found = toolkit.backward(rules, ("Cat", "sleep"), budget=budget, words=True)
    assert sentences(rules, toolkit.from_graph(found.best[0].graph))[0] == "cat sleep"
    assert not found.exact


@pytest.mark.parametrize("output", ["A(p.x p.x)", "A(A(A(A(p.x))))"])
def test_a_tree_that_rewriting_blows_up_is_too_large(output):
    deep = toolkit.Outputs((toolkit.Output(parse_tree("A(" * 100 + "a" + ")" * 100), 1),))
    then = toolkit.parse_tree_rules(f"start p\np.a -> a\np.A(x) -> {output}")
    with pytest.raises(toolkit.TooLarge):
        toolkit.rewrite(deep, then)


PARTS = ["s.f", "s.*", "s", "(x*)", "(:* x+, :a y?)", "->", "s.x", "s.y", "[", "]", "A(", ")", ","]


@settings(max_examples=300)
@given(
    st.lists(st.sampled_from([*PARTS, "$word", "\\", '"', "∅", " "]), max_size=6), st.integers(0, 3)
)
def test_odd_horizontal_and_tree_rules_work_or_are_refused_plainly(dag, parts, form):
    start = ["", "s.f(x*) -> ", "s.*(:* x+, :a y?) -> s.y ", "s.*(x*) -> A(s.x) "][form]
    text, graph = (
        f"start s\ns.g -> g\n{start}{' '.join(parts)}",
        dag("(f / f :a (g / g) :b (h / g))"),
    )
    with suppress(TagStudioError):
        rules = parse_rules(text)
        assert parse_rules(write_rules(rules)) == rules
        assert toolkit.transduce(rules, graph).best
    with suppress(TagStudioError):
        composed = toolkit.compose(TRANSDUCER, toolkit.parse_tree_rules(text))
        assert parse_rules(write_rules(composed)) == composed
