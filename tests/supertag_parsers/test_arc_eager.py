import json
import pickle

import numpy as np
import pytest

import tagstudio
from tagstudio.analysis.embeddings import Embeddings
from tagstudio.drawing import Target, estimate_width
from tagstudio.drawing.scene import Text
from tagstudio.model.errors import Cancelled, TagStudioError
from tagstudio.operations import tracing
from tagstudio.operations.parsing import load_parser
from tagstudio.operations.sources import read_sentences
from tagstudio.operations.training import train_parser
from tagstudio.operations.training_runs import TrainingRequest
from tagstudio.plugin import Pin, PinConflict, Sentence, derive, replay
from tagstudio_builtins.arc_eager.tracing import GOLD, BeamTrace
from tagstudio_builtins.arc_eager.transitions import observations, oracle
from tagstudio_builtins.supertagging.tagger import certain
from tagstudio_resources import FOLDER

TREES = FOLDER / "sample" / "trees.mrg"
WORDS = ["John", "really", "likes", "Mary"]
NOUN, ADVERB, VERB = "NP(N◇)", "VP(ADVP(Ad◇) VP*)", "S(NP0↓ VP(V◇ NP1↓))"


@pytest.fixture(scope="module")
def parser():
    return load_parser("arc-eager")


@pytest.fixture(scope="module")
def sentences():
    return list(read_sentences(TREES))


def texts(scene):
    return [shape.text for shape in scene.shapes if isinstance(shape, Text)]


def test_the_arcs_follow_from_the_supertags_whatever_the_words(parser):
    for words in (WORDS, ["of", "the", "?", "and"]):
        parse = parser.parse_tagged(words, certain([NOUN, ADVERB, VERB, NOUN]))
        derivation = parse.layers["syntax"].derivation
        assert (derivation.heads, derivation.labels) == ((3, 3, 0, 3), ("0", "ADJ", "ROOT", "1"))


def test_every_parse_is_a_derivation_that_replays_and_that_joint_can_repair(parser, sentences):
    words = [each.words for each in sentences] + [["."], ["the"] * 9, [")", "☃", "("]]
    parses = [parse.layers["syntax"] for parse in parser.parse_many(words)]
    assert [list(syntax.tree.words) for syntax in parses] == list(map(list, words))
    assert all(replay(syntax.derivation) == syntax.tree for syntax in parses)
    pinned = parses[0].with_pins([Pin(1, head=0)])
    assert load_parser("joint", "fast").repair(pinned).derivation.heads[0] == 0


def test_supertags_that_make_no_derivation_give_a_flat_tree_and_say_so(parser):
    parse = parser.parse_tagged(WORDS[:2], certain([VERB, VERB]))
    assert "flat tree" in parse.fallback and len(parse.layers["syntax"].tree.words) == 2
    with pytest.raises(TagStudioError, match="each of the 4 words"):
        parser.parse_tagged(WORDS, certain([NOUN]))


def test_pins_give_supertags_even_unknown_ones_and_heads():
    parser, odd = tagstudio.load_parser("arc-eager", "fast"), "NP(NML(NML(NML(N◇))))"
    assert parser.parse(WORDS, [Pin(4, odd)]).derivation.supertags[3] == odd
    words = ["John", "saw", "Mary", "with", "binoculars"]
    assert [parser.parse(words, [Pin(4, head=h)]).derivation.heads[3] for h in (2, 3)] == [2, 3]
    with pytest.raises(PinConflict, match="John"):
        parser.parse(WORDS, [Pin(1, head=0), Pin(3, head=0)])


def test_the_bundled_embeddings_solve_analogies(parser):
    ranking = Embeddings(*parser.supertag_vectors()).analogy_test(300).total.including
    assert ranking.accuracy > 50.4 and ranking.mean_rank < 7.98


