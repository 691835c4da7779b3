import pytest

from tagstudio.model.errors import EditRefused
from tagstudio.operations.importing import import_files
from tagstudio.store import HUMAN_KINDS, resources


def versions(project, name):
    with project._database.reading() as connection:
        return [row.text for row in resources.versions(connection, "rules", name)]


def test_a_resource_keeps_every_version_through_renaming_and_deleting(project, colleague):
    project.save_resource("rules", "draft", "a")
    project.save_resource("rules", "draft", "b")
    project.rename_resource("rules", "draft", "final")
    assert colleague.resource("rules", "final") == "b"
    assert colleague.resource_names("rules") == ["final"]

    project.delete_resource("rules", "final")

    assert project.resource_names("rules") == []
    assert versions(project, "final") == [None, "b", "b", "a"]  # renaming repeats a version
    assert project.next_undo() is None


def test_typing_shares_a_version_but_never_overwrites_a_saved_one(project):
    project.save_resource("rules", "mine", "loaded")
    for text in "a", "ab", "abc":
        project.save_resource("rules", "mine", text, typing=True)

    assert versions(project, "mine") == ["abc", "loaded"]


def test_renaming_refuses_a_name_in_use_but_takes_a_deleted_one(project):
    project.save_resources("frames", {"want": "w", "walk": "k", "go": "g"})
    with pytest.raises(EditRefused, match="taken"):
        project.rename_resource("frames", "want", "walk")
    project.delete_resource("frames", "walk")
    project.rename_resource("frames", "want", "walk")

    assert project.resource_names("frames", "wa") == ["walk"]
    assert project.resource("frames", "walk") == "w"


def test_a_deleted_layer_comes_back_by_undo_or_with_a_new_proposal(project, relabelled):
    view = project.view(1)
    bare = project.delete_layer(view, "syntax").view
    assert bare.sentence.syntax is None
    assert [each.number for each in project.stream("syntax", best=True)] == [2, 3]
    assert project.undo().view.sentence == view.sentence

    bare = project.redo().view
    project.propose("model", [(bare, "syntax", relabelled(view, "SQ"))])
    assert project.view(1).shown["syntax"].kind == "proposed"


def test_analyses_stream_by_author_kind_and_status(project, colleague, relabelled):
    project.edit(project.view(3), "syntax", relabelled(project.view(3), "SQ"), "Relabel")
    colleague.set_status(colleague.view(2), ["syntax"], "accepted")

    def found(**wanted):
        return [(each.number, each.analysis.author) for each in project.stream("syntax", **wanted)]

    assert found(kinds=HUMAN_KINDS) == [(2, "bo"), (3, "ada")]
    assert found(statuses=["accepted"]) == found(author="bo") == [(2, "bo")]
    assert found(best=True) == [(1, ""), (2, "bo"), (3, "ada")]
    assert next(project.stream("syntax", author="ada")).sentence.words == ("Gulls", "follow")


def test_a_typo_is_caught_until_it_is_added(project, colleague):
    unlisted = project.labels().check("categories", "NP-SJB-1")
    assert (unlisted.labels, unlisted.suggestion) == ((("functions", "SJB"),), "NP-SBJ-1")

    project.add_labels(unlisted.labels)

    assert colleague.labels().check("categories", "NP-SJB-1") is None


def test_a_treebank_with_its_own_tags_is_not_offered_penns(project, tmp_path):
    icelandic = tmp_path / "saga.psd"
    icelandic.write_text("( (IP-MAT (NP-SBJ (PRO-N Hann)) (VBDI kom)))\n")
    import_files(tmp_path / "saga.tagstudio", [icelandic])

    with type(project).open(tmp_path / "saga.tagstudio") as saga:
        assert set(saga.labels()["tags"]) == {"PRO-N", "VBDI"}
        assert saga.labels().complete("categories", "IP-m") == ["IP-MAT"]
    assert "VBD" in project.labels()["tags"]


def test_a_label_struck_out_stays_out_after_another_import(project, treebank):
    project.set_labels("tags", ["NNS", "V"])
    again = treebank.with_name("again.mrg")
    again.write_bytes(treebank.read_bytes() + b"\n")
    import_files(project.path, [again])

    assert project.labels()["tags"] == ("NNS", "V")
