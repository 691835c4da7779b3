import pytest
from PySide6.QtWidgets import QFileDialog, QInputDialog

from tagstudio.drawing import Ink, Target, Text
from tagstudio.operations.rule_jobs import TOOLS
from tagstudio.operations.transducing import RULE_SETS, open_rules
from tagstudio.store import Project

SENTENCE = "the boy wants the girl to believe him"
CORPUS = f"""# ::snt {SENTENCE}
(w / want-01 :ARG0 (b / boy) :ARG1 (e / believe-01 :ARG0 (g / girl) :ARG1 b))

# ::snt the boy wants a <b>dog
(w / want-01 :ARG0 (b / boy) :ARG1 (d / <b>dog))

# ::snt the boy wants to believe himself
(w / want-01 :ARG0 (b / boy) :ARG1 (e / believe-01 :ARG0 b :ARG1 b))
"""


@pytest.fixture
def space(user):
    user.open("a.amr", CORPUS)
    user.press("Alt+5")
    return user.window.workspace("Transducers")


@pytest.fixture
def heading(user, space):
    """Waits for the run to end, and gives the result's heading."""

    def heading():
        user.wait(lambda: not space.debugger.busy)
        return space.debugger.result.heading.text()

    return heading


@pytest.fixture
def pick(monkeypatch):
    """Sets the answer of the system's file dialogs."""

    def pick(path):
        for dialog in ("getOpenFileName", "getSaveFileName"):
            monkeypatch.setattr(QFileDialog, dialog, lambda *_: (str(path), ""))

    return pick


def drawn(canvas, ink=None):
    texts = [shape for shape in canvas.drawing.shapes if isinstance(shape, Text)]
    return [shape.text for shape in texts if ink in (None, shape.ink)]


def click_row(user, view, item):
    user.click(view.viewport(), view.visualItemRect(item).center())


def add_line(user, line):
    user.press("F11", "Ctrl+End", "Return")
    user.type(line)


def choose_rules(user, space, name):
    space.rules.chooser.setFocus()
    user.press("Home", *["Down"] * space.rules.chooser.findData(name))


def test_a_derivation_is_stepped_through_and_the_n_best_are_chosen(user, space, heading):
    graph, stepper, editor = (
        space.debugger.graphs.canvas,
        space.debugger.stepper,
        space.rules.editor,
    )
    assert heading() == SENTENCE
    assert {"s", "new1", "inf0", "new2", "that2"} <= set(drawn(graph))

    user.press("Shift+Left")
    assert (heading(), "new1" in drawn(graph)) == ("⟨s.w⟩", False)
    user.press("Right", "Right")
    assert heading() == "⟨new1.b⟩ wants ⟨new2.g⟩ to believe ⟨that2.b⟩"
    assert drawn(graph, Ink.CHANGED) == ["new2", "that2"]
    assert editor.textCursor().block().text().startswith("inf0.believe-01")
    user.wait(lambda: "that2.y" in drawn(space.rules.picture))
    user.click(stepper.forwards)
    assert "weight so far 0.8" in stepper.account.text()
    user.press("F9")
    assert heading() == "⟨new1.b⟩ wants a girl to believe ⟨that2.b⟩"
    user.click(graph.viewport(), graph.position_of(Target("variable", "w")).toPoint())
    assert stepper.done == 1

    choose_rules(user, space, "want-believe-acceptor")
    user.desk.go(3)
    assert heading() == "Accepted"
    assert drawn(space.debugger.result.canvas)[1::2] == ["0.001584", "0.00072", "4"]
    assert stepper.ranks.count() == 4


def test_a_rejection_is_explained_and_a_typed_rule_mends_it_and_is_kept(user, space, heading):
    reasons, editor = space.debugger.result.reasons, space.rules.editor
    user.press("Down")
    assert heading() == "Rejected at d / <b>dog: no rule reads <b>dog."
    assert drawn(space.debugger.graphs.canvas, Ink.PROBLEM)[-2:] == ["<b>dog", "inf0"]
    assert reasons.item(1).text() == "inf0 on :ARG1 of w"
    click_row(user, reasons, reasons.item(3))
    assert editor.hasFocus() and "inf0" in editor.textCursor().block().text()

    add_line(user, "inf0.<b>dog -> NP(")
    assert heading() == "Not run"
    assert editor.marked == [editor.blockCount()]
    assert space.rules.mistakes.item(0).text().startswith(f"Line {editor.blockCount()}: expected")
    user.type("a dog)")
    assert heading() == "the boy wants a dog"
    assert space.rules.chooser.currentText() == "want-believe (edited)"

    # The window has not closed, so this is what a kill would leave.
    with Project.open(user.desk.project.path) as project:
        assert project.resource(RULE_SETS, "want-believe") == editor.text
    assert open_rules(f"{user.desk.project.path}:want-believe").text == editor.text


def test_a_graph_is_typed_and_tried_and_typing_survives_closing(user, space, heading):
    path = user.desk.project.path
    user.press("Ctrl+Return")
    user.type("(g / girl")
    heading()
    assert space.debugger.graphs.heading.text().startswith("Line 1: ")
    user.type(")")
    assert heading() == "the girl"
    add_line(user, "# last words")

    user.relaunch()
    user.window.take(Project.open(path))
    user.press("Alt+5", "Ctrl+Return")
    again = user.window.workspace("Transducers")
    assert again.debugger.graphs.field.text == "(g / girl)"
    assert again.rules.editor.text.endswith("# last words")


