import os
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from tagstudio.cli import main
from tagstudio.drawing import DARK, Ink

TREES = """\
( (S (NP-SBJ (NNP Ann)) (VP (VBZ sleeps))))
( (CODE <TURN>))
( (S (NP-SBJ (NNS Owls)) (VP (VBP hunt))))
"""
WORDS = "1\tOwls\t_\tNOUN\t_\t_\t2\tnsubj\t_\t_\n2\thunt\t_\tVERB\t_\t_\t0\troot\t_\t_\n\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.mrg").write_text(TREES)
    (tmp_path / "a.conllu").write_text(WORDS)
    (tmp_path / "a.amr").write_text("(h / hunt-01 :ARG0 (o / owl))\n")
    (tmp_path / "a.txt").write_text("Owls hunt.\n")
    (tmp_path / "broken.conllu").write_text(WORDS.replace("\t2\t", "\t9\t") + WORDS)
    return tmp_path


def run(command):
    with pytest.raises(SystemExit) as stop:
        main(command.split())
    return stop.value.code


def texts(svg):
    return {element.text for element in ElementTree.fromstring(svg).iter()}


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("a.mrg", {"Ann", "NP₀↓"}),
        ("a.mrg --sentence 2", {"<TURN>"}),
        ("a.mrg --sentence 3 --view tree", {"Owls", "NP-SBJ"}),
        ("a.mrg --view derivation", {"α", "0 (1)"}),
        ("a.conllu", {"nsubj", "NOUN"}),
        ("broken.conllu --sentence 2", {"nsubj"}),
        ("a.amr", {"hunt-01", ":ARG0"}),
    ],
)
def test_the_view_follows_the_layers_unless_one_is_named(folder, arguments, expected):
    assert run(f"render {arguments} -o out.svg") == 0
    assert expected <= texts((folder / "out.svg").read_bytes())


def test_a_projects_sentence_can_go_dark_to_standard_output(capsys):
    assert run("import p.tagstudio a.mrg") == 0
    capsys.readouterr()
    assert run("render p.tagstudio --sentence 3 --dark -o -") == 0
    svg = capsys.readouterr().out
    assert "Owls" in texts(svg)
    assert DARK[Ink.PAPER] in svg


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("a.mrg --view graph", 1, "a.mrg, sentence 1: This sentence has no graph."),
        ("a.mrg --sentence 2 --view supertags", 1, "no words"),
        ("a.mrg --sentence 4", 1, "there is no sentence 4; it holds 3."),
        ("a.txt", 1, "Parse it first."),
        ("broken.conllu", 1, "broken.conllu:1:"),
        ("missing.mrg", 1, "missing.mrg"),
        ("out.svg", 1, "that is the source"),
        ("a.mrg --sentence 0", 2, "--sentence"),
        ("a.mrg --view trees", 2, "supertags, derivation, tree"),
        ("a.mrg -o out.jpg", 2, ".svg, .png, .pdf or .tex"),
    ],
)
def test_a_refusal_says_why_and_keeps_the_old_picture(folder, capsys, arguments, status, message):
    (folder / "out.svg").write_text("old")
    assert run(f"render -o out.svg {arguments}") == status
    assert message in capsys.readouterr().err
    assert (folder / "out.svg").read_text() == "old"


@pytest.mark.parametrize(("name", "signature"), [("out.png", b"\x89PNG"), ("out.PDF", b"%PDF")])
def test_png_and_pdf_need_no_display(folder, name, signature):
    displays = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    environment = {key: value for key, value in os.environ.items() if key not in displays}
    program = [sys.executable, "-c", "from tagstudio.cli import main; main()"]
    done = subprocess.run(
        [*program, "render", "a.mrg", "-o", name], env=environment, capture_output=True
    )
    assert (done.returncode, done.stderr) == (0, b"")
    assert (folder / name).read_bytes().startswith(signature)
