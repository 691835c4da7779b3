from decimal import Decimal
from itertools import product

import pytest

from tagstudio.dag import Budget, Rejected, TooLarge, accept, from_graph, parse_rules, transduce
from tagstudio.model.errors import TagStudioError
from tagstudio.model.tree import Tree
from tagstudio.operations.transducing import EXAMPLE_GRAPHS, load_rules, read_graphs

RULES = """
start qs
qs.WANT(x, y) -> S(qnomb.x, wants, qinfb.y)
qinfb.BELIEVE(x, y) -> INF(qaccg.x, to believe, qaccb.y)
qaccg.GIRL -> NP(the girl)
[qnomb, qaccb].BOY -> NP(the boy), NP(him)"""
GRAPH = "(w / WANT :ARG0 (b / BOY) :ARG1 (e / BELIEVE :ARG0 (g / GIRL) :ARG1 b))"


def test_the_boy_wants_the_girl_to_believe_him(dag):
    [output] = transduce(parse_rules(RULES), dag(GRAPH), n_best=5).best
    assert str(output) == "S(NP(the boy) wants INF(NP(the girl) to believe NP(him)))"
    assert output.sentence == "the boy wants the girl to believe him"
    assert output.tree.children[1] == Tree("", word="wants")
    assert output.weight == 1


def test_swapped_roles_yield_nothing(dag):
    swapped = "(w / WANT :ARG0 (b / BOY) :ARG1 (e / BELIEVE :ARG1 (g / GIRL) :ARG0 b))"
    with pytest.raises(Rejected):
        transduce(parse_rules(RULES), dag(swapped))


def test_a_shared_node_takes_one_rule_for_all_its_parents(dag):
    rules = parse_rules(RULES + " # 0.6\n[qnomb, qaccb].BOY -> NP(John), NP(John) # 0.4")
    assert [(o.sentence, o.weight) for o in transduce(rules, dag(GRAPH), n_best=9).best] == [
        ("the boy wants the girl to believe him", Decimal("0.6")),
        ("John wants the girl to believe John", Decimal("0.4")),
    ]


@pytest.mark.parametrize(("trees", "count"), [("a, b", 2), ("a, a", 1)])
def test_a_repeated_state_counts_each_distinct_assignment_once(dag, trees, count):
    rules = parse_rules(f"start s\ns.f(x, y) -> F(q.x q.y)\n[q, q].n -> {trees}")
    graph = dag("(f / f :op1 (n / n) :op2 n)")
    assert accept(rules, graph).derivations == len(transduce(rules, graph, 9).best) == count


def test_punctuation_is_quoted_in_rules_and_in_trees(dag):
    rules = parse_rules('start s\ns.name(x) -> N("(" q.x "," "#1" ")")\nq."Jo #2" -> Jo')
    [output] = transduce(rules, dag('(n / name :op1 "Jo #2")')).best
    assert (str(output), output.sentence) == ('N("(" Jo "," "#1" ")")', "( Jo , #1 )")


def chain(length):
    return "".join(f"(v{n} / f :op1 " for n in range(length)) + "(x / x)" + ")" * length


def test_the_search_for_more_trees_ends_when_countless_derivations_write_the_same(dag):
    rules = parse_rules("start s\ns.f(x) -> s.x\ns.f(x) -> s.x # 0.5\ns.x -> ∅")
    outputs = transduce(rules, dag(chain(60)), n_best=2, budget=Budget(20_000))
    assert [str(output) for output in outputs.best] == ["∅"]
    assert outputs.cut_short


def test_an_output_past_the_depth_limit_is_too_large(dag):
    with pytest.raises(TooLarge, match="nested"):
        transduce(parse_rules("start s\ns.f(x) -> A(B(s.x))\ns.x -> x"), dag(chain(100)))


def test_an_acceptor_writes_no_trees(dag):
    with pytest.raises(TagStudioError, match="acceptor"):
        transduce(parse_rules("start q\nq -> x"), dag("(x / x)"))


def test_the_bundled_rules_say_and_accept_each_bundled_graph():
    transducer, acceptor = load_rules("want-believe"), load_rules("want-believe-acceptor")
    assert transducer.warnings == acceptor.warnings == ()
    for _, sentence, graph in read_graphs(EXAMPLE_GRAPHS):
        [output] = transduce(transducer, from_graph(graph)).best
        assert output.sentence.capitalize() + "." == sentence.text
        assert accept(acceptor, from_graph(graph)).weight > 0


def graph_and_english(verbs, people):
    """Nest the verbs, with the people as their subjects and the last one as the object."""
    graph, words = "", []
    for place, person in enumerate(people):
        noun = {"b": "boy", "g": "girl"}[person]
        he, him = {"b": ("he", "him"), "g": ("she", "her")}[person]
        new, local = person not in people[:place], person == people[place - 1]
        mention = f"({person} / {noun})" if new else person
        if place == len(verbs):
            words.append(f"the {noun}" if new else him + "self" * local)
            return graph + mention + ")" * place, " ".join(" ".join(words).split())
        graph += f"(v{place} / {verbs[place]}-01 :ARG0 {mention} :ARG1 "
        if place and verbs[place - 1] == "want":
            words += [f"the {noun}" if new else "" if local else him, "to", verbs[place]]
        else:
            words += ["that" * bool(place), f"the {noun}" if new else he, verbs[place] + "s"]
    raise AssertionError("there is one person more than there are verbs")


@pytest.mark.parametrize("depth", [0, 1, 2, 3])
def test_the_bundled_transducer_gets_the_pronouns_right_in_every_nesting(dag, depth):
    rules = load_rules("want-believe")
    for verbs in product(["want", "believe"], repeat=depth):
        for people in product("bg", repeat=depth + 1):
            graph, english = graph_and_english(verbs, people)
            best, *others = transduce(rules, dag(graph), n_best=9).best
            assert best.sentence == english
            assert {other.sentence.replace(" a ", " the ") for other in others} <= {english}


def test_the_bundled_transducer_takes_any_number_of_mentions_and_of_people(dag):
    rules = load_rules("want-believe")
    graph, english = graph_and_english(["want", "believe", "want"] * 13, "bggbb" * 8)
    assert transduce(rules, dag(graph)).best[0].sentence == english
    three = """(w / want-01 :ARG0 (b / boy) :ARG1 (e / believe-01 :ARG0 (g / girl)
                  :ARG1 (w2 / want-01 :ARG0 (g2 / girl) :ARG1 b)))"""
    assert transduce(rules, dag(three)).best[0].sentence.endswith("that the girl wants him")
