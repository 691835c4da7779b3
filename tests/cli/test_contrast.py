import json
import shutil
from pathlib import Path

import pytest

import tagstudio
from tagstudio.analysis.contrast import decisions, disputed, shared
from tagstudio.formats.penn import parse_tree
from tagstudio.model.syntax import Syntax
from tagstudio.neural.models import bundled_models
from tagstudio.tag import default_rules

ODD = "(S (NP-SBJ (NNS Owls)) (NP (VBP hunt) (NNS mice)) (. .))"
PARSERS = "--parser", "joint", "--parser", "joint:fast"


def brackets(*trees):
    return decisions([Syntax(parse_tree(tree)) for tree in trees], True, default_rules())


def test_brackets_are_compared_without_function_tags():
    sides = brackets(ODD, "(S (NP (NNS Owls)) (VP (VBP hunt) (NP (NNS mice))) (. .))")

    assert sorted(each[1:] for each in disputed(sides)) == [
        (2, 3, "NP"),
        (2, 3, "VP"),
        (3, 3, "NP"),
    ]
    assert shared(*sides) == pytest.approx(100 * 4 / 7)


def test_labels_do_not_count_against_a_parser_that_has_none():
    assert shared(*brackets(ODD, "(X (X (X Owls)) (X (X hunt) (X mice)) (X .))")) == 100


def test_the_command_and_python_give_the_same_agreement(run):
    Path("owls.mrg").write_text(ODD)

    status, out, _ = run("contrast", "owls.mrg", *PARSERS, "--json", "--sentence", 1, "-o", "a.svg")

    survey = tagstudio.contrast(tagstudio.read("owls.mrg"), PARSERS[1::2])
    assert status == 0 and "✕ VP" in Path("a.svg").read_text("utf-8")
    assert (
        json.loads(out)["shared"]["gold"]["joint"]
        == survey.agreement.between("gold", "joint")
        < 100
    )


def test_models_whose_folders_share_a_name_are_told_apart_and_a_replaced_one_is_noticed(tmp_path):
    first, second = (tmp_path / run / "model" for run in "ab")
    shutil.copytree(bundled_models()["fast"], first)
    shutil.copytree(bundled_models()["accurate"], second)
    names = [f"dependencies:{first}", f"dependencies:{second}"]
    sentences = [text.split() for text in ("the old man the boats", "Buffalo buffalo like like")]

    assert tagstudio.contrast(sentences, names).agreement.between(*names) < 100
    shutil.copytree(second, first, dirs_exist_ok=True, copy_function=shutil.copy)
    assert tagstudio.contrast(sentences, names).agreement.between(*names) == 100


def test_parsers_of_different_layers_are_refused(run):
    Path("owls.mrg").write_text(ODD)
    status, _, err = run("contrast", "owls.mrg", "--parser", "joint", "--parser", "dependencies")
    assert status == 1 and "joint gives syntax" in err
