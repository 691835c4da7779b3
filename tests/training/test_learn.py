import json
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tagstudio
from tagstudio.formats.penn import parse_tree
from tagstudio.model.errors import Cancelled
from tagstudio.model.sentence import Sentence
from tagstudio.model.syntax import Pin, Syntax
from tagstudio.operations import adapting, models
from tagstudio.operations.progress import no_progress
from tagstudio.operations.refreshing import refresh_proposals
from tagstudio.operations.rehearsing import rehearsal
from tagstudio.operations.training_data import held_out, unruled_phrases
from tagstudio.store import Project
from tagstudio.tag import default_rules, derive

PROJECT = Path("p.tagstudio")
BIRDS = ["Gulls", "Owls", "Crows", "Swans", "Ducks", "Hens"]
VERBS = ["sleep", "sing", "wait", "swim", "eat", "run"]
# No bundled model knows the category ACT.
TREES = [f"(S (NP-SBJ (NNS {n})) (ACT (VBP {v})) (. .))" for n in BIRDS for v in VERBS]


@pytest.fixture
def project(run):
    """Has 36 imported trees, and then three sentences that only the parser has analysed."""
    Path("gold.mrg").write_text("\n".join(TREES))
    Path("new.txt").write_text("Geese sleep. Geese sing. Geese wait.")
    run("import", PROJECT, "gold.mrg", "new.txt")
    run("parse", PROJECT, "--model", "fast")
    run("models", "fast", "--use", PROJECT)
    with Project.open(PROJECT) as opened:
        yield opened


def accept(project, count):
    for number in range(1, count + 1):
        project.set_status(project.view(number), ["syntax"], "accepted")


def human_work(project):
    return [each for view in project.views() for each in view.analyses if each.kind != "proposed"]


def test_learning_adds_supertags_switches_models_and_leaves_human_work(run, project):
    def cancel(done, total):
        if done > 50:
            raise Cancelled

    accept(project, 36)
    with pytest.raises(Cancelled):
        adapting.take_lesson(adapting.plan_lesson(PROJECT), progress=cancel)
    project.set_status(project.view(1), ["syntax"], "flagged")  # the run keeps its own copy
    before = human_work(project)
    status, out, _ = run("learn", PROJECT, "--resume", "--json")
    result = json.loads(out)
    assert (status, result["used"], result["refreshed"]) == (0, True, 3 + 1)  # the flagged one
    assert result["before"]["joint"]["f1"] < result["after"]["joint"]["f1"]
    assert project.setting("model") == result["model"]
    assert human_work(project) == before
    assert "(ACT (VBP wait))" in str(project.view(39).sentence.syntax.tree)
    # It was given no dependencies, and still knows them.
    parser = tagstudio.load_parser("dependencies", model=result["model"])
    assert parser.parse(["The", "geese", "sleep", "."]).dependencies.heads == (2, 3, 0, 3)
    again = adapting.plan_lesson(PROJECT)
    assert (again.base, again.rival) == ("fast", result["model"])


def test_a_project_of_plain_trees_rehearses_parses_that_are_as_plain(project):
    def rehearsed(texts):
        trees = map(parse_tree, texts)
        corrected = [Sentence(tree.words, syntax=Syntax(tree)) for tree in trees]
        return [str(one.syntax.tree) for one in rehearsal(PROJECT, "fast", corrected, no_progress)]

    assert rehearsed(TREES) == []
    plain = rehearsed(tree.replace("-SBJ", "").replace("ACT", "VP") for tree in TREES)
    assert [("Geese" in tree, "-" in tree) for tree in plain] == [(True, False)] * 3


def test_too_few_corrections_say_how_many_more_are_needed(run, project):
    accept(project, 2)
    status, _, err = run("learn", PROJECT)
    assert (status, "accept 28 more sentences" in err, "--imported" in err) == (1, True, True)
    assert adapting.plan_lesson(PROJECT, imported=True).parser == "joint"


def test_a_worse_model_is_not_used(project, monkeypatch):
    request = adapting.plan_lesson(PROJECT, imported=True)
    scores = {"scores": {"joint": {"f1": 80.0}}, "before": {"joint": {"f1": 81.0}}}
    card = replace(models.card_of("accurate"), rival="fast", **scores)
    monkeypatch.setattr(adapting, "train_parser", lambda *_, **__: None)
    monkeypatch.setattr(adapting, "card_of", lambda _: card)
    assert "81.0 → 80.0. That is worse" in str(adapting.take_lesson(request))
    assert project.setting("model") == "fast"


def test_a_refreshed_proposal_honours_pins_and_hides_no_outside_system(project):
    pin, view = Pin(1, supertag="S(NP(N◇))", head=0), project.view(37)
    project.edit(view, "syntax", replace(view.sentence.syntax, pins=(pin,)), "Pin")
    view = project.view(38)
    project.propose("outside", [(view, "syntax", view.sentence.syntax)])
    before = human_work(project)
    assert refresh_proposals(PROJECT) == 2
    proposal = next(each for each in project.view(37).analyses if each.kind == "proposed")
    assert derive(proposal.value).heads[0] == 0
    assert project.view(38).shown["syntax"].author == "outside"
    assert human_work(project) == before


@given(st.integers(100, 400), st.integers(0, 2_000))
def test_a_sentence_that_was_trained_on_is_never_held_out_later(size, more):
    sentences = [Sentence(("word", str(number))) for number in range(size + more)]
    (train, held), (_, later) = held_out(sentences[:size]), held_out(sentences)
    assert size / 10 - 1 <= len(held) <= size / 3
    assert len(train) + len(held) == size
    assert not set(train) & set(later)


def test_phrases_that_the_head_rules_do_not_cover_are_named():
    def unruled(text):
        tree = parse_tree(text)
        return unruled_phrases([Sentence(tree.words, syntax=Syntax(tree))], default_rules())

    assert unruled("(SENT (NP (D les) (N chevaux)) (VN (V dorment)))") == ["SENT"]
    assert unruled("(IP-MAT (NP-SBJ (NS-N hestar)) (VBPI sofa))") == []
