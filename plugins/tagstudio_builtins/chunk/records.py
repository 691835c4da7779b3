"""What the view keeps of a parse. These are plain values, so the window needs no network."""

from typing import NamedTuple

from tagstudio.plugin import Bracket
from tagstudio_builtins.chunk.levels import Chunk

PREFIXES = "OBIES"


class Option(NamedTuple):
    """A tag that a word might take."""

    tag: str
    score: float
    probability: float
    chunk: Chunk | None  # the word's, on the best path through this tag
    objection: str = ""  # why no path may go through it


class Column(NamedTuple):
    """A word that has a choice at some level."""

    word: int  # counted from 0
    options: list[Option]  # the chosen one first
    prefixes: list[float | None]  # each one's probability, or None if no path may use it
    links: dict[tuple[int, int], bool]  # whether each IOBES step from the column before is open
    wins: dict[int, float]  # each word's share of the units in the max-pooling


class Stage(NamedTuple):
    columns: list[Column]
    chunks: list[Chunk]

    def column_of(self, word: int) -> Column:
        """A word in the middle of an earlier chunk follows that chunk's first."""
        return next(column for column in reversed(self.columns) if column.word <= word)


class Wishes(NamedTuple):
    pins: tuple[Bracket, ...] = ()
    anchor: int | None = None  # one end of a chunk that the user is marking out

    def on(self, chunk: Chunk) -> list[Bracket]:
        return [pin for pin in self.pins if (pin.first - 1, pin.last) == chunk[:2]]

    def holds(self, chunk: Chunk) -> bool:
        return any(pin.present for pin in self.on(chunk))
