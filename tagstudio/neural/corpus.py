"""Training sentences as flat tensors, from which a batch is cut without a loop."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import ArrayLike
from torch import Tensor

from tagstudio.neural.lexicons import Lexicon

UNLABELLED = -1  # a class that the loss passes over


class Target(NamedTuple):
    """Each word's likeliest classes, and their probabilities. A treebank gives just one."""

    classes: Tensor  # (…, k)
    weights: Tensor  # (…, k); all 0 for a word without a label


Targets = dict[str, dict[str, Target]]  # by task, then by output


class Batch(NamedTuple):
    features: Tensor  # (sentence, words + 2, features)
    positions: Tensor  # (sentence, word): where in the corpus each word is
    present: Tensor  # (sentence, word): False for padding
    targets: Targets
    convention: int


@dataclass(frozen=True)
class Corpus:
    types: list[str]
    tokens: Tensor  # each word's type, one sentence after another
    lengths: np.ndarray
    targets: Targets = field(default_factory=dict)
    convention: int = 0  # which treebank's; a model writes the first

    @classmethod
    def of(cls, sentences: Sequence[Sequence[str]]) -> Corpus:
        numbers: dict[str, int] = {}
        tokens = [numbers.setdefault(word, len(numbers)) for words in sentences for word in words]
        lengths = np.array([len(words) for words in sentences], np.int64)
        return cls(list(numbers), torch.tensor(tokens, dtype=torch.long), lengths)

    def labelled(self, task: str, labels: Sequence[Mapping[str, Sequence[int]]]) -> Corpus:
        """Add one task's gold classes, given for each sentence by output."""
        targets = {}
        for name in labels[0]:
            classes = torch.tensor(list(chain.from_iterable(one[name] for one in labels)))[:, None]
            targets[name] = Target(classes.clamp(min=0).int(), (classes != UNLABELLED).half())
        return replace(self, targets={**self.targets, task: targets})


def runs_of(sizes: ArrayLike, most: int) -> list[slice]:
    """Cut a row of sentences into batches of about so many words."""
    filled = np.cumsum(sizes) // most
    starts = np.flatnonzero(np.diff(filled, prepend=-1)).tolist()
    return [slice(*ends) for ends in pairwise([*starts, len(filled)])]


class Batcher:
    """A corpus as one lexicon reads it, on the device that trains."""

    def __init__(self, corpus: Corpus, lexicon: Lexicon, device: torch.device) -> None:
        self.corpus, self.device = corpus, device
        rows = lexicon.encode([corpus.types])[0]
        # The start marker, the types, the end marker, and padding.
        self._table = torch.from_numpy(np.pad(rows, ((0, 1), (0, 0)))).to(device)
        self._tokens = corpus.tokens.to(device) + 1
        self._starts = np.cumsum(corpus.lengths) - corpus.lengths
        self._targets = {
            task: {name: Target(*(t.to(device) for t in target)) for name, target in named.items()}
            for task, named in corpus.targets.items()
        }
        pieces = np.count_nonzero(rows[1:], axis=1)[corpus.tokens.numpy()]
        fits = np.add.reduceat(pieces, self._starts) + 2 <= (lexicon.window or np.inf)
        self.usable = np.flatnonzero(fits)  # the sentences that the encoder can read whole

    def plan(self, words: int, chance: np.random.Generator, share: float = 1) -> list[np.ndarray]:
        """Group a share of the sentences by length, so that next to nothing is padding."""
        chosen = chance.permutation(self.usable)[: round(share * len(self.usable))]
        chosen = chosen[np.argsort(self.corpus.lengths[chosen], kind="stable")]
        # The markers count too, or a batch of headings would be many times the work.
        runs = runs_of(self.corpus.lengths[chosen] + 1, words)
        return [chosen[run] for run in runs]

    def batch(self, sentences: np.ndarray) -> Batch:
        counts = self.corpus.lengths[sentences]
        starts, lengths = torch.from_numpy(np.stack([self._starts[sentences], counts])).to(
            self.device, non_blocking=True
        )[:, :, None]
        places = torch.arange(counts.max() + 1, device=self.device)
        present = places < lengths
        positions = (starts + places) * present
        padding = len(self._table) - 1
        rows = torch.where(present, self._tokens[positions], padding - (places == lengths).long())
        positions, present = positions[:, :-1], present[:, :-1]
        kept = present[..., None]
        targets = {
            task: {
                name: Target(classes[positions].long() * kept, weights[positions] * kept)
                for name, (classes, weights) in named.items()
            }
            for task, named in self._targets.items()
        }
        features = self._table[torch.nn.functional.pad(rows, (1, 0))]
        return Batch(features, positions, present, targets, self.corpus.convention)
