"""The parts that parsers' networks are made of."""

import torch
from torch import Tensor, nn
from torch.nn.utils import parametrize


class BiLSTM(nn.Module):
    """One layer. Its input is bounded, so that it can be quantised on a fixed scale."""

    BOUND = 4.0

    def __init__(self, inputs: int, hidden: int, recurrent_dropout: float = 0) -> None:
        super().__init__()
        self.lstm = nn.LSTM(inputs, hidden, batch_first=True, bidirectional=True)
        self.recurrent_dropout = recurrent_dropout

    @torch.autocast("cuda", enabled=False)  # cuDNN would take float16, where gradients vanish
    def forward(self, inputs: Tensor) -> Tensor:
        """(batch, tokens, inputs) to (batch, tokens, 2 × hidden)."""
        inputs = inputs.float().clamp(-self.BOUND, self.BOUND)
        if not (self.training and self.recurrent_dropout):
            return self.lstm(inputs)[0]
        # Dropping the weights' columns drops the same hidden units at every step.
        dropped = {
            name: weight * nn.functional.dropout(torch.ones_like(weight[0]), self.recurrent_dropout)
            for name, weight in self.lstm.named_parameters()
            if name.startswith("weight_hh")
        }
        return torch.func.functional_call(self.lstm, dropped, inputs)[0]


def projection(inputs: int, outputs: int, dropout: float) -> nn.Module:
    return nn.Sequential(nn.Linear(inputs, outputs), nn.LeakyReLU(0.1), nn.Dropout(dropout))


def at_heads(values: Tensor, heads: Tensor) -> Tensor:
    """Pick each word's head's row: (batch, heads, size) and (batch, words) to (…, size)."""
    return values[torch.arange(values.shape[0], device=values.device)[:, None], heads]


class Biaffine(nn.Module):
    """Scores (dependent, head) pairs for each class (Dozat and Manning 2017)."""

    def __init__(self, inputs: int, size: int, classes: int, dropout: float) -> None:
        super().__init__()
        self.classes, self.size = classes, size
        self.dependent = projection(inputs, size, dropout)
        self.head = projection(inputs, size, dropout)
        self.pair = nn.Linear(size, classes * size)
        self.dependent_alone = nn.Linear(size, classes) if classes > 1 else None
        for layer in filter(None, (self.pair, self.dependent_alone)):
            nn.init.zeros_(layer.weight)
            nn.init.zeros_(layer.bias)

    def forward(self, dependents: Tensor, heads: Tensor) -> Tensor:
        """(batch, n, inputs) and (batch, m, inputs) to (batch, n, m, classes)."""
        dependents, heads = self.dependent(dependents), self.head(heads)
        batch, count = dependents.shape[0], dependents.shape[1]
        queries = self.pair(dependents).reshape(batch, -1, self.size)
        scores = queries @ heads.transpose(1, 2)
        if self.dependent_alone is None:
            return scores[..., None]
        scores = scores.reshape(batch, count, self.classes, -1).transpose(2, 3)
        return scores + self.dependent_alone(dependents)[:, :, None]


class _SharedParts(nn.Module):
    parts: Tensor

    def __init__(self, parts: list[list[str]], inputs: int) -> None:
        super().__init__()
        names = sorted({name for names in parts for name in names})
        numbers = {name: number for number, name in enumerate(names, 1)}
        rows = [torch.tensor([numbers[name] for name in names]) for names in parts]
        self.register_buffer("parts", nn.utils.rnn.pad_sequence(rows, True), persistent=False)
        self.table = nn.EmbeddingBag(len(names) + 1, inputs, mode="sum", padding_idx=0)
        nn.init.zeros_(self.table.weight)

    def forward(self, weight: Tensor) -> Tensor:
        return weight + self.table(self.parts) / 2


class ComposedClassifier(nn.Linear):
    """A linear layer whose classes share weights for the parts that they have in common.

    So a rare supertag learns from its relatives. Export folds the sums into plain weights.
    """

    def __init__(self, inputs: int, parts: list[list[str]]) -> None:
        super().__init__(inputs, len(parts))
        self.class_parts = [set(names) for names in parts]
        parametrize.register_parametrization(self, "weight", _SharedParts(parts, inputs))

    def nearest(self, number: int, among: int) -> int:
        """Return which of the first classes is most like another."""
        wanted, known = self.class_parts[number], self.class_parts
        return min(range(among), key=lambda other: len(known[other] ^ wanted))
