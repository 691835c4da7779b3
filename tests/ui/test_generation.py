import pytest

from tagstudio.drawing import Target
from tagstudio.ui.generation.read_back import ReadBack
from tagstudio.ui.worker import Worker

FILE = """# ::snt Anna does not know him.
(k / know-01 :ARG0 (p / person :name (n / name :op1 "<b>Anna")) :ARG1 (h / he) :polarity -)

# ::snt The girl wants to go home.
"""


@pytest.fixture(autouse=True)
def project(user):
    user.open("anna.amr", FILE)


def test_the_read_back_follows_the_graph_and_shares_its_selection(user):
    user.press("Ctrl+4")
    user.wait(lambda: user.window.findChild(ReadBack))
    line = user.window.findChild(ReadBack)
    # An answer that is still on its way would redraw the editor between two steps.
    user.wait(lambda: line.text and not any(w.current for w in user.window.findChildren(Worker)))
    assert line.toPlainText().startswith("Reads back: <b>Anna d")
    assert "n't know him" in line.text

    cursor = line.document().find("hi")
    user.click(line.viewport(), line.cursorRect(cursor).center())
    assert user.desk.selection == Target("variable", "h")

    user.press("Del")
    user.wait(lambda: line.text and "him" not in line.text)
    user.press("PgDown")
    user.wait(lambda: "Anna" not in line.toPlainText())


def test_the_pipeline_shows_each_stage_and_hands_a_graph_to_the_debugger(user):
    user.press("Alt+5", "Ctrl+P")
    workspace = user.window.workspace("Transducers")
    view = workspace.pipeline
    assert view.source.text() == "Anna does not know him."
    user.type("The owl sleeps in Oslo.")
    user.press("Return")
    user.wait(lambda: "Oslo" in view.output.text())
    assert view.graph_stage.table.topLevelItemCount() == len(view.graphs) > 1

    view.tree_stage.table.setFocus()
    user.press("Down")
    assert view.output.text() == view.trees[1].realisation.text

    user.click(view.by_language)
    user.wait(lambda: view.trees)
    assert [tree.transducer_rank for tree in view.trees] == list(range(1, len(view.trees) + 1))

    view.configure(amr_model="missing")
    user.wait(lambda: 'no model "missing"' in view.graph_stage.canvas.message)
    view.configure(amr_model=None)
    user.wait(lambda: view.trees)
    user.press("Ctrl+B")
    assert workspace.tabs.currentWidget() is workspace.debugger
    user.wait(lambda: "Oslo" in workspace.rules.editor.toPlainText())
