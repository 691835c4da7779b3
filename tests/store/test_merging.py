"""Copies that are sent out, worked on and merged back."""

import shutil
import tempfile
from contextlib import ExitStack, suppress
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from tagstudio.formats import ReadOptions
from tagstudio.model.errors import EditRefused
from tagstudio.model.graph import Graph, Instance
from tagstudio.operations import recutting
from tagstudio.operations.exporting import export_project
from tagstudio.operations.importing import import_files
from tagstudio.store import Project, StaleWrite, StoreError
from tagstudio.tag import default_rules

RULES = default_rules()


def annotate(project, number, concept):
    project.edit(project.view(number), "graph", Graph((Instance("x", concept),)), concept)


def concepts(project, number):
    graphs = [each for each in project.view(number).analyses if each.layer == "graph"]
    return {each.author: each.value.instances[0].concept for each in graphs}


def texts(project, name):
    views = project.seen_by(name).views()
    return [" ".join(view.bare.words) for view in views if not view.is_absent]


@pytest.fixture
def send(project, tmp_path):
    with ExitStack() as stack:

        def send(name):
            path = tmp_path / f"{name}-{len(list(tmp_path.iterdir()))}.tagstudio"
            project.copy_to(path, name)
            return stack.enter_context(Project.open(path))

        yield send


def test_everything_done_in_a_copy_comes_back_beside_our_own(project, send, treebank, tmp_path):
    copy = send("bo")
    annotate(project, 1, "ours")
    project.add_labels([("categories", "OURS")])
    project.rename_document(project.documents()[0], "Birds")
    annotate(copy, 1, "theirs")
    copy.set_status(copy.view(2), ["syntax"], "flagged")
    copy.comment(copy.view(2), "syntax", "Odd")
    copy.assign({"cy": [copy.view(3).id]}, blind=True)
    copy.add_labels([("categories", "THEIRS")])
    copy.save_resource("rules", "Theirs", "text")
    copy.propose("model", [(copy.view(3), "graph", Graph((Instance("x", "guess"),)))])
    recutting.insert_sentence(copy, copy.view(3), "Rain falls", before=False)
    import_files(copy.path, [treebank])

    merged = project.merge(copy)

    assert (merged.analyses, merged.documents, merged.comments) == ({"bo": 2}, 1, 1)
    assert concepts(project, 1) == {"ada": "ours", "bo": "theirs"}
    assert (project.view(2).status, concepts(project, 3)) == ("flagged", {"model": "guess"})
    assert [(each.layer, each.text) for each in project.comments(project.view(2))] == [
        ("syntax", "Odd")
    ]
    assert (len(project.assignments("cy")), project.blind_annotators()) == (1, ["cy"])
    assert {"OURS", "THEIRS"} <= set(project.labels()["categories"])
    assert project.resource("rules", "Theirs") == "text"
    assert [(each.name, each.size) for each in project.documents()] == [
        ("Birds", 4),
        ("birds.mrg (2)", 3),
    ]
    assert "theirs" in [each.description for each in project.history(project.view(1))]
    export_project(project, tmp_path / "out.mrg", documents=project.documents()[1:])
    assert (tmp_path / "out.mrg").read_bytes() == treebank.read_bytes()
    mark = project.news(None).mark
    assert not project.merge(copy).analyses and project.news(mark).mark == mark


def test_work_goes_on_in_a_copy_after_a_merge_without_conflict(project, send):
    copy = send("bo")
    for concept in "one", "two":
        annotate(copy, 1, concept)
        assert project.merge(copy).diverged == ()
        assert concepts(project, 1) == {"bo": concept}
    copy.undo(), copy.undo()
    project.merge(copy)
    assert concepts(project, 1) == {}


def test_one_annotators_work_that_went_two_ways_is_a_dispute(project, send):
    laptop = send("ada")
    annotate(laptop, 1, "first")
    annotate(project, 1, "second")

    assert project.merge(laptop).diverged == (1,)
    assert concepts(project, 1) == {"ada": "second", "ada (earlier)": "first"}
    assert project.disputed(project.documents(), ["graph"]) == [project.view(1).id]
    annotate(laptop, 1, "third")
    project.merge(laptop)
    assert concepts(project, 1) == {"ada": "third", "ada (earlier)": "second"}
    with pytest.raises(StaleWrite):
        project.undo()


def test_different_splits_are_a_conflict_until_one_is_chosen(project, send):
    bo, cy = send("bo"), send("cy")
    recutting.split_sentence(bo, bo.view(1), 2, RULES)
    recutting.join_with_next(cy, cy.view(1), RULES)

    assert project.merge(bo).recut == ()
    assert project.merge(cy).recut == (1, 2, 3)
    assert (texts(project, "bo"), texts(project, "cy")) == (texts(bo, "bo"), texts(cy, "cy"))
    project.settle_cut(project.view(1), "bo")
    assert project.merge(cy).recut == project.merge(bo).recut == ()
    assert texts(project, "cy") == texts(bo, "bo")


