"""Getting a saved model ready to learn more, from what may be very little data."""

from collections.abc import Collection, Sequence
from dataclasses import replace

import torch
from torch import nn
from torch.nn.utils import parametrize

from tagstudio.neural.corpus import Corpus
from tagstudio.neural.distilling import labelled_by
from tagstudio.neural.network import Network, best_device
from tagstudio.neural.quantised import rounded


@torch.no_grad()
def loosen(network: Network) -> None:
    """Move each weight to a random place among those that round to it.

    A short training moves most weights by less than half a step of the 8-bit grid. From the grid
    itself, saving would round them all back; from here, each gets its change on average.
    """
    for layer in network.modules():
        if isinstance(layer, nn.Linear | nn.LSTM):
            for weight in layer.parameters(recurse=False):
                if weight.dim() == 2 and not parametrize.is_parametrized(layer):
                    weight.add_((torch.rand_like(weight) - 0.5) * rounded(weight)[1][:, None])
    network.conventions.zero_()  # the heads have never seen these, so they start as no change


def freeze_pieces(network: Network) -> None:
    if pretrained := network.encoder.pretrained:
        # Most of the weights, and so of a step's time, and the least use on little data.
        pretrained.get_input_embeddings().requires_grad_(False)  # type: ignore[operator]


def rehearsed(network: Network, gold: Sequence[Corpus], tasks: Collection[str]) -> list[Corpus]:
    """Add the network's own labels for these tasks, so that it does not forget them."""
    if not tasks:
        return list(gold)
    # It learns its scores as they are before calibration, since their temperature stays.
    temperatures = {task: network.tasks[task].sharpness for task in tasks}
    for task, sharpness in temperatures.items():
        network.tasks[task].sharpness = torch.ones_like(sharpness)
    labels = [labelled_by(network, corpus, best_device()).targets for corpus in gold]
    for task, sharpness in temperatures.items():
        network.tasks[task].sharpness = sharpness
    return [
        replace(corpus, targets=corpus.targets | {task: own[task] for task in sorted(tasks)})
        for corpus, own in zip(gold, labels, strict=True)
    ]
