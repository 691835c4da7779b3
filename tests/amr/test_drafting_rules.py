"""The guidelines' rules on given parses, so that no model's mistakes matter."""

import pytest

from tagstudio.analysis.smatch import match_graphs
from tagstudio.formats.graphs import parse_graph
from tagstudio.model.dependencies import Dependencies, Row
from tagstudio.neural.models import Model
from tagstudio_builtins.amr.assembly import written
from tagstudio_builtins.amr.rules import apply_rules
from tagstudio_builtins.amr.senses import Senses
from tagstudio_builtins.amr.words import parsed_words

UPOS = {"NNP": "PROPN", "NN": "NOUN", "VB": "VERB", "JJ": "ADJ", "PR": "PRON", "WP": "PRON"}
UPOS |= {"CD": "NUM", "RB": "ADV", "DT": "DET", "MD": "AUX"}

# Each word is form/tag/head/relation.
EXAMPLES = {
    "control": (
        "boys/NNS/2/nsubj want/VBP/0/root to/TO/4/mark sleep/VB/2/xcomp",
        "(w / want-01 :ARG0 (b / boy) :ARG1 (s / sleep-01 :ARG0 b))",
    ),
    "raising to object": (
        "I/PRP/2/nsubj want/VBP/0/root her/PRP/2/obj to/TO/5/mark believe/VB/2/xcomp me/PRP/5/obj",
        "(w / want-01 :ARG0 (i / i) :ARG1 (b / believe-01 :ARG0 (s / she) :ARG1 i))",
    ),
    "passive": (
        "mice/NNS/3/nsubj:pass were/VBD/3/aux:pass eaten/VBN/0/root by/IN/5/case "
        "owls/NNS/3/obl:agent",
        "(e / eat-01 :ARG0 (o / owl) :ARG1 (m / mouse))",
    ),
    "time with a point": ("3.30/CD/2/nummod pm/NN/0/root", '(d / date-entity :time "15:30")'),
    "long number": (
        "123456789012345679/CD/2/nummod owls/NNS/0/root",
        "(o / owl :quant 123456789012345679)",
    ),
    "cannot": (
        "we/PRP/4/nsubj can/MD/4/aux not/RB/4/advmod sleep/VB/0/root",
        "(p / possible-01 :polarity - :ARG1 (s / sleep-01 :ARG0 (w / we)))",
    ),
    "must not": (
        "we/PRP/4/nsubj must/MD/4/aux not/RB/4/advmod sleep/VB/0/root",
        "(o / obligate-01 :ARG2 (s / sleep-01 :polarity - :ARG0 (w / we)))",
    ),
    "imperative": ("Sleep/VB/0/root", "(s / sleep-01 :mode imperative :ARG0 (y / you))"),
    "question": (
        "what/WP/4/obj do/VBP/4/aux owls/NNS/4/nsubj eat/VB/0/root",
        "(e / eat-01 :ARG0 (o / owl) :ARG1 (a / amr-unknown))",
    ),
    "relative clause": (
        "mice/NNS/0/root that/WDT/4/obj owls/NNS/4/nsubj eat/VBP/1/acl:relcl",
        "(m / mouse :ARG1-of (e / eat-01 :ARG0 (o / owl)))",
    ),
    "shared subject": (
        "owls/NNS/2/nsubj eat/VBP/0/root and/CC/4/cc sleep/VBP/2/conj",
        "(a / and :op1 (e / eat-01 :ARG0 (o / owl)) :op2 (s / sleep-01 :ARG0 o))",
    ),
    "comparative": (
        "I/PRP/3/nsubj am/VBP/3/cop taller/JJR/0/root than/IN/5/case you/PRP/3/obl",
        "(h / have-degree-91 :ARG1 (i / i) :ARG2 (t / tall) :ARG3 (m / more) :ARG4 (y / you))",
    ),
    "relative": (
        "my/PRP$/2/nmod:poss sister/NN/0/root",
        "(p / person :ARG0-of (h / have-rel-role-91 :ARG1 (i / i) :ARG2 (s / sister)))",
    ),
    "name": (
        "New/NNP/2/compound York/NNP/0/root",
        '(c / city :name (n / name :op1 "New" :op2 "York"))',
    ),
    "date and time": (
        "March/NNP/0/root 3rd/NN/1/nummod 2012/CD/1/nmod at/IN/6/case 4:30/CD/6/nummod "
        "pm/NN/1/nmod",
        '(d / date-entity :month 3 :day 3 :year 2012 :time "16:30")',
    ),
    "percentage": (
        "about/RB/2/advmod 40/CD/3/nummod %/NN/0/root of/IN/5/case owls/NNS/3/nmod",
        "(o / owl :quant (p / percentage-entity :value (a / about :op1 40)))",
    ),
    "number and unit": (
        "two/CD/2/compound hundred/CD/5/nummod and/CC/4/cc six/CD/2/conj miles/NNS/0/root",
        "(d / distance-quantity :quant 206 :unit (m / mile))",
    ),
}


@pytest.fixture(scope="module")
def senses():
    return Senses(**Model("amr", "amr").json("senses.json"))


@pytest.mark.parametrize(("parse", "penman"), EXAMPLES.values(), ids=EXAMPLES)
def test_the_rules_follow_the_guidelines(senses, parse, penman):
    rows = []
    for number, word in enumerate(parse.split(), 1):
        form, tag, head, relation = word.split("/")
        upos = UPOS.get(tag) or UPOS.get(tag[:2], "X")
        lemma = {"taller": "tall"}.get(form, form)
        rows.append(Row(str(number), form, lemma, upos, tag, head=head, deprel=relation))
    sketch = apply_rules(parsed_words(Dependencies(tuple(rows))), senses, {})
    match = match_graphs(parse_graph(penman), written(sketch, range(1, len(rows) + 1)))
    assert (match.missing, match.extra) == (set(), set())