def test_the_same_split_in_two_copies_is_no_conflict(project, send):
    copies = send("bo"), send("cy")
    for copy in copies:
        recutting.split_sentence(copy, copy.view(1), 2, RULES)

    assert [project.merge(copy).recut for copy in copies] == [(), ()]
    assert {each.author for each in project.view(2).analyses} == {"bo", "cy"}


def test_a_rule_set_changed_in_both_is_kept_twice_and_a_renaming_comes_back(project, send):
    project.save_resources("rules", {"Mine": "old", "Draft": "draft"})
    copy = send("bo")
    copy.save_resource("rules", "Mine", "bo's")
    copy.rename_resource("rules", "Draft", "Final")
    project.save_resource("rules", "Mine", "ada's")

    assert len(project.merge(copy).notes) == 1 and not project.merge(copy).notes
    kept = {name: project.resource("rules", name) for name in project.resource_names("rules")}
    assert kept == {"Final": "draft", "Mine": "ada's", "Mine (bo)": "bo's"}


def test_a_merge_deletes_no_document_and_brings_back_one_with_new_work(project, send):
    bo, cy = send("bo"), send("cy")
    bo.delete_document(bo.documents()[0])
    annotate(cy, 1, "work")

    assert "is kept here" in project.merge(bo).notes[0]
    project.delete_document(project.documents()[0])
    assert "is back" in project.merge(cy).notes[0]
    assert concepts(project, 1) == {"cy": "work"}


def test_strangers_are_not_merged_and_a_copy_replaces_nothing(project, file_project):
    with pytest.raises(StoreError, match="is not a copy of"):
        project.merge(file_project)
    with pytest.raises(StoreError, match="already a project"):
        file_project.copy_to(project.path)


def test_the_commands_send_a_blind_copy_and_merge_it(run, project):
    annotate(project, 1, "ours")
    assert run("copy", project.path, "bo.tagstudio", "--for", "Bo", "--blind").status == 0
    with Project.open(Path("bo.tagstudio")) as copy:
        assert concepts(copy, 1) == {}
        annotate(copy, 1, "theirs")

    assert run("merge", project.path, "bo.tagstudio", "missing.tagstudio").status == 1
    assert concepts(project, 1) == {"ada": "ours"}
    assert run("merge", project.path, "bo.tagstudio").err == "Merged bo: 1 analysis by Bo.\n"
    assert run("copy", project.path, "bo.tagstudio").status == 1


def test_a_blind_copy_holds_no_byte_of_others_work_until_blindness_ends(project, tmp_path):
    def secrets():
        return path.read_bytes().count(b"secret")

    annotate(project, 1, "secret-old")
    annotate(project, 1, "secret")
    annotate(project, 2, "secret-undone")
    project.undo()
    project.comment(project.view(1), "graph", "secret hint")
    project.set_setting(project.draft_prefix("graph") + "1", "secret draft")
    with Project.open(project.path, annotator="bo") as bo:
        bo.comment(bo.view(1), "graph", "a question")
        annotate(bo, 3, "early")
    project.copy_to(path := tmp_path / "bo.tagstudio", "bo", blind=True)
    assert secrets() == 0

    with Project.open(path) as copy:
        assert concepts(copy, 3) == {"bo": "early"}
        annotate(copy, 1, "theirs")
        assert project.merge(copy).analyses == {"bo": 1}
        assert concepts(project, 1) == {"ada": "secret", "bo": "theirs"}
        assert len(project.comments(project.view(1))) == 2
        project.assign({"bo": [project.view(2).id]})
        merged = copy.merge(project)
        assert (merged.analyses, merged.assignments) == ({}, 1)
    assert secrets() == 0

    project.set_blind("bo", False)
    with Project.open(path) as copy:
        assert copy.merge(project).analyses == {"ada": 1}
        assert concepts(copy, 1) == concepts(project, 1)
        assert [c.text for c in copy.comments(copy.view(1))] == ["secret hint", "a question"]
        assert len(copy.versions(copy.view(1))) == len(project.versions(project.view(1)))


def test_a_blind_copy_keeps_what_somebody_else_did_only_in_it(project, send):
    annotate(project, 1, "ours")
    project.set_blind("bo", True)
    copy = send("bo")
    with Project.open(copy.path, annotator="cy") as guest:
        annotate(guest, 1, "guest")
        guest.comment(guest.view(1), "graph", "visiting")
    copy.merge(project)
    project.merge(copy)
    assert concepts(project, 1) == {"ada": "ours", "cy": "guest"}
    assert len(project.comments(project.view(1))) == 1


