"""Token and sentence edits in a project: undo, colleagues, and what is exported."""

import copy
import tempfile
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from tagstudio.formats import FORMATS, ReadOptions, read_document
from tagstudio.model.errors import EditRefused
from tagstudio.operations import correcting, recutting
from tagstudio.operations.converting import write_sentences
from tagstudio.operations.exporting import Disagreement, export_project
from tagstudio.operations.importing import import_files
from tagstudio.operations.sources import read_sentences
from tagstudio.store import Project, StaleWrite
from tagstudio.tag import default_rules

RULES = default_rules()
TREES = "".join(
    f"( (S (NP (NNS {noun}))  (VP (VBP {verb}))))\n\n"
    for noun, verb in [("Owls", "hunt"), ("Bells", "ring"), ("Gulls", "follow")]
)
places = st.integers(0, 5)


def words_of(project):
    return [list(view.bare.words) for view in project.views() if not view.is_absent]


def exported(project, **choices):
    with tempfile.TemporaryDirectory() as folder:
        export_project(project, out := Path(folder, "out"), **choices)
        return out.read_bytes()


class Cutting(RuleBasedStateMachine):
    """Ada cuts the text about. Bo has accepted all of it before, and must see no change."""

    has_colleague = False

    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        file = Path(self.folder.name) / "birds.mrg"
        file.write_text(TREES)
        import_files(file.with_suffix(".tagstudio"), [file])
        self.ada = Project.open(file.with_suffix(".tagstudio"), annotator="ada")
        self.bo = Project.open(self.ada.path, annotator="bo")
        for view in list(self.bo.views()) if self.has_colleague else ():
            self.bo.set_status(view, ["syntax"], "accepted")
        self.model = words_of(self.ada)
        self.past, self.future = [], []

    def teardown(self):
        while self.ada.undo():
            pass
        assert exported(self.ada, author="bo" if self.has_colleague else None) == TREES.encode()
        self.ada.close()
        self.bo.close()
        self.folder.cleanup()

    def begin(self, place):
        """Return a sentence's index and view, and remember the state for undo."""
        self.past.append(copy.deepcopy(self.model))
        self.future.clear()
        index = place % len(self.model)
        return index, [view for view in self.ada.views() if not view.is_absent][index]

    @rule(place=places, forms=st.sampled_from([["x", "y"], ["z", "z", "."]]))
    def split_token(self, place, forms):
        index, view = self.begin(place)
        recutting.edit_token(self.ada, view, 1, forms, RULES)
        self.model[index][:1] = forms

    @rule(place=places)
    def split(self, place):
        if len(words := self.model[place % len(self.model)]) > 1:
            index, view = self.begin(place)
            recutting.split_sentence(self.ada, view, 2, RULES)
            self.model[index : index + 1] = words[:1], words[1:]

    @rule(place=places)
    def join(self, place):
        if place % len(self.model) < len(self.model) - 1:
            index, view = self.begin(place)
            recutting.join_with_next(self.ada, view, RULES)
            self.model[index] += self.model.pop(index + 1)

    @rule(place=places)
    def delete(self, place):
        if len(self.model) > 1:
            index, view = self.begin(place)
            recutting.delete_sentence(self.ada, view)
            del self.model[index]

    @rule(place=places, before=st.booleans())
    def add(self, place, before):
        if not self.has_colleague:
            index, view = self.begin(place)
            recutting.insert_sentence(self.ada, view, "Rain falls", before)
            self.model.insert(index + (not before), ["Rain", "falls"])

    @rule(back=st.booleans())
    def travel(self, back):
        source, target = (self.past, self.future) if back else (self.future, self.past)
        assert bool(self.ada.undo() if back else self.ada.redo()) == bool(source)
        if source:
            target.append(self.model)
            self.model = source.pop()

    @invariant()
    def agrees(self):
        assert words_of(self.ada) == self.model
        views = list(self.ada.views())
        assert [view.number for view in views] == list(range(1, self.ada.count() + 1))
        assert all(v.sentence.syntax.tree.words == v.bare.words for v in views if v.shown)
        if self.has_colleague:
            assert exported(self.ada, author="bo") == TREES.encode()
        else:
            assert len(views) == len(self.model)


class CuttingBesideBo(Cutting):
    has_colleague = True


TestAlone, TestBesideBo = Cutting.TestCase, CuttingBesideBo.TestCase
TestAlone.settings = TestBesideBo.settings = settings(max_examples=8, stateful_step_count=14)

EDITS = {
    "token": lambda project, view: recutting.edit_token(project, view, 1, ["Old", "bells"], RULES),
    "split": lambda project, view: recutting.split_sentence(project, view, 2, RULES),
    "join": lambda project, view: recutting.join_with_next(project, view, RULES),
    "delete": recutting.delete_sentence,
}


