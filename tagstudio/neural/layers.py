"""The parts that parsers' networks are made of."""

import torch
from torch import Tensor, nn
from torch.nn.utils import parametrize

from tagstudio.neural.vocabulary import END, UNKNOWN, Lexicon


class BiLSTMEncoder(nn.Module):
    """A small encoder over words and their spellings, which needs no pretraining."""

    def __init__(
        self, lexicon: Lexicon, treebanks: int, hidden: int = 200, dropout: float = 0.25
    ) -> None:
        super().__init__()
        self.width = 2 * hidden
        self.words = nn.Embedding(len(lexicon.words), 100)
        self.spellings = nn.Embedding(len(lexicon.spellings), 100)
        self.treebanks = nn.Embedding(treebanks, 200)
        for table in (self.words, self.spellings, self.treebanks):
            nn.init.normal_(table.weight, std=0.1)
        self.lstm = nn.LSTM(200, hidden, 2, batch_first=True, dropout=dropout, bidirectional=True)
        self.norm = nn.LayerNorm(200)
        self.dropout = nn.Dropout(dropout)

    def forward(self, features: Tensor, treebank: Tensor) -> Tensor:
        """(batch, tokens, FEATURES) and (batch,) to (batch, tokens, width).

        Treebanks differ in convention, so the encoder is told which one it is to follow.
        """
        words = features[..., 0]
        if self.training:
            # Words are numbered by frequency. Hiding the rare ones most teaches unknown words.
            hidden = torch.rand(words.shape) < 0.04 + 0.4 * words / self.words.num_embeddings
            words = words.masked_fill(hidden & (words > END), UNKNOWN)
        spellings = self.spellings(features[..., 1:]).sum(-2) / 2
        inputs = torch.cat([self.words(words), spellings], -1) + self.treebanks(treebank)[:, None]
        return self.dropout(self.lstm(self.dropout(self.norm(inputs)))[0])


def projection(inputs: int, outputs: int, dropout: float = 0.15) -> nn.Module:
    return nn.Sequential(nn.Linear(inputs, outputs), nn.LeakyReLU(0.1), nn.Dropout(dropout))


class Biaffine(nn.Module):
    """Scores every (dependent, head) pair for each class (Dozat and Manning 2017)."""

    def __init__(self, inputs: int, size: int, classes: int) -> None:
        super().__init__()
        self.classes, self.size = classes, size
        self.dependent, self.head = projection(inputs, size), projection(inputs, size)
        self.pair = nn.Linear(size, classes * size)
        self.dependent_alone = nn.Linear(size, classes)
        nn.init.zeros_(self.pair.weight)

    def forward(self, dependents: Tensor, heads: Tensor) -> Tensor:
        """(batch, n, inputs) and (batch, m, inputs) to (batch, n, m, classes)."""
        dependents, heads = self.dependent(dependents), self.head(heads)
        batch, count = dependents.shape[0], dependents.shape[1]
        queries = self.pair(dependents).reshape(batch, -1, self.size)
        scores = (queries @ heads.transpose(1, 2)).reshape(batch, count, self.classes, -1)
        return scores.transpose(2, 3) + self.dependent_alone(dependents)[:, :, None]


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


def composed_classifier(inputs: int, parts: list[list[str]]) -> nn.Module:
    """A linear layer whose classes share weights for the parts that they have in common.

    So a rare supertag learns from its relatives. Export folds the sums into plain weights.
    """
    layer = nn.Linear(inputs, len(parts))
    parametrize.register_parametrization(layer, "weight", _SharedParts(parts, inputs))
    return layer
