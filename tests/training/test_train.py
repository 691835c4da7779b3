import json
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path

import pytest

import tagstudio
from tagstudio.model.errors import Cancelled, TagStudioError
from tagstudio.operations.training import train_parser
from tagstudio.operations.training_runs import Run, TrainingRequest
from tagstudio_resources import FOLDER

COMMAND = [sys.executable, "-c", "from tagstudio.cli import main; main()"]
WORDS = ["Gulls", "follow", "the", "boat", "."]


def manifest(folder):
    return json.loads((Path(folder) / "manifest.json").read_text())


@pytest.fixture
def train(run, trees):
    def train(*more, parser="joint", data=trees, epochs=1):
        return run("train", parser, "--train", data, "--epochs", epochs, "-o", "model", *more)

    return train


def test_a_cancelled_training_resumes_to_the_same_model(run, trees, arcs, tmp_path):
    def cancel(done, total):
        if done > 50:
            raise Cancelled

    data = ("--train", trees, arcs, "--dev", trees, "--dev", arcs, "--epochs", 2)
    status, out, _ = run("train", "joint", *data, "-o", "whole", "--json")
    assert status == 0
    request = TrainingRequest("joint", [trees, arcs], [trees, arcs], tmp_path / "cut", epochs=2)
    with pytest.raises(Cancelled):
        train_parser(request, progress=cancel)
    assert "--resume" in run("train", "joint", *data, "-o", "cut").err
    assert "other data" in run("train", "joint", *data, "-o", "cut", "--resume", "--seed", 1).err
    assert "Going on from step 2 of epoch 2" in run("train", "-o", "cut", "--resume").err
    whole = manifest("whole")
    assert whole["sha256"] == manifest("cut")["sha256"]
    assert {path.name for path in request.folder.iterdir()} == {"manifest.json", *whole["sha256"]}
    assert [done for done, _ in manifest("cut")["curve"]] == [0.5, 1]
    assert whole["parsers"] == ["joint", "dependencies"]
    assert whole["scores"]["joint"]["f1"] == json.loads(out)["f1"]
    assert str(FOLDER) not in json.dumps(whole)
    assert "not empty" in run("train", "joint", *data, "-o", "whole").err
    assert list(tagstudio.load_parser(model="whole").parse(WORDS).tree.words) == WORDS


def test_a_hugging_face_encoder_is_trained_and_read_back(train, run, arcs, tiny_encoder):
    assert train("--encoder", tiny_encoder, parser="dependencies", data=arcs).status == 0
    assert sum(manifest("model")[part][0]["sentences"] for part in ("train", "dev")) == 5
    more = ("--from-model", "model", "--minutes", 0.01, "--epochs", 10**6, "-o", "tuned")
    assert run("train", "dependencies", "--train", arcs, *more).status == 0
    assert manifest("tuned")["from"] == "model"


def test_a_teacher_labels_raw_text_for_its_student(train):
    Path("raw.txt").write_text("Zebras graze. Zebras run.")
    assert train("--teacher", "fast", "--raw", "raw.txt").status == 0
    assert "zebras" in Path("model/encoder.json").read_text()
    assert manifest("model")["train"][1] == {"file": "raw.txt", "sentences": 2, "words": 6}


@pytest.mark.slow
def test_kasai_s_encoder_can_learn_supertags_alone(train):
    status, _, err = train("--encoder", "kasai", "--supertags-only")
    assert (status, "supertags" in err, "heads" in err) == (0, True, False)
    assert list(tagstudio.load_parser(model="model").parse(WORDS).tree.words) == WORDS


@pytest.mark.slow
def test_a_training_that_is_killed_mid_epoch_resumes(run, trees, tmp_path):
    (tmp_path / "many.mrg").write_text(trees.read_text() * 12)
    arguments = ["train", "joint", "--train", "many.mrg", "--dev", trees, "--epochs", "1"]
    eager = "from tagstudio.neural import training; training._SAVE_EVERY = 0; "
    with subprocess.Popen(
        [*COMMAND[:2], eager + COMMAND[2], *arguments, "-o", "killed"]
    ) as process:
        while process.poll() is None and not Path("killed/checkpoint.safetensors").exists():
            time.sleep(0.01)
        assert not Run(Path("killed")).is_idle
        process.kill()
    assert "of epoch 1." in run(*arguments, "-o", "killed", "--resume").err
    assert manifest("killed")["scores"]["joint"]["f1"] > 0


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        (["--encoder", "."], "is not bilstm, kasai or a Hugging Face encoder"),
        (["--from-model", "nothing"], "There is no model"),
        (["--from-model", "fast", "--encoder", "kasai"], "leave out --encoder"),
        (["--raw", "raw.txt"], "--teacher"),
        (["--dev", "missing.mrg"], "missing.mrg"),
    ],
)
def test_a_refused_training_leaves_nothing(train, more, cause):
    status, _, err = train(*more)
    assert (status, cause in err, Path("model").exists()) == (1, True, False)


def test_training_on_a_file_without_trees_is_refused(train, inputs):
    status, _, err = train(data=inputs / "cycles.amr")
    assert (status, "cycles.amr" in err, Path("model").exists()) == (1, True, False)


def test_without_its_packages_training_names_the_install_command(train, monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    monkeypatch.delitem(sys.modules, "tagstudio.plugin.training", raising=False)
    monkeypatch.delitem(sys.modules, "tagstudio.plugin.trainer", raising=False)
    status, _, err = train()
    assert (status, 'pip install ".[train]"' in err) == (1, True)


def test_a_project_s_proposals_are_not_learnt_from(train, run):
    Path("text.txt").write_text("Gulls follow the boat.")
    run("import", "p.tagstudio", "text.txt")
    run("parse", "p.tagstudio", "--model", "fast")
    assert "no accepted or imported analyses" in train(data="p.tagstudio").err


def test_two_processes_cannot_train_into_one_folder(trees, tmp_path):
    request = TrainingRequest("joint", [trees], [], tmp_path / "model", resume=True)
    with Run(request.folder).begun(request):
        with pytest.raises(TagStudioError, match="being trained just now"):
            train_parser(request)
        lists = {name: [] for name in ("teachers", "raw", "credits", "variants")}
        assert Run(request.folder).request() == replace(request, **lists)


def test_a_journal_passes_over_a_cut_line_and_work_that_was_lost(tmp_path):
    run = Run(tmp_path)
    run.notes.mkdir()
    for done in (0.1, 0.3):
        run.note((done, {"loss": 1}))
    with (run.notes / "journal.jsonl").open("a") as journal:
        journal.write('\n[0.4, {"lo')
    run.note("Going on.")
    run.note((0.2, {"loss": 2}))
    assert run.journal().curve == [(0.1, {"loss": 1}), (0.2, {"loss": 2})]
    assert run.journal().lines == ["Going on."]