@pytest.mark.parametrize("edit", EDITS)
@pytest.mark.parametrize("format", FORMATS)
def test_an_export_changes_only_the_records_affected(format, edit, tmp_path, treebank):
    file, options = tmp_path / "in", ReadOptions(format, lines=True)
    write_sentences([*read_sentences(treebank), next(read_sentences(treebank))], file, format)
    file.write_bytes(file.read_bytes().replace(b"\n", b"\r\n"))
    first, *_, last = read_document(file, options).records
    import_files(tmp_path / "work.tagstudio", [file], options)

    with Project.open(tmp_path / "work.tagstudio") as project:
        EDITS[edit](project, project.view(2))
        text = exported(project, format=format).decode()
        (tmp_path / "out").write_bytes(text.encode())
        again = read_document(tmp_path / "out", options).records

        assert [list(record.sentence.words) for record in again] == words_of(project)
        assert text.startswith(first.before + first.source)
        assert text.endswith(last.before + last.source + last.after)
        assert "\n" not in text.replace("\r\n", "")
        project.undo()
        assert exported(project, format=format) == file.read_bytes()


def test_a_deleted_sentence_hands_on_the_start_of_its_document(tmp_path):
    row = "1\t{}\t_\t_\t_\t_\t0\troot\t_\t_\n\n"
    file = tmp_path / "two.conllu"
    file.write_text(
        f"# newdoc id = d\n# sent_id = a\n{row.format('Go')}# sent_id = b\n{row.format('Stay')}"
    )
    import_files(tmp_path / "work.tagstudio", [file])

    with Project.open(tmp_path / "work.tagstudio") as project:
        recutting.delete_sentence(project, project.view(1))
        recutting.insert_sentence(project, project.view(1), "Run", before=False)

        assert exported(project).decode() == (
            f"# newdoc id = d\n# sent_id = b\n{row.format('Stay')}"
            "# sent_id = b-2\n# text = Run\n1\tRun" + "\t_" * 8 + "\n\n"
        )


def test_a_colleague_goes_on_with_the_sentence_that_was_split(project, colleague, relabelled):
    colleague.set_status(colleague.view(1), ["syntax"], "flagged")
    recutting.split_sentence(project, project.view(1), 2, RULES)

    colleague.edit(colleague.view(1), "syntax", relabelled(colleague.view(1), "SQ"), "Relabel")
    recutting.edit_token(colleague, colleague.view(1), 1, ["Hawks"], RULES)

    assert words_of(project)[:2] == [["Owls"], ["hunt"]]
    assert words_of(colleague)[:2] == [["Hawks", "hunt"], ["Bells", "ring"]]
    with pytest.raises(Disagreement, match="ada, bo"):
        exported(project)
    assert exported(project, author="bo").startswith(b"( (SQ (NP (NNS Hawks))")
    assert exported(project, author="ada").startswith(b"( (NP (NNS Owls)))\n")


def test_a_split_is_not_undone_under_a_colleagues_later_work(project, colleague):
    recutting.split_sentence(project, project.view(1), 2, RULES)
    colleague.set_status(colleague.view(2), ["syntax"], "accepted")

    with pytest.raises(StaleWrite, match="someone else"):
        project.undo()


def test_an_imported_tree_is_still_repaired_minimally_after_a_token_edit(project):
    view = recutting.edit_token(project, project.view(1), 1, ["Hawks"], RULES).view

    assert not correcting.is_guess(view)


def test_a_proposal_for_the_old_tokens_is_dropped(project, relabelled):
    old = project.view(1)
    recutting.merge_tokens(project, old, 1, 2, RULES)

    assert project.propose("model", [(old, "syntax", relabelled(old, "SQ"))]) == 0


def test_comments_follow_a_join_and_are_found_by_the_filter(project):
    project.comment(project.view(2), None, "Ask Bo about THIS")
    project.set_status(project.view(3), ["syntax"], "flagged")
    recutting.join_with_next(project, project.view(1), RULES)

    assert project.matches("about this") == project.matches("has:comment") == [1]
    assert project.matches("is:flagged gull") == [2]
    assert [row.comment for row in project.rows(0, 2)] == ["Ask Bo about THIS", None]
    with pytest.raises(EditRefused, match="last sentence"):
        recutting.join_with_next(project, project.view(2), RULES)


def test_undo_after_an_import_takes_back_the_import(project, treebank, relabelled):
    project.edit(project.view(1), "syntax", relabelled(project.view(1), "SQ"), "Relabel")
    import_files(project.path, [treebank], annotator="ada")

    assert project.undo().description == "Import birds.mrg (2)"
    assert (project.count(), project.next_undo()) == (3, "Relabel")
    project.redo()
    assert project.count() == 6
