"""Features as the numbers that the network reads."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from tagstudio_builtins.roles.features import (
    Candidate,
    Features,
    candidates,
    pair_features,
    sense_features,
    senses_of,
    word_features,
)
from tagstudio_builtins.roles.reading import Reading
from tagstudio_builtins.roles.rolesets import Rolesets


class Question(NamedTuple):
    """What there is to choose among for one predicate."""

    candidates: list[Candidate]
    senses: dict[str, str]


class Asked(NamedTuple):
    """The candidates and senses of some predicates, one predicate's after another's."""

    places: np.ndarray  # (candidate,): its word
    pairs: np.ndarray  # (candidate, feature)
    senses: np.ndarray  # (sense, feature)
    candidate_counts: np.ndarray  # (predicate,)
    sense_counts: np.ndarray  # (predicate,)

    def for_network(self) -> dict[str, np.ndarray]:
        """Lay out a row for each predicate, of its candidates' numbers and of its senses'."""
        rows = _rows(self.candidate_counts)
        owners, columns = np.nonzero(rows >= 0)
        return {
            "places": self.places,
            "pairs": self.pairs,
            "senses": self.senses,
            "rows": rows,
            "owners": owners,
            "cells": owners * rows.shape[1] + columns,
            "choices": _rows(self.sense_counts),
        }


def _rows(counts: np.ndarray) -> np.ndarray:
    columns = np.arange(counts.max())
    return np.where(columns < counts[:, None], (counts.cumsum() - counts)[:, None] + columns, -1)


def question(reading: Reading, rolesets: Rolesets, token: int, roleset: str = "") -> Question:
    """A given roleset is the only choice. A word that PropBank lacks has a first sense."""
    word = reading.words[token - 1]
    senses = senses_of(word, rolesets) or {"_".join(word.lemma.split()) + ".01": ""}
    return Question(candidates(word), {roleset: senses.get(roleset, "")} if roleset else senses)


def named(
    reading: Reading, rolesets: Rolesets, questions: Sequence[Question]
) -> dict[str, list[Features]]:
    return {
        "pairs": [row for near, _ in questions for row in pair_features(reading, near)],
        "senses": [
            sense_features(near[0].word, name, fit, rolesets)
            for near, senses in questions
            for name, fit in senses.items()
        ],
    }


class Inputs:
    """`features` lists those that the network knows of "words", "pairs" and "senses"."""

    def __init__(self, features: Mapping[str, Sequence[str]], rolesets: Rolesets) -> None:
        self.rolesets = rolesets
        self._numbers = {
            part: {name: number for number, name in enumerate(names, 1)}
            for part, names in features.items()
        }

    def words(self, reading: Reading) -> np.ndarray:
        return self._table("words", word_features(reading, self.rolesets))

    def asked(self, reading: Reading, questions: Sequence[Question]) -> Asked:
        features = named(reading, self.rolesets, questions)
        return Asked(
            np.array([word.place for near, _ in questions for word, _ in near]),
            self._table("pairs", features["pairs"]),
            self._table("senses", features["senses"]),
            np.array([len(near) for near, _ in questions]),
            np.array([len(senses) for _, senses in questions]),
        )

    def _table(self, part: str, rows: Sequence[Features]) -> np.ndarray:
        numbers = self._numbers[part]
        return np.array([[numbers.get(name, 0) for name in row] for row in rows])
