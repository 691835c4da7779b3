"""What pinned brackets ask of each level."""

from collections.abc import Mapping, Sequence

import numpy as np

from tagstudio.plugin import Bracket, split_label
from tagstudio_builtins.chunk.lattice import Lattice
from tagstudio_builtins.chunk.levels import Chunk, Label
from tagstudio_builtins.chunk.tagset import BEGIN, END, INSIDE, SINGLE

Span = tuple[int, int]  # a chunk's start and stop


def span_of(bracket: Bracket) -> Span:
    return bracket.first - 1, bracket.last


class Pins:
    """Until a pinned chunk is built, no other may cross or contain it.

    It is built once the parser builds nothing more inside it. `usual` gives the level of each
    span in the parse without pins, so that pinning what is there already changes nothing.
    """

    def __init__(self, brackets: Sequence[Bracket], usual: Mapping[Span, int]) -> None:
        self._usual = usual
        self.pending: dict[Span, Label] = {}
        self._banned: dict[Span, set[str | None]] = {}
        for bracket in brackets:
            span, category = span_of(bracket), bracket.label and split_label(bracket.label).category
            if bracket.present:
                both = *self.pending.get(span, ()), category
                self.pending[span] = tuple(filter(None, dict.fromkeys(both)))
            else:
                self._banned.setdefault(span, set()).add(category)

    def fence(self, lattice: Lattice, scores: np.ndarray) -> None:
        for span in self.pending:
            rows = lattice.rows_of(*span)
            scores[rows[0], lattice.tagset.continues] = -np.inf
            scores[rows[-1], lattice.tagset.leaves_open] = -np.inf

    def due(self, level: int, chunks: Sequence[Chunk]) -> list[Span]:
        """Return the pinned spans to build at this level, given what the parser would build."""
        built = {chunk[:2] for chunk in chunks}
        return [
            span
            for span in self.pending
            if not any(_is_within(other, span) for other in (*built, *self.pending))
            and (level >= self._usual.get(span, 0) or span in built or not built)
        ]

    def force(self, lattice: Lattice, scores: np.ndarray, span: Span) -> None:
        """Leave only the paths that have this chunk, with a label that suits the pins."""
        tagset, rows, wanted = lattice.tagset, lattice.rows_of(*span), {*self.pending[span]}
        free = [n for n, label in enumerate(tagset.labels) if not self.bans(Chunk(*span, label))]
        suited = [number for number in free if wanted <= {*tagset.labels[number]}] or free
        prefixes = [SINGLE] if len(rows) == 1 else [BEGIN, *[INSIDE] * (len(rows) - 2), END]
        fits = np.isin(tagset.label_numbers, suited) & (np.c_[prefixes] == tagset.prefixes)
        scores[rows] = np.where(fits, scores[rows], -np.inf)

    def bans(self, chunk: Chunk) -> bool:
        return not self._banned.get(chunk[:2], set()).isdisjoint((None, *chunk.label))

    def settled(self, chunk: Chunk) -> Chunk:
        """Note that a chunk is built. If the model lacks its pinned label, give it that."""
        wanted = self.pending.pop(chunk[:2], ())
        return chunk if {*wanted} <= {*chunk.label} else chunk._replace(label=wanted)


def _is_within(inner: Span, outer: Span) -> bool:
    return inner != outer and outer[0] <= inner[0] and inner[1] <= outer[1]
