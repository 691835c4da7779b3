"""Running a joint model's network."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from tagstudio.plugin import HeadRules
from tagstudio.plugin.decoding import Encoder, Model
from tagstudio_builtins.joint.classes import Classes, Outputs


class Scorer:
    def __init__(self, model: str) -> None:
        files = Model("joint", model)
        self.name = f"joint/{files.name}"
        self.classes = Classes.from_json(files.json("joint.json"))
        self.rules = HeadRules.from_toml(files.head_rules())
        self._encoder, self._session = Encoder.of(files), files.session("joint")

    def score(self, words: Sequence[str]) -> Outputs[np.ndarray]:
        return self.score_batch(self._encoder.states(words)[None])[0]

    def score_many(
        self, sentences: Iterable[Sequence[str]]
    ) -> Iterator[tuple[Sequence[str], Outputs[np.ndarray]]]:
        # Scores are fifteen times the size of states, so only states wait for their turn.
        for words, states in self._encoder.map(zip, sentences):
            yield words, self.score_batch(states[None])[0]

    def score_batch(self, states: np.ndarray) -> list[Outputs[np.ndarray]]:
        batches = self._session.run(Outputs._fields, {"states": states})
        return [Outputs(*scores) for scores in zip(*batches, strict=True)]
