"""Teaching the network the oracle's actions, from supertags as wrong as a tagger's on new text."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from tagstudio.plugin.training import Course, half_precision
from tagstudio_builtins.arc_eager.network import TransitionNetwork
from tagstudio_builtins.arc_eager.table import probabilities
from tagstudio_builtins.arc_eager.transitions import ITEMS

_RATE, _DECAY, _TABLE_DECAY = 4e-3, 0.2, 0.3
_GOLD = 0.25  # the share of sentences that come with their gold supertags
# A tagger is nearly always right on the sentences that it learnt from. So its scores are
# softened by a power in this range, and shaken by Gumbel noise.
_POWERS = 0.6, 1.2
_SHARPENING = 1.5


class Example(NamedTuple):
    gold: np.ndarray  # (token, 1): rows of the table
    rows: np.ndarray  # (token, candidate): the tagger's
    scores: np.ndarray
    seen: np.ndarray  # the oracle's configurations and actions


Lesson = tuple[Sequence[Example], int | None]  # sentences of one length, and a seed for noise


class Transitions(Course[Lesson]):
    network: TransitionNetwork

    def __init__(
        self, rows: int, train: Sequence[Example], dev: Sequence[Example], batch: int
    ) -> None:
        self.network, self._train, self._dev = TransitionNetwork(rows), train, dev
        self._batch = batch
        table, *others = self.network.parameters()
        groups = [
            {"params": [table], "peak": _RATE, "weight_decay": _TABLE_DECAY},
            {"params": others, "peak": _RATE, "weight_decay": _DECAY},
        ]
        self.optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)

    def plan(self, chance: np.random.Generator) -> list[Lesson]:
        shuffled = [self._train[number] for number in chance.permutation(len(self._train))]
        return [(batch, int(chance.integers(2**32))) for batch in self._batches(shuffled)]

    def loss(self, lesson: Lesson) -> tuple[Tensor, int]:
        scores, actions = self._scored(*lesson)
        words = sum(len(example.rows) - 2 for example in lesson[0])
        return torch.nn.functional.cross_entropy(scores, actions, reduction="sum"), words

    @torch.no_grad()
    def figures(self) -> dict[str, float]:
        self.network.eval()
        scored = (self._scored(batch, None) for batch in self._batches(self._dev))
        right = torch.cat([scores.argmax(1) == actions for scores, actions in scored])
        return {"actions": 100 * float(right.float().mean())}

    def _batches(self, examples: Sequence[Example]) -> list[Sequence[Example]]:
        by_length = defaultdict(list)
        for example in examples:
            by_length[len(example.rows)].append(example)
        batches: list[Sequence[Example]] = []
        for length, alike in by_length.items():
            count = min(len(alike), length * len(alike) // self._batch + 1)
            batches += [alike[first::count] for first in range(count)]
        return batches

    def _scored(self, examples: Sequence[Example], seed: int | None) -> tuple[Tensor, Tensor]:
        gold, rows, scores = (np.stack(column) for column in list(zip(*examples, strict=True))[:3])
        if seed is not None:
            chance, each = np.random.default_rng(seed), (len(examples), 1, 1)
            noise = chance.gumbel(size=scores.shape)
            scores = _SHARPENING * (chance.uniform(*_POWERS, each) * scores + noise)
            is_gold = (chance.random(each) < _GOLD)[:, 0, 0]
            rows[is_gold] = gold[is_gold]
        seen = np.concatenate([example.seen for example in examples])
        starts = np.arange(len(examples)) * rows.shape[1]
        seen[:, :ITEMS] += np.repeat(starts, [len(example.seen) for example in examples])[:, None]
        given = map(torch.from_numpy, (rows, probabilities(scores).astype(np.float32), seen))
        with half_precision(torch.device("cpu")):
            return self.network(*given), torch.from_numpy(seen[:, -1])
