"""Encoders: from a lexicon's features, (batch, tokens, features), to a state for each token."""

from __future__ import annotations

import json
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

import torch
from torch import Tensor, nn

from tagstudio.model.errors import TagStudioError
from tagstudio.neural.layers import BiLSTM
from tagstudio.neural.lexicons import (
    END,
    UNKNOWN,
    CharacterLexicon,
    Lexicon,
    PieceLexicon,
    WordLexicon,
)


@dataclass(frozen=True, slots=True)
class Sizes:
    layers: int  # of BiLSTM
    hidden: int
    head: int  # the width of the layers that a task adds
    transformer: dict[str, Any] = field(default_factory=dict)  # its Hugging Face configuration


class Encoder(nn.Module):
    width: int
    pretrained: nn.Module | None  # the part that must learn slowly

    def __init__(self, lexicon: Lexicon, sizes: Sizes) -> None:
        super().__init__()
        self.lexicon, self.sizes = lexicon, sizes


class _Words(nn.Module):
    """Word embeddings. Hiding words, the rare ones most, teaches what to do with unknown ones."""

    def __init__(self, count: int, size: int, dropout: float) -> None:
        super().__init__()
        self.table, self.dropout = nn.Embedding(count, size), dropout
        nn.init.normal_(self.table.weight, std=0.1)

    def forward(self, words: Tensor) -> Tensor:
        if self.training:
            chance = self.dropout * (0.16 + 1.6 * words / self.table.num_embeddings)
            words = words.masked_fill((torch.rand_like(chance) < chance) & (words > END), UNKNOWN)
        return self.table(words)


class _Stack(nn.Module):
    """BiLSTM layers, each added to its input where they are as wide."""

    def __init__(self, inputs: int, sizes: Sizes, dropout: float) -> None:
        super().__init__()
        widths = [inputs, *[2 * sizes.hidden] * sizes.layers]
        self.norms = nn.ModuleList(map(nn.LayerNorm, widths))
        self.layers = nn.ModuleList(BiLSTM(width, sizes.hidden) for width in widths[:-1])
        self.adds = [width == widths[-1] for width in widths]
        self.dropout, self.width = nn.Dropout(dropout), widths[-1]

    def forward(self, states: Tensor) -> Tensor:
        for layer, norm, adds in zip(self.layers, self.norms, self.adds, strict=False):
            outputs = layer(self.dropout(norm(states)))
            states = states + outputs if adds else outputs
        return self.dropout(self.norms[-1](states))


class WordEncoder(Encoder):
    """A small BiLSTM over words and their spellings, which needs no pretraining."""

    def __init__(self, lexicon: WordLexicon, sizes: Sizes, dropout: float) -> None:
        super().__init__(lexicon, sizes)
        self.words = _Words(len(lexicon.words), 112, dropout)
        self.spellings = nn.Embedding(len(lexicon.spellings), 78)
        nn.init.normal_(self.spellings.weight, std=0.1)
        self.stack = _Stack(112 + 78, sizes, dropout)
        self.width, self.pretrained = self.stack.width, None

    def forward(self, features: Tensor) -> Tensor:
        spellings = self.spellings(features[..., 1:]).sum(-2) / 2
        return self.stack(torch.cat([self.words(features[..., 0]), spellings], -1))


class HighwayEncoder(Encoder):
    """The encoder of Kasai et al. (2018): words and a character CNN, then highway BiLSTMs."""

    def __init__(self, lexicon: CharacterLexicon, sizes: Sizes, dropout: float) -> None:
        super().__init__(lexicon, sizes)
        self.width, self.pretrained = 2 * sizes.hidden, None
        self.words = _Words(len(lexicon.words), 100, dropout)
        self.characters = nn.Embedding(len(lexicon.spellings), 30)
        self.filters = nn.Linear(3 * 30, 30)
        self.norm = nn.LayerNorm(130)
        widths = [130, *[self.width] * (sizes.layers - 1)]
        self.layers = nn.ModuleList(BiLSTM(width, sizes.hidden, dropout) for width in widths)
        self.gates = nn.ModuleList(nn.Linear(width + self.width, self.width) for width in widths)
        self.bypasses = nn.ModuleList(nn.Linear(width, self.width) for width in widths)
        self.dropout = nn.Dropout(dropout)

    def forward(self, features: Tensor) -> Tensor:
        letters = self.characters(features[..., 1:])
        windows = torch.cat([letters[:, :, :-2], letters[:, :, 1:-1], letters[:, :, 2:]], -1)
        spellings = self.filters(windows).max(2)[0] / 4
        states = self.norm(torch.cat([self.words(features[..., 0]), spellings], -1))
        for layer, gate, bypass in zip(self.layers, self.gates, self.bypasses, strict=True):
            states = self.dropout(states)
            outputs = layer(states)
            opened = gate(torch.cat([states, outputs], -1)).sigmoid()
            states = opened * outputs + (1 - opened) * bypass(states)
        return self.dropout(states)


