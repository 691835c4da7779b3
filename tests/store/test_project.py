import uuid
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from sqlalchemy import event

from tagstudio.formats import ReadOptions
from tagstudio.formats.penman import parse_graph
from tagstudio.model.errors import EditRefused, TagStudioError
from tagstudio.model.sentence import Sentence
from tagstudio.operations.importing import import_files
from tagstudio.store import Project, StaleWrite

HUNT = parse_graph("(h / hunt-01 :ARG0 (o / owl))")


def label(view):
    return view.sentence.syntax.tree.children[0].label


def add_lines(project, name, *lines):
    with TemporaryDirectory() as folder:
        file = Path(folder, name)
        file.write_text("\n".join(lines), encoding="utf-8")
        import_files(project.path, [file], ReadOptions(lines=True))


def test_an_edit_is_the_annotators_copy_and_leaves_the_import_alone(project, relabelled):
    view = project.view(1)

    after = project.edit(view, "syntax", relabelled(view, "SQ"), "Relabel").view

    shown = after.shown["syntax"]
    assert (shown.kind, shown.author, shown.status) == ("annotated", "ada", "in progress")
    assert view.shown["syntax"] in after.analyses
    assert uuid.UUID(shown.id).version == 7


def test_undo_and_redo_survive_a_restart_and_show_their_sentence(project, relabelled):
    project.edit(project.view(2), "syntax", relabelled(project.view(2), "SQ"), "Relabel")
    project.close()

    with Project.open(project.path, annotator="ada") as again:
        assert (again.next_undo(), again.next_redo()) == ("Relabel", None)
        change = again.undo()
        assert (change.description, change.view.number, label(change.view)) == ("Relabel", 2, "S")
    with Project.open(project.path, annotator="ada") as again:
        assert (again.undo(), again.next_redo()) == (None, "Relabel")
        view = again.redo().view
        assert label(view) == "SQ"
        assert [entry.action for entry in again.history(view)] == ["load", "edit", "undo", "redo"]


def test_one_undo_takes_back_a_correction_and_its_late_repair(project, relabelled):
    corrected = project.edit(project.view(1), "syntax", relabelled(project.view(1), "X"), "Pin")
    project.set_status(project.view(2), ["syntax"], "accepted")
    view = corrected.view
    project.edit(view, "syntax", relabelled(view, "SQ"), "Repair", join=True)

    assert project.undo().description == "Accept syntax"
    assert project.undo().view.shown["syntax"].kind == "imported"
    assert label(project.redo().view) == "SQ"


def test_a_repair_is_refused_once_its_correction_is_undone(project, relabelled):
    view = project.edit(project.view(1), "syntax", relabelled(project.view(1), "X"), "Pin").view
    project.undo()

    with pytest.raises(StaleWrite):
        project.edit(view, "syntax", relabelled(view, "SQ"), "Repair", join=True)

    assert project.next_redo() == "Pin"


def test_a_write_from_a_stale_window_is_refused(project, relabelled):
    stale = project.view(1)
    with Project.open(project.path, annotator="ada") as second_window:
        second_window.edit(stale, "syntax", relabelled(stale, "SQ"), "Relabel")

    with pytest.raises(StaleWrite, match="Sentence 1 has changed"):
        project.edit(stale, "syntax", relabelled(stale, "FRAG"), "Relabel")

    assert label(project.view(1)) == "SQ"
    assert project.edit(stale, "graph", HUNT, "Draw").view.sentence.graph == HUNT


def test_an_edit_stands_though_a_proposal_has_just_arrived(project):
    ring = parse_graph("(r / ring-01)")
    bare = project.view(1)
    project.propose("one", [(bare, "graph", ring)])

    edited = project.edit(bare, "graph", HUNT, "Draw").view
    assert edited.sentence.graph == HUNT

    project.undo()
    with pytest.raises(StaleWrite):  # as for a repair of the edit that was undone
        project.edit(edited, "graph", ring, "Repair")


def test_undo_reverses_only_your_own_work(project, colleague, relabelled):
    project.edit(project.view(1), "syntax", relabelled(project.view(1), "SQ"), "Ada's")
    colleague.edit(colleague.view(1), "syntax", relabelled(project.view(1), "X"), "Bo's")
    assert (label(project.view(1)), label(colleague.view(1))) == ("SQ", "X")

    assert project.undo().description == "Ada's"

    assert label(colleague.view(1)) == "X"


def test_an_undo_that_would_hide_a_colleagues_work_is_refused(project, colleague):
    project.set_status(project.view(1), ["syntax"], "flagged")
    typed = project.add_sentence(Sentence(("Owls", "hunt"))).view
    colleague.edit(colleague.view(typed.id), "graph", HUNT, "Draw")

    with pytest.raises(StaleWrite, match="someone else"):
        project.undo()

    assert project.view(4).sentence.graph == HUNT
    assert project.undo().description == "Flag syntax"


