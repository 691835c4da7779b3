"""Accuracy and calibration on development data, before any decoding."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from tagstudio.neural.corpus import Batcher
from tagstudio.neural.network import Network, half_precision

_SHARPNESSES = [0.3 * 1.05**step for step in range(36)]


def accuracies(network: Network, dev: Sequence[Batcher]) -> dict[str, float]:
    """Return the percentage right for each watched output, such as `joint supertags`."""
    right: dict[str, float] = defaultdict(float)
    for task, name, scores, gold, words in _labelled(network, dev):
        if name in network.tasks[task].watched:
            right[f"{task} {name}"] += 100 * int((scores.argmax(-1) == gold).sum()) / words
    return dict(right)


def calibrate(network: Network, dev: Sequence[Batcher]) -> None:
    """Give each output the temperature under which the gold classes are likeliest."""
    losses: dict[tuple[str, str], Tensor] = {}
    for task, name, scores, gold, _ in _labelled(network, dev):
        each = [cross_entropy(scores * by, gold, reduction="sum") for by in _SHARPNESSES]
        losses[task, name] = torch.stack(each) + losses.get((task, name), 0)
    for (task, name), loss in losses.items():
        head = network.tasks[task]
        head.sharpness[head.scored.index(name)] = _SHARPNESSES[int(loss.argmin())]


@torch.no_grad()
def _labelled(
    network: Network, dev: Sequence[Batcher]
) -> Iterator[tuple[str, str, Tensor, Tensor, int]]:
    """Yield batches of scores with their gold classes, and the size of their corpus."""
    network.eval()
    for batcher in dev:
        words = int(batcher.corpus.lengths[batcher.usable].sum())
        size = 1_000 if batcher.device.type == "cpu" else 8_000
        for sentences in batcher.plan(size, np.random.default_rng(0)):
            batch = batcher.batch(sentences)
            with half_precision(batcher.device):
                scores = network.scores(batch)
            for task, targets in batch.targets.items():
                for name, (classes, weights) in targets.items():
                    known = weights[..., 0] > 0
                    yield task, name, scores[task][name][known].float(), classes[known][:, 0], words
