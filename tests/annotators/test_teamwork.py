"""Assigning, agreement, progress and history, in Python and on the command line."""

import csv
import json
from collections import Counter
from datetime import UTC, datetime, timedelta
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tagstudio.analysis.pace import Edit, pace_of
from tagstudio.model.dependencies import attach_word
from tagstudio.model.sentence import Sentence
from tagstudio.model.syntax import Pin, Syntax
from tagstudio.operations.annotators import open_disputes
from tagstudio.operations.assigning import deal
from tagstudio.store import Project

ARCS = "".join(
    f"{n}\t{word}\t_\tX\t_\t_\t{head}\t{label}\t_\t_\n"
    for n, (word, head, label) in enumerate(
        [("Owls", 2, "nsubj"), ("hunt", 0, "root"), ("small", 4, "amod"), ("mice", 2, "obj")], 1
    )
)
ONE = "(S (NP (NNS Owls)) (VP (VBP hunt) (NP (NNS mice))))\n(S (NP (NNS Mice)) (VP (VBP run)))\n"
OTHER = ONE.replace("(NP (NNS mice))", "(ADVP (NNS mice))")


@pytest.fixture
def team(run, tmp_path):
    """Ada accepts three sentences. Bo differs on one word of the first, and two of the second."""
    (tmp_path / "in.conllu").write_text((ARCS + "\n") * 3)
    run("import", "team.tagstudio", "in.conllu")
    for name, moves in (("ada", [[], [], []]), ("bo", [[(3, 2)], [(3, 2), (1, 4)], []])):
        with Project.open(tmp_path / "team.tagstudio", annotator=name) as project:
            project.set_blind(name, True)
            for number, own in enumerate(moves, 1):
                view = project.view(number)
                for word, head in own:
                    moved = attach_word(view.sentence.dependencies, word, head)
                    view = project.edit(view, "dependencies", moved, "Attach").view
                project.set_status(view, ["dependencies"], "accepted")
    return tmp_path / "team.tagstudio"


@given(st.integers(0, 90), st.integers(2, 7), st.integers(0, 100), st.integers(2, 7))
def test_shares_are_even_and_overlap_as_asked(count, people, overlap, copies):
    copies = min(copies, people)
    shares = deal(range(count), "abcdefg"[:people], overlap, copies)
    sizes = [len(set(share)) for share in shares.values()]
    readers = Counter(Counter(n for share in shares.values() for n in share).values())
    assert max(sizes) - min(sizes) <= 1
    assert readers[1] + readers[copies] == count
    assert abs(readers[copies] - count * overlap / 100) < 1


def test_every_pair_shares_some_sentences():
    shares = deal(range(600), "abcd", 20)
    assert {len({*one} & {*other}) for one, other in combinations(shares.values(), 2)} == {20}


def test_assigning_again_deals_only_what_is_left(run, tmp_path):
    (tmp_path / "in.mrg").write_text(ONE * 5)
    run("import", "p.tagstudio", "in.mrg")
    run("assign", "p.tagstudio", "ada", "bo", "--sentences", "1-4", "--overlap", "50", "--blind")
    rows = json.loads(run("assign", "p.tagstudio", "cy", "--json").out)["annotators"]
    assert [(row["annotator"], row["assigned"], row["blind"]) for row in rows] == [
        ("ada", 3, "yes"),
        ("bo", 3, "yes"),
        ("cy", 6, "no"),
    ]
    assert run("assign", "p.tagstudio", "di").status == 1
    assert "6 from cy" in run("assign", "p.tagstudio", "cy", "--take-back").err
    assert "no sentence 11" in run("assign", "p.tagstudio", "di", "--sentences", "9-11").err
    assert "needs 2 names" in run("assign", "p.tagstudio", "di", "--overlap", "10").err


def test_two_files_agree_alike_in_either_order(run, tmp_path):
    (tmp_path / "a.mrg").write_text(ONE)
    (tmp_path / "b.mrg").write_text(OTHER)
    forth, back = (
        json.loads(run("compare", *names, "--json").out)
        for names in (("a.mrg", "b.mrg"), ("b.mrg", "a.mrg"))
    )
    # Three of five supertags agree, and chance would give (3 × 2 + 1 × 2) / 25.
    assert forth["supertag_kappa"] == back["supertag_kappa"] == pytest.approx((0.6 - 0.32) / 0.68)
    assert forth["f1"] == back["f1"] == pytest.approx(100 * 6 / 7)
    assert [each["sentence"] for each in forth["disagreements"]] == [1]


def test_graphs_are_compared_by_smatch(run, tmp_path):
    (tmp_path / "a.amr").write_text("(g / go-02 :ARG0 (b / boy))\n")
    (tmp_path / "b.amr").write_text("(x / go-02 :ARG0 (y / girl))\n")
    assert json.loads(run("compare", "a.amr", "b.amr", "--json").out)["smatch"] == 75
    assert run("compare", "a.amr").status == 2


