import gzip
import json
import os
from dataclasses import replace

import pytest

from tagstudio import tag
from tagstudio.formats import ReadOptions
from tagstudio.formats.penman import parse_graph
from tagstudio.formats.penn import parse_tree
from tagstudio.model.dependencies import Dependencies
from tagstudio.model.errors import Cancelled, TagStudioError
from tagstudio.model.sentence import Sentence
from tagstudio.model.syntax import Syntax
from tagstudio.operations.exporting import Disagreement, export_project, write_sentences
from tagstudio.operations.importing import import_files
from tagstudio.operations.projects import open_path
from tagstudio.operations.sources import read_sentences
from tagstudio.store import Project

OWLS = Syntax(parse_tree("( (S (NP (NNS Owls)) (VP (VBP hunt))))"))


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out.txt"


@pytest.fixture
def holding(tmp_path):
    """Return a project that holds these files."""
    projects = []

    def make(*files, **options):
        path = tmp_path / f"{len(projects)}.tagstudio"
        import_files(path, files, ReadOptions(**options))
        projects.append(Project.open(path))
        return projects[-1]

    yield make
    for project in projects:
        project.close()


def labels(path):
    return [sentence.syntax.tree.children[0].label for sentence in read_sentences(path)]


def with_row(view, index, **columns):
    rows = list(view.sentence.dependencies.rows)
    rows[index] = replace(rows[index], **columns)
    return Dependencies(tuple(rows))


def test_an_edit_changes_its_own_record_only(project, treebank, relabelled, out):
    project.set_status(project.view(1), ["syntax"], "accepted")
    project.edit(project.view(2), "syntax", relabelled(project.view(2), "SQ"), "Relabel")

    summary = export_project(project, out)

    assert out.read_text() == treebank.read_text().replace("(S (NP (NNS B", "(SQ (NP (NNS B")
    assert summary.kinds == {"annotated": 2, "imported": 1}
    assert summary.statuses == {"accepted": 1, "in progress": 1, "new": 1}


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("bom_crlf_no_final_newline.conllu", "utf-8"), ("utf16_from_spreadsheet.conllu", "utf-16-le")],
)
def test_an_edited_file_keeps_its_encoding_and_line_endings(holding, inputs, out, name, encoding):
    project = holding(inputs / name)
    project.edit(project.view(2), "dependencies", with_row(project.view(2), 0, lemma="é"), "Lemma")

    export_project(project, out)

    before, after = (path.read_bytes().decode(encoding) for path in (inputs / name, out))
    assert after.count("\té\t") == 1
    lemma = project.undo().view.sentence.dependencies.rows[0].lemma
    assert after.replace("\té\t", f"\t{lemma}\t") == before


def test_the_count_of_unexported_edits_follows_exports_and_undo(project, relabelled, out):
    for number in (1, 2):
        project.edit(project.view(number), "syntax", relabelled(project.view(number), "X"), "Edit")
    export_project(project, out, "text")
    assert project.unexported() == 2, "plain text holds none of the edits"

    export_project(project, out)
    assert project.unexported() == 0
    project.undo()
    assert project.unexported() == 1
    project.redo()
    assert project.unexported() == 0


def test_accepted_only(project, out):
    with pytest.raises(TagStudioError, match='Left out 3 sentences not marked "accepted"'):
        export_project(project, out, status="accepted")
    assert not out.exists()
    for number in (1, 3):
        project.set_status(project.view(number), ["syntax"], "accepted")
    project.edit(project.view(2), "graph", parse_graph("(r / ring-01)"), "Draw")
    project.set_status(project.view(2), ["graph"], "accepted")

    summary = export_project(project, out, status="accepted")

    assert [str(sentence) for sentence in read_sentences(out)] == ["Owls hunt", "Gulls follow"]
    assert (summary.statuses, summary.problems) == ({"accepted": 2}, ())
    assert project.unexported() == 2, "those of sentence 2"


def test_export_asks_whose_work_to_take_only_where_annotators_differ(
    project, colleague, relabelled, out
):
    for each in (project, colleague):
        each.edit(each.view(1), "syntax", relabelled(each.view(1), "SQ"), "Relabel")
    project.set_status(project.view(1), ["syntax"], "accepted")
    colleague.set_status(colleague.view(1), ["syntax"], "accepted")
    export_project(project, out)
    for each, label in ((project, "ADA"), (colleague, "BO")):
        each.edit(each.view(2), "syntax", relabelled(each.view(2), label), "Relabel")

    with pytest.raises(Disagreement, match=r"sentence 2\. .* ada, bo"):
        export_project(project, out)
    with pytest.raises(TagStudioError, match="Its authors: ada, bo"):
        export_project(project, out, author="cy")
    export_project(project, out, author="bo")

    assert labels(out) == ["SQ", "BO", "S"]