def test_the_view_steps_from_an_empty_stack_to_the_gold_tree(sentences):
    sentence = min(sentences, key=lambda each: len(each.words))
    trace = tracing.trace("arc-eager", sentence, values={"supertags": "gold"})
    trace = pickle.loads(pickle.dumps(trace))
    assert trace.summary == "The gold path won."
    assert trace.parse.layers["syntax"].derivation.heads == derive(sentence.syntax).heads
    assert texts(trace.scene(0, None, estimate_width))[:3] == ["Stack", "ROOT", "Buffer"]
    assert "winner, gold" in texts(trace.details(0, None, estimate_width))
    assert "empty" in texts(trace.scene(len(trace.steps) - 1, None, estimate_width))
    with pytest.raises(TagStudioError, match="imported or corrected"):
        tracing.trace("arc-eager", Sentence(tuple(WORDS)), values={"supertags": "gold"})


def test_the_view_opens_where_the_gold_path_left_the_beam_and_follows_it_on(parser, sentences):
    # The supertags are those of the sentence backwards, so the gold arcs make no sense.
    gold = derive(max(sentences, key=lambda each: len(each.words)).syntax)
    trace = BeamTrace(parser, gold.words, certain(gold.supertags[::-1]), gold)
    step, rows = trace.start, trace.table()[1:]
    assert f"left the beam at step {step + 1}," in trace.summary
    assert [row[0] for row in rows if "gold" in row[-1]] == list(range(1, step))
    assert sum(row[0] == step for row in rows) == 16
    assert "gold, out of the beam" in texts(trace.details(step, None, estimate_width))
    assert "Next actions of the gold path" in texts(trace.details(step, GOLD, estimate_width))
    third = Target("part", (step, 2))
    assert "Next actions of hypothesis 3" in texts(trace.details(step, third, estimate_width))
    assert trace.actions(step, None)[0].state
    following = BeamTrace(parser, gold.words, certain(gold.supertags[::-1]), gold, True)
    for at in range(len(following.steps)):
        assert "gold path" in texts(following.details(at, None, estimate_width))[0]
    last = following.scene(at, None, estimate_width)
    line = texts(last)[texts(last).index("empty") :]  # what follows the stack and the buffer
    assert sorted(text for text in line if text in gold.labels) == sorted(gold.labels)


def test_a_cancelled_training_resumes_to_the_same_model(run, tmp_path):
    def cancel(done, total):
        if done > 50:
            raise Cancelled

    options = ("--train", TREES, "--dev", TREES, "--teacher", "fast", "--epochs", 4)
    assert run("train", "arc-eager", *options, "-o", "whole").status == 0
    request = TrainingRequest("arc-eager", [TREES], [TREES], tmp_path / "cut", 4, teachers=["fast"])
    with pytest.raises(Cancelled):
        train_parser(request, progress=cancel)
    assert "Going on from step" in run("train", "-o", "cut", "--resume").err
    whole, cut = (
        json.loads((tmp_path / f"{n}/manifest.json").read_text()) for n in ("whole", "cut")
    )
    assert whole["sha256"] == cut["sha256"]
    assert load_parser("arc-eager", "cut").tagger.name == "joint/fast"
    assert "no encoder" in run("train", "arc-eager", *options, "--encoder", "kasai", "-o", "no").err


def test_the_beam_scores_actions_as_the_trained_network_does(parser, sentences, tmp_path):
    import torch

    from tagstudio.neural.models import write_json, write_manifest
    from tagstudio_builtins.arc_eager.network import TransitionNetwork
    from tagstudio_builtins.arc_eager.table import Table, probabilities

    gold = derive(sentences[0].syntax)
    ranking, actions = parser.rank(gold.words), oracle(gold.heads, gold.labels)
    table = Table(dict.fromkeys(gold.supertags))
    torch.manual_seed(0)
    network = TransitionNetwork(len(table)).eval()
    torch.nn.init.normal_(network.memory.weight)
    network.export(tmp_path / "weights.safetensors")
    write_json(tmp_path / "supertags.json", table.supertags)
    write_json(tmp_path / "tagger.json", "fast")
    write_manifest(tmp_path, ["arc-eager"], {})
    rows, scores = table.look_up(ranking)
    given = rows[None], probabilities(scores)[None], observations(len(ranking), np.array(actions))
    expected = network(*map(torch.from_numpy, given)).log_softmax(1).detach().numpy()
    found = load_parser("arc-eager", str(tmp_path)).search(ranking, actions).options[:-1, 0]
    np.testing.assert_allclose(found, expected, atol=1e-4)
