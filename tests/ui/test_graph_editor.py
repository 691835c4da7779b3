import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog, QMenu

from tagstudio.drawing import Target, Text
from tagstudio.formats.penman import format_graph, parse_graph
from tagstudio.operations.rendering import View
from tagstudio.store import Project

WANT = "(w / want-01~e.2 :ARG0 (b / boy~e.1) :ARG1 (g / go-02~e.4))"
FILE = f"""# ::id one
# ::snt The boy wants to go to New York
{WANT}

# ::snt Rain.
(r / rain-01)

# ::snt The girl wants to go home
"""
FRAMES = '{"id": "go.02", "name": "travel", "roles": [{"n": "0", "descr": "traveller"}]}\n'
LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def tab(user):
    user.open("boy.amr", FILE)
    user.press("Ctrl+4")
    return user.annotate.tabs.tab(View.GRAPH)


def written(user):
    graph = user.desk.sentence.graph
    return graph and format_graph(graph, None, pieces=True)


def texts(canvas):
    return [shape.text for shape in canvas.drawing.shapes if isinstance(shape, Text)]


def place(canvas, part):
    return canvas.position_of(
        Target("variable" if isinstance(part, str) else "edge", part)
    ).toPoint()


def enter(user, text):
    user.type(text)
    user.press("Return")


def drag(user, canvas, start, end, choice=None):
    QTest.mousePress(canvas.viewport(), LEFT, pos=start)
    QTest.mouseMove(canvas.viewport(), end)
    QTest.mouseRelease(canvas.viewport(), LEFT, pos=end)
    if choice:
        menu = next(menu for menu in user.window.findChildren(QMenu) if menu.isVisible())
        action = next(each for each in menu.actions() if choice in each.text().replace("&", ""))
        user.click(menu, menu.actionGeometry(action).center())
        user.activate()


def test_a_graph_is_built_on_the_command_line_with_completion_and_history(user, tab):
    user.press("PgDown", "PgDown", ":")
    enter(user, "top want-01")
    user.type("w :ARG0 girl :benef")
    user.press("Tab")
    enter(user, "g")
    assert written(user) == "(w / want-01 :ARG0 (g / girl) :beneficiary g)"
    user.press("Up", "Up")
    assert tab.command_line.text() == "top want-01"
    user.press("Down", "Down")
    enter(user, "x :mod red")
    assert "no variable" in tab.command_line.refusal.message.text()
    user.press("Esc", "Ctrl+Z")
    assert written(user) == "(w / want-01)"


def test_selected_words_become_an_aligned_name_that_is_exported(user, tab, run):
    user.press("Space", "Shift+Space", "W", "Right", "Right", "Shift+Right", "A")
    user.type("ARG4 ci")
    user.press("Down", "Return")
    assert "“New York”" in texts(tab.canvas)
    assert {target.token for target in tab.words.lit} == {7, 8}
    run("export", "work.tagstudio", "-o", "out.amr")
    york = ' :ARG4 (c / city~e.6,7 :name (n / name :op1 "New"~e.6 :op2 "York"~e.7))))'
    assert (user.folder / "out.amr").read_text() == FILE.replace(WANT, WANT[:-2] + york)


def test_the_three_views_and_the_words_share_a_selection_and_follow_an_edit(user, tab):
    user.press("Shift+S")
    features, field = tab.drawings.features, tab.text.field
    user.click(features.viewport(), place(features, "b"))
    assert [target.key for target in tab.canvas.lit] == ["b"]
    assert [span.text for span in field.lit] == ["b", "boy"]
    assert tab.words.lit == {Target.of_token(2)}
    user.click_word(5, tab.words)
    assert [target.key for target in features.lit] == ["g"]
    QTest.mouseDClick(features.viewport(), LEFT, pos=place(features, "b"))
    enter(user, "lad")
    assert "lad" in texts(features) and "lad" in texts(tab.canvas) and "lad~e.1" in field.text
    user.press("G", "Ctrl+Home", "Right")
    assert user.desk.selection.key == "w"


