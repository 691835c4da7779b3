"""The one training loop."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Generic, TypeVar

import numpy as np
import torch
from torch import Tensor, nn

from tagstudio.model.errors import Cancelled, TagStudioError
from tagstudio.neural.checkpoints import Checkpoint, Position
from tagstudio.neural.corpus import Batcher
from tagstudio.neural.measuring import accuracies
from tagstudio.neural.network import Network, half_precision

Lesson = TypeVar("Lesson")
_WARM_UP = 0.03
_SAVE_EVERY = 60  # seconds, within an epoch
_LOSSES = 200  # points of the curve


@dataclass(frozen=True, slots=True)
class Schedule:
    """The rates fall to nothing over the epochs, or over the minutes if those end sooner."""

    epochs: int
    minutes: float | None
    batch: int  # words
    rate: float
    pretrained_rate: float
    seed: int
    class_rate: float = 0  # if given, the last layers' own; all the encoder is then pretrained


class Course(ABC, Generic[Lesson]):
    """What a network is taught, a batch at a time. Each parameter group has a `peak` rate."""

    network: nn.Module
    optimizer: torch.optim.Optimizer

    @abstractmethod
    def plan(self, chance: np.random.Generator) -> Sequence[Lesson]:
        """Return an epoch's batches, in any order."""

    @abstractmethod
    def loss(self, lesson: Lesson) -> tuple[Tensor, int]:
        """Return a batch's loss, summed over its words, and their number."""

    @abstractmethod
    def figures(self) -> dict[str, float]:
        """Return percentages on the development data."""


class TaskCourse(Course[tuple[Batcher, np.ndarray]]):
    """Each corpus in `train` comes with the share of it that an epoch sees."""

    network: Network

    def __init__(
        self,
        network: Network,
        train: Sequence[tuple[Batcher, float]],
        dev: Sequence[Batcher],
        schedule: Schedule,
    ) -> None:
        self.network, self.optimizer = network, _optimizer(network, schedule)
        self._train, self._dev, self._words = train, dev, schedule.batch

    def plan(self, chance: np.random.Generator) -> list[tuple[Batcher, np.ndarray]]:
        return [(b, one) for b, share in self._train for one in b.plan(self._words, chance, share)]

    def loss(self, lesson: tuple[Batcher, np.ndarray]) -> tuple[Tensor, int]:
        batcher, sentences = lesson
        with half_precision(batcher.device):
            loss = self.network.loss(batcher.batch(sentences))
        return loss, int(batcher.corpus.lengths[sentences].sum())

    def figures(self) -> dict[str, float]:
        figures = accuracies(self.network, self._dev)
        if len(self._dev) == 1:  # then the task's name says nothing
            return {name.partition(" ")[2]: value for name, value in figures.items()}
        return figures


def follow(
    course: Course[Lesson],
    schedule: Schedule,
    path: Path,
    fingerprint: str,
    report: Callable[[str], None],
    curve: Callable[[float, Mapping[str, float]], None],
) -> None:
    """Train any network, going on from the checkpoint at `path` if there is one."""
    checkpoint = Checkpoint(path, course.network, course.optimizer, fingerprint)
    at = checkpoint.restore()
    if at.epoch or at.step:
        report(f"Going on from step {at.step + 1:,} of epoch {at.epoch + 1}.")
    if at.epoch > schedule.epochs:
        raise TagStudioError(f"{path} has had {at.epoch} epochs already; ask for at least those.")
    started, allowed = time.monotonic() - at.seconds, 60 * (schedule.minutes or np.inf)
    losses = _Losses()
    while at.epoch < schedule.epochs and at.seconds < allowed:
        chance, began = np.random.default_rng([schedule.seed, at.epoch]), at.seconds
        plan = course.plan(chance)
        order = chance.permutation(len(plan))
        course.network.train()
        while at.step < len(plan) and at.seconds < allowed:
            done = (at.epoch + (at.step + 0.5) / len(plan)) / schedule.epochs
            done = max(done, at.seconds / allowed)
            torch.manual_seed(hash((schedule.seed, at.epoch, at.step)))
            try:
                loss, words = _step(course, plan[order[at.step]], done, schedule.batch)
                at.step, at.seconds = at.step + 1, time.monotonic() - started
                curve(done, losses.add(done, loss, words))
            except (Cancelled, KeyboardInterrupt, SystemExit):
                checkpoint.save(at)
                raise
            checkpoint.save_if_due(at, _SAVE_EVERY)
        cut = ", cut short by the time limit" * (at.step < len(plan))
        at = Position(at.epoch + 1, 0, at.seconds)
        checkpoint.save_if_due(at, 0)
        figures = course.figures()
        curve(min(1, max(at.epoch / schedule.epochs, at.seconds / allowed)), figures)
        listed = ", ".join(f"{name} {value:.1f}" for name, value in figures.items())
        report(
            f"Epoch {at.epoch} of {schedule.epochs}, {at.seconds - began:.0f} s{cut}. "
            f"On dev, undecoded: {listed}"
        )


class _Losses:
    """Averages the loss a word over each stretch of the training."""

    def __init__(self) -> None:
        self._stretch, self._words = -1, 0
        self._sum: Tensor | float = 0  # it stays on the device: reading it would stall a GPU

    def add(self, done: float, loss: Tensor, words: int) -> dict[str, float]:
        self._sum, self._words = self._sum + loss, self._words + words
        if int(done * _LOSSES) == self._stretch:
            return {}
        mean = float(self._sum) / self._words
        self._stretch, self._sum, self._words = int(done * _LOSSES), 0, 0
        return {"loss": mean}


def _optimizer(network: Network, schedule: Schedule) -> torch.optim.Optimizer:
    pretrained = network.encoder.pretrained
    slow = list(pretrained.parameters()) if pretrained else []
    rates = dict.fromkeys(slow, schedule.pretrained_rate)
    rates = {w: schedule.rate for w in network.parameters() if w not in rates} | rates
    if schedule.class_rate:
        layers = (layer for head in network.tasks.values() for layer in head.children())
        last = (w for layer in layers if isinstance(layer, nn.Linear) for w in layer.parameters())
        rates |= dict.fromkeys([*last, network.conventions], schedule.class_rate)
        rates |= dict.fromkeys(network.encoder.parameters(), schedule.pretrained_rate)
    # A checkpoint numbers the weights in this order.
    groups = [{"params": list(same), "peak": rate} for rate, same in groupby(rates, rates.get)]
    return torch.optim.AdamW(groups, betas=(0.9, 0.97), weight_decay=0.02, fused=True)


def _step(course: Course[Lesson], lesson: Lesson, done: float, batch: int) -> tuple[Tensor, int]:
    for group in course.optimizer.param_groups:
        group["lr"] = group["peak"] * min(done / _WARM_UP, 1 - done)
    loss, words = course.loss(lesson)
    (loss / batch).backward()
    nn.utils.clip_grad_norm_(course.network.parameters(), 3.0, foreach=True)
    course.optimizer.step()
    course.optimizer.zero_grad()
    return loss.detach(), words