ACTIONS = {
    "annotate": lambda p, v, word: annotate(p, v.number, word),
    "accept": lambda p, v, word: p.set_status(v, ["graph"], "accepted"),
    "comment": lambda p, v, word: p.comment(v, "graph", word),
    "respell": lambda p, v, word: recutting.edit_token(p, v, 1, [word], RULES),
    "split": lambda p, v, word: recutting.split_sentence(p, v, 2, RULES),
    "join": lambda p, v, word: recutting.join_with_next(p, v, RULES),
    "insert": lambda p, v, word: recutting.insert_sentence(p, v, word, False),
    "delete": lambda p, v, word: recutting.delete_sentence(p, v),
    "undo": lambda p, v, word: p.undo(),
}
steps = st.lists(
    st.tuples(
        st.integers(0, 2),
        st.sampled_from(["annotate"] * 3 + [*ACTIONS, "merge"]),
        st.integers(0, 3),
    ),
    min_size=4,
    max_size=14,
)


def work(project, names):
    """Each person's analyses, with the words that they see them on."""
    return {
        (name.partition(" (")[0], view.bare.words, each.encoded)
        for name in names
        for view in project.seen_by(name).views()
        for each in view.analyses
        if each.author == name
    }


def assert_sound(project):
    views = list(project.views())
    assert [view.number for view in views] == list(range(1, project.count() + 1))
    assert len({view.id for view in views}) == len(views)


@pytest.fixture(scope="module")
def start(tmp_path_factory):
    file = tmp_path_factory.mktemp("start") / "words.txt"
    file.write_text("a b c\nd e\nf g\n")
    import_files(file.with_suffix(".tagstudio"), [file], ReadOptions(lines=True))
    with Project.open(file.with_suffix(".tagstudio"), annotator="ada") as project:
        annotate(project, 2, "shared")
    return project.path


@pytest.mark.parametrize("examples", [5, pytest.param(30, marks=pytest.mark.slow)])
def test_merging_in_any_order_and_again_keeps_everybodys_work(start, examples):
    @settings(max_examples=examples)
    @example([(0, "delete", 0), (1, "annotate", 0), (0, "delete", 0)], ("ada", "bo", "bo"))
    @given(steps, st.sampled_from([("bo", "cy", "di"), ("ada", "bo", "bo")]))
    def check(steps, names):
        with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:

            def copy(source, number, name):
                path = shutil.copy(source, Path(folder, f"{number}.tagstudio"))
                return stack.enter_context(Project.open(path, annotator=name))

            copies = [copy(start, number, name) for number, name in enumerate(names)]
            lead = copy(start, "lead", "lead")
            for time, (who, action, place) in enumerate(steps):
                views = [view for view in copies[who].views() if not view.is_absent]
                if action == "merge":
                    lead.merge(copies[who])
                elif views:
                    with suppress(EditRefused):
                        ACTIONS[action](copies[who], views[place % len(views)], f"w{time}")
            other = copy(lead.path, "other", "lead")
            for each in copies:
                lead.merge(each)
            for each in reversed(copies):
                other.merge(each)

            outcome = work(lead, lead.annotators())
            assert outcome == work(other, other.annotators())
            own = set().union(*(work(each, [each.annotator]) for each in copies))
            assert {each for each in own if "shared" not in each[2]} <= outcome
            for each in copies:
                if names.count(each.annotator) == 1 and work(each, [each.annotator]):
                    assert len(work(lead, [each.annotator])) <= len(work(each, [each.annotator]))
            assert not lead.merge(copies[0]).analyses
            copies[1].merge(lead)
            assert work(copies[1], copies[1].annotators()) == outcome
            for each in lead, other, copies[1]:
                assert_sound(each)

    check()


@pytest.mark.parametrize("examples", [3, pytest.param(12, marks=pytest.mark.slow)])
def test_a_blind_copy_merges_both_ways_without_losing_work(start, examples):
    def act(people, steps):
        for time, (who, action, place) in enumerate(steps):
            project = people[who % 2]
            views = [view for view in project.views() if not view.is_absent]
            if views and action != "merge":
                with suppress(EditRefused):
                    ACTIONS[action](project, views[place % len(views)], f"w{time}")

    @settings(max_examples=examples)
    @given(steps, steps)
    def check(before, after):
        with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
            path, sent = (
                shutil.copy(start, Path(folder, "a.tagstudio")),
                Path(folder, "b.tagstudio"),
            )
            ada, bo = (stack.enter_context(Project.open(path, annotator=n)) for n in ("ada", "bo"))
            act([ada, bo], before)
            ada.copy_to(sent, "bo", blind=True)
            copy = stack.enter_context(Project.open(sent))
            act([ada, copy], after)
            expected = work(ada, ["ada"]) | work(copy, ["bo"])
            for _ in range(2):
                ada.merge(copy)
                assert work(ada, ada.annotators()) == expected
                copy.merge(ada)
                assert work(copy, copy.annotators()) == work(ada, ["bo"])
                assert_sound(copy)

    check()
