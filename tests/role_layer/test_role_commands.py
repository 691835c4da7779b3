"""Roles through the command line and Python."""

import json

import pytest

import tagstudio
from tagstudio.model.role_edits import relabelled
from tagstudio.model.roles import Predicate, Roles
from tagstudio.store import Project

PERFECT = {"role_f1": 100, "predicate_f1": 100, "sense": 100}


def scores(run, gold, system):
    return json.loads(run("evaluate", gold, system, "--json").out)


@pytest.mark.parametrize("source", ["owls.gold_conll", "up.conllu"])
@pytest.mark.parametrize("out", ["out.conllu", "out.gold_conll", "out.jsonl"])
def test_every_form_scores_the_same_against_every_other(run, files, source, out):
    assert run("convert", source, "-o", out).status == 0
    for gold in ("owls.gold_conll", "up.conllu", "owls.gold_skel"):
        assert scores(run, gold, out).items() >= PERFECT.items()


def test_what_a_format_cannot_hold_is_named(run, files):
    said = run("convert", "up.conllu", "-o", "out.gold_conll").err
    assert "dependencies (2 sentences)" in said and "the heads of arguments (1 sentence)" in said
    assert (
        "roles (2 sentences)" in run("convert", "up.conllu", "-o", "o.conllu", "--to", "conllu").err
    )


def test_a_wrong_role_and_a_wrong_sense_are_scored_listed_and_compared(run, files, texts):
    wrong = texts.columns.replace("ARGM-LOC", "ARGM-TMP").replace("hunt.01", "hunt.02")
    (files / "wrong.gold_conll").write_text(wrong)
    found = scores(run, "owls.gold_conll", "wrong.gold_conll")
    assert (round(found["role_f1"]), round(found["role_span_f1"]), found["sense"]) == (67, 67, 50)
    report = json.loads(run("errors", "up.conllu", "wrong.gold_conll", "--json").out)
    assert [row["type"] for row in report["tables"]["Error types"]] == ["Wrong role", "Wrong sense"]
    assert "66.7" in run("compare", "up.conllu", "wrong.gold_conll", "--layer", "roles").out


def test_masked_words_are_filled_and_nothing_else_changes(run, files, texts):
    assert (
        run("convert", "owls.gold_skel", "--words", "plain.conllu", "-o", "o.gold_conll").status
        == 0
    )
    assert (files / "o.gold_conll").read_text() == texts.columns
    assert "--words" in run("import", "p.tagstudio", "owls.gold_skel").err


def test_a_sentence_with_other_tokens_or_tags_gets_no_words(run, files, texts):
    first, second, _ = texts.masked.split("\n\n")
    (files / "three.gold_skel").write_text("\n\n".join([first, second, first, ""]))
    owls, oh, _ = texts.plain.split("\n\n")
    other = "".join(f"{n}\tx\t_\t_\tFW" + "\t_" * 5 + "\n" for n in range(1, 9))
    (files / "three.conllu").write_text("\n\n".join([owls, oh, other]))
    outcome = run("convert", "three.gold_skel", "--words", "three.conllu", "-o", "o.jsonl")
    assert outcome.status == 3 and "three.gold_skel:12: left out" in outcome.err
    assert len(list(tagstudio.read(files / "o.jsonl"))) == 2
    (files / "other.conllu").write_text(other)
    assert run("convert", "three.gold_skel", "--words", "other.conllu", "-o", "x.jsonl").status == 1


def test_a_skeleton_attaches_to_its_corpus_and_exports_with_it(run, files):
    run("import", "p.tagstudio", "plain.conllu")
    assert run("import", "p.tagstudio", "owls.gold_skel", "--attach").status == 0
    assert "as up" in run("export", "p.tagstudio", "-o", "o.conllu").err
    assert scores(run, "up.conllu", "o.conllu").items() >= (PERFECT | {"las": 100}).items()


@pytest.mark.parametrize("name", ["owls.gold_conll", "up.conllu"])
def test_an_edit_changes_its_own_record_only(run, files, name):
    run("import", "p.tagstudio", name)
    run("export", "p.tagstudio", "-o", f"same-{name}")
    assert (files / f"same-{name}").read_bytes() == (files / name).read_bytes()
    with Project.open(files / "p.tagstudio") as project:
        view = project.view(1)
        project.edit(view, "roles", relabelled(view.sentence.roles, 5, None, "2"), "Change")
    run("export", "p.tagstudio", "-o", f"new-{name}")
    old, new = ((files / each).read_text() for each in (name, f"new-{name}"))
    assert new.split() == old.replace("hunt.01", "hunt.02").split()
    assert new.partition("\n\n")[2] == old.partition("\n\n")[2]


def test_one_proposal_does_not_turn_conllu_into_another_format(run, files, texts):
    run("import", "p.tagstudio", "plain.conllu")
    with Project.open(files / "p.tagstudio") as project:
        view = project.view(1)
        project.propose("model", [(view, "roles", Roles(view.bare.words, (Predicate(3),)))])
    assert "roles (1 sentence)" in run("export", "p.tagstudio", "-o", "o.conllu").err
    assert (files / "o.conllu").read_text() == texts.plain


def test_roles_are_checked_searched_and_changed(run, files, texts):
    (files / "bad.conllu").write_text(texts.up.replace("ARG1", "ARG0").replace("M-LOC", "M-XYZ"))
    said = run("check", "bad.conllu", "--only", "roles").out
    assert "comes twice" in said and "ARGM-XYZ of “hunting” is not one of" in said
    run("import", "p.tagstudio", "owls.gold_conll")
    pattern = 'pattern { P [roleset="give_up.07"]; e: P -[ARG1]-> X }'
    assert json.loads(run("search", "p.tagstudio", pattern, "--json").out)["matches"] == 1
    assert run("change", "p.tagstudio", pattern, "--relabel", "e=ARG2", "--apply").status == 0
    roles = next(tagstudio.read(files / "p.tagstudio")).roles
    assert str(roles).startswith("give_up.07 [ARG0 Barn owls] [ARG2 hunting in towns]")
    assert "ARGM-LOC" in roles._repr_svg_()


@pytest.mark.parametrize("out", ["r.svg", "r.tex"])
def test_role_bars_are_rendered(run, files, out):
    assert run("render", "up.conllu", "--view", "roles", "-o", out).status == 0
    assert "hunt.01" in (files / out).read_text()


@pytest.mark.parametrize("out", ["out.conllu", "out.gold_conll", "out.jsonl"])
def test_a_parse_of_given_predicates_is_scored_against_its_source(run, files, out):
    asked = "--parser", "roles", "--given-predicates", "-o", out
    assert run("parse", "up.conllu", *asked).status == 0
    assert scores(run, "owls.gold_conll", out)["predicate_f1"] == 100
    assert "masked" in run("parse", "owls.gold_skel", *asked).err
