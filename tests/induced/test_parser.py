"""Inducing a model, and parsing and experimenting with it."""

import json
import pickle
from pathlib import Path

import pytest

import tagstudio
from tagstudio.drawing import Panel, estimate_width, to_svg
from tagstudio_builtins.induced.classes import induce_classes
from tagstudio_builtins.induced.corpus import Corpus
from tagstudio_builtins.induced.preferences import preferred_arcs
from tagstudio_builtins.induced.search import best_heads
from tagstudio_builtins.induced.variants import VARIANTS

WORDS = ["The", "old", "owls", "have", "hunted", "(", "in", "the", "wood", ")", "."]


def write_treebank(path, sentences):
    def row(token, word, head):
        return f"{token}\t{word}\t_\t{'PUNCT' if word == '.' else 'X'}\t_\t_\t{head}\tdep\t_\t_\n"

    records = ("".join(map(row, range(1, 99), words, heads)) for words, heads in sentences)
    Path(path).write_text("\n".join(records) + "\n")


def test_our_variant_learns_an_invented_language(run, model, language):
    write_treebank("gold.conllu", language(30, seed=1))
    options = "--parser", "induced", "--model", model
    assert run("parse", "gold.conllu", *options, "-o", "out.conllu").status == 0
    # Ten arcs in twelve: nothing in the text shows where the two phrases with "po" belong.
    assert json.loads(run("evaluate", "gold.conllu", "out.conllu", "--json").out)["uas"] > 80


def test_a_language_of_postpositions_is_read_backwards(language):
    sentences = [[*words[-2::-1], "."] for words, _ in language(600)]
    classes = induce_classes(Corpus.of(sentences))
    weights, roles = preferred_arcs(sentences[0], classes)
    assert classes.is_mirrored
    assert (roles[:2], best_heads(weights, True)[1]) == (["nominal", "function"], 1)


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_variant_gives_dependencies_and_brackets(variant):
    parser = tagstudio.load_parser("induced", model=f"@{variant}")
    for words in (WORDS, ["?"], ["-", "-"], ["qqzx", "the"]):
        parse = parser.parse(words)
        assert parse.dependencies.heads.count(0) == 1
        assert len(parse.tree.tokens()) == len(parse.derivation.heads) == len(words)
        if VARIANTS[variant].is_projective:
            assert list(parse.derivation.heads) == list(parse.dependencies.heads)


def test_pins_are_honoured_even_if_they_cross():
    parser = tagstudio.load_parser("induced")
    pins = [tagstudio.Pin(1, head=3), tagstudio.Pin(2, head=4), tagstudio.Pin(3, head=5)]
    assert list(parser.parse(WORDS, pins).dependencies.heads[:3]) == [3, 4, 5]
    with pytest.raises(tagstudio.PinConflict):
        parser.parse(WORDS, [*pins, tagstudio.Pin(3, head=1)])
    with pytest.raises(tagstudio.TagStudioError, match="heads only"):
        parser.parse(WORDS, [tagstudio.Bracket(1, 2)])


def test_standard_output_gets_conllu(run):
    Path("in.txt").write_text("Owls hunt.\n")
    printed = run("parse", "in.txt", "--parser", "induced").out
    assert printed == run("parse", "in.txt", "--parser", "induced", "--to", "conllu").out
    assert "1\tOwls\t" in printed


def test_a_variant_s_proposals_have_its_name_and_are_exported(run, model):
    Path("in.txt").write_text("Owls hunt in the wood.\n")
    run("import", "p.tagstudio", "in.txt")
    said = run("parse", "p.tagstudio", "--parser", "induced", "--model", f"{model}@global").err
    assert "induced/invented@global" in said
    for name in ("out.mrg", "out.conllu"):
        assert run("export", "p.tagstudio", "-o", name).status == 0
    assert next(tagstudio.read("out.mrg")).tree and next(tagstudio.read("out.conllu")).dependencies
    assert "no variant" in run("parse", "in.txt", "--parser", "induced", "--model", "@best").err


