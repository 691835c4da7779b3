"""Labelling text with a teacher's probabilities, for a smaller network to learn."""

from dataclasses import replace

import numpy as np
import torch

from tagstudio.neural.corpus import Batcher, Corpus, Target, Targets
from tagstudio.neural.network import Network, half_precision

_KEPT = 4  # classes a word; the rest of the probability is next to nothing
_SWAPPED = 0.2


@torch.no_grad()
def labelled_by(teacher: Network, corpus: Corpus, device: torch.device) -> Corpus:
    """Return the corpus with the teacher's labels for each of its tasks, in place of any own."""
    batcher = Batcher(replace(corpus, targets={}, convention=0), teacher.encoder.lexicon, device)
    shape = (len(corpus.tokens) + 1, _KEPT)  # the last row takes the padding's
    targets: Targets = {
        task: {
            name: Target(
                torch.zeros(shape, dtype=torch.int16, device=device),
                torch.zeros(shape, dtype=torch.half, device=device),
            )
            for name in head.scored
        }
        for task, head in teacher.eval().tasks.items()
    }
    size = 1_000 if device.type == "cpu" else 24_000
    for sentences in batcher.plan(size, np.random.default_rng(0)):
        batch = batcher.batch(sentences)
        rows = batch.positions.masked_fill(~batch.present, -1)
        with half_precision(device):
            found = teacher.scores(batch)
        for task, scores in found.items():
            for name, values in scores.items():
                kept = min(_KEPT, values.shape[-1])
                best, classes = teacher.tasks[task].calibrated(name, values.float()).topk(kept)
                weights = best.softmax(-1).half()
                # A short sentence's last heads are padding, which another batch may not have.
                targets[task][name].classes[rows, :kept] = classes.short() * (weights > 0)
                targets[task][name].weights[rows, :kept] = weights
    return replace(batcher.corpus, targets=targets)


def reworded(corpus: Corpus, seed: int) -> Corpus:
    """Return a labelled corpus's sentences with some words swapped for others of the same tag.

    That makes more text in the treebanks' own styles, which raw text seldom has.
    """
    chance = np.random.default_rng(seed)
    target = next(iter(corpus.targets.values()))["tags"]
    tags = target.classes[: len(corpus.tokens), 0].cpu().numpy()
    partners = np.empty(len(tags), np.int64)
    partners[np.argsort(tags, kind="stable")] = np.lexsort((chance.random(len(tags)), tags))
    sources = np.where(chance.random(len(tags)) < _SWAPPED, partners, np.arange(len(tags)))
    return Corpus(corpus.types, corpus.tokens[sources], corpus.lengths)
