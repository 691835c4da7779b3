"""Parsing with a trained arc-eager model."""

from collections.abc import Sequence

import numpy as np
from safetensors.numpy import load

from tagstudio.plugin import AnyPin, Supertag
from tagstudio.plugin.decoding import Choice
from tagstudio_builtins.arc_eager import NAME
from tagstudio_builtins.arc_eager.beam import WIDTH, Layers, Search, search
from tagstudio_builtins.arc_eager.table import FIRST, Table, probabilities
from tagstudio_builtins.arc_eager.transitions import AHEAD, ITEMS
from tagstudio_builtins.supertagging.parser import SupertagParser
from tagstudio_builtins.supertagging.tagger import Ranking

SUPERTAGS, WEIGHTS = "supertags.json", "weights.safetensors"
# What an arc costs when the winner's do not fit any supertags: one that the beam tried, beyond
# what it lost there; one that it never tried; and each word that the latter spans.
_RIVAL, _UNTRIED, _SPAN = 0.5, 10.0, 0.2
_LONG = 200  # words; beyond this, fewer untried arcs are in reach, or the chart would take seconds


class ArcEagerParser(SupertagParser):
    def __init__(self, model: str | None) -> None:
        super().__init__(NAME, model)
        self._table, weights = Table(self.files.json(SUPERTAGS)), load(self.files.read(WEIGHTS))
        self._vectors, self._items = weights.pop("table"), weights.pop("items")
        self._bias = weights.pop("first_bias")
        self._layers = Layers(**weights)

    def supertag_vectors(self) -> tuple[list[Supertag], np.ndarray]:
        return list(self._table.supertags), self._vectors[FIRST:].copy()

    def search(self, ranking: Ranking, forced: list[int] | None = None) -> Search:
        rows, scores = self._table.look_up(ranking)
        vectors = np.einsum("tc,tcd->td", probabilities(scores), self._vectors[rows])
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
        # The first layer is linear, so each token's part in it is worked out once.
        parts, tokens = vectors @ self._items, np.arange(len(rows))
        parts[0] += self._bias
        for ahead in range(1, AHEAD + 1):
            parts[0] += parts[ITEMS + ahead - 1].take(tokens + ahead, axis=0, mode="clip")
        return search(parts[:ITEMS], self._layers, WIDTH, forced)

    def attach(self, ranking: Ranking) -> list[Choice] | None:
        return self.mended(ranking, self.search(ranking))

    def mended(self, ranking: Ranking, found: Search) -> list[Choice] | None:
        """The winner's arcs need not suit the supertags, so find the nearest valid derivation."""
        return self.nearest(ranking, _arc_scores(found))

    def attach_pinned(self, words: Sequence[str], pins: Sequence[AnyPin]) -> list[Choice] | None:
        """The network reads the pinned supertags, and the decoder sees to the other pins."""
        ranking = self.rank(words, pins)
        return self.nearest(ranking, _arc_scores(self.search(ranking)), pins, words)


def _arc_scores(found: Search) -> np.ndarray:
    tokens = np.arange(len(found.arcs) + 1)
    untried = -_UNTRIED - _SPAN * max(1, len(found.arcs) / _LONG) * abs(tokens[1:, None] - tokens)
    untried[:, 0] = -_UNTRIED
    arcs: np.ndarray = np.maximum(found.arcs - _RIVAL, untried[..., None])
    for dependent, head, label in found.winning_arcs():
        arcs[dependent - 1, head, label] = 0
    return arcs
