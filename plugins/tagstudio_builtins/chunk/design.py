"""What a model is, apart from its weights: its kind of network, and its vocabularies."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from tagstudio.plugin.decoding import WordLexicon
from tagstudio_builtins.chunk.levels import Label
from tagstudio_builtins.chunk.tagset import Tagset

DESIGN, WEIGHTS = "chunk.json", "weights.safetensors"


@dataclass(frozen=True)
class Design:
    lexicon: WordLexicon
    parts_of_speech: list[str]
    labels: list[Label]
    root: Label  # the commonest label of a whole sentence
    vectors: str | None = None  # the model that the word vectors were taken from
    is_window: bool = False
    has_transitions: bool = True
    has_history: bool = True

    @cached_property
    def tagset(self) -> Tagset:
        return Tagset(self.labels)

    @property
    def window(self) -> int:
        """How many words the convolution reads."""
        return 5 if self.is_window else 3

    def to_json(self) -> dict[str, Any]:
        fields = {name: getattr(self, name) for name in self.__dataclass_fields__}
        return fields | {"lexicon": self.lexicon.to_json()}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Design:
        decoded: dict[str, Any] = {
            "lexicon": WordLexicon(**data["lexicon"]),
            "labels": list(map(tuple, data["labels"])),
            "root": tuple(data["root"]),
        }
        return cls(**data | decoded)