def test_a_disagreement_stops_just_the_exports_that_would_write_it(
    project, colleague, relabelled, out
):
    for each, label in ((project, "ADA"), (colleague, "BO")):
        each.edit(each.view(2), "syntax", relabelled(each.view(2), label), "Relabel")
    project.set_status(project.view(1), ["syntax"], "accepted")

    assert export_project(project, out, status="accepted").sentences == 1
    with pytest.raises(Disagreement):
        export_project(project, out, format="conllu")
    colleague.set_status(colleague.view(2), ["syntax"], "accepted")
    with pytest.raises(Disagreement):
        export_project(project, out, status="accepted")


def test_an_export_is_as_blind_as_whoever_makes_it(project, colleague, relabelled, out):
    for each, label in ((project, "ADA"), (colleague, "BO")):
        each.edit(each.view(2), "syntax", relabelled(each.view(2), label), "Relabel")
    colleague.edit(colleague.view(1), "syntax", relabelled(colleague.view(1), "BO"), "Relabel")
    project.adjudicate(project.view(2), "syntax", relabelled(project.view(2), "RULED"), "Rule")
    project.set_blind("bo", True)

    export_project(project, out, author="bo")
    assert labels(out) == ["BO", "RULED", "S"]
    export_project(colleague, out)
    assert labels(out) == ["BO", "BO", "S"]
    with pytest.raises(TagStudioError, match="blind"):
        export_project(colleague, out, author="ada")


def test_gold_never_fills_the_gaps_in_a_systems_output(project, relabelled, out):
    project.propose("system", [(project.view(2), "syntax", relabelled(project.view(2), "X"))])

    summary = export_project(project, out, author="system")

    assert labels(out) == ["X"]
    assert [problem.line for problem in summary.problems] == [1, 5]


def test_unfinished_syntax_exports_its_last_valid_version(project, relabelled, out):
    valid = relabelled(project.view(2), "SQ")
    view = project.edit(project.view(2), "syntax", valid, "Relabel").view
    derivation = tag.extract(valid.tree)
    broken = derivation.with_entry(1, replace(derivation.entry(2), word="Bells"))
    project.edit(view, "syntax", Syntax(valid.tree, broken, unfinished=True), "Retag")

    for format in ("penn", "derivation"):
        summary = export_project(project, out, format)
        assert labels(out) == ["S", "SQ", "S"]
        assert "birds.mrg:4: sentence 2 is unfinished" in str(*summary.warnings)
    assert project.unexported() == 2

    export_project(project, out, "jsonl")
    assert list(read_sentences(out))[1].syntax.derivation == broken


def test_dependencies_that_could_not_be_read_back_are_not_written(holding, inputs, out):
    project = holding(inputs / "multiword_and_empty_nodes.conllu")
    view = project.view(2)
    view = project.edit(view, "dependencies", with_row(view, 0, lemma="cat"), "Lemma").view
    project.edit(view, "dependencies", with_row(view, 1, head="1"), "Make a cycle")

    summary = export_project(project, out)

    assert list(read_sentences(out))[1].dependencies == view.sentence.dependencies
    assert "sentence 2 cannot be written" in summary.warnings[0].cause


def test_a_broken_record_is_named_where_it_cannot_be_copied(holding, inputs, out):
    summary = export_project(holding(inputs / "missing_close_in_middle.mrg"), out, "jsonl")

    assert summary.sentences == 3
    assert str(*summary.problems).startswith("missing_close_in_middle.mrg:2: ")


def test_what_a_format_cannot_hold_is_counted_and_named(project, treebank, out):
    project.edit(project.view(1), "graph", parse_graph("(h / hunt-01)"), "Draw")

    summary = export_project(project, out)

    assert (out.read_bytes(), summary.lost) == (treebank.read_bytes(), {"graph": 1})
    assert "Left out, as penn cannot hold it: graph (1 sentence)." in summary.lines()
    assert project.unexported() == 1


