"""Running a joint model's network."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

import numpy as np

from tagstudio.plugin import HeadRules
from tagstudio.plugin.decoding import Encoder, Model
from tagstudio_builtins.joint.classes import Classes, Outputs

Result = TypeVar("Result")


class Scorer:
    def __init__(self, model: str) -> None:
        files = Model("joint", model)
        self.name = f"joint/{files.name}"
        self.classes = Classes.from_json(files.json("joint.json"))
        self.rules = HeadRules.from_toml(files.head_rules())
        self._encoder, self._session = Encoder.of(files), files.session("joint")

    def score(self, words: Sequence[str]) -> Outputs[np.ndarray]:
        return self._score_batch(self._encoder.states(words)[None])[0]

    def map(
        self,
        finish: Callable[[Sequence[str], Outputs[np.ndarray]], Result],
        sentences: Iterable[Sequence[str]],
    ) -> Iterator[Result]:
        """Yield what `finish` makes of each sentence with its scores, in order.

        Scores take 18 KB a word, so one batch is finished before the next is scored.
        """
        return self._encoder.map(
            lambda batch, states: map(finish, batch, self._score_batch(states)), sentences
        )

    def _score_batch(self, states: np.ndarray) -> list[Outputs[np.ndarray]]:
        batches = self._session.run(Outputs._fields, {"states": states})
        return [Outputs(*scores) for scores in zip(*batches, strict=True)]
