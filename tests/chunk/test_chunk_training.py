"""`tagstudio train chunk`."""

import json
import re

import numpy as np
import pytest

from tagstudio.model.errors import Cancelled
from tagstudio.model.sentence import Sentence
from tagstudio.neural.models import Model
from tagstudio.operations.tracing import trace
from tagstudio.operations.training import train_parser
from tagstudio.operations.training_runs import Run, TrainingRequest
from tagstudio_builtins.chunk.network import read_weights
from tagstudio_resources import FOLDER

TREES = FOLDER / "sample" / "trees.mrg"


def train(run, *options, trees=TREES):
    outcome = run("train", "chunk", "--train", trees, "--dev", trees, "-o", "m", "--json", *options)
    assert outcome.status == 0, outcome.err
    return json.loads(outcome.out)["f1"], Model("chunk", "m")


@pytest.mark.slow
def test_it_learns_a_treebank_in_another_language_from_scratch(run, tmp_path):
    backwards = re.sub(r"\w+(?=\))", lambda word: f"ð{word[0][::-1]}", TREES.read_text("utf-8"))
    (tmp_path / "other.mrg").write_text(backwards.replace("(VP", "(SL"), "utf-8")

    f1, model = train(run, "--epochs", 15, trees="other.mrg")

    assert f1 > 70
    assert model.json("chunk.json")["vectors"] is None
    assert read_weights(model)["transitions"].any()


def test_variants_choose_the_network_and_switch_parts_off(run):
    variants = "--variant window --variant no-transitions --variant no-history"

    _, model = train(run, "--epochs", 2, *variants.split())

    weights = read_weights(model)
    assert variants in model.manifest["command"]
    assert ("hidden" in weights, weights["transitions"].any()) == (False, False)
    assert model.json("chunk.json")["vectors"] == "fast"
    assert not trace("chunk", Sentence(("Go", ".")), "m").stages[0].columns[0].wins


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--variant", "wide"], "It has window, no-transitions"),
        (["--encoder", "bilstm"], "no encoder"),
        (["--from-model", "chunk", "--variant", "window"], "leave out --variant"),
    ],
)
def test_options_that_do_not_apply_are_refused(run, tmp_path, options, cause):
    outcome = run("train", "chunk", "--train", TREES, "-o", "m", *options)

    assert (outcome.status, cause in outcome.err, (tmp_path / "m").exists()) == (1, True, False)


@pytest.mark.slow
def test_a_model_can_be_fine_tuned(run):
    assert train(run, "--from-model", "chunk", "--epochs", 8)[0] > 90


@pytest.mark.slow
def test_a_stopped_run_resumes_to_the_same_weights(tmp_path):
    def stop(done, total):
        if done > 50:
            raise Cancelled

    whole, parts = (
        TrainingRequest("chunk", [TREES], [TREES], tmp_path / name, 4, variants=["own-vectors"])
        for name in ("whole", "parts")
    )
    train_parser(whole)
    with pytest.raises(Cancelled):
        train_parser(parts, progress=stop)
    train_parser(Run(parts.folder).request())

    one, other = (read_weights(Model("chunk", each.folder)) for each in (whole, parts))
    assert all(np.array_equal(one[name], other[name]) for name in one)


@pytest.mark.slow
def test_the_bundled_model_keeps_its_score_on_masc_dev(run, corpora):
    run("parse", corpora / "masc/dev.mrg", "--parser", "chunk", "-o", "out.mrg")

    scores = json.loads(run("evaluate", corpora / "masc/dev.mrg", "out.mrg", "--json").out)

    assert scores["f1"] > 82
