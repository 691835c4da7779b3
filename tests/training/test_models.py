import json
import shutil
from pathlib import Path

import pytest

from tagstudio.neural.models import bundled_models
from tagstudio.operations.models import model_of, own_folder


@pytest.fixture
def copy(run):
    return Path(shutil.copytree(bundled_models()["fast"], "mine")).resolve()


def listed(run):
    return {model["name"]: model for model in json.loads(run("models", "--json").out)["models"]}


def test_a_model_is_described_with_its_data_scores_and_licence(run, copy):
    told = {"licence": "CC0", "credits": ["A <b>team"], "scores": {"joint": {"f1": 80.04}}}
    told["train"] = [{"file": "a.mrg", "sentences": 1200, "words": 9000}]
    manifest = copy / "manifest.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | told))
    out = run("models", copy).out
    assert all(text in out for text in ("CC0", "A <b>team", "80.04", "a.mrg: 1,200 sentences"))
    run("models", copy, "--add")
    assert "joint, dependencies · Bracket F1 80.0 · CC0" in run("models").out


@pytest.mark.parametrize(
    ("file", "content", "cause"),
    [
        ("encoder.onnx", "cut", "damaged"),
        ("manifest.json", '{"format": 2}', "newer"),
        ("manifest.json", "[", "damaged"),
    ],
)
def test_a_damaged_or_newer_model_is_refused_and_the_list_goes_on(
    run, copy, trees, file, content, cause
):
    run("models", copy, "--add")
    run("import", "p.tagstudio", trees)
    (copy / file).write_text(content)
    for arguments in (
        ["parse", trees, "--model", copy],
        ["models", "mine", "--use", "p.tagstudio"],
    ):
        status, _, err = run(*arguments)
        assert (status, cause in err) == (1, True)
    models = listed(run)
    assert (cause in models["mine"]["problem"], models["fast"]["problem"]) == (True, None)
    assert model_of(Path("p.tagstudio")) == "accurate"


def test_a_project_whose_model_has_gone_is_told_how_to_go_back(run, copy, trees):
    run("import", "p.tagstudio", trees)
    assert run("models", copy, "--use", "p.tagstudio").status == 0
    assert model_of(Path("p.tagstudio")) == str(copy)
    shutil.rmtree(copy)
    _, out, err = run("models", "--project", "p.tagstudio")
    assert "folder has gone" in next(line for line in out.splitlines() if line[0] == "*")
    assert "tagstudio models accurate --use p.tagstudio" in err


def test_removing_deletes_only_the_models_that_are_kept_for_the_user(run, copy):
    kept = shutil.copytree(copy, own_folder() / "kept")
    run("models", copy, "--add")
    assert [run("models", name, "--remove").status for name in ("kept", copy, "fast")] == [0, 0, 1]
    assert (kept.exists(), copy.exists()) == (False, True)
    assert listed(run).keys() == bundled_models().keys()
