import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import tagstudio
from tagstudio.operations.sample import sample_project
from tagstudio.store import Project
from tagstudio_resources import FOLDER

SAMPLE = FOLDER / "sample" / "trees.mrg"
COMMAND = [sys.executable, "-c", "from tagstudio.cli import main; main()"]


def test_text_becomes_one_tree_a_sentence(run, tmp_path):
    (tmp_path / "in.txt").write_text("Owls hunt (mostly) at\nnight. Dr. Lee doesn't.")
    status, out, _ = run("parse", tmp_path / "in.txt", "-o", tmp_path / "out.mrg", "--json")
    assert (status, json.loads(out)["sentences"], json.loads(out)["words"]) == (0, 2, 13)
    assert [s.text for s in tagstudio.read(tmp_path / "out.mrg")] == [
        "Owls hunt ( mostly ) at night .",
        "Dr. Lee does n't .",
    ]


def test_an_annotated_file_keeps_its_tokens_and_their_spelling(run, inputs):
    status, out, _ = run("parse", inputs / "lrb_and_escapes.mrg")
    assert status == 0
    assert len(out.splitlines()) == 3
    assert " 1\\/2)" in out
    assert " -LRB-)" in out


def test_a_broken_record_is_named_and_the_others_are_parsed(run, inputs):
    status, out, err = run("parse", inputs / "head_cycle.conllu", "--to", "derivation")
    assert (status, out.count("# sent_id")) == (3, 2)
    assert "head_cycle.conllu:9: " in err


def test_parsing_a_project_adds_proposals_and_leaves_the_gold(run, inputs, tmp_path):
    project, gold = tmp_path / "p.tagstudio", inputs / "traces_function_tags.mrg"
    run("import", project, gold)
    assert run("parse", project)[0] == 0
    with Project.open(project) as opened:
        assert {each.kind for each in opened.view(1).analyses} == {"imported", "proposed"}
    run("export", project, "-o", tmp_path / "out.mrg")
    assert (tmp_path / "out.mrg").read_bytes() == gold.read_bytes()


def test_parsing_never_replaces_its_input(run, tmp_path):
    gold = shutil.copy(SAMPLE, tmp_path)
    assert run("parse", gold, "-o", gold)[0] == 1
    assert (tmp_path / "trees.mrg").read_bytes() == SAMPLE.read_bytes()


@pytest.mark.parametrize(("option", "listed"), [("--parser", "joint"), ("--model", "fast")])
def test_an_unknown_parser_or_model_lists_the_known_ones(run, option, listed):
    status, _, err = run("parse", SAMPLE, option, "other")
    assert status == 1
    assert listed in err


def test_the_demo_writes_its_export_and_pictures_and_keeps_earlier_edits(tmp_path):
    with Project.open(sample_project()) as project:
        project.set_status(project.view(3), ["syntax"], "accepted")
    command = [*COMMAND, "demo", "--out", tmp_path]
    said = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert len(list(tagstudio.read(tmp_path / "sample.mrg"))) == 30
    for name in ("window", "supertags", "derivation", "tree", "dependencies", "graph"):
        assert (tmp_path / f"{name}.png").read_bytes().startswith(b"\x89PNG")
        assert f"{name}.png" in said
    with Project.open(sample_project()) as project:
        assert project.view(3).status == "accepted"


def test_importing_the_package_and_asking_for_help_load_nothing_heavy():
    script = (
        "import sys, tagstudio, tagstudio.cli\n"
        "try: tagstudio.cli.main(['--help'])\n"
        "finally: print({'PySide6', 'sqlalchemy', 'numpy', 'torch'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).endswith("set()\n")


@pytest.mark.slow
def test_the_bundled_model_reaches_its_targets_on_masc_dev(run, corpora, tmp_path):
    gold, parsed = corpora / "masc/dev.mrg", tmp_path / "parsed.mrg"
    assert run("parse", gold, "-o", parsed)[0] == 0
    scores = json.loads(run("evaluate", gold, parsed, "--json")[1])
    assert scores["f1"] >= 89
    assert scores["supertag"] >= 88
    assert scores["las"] >= 91


def test_a_broken_record_keeps_its_place_so_that_the_output_can_be_scored(run, inputs):
    gold = inputs / "missing_close_in_middle.mrg"
    assert run("parse", gold, "-o", "out.mrg").status == 3
    assert Path("out.mrg").read_text().splitlines()[1] == "(())"
    assert json.loads(run("evaluate", gold, "out.mrg", "--json").out)["sentences"] == 3


def test_a_refused_output_leaves_the_project_without_proposals(run):
    run("import", "p.tagstudio", SAMPLE)
    before = Path("p.tagstudio").read_bytes()
    assert run("parse", "p.tagstudio", "-o", "no/such/folder.mrg").status == 1
    assert Path("p.tagstudio").read_bytes() == before


def test_derivations_parsed_from_graphs_are_recognised_by_their_content(run, inputs):
    run("parse", inputs / "cycles.amr", "--to", "derivation", "-o", "out.txt")
    assert run("convert", "out.txt", "-o", "out.mrg").status == 0


@pytest.mark.skipif(sys.platform == "win32", reason="there is no /dev/stdout")
def test_writing_to_dev_stdout_keeps_what_the_shell_wrote_there(tmp_path):
    log = tmp_path / "log.txt"
    log.write_text("precious\n")
    with log.open("a") as stream:
        subprocess.run(
            [*COMMAND, "convert", SAMPLE, "-o", "/dev/stdout"], stdout=stream, check=True
        )
    assert log.read_text() == "precious\n" + SAMPLE.read_text()
