import csv
import json

import pytest

import tagstudio
from tagstudio.model.syntax import Syntax
from tagstudio.model.tree_edits import relabel
from tagstudio.operations.corpus import ProjectCorpus
from tagstudio.operations.results import export_matches
from tagstudio.operations.searching import Query, Search
from tagstudio.operations.slicing import Pages
from tagstudio.store import Project


def found(run, *arguments):
    outcome = run("search", *arguments, "--json")
    assert outcome.status == 0, outcome.err
    return json.loads(outcome.out)


@pytest.mark.parametrize("source", ["owls.mrg", "p.tagstudio"])
def test_a_file_and_a_project_number_their_sentences_alike(run, project, source):
    assert found(run, source, "PP > VP") == {"matches": 4, "sentences": [1, 3, 4]}
    assert (
        run("search", source, "PP <<, with").out == "3\tMice do n't want to see owls [with claws]\n"
    )


@pytest.mark.parametrize(
    ("pattern", "within", "sentences"),
    [
        ("mice in", None, [1, 5]),
        ("OWLS", "words", [1, 3, 4, 5]),
        ("owl", "words", []),
        ("don't want", None, [3]),
        ("* claws", None, [3]),
        (r"\bc\w+e\b", "text", [4]),
        ("pattern { X -[obl]-> Y }", None, [5]),
        ("pattern { X -[ADJ]-> Y; Y [form=with] }", None, [3]),
        ('pattern { X [concept="sing-01"] }', None, [6]),
        ('pattern { X [form=hunt] } global { text = re"Owls.*" }', "derivations", [1]),
    ],
)
def test_each_kind_of_pattern_searches_its_own_layer(run, project, pattern, within, sentences):
    options = ["--in", within] if within else []
    assert found(run, project, pattern, *options)["sentences"] == sentences


def test_an_edit_hides_the_imported_tree_unless_its_author_is_asked_for(run, project):
    with Project.open(project, annotator="ada") as opened:
        view = opened.view(1)
        tree = relabel(view.sentence.syntax.tree, (2, 3), "ADVP").tree
        view = opened.edit(view, "syntax", Syntax(tree), "Relabel").view
        opened.set_status(view, ["syntax"], "accepted")
    assert found(run, project, "PP")["sentences"] == [3, 4]
    assert found(run, project, "PP", "--author", "imported")["sentences"] == [1, 3, 4]
    assert found(run, project, "VP", "--author", "ada")["sentences"] == [1]
    assert found(run, project, "VP", "--status", "new")["sentences"] == [3, 4]
    assert found(run, project, "", "--status", "accepted") == {"matches": 1, "sentences": [1]}


def test_a_flag_is_found_without_an_analysis_and_under_a_later_proposal(run, tmp_path):
    (tmp_path / "in.txt").write_text("Owls hunt. Mice hide.\n")
    run("import", "t.tagstudio", "in.txt")
    with Project.open(tmp_path / "t.tagstudio", annotator="ada") as opened:
        opened.set_status(opened.view(2), ["syntax"], "flagged")
    for query in ([""], ["mice"], ["", "--author", "ada"]):
        assert found(run, "t.tagstudio", *query, "--status", "flagged")["sentences"] == [2]

    run("parse", "t.tagstudio", "--parser", "induced")
    for pattern in ("", "__ < Mice|Owls"):
        assert found(run, "t.tagstudio", pattern, "--status", "flagged")["sentences"] == [2]
        assert found(run, "t.tagstudio", pattern, "--status", "new")["sentences"] == [1]


def test_a_supertag_filter_looks_at_head_words(project):
    matches = tagstudio.search(project, "", supertag="S(NP0! VP(V@ NP1!))")
    assert [match["match"] for match in matches] == ["hunt", "confuse"]
    assert [m.number for m in tagstudio.search(project, "@NP", supertag="VP* PP")] == []
    assert [m.number for m in tagstudio.search(project, "PP", supertag="VP* PP")] == [1, 3, 4, 4]


def test_a_confidence_filter_finds_what_the_parser_doubts(files):
    (files / "odd.mrg").write_text(
        "(S (NP-SBJ (DT The) (NN cat)) (VP (VBZ sleeps)) (. .))\n"
        "(S (NP-SBJ (NN The)) (VP (VBZ cat) (NP (NN sleeps))) (. .))\n"
    )
    assert [match.number for match in tagstudio.search("odd.mrg", "VP", below=5)] == [2]


def test_matches_are_counted_by_any_nodes_value(run, files):
    counts = found(run, "owls.mrg", "VP < (PP < IN=p)", "--count", "p.words")["counts"]
    assert list(counts.items()) == [("in", 2), ("at", 1), ("with", 1)]
    assert (
        run("search", "owls.conllu", "pattern { e: X -> Y; X [upos=NOUN] }", "--count", "e").out
        == "1\tcase\n"
    )
    assert 'no node named "q"' in run("search", "owls.mrg", "NP", "--count", "q").err


def test_a_table_holds_no_formula(run, files):
    assert run("search", "owls.mrg", "@NP < SYM", "-o", "found.csv").status == 0
    rows = list(csv.reader((files / "found.csv").read_text("utf-8-sig").splitlines()))
    assert rows[1] == ["4", "", "'= signs", "confuse owls at dusk in town", "NP-SBJ"]


@pytest.mark.parametrize("source", ["owls.mrg", "p.tagstudio"])
def test_each_matching_sentence_is_exported_once(run, project, source):
    assert run("search", source, "PP < (IN < in|at)", "-o", "found.mrg").status == 0
    lines = (project.parent / "owls.mrg").read_text().splitlines()
    written = (project.parent / "found.mrg").read_text().splitlines()
    assert list(filter(None, written)) == [lines[0], *lines[-2:]]


def test_matches_are_exported_though_their_sentences_have_new_numbers(project):
    out = project.parent / "found.mrg"
    with Project.open(project) as opened:
        search = Search(ProjectCorpus(opened), Query("PP <<, with"))
        matches = list(search)
        opened.recut([opened.view(1)], [], "Delete")
        export_matches(search, matches, out)

    assert [each.words for each in tagstudio.read(out)] == [matches[0].words]


def test_a_saved_search_keeps_its_filters(run, project):
    found(run, project, "owls", "--in", "words", "--with-supertag", "NP N@", "--save", "birds")
    assert found(run, project, "birds", "--saved")["sentences"] == [1, 3, 4]
    assert "it has birds" in run("search", project, "cats", "--saved").err


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["NP <% PP"], 1, "character 5"),
        (["NP", "--status", "new"], 1, "only a project has"),
        (["NP", "-o", "owls.mrg"], 1, "would replace the input"),
        (["NP", "--in", "forests"], 2, "is not one of"),
        (["pattern { X -[nsubj]-> Y }"], 0, "no dependencies"),
    ],
)
def test_a_search_that_cannot_work_says_why(run, files, arguments, status, message):
    outcome = run("search", "owls.mrg", *arguments)
    assert (outcome.status, outcome.out) == (status, "")
    assert message in outcome.err


def test_an_unreadable_record_keeps_its_number(run, inputs):
    outcome = run("search", inputs / "broken_in_middle.amr", "pattern { X [concept] }", "--json")
    assert (outcome.status, json.loads(outcome.out)["sentences"]) == (3, [1, 3, 4])


def test_pages_read_like_a_list():
    pages = Pages(list(range(450)))
    pages.extend(Pages(list(range(450, 700))))
    assert [pages[index] for index in range(len(pages))] == list(pages) == list(range(700))
