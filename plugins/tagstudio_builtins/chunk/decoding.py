"""Tagging one level after another, until one chunk covers the sentence."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from tagstudio.plugin import Bracket
from tagstudio_builtins.chunk.lattice import Lattice, Transitions
from tagstudio_builtins.chunk.levels import Chunk
from tagstudio_builtins.chunk.network import Network, Reading
from tagstudio_builtins.chunk.pins import Pins, Span

MOST_LEVELS = 45  # with their unary chains, more would nest deeper than a tree may


class Level(NamedTuple):
    """The arrays have a row for each of the lattice's."""

    lattice: Lattice
    emissions: np.ndarray
    winners: np.ndarray  # (row, unit): the word that won the maximum
    scores: np.ndarray  # -inf where the history or a pin rules a tag out
    path: np.ndarray
    chunks: list[Chunk]


class Decoder:
    def __init__(self, network: Network) -> None:
        self.network, self.tagset = network, network.design.tagset
        self.transitions = Transitions(self.tagset, network.weights["transitions"])

    def levels(self, reading: Reading, brackets: Sequence[Bracket] = ()) -> Iterator[Level]:
        """Yield the levels from the lowest. They end early if the pins leave no way on."""
        usual: Mapping[Span, int] = {}
        if brackets:
            usual = {c[:2]: n for n, level in enumerate(self.levels(reading)) for c in level.chunks}
        pins, length = Pins(brackets, usual), len(reading.units) - 2
        history = self.tagset.spell((), length)
        for number in range(MOST_LEVELS):
            lattice = Lattice(self.tagset, history)
            emissions, winners = self.network.score(reading, lattice)
            scores = lattice.scores(emissions, self.transitions)
            pins.fence(lattice, scores)
            if (found := self._choose(lattice, scores, pins, number)) is None:
                return
            path, chunks = found
            yield Level(lattice, emissions, winners, scores, path, [*map(pins.settled, chunks)])
            if chunks[0][:2] == (0, length):
                return
            history = self.tagset.after(history, self.tagset.spell(chunks, length))

    def _choose(
        self, lattice: Lattice, scores: np.ndarray, pins: Pins, number: int
    ) -> tuple[np.ndarray, list[Chunk]] | None:
        """Narrow the scores until the best path builds something, and honours the pins."""
        tagset, forced = self.tagset, set[Span]()
        while True:
            path, total = lattice.best(scores, self.transitions)
            if total == -np.inf:
                return None
            chunks = tagset.read(path, lattice.words)
            if due := {*pins.due(number, chunks)} - forced:
                forced |= due
                for span in due:
                    pins.force(lattice, scores, span)
            elif banned := next(filter(pins.bans, chunks), None):
                self._avoid(lattice, scores, path, lattice.rows_of(*banned[:2]))
            elif not chunks:
                self._avoid(lattice, scores, path, np.arange(len(path)))
            else:
                return path, chunks

    def _avoid(
        self, lattice: Lattice, scores: np.ndarray, path: np.ndarray, rows: np.ndarray
    ) -> None:
        """Rule out this stretch of the path, at the word where it is least sure."""
        row = rows[lattice.marginals(scores, self.transitions)[rows, path[rows]].argmin()]
        scores[row, path[row]] = -np.inf
