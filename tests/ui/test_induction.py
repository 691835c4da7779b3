"""From raw text to corrected parses, without leaving the window."""

from tagstudio.operations import models

TEXT = "The owls hunt in the wood. The mice hide in the grass. A fox waits in the dark.\n" * 5
GOLD = "( (S (NP (DT The) (NNS owls)) (VP (VBP hunt)) (. .)))\n"


def run_page(user, title, field, text):
    user.window.bring_forward(title)
    page = user.window.page(title)
    page.form.inputs[field].setFocus()
    user.type(str(text))
    user.press("Return")
    user.wait(lambda: page.player.trace)
    return page


def test_a_model_is_induced_and_then_parses_the_project(user):
    user.open("raw.txt", TEXT)
    page = run_page(user, "Induce a parser", "raw", user.folder / "raw.txt")
    assert "Induced “raw induced” from 105 tokens" in page.player.trace.summary

    models.use_model(user.desk.project.path, models.find_model("raw induced"))
    user.window.bring_forward("Annotate")
    user.press("Ctrl+R")
    user.rest()
    shown = user.desk.project.view(15).shown
    assert {layer: each.author for layer, each in shown.items()} == dict.fromkeys(
        ("syntax", "dependencies"), "induced/raw induced"
    )


def test_the_experiment_shows_a_chosen_system_s_sign_tests(user):
    user.open("gold.mrg", GOLD)
    player = run_page(user, "Induction scores", "gold", user.folder / "gold.mrg").player
    player.setFocus()
    user.press("N")
    texts = [getattr(shape, "text", "") for shape in player.details.drawing.shapes]
    assert "ours, by sentences" in texts
