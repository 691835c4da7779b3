import os
import signal
import socket
import subprocess
import sys
from pathlib import Path

import pytest

import tagstudio
from tagstudio.operations.sources import read_sentences
from tagstudio.store import Project

FAST = "--model", "fast"
TEXT = "Owls hunt at night.\nI saw the man with a telescope.\nThey don't sleep, do they?\n"
COMMAND = [sys.executable, "-c", "from tagstudio.cli import main; main()"]


@pytest.fixture
def text(tmp_path):
    (tmp_path / "in.txt").write_text(TEXT)
    return tmp_path / "in.txt"


def test_two_workers_write_what_one_process_does(run, tmp_path):
    trees = ["(S (NN one) (NN tree))", "(CODE <TURN>)", "(S (NN broken)", "(S (NN a\\/b) (NN c))"]
    (tmp_path / "in.mrg").write_text("\n".join(trees * 5))
    alone = run("parse", "in.mrg", *FAST, "--to", "derivation")
    assert run("parse", "in.mrg", *FAST, "--to", "derivation", "--workers", 2) == alone
    ids = [line for line in alone.out.splitlines() if line.startswith("# sent_id")]
    assert (alone.status, ids) == (3, [f"# sent_id = {number}" for number in range(1, 11)])


def test_workers_store_proposals_with_the_projects_own_model(run, text):
    run("import", "p.tagstudio", text, "--lines")
    with Project.open(Path("p.tagstudio")) as project:
        project.set_setting("model", "fast")
    status, _, err = run("parse", "p.tagstudio", "--workers", 2, "-o", "out.mrg")
    assert (status, "by joint/fast for 3 sentences" in err) == (0, True)
    assert Path("out.mrg").read_text() == run("parse", text, "--lines", *FAST).out


@pytest.mark.parametrize("format", ["derivation", "jsonl"])
def test_the_best_parses_read_back_with_rank_and_probability(run, text, format):
    assert run("parse", text, *FAST, "--k-best", 3, "--to", format, "-o", "out").status == 0
    parses = list(read_sentences("out"))[3:6]
    values = [dict(line[2:].split(" = ") for line in parse.comments) for parse in parses]
    assert [parse.id for parse in parses] == ["2.1", "2.2", "2.3"]
    assert [(one["parse_of"], one["rank"]) for one in values] == [("2", rank) for rank in "123"]
    probabilities = [float(one["probability"]) for one in values]
    assert probabilities == sorted(probabilities, reverse=True) and 0 < sum(probabilities) <= 1.001
    assert len({parse.syntax.derivation for parse in parses}) == 3


def test_penn_has_a_comment_before_each_parse_and_the_first_is_the_usual_one(run, text):
    run("parse", text, *FAST, "--k-best", 2, "-o", "out.mrg")
    lines = Path("out.mrg").read_text().splitlines()
    assert lines[2].startswith("# parse_of = 1, rank = 2, probability = ")
    trees = [str(sentence.tree) for sentence in tagstudio.read("out.mrg")]
    assert trees[::2] == run("parse", text, *FAST).out.splitlines()


def test_drafts_are_penman_and_can_be_ranked(run, text):
    status, out, _ = run("parse", text, "--parser", "amr", "--k-best", 2)
    assert (status, "# ::id 2.2" in out, "# ::rank 2" in out) == (0, True, True)


@pytest.mark.parametrize(
    ("options", "cause"),
    [(("--parser", "dependencies"), "only its best parse"), (("--to", "kasai"), "has no place")],
)
def test_k_best_is_refused_where_it_cannot_be_given(run, text, options, cause):
    status, out, err = run("parse", text, *FAST, "--k-best", 2, *options)
    assert (status, out, cause in err) == (1, "", True)


def spelling(sentence):
    return "".join(row.form + " " * row.has_space_after for row in sentence.dependencies.surface)


def test_dependencies_spell_the_text(run, text):
    run("parse", text, *FAST, "--parser", "dependencies", "-o", "out.conllu")
    assert [spelling(one).strip() for one in read_sentences("out.conllu")] == TEXT.splitlines()


