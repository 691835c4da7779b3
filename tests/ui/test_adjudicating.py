"""Several annotators in the window, by real keys and clicks."""

import pytest

from tagstudio.formats import default_layout, read_record
from tagstudio.model.sentence import Sentence
from tagstudio.operations.exporting import Disagreement, export_project
from tagstudio.store import Project
from tagstudio.ui.annotators.assigning import AssignDialog
from tagstudio.ui.team.dialogs import NameDialog

HIGH = "(S (NP (PRP I)) (VP (VBD saw) (NP (NNS men)) (PP (IN with) (NP (NN hats)))))"
LOW = "(S (NP (PRP I)) (VP (VBD saw) (NP (NP (NNS men)) (PP (IN with) (NP (NNS hats))))))"
MIXED = HIGH.replace("(NN hats)", "(NNS hats)")
ARCS = (
    "1\tOwls\t_\tX\t_\t_\t{}\tdep\t_\t_\n"
    "2\thunt\t_\tX\t_\t_\t0\troot\t_\t_\n"
    "3\tmice\t_\tX\t_\t_\t2\t{}\t_\t_\n"
)
GRAPH = "# ::snt The boy goes\n(g / {} :ARG0 (b / {}))"


@pytest.fixture(autouse=True)
def lead(monkeypatch):
    monkeypatch.setenv("TAGSTUDIO_ANNOTATOR", "lead")


def dispute(user, format, texts, count=1):
    """Open a project in which each of Ada, Bo and Cy has given one of the texts."""
    user.open("in.txt", f"{texts[0]}\n\n" * count)
    for name, text in zip(("ada", "bo", "cy"), texts, strict=False):
        sentence = read_record(text, default_layout(format), "test", 1).sentence
        ((layer, value),) = sentence.layers.items()
        with Project.open(user.desk.project.path, annotator=name) as project:
            for view in list(project.views()):
                edited = project.edit(view, layer, value, "Correct").view
                if name == "ada":  # hers is what was imported, so the edit changes nothing
                    project.set_status(edited, [layer], "accepted")
    user.desk.reload()


def visit(user, name):
    user.window.bring_forward(name)
    return user.window.page(name)


def adjudicated(user, number=1):
    return [each for each in user.desk.project.view(number).analyses if each.kind == "adjudicated"]


def test_one_key_a_difference_makes_what_export_takes_and_one_undo_takes_back(user):
    dispute(user, "penn", (LOW, HIGH), count=2)
    agreement, out = visit(user, "Agreement"), user.folder / "out.mrg"
    user.wait(lambda: agreement.agreement)
    assert agreement.pairs.rows[0][:2] == ["ada and bo", 2]
    user.press("Return", "Right", "Return")
    tab = user.window.page("Adjudication")
    assert "1 difference is still undecided" in user.notice
    user.wait(lambda: tab.queue.entries)
    user.press("Left", "Return")
    assert user.desk.view.number == 2
    user.press("Shift+Right", "Return")
    export_project(user.desk.project, out)
    assert "".join(out.read_text().split()) == "".join((MIXED + HIGH).split())
    trees = {each.author: str(each.value.tree) for each in user.desk.view.analyses}
    assert (trees["ada"], trees["bo"]) == (LOW, HIGH)
    user.press("Ctrl+Z")
    assert adjudicated(user, 1) and not adjudicated(user, 2)
    with pytest.raises(Disagreement):
        export_project(user.desk.project, out)


def test_choices_survive_a_restart_and_can_be_taken_back(user):
    dispute(user, "penn", (LOW, HIGH))
    path = user.desk.project.path
    visit(user, "Adjudication")
    user.press("2", "2", "Backspace")
    user.relaunch()
    user.window.take(Project.open(path))
    tab = visit(user, "Adjudication")
    assert (tab.deciding.dispute.undecided, adjudicated(user)) == ([1], [])
    user.press("L")
    user.type("NN")
    user.press("Return", "Return")
    assert str(adjudicated(user)[0].value.tree) == HIGH


def test_the_result_can_be_edited_in_annotate_and_then_accepted_here(user):
    dispute(user, "penn", (LOW, HIGH))
    visit(user, "Adjudication")
    user.press("Right", "E")
    assert (user.window.workspaces.name, user.tree) == ("Annotate", MIXED)
    assert visit(user, "Adjudication").deciding.dispute.undecided == [1]
    user.press("Left", "Return")
    assert [(each.status, str(each.value.tree)) for each in adjudicated(user)] == [
        ("accepted", MIXED)
    ]


def test_arcs_come_from_three_annotators_and_from_a_drag(user):
    texts = ARCS.format(2, "obj"), ARCS.format(3, "obj"), ARCS.format(2, "obl")
    dispute(user, "conllu", texts)
    tab = visit(user, "Adjudication")
    user.press("Right", "N", "Right")
    assert tab.deciding.dispute.result.heads == (3, 0, 2)
    user.drag(1, 2, tab.panes.result.canvas)
    user.press("Return")
    result = adjudicated(user)[0].value
    assert (result.heads, result.labels) == ((2, 0, 2), ("dep", "root", "obl"))


def test_graphs_are_adjudicated_node_by_node(user):
    dispute(user, "penman", (GRAPH.format("go-01", "boy"), GRAPH.format("go-02", "girl")))
    tab = visit(user, "Adjudication")
    user.wait(lambda: tab.deciding.steps)
    user.press("Right", "Left", "Return")
    assert adjudicated(user)[0].value.concepts == {"g": "go-02", "b": "boy"}


def test_different_splits_are_settled_here(user):
    dispute(user, "penn", (LOW, HIGH))
    with Project.open(user.desk.project.path, annotator="ada") as project:
        halves = Sentence(("I", "saw", "men")), Sentence(("with", "hats"))
        project.recut([project.view(1)], halves, "Split")
    user.desk.reload()
    tab = visit(user, "Adjudication")
    assert tab.cuts.ways.rows == [("ada", 2, 5), ("bo", 1, 5)]
    user.press("Down", "Return")
    assert (user.desk.count, user.desk.view.dissenters, user.tree) == (1, (), HIGH)


def test_an_annotator_says_who_they_are_and_works_blind_on_their_own_sentences(user):
    dispute(user, "penn", (LOW, HIGH), count=4)
    progress = visit(user, "Progress")
    user.press("A")
    user.dialog(AssignDialog).overlap.setValue(0)
    user.press("Return")
    user.wait(lambda: progress.board and progress.board.paces[0].assigned.total() == 2)
    user.window.commands["annotator"].trigger()
    user.dialog(NameDialog)
    user.press("Ctrl+A")
    user.type("bo")
    user.press("Return")
    user.activate()
    user.press("Ctrl+Shift+M")
    user.wait(lambda: user.desk.view.number == 3)
    assert {each.author for each in user.desk.view.analyses} == {"", "bo"}
    assert "blind" in visit(user, "Adjudication").empty.message


def test_history_restores_the_chosen_version(user):
    dispute(user, "penn", (HIGH, LOW))
    user.press("Ctrl+9", "Ctrl+9")
    history = user.annotate.sidebar.panel("History")
    assert "Tag of “hats”: NN → NNS" in history.list.item(0).text()
    user.press("End", "Return")
    assert (user.tree, user.desk.view.shown["syntax"].author) == (HIGH, "lead")
