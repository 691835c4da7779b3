import json
from pathlib import Path

import pytest

from tagstudio.drawing import estimate_width, to_svg
from tagstudio.model.errors import TagStudioError
from tagstudio.operations import tracing
from tagstudio_resources import FOLDER

TREES = FOLDER / "sample" / "trees.mrg"


def test_the_command_scores_as_parse_and_evaluate_do(run):
    options = "--model", "fast", "--json"
    status, out, _ = run("compare-parsers", TREES, *options, "-o", "table.csv")
    found = {(each["supertags"], each["parser"]): each for each in json.loads(out)["systems"]}
    assert status == 0 and len(found) == 11 == len(Path("table.csv").read_text().splitlines()) - 1
    assert found["gold", "chart"]["supertag"] == found["gold", "arc-eager"]["tagger"] == 100
    assert found["neural", "joint, spanning tree"]["f1"] is None
    assert found["maxent", "arc-eager, beam alone"]["invalid"] > found["neural", "joint"]["invalid"]
    run("parse", TREES, "--parser", "arc-eager", *options, "--to", "derivation", "-o", "out.conllu")
    scores = json.loads(run("evaluate", TREES, "out.conllu", "--json").out)
    for measure in ("supertag", "uas", "las", "f1"):
        assert found["neural", "arc-eager"][measure] == pytest.approx(scores[measure], abs=0.01)


def test_the_page_marks_the_published_figures_as_not_comparable():
    values = {"treebank": TREES, "model": "fast", "sentences": "2"}
    trace = tracing.trace("parser-comparison", values=values)
    assert trace.summary.startswith("trees.mrg: 2 sentences")
    assert trace.table()[0][-1] == "WSJ LAS*"
    assert "* Not comparable" in to_svg(trace.scene(0, None, estimate_width))


@pytest.mark.parametrize(
    "values, cause",
    [
        ({}, "Choose a treebank"),
        ({"treebank": TREES, "sentences": "-3"}, "a number above 0"),
        ({"treebank": FOLDER / "sample" / "dependencies.conllu"}, "no gold trees"),
    ],
)
def test_the_page_says_what_is_wrong_with_its_form(values, cause):
    with pytest.raises(TagStudioError, match=cause):
        tracing.trace("parser-comparison", values=values)