def test_dependencies_keep_multiword_tokens_but_no_analysis(run, inputs):
    gold = inputs / "multiword_and_empty_nodes.conllu"
    run("parse", gold, *FAST, "--parser", "dependencies", "-o", "out.conllu")
    before, after = list(read_sentences(gold)), list(read_sentences("out.conllu"))
    assert list(map(spelling, after)) == list(map(spelling, before))
    rows = [row for sentence in after for row in sentence.dependencies.rows]
    assert any(row.is_multiword for row in rows)
    assert not any("." in row.id or row.deps != "_" for row in rows)


def test_a_cached_parser_starts_without_the_compiler(run, text):
    run("parse", text, *FAST)
    run("parse", text, *FAST, "--parser", "dependencies")
    script = (
        "import sys, tagstudio\n"
        "for name in 'joint', 'dependencies': tagstudio.load_parser(name, 'fast')\n"
        "assert 'numba.np.arraymath' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def parsing(text, *options):
    """Start a long parse, and return once it has written something."""
    text.write_text(TEXT * 3000)
    words = [*COMMAND, "parse", text, "--lines", *FAST, "--parser", "dependencies", *options]
    process = subprocess.Popen(
        words, stdout=subprocess.PIPE, stderr=subprocess.PIPE, bufsize=0, start_new_session=True
    )
    return process, process.stdout.read(1)


def workers_of(process):
    children = pytest.importorskip("psutil").Process(process.pid).children()
    return [child for child in children if "spawn_main" in " ".join(child.cmdline())]


@pytest.mark.slow
def test_a_killed_worker_is_replaced(run, text):
    process, first = parsing(text, "--workers", "2")
    workers_of(process)[0].kill()
    out, _ = process.communicate()
    expected = run("parse", text, "--lines", *FAST, "--parser", "dependencies").out
    assert (process.returncode, (first + out).decode() == expected) == (0, True)


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="signals a process group")
def test_ctrl_c_ends_the_workers_quietly(text):
    process, _ = parsing(text, "--workers", "2")
    workers = workers_of(process)
    os.killpg(process.pid, signal.SIGINT)
    _, err = process.communicate()
    assert (process.returncode, b"Traceback" in err) == (130, False)
    assert len(workers) == 2 and not any(worker.is_running() for worker in workers)


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="kills with a signal")
def test_a_cluster_gives_the_same_output_though_a_worker_is_killed(run, text):
    distributed = pytest.importorskip("distributed")
    with (
        distributed.LocalCluster(
            n_workers=2, threads_per_worker=2, host="127.0.0.1", dashboard_address=None
        ) as cluster,
        distributed.Client(cluster) as client,
    ):
        victim = next(iter(client.run(os.getpid).values()))
        process, first = parsing(text, "--scheduler", cluster.scheduler_address)
        os.kill(victim, signal.SIGKILL)
        out, err = process.communicate()
        missing = run("parse", text, "--model", "other", "--scheduler", cluster.scheduler_address)
    expected = run("parse", text, "--lines", *FAST, "--parser", "dependencies").out
    assert (process.returncode, (first + out).decode() == expected) == (0, True), err
    assert (missing.status, 'no model "other"' in missing.err) == (1, True)


def test_a_scheduler_that_does_not_answer_is_named(run, text, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr("tagstudio.operations.clusters._PATIENCE", 0.2)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{silent.getsockname()[1]}"
        status, _, err = run("parse", text, "--scheduler", address)
    assert (status, f"{address}: no Dask scheduler answers" in err) == (1, True)


def test_a_format_that_cannot_hold_the_parses_is_refused_before_any_parsing(run, tmp_path):
    (tmp_path / "story.txt").write_text("Cats sleep.\n")
    done = run("parse", "story.txt", "--parser", "dependencies", "--to", "penn", "--model", "none")
    assert done.status == 1 and "makes nothing that penn can hold" in done.err
