import csv
import json
from pathlib import Path
from xml.etree import ElementTree

import pytest

GOLD = "(S (NP (SYM =SUM)) (VP (VBD saw) (NP (NNS owls)) (PP (IN in) (NP (NN town)))))\n"
GUESS = "(S (NP (SYM =SUM)) (VP (VBD saw) (NP (NP (NNS owls)) (PP (IN in) (NP (NN town))))))\n"
RIGHT = "(S (NP (NNS Owls)) (VP (VBP sing)))\n"


@pytest.fixture
def files(run):
    Path("gold.mrg").write_text(RIGHT + GOLD)
    Path("other.mrg").write_text(RIGHT + GUESS)
    return "gold.mrg", "other.mrg"


def test_files_and_a_project_give_the_same_report(run, files):
    printed = run("errors", *files)
    assert printed.status == 0
    assert "F1 94.74 · 50.0% exact · 2 sentences" in printed.out
    run("import", "p.tagstudio", files[0])
    assert "no sentence has analyses by both" in run("errors", "p.tagstudio").err
    run("import", "p.tagstudio", files[1], "--attach", "--as", "rival")
    assert run("errors", "p.tagstudio", "--author", "rival").out == printed.out
    types = json.loads(run("errors", "p.tagstudio", "--json").out)["tables"]["Error types"]
    assert {"type": "PP attachment", "count": 1, "sentences": 1, "numbers": [2]} in types


def test_a_table_is_written_as_csv_whose_text_is_never_a_formula(run, files):
    assert run("errors", *files, "--table", "worst", "-o", "worst.csv").status == 0
    rows = list(csv.reader(Path("worst.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert rows[1] == ["2", "1", "92.31", "5", "'=SUM saw owls in town"]


@pytest.mark.parametrize("table", ["worst", "types", "length", "phrase", "supertags"])
def test_each_table_is_drawn(run, files, table):
    assert run("errors", *files, "--table", table, "-o", "figure.svg").status == 0
    assert table in "".join(ElementTree.parse("figure.svg").getroot().itertext()).lower()


def test_a_sentence_without_errors_is_not_charted_among_the_worst(run, files):
    run("errors", *files, "--table", "worst", "-o", "figure.svg")
    drawn = "".join(ElementTree.parse("figure.svg").getroot().itertext())
    assert "saw owls" in drawn and "Owls sing" not in drawn


@pytest.mark.parametrize(
    ("more", "status", "cause"),
    [
        (["-o", "x.csv"], 2, "--table"),
        (["--table", "worst", "-o", "x.doc"], 2, "must end in"),
        (["--table", "verbs"], 1, "There are: Worst sentences"),
        (["--layer", "dependencies"], 1, "nothing to compare"),
    ],
)
def test_wrong_requests_are_explained(run, files, more, status, cause):
    outcome = run("errors", *files, *more)
    assert outcome.status == status
    assert cause in outcome.err
