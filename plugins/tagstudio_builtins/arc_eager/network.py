"""The network as it is trained: embeddings plus substitution memory, then two ReLU layers."""

from pathlib import Path

import torch
from safetensors.torch import save_file
from torch import Tensor, nn
from torch.nn import functional

from tagstudio.plugin.decoding import LABELS
from tagstudio_builtins.arc_eager.transitions import ACTIONS, AHEAD, ITEMS, REMEMBERED

_EMBEDDING, _FIRST, _SECOND = 32, 256, 128
_INITIAL_SCALE = 0.01  # so small that a trained vector keeps nothing of its random start
# Vectors have one length, and noise drowns their small differences. So whatever matters to the
# parser must take a wide, clear step, which is what lets one supertag's step carry to another.
_LENGTH, _NOISE, _DROPOUT = _EMBEDDING**0.5, 0.7, 0.1
_MEMORY_GAIN = 4.0


class TransitionNetwork(nn.Module):
    def __init__(self, rows: int) -> None:
        super().__init__()
        self.table = nn.EmbeddingBag(rows, _EMBEDDING, mode="sum")
        self.memory = nn.Linear(len(LABELS), _EMBEDDING, bias=False)
        for layer in (self.table, self.memory):
            nn.init.normal_(layer.weight, std=_INITIAL_SCALE)
        self.first = nn.Linear((ITEMS + AHEAD) * _EMBEDDING, _FIRST)
        self.hidden, self.actions = nn.Linear(_FIRST, _SECOND), nn.Linear(_SECOND, len(ACTIONS))

    def forward(self, rows: Tensor, weights: Tensor, seen: Tensor) -> Tensor:
        """Return (configuration, action) scores.

        `rows` and `weights` are (sentence, token, candidate). `seen` has the configurations as
        `observations` gives them, but with tokens counted through the whole batch.
        """
        vectors = self.table(rows.flatten(0, 1), per_sample_weights=weights.flatten(0, 1))
        vectors = _LENGTH * functional.normalize(vectors)
        if self.training:
            vectors = functional.dropout(vectors, _DROPOUT) + _NOISE * torch.randn_like(vectors)
        front, length = seen[:, :1], rows.shape[1]
        ahead = (front + torch.arange(1, AHEAD + 1)).minimum((front // length + 1) * length - 1)
        items = functional.embedding(torch.cat([seen[:, :ITEMS], ahead], 1), vectors)
        filled = _bits(seen[:, ITEMS], REMEMBERED * len(LABELS)).unflatten(1, (REMEMBERED, -1))
        items[:, :REMEMBERED] += _MEMORY_GAIN * self.memory(filled.float())
        scores = self.actions(self.hidden(self.first(items.flatten(1)).relu()).relu()).float()
        return scores.masked_fill(_bits(seen[:, ITEMS + 1], len(ACTIONS)) == 0, -torch.inf)

    @torch.no_grad()
    def export(self, path: Path) -> None:
        """Write each weight as (input, output), with the memory carried to the first layer."""
        items = self.first.weight.T.unflatten(0, (-1, _EMBEDDING))
        weights = {
            "table": self.table.weight,
            "items": _LENGTH * items,
            "memory": (_MEMORY_GAIN * self.memory.weight.T @ items[:REMEMBERED]).flatten(0, 1),
            "first_bias": self.first.bias,
        }
        for name, layer in (("hidden", self.hidden), ("actions", self.actions)):
            weights |= {name: layer.weight.T, f"{name}_bias": layer.bias}
        save_file({name: weight.contiguous() for name, weight in weights.items()}, path)


def _bits(numbers: Tensor, count: int) -> Tensor:
    return numbers[:, None] >> torch.arange(count) & 1