@pytest.mark.parametrize(
    "names",
    [
        ["bom_crlf_no_final_newline.mrg", "bom_crlf_no_final_newline.mrg", "outer_wrappers.mrg"],
        ["bom_crlf_no_final_newline.conllu", "utf16_from_spreadsheet.conllu", "odd_tokens.conllu"],
        ["inverse_roles.amr", "header_and_metadata.amr"],
    ],
)
def test_several_documents_make_one_file_and_each_exports_singly(holding, inputs, out, names):
    project = holding(*(inputs / name for name in names))

    export_project(project, out)

    assert list(read_sentences(out)) == list(read_sentences(project.path))
    assert "\ufeff" not in out.read_text(encoding="utf-8")
    for document, name in zip(project.documents(), names, strict=True):
        export_project(project, out, documents=[document])
        assert out.read_bytes() == (inputs / name).read_bytes()


def test_a_plus_file_declares_its_columns_once_whatever_is_left_out(holding, tmp_path, out):
    header = "# global.columns = ID FORM HEAD NE\n"
    file = tmp_path / "plus.conllu"
    file.write_text(f"{header}1\tOwls\t0\tO\n\n1\tOslo\t0\tLOC\n\n")
    project = holding(file, file)
    for number in (2, 3):
        project.set_status(project.view(number), ["dependencies"], "accepted")

    export_project(project, out, status="accepted")

    assert out.read_text() == f"{header}1\tOslo\t0\tLOC\n\n1\tOwls\t0\tO\n\n"


def test_parsed_text_exports_its_analyses_by_default(holding, tmp_path, out):
    file = tmp_path / "in.txt"
    file.write_text("Owls hunt\n")
    project = holding(file)
    project.propose("joint", [(project.view(1), "syntax", OWLS)])

    assert export_project(project, out).format == "penn"
    summary = export_project(project, tmp_path / "out.conllu")
    assert (summary.format, "TAG derivations" in summary.notes[0]) == ("derivation", True)
    assert export_project(project, out, "text").lost == {"syntax": 1}


def test_typed_sentences_follow_the_imported_ones(project, treebank, out):
    project.add_sentence(Sentence(("Owls", "hunt"), syntax=OWLS))

    export_project(project, out)

    assert out.read_text() == f"{treebank.read_text()}{OWLS.tree}\n"


def test_gzip_goes_in_and_comes_out(holding, treebank, tmp_path):
    packed = tmp_path / "birds.mrg.gz"
    packed.write_bytes(gzip.compress(treebank.read_bytes()))

    export_project(holding(packed), tmp_path / "out.mrg.gz")

    assert gzip.decompress((tmp_path / "out.mrg.gz").read_bytes()) == treebank.read_bytes()


def test_a_cancelled_export_leaves_the_old_file(project, out):
    out.write_text("old")
    listing = sorted(out.parent.iterdir())

    def cancel_at_the_end(done, total):
        if done == total:
            raise Cancelled

    with pytest.raises(Cancelled):
        export_project(project, out, progress=cancel_at_the_end)

    assert (out.read_text(), sorted(out.parent.iterdir())) == ("old", listing)


def test_an_export_never_replaces_a_project(file_project, out):
    project = file_project
    os.link(project.path, out)

    for path in (project.path, out, out.with_name("other.tagstudio")):
        with pytest.raises(TagStudioError, match="project"):
            export_project(project, path)

    assert project.count() == 3


def test_written_sentences_stream_and_report_those_that_do_not_fit(tmp_path):
    sentences = [Sentence(("Owls", "hunt"), syntax=OWLS), Sentence(("Hello",))]

    summary = write_sentences(iter(sentences), tmp_path / "out.mrg")
    write_sentences(iter(sentences), tmp_path / "out.jsonl")

    assert "sentence 2 was not written as penn: it has no tree" in str(*summary.problems)
    assert len(list(map(json.loads, (tmp_path / "out.jsonl").read_text().splitlines()))) == 2


def test_opening_a_file_keeps_a_project_beside_it_and_notices_changes(treebank, relabelled):
    first = open_path(treebank)
    with first.project as project:
        assert "a new project beside it, birds.mrg.tagstudio" in first.notes[0]
        project.edit(project.view(1), "syntax", relabelled(project.view(1), "SQ"), "Relabel")
        export_project(project, treebank)

    second = open_path(treebank)
    second.project.close()
    treebank.write_text("(S (NN Other))")
    third = open_path(treebank)

    assert (second.file_changed, third.file_changed) == (False, True)
    with third.project as project:
        assert (project.count(), project.next_undo()) == (3, "Relabel")
