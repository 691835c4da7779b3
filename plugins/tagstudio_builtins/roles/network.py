"""The role labeller's network, in the three parts that a saved model runs one after another.

Kasai et al. run a BiLSTM over the sentence for each predicate. Here the words are encoded once,
and only a predicate's ten or so candidates attend to one another.
"""

import torch
from torch import Tensor, nn

from tagstudio_builtins.roles.spans import KINDS

SIZE = 192
_LAYERS, _HEADS, _EMBEDDING, _EDGE = 2, 4, 64, 48
_DROPOUT = 0.15
# The parser and the supertagger have seen the training text, so they are far more often right
# there than they will be later. Dropping features keeps the network from relying on any one.
_FEATURE_DROPOUT, _STATE_DROPOUT = 0.2, 0.25
_GAIN = 6  # an embedding is seldom updated, so it must move further each time
_NEVER = -1e4


def _at(values: Tensor, numbers: Tensor) -> Tensor:
    """Pick rows, with a quicker gradient than indexing has. Padding, -1, gets the first."""
    picked = values.index_select(0, numbers.clamp(min=0).flatten())
    return picked.reshape(*numbers.shape, values.shape[-1])


class _Bag(nn.Module):
    """Sums the embeddings of each row of features. The feature numbered 0 is none."""

    def __init__(self, features: int) -> None:
        super().__init__()
        self.table = nn.Embedding(features + 1, _EMBEDDING)
        self.widened = nn.Linear(_EMBEDDING, SIZE)
        nn.init.normal_(self.table.weight, std=0.01)
        nn.init.zeros_(self.table.weight[0])

    def forward(self, features: Tensor) -> Tensor:
        if not self.training:
            return self.widened(_GAIN * (1 - _FEATURE_DROPOUT) * self.table(features).sum(1))
        kept = features * (torch.rand(features.shape, device=features.device) > _FEATURE_DROPOUT)
        summed = nn.functional.embedding_bag(kept, self.table.weight, mode="sum", padding_idx=0)
        return self.widened(_GAIN * summed)


def _feed_forward(outputs: int = SIZE) -> nn.Sequential:
    layers = nn.Linear(SIZE, 2 * SIZE), nn.ReLU(), nn.Linear(2 * SIZE, outputs)
    return nn.Sequential(nn.LayerNorm(SIZE), *layers)


class Words(nn.Module):
    outputs = ("vectors", "predicates")

    def __init__(self, width: int, features: int) -> None:
        super().__init__()
        self.state = nn.Sequential(nn.Dropout(_STATE_DROPOUT), nn.Linear(width, SIZE))
        self.bag, self.mixed, self.dropout = _Bag(features), _feed_forward(), nn.Dropout(_DROPOUT)
        self.is_predicate = _feed_forward(1)

    def forward(self, states: Tensor, features: Tensor) -> tuple[Tensor, Tensor]:
        """Return (word, SIZE), and each word's log-odds of being a predicate."""
        vectors = self.dropout(self.state(states) + self.bag(features))
        vectors = vectors + self.mixed(vectors)
        return vectors, self.is_predicate(vectors)[:, 0]


class _Attention(nn.Module):
    """A transformer layer within each row. Only the attention itself is spent on padding."""

    def __init__(self) -> None:
        super().__init__()
        self.asked = nn.Sequential(nn.LayerNorm(SIZE), nn.Linear(SIZE, 3 * SIZE))
        self.answered, self.mixed = nn.Linear(SIZE, SIZE), _feed_forward()
        self.dropout = nn.Dropout(_DROPOUT)

    def forward(self, vectors: Tensor, rows: Tensor, cells: Tensor) -> Tensor:
        parts = _at(self.asked(vectors), rows).reshape(*rows.shape, 3, _HEADS, SIZE // _HEADS)
        queries, keys, values = parts.permute(2, 0, 3, 1, 4).unbind()
        # On rows this short, torch's fused attention trains several times slower.
        scores = queries @ keys.transpose(2, 3) * (_HEADS / SIZE) ** 0.5
        seen = scores.masked_fill((rows < 0)[:, None, None], _NEVER).softmax(-1) @ values
        answers = _at(seen.transpose(1, 2).reshape(-1, SIZE), cells)
        vectors = vectors + self.dropout(self.answered(answers))
        return vectors + self.dropout(self.mixed(vectors))


class Arguments(nn.Module):
    outputs = ("arguments", "roles", "rolesets")

    def __init__(self, pairs: int, senses: int, labels: int) -> None:
        super().__init__()
        self.pair, self.sense = _Bag(pairs), _Bag(senses)
        self.as_predicate = nn.Linear(SIZE, SIZE)
        self.layers = nn.ModuleList(_Attention() for _ in range(_LAYERS))
        self.for_sense = nn.Sequential(nn.LayerNorm(SIZE), nn.Linear(SIZE, SIZE))
        self.from_sense, self.roles = nn.Linear(SIZE, SIZE), _feed_forward(labels)
        self.from_choices = nn.Linear(SIZE, SIZE)

    def forward(
        self,
        vectors: Tensor,
        places: Tensor,
        pairs: Tensor,
        senses: Tensor,
        rows: Tensor,
        owners: Tensor,
        cells: Tensor,
        choices: Tensor,
    ) -> tuple[Tensor, Tensor, Tensor]:
        """Return the candidates' vectors, and log-probabilities of their roles and of the senses.

        The inputs are those of `Asked.for_network`. Roles are those of the likely senses.
        """
        own, offered = _at(vectors, places), _at(self.sense(senses), choices)
        absent = (choices < 0) * _NEVER

        def expected(scores: Tensor) -> Tensor:
            return (scores.softmax(-1)[..., None] * offered).sum(1)

        predicates = self.as_predicate(_at(own, rows[:, 0])) + self.from_choices(expected(absent))
        near = own + self.pair(pairs) + _at(predicates, owners)
        for layer in self.layers:
            near = layer(near, rows, cells)
        wanted = self.for_sense(_at(near, rows[:, 0]))
        rolesets = (offered * wanted[:, None]).sum(-1) / 4 + absent
        near = near + _at(self.from_sense(expected(rolesets.detach())), owners)
        return near, self.roles(near).float().log_softmax(-1), rolesets.float().log_softmax(-1)


class Edges(nn.Module):
    outputs = ("scores",)

    def __init__(self) -> None:
        super().__init__()
        self.wanted = _feed_forward(2 * (_EDGE + 2 * len(KINDS)))
        self.offered = nn.Sequential(nn.LayerNorm(SIZE), nn.Linear(SIZE, 2 * _EDGE))

    def forward(self, vectors: Tensor, arguments: Tensor, kinds: Tensor) -> Tensor:
        """Score each word as an argument's first and last: (argument, 2, word).

        `kinds` stacks what `spans.edges` gives.
        """
        kinds = kinds.permute(0, 2, 3, 1)
        wanted = self.wanted(arguments).reshape(-1, 2, _EDGE + 2 * len(KINDS))
        offered = self.offered(vectors).reshape(-1, 2, _EDGE).permute(1, 2, 0)
        scores = (wanted[..., :_EDGE].transpose(0, 1) @ offered).transpose(0, 1) / 4
        by_kind = wanted[..., _EDGE:].reshape(-1, 2, 2, len(KINDS)).gather(3, kinds).sum(2)
        return (scores + by_kind).float().masked_fill(kinds[:, :, 0] == 0, _NEVER).log_softmax(-1)
