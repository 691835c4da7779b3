import json

import numpy as np
import pytest

from tagstudio_builtins.maxent.classifier import Classifier
from tagstudio_builtins.maxent.features import FOR_TAGS, features
from tagstudio_resources import FOLDER

TREES = FOLDER / "sample" / "trees.mrg"


def test_features_stop_at_the_ends_of_a_sentence():
    sentences = [["Gulls", "dive"], ["They", "rise", "again"]]
    apart = np.concatenate([features(FOR_TAGS, [words]) for words in sentences])
    assert (features(FOR_TAGS, sentences) == apart).all()


def test_the_probabilities_come_to_match_the_counts():
    keys = np.array([[7]] * 3000 + [[9]] * 3000, np.uint32)
    gold = np.array([0, 0, 0, 1] * 750 + [0, 1] * 1500)
    classifier = Classifier.untrained(keys, gold, 10)
    assert list(classifier.learn(keys, gold, 2, np.random.default_rng(0))) == [0.5, 1]
    chances = np.exp(classifier.scores(np.array([[7], [9], [1234]], np.uint32), 2))
    assert chances[:, 0] == pytest.approx([0.75, 0.5, 0.5], abs=0.04)


def test_the_rarest_pairs_get_no_weight_when_there_is_no_room():
    keys, gold = np.array([[7], [7], [9]], np.uint32), np.array([1, 1, 0])
    classifier = Classifier.untrained(keys, gold, 1)
    assert (classifier.keys.tolist(), classifier.classes.tolist()) == ([7], [1])


def test_a_trained_supertagger_parses_its_own_treebank(run):
    status, out, _ = run("train", "maxent", "--train", TREES, "--dev", TREES, "-o", "own", "--json")
    assert status == 0 and json.loads(out)["supertag"] > 90
    assert run("parse", TREES, "--parser", "maxent", "--model", "own", "-o", "out.mrg").status == 0