def test_dragging_adds_a_reentrancy_and_moves_nothing(user, tab):
    before = {variable: place(tab.canvas, variable) for variable in "wbg"}
    drag(user, tab.canvas, before["g"], before["b"], "Add an edge")
    enter(user, "ARG0")
    assert written(user) == WANT[:-2] + " :ARG0 b))"
    assert {variable: place(tab.canvas, variable) for variable in "wbg"} == before
    drag(user, tab.canvas, place(tab.canvas, 2), before["w"], "Point this edge")
    assert written(user) == WANT[:-2] + " :ARG0 w))"
    drag(user, tab.canvas, before["b"], before["b"] + QPoint(0, 90))
    assert place(tab.canvas, "b").y() == pytest.approx(before["b"].y() + 90, abs=2)
    user.press("Shift+T")
    assert place(tab.canvas, "b").y() < before["b"].y() + 45


def test_keys_negate_fold_detach_and_delete(user, tab):
    user.press("Space", "Shift+Space", "-", "Z")
    assert "+1" in texts(tab.canvas) and ":polarity" not in texts(tab.canvas)
    user.press("Z")
    user.click(tab.canvas.viewport(), place(tab.canvas, 1))
    user.press("Shift+Del", "Return")
    assert "g is disconnected" in user.notice
    user.press("Q", "Del")
    assert written(user) == "(w / want-01~e.2 :ARG0 (b / boy~e.1))"
    user.window.commands["graph clear"].trigger()
    assert written(user) is None and "No graph yet" in tab.canvas.message
    user.press("Ctrl+Z")
    assert "boy" in texts(tab.canvas)


def test_typing_penman_completes_redraws_and_is_one_undo_step(user, tab):
    user.press("G", "Ctrl+End", "Left", "Return")
    user.type(":polar")
    user.press("Tab")
    for text, drawn in ((" -", "-"), (" :tiem (n / now)", "now")):
        user.type(text)
        user.wait(lambda drawn=drawn: drawn in texts(tab.canvas))
    field = tab.text.field
    assert field.text.endswith("\n   :polarity - :tiem (n / now))")
    (mistake,) = field.mistakes
    assert field.text[mistake.start : mistake.end] == ":tiem" and ":time" in mistake.message
    assert [field.text[span.start :][:2] for span in field.matched_brackets()] == ["(n", "))"]
    user.press("Esc", "Ctrl+Z")
    assert written(user) == WANT and "polarity" not in field.text


def test_text_is_kept_through_a_quick_move_and_a_broken_one_through_a_restart(user, tab):
    user.press("G", "Ctrl+End", "Left")
    user.type(" :polarity -")
    user.window.commands["next"].trigger()
    assert len(user.desk.project.view(1).sentence.graph.edges) == 3
    user.press("Ctrl+End", "Left", "Shift+Return")
    user.type(":mod (r / red)")
    user.relaunch()
    user.drop(user.folder / "work.tagstudio")
    tab = user.annotate.tabs.tab(View.GRAPH)
    assert tab.text.field.text == "(r / rain-01\n:mod (r / red))"
    assert tab.text.field.mistakes[0][:2] == (18, 26) and "rain-01" in texts(tab.canvas)
    user.click(tab.text.banner.buttons[0])
    assert tab.text.field.text == "(r / rain-01)"


def test_text_that_a_colleague_forestalls_stays_as_a_draft_and_export_says_so(user, tab, run):
    user.desk.is_held = True  # so that the news does not come before the text is stored
    with Project.open(user.desk.project.path) as other:
        other.set_status(other.view(1), ["graph"], "flagged")
    user.press("G", "Ctrl+End", "Left")
    user.type(" :polarity -")
    user.wait(lambda: "has changed" in user.notice)
    assert "has a draft" in run("export", "work.tagstudio", "-o", "out.amr").err
    user.click(tab.text.banner.buttons[0])
    assert len(user.desk.sentence.graph.edges) == 3


