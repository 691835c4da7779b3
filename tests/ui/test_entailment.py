from tagstudio.drawing import Text

TREE = "(S (NP-SBJ (NNS Gulls)) (VP (VBP follow) (NP (NNS ferries))) (. .))\n"


def written(canvas):
    return " ".join(shape.text for shape in canvas.drawing.shapes if isinstance(shape, Text))


def test_a_typed_pair_and_a_file_are_judged_drawn_and_stepped_through(user, tmp_path):
    user.open("gold.mrg", TREE)
    pairs = tmp_path / "pairs.tsv"
    pairs.write_text("The guy who left slept.\tThe guy left.\tYES\n<b>no tab\n")
    project = user.desk.project
    project.set_setting(project.draft_prefix("view") + "entailment", {"pairs": str(pairs)})
    user.window.bring_forward("Entailment")
    page = user.window.page("Entailment")
    player = page.player
    user.wait(lambda: player.trace)
    assert "✓ 0 relative" in written(player.canvas)

    user.click(page.form.inputs["premise"])
    user.type("Gulls follow ferries.")
    user.press("Tab")
    user.type("Ferries follow something.")
    user.press("Return")
    user.wait(lambda: player.trace and len(player.trace.steps) == 3)
    assert "✗ 0" in written(player.canvas)
    assert "Premise corrected parse" in written(player.canvas)
    assert "In the premise, that is “Gulls”." in written(player.details)

    player.setFocus()
    user.press("N")
    assert "Supertag of “Gulls”" in written(player.details)
    user.press("End")
    assert "Line 2: There is no tab" in written(player.canvas)
