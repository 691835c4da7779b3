"""Counting supertags and fitting the weights for heads.

It takes seconds and depends only on the seed, so resuming starts again and gives the same model.
"""

import time
from collections import Counter
from itertools import chain

import numpy as np

from tagstudio.plugin import Derivation, TagStudioError, TrainingJob, derive
from tagstudio.plugin.decoding import Grammar, Model
from tagstudio_builtins.chart import NAME
from tagstudio_builtins.chart.counts import Event, count_events
from tagstudio_builtins.chart.features import WEIGHTS, lattice
from tagstudio_builtins.chart.heads import learn
from tagstudio_builtins.chart.knowledge import Knowledge
from tagstudio_builtins.supertagging.tagger import record_tagger

_EPOCHS = 3
_BETWEEN_REPORTS = 1000  # sentences


def train(job: TrainingJob) -> None:
    if job.encoder or job.raw:
        raise TagStudioError("The chart parser reads no words, so it takes no encoder or raw text.")
    events, weights = Counter[Event](), np.zeros(WEIGHTS, np.float32)
    if job.base:
        events, weights = Knowledge.read(Model(NAME, job.base))
    record_tagger(job)
    derivations = _derivations(job)
    events += count_events(derivations)
    job.report(f"Counted {len(events):,} kinds of attachment in {len(derivations):,} sentences.")
    _fit(job, derivations, weights)
    Knowledge(events, weights).write(job.folder)


def _derivations(job: TrainingJob) -> list[Derivation]:
    layers = (sentence.syntax for sentence in job.cancellable(chain(*job.treebanks)))
    found = [derive(syntax, job.rules) for syntax in layers if syntax and not syntax.unfinished]
    if not found:
        raise TagStudioError("There are no finished trees to learn from.")
    return found


def _fit(job: TrainingJob, derivations: list[Derivation], weights: np.ndarray) -> None:
    grammar = Grammar(dict.fromkeys(tag for each in derivations for tag in each.supertags))
    examples = []
    for derivation in derivations:
        tags = np.array([grammar.number(supertag) for supertag in derivation.supertags])
        examples.append((lattice(grammar, np.arange(len(tags)), tags), np.array(derivation.heads)))
    chance, squares = np.random.default_rng(job.seed), np.zeros_like(weights)
    order = np.concatenate(
        [chance.permutation(len(examples)) for _ in range(job.epochs or _EPOCHS)]
    )
    deadline = time.monotonic() + 60 * (job.minutes or np.inf)
    for start in range(0, len(order), _BETWEEN_REPORTS):
        batch = [examples[number] for number in order[start : start + _BETWEEN_REPORTS]]
        loss = sum(learn(found, heads, weights, squares) for found, heads in batch)
        words = sum(len(heads) for _, heads in batch)
        job.curve((start + len(batch)) / len(order), {"loss": loss / words})
        if time.monotonic() > deadline:
            return
