"""Tagging one level after another, until one chunk covers the sentence."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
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

    def levels(
        self, reading: Reading, lengths: Sequence[int], brackets: Sequence[Bracket] = ()
    ) -> list[list[Level]]:
        """Return each sentence's levels, from the lowest. They end early if pins leave no way on.

        The sentences climb together, since the network is quicker on many rows at once.
        Pins are for a single sentence.
        """
        tagset, usual = self.tagset, dict[Span, int]()
        if brackets:
            (free,) = self.levels(reading, lengths)
            usual = {chunk[:2]: n for n, level in enumerate(free) for chunk in level.chunks}
        pins, found = Pins(brackets, usual), [list[Level]() for _ in lengths]
        origins = np.cumsum([1, *(length + 2 for length in lengths)])
        histories = {sentence: tagset.spell((), length) for sentence, length in enumerate(lengths)}
        for number in range(MOST_LEVELS):
            if not (unfinished := list(histories)):
                break
            bounds = [0, *accumulate(map(len, histories.values()))]
            joined = Lattice(tagset, np.concatenate([*histories.values()]), bounds)
            emissions, winners = self.network.score(reading, joined, origins[unfinished])
            all_scores = joined.scores(emissions, self.transitions)
            for sentence, (start, stop) in zip(unfinished, pairwise(joined.bounds), strict=True):
                rows, length = slice(start, stop), lengths[sentence]
                lattice, scores = Lattice(tagset, histories.pop(sentence)), all_scores[rows]
                if choice := self._choose(lattice, scores, pins, number):
                    path, chunks = choice
                    settled = list(map(pins.settled, chunks))
                    level = Level(lattice, emissions[rows], winners[rows], scores, path, settled)
                    found[sentence].append(level)
                    if chunks[0][:2] != (0, length):
                        tags = tagset.spell(chunks, length)
                        histories[sentence] = tagset.after(lattice.history, tags)
        return found

    def _choose(
        self, lattice: Lattice, scores: np.ndarray, pins: Pins, number: int
    ) -> tuple[np.ndarray, list[Chunk]] | None:
        """Narrow the scores until the best path builds something, and honours the pins."""
        tagset, forced = self.tagset, set[Span]()
        pins.fence(lattice, scores)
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
