import csv
import gzip
import io
import json
import subprocess
import sys
from pathlib import Path

import pytest

from tagstudio.operations.sources import read_sentences, rules_of
from tagstudio.store import Project
from tagstudio.tag import default_rules

with (Path(__file__).parents[1] / "inputs" / "expected.tsv").open(encoding="utf-8") as table:
    CASES = list(csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE))
STATUSES = {"ok": 0, "refuse": 1, "partial": 3}
PROJECT = "work.tagstudio"
OWLS = "( (S (NP (NNS Owls)) (VP (VBP hunt)) (. .)))\n"
RIVERS = "( (S (NP (JJ Cold) (NNS rivers)) (VP (VBP freeze))))\n"
BELLS = "( (S (NP (NNS Bells)) (VP (VBP ring)) (. .)))\n"


def folder():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


def write(name, text):
    Path(name).write_bytes(text.encode())
    return name


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["file"])
def test_awkward_files_have_their_expected_outcome(run, inputs, case):
    file, out = inputs / case["file"], Path("out")
    options = ["--json", *["--lines"] * (case["format"] == "text")]

    results = run("import", PROJECT, file, *options), run("convert", file, "-o", out, *options)

    for result in results:
        assert result.status == STATUSES[case["outcome"]]
        assert not case["line"] or f"{file}:{case['line']}: " in result.err
    if case["outcome"] == "refuse":
        assert folder() == {}
        return
    for report in (json.loads(result.out) for result in results):
        assert report["sentences"] == int(case["sentences"])
        assert [str(problem["line"]) for problem in report["problems"]] == case["line"].split()
    assert out.read_bytes() == file.read_bytes()
    assert run("export", PROJECT, "-o", "again").status == 0
    assert Path("again").read_bytes() == file.read_bytes()


def test_a_chosen_encoding_is_kept_until_utf8_is_asked_for(run, inputs):
    file = inputs / "windows_1252.txt"
    assert "3 sentences" in run("import", PROJECT, file, "--lines", "--encoding", "cp1252").err

    run("export", PROJECT, "-o", "same.txt")
    run("export", PROJECT, "-o", "utf8.txt", "--utf8")

    assert Path("same.txt").read_bytes() == file.read_bytes()
    assert Path("utf8.txt").read_bytes().decode() == file.read_bytes().decode("cp1252")


@pytest.mark.parametrize("bad", ["truncated.mrg", "missing.mrg"])
def test_one_refused_file_keeps_the_others_out(run, inputs, bad):
    files = inputs / "outer_wrappers.mrg", inputs / bad
    assert (run("import", PROJECT, *files).status, folder()) == (1, {})
    run("import", PROJECT, write("owls.mrg", OWLS))

    result = run("import", PROJECT, *files)

    assert (result.status, bad in result.err) == (1, True)
    assert run("export", PROJECT, "-o", "-").out == OWLS


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("import owls.mrg work.tagstudio", 1, "ends in .tagstudio"),
        ("import work.tagstudio work.tagstudio", 1, "this is a project"),
        ("import nowhere/new.tagstudio owls.mrg", 1, "folder"),
        ("import new.tagstudio owls.mrg --attach", 1, "no such project"),
        ("import work.tagstudio owls.mrg --as gold", 2, "--attach"),
        ("import work.tagstudio owls.mrg --from brackets", 2, "penn"),
        ("export new.tagstudio -o out.mrg", 1, "no such project"),
        ("export owls.mrg -o out.mrg", 1, "not a TAG Studio project"),
        ("export work.tagstudio -o work.tagstudio", 1, "the project itself"),
        ("export work.tagstudio -o nowhere/out.mrg", 1, "does not exist"),
        ("export work.tagstudio -o .", 1, "."),
        ("export work.tagstudio -o out.mrg --status done", 2, "accepted"),
        ("export work.tagstudio -o out.mrg --document other", 1, "It has: owls.mrg"),
        ("convert owls.mrg -o owls.mrg --to text", 1, "would replace the input"),
        ("imprt", 2, "import"),
    ],
)
def test_mistakes_are_explained_and_change_nothing(run, arguments, status, message):
    run("import", PROJECT, write("owls.mrg", OWLS))
    before = folder()

    result = run(*arguments.split())

    assert (result.status, result.out) == (status, "")
    assert message in result.err
    assert folder() == before


def test_attaching_adds_a_layer_and_passes_over_wordless_trees(run, inputs):
    trees = OWLS + "( (CODE <TURN>))\n" + RIVERS + BELLS
    table = (inputs / "head_cycle.conllu").read_text().replace("1\tnsubj", "3\tnsubj")
    run("import", PROJECT, write("trees.mrg", trees))

    assert run("import", PROJECT, write("arcs.conllu", table), "--attach").status == 0

    assert run("export", PROJECT, "-o", "-").out == trees
    assert run("export", PROJECT, "-o", "-", "--to", "conllu").out.strip() == table.strip()