def test_frames_are_loaded_and_a_subgraph_is_copied_from_a_similar_sentence(user, tab, monkeypatch):
    assert "No frames are loaded" in tab.problems.lack.message.text()
    (user.folder / "frames.jsonl").write_text(FRAMES)
    monkeypatch.setattr(
        QFileDialog, "getOpenFileName", lambda *_: (user.folder / "frames.jsonl", "")
    )
    user.window.commands["graph frames"].trigger()
    user.wait(lambda: "Loaded 1 frame" in user.notice)
    assert [problem.variable for problem in tab.problems.found] == ["w"]
    user.press("PgDown", "PgDown", "N")
    enter(user, "want-01")
    user.wait(lambda: tab.adviser.examples)
    user.press("S", "Home", "Right", "End", "Return")
    assert written(user) == "(w / want-01 :ARG1 (g / go-02))"
    user.press("Esc", "A")
    first = tab.command_line.suggestions.topLevelItem(0)
    assert (first.text(0), first.text(1)) == (":ARG0", "traveller")
    user.press("Esc")
    user.wait(lambda: tab.words.lit == {Target.of_token(5)})  # guessed from its spelling


def test_another_authors_graph_is_overlaid_and_can_be_taken(user, tab):
    theirs = parse_graph("(x / want-01 :ARG0 (y / girl) :ARG1 (z / go-02 :ARG0 y))")
    user.desk.project.propose("other", [(user.desk.view, "graph", theirs)])
    user.desk.reload()
    user.press("O")
    user.wait(lambda: "Smatch" in tab.comparing.summary.text())
    assert {"boy → girl", "+ :ARG0"} <= set(texts(tab.canvas))
    user.press("Shift+O")
    assert user.desk.sentence.graph == theirs and "girl" in texts(tab.canvas)


@pytest.mark.slow
def test_one_key_drafts_a_graph_and_another_takes_an_alternative(user, tab):
    user.press("PgDown", "PgDown", "D")
    user.wait(lambda: written(user))
    assert user.desk.view.shown["graph"].kind == "proposed"
    user.press("Space")
    user.wait(lambda: tab.adviser.ranking.concepts)
    second = tab.choices.rows.topLevelItem(2).text(0).split()[1]
    user.press("2")
    assert user.desk.sentence.graph.instances[0].concept == second


def test_a_role_may_be_typed_with_the_colon_that_the_prompt_has(user, tab):
    user.press("PgDown", "Space", "A")
    enter(user, ":time now")
    assert written(user) == "(r / rain-01 :time (n / now))"


def test_a_small_graph_is_enlarged_and_stays_in_sight_as_it_grows(user, tab):
    picture = tab.drawings.picture
    user.press("PgDown", ":")
    assert picture.zoom > 1
    for concept in ("afternoon", "boulevard", "cloudburst"):
        enter(user, f"r :mod {concept}")
    assert all(picture.viewport().rect().contains(place(picture, each)) for each in "rabc")


def test_a_ranking_that_arrives_behind_another_tab_is_not_applied_to_another_graph(user, tab):
    user.press("Ctrl+3", "Down")
    user.desk.select(2)  # "boy" in the sentence that the Graph tab last showed

    tab.adviser.ranked.emit()

    assert tab.editor.variable is None


def test_an_empty_project_says_what_to_do_and_takes_no_text_that_it_cannot_keep(user):
    user.window.take(Project.open(user.folder / "empty.tagstudio", create=True))
    user.press("Ctrl+4")
    tab = user.annotate.tabs.tab(View.GRAPH)
    tab.text.setFocus()
    user.type("(r / rain-01)")
    assert "import" in tab.drawings.picture.message
    assert tab.text.field.text == ""