def test_a_projects_least_agreed_sentences_come_first(run, team):
    result = json.loads(run("compare", team, "--json").out)
    assert (result["uas"], result["sentences"]) == (75, 3)
    assert [(each["sentence"], each["score"]) for each in result["disagreements"]] == [
        (2, 50),
        (1, 75),
    ]
    chosen = run("compare", team, "--author", "ada", "--author", "imported")
    assert "ada and imported" in chosen.out and "Least agreed" not in chosen.out
    assert run("compare", team, "--author", "zed").status == 1


def test_a_blind_annotator_cannot_compare(run, team, monkeypatch):
    monkeypatch.setenv("TAGSTUDIO_ANNOTATOR", "ada")
    status, out, err = run("compare", team)
    assert (status, out) == (1, "") and "blind" in err


def test_different_tokens_are_a_dispute_and_are_not_scored(run, team):
    with Project.open(team, annotator="ada") as project:
        project.recut([project.view(3)], [Sentence(("Owls", "hunt", "small mice"))], "Merge")
    with Project.open(team, annotator="lead") as project:
        assert open_disputes(project) == [(1, "dependencies"), (2, "dependencies"), (3, None)]
    result = json.loads(run("compare", team, "--json").out)
    assert (result["sentences"], result["disagreements"][0]["layer"]) == (2, "tokens")


def test_the_same_tree_by_other_pins_is_no_dispute(run, tmp_path):
    (tmp_path / "a.mrg").write_text(ONE)
    run("import", "p.tagstudio", "a.mrg")
    for token, name in enumerate(("ada", "bo"), 1):
        with Project.open(tmp_path / "p.tagstudio", annotator=name) as project:
            view = project.view(1)
            pinned = Syntax(view.sentence.syntax.tree, pins=(Pin(token, tag="X"),))
            project.edit(view, "syntax", pinned, "Pin")
            assert open_disputes(project) == []
    assert run("export", "p.tagstudio", "-o", "out.mrg").status == 0


def test_speed_leaves_out_breaks_and_counts_a_sentence_once():
    start = datetime(2026, 3, 2, 12, tzinfo=UTC)
    steps = [
        (0, "a", "in progress"),
        (1, "a", "accepted"),
        (2, "a", "in progress"),
        (3, "a", "accepted"),
        (4000, "b", "in progress"),
        (4003, "b", "accepted"),
        (4003, "c", "in progress"),
    ]
    edits = [
        Edit("ada", start + timedelta(minutes=minute), str(n), sentence, "syntax", status, 10)
        for n, (minute, sentence, status) in enumerate(steps)
    ]
    pace = pace_of("ada", edits, hourly=False)
    assert (pace.total.sentences, pace.begun, pace.total.speed) == (2, 1, 200)
    assert [stint.sentences for stint in pace.periods.values()] == [1, 1]


def test_progress_exports_as_a_figure_and_a_table(run, team, tmp_path):
    run("assign", team, "=cmd", "<b>", "-o", "progress.csv")
    run("assign", team, "-o", "progress.svg")
    with (tmp_path / "progress.csv").open(encoding="utf-8-sig", newline="") as file:
        totals = {
            r["Annotator"]: r["Accepted"] for r in csv.DictReader(file) if r["Period"] == "all"
        }
    assert totals == {"<b>": "0", "'=cmd": "0", "ada": "3", "bo": "3"}
    assert "&lt;b&gt;" in (tmp_path / "progress.svg").read_text(encoding="utf-8")


def test_history_says_who_changed_what_and_restores_it(run, team, monkeypatch):
    monkeypatch.setenv("TAGSTUDIO_ANNOTATOR", "lead")
    assert "amod(mice, small) → amod(hunt, small)" in run("history", team, "--author", "bo").out
    entries = json.loads(run("history", team, "--sentence", 2, "--json").out)["history"]
    assert [each["author"] for each in entries] == ["bo", "bo", "bo", "ada", ""]
    version = entries[2]["version"]
    assert "small\t_\tX\t_\t_\t2" in run("history", team, "--sentence", 2, "--show", version).out
    assert run("history", team, "--sentence", 2, "--restore", version).status == 0
    with Project.open(team) as project:
        heads = {each.author: each.value.heads for each in project.view(2).analyses}
    assert (heads["lead"], heads["bo"]) == ((2, 0, 2, 2), (4, 0, 2, 2))
    assert "no version 99" in run("history", team, "--sentence", 2, "--restore", 99).err


def test_a_blind_annotator_sees_only_their_own_history(run, team, monkeypatch):
    monkeypatch.setenv("TAGSTUDIO_ANNOTATOR", "ada")
    entries = json.loads(run("history", team, "--json").out)["history"]
    assert {each["author"] for each in entries} == {"ada"}
