"""Parts of speech from the words, and then supertags from both."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from tagstudio.plugin import Supertag
from tagstudio.plugin.decoding import Model, write_json
from tagstudio_builtins.maxent.classifier import Classifier
from tagstudio_builtins.maxent.features import FOR_SUPERTAGS, FOR_TAGS, features
from tagstudio_builtins.supertagging.tagger import Ranking, ranked

_CLASSES = "classes.json"
_FILES = "tags.safetensors", "supertags.safetensors"


class MaxEntTagger(NamedTuple):
    tags: list[str]
    supertags: list[Supertag]
    for_tags: Classifier
    for_supertags: Classifier

    def rank(self, words: Sequence[str]) -> Ranking:
        tags = self.for_tags.scores(features(FOR_TAGS, [words]), len(self.tags)).argmax(1)
        keys = features(FOR_SUPERTAGS, [words], tags)
        return ranked(self.supertags, self.for_supertags.scores(keys, len(self.supertags)))

    def save(self, folder: Path) -> None:
        write_json(folder / _CLASSES, [self.tags, self.supertags])
        self.for_tags.save(folder / _FILES[0])
        self.for_supertags.save(folder / _FILES[1])

    @classmethod
    def load(cls, model: Model) -> MaxEntTagger:
        tags, supertags = model.json(_CLASSES)
        classifiers = (Classifier.load(model.read(name)) for name in _FILES)
        return cls(tags, [*map(Supertag, supertags)], *classifiers)
