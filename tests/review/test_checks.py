import json
from dataclasses import replace

import pytest

import tagstudio
from tagstudio.analysis.checks.findings import CHECKS
from tagstudio.model.supertag import read_supertag
from tagstudio.operations import checking
from tagstudio.operations.corpus import open_corpus
from tagstudio.store import Project
from tagstudio.tag import derive, edits

RULES = [check for check in CHECKS if check != "parser"]
MISTAGGED = "(S (NP-SBJ (DT The) (NN dog)) (VP (VBD chased) (NP (VBZ the) (NN cat))) (. .))\n"


def messages(files, name, text, checks=RULES):
    (files / name).write_text(text, "utf-8")
    return [suspect.message for suspect in tagstudio.check(name, checks)]


def test_sound_work_has_no_suspects(project):
    assert tagstudio.check(project, RULES) == []


@pytest.mark.parametrize(
    ("subject", "gap", "faults"),
    [
        ("NP-1", "NP (-NONE- *T*-1)", []),
        ("NP-1", "NP-1 (-NONE- *T*)", []),
        ("NP", "NP (-NONE- *T*-1)", ["The trace *T*-1 has no antecedent."]),
        ("NP", "NP (-NONE- *T*)", ["The trace *T* has no index."]),
        ("NP-1", "NP (-NONE- *)", ["Nothing else has the index of NP-1."]),
        ("NP-1", "NP-1 (-NONE- *-1)", ["The trace *-1 has two antecedents."]),
    ],
)
def test_a_trace_needs_one_antecedent(files, subject, gap, faults):
    assert messages(files, "a.mrg", f"(S ({subject} (NN it)) (VP (VBN seen) ({gap})))") == faults


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("owl NOUN", "owl NN", "has the UPOS NN"),
        ("2 obj", "2 dobj", "has the relation dobj"),
        ("2 obj", "2 nsubj", "is a second nsubj"),
        ("2 obj", "0 root", "is a second root"),
        ("2 obj", "2 root", "0 and root go together"),
        ("2 obj", "_ _", "has no head"),
        ("2 nsubj", "2 conj", "must follow its head"),
        ("5 case", "5 aux", "is a ADP, which cannot be aux"),
        ("2 obj", "4 obj", "cannot be obj of “in”"),
        ("VBP _", "VBP Tense=Pres|Mood=Ind", "out of alphabetical order"),
        ("VBP _", "VBP tense=pres", "malformed feature"),
        ("1 Owls", "#\ftext\f=\fOwls\fhunt\frats\n1 Owls", "not what the sentence's text has"),
        ("ADP IN _ 5 case", "PUNCT IN _ 1 punct", "its arc crosses another"),
    ],
)
def test_universal_dependencies_rules_are_checked(files, old, new, fault):
    text = (files / "owls.conllu").read_text().replace("\t", " ").replace(old, new)
    found = messages(files, "a.conllu", text.replace(" ", "\t").replace("\f", " "))
    assert any(fault in message for message in found), found


def test_graphs_have_the_editors_checks(files):
    found = messages(files, "a.amr", "(s / sing-01 :arg0 (b / boy))")
    assert found == [":arg0 is not a role. Did you mean :ARG0?"]


def test_an_invalid_derivation_is_found_at_its_word(project):
    with Project.open(project) as opened:
        syntax = opened.view(1).sentence.syntax
        derivation = derive(syntax)
        entry = replace(derivation.entry(2), supertag=read_supertag("S(NP0↓ VP(V◇))"))
        broken = edits.settle(syntax, derivation.with_entry(2, entry))
        opened.edit(opened.view(1), "syntax", broken, "Break it")
    (suspect,) = tagstudio.check(project, RULES)
    assert (suspect.number, suspect.checks, suspect.tokens) == (1, ("derivations",), [3])


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("JJ old", "NN old", "“old” is NN here, but JJ in sentence 1 and 1 more."),
        (
            "(ADJP (RB very) (JJ old))",
            "(RB very) (JJ old)",
            "“very old” is no phrase here, but ADJP",
        ),
    ],
)
def test_the_odd_one_out_is_the_suspect(files, old, new, message):
    usual = "(NP (DT a) (ADJP (RB very) (JJ old)) (NN owl))\n"
    (files / "a.mrg").write_text(usual + usual.replace(old, new) + usual)
    (suspect,) = tagstudio.check("a.mrg", RULES)
    assert suspect.number == 2
    assert suspect.message.startswith(message)


def test_the_same_sentence_with_two_graphs_is_suspect(files):
    graphs = ("(h / hoot-01 :ARG0 (o / owl))", "(x / hoot-01 :ARG0 (y / owl))", "(o / owl)")
    text = "".join(f"# ::snt Owls hoot\n{graph}\n\n" for graph in graphs)
    assert messages(files, "a.amr", text) == [
        "The same words have another graph in sentence 1 and 1 more."
    ]


def test_the_parser_disputes_vetted_work_only_and_a_dismissal_lasts(run, files):
    (files / "a.mrg").write_text(MISTAGGED * 2)
    run("import", "p.tagstudio", "a.mrg")
    with open_corpus(files / "p.tagstudio") as corpus:
        corpus.project.set_status(corpus.project.view(2), ["syntax"], "flagged")
        (suspect,) = checking.find_suspects(corpus)
        assert (suspect.match.number, suspect.checks) == (1, ("parser",))
        assert 4 in suspect.match.tokens
        checking.dismiss(corpus.project, suspect)
        assert checking.find_suspects(corpus) == []
        checking.forget_dismissals(corpus.project)
        assert checking.find_suspects(corpus) == [suspect]


def test_a_modifier_dropped_into_the_phrase_before_it_is_disputed(files):
    tree = "(S (NP-SBJ (PRP We)) (VP (VBD met) (NP {} (PP (IN of) (NP (NNP Peru))))) (. .))\n"
    noun = "(DT the) (NN president)"
    assert messages(files, "a.mrg", tree.format(f"(NP {noun})"), ["parser"]) == []
    (message,) = messages(files, "a.mrg", tree.format(noun), ["parser"])
    assert message.startswith("The placement of “of” is flat; the parser is")


def test_the_command_ranks_broken_rules_first_and_names_lines(run, files):
    (files / "a.mrg").write_text(MISTAGGED + "(S (NP-1 (NN It)) (VP (VBZ rains)))\n")
    first = run("check", "a.mrg").out.splitlines()[0]
    assert first == "a.mrg:2: sentence 2: traces: Nothing else has the index of NP-1."
    suspects = json.loads(run("check", "a.mrg", "--skip", "parser", "--json").out)["suspects"]
    assert [(each["sentence"], each["tokens"]) for each in suspects] == [(2, [1])]
    assert run("check", "a.mrg", "--only", "spelling").status == 2


@pytest.mark.slow
def test_a_treebank_that_passes_the_validator_breaks_no_rule(corpora):
    assert tagstudio.check(corpora / "ud-english-ewt" / "en_ewt-ud-dev.conllu", ["ud"]) == []