def test_accepting_covers_only_the_layers_named(project):
    project.propose("amr", [(project.view(1), "graph", HUNT)])

    view = project.set_status(project.view(1), ["syntax", "dependencies"], "accepted").view

    assert {layer: each.status for layer, each in view.shown.items()} == {
        "syntax": "accepted",
        "graph": "new",
    }
    with pytest.raises(EditRefused, match="no analysis"):
        project.set_status(view, ["dependencies"], "accepted")


def test_proposals_never_touch_a_persons_work_even_under_their_name(project, relabelled):
    view = project.edit(project.view(1), "syntax", relabelled(project.view(1), "SQ"), "Mine").view

    project.propose("ada", [(view, "syntax", relabelled(view, "X"))])

    assert label(project.view(1)) == "SQ"
    assert label(project.undo().view) == "S"


def test_the_newest_proposal_is_shown(project):
    view, ring = project.view(1), parse_graph("(r / ring-01)")
    project.propose("one", [(view, "graph", ring)])
    project.propose("two", [(view, "graph", ring)])
    project.propose("one", [(view, "graph", HUNT)])

    assert project.view(1).sentence.graph == HUNT
    assert project.lacking("graph") == [project.view(2).id, project.view(3).id]
    assert project.next_undo() is None


def test_a_proposal_for_a_sentence_that_is_gone_is_dropped(project):
    typed = project.add_sentence(Sentence(("Owls", "hunt"))).view
    project.undo()

    assert project.propose("amr", [(typed, "graph", HUNT)]) == 0


def test_looking_changes_nothing(file_project):
    project = file_project
    before = project.path.read_bytes()

    view = project.view(1)
    project.matches("owls"), project.history(view), project.lacking("graph")
    project.edit(view, "syntax", view.sentence.syntax, "Nothing")
    assert project.path.read_bytes() == before

    project.set_setting("sentence", view.id)
    assert (project.setting("sentence"), project.unexported()) == (view.id, 0)
    assert project.next_undo() is None


def test_rows_run_across_documents_and_filter_by_plain_text(project):
    add_lines(project, "more.txt", "ÉTÉ is 100% over.", "Owls sleep.", "Bring 100 owls.")

    assert [(row.number, row.layers) for row in project.rows(2, 2)] == [(3, ("syntax",)), (4, ())]
    assert [row.number for row in project.rows_of(project.matches("OWLS")[1:])] == [5, 6]
    assert [len(project.matches(text)) for text in ("", "été", "100%", "_", "'")] == [6, 1, 1, 0, 0]
    assert project.view(5).offsets == ((0, 4), (5, 10), (10, 11))
    assert project.view(1).offsets == ((0, 4), (5, 9))
    for number in (0, 7):
        with pytest.raises(TagStudioError, match="it has 6"):
            project.view(number)


def test_paging_and_editing_take_the_same_steps_however_large_the_project(file_project):
    project, steps = file_project, []

    @event.listens_for(project._database._engine, "checkout")
    def count_steps(connection, *_):
        connection.set_progress_handler(lambda: steps.append(1), 10)

    def work(number):
        steps.clear()
        project.rows(number, 20)
        project.edit(project.view(number), "graph", HUNT, "Draw")
        project.undo(), project.unexported(), project.next_undo()
        return len(steps)

    add_lines(project, "small.txt", *["Owls hunt."] * 50)
    small = work(10)
    add_lines(project, "large.txt", *["Owls hunt."] * 2000)

    assert work(2000) < 1.5 * small


def test_renaming_moving_and_deleting_documents_can_be_undone(project):
    add_lines(project, "more.txt", "Tides turn.")
    project.edit(project.view(1), "graph", HUNT, "Draw")

    def names():
        return [document.name for document in project.documents()]

    project.rename_document(project.documents()[0], "Birds")
    project.move_document(project.documents()[1], 0)
    assert (names(), project.view(2).sentence.graph) == (["more.txt", "Birds"], HUNT)
    project.delete_document(project.documents()[1])
    assert (names(), project.count(), project.unexported()) == (["more.txt"], 1, 0)

    assert all(project.undo().structural for _ in range(3))
    assert (names(), project.view(1).sentence.graph) == (["birds.mrg", "more.txt"], HUNT)


def test_comments_belong_to_an_analysis_and_can_be_undone(project, colleague):
    project.comment(project.view(1), "syntax", "<b>Is this a question?</b>")

    (comment,) = colleague.comments(colleague.view(1))
    assert (comment.author, comment.text) == ("ada", "<b>Is this a question?</b>")
    assert project.comments(project.undo().view) == []
