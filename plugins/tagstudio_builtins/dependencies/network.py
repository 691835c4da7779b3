"""The dependency parser's head: arcs, their relations, tags and lemmas."""

import torch
from torch import Tensor, nn

from tagstudio.plugin.training import (
    Biaffine,
    ComposedClassifier,
    Head,
    at_heads,
    projection,
    without_padding,
)
from tagstudio_builtins.dependencies.classes import Classes


class DependencyHead(Head):
    outputs = scored = ("heads", "relations", "tags", "lemmas")
    watched = ("tags", "heads", "relations")
    takes_heads = True

    def __init__(self, classes: Classes, width: int, size: int, dropout: float) -> None:
        super().__init__()
        self.arcs = Biaffine(width, size, 1, dropout)
        self.as_dependent = projection(width, size // 2, dropout)
        self.as_head = projection(width, size // 2, dropout)
        self.for_relation = projection(size // 2 * 3, size, dropout)
        self.relations = nn.Linear(size, len(classes.relations))
        self.for_word = projection(width, size, dropout)
        parts = [[upos, f"={xpos}", *feats.split("|")] for upos, xpos, feats in classes.tags]
        self.tags = ComposedClassifier(size, parts)
        self.lemmas = nn.Linear(size, len(classes.lemmas))

    def forward(self, states: Tensor, heads: Tensor) -> tuple[Tensor, ...]:
        """Return log-probabilities of heads and relations, and bare scores of tags and lemmas."""
        arcs = self.arcs(states[:, 1:-1], states[:, :-1])[..., 0]
        scores = self._along(states, torch.where(heads < 0, arcs.argmax(-1), heads))
        relations = self.calibrated("relations", scores["relations"])
        return self.calibrated("heads", arcs), relations, scores["tags"], scores["lemmas"]

    def scores(self, states: Tensor, present: Tensor, heads: Tensor | None) -> dict[str, Tensor]:
        arcs = without_padding(self.arcs(states[:, 1:-1], states[:, :-1])[..., 0], present)
        return {"heads": arcs} | self._along(states, arcs.argmax(-1) if heads is None else heads)

    def _along(self, states: Tensor, heads: Tensor) -> dict[str, Tensor]:
        """Relations are scored for one head a word: all pairs would cost more than the rest."""
        words = states[:, 1:-1]
        dependent, head = self.as_dependent(words), at_heads(self.as_head(states), heads)
        pair = self.for_relation(torch.cat([dependent, head, dependent * head / 4], -1))
        word = self.for_word(words)
        return {
            "relations": self.relations(pair),
            "tags": self.tags(word),
            "lemmas": self.lemmas(word),
        }
