"""A network is one encoder, shared by a head for each task."""

from collections.abc import Mapping
from contextlib import AbstractContextManager
from typing import ClassVar

import torch
from torch import Tensor, nn

from tagstudio.neural.corpus import Batch
from tagstudio.neural.encoders import Encoder

Scores = dict[str, Tensor]
_NEVER = -1e4  # the score of a padded head; -inf would make 0 × log 0 undefined


class Head(nn.Module):
    """A task's layers. `forward` takes the states, and is what a saved model runs."""

    outputs: ClassVar[tuple[str, ...]]  # of `forward`
    takes_heads: ClassVar[bool] = False  # whether `forward` also takes heads, -1 for its own best
    scored: ClassVar[tuple[str, ...]]  # the keys of `scores`
    watched: ClassVar[tuple[str, ...]]  # those whose accuracy is shown during training
    sharpness: Tensor

    def __init__(self) -> None:
        super().__init__()
        self.register_buffer("sharpness", torch.ones(len(self.scored)))

    def scores(self, states: Tensor, present: Tensor, heads: Tensor | None) -> Scores:
        """Return (sentence, word, class) for each output.

        Those that depend on a word's head are for the given `heads`, or else for the likeliest.
        """
        raise NotImplementedError

    def calibrated(self, name: str, scores: Tensor) -> Tensor:
        """Return log-probabilities, at the temperature that suited the development data."""
        return (scores * self.sharpness[self.scored.index(name)]).log_softmax(-1)


def without_padding(arcs: Tensor, present: Tensor) -> Tensor:
    """Rule out padding as a head, in (sentence, dependent, head) scores."""
    return arcs.masked_fill(~nn.functional.pad(present, (1, 0), value=True)[:, None], _NEVER)


class Network(nn.Module):
    def __init__(self, encoder: Encoder, heads: Mapping[str, Head], conventions: int = 1) -> None:
        super().__init__()
        self.encoder, self.tasks = encoder, dict(heads)
        self.heads = nn.ModuleDict(heads)
        # Treebanks differ in convention, so the heads are told when it is not the first one's.
        self.conventions = nn.Parameter(torch.randn(conventions - 1, encoder.width) / 2)

    def scores(self, batch: Batch) -> dict[str, Scores]:
        """Score the tasks that the batch has targets for, or all of them if it has none."""
        states = self.encoder(batch.features)
        if batch.convention:
            states = states + self.conventions[batch.convention - 1]
        found = {}
        for task in batch.targets or self.tasks:
            heads = batch.targets.get(task, {}).get("heads")
            gold = heads.classes[..., 0] if heads else None
            found[task] = self.tasks[task].scores(states, batch.present, gold)
        return found

    def loss(self, batch: Batch) -> Tensor:
        """Return the cross-entropy, summed over words and outputs."""
        scores = self.scores(batch)
        losses = [
            (scores[task][name].log_softmax(-1, torch.float32).gather(-1, classes) * weights).sum()
            for task, targets in batch.targets.items()
            for name, (classes, weights) in targets.items()
        ]
        return -torch.stack(losses).sum()


def best_device() -> torch.device:
    return torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")


def half_precision(device: torch.device) -> AbstractContextManager[object]:
    """Where the processor has them, 16-bit products are more than twice as fast."""
    if device.type == "cuda":
        torch.backends.cuda.enable_cudnn_sdp(False)  # it compiles a kernel for each batch shape
        return torch.autocast("cuda", torch.bfloat16, torch.cuda.is_bf16_supported())
    is_native = device.type == "cpu" and torch.cpu._is_avx512_bf16_supported()
    return torch.autocast("cpu", torch.bfloat16, is_native)
