"""The arc-eager parser's view, and the page that compares parsers."""

from tagstudio.drawing import Text
from tagstudio_builtins.arc_eager.tracing import BeamTrace

TREE = "( (S (NP-SBJ (NNS Gulls)) (VP (VBP follow) (NP (NNS ferries))) (. .)))\n"


def written(canvas):
    return [shape.text for shape in canvas.drawing.shapes if isinstance(shape, Text)]


def test_the_beam_is_stepped_through_and_its_parse_adopted(user):
    user.open("one.txt", "Gulls follow ferries.\n")
    user.window.bring_forward("Step by step")
    page = user.window.page("Step by step")
    page.choose("arc-eager")
    user.wait(lambda: isinstance(page.player.trace, BeamTrace))

    user.press("Right", "D", "D")
    assert "Next actions of hypothesis 2" in written(page.player.details)
    user.press("Esc", "End")
    assert "empty" in written(page.player.canvas)
    user.press("A")
    assert user.desk.sentence.syntax.derivation.heads.count(0) == 1


def test_the_parsers_are_compared_on_a_typed_path(user, tmp_path):
    user.open("gold.mrg", TREE)
    user.window.bring_forward("Parser comparison")
    page = user.window.page("Parser comparison")
    user.click(page.form.inputs["treebank"])
    user.type(str(tmp_path / "gold.mrg"))
    user.press("Return")
    user.wait(lambda: page.player.trace)
    assert {"joint, spanning tree", "WSJ LAS*", "91.89"} <= set(written(page.player.canvas))
