"""`tagstudio train maxent`."""

import time
from collections.abc import Sequence
from math import inf

import numpy as np

from tagstudio.plugin import TagStudioError, TrainingJob
from tagstudio.plugin.decoding import frequent
from tagstudio_builtins.maxent import NAME
from tagstudio_builtins.maxent.classifier import Classifier
from tagstudio_builtins.maxent.features import FOR_SUPERTAGS, FOR_TAGS, features
from tagstudio_builtins.maxent.tagger import MaxEntTagger
from tagstudio_builtins.supertagging.treebanks import common_supertags, derivations

_EPOCHS = 5
_TAG_WEIGHTS, _SUPERTAG_WEIGHTS = 120_000, 420_000  # these keep a model under 4 MB
_TAG_SHARE = 0.15  # of the work


def train(job: TrainingJob) -> None:
    if job.base or job.encoder or job.teachers:
        raise TagStudioError(f"{NAME} takes no encoder, teacher or base model.")
    learnt, dev = derivations(job, NAME)
    sentences = [derivation.words for derivation in learnt]
    entries = [entry for derivation in learnt for entry in derivation.entries]
    tags, supertags = frequent(entry.pos for entry in entries), common_supertags(learnt)

    job.report(f"Learning {len(tags)} parts of speech from {len(entries):,} words.")
    keys, gold = features(FOR_TAGS, sentences), _numbers([e.pos for e in entries], tags)
    for_tags = _learnt(job, keys, gold, _TAG_WEIGHTS, 0, _TAG_SHARE)
    parts = np.array_split(keys, len(keys) // 10_000 + 1)
    predicted = np.concatenate([for_tags.scores(part, len(tags)).argmax(1) for part in parts])

    job.report(f"Learning {len(supertags):,} supertags.")
    keys = features(FOR_SUPERTAGS, sentences, predicted)
    gold = _numbers([entry.supertag for entry in entries], supertags)
    for_supertags = _learnt(job, keys[gold >= 0], gold[gold >= 0], _SUPERTAG_WEIGHTS, _TAG_SHARE, 1)

    tagger = MaxEntTagger(tags, supertags, for_tags, for_supertags)
    right = [
        ranked[0][0] == supertag
        for derivation in dev
        for ranked, supertag in zip(
            tagger.rank(derivation.words), derivation.supertags, strict=True
        )
    ]
    accuracy = 100 * sum(right) / len(right)
    job.curve(1, {"supertags": accuracy})
    job.report(f"On dev, undecoded: supertags {accuracy:.1f}")
    tagger.save(job.folder)


def _numbers(values: Sequence[str], classes: Sequence[str]) -> np.ndarray:
    numbers = {value: number for number, value in enumerate(classes)}
    return np.array([numbers.get(value, -1) for value in values])


def _learnt(
    job: TrainingJob, keys: np.ndarray, gold: np.ndarray, most: int, start: float, end: float
) -> Classifier:
    """Train a classifier as the part of the job from `start` to `end`."""
    classifier, chance = Classifier.untrained(keys, gold, most), np.random.default_rng(job.seed)
    deadline = time.monotonic() + 60 * (job.minutes or inf) * (end - start)
    for done in classifier.learn(keys, gold, job.epochs or _EPOCHS, chance):
        job.curve(start + done * (end - start), {})
        if time.monotonic() > deadline:
            break
    return classifier
