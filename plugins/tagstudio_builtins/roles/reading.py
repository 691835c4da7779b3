"""What is known of a sentence before its roles: states, predicted supertags and dependencies."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tagstudio.plugin import Dependencies, Supertag
from tagstudio.plugin.decoding import LABELS, Model
from tagstudio_builtins.amr.words import Word, parsed_words
from tagstudio_builtins.dependencies.parser import BiaffineParser
from tagstudio_builtins.supertagging.tagger import Supertagger


class Supertagged(NamedTuple):
    supertag: Supertag
    host: int  # the place of the word whose tree it most likely joins; -1 for the root
    label: str  # of that arc


class Reading(NamedTuple):
    states: np.ndarray  # (word, width)
    dependencies: Dependencies
    words: list[Word]
    tagged: list[Supertagged]  # empty for a model that does without supertags


class Reader:
    """The supertagger and the dependency parser of one model, which share its encoder."""

    def __init__(self, model: str, supertags: bool) -> None:
        self._parser = BiaffineParser(model)
        self._tagger = Supertagger(model) if supertags else None
        self.digest = Model("dependencies", model).manifest["sha256"]["encoder.onnx"]

    def read(self, forms: Sequence[str]) -> Reading:
        dependencies = self._parser.parse(forms).layers["dependencies"]
        assert isinstance(dependencies, Dependencies), "that is what the parser makes"
        states = self._parser.encoder.states(forms)[1:-1]
        return Reading(states, dependencies, parsed_words(dependencies), self._tagged(forms))

    def _tagged(self, forms: Sequence[str]) -> list[Supertagged]:
        if not self._tagger:
            return []
        outputs = self._tagger.score(forms)
        heads = outputs.heads.argmax(-1)
        labels = outputs.labels[np.arange(len(forms)), heads].argmax(-1)
        chosen = outputs.supertags.argmax(-1).tolist(), heads.tolist(), labels.tolist()
        return [
            Supertagged(self._tagger.supertags[supertag], head - 1, LABELS[label])
            for supertag, head, label in zip(*chosen, strict=True)
        ]
