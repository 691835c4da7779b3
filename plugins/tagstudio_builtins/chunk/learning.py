"""The network in torch: its first weights, and the gradients that our own kernels give."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from tagstudio_builtins.chunk.design import Design
from tagstudio_builtins.chunk.lattice import Lattice, Transitions
from tagstudio_builtins.chunk.network import TAGGER_WINDOW, Network
from tagstudio_builtins.chunk.pooling import Layout, pool, unpool
from tagstudio_builtins.chunk.tagset import Prefix

_WORD, _SPELLING, _TAGGER, _PART_OF_SPEECH, _HISTORY = 112, 78, 192, 24, 64
_UNITS = _HIDDEN = 384
_FARTHEST = 5  # distances are clipped to this
_AVERSION = 3.0
_DROPOUT = 0.15
_ROUNDED = 128  # rows; torch compiles a 16-bit product for each shape that it meets


def first_weights(design: Design) -> dict[str, Tensor]:
    tags, vector = design.tagset.size, _WORD + _SPELLING
    weights = {
        "words": 0.2 * torch.randn(len(design.lexicon.words), _WORD),
        "spellings": 0.1 * torch.randn(len(design.lexicon.spellings), _SPELLING),
        "parts_of_speech": torch.randn(len(design.parts_of_speech), _PART_OF_SPEECH),
        "history": 0.4 * torch.randn(tags + 1, _HISTORY),
        "prefixes": 0.4 * torch.randn(len(Prefix), _HISTORY),
        "marks": 0.06 * torch.randn(_HISTORY, design.window * _UNITS),
        "transitions": torch.zeros(tags + 1, tags),
    }
    layers = {
        "tagger": (TAGGER_WINDOW * vector, _TAGGER),
        "tags": (_TAGGER, len(design.parts_of_speech)),
        "convolution": (design.window * (vector + _TAGGER + _PART_OF_SPEECH), _UNITS),
        "scores": (_HIDDEN, tags),
    } | ({} if design.is_window else {"hidden": (_UNITS, _HIDDEN)})
    for name, (inputs, outputs) in layers.items():
        weights[name] = 0.5 * torch.randn(inputs, outputs) / inputs**0.5
        weights[f"{name}_bias"] = torch.zeros(outputs)
    return weights | _first_distances(0 if design.is_window else _FARTHEST)


def _first_distances(farthest: int) -> dict[str, Tensor]:
    """Only a unit's winner gets a gradient, so each unit starts out preferring one distance."""
    distances = torch.arange(-farthest, farthest + 1)[:, None]
    in_words = torch.tensor([0, 0, 0, 0, 0, 0, -1, 1])
    in_chunks = torch.tensor([0, 0, 0, -1, -1, -1, 1, 1, 1, -2, -2, 2, 2, -3, 3, 3])
    kinds = torch.arange(_UNITS) % (len(in_words) + len(in_chunks))
    wanted, by_words = torch.cat([in_words, in_chunks])[kinds], kinds < len(in_words)
    aversion = -_AVERSION * (distances != wanted) * bool(farthest)
    # The units that look farthest look all the way.
    aversion *= (wanted.abs() < 3) | (distances * wanted.sign() < 2)
    return {"word_distances": aversion * by_words, "chunk_distances": aversion * ~by_words}


class Learner(Network):
    """The network for one step of training."""

    def __init__(self, design: Design, weights: Mapping[str, Tensor], is_training: bool) -> None:
        super().__init__(design, weights)
        self._is_training = is_training
        self._marks = self._marks.float()

    def take(self, table: Tensor, rows: np.ndarray) -> Tensor:
        return table.index_select(0, torch.tensor(rows.ravel())).unflatten(0, rows.shape)

    def joined(self, *parts: Tensor) -> Tensor:
        return torch.cat(parts, 1)

    def dropped(self, values: Tensor) -> Tensor:
        return functional.dropout(values, _DROPOUT, self._is_training)

    def linear(self, name: str, inputs: Tensor) -> Tensor:
        padded = functional.pad(inputs, (0, 0, 0, -len(inputs) % _ROUNDED))
        return torch.addmm(self.weights[f"{name}_bias"], padded, self.weights[name])[: len(inputs)]

    def hardtanh(self, values: Tensor) -> Tensor:
        return functional.hardtanh(values)

    def pooled(
        self, units: Tensor, marks: Tensor, distances: Tensor, layout: Layout
    ) -> tuple[Tensor, np.ndarray]:
        return _Pooling.apply(units.float(), marks, distances, layout)

    def loss(self, emissions: Tensor, lattice: Lattice, gold: np.ndarray) -> Tensor:
        """Return the negative log-likelihood of the gold paths, among all that are legal."""
        return _Likelihood.apply(emissions.float(), self.weights["transitions"], lattice, gold)


class _Pooling(torch.autograd.Function):
    @staticmethod
    def forward(
        ctx: Any, units: Tensor, marks: Tensor, distances: Tensor, layout: Layout
    ) -> tuple[Tensor, np.ndarray]:
        inputs = units.detach().numpy(), marks.detach().numpy(), distances.detach().numpy()
        pooled, ctx.winners = pool(*inputs, layout)
        ctx.inputs, ctx.layout = inputs, layout
        return torch.from_numpy(pooled), ctx.winners

    @staticmethod
    def backward(ctx: Any, gradient: Tensor, _: None) -> tuple[Tensor | None, ...]:
        gradients = list(map(np.zeros_like, ctx.inputs))
        unpool(gradient.contiguous().numpy(), ctx.winners, ctx.layout, *gradients)
        return *map(torch.from_numpy, gradients), None


class _Likelihood(torch.autograd.Function):
    @staticmethod
    def forward(
        ctx: Any, emissions: Tensor, scores: Tensor, lattice: Lattice, gold: np.ndarray
    ) -> Tensor:
        transitions = Transitions(lattice.tagset, scores.detach().numpy())
        loss, *ctx.gradients = lattice.loss(emissions.detach().numpy(), transitions, gold)
        return torch.tensor(loss, dtype=torch.float32)

    @staticmethod
    def backward(ctx: Any, gradient: Tensor) -> tuple[Tensor | None, ...]:
        found = (torch.from_numpy(one).float().contiguous() * gradient for one in ctx.gradients)
        return *found, None, None