@pytest.mark.parametrize(
    "text", ["Hei", "Owls hunt mice.\n" * 500, "Привет, мир. Это мир.", "1 2 3"]
)
def test_any_scrap_of_text_makes_a_model(run, text):
    Path("raw.txt").write_text(text, encoding="utf-8")
    status, _, said = run("induce", "raw.txt", "-o", "m")
    assert status == 0 and "Expect poor parses" in said
    for model in ("m", "m@local", "m@global"):
        assert tagstudio.load_parser("induced", model).parse(WORDS).dependencies.heads.count(0) == 1


def test_inducing_replaces_only_an_induced_model(run):
    Path("raw.txt").write_text("Owls hunt.")
    assert [run("induce", "raw.txt", "-o", out).status for out in ("m", "m")] == [0, 0]
    assert "holds other files" in run("induce", "raw.txt", "-o", ".").err
    assert "is a file" in run("induce", "raw.txt", "-o", "raw.txt").err
    Path("empty.txt").touch()
    Path("marks.txt").write_text("?!")
    for raw in ("empty.txt", "marks.txt", "missing.txt"):
        assert run("induce", raw, "-o", "new").status == 1 and not Path("new").exists()


def test_the_experiment_scores_short_sentences_without_their_punctuation(run, model):
    long = ["a"] * 11, list(range(11))
    write_treebank("a.conllu", [(["ta", ".", "kos", "gen"], [2, 3, 4, 0]), long])
    Path("b.mrg").write_text("( (S (NP (DT ta) (NN kos)) (VP (VB gen)) (. .)))")
    options = "--model", model, "--chart", "chart.svg", "--csv", "all.csv"
    found = json.loads(run("induction", "a.conllu", "b.mrg", *options, "--json").out)
    for treebank in found["treebanks"]:
        results = treebank["results"]
        assert (treebank["sentences"], treebank["words"], len(results)) == (1, 3, 12)
        assert (results["left"]["directed"], results["right"]["directed"]) == (100, 0)
        assert results["right"]["undirected"] == pytest.approx(200 / 3)
        assert results["left"]["sign_tests"]["directed"]["right"]["wins"] == 1
    assert len(found["treebanks"]) == 2 and "a.conllu,left,directed" in Path("all.csv").read_text()
    for text in (run("induction", "b.mrg").out, Path("chart.svg").read_text(encoding="utf-8")):
        assert "head is the next word" in text and "global+projective+prior" in text
    assert "short enough" in run("induction", "b.mrg", "--max-words", 2).err
    assert "that is the source" in run("induction", "b.mrg", "--csv", "b.mrg").err


def test_the_experiment_takes_no_proposal_for_gold(run, model):
    Path("in.txt").write_text("Owls hunt in the wood.\n")
    run("import", "p.tagstudio", "in.txt")
    run("parse", "p.tagstudio", "--parser", "induced", "--model", model)
    assert "has a gold analysis" in run("induction", "p.tagstudio", "--model", model).err


@pytest.mark.parametrize("variant", ["ours", "local", "global+projective+prior"])
def test_every_step_of_the_view_draws_with_anything_chosen(variant):
    trace = tagstudio.trace("induced", WORDS, variant=variant)
    trace = pickle.loads(pickle.dumps(trace))
    parsed = tagstudio.load_parser("induced", f"@{variant}").parse(WORDS)
    assert trace.parse.layers["dependencies"].heads == parsed.dependencies.heads
    for step, caption in enumerate(trace.steps):
        details = to_svg(trace.details(step, None, estimate_width))
        assert ("Arcs into the cycle" if "Contract" in caption else "Substitutes") in details
        shapes = trace.scene(step, None, estimate_width).shapes
        targets = [shape.target for shape in shapes if isinstance(shape, Panel) and shape.target]
        chosen = [target for target in targets if len(target.tokens) == 1][-1]
        assert "Nearest in" in to_svg(trace.details(step, chosen, estimate_width))


@pytest.mark.slow
def test_our_variant_beats_both_chains_on_ewt(run, corpora):
    dev = corpora / "ud-english-ewt/en_ewt-ud-dev.conllu"
    results = json.loads(run("induction", dev, "--json").out)["treebanks"][0]["results"]
    chains = results["left"]["directed"], results["right"]["directed"]
    assert results["ours"]["directed"] > max(chains) + 15
