"""Running a joint model's network."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from tagstudio.plugin import HeadRules
from tagstudio.plugin.decoding import Model
from tagstudio_builtins.joint.classes import Classes, Outputs


class Scorer:
    def __init__(self, model: str) -> None:
        files = Model("joint", model)
        self.name = f"joint/{files.name}"
        self.classes = Classes.from_json(files.vocabulary())
        self.rules = HeadRules.from_toml(files.head_rules())
        self._session = files.session()

    def score(self, words: Sequence[str]) -> Outputs[np.ndarray]:
        inputs = {"features": self.classes.lexicon.encode(words)[None], "treebank": np.array([0])}
        return Outputs(*(scores[0] for scores in self._session.run(Outputs._fields, inputs)))

    def score_many(
        self, sentences: Iterable[Sequence[str]]
    ) -> Iterator[tuple[Sequence[str], Outputs[np.ndarray]]]:
        return ((words, self.score(words)) for words in sentences)
