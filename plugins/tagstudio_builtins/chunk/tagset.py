"""IOBES tags: their numbers, and which may follow which."""

from collections.abc import Iterable, Sequence
from enum import IntEnum

import numpy as np

from tagstudio_builtins.chunk.levels import Chunk, Label, name_of


class Prefix(IntEnum):
    OUTSIDE, BEGIN, INSIDE, END, SINGLE = range(5)


OUTSIDE, BEGIN, INSIDE, END, SINGLE = map(int, Prefix)


class Tagset:
    """The 4L + 1 tags of L labels, as I and E of each label, then O, then B and S of each.

    In this order, the tags that may follow any one tag are neighbours.
    """

    def __init__(self, labels: Sequence[Label]) -> None:
        self.labels, count = list(labels), len(labels)
        self.outside, self.size = 2 * count, 4 * count + 1
        self._numbers = {label: number for number, label in enumerate(labels)}
        pairs = np.arange(count).repeat(2)
        self.prefixes = prefixes = np.array(
            [*(INSIDE, END) * count, OUTSIDE, *(BEGIN, SINGLE) * count]
        )
        self.label_numbers = np.concatenate([pairs, [-1], pairs])
        self.leaves_open = np.isin(prefixes, (BEGIN, INSIDE))
        self.continues = np.isin(prefixes, (INSIDE, END))
        # The tag of the words between an earlier chunk's first and last, given either's tag.
        self.middles = np.where(prefixes == OUTSIDE, self.outside, 2 * self.label_numbers)

        # Whether (tag, next tag) is legal. A last row stands for the start of the sentence.
        same = self.label_numbers[:, None] == self.label_numbers
        between = np.where(self.leaves_open[:, None], same & self.continues, ~self.continues)
        # From first to last word of an earlier chunk: O O, B I, I I or I E, but never B E.
        within = between & same & ~np.outer(prefixes == BEGIN, prefixes == END)
        within[np.isin(prefixes, (END, SINGLE))] = False
        self.legal = np.stack([np.vstack([one, ~self.continues]) for one in (between, within)])
        lowest = self.legal.argmax(-1)
        self.successors = np.stack([lowest, lowest + self.legal.sum(-1)], -1).astype(np.uint64)

        # Whether a word may take a tag, by the prefix that it has in the history.
        self.allowed = np.ones((len(Prefix), self.size), bool)
        self.allowed[BEGIN:, prefixes == SINGLE] = False
        self.allowed[BEGIN, prefixes == END] = self.allowed[END, prefixes == BEGIN] = False

    def name(self, tag: int) -> str:
        if tag == self.outside:
            return "O"
        label = self.labels[self.label_numbers[tag]]
        return f"{Prefix(self.prefixes[tag]).name[0]}-{name_of(label)}"

    def known(self, chunks: Iterable[Chunk]) -> list[Chunk]:
        """Cut an unknown chain to its top label, and leave the chunk out if that is unknown too."""
        cut = (c if c.label in self._numbers else c._replace(label=c.label[:1]) for c in chunks)
        return [chunk for chunk in cut if chunk.label in self._numbers]

    def spell(self, chunks: Iterable[Chunk], length: int) -> np.ndarray:
        """Return each word's tag at the level that has these chunks."""
        tags = np.full(length, self.outside, np.int16)
        for start, stop, label in chunks:
            inside = 2 * self._numbers[label]
            tags[start:stop], tags[stop - 1] = inside, inside + 1
            tags[start] = self.outside + 1 + inside + (stop - start == 1)
        return tags

    def read(self, tags: np.ndarray, words: np.ndarray) -> list[Chunk]:
        """Return the chunks of a legal path, which gives the tags of these words."""
        chunks, start = [], 0
        for tag, word in zip(tags.tolist(), words.tolist(), strict=True):
            if tag > self.outside:
                start = word
            if tag != self.outside and not self.leaves_open[tag]:
                chunks.append(Chunk(start, word + 1, self.labels[self.label_numbers[tag]]))
        return chunks

    def after(self, history: np.ndarray, tags: np.ndarray) -> np.ndarray:
        """Return each word's tag in its largest chunk, once a level has given it these tags."""
        return np.where(tags == self.outside, history, tags)