def test_attaching_names_the_first_mismatch_and_stores_nothing(run):
    run("import", PROJECT, write("gold.mrg", OWLS + RIVERS + BELLS))
    before = Path(PROJECT).read_bytes()

    result = run("import", PROJECT, write("system.mrg", OWLS + BELLS + RIVERS), "--attach")

    assert result.status == 1
    assert "system.mrg:2: nothing was attached" in result.err
    assert Path(PROJECT).read_bytes() == before


def test_an_outside_systems_proposals_stand_beside_the_gold(run):
    gold, parsed = OWLS + RIVERS + BELLS, BELLS.replace("(S ", "(FRAG ")
    run("import", PROJECT, write("other.mrg", RIVERS), write("gold.mrg", gold))
    system = write("system.mrg", OWLS + "(())\n" + parsed)

    result = run("import", PROJECT, system, "--attach", "--as", "berkeley")

    assert (result.status, "system.mrg:2: " in result.err) == (3, True)
    assert run("export", PROJECT, "-o", "-", "--document", "gold.mrg").out == gold
    assert run("export", PROJECT, "-o", "-", "--author", "berkeley").out == OWLS + parsed


def test_an_outside_systems_cycle_is_kept_as_it_is(run, inputs):
    run("import", PROJECT, write("gold.mrg", OWLS + RIVERS + BELLS))

    result = run("import", PROJECT, inputs / "head_cycle.conllu", "--attach", "--as", "greedy")

    assert (result.status, "cycle" in result.err) == (0, True)
    assert list(read_sentences(PROJECT))[1].dependencies.heads == (2, 1, 0)


def test_a_project_records_its_head_rules(run):
    source = default_rules().source + "# Our own\n"
    trees, rules = write("owls.mrg", OWLS), write("rules.toml", source)
    assert run("import", PROJECT, trees, "--head-rules", write("bad.toml", "[")).status == 1

    assert run("import", PROJECT, trees, "--head-rules", rules).status == 0

    assert rules_of(PROJECT).source == source
    assert run("import", PROJECT, trees, "--head-rules", write(rules, source + "#")).status == 1


def test_trees_convert_to_derivations_and_back_through_standard_streams(run, inputs, monkeypatch):
    file = inputs / "traces_function_tags.mrg"
    assert "TAG derivations" in run("convert", file, "-o", "tag.conllu").err
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(Path("tag.conllu").read_bytes())))

    result = run("convert", "-", "-o", "-", "--to", "penn")

    assert result.out.splitlines() == [str(each.syntax.tree) for each in read_sentences(file)]


def test_two_documents_of_one_name_are_told_apart(run):
    run("import", PROJECT, write("owls.mrg", OWLS), "owls.mrg")

    with Project.open(Path(PROJECT)) as project:
        assert [each.name for each in project.documents()] == ["owls.mrg", "owls.mrg (2)"]


@pytest.mark.parametrize("command", ["", "export", "dag best", "entail"])
def test_help_loads_nothing_heavy(command):
    script = (
        "import atexit, sys; from tagstudio.cli import main;"
        "atexit.register(lambda: print(*sys.modules, file=sys.stderr)); main()"
    )
    arguments = [sys.executable, "-c", script, *command.split(), "--help"]
    result = subprocess.run(arguments, capture_output=True, text=True)

    assert result.stdout.startswith(f"Usage: tagstudio {command}")
    heavy = {"PySide6", "sqlalchemy", "numba", "numpy", "torch", "pydantic"}
    assert not heavy & set(result.stderr.split())


@pytest.mark.slow
@pytest.mark.parametrize(
    "pattern",
    [
        "*/*.mrg*",
        "*/*.tree*",
        "*/*.ptb",
        "*/*.psd",
        "mctb/*.cleaned.txt",
        "*/*.conllu",
        "amr-*/*.txt",
    ],
)
def test_every_corpus_imports_and_exports_byte_for_byte(run, corpora, pattern):
    files = [file for file in corpora.glob(pattern) if not file.name.upper().startswith("LICEN")]
    assert files
    for file in sorted(files):
        content = file.read_bytes()

        assert run("import", PROJECT, file).status == 0, file
        assert run("export", PROJECT, "-o", "out").status == 0, file

        same = Path("out").read_bytes() == (
            gzip.decompress(content) if file.suffix == ".gz" else content
        )
        assert same, file
        Path(PROJECT).unlink()