def test_rule_sets_are_imported_renamed_exported_and_restored(user, space, heading, pick, inputs):
    commands, rules = user.window.commands, space.rules
    deep = "A(" * 100 + "s.x" + ")" * 100
    text = f"start s\ns.want-01(x, y) -> s.y {deep}\ns.* -> {deep.replace('s.x', 'w')}\n"
    (user.folder / "deep.rules").write_text(text.replace("\n", "\r\n"), "utf-8-sig", newline="")
    pick(inputs / "audio_file.amr")
    commands["dag import"].trigger()
    assert "not a text file" in user.notice
    pick(user.folder / "deep.rules")
    commands["dag import"].trigger()
    user.desk.go(2)
    assert (rules.chooser.currentText(), heading()) == ("deep", "Too large")

    commands["dag rename"].trigger()
    user.dialog(QInputDialog)
    user.type("a & b")
    user.press("Return")
    pick(user.folder / "out.rules")
    commands["dag export"].trigger()
    assert (user.folder / "out.rules").read_text("utf-8") == text
    commands["dag delete"].trigger()
    assert user.desk.project.resource_names(RULE_SETS) == []
    user.click(user.window.notice.buttons[0])
    assert (rules.chooser.currentText(), rules.editor.text) == ("a & b", text)


def test_the_corpus_run_lists_failures_and_unused_rules_and_a_click_opens_them(
    user, space, heading
):
    corpus = space.corpus
    user.press("F5")
    user.wait(corpus.failures.topLevelItemCount)
    assert corpus.summary.text() == "2 of 3 graphs accepted (66.7%), 1 rejected"
    click_row(user, corpus.unused, corpus.unused.item(0))
    assert space.rules.editor.textCursor().block().text().startswith("s.believe-01")

    failure = corpus.failures.topLevelItem(1)
    assert (failure.text(0), failure.text(1)) == ("no rule reads <b>dog.", "1 graph")
    click_row(user, corpus.failures, failure)
    click_row(user, corpus.failures, failure.child(0))
    assert user.desk.view.number == 2
    assert space.debugger.isVisible() and heading().startswith("Rejected at d")


@pytest.mark.slow
def test_tools_make_graphs_and_rule_sets_that_the_debugger_takes(user, space, heading, pick):
    def run(name):
        click_row(user, tools.list, item := tools.list.item(list(TOOLS).index(name)))
        tools.list.setCurrentItem(item)
        tools.other.setCurrentText(others.get(name, "him-to-himself"))
        user.click(tools.job.button)
        user.wait(lambda: not tools.job.worker.current)
        return tools.results

    user.press("Ctrl+F5")
    tools, others = space.tools, {"Union": "want-believe", "Intersection": "want-believe-acceptor"}
    assert run("Determinize").canvas.message.startswith("want-believe:7: only acceptors")
    for name in TOOLS.keys() - {"Backward", "Determinize"}:
        assert run(name).product.text, name

    pick(user.folder / "rules.dot")
    user.click(run("Composition").draw)
    assert (user.folder / "rules.dot").read_text("utf-8").startswith("digraph")
    user.click(tools.results.keep)
    assert heading() == f"{SENTENCE}self"

    tools.target.setText("The girl wants a boy.")
    user.click(run("Backward").open)
    assert space.debugger.isVisible() and heading() == "the girl wants the boy"


def test_the_sample_opens_and_its_graph_is_transduced(user):
    user.click(user.window.start.sample)
    user.press("Up")  # the tour begins at the second sentence
    assert "model-labelled" in user.desk.view.document.name
    user.press("Alt+5")
    canvas = user.window.workspace("Transducers").debugger.result.canvas
    user.wait(lambda: canvas.drawing)
    assert {"wants", "believe", "him"} <= set(drawn(canvas))


def test_the_learned_generator_is_stepped_through_and_its_rules_can_be_copied(user, space, heading):
    choose_rules(user, space, "generator")
    sentence, stepper = heading(), space.debugger.stepper
    assert "girl" in sentence and space.rules.editor.isReadOnly()
    user.press("Ctrl+F7", "F8")
    assert "⟨" in heading() and stepper.slider.maximum() == 4
    assert ".want-01(" in space.rules.editor.textCursor().block().text()

    user.window.commands["dag copy"].trigger()
    assert heading() == sentence and not space.rules.editor.isReadOnly()


def test_arrows_step_straight_after_a_rule_set_is_chosen(user, space, heading):
    assert heading() == SENTENCE
    done, name = space.steps.done, space.rules.book.name
    space.rules.chooser.setFocus()
    user.press("Left")
    assert (space.steps.done, space.rules.book.name) == (done - 1, name)


def test_the_empty_tree_has_a_key(user, space):
    add_line(user, "s.dog -> ")
    user.press("Ctrl+Shift+O")
    assert space.rules.editor.text.endswith("s.dog -> ∅")


def test_a_corpus_run_survives_debugging_another_graph_under_the_same_rules(user, space):
    user.press("F5")
    user.wait(space.corpus.failures.topLevelItemCount)
    space.debug(user.desk.sentence.graph, space.rules.book.name)
    assert space.corpus.failures.topLevelItemCount()
