import shutil

import pytest
from PySide6.QtWidgets import QLabel

from tagstudio.neural.models import bundled_models
from tagstudio.operations.models import own_folder
from tagstudio.operations.training_runs import Run
from tagstudio.store import Project
from tagstudio.ui.experiments.dialog import TrainDialog

BIRDS = ["Gulls", "Owls", "Crows", "Swans", "Ducks", "Hens"]
VERBS = ["sleep", "sing", "wait", "swim", "eat", "run"]
TREES = "".join(f"(S (NP-SBJ (NNS {n})) (ACT (VBP {v})) (. .))\n" for n in BIRDS for v in VERBS)


@pytest.fixture
def mine():
    return shutil.copytree(bundled_models()["fast"], own_folder() / "mine")


@pytest.fixture
def experiments(user):
    user.open("birds.mrg", TREES)
    user.press("Alt+6")
    return user.window.page("Models")


def go_to(user, experiments, name):
    user.press(*["Up"] * len(experiments.cards))
    user.press(*["Down"] * [card.name for card in experiments.cards].index(name))


def reopen(user):
    user.relaunch()
    user.window.take(Project.open(user.folder / "work.tagstudio"))


def test_the_model_is_a_setting_of_the_project(user, mine, experiments):
    assert experiments.card.name == "accurate"
    go_to(user, experiments, "mine")
    assert str(mine) in [each.text() for each in experiments.details.findChildren(QLabel)]
    user.press("Return")
    assert user.desk.project.setting("model") == str(mine)
    assert "in use" in experiments.listing.currentItem().text()
    user.press("Del")
    assert "is in use" in user.notice
    go_to(user, experiments, "accurate")
    user.click(experiments.buttons["use"])
    go_to(user, experiments, "mine")
    user.press("Del")
    assert (mine.exists(), "Delete mine?" in user.notice) == (True, True)
    user.wait(user.window.notice.buttons[0].isVisible)
    user.press("Space")
    assert (user.desk.project.setting("model"), mine.exists()) == (None, False)


def test_a_damaged_model_is_marked_and_cannot_be_chosen(user, mine):
    (mine / "joint.onnx").write_text("cut")
    user.open("birds.mrg", TREES)
    user.press("Alt+6")
    experiments = user.window.page("Models")
    go_to(user, experiments, "mine")
    user.wait(experiments.details.banner.isVisible)
    user.press("Return")
    assert "joint.onnx has changed" in user.notice
    assert user.desk.project.setting("model") is None


def test_a_project_whose_model_has_gone_offers_the_default(user):
    user.open("birds.mrg", TREES)
    user.window.corrector.use_model(str(user.folder / "gone"))
    reopen(user)
    assert "folder has gone" in user.notice
    user.click(user.window.notice.buttons[0])
    assert user.desk.project.setting("model") is None


def test_learning_says_how_many_more_corrections_it_needs(user, experiments):
    user.press("L")
    user.wait(lambda: "accept 30 more sentences" in user.notice)
    assert [each.text() for each in user.window.notice.buttons] == ["Include imported"]


def test_the_form_names_what_is_wrong_and_stays_open(user, experiments):
    user.press("T")
    dialog = user.dialog(TrainDialog)
    user.type("no.conllu")
    user.press("Return")
    assert dialog.parser.currentData() == "dependencies"
    assert "no.conllu: there is no such file" in dialog.banner.message.text()
    dialog.train.clear()
    for name, cause in (("../up", "A name cannot"), ("Fast", "already")):
        dialog.name.setText(name)
        user.press("Return")
        assert cause in dialog.banner.message.text()
    assert (dialog.isVisible(), experiments.trainer.running) == (True, None)


@pytest.mark.slow
def test_a_training_draws_its_curve_and_is_offered_again_after_quitting(user, experiments):
    user.press("T")
    dialog = user.dialog(TrainDialog)
    dialog.epochs.setValue(150)
    user.press("Return")
    folder = experiments.trainer.running
    user.wait(lambda: experiments.details.curves.points)
    user.activate()
    user.press("S")
    user.wait(lambda: "You can resume it" in user.notice)
    assert Run(folder).is_unfinished
    reopen(user)
    assert "did not finish" in user.notice
    user.click(user.window.notice.buttons[0])
    user.wait(lambda: "is trained" in user.notice)
    user.click(user.window.notice.buttons[0])
    assert user.desk.project.setting("model") == str(folder)


@pytest.mark.slow
def test_one_key_learns_from_accepted_sentences_and_refreshes_proposals(user, experiments):
    project = user.desk.project
    for view in list(project.views()):
        project.set_status(view, ["syntax"], "accepted")
    user.window.corrector.use_model("fast")
    user.window.documents.add_sentence("Geese sing.")
    user.rest()
    user.press("Alt+6", "L")
    user.wait(lambda: "Refreshed the proposals for 1 sentence" in user.notice)
    assert "Bracket F1" in user.notice
    assert "(ACT (VBP sing))" in user.tree
    assert experiments.card.location == user.window.corrector.model != "fast"
