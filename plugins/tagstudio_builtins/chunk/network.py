"""The window and sentence networks.

    t_j = relu(T · vectors of the five words round j)       the tagger, which gives the POS
    x_j = vector, t_j, POS and history tag of word j
    u_j = M1 · (x_j-1, x_j, x_j+1) + b1
    z_i = max over j of u_j + D[j - i]
    s_i = M3 · hardtanh(M2 · z_i + b2) + b3

The window network convolves five words, and scores s_i = M3 · hardtanh(u_i) + b3.
This runs on numpy. `learning` replaces the operations at the end with torch's.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from safetensors.numpy import load

from tagstudio.plugin.decoding import Model
from tagstudio_builtins.chunk.design import WEIGHTS, Design
from tagstudio_builtins.chunk.lattice import Lattice
from tagstudio_builtins.chunk.pooling import Layout, pool
from tagstudio_builtins.chunk.tagset import END, INSIDE

Array = Any  # numpy's or torch's
TAGGER_WINDOW = 5
SCALE = "_scale"


class Reading(NamedTuple):
    """What is the same at every level. Each sentence has a marker before and after its words."""

    tag_scores: Array  # (word, part of speech)
    units: Array  # (word, unit): u, without the history's share


def read_weights(model: Model) -> dict[str, np.ndarray]:
    saved = load(model.read(WEIGHTS))
    return {
        name: weight.astype(np.float32) * saved.get(name + SCALE, 1)
        for name, weight in saved.items()
        if not name.endswith(SCALE)
    }


class Network:
    def __init__(self, design: Design, weights: Mapping[str, Array]) -> None:
        self.design, self.weights = design, weights
        tagset = design.tagset
        marks = weights["history"] + self.take(weights["prefixes"], np.append(tagset.prefixes, 0))
        # The convolution is linear, so the history's share of it can be looked up.
        self._marks = (marks @ weights["marks"]).reshape(tagset.size + 1, design.window, -1)
        self._distances = weights["word_distances"][:, None] + weights["chunk_distances"]

    def read(
        self, features: np.ndarray, lengths: Sequence[int], given: Mapping[int, int]
    ) -> Reading:
        """`features` is the lexicon's, for sentences of these lengths, markers included.

        `given` fixes the parts of speech of some of its rows.
        """
        ends = np.cumsum(lengths)
        first, last = (np.repeat(end, lengths)[:, None] for end in (ends - lengths, ends - 1))

        def windows(vectors: Array, width: int) -> Array:
            around = np.arange(len(features))[:, None] + np.arange(width) - width // 2
            return self.take(vectors, around.clip(first, last)).reshape(len(features), -1)

        words = self.take(self.weights["words"], features[:, 0])
        spellings = self.take(self.weights["spellings"], features[:, 1:]).sum(1)
        vectors = self.dropped(self.joined(words, spellings))
        tagger = self.dropped(self.linear("tagger", windows(vectors, TAGGER_WINDOW)).clip(0, None))
        tag_scores = self.linear("tags", tagger)
        tags = np.asarray(tag_scores.argmax(1))
        for row, tag in given.items():
            tags[row] = tag
        inputs = self.joined(vectors, tagger, self.take(self.weights["parts_of_speech"], tags))
        return Reading(tag_scores, self.linear("convolution", windows(inputs, self.design.window)))

    def score(
        self, reading: Reading, lattice: Lattice, origins: np.ndarray
    ) -> tuple[Array, np.ndarray]:
        """Return the emissions of the lattice's rows, and the word that won each of their units.

        `origins` says where in the reading each level's first word is.
        """
        design, history = self.design, lattice.history
        is_new = (lattice.prefixes != INSIDE) & (lattice.prefixes != END)
        if not design.has_history:
            history, is_new = np.full_like(history, design.tagset.outside), np.ones_like(is_new)
        layout = Layout(
            lattice.word_bounds,
            origins,
            history,
            is_new.cumsum(),
            lattice.words,
            lattice.bounds,
            0 if design.is_window else len(history),
        )
        pooled, winners = self.pooled(reading.units, self._marks, self._distances, layout)
        hidden = pooled if design.is_window else self.linear("hidden", pooled)
        return self.linear("scores", self.hardtanh(hidden)), winners

    def take(self, table: Array, rows: np.ndarray) -> Array:
        return table[rows]

    def joined(self, *parts: Array) -> Array:
        return np.concatenate(parts, 1)

    def dropped(self, values: Array) -> Array:
        return values

    def linear(self, name: str, inputs: Array) -> Array:
        return inputs @ self.weights[name] + self.weights[f"{name}_bias"]

    def hardtanh(self, values: Array) -> Array:
        return values.clip(-1, 1)

    def pooled(
        self, units: Array, marks: Array, distances: Array, layout: Layout
    ) -> tuple[Array, np.ndarray]:
        return pool(units, marks, distances, layout)
