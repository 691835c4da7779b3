"""Running a roles model's network."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tagstudio.plugin import TagStudioError
from tagstudio.plugin.decoding import Model
from tagstudio_builtins.roles import rolesets
from tagstudio_builtins.roles.inputs import Inputs, Question
from tagstudio_builtins.roles.reading import Reader, Reading
from tagstudio_builtins.supertagging.tagger import TAGGER_FILE

FILE = "roles.json"


class Scores(NamedTuple):
    """The answer to one question, as probabilities."""

    senses: np.ndarray  # (sense,)
    roles: np.ndarray  # (candidate, label); the first label is none
    vectors: np.ndarray  # (candidate, size), from which its span is found


class Scorer:
    def __init__(self, files: Model) -> None:
        described = files.json(FILE)
        self.labels: list[str] = described["labels"]
        self.rolesets = rolesets.Rolesets(files.json(rolesets.FILE))
        self.reader = Reader(files.json(TAGGER_FILE), described["supertags"])
        if self.reader.digest != described["encoder"]:
            raise TagStudioError(
                f"{files.folder}: this model reads the encoder of {files.json(TAGGER_FILE)}, "
                "which has changed since. Train it again."
            )
        self._inputs = Inputs(described["features"], self.rolesets)
        self._words, self._arguments, self._edges = map(
            files.session, ("words", "arguments", "edges")
        )

    def words(self, reading: Reading) -> tuple[np.ndarray, np.ndarray]:
        """Return each word's vector, and its probability of being a predicate."""
        given = {"states": reading.states, "features": self._inputs.words(reading)}
        vectors, odds = self._words.run(None, given)
        return vectors, np.exp(-np.logaddexp(0, -odds))

    def answers(
        self, reading: Reading, vectors: np.ndarray, questions: Sequence[Question]
    ) -> list[Scores]:
        asked = self._inputs.asked(reading, questions)
        near, roles, senses = self._arguments.run(None, {"vectors": vectors, **asked.for_network()})
        roles, senses, stops = (
            np.exp(roles),
            np.exp(senses),
            asked.candidate_counts.cumsum().tolist(),
        )
        return [
            Scores(row[: len(question.senses)], roles[start:stop], near[start:stop])
            for question, row, start, stop in zip(
                questions, senses, [0, *stops], stops, strict=False
            )
        ]

    def edges(
        self, vectors: np.ndarray, arguments: Sequence[np.ndarray], kinds: Sequence[np.ndarray]
    ) -> np.ndarray:
        """Return log-probabilities of each word as an argument's first and last."""
        given = {"arguments": np.array(arguments), "kinds": np.array(kinds, np.int64)}
        return self._edges.run(None, {"vectors": vectors, **given})[0]
