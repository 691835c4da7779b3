"""A treebank as lessons: each level of each tree, with its gold history."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from tagstudio.plugin import Tree
from tagstudio.plugin.training import Course, Numbering, half_precision, runs_of
from tagstudio_builtins.chunk.design import Design
from tagstudio_builtins.chunk.lattice import Lattice, Transitions
from tagstudio_builtins.chunk.learning import Learner
from tagstudio_builtins.chunk.levels import Chunk, levels_of

_UNKNOWN, _FIRST_WORD, _UNTAGGED = 0, 3, -1
_DEV_WORDS = 8_000  # measured after each epoch
_RATE = 2e-3
# Tables hold larger numbers than layers do, and each of their rows is seldom used.
_TABLES = ("words", "spellings", "parts_of_speech", "history", "prefixes", "transitions")
_TABLE_RATE = 8e-3


class Example(NamedTuple):
    features: np.ndarray  # (words + 2, feature)
    parts_of_speech: np.ndarray  # (words + 2)
    histories: np.ndarray  # (level, word)
    tags: np.ndarray  # (level, word)


def examples_of(design: Design, trees: Sequence[tuple[Tree, list[Chunk]]]) -> list[Example]:
    tagset, numbering, examples = design.tagset, Numbering(design.parts_of_speech), []
    for tree, chunks in trees:
        words = tree.words
        if tags := [tagset.spell(level, len(words)) for level in levels_of(tagset.known(chunks))]:
            histories = [tagset.spell((), len(words))]
            for level in tags[:-1]:
                histories.append(tagset.after(histories[-1], level))
            parts = numbering([None, *(leaf.label for leaf in tree.tokens()), None])
            features = design.lexicon.encode([words])[0]
            examples.append(Example(features, *map(np.array, (parts, histories, tags))))
    return examples


class Chunking(Course[Sequence[Example]]):
    def __init__(
        self,
        design: Design,
        weights: Mapping[str, Tensor],
        train: Sequence[Example],
        dev: Sequence[Example],
        batch: int,
    ) -> None:
        self._design, self._train, self._batch = design, train, batch
        self._dev = dev[:: sum(len(one.features) for one in dev) // _DEV_WORDS + 1]
        self.weights = {name: nn.Parameter(weight) for name, weight in weights.items()}
        self.network = nn.ParameterDict(self.weights)
        # Borrowed vectors are fixed, to stay like those of words that the treebank lacks.
        for name in ("words", "spellings"):
            self.weights[name].requires_grad = not design.vectors
        self.weights["transitions"].requires_grad = design.has_transitions
        groups: dict[float, list[Tensor]] = {_RATE: [], _TABLE_RATE: []}
        for name, weight in self.weights.items():
            is_table = name in _TABLES or name.endswith("distances")
            groups[_TABLE_RATE if is_table else _RATE].append(weight)
        self.optimizer = torch.optim.AdamW(
            [
                {"params": groups[_RATE], "peak": _RATE, "weight_decay": 0.1},
                {"params": groups[_TABLE_RATE], "peak": _TABLE_RATE, "weight_decay": 0},
            ],
            betas=(0.9, 0.98),
            fused=True,
        )

    def plan(self, chance: np.random.Generator) -> list[Sequence[Example]]:
        shuffled = [self._train[number] for number in chance.permutation(len(self._train))]
        return [shuffled[run] for run in runs_of([len(e.features) for e in shuffled], self._batch)]

    def loss(self, lesson: Sequence[Example]) -> tuple[Tensor, int]:
        learner, tag_scores, parts, emissions, lattice, gold = self._run(lesson, is_training=True)
        tagging = nn.functional.cross_entropy(
            tag_scores.float(), parts, ignore_index=_UNTAGGED, reduction="sum"
        )
        return tagging + learner.loss(emissions, lattice, gold), len(parts) - 2 * len(lesson)

    @torch.no_grad()
    def figures(self) -> dict[str, float]:
        """The chunk tags are each word's likeliest, given the gold history."""
        _, tag_scores, parts, emissions, lattice, gold = self._run(self._dev, is_training=False)
        transitions = Transitions(lattice.tagset, self.weights["transitions"].numpy())
        scores = lattice.scores(emissions.float().numpy(), transitions)
        right = {
            "tags": (tag_scores.argmax(1) == parts)[parts != _UNTAGGED].numpy(),
            "chunk tags": lattice.marginals(scores, transitions).argmax(1) == gold,
        }
        return {name: 100 * int(each.sum()) / max(1, len(each)) for name, each in right.items()}

    def _run(
        self, examples: Sequence[Example], is_training: bool
    ) -> tuple[Learner, Tensor, Tensor, Tensor, Lattice, np.ndarray]:
        features, parts, histories, tags = zip(*examples, strict=True)
        lengths, levels = np.array(list(map(len, features))), list(map(len, tags))
        bounds = np.cumsum([0, *np.repeat(lengths - 2, levels)]).tolist()
        lattice = Lattice(self._design.tagset, np.concatenate(histories, axis=None), bounds)
        rows = np.concatenate(features)
        if is_training:
            rows[self._hidden(rows[:, 0]), 0] = _UNKNOWN
        with half_precision(torch.device("cpu")):
            learner = Learner(self._design, self.weights, is_training)
            reading = learner.read(rows, lengths.tolist(), {})
            origins = np.repeat(lengths.cumsum() - lengths + 1, levels)
            emissions, _ = learner.score(reading, lattice, origins)
        gold = np.concatenate(tags, axis=None)[lattice.words]
        tagged = torch.from_numpy(np.concatenate(parts)).long()
        return learner, reading.tag_scores, tagged, emissions, lattice, gold

    def _hidden(self, words: np.ndarray) -> np.ndarray:
        """Hiding words, the rare ones most, teaches what to do with unknown ones."""
        chance = 0.02 + 0.3 * words / len(self._design.lexicon.words)
        return (torch.rand(len(words)).numpy() < chance) & (words >= _FIRST_WORD)
