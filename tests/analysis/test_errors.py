import math
from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from tagstudio.analysis.errors import Compared, error_report
from tagstudio.analysis.heat import arc_heat, supertag_heat
from tagstudio.analysis.mistakes import TYPES, diagnose
from tagstudio.analysis.scores import score
from tagstudio.formats.penn import parse_tree
from tagstudio.model.dependencies import Dependencies, Row
from tagstudio.model.sentence import Sentence
from tagstudio.model.syntax import Syntax
from tagstudio.model.tree import Tree
from tagstudio.tag import default_rules, extract

HIGH = "(S (NP-SBJ (PRP I)) (VP (VBD saw) (NP (NNS owls)) (PP-LOC (IN in) (NP (NN town)))))"
LOW = "(S (NP-SBJ (PRP I)) (VP (VBD saw) (NP (NP (NNS owls)) (PP (IN in) (ADJP (JJ town))))))"


def syntax(text):
    return Syntax(parse_tree(text))


def report_on(pairs, layer="syntax"):
    compared = [
        Compared(number, "", length, diagnose(gold, system, default_rules()))
        for number, (gold, system, length) in enumerate(pairs, 1)
    ]
    return error_report(compared, layer)


def counts(table):
    return {row.cells[:-2]: row.cells[-2] for row in table.rows}


def test_each_error_is_typed_and_counted_and_knows_its_sentences():
    report = report_on([(syntax(HIGH), syntax(HIGH), 5), (syntax(HIGH), syntax(LOW), 15)])
    assert counts(report.tables[TYPES]) == {
        ("Extra bracket",): 1,
        ("Wrong phrase label",): 1,
        ("Part of speech",): 1,
        ("Function tag",): 1,
        ("PP attachment",): 1,
    }
    assert counts(report.table("phrase labels")) == {("NP", "ADJP"): 1, ("∅", "NP"): 1}
    assert counts(report.table("function")) == {("LOC", "∅"): 1}
    assert [row.cells[:2] for row in report.sentences] == [(2, 3), (1, 0)]
    assert report.numbers(report.table("speech").rows[0]) == [2]
    assert [row.cells[:2] for row in report.table("length").rows] == [("1–10", 0), ("11–20", 23.08)]


def test_a_failed_parse_misses_every_bracket():
    report = report_on([(syntax(HIGH), None, 5)])
    assert (report.score, counts(report.tables[TYPES])) == (0, {("No analysis",): 1})


def test_dependency_errors_are_typed_by_the_gold_relation():
    rows = [("owls", "2", "nsubj"), ("sing", "0", "root"), ("tonight", "2", "obl:tmod")]
    gold = [Row(str(n), form, head=head, deprel=rel) for n, (form, head, rel) in enumerate(rows, 1)]
    guess = (replace(gold[0], deprel="obj"), gold[1], replace(gold[2], head="1", deprel="obl"))
    report = report_on([(Dependencies(tuple(gold)), Dependencies(guess), 3)], "dependencies")
    assert (report.measure, report.score) == ("LAS", 33.33)
    assert counts(report.tables[TYPES]) == {("Wrong relation",): 1, ("PP attachment",): 1}
    assert counts(report.table("relations")) == {("nsubj", "obj"): 1}


@st.composite
def trees(draw, size=6):
    if size == 1:
        return Tree(draw(st.sampled_from(["NN", "VB", ","])), (), "w")
    left = draw(st.integers(1, size - 1))
    children = draw(trees(left)), draw(trees(size - left))
    return Tree(draw(st.sampled_from(["NP", "VP", "S-TPC"])), children)


@given(st.lists(st.tuples(trees(), trees()), min_size=1, max_size=3))
def test_the_report_agrees_with_the_scorer_and_accounts_for_every_wrong_bracket(pairs):
    report = report_on([(Syntax(gold), Syntax(system), 6) for gold, system in pairs])
    scores = score([[Sentence(t.words, syntax=Syntax(t)) for t in pair] for pair in pairs])
    assert math.isclose(report.score, scores.get("f1", 100), abs_tol=0.006)
    assert math.isclose(report.exact, scores["exact"], abs_tol=0.006)
    found = counts(report.tables[TYPES])
    once = sum(found.get((f"{kind} bracket",), 0) for kind in ("Missing", "Extra", "Crossing"))
    twice = found.get(("Wrong phrase label",), 0)
    assert once + 2 * twice == sum(row.cells[1] for row in report.sentences)


def test_heat_maps_keep_the_gold_choice_however_unlikely():
    gold = extract(parse_tree("(S (NP (NNS Owls)) (VP (VBP sing)))"))
    arcs = arc_heat(gold.words, [[0, -50, -50], [0, -50, -50]], gold)
    assert (set(arcs.cells), arcs.gold) == ({(0, 0), (1, 0), (0, 1)}, {(1, 0), (0, 1)})
    assert arcs.describe(1, 0) == "“Owls”: sing 2, 0.0%, gold"
    tags = supertag_heat(gold.words, ["NP(N◇)", "N◇"], [[0, -9], [0, -9]], gold)
    assert list(tags.records())[2:] == [
        (2, "sing", "NP(N◇)", 1, 0),
        (2, "sing", "S(NP0↓ VP(V◇))", 0, 1),
    ]