class PretrainedEncoder(Encoder):
    """A Hugging Face transformer over word pieces, then any BiLSTM layers over the words."""

    def __init__(
        self, lexicon: PieceLexicon, sizes: Sizes, dropout: float, transformer: Any = None
    ) -> None:
        from transformers import AutoConfig, AutoModel

        super().__init__(lexicon, sizes)
        self.pretrained = transformer or AutoModel.from_config(
            AutoConfig.for_model(**sizes.transformer)
        )
        self.marks = nn.Embedding(lexicon.MARKS, self._pieces.embedding_dim)
        nn.init.zeros_(self.marks.weight)
        for module in self._transformer.modules():
            if isinstance(module, nn.Dropout):
                module.p = min(module.p, dropout)
        self.stack = _Stack(self._transformer.config.hidden_size, sizes, dropout)
        self.width = self.stack.width

    @property
    def _transformer(self) -> Any:
        return self.pretrained

    @property
    def _pieces(self) -> Any:
        return self._transformer.get_input_embeddings()

    def forward(self, features: Tensor) -> Tensor:
        present = features > 0
        counts = present.sum(-1)
        ends = counts.cumsum(1)
        if torch.jit.is_tracing():  # a single sentence, with nothing to pad
            codes, mask = features[present][None] - 1, None
        else:
            mask = torch.arange(int(ends.max()), device=ends.device) < ends[:, -1:]
            codes = torch.zeros_like(mask, dtype=torch.long)
            codes = codes.masked_scatter(mask, features[present] - 1)
        pieces = codes.div(PieceLexicon.MARKS, rounding_mode="trunc")
        inputs = self._pieces(pieces) + self.marks(codes - pieces * PieceLexicon.MARKS)
        states = self._transformer(inputs_embeds=inputs, attention_mask=mask).last_hidden_state
        rows = torch.arange(states.shape[0], device=states.device)[:, None]
        first, last = states[rows, (ends - counts).minimum(ends - 1)], states[rows, ends - 1]
        return self.stack((first + last) / 2)


def build_encoder(lexicon: Any, sizes: Sizes, dropout: float) -> Encoder:
    """Return the encoder that reads this lexicon, untrained."""
    kinds = {"words": WordEncoder, "characters": HighwayEncoder, "pieces": PretrainedEncoder}
    return kinds[lexicon.kind](lexicon, sizes, dropout)


def new_encoder(name: str | None, counts: Counter[str], dropout: float) -> Encoder:
    """`name` is None or "bilstm", "kasai", or a Hugging Face model's name or folder."""
    if name in (None, "bilstm"):
        return WordEncoder(WordLexicon.learn(counts), Sizes(3, 160, 160), dropout)
    if name == "kasai":
        return HighwayEncoder(CharacterLexicon.learn(counts), Sizes(4, 400, 500), 0.33)
    from transformers import AutoModel, AutoTokenizer, logging

    logging.set_verbosity_error()  # it would list the unused language-model head
    logging.disable_progress_bar()
    try:
        tokenizer = AutoTokenizer.from_pretrained(name, trust_remote_code=False)
        transformer = AutoModel.from_pretrained(
            name, use_safetensors=True, trust_remote_code=False, dtype=torch.float32
        )
    except (OSError, ValueError) as error:
        cause = str(error).splitlines()[0]
        raise TagStudioError(
            f'"{name}" is not bilstm, kasai or a Hugging Face encoder that loads: {cause}'
        ) from None
    return pretrained_encoder(tokenizer, transformer, dropout)


def pretrained_encoder(tokenizer: Any, transformer: Any, dropout: float) -> Encoder:
    start, end, unknown = tokenizer.cls_token_id, tokenizer.sep_token_id, tokenizer.unk_token_id
    if None in (start, end, unknown) or transformer.config.is_encoder_decoder:
        raise TagStudioError(f"{tokenizer.name_or_path} is not an encoder of BERT's kind.")
    lexicon = PieceLexicon(json.loads(tokenizer.backend_tokenizer.to_str()), start, end, unknown)
    width, configuration = transformer.config.hidden_size, transformer.config.to_diff_dict()
    # A small transformer gains from a BiLSTM on top, and a large one does not.
    sizes = Sizes(int(width < 512), width // 2, 384, configuration)
    return PretrainedEncoder(lexicon, sizes, dropout, transformer)
