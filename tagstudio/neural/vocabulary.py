"""Numbering words, spellings and classes for a network."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Self

import numpy as np
from numpy.typing import NDArray

UNKNOWN, START, END = 0, 1, 2
FEATURES = 8  # the word itself, then seven views of its spelling
_RESERVED = ("<unknown>", "<start>", "<end>")
# Treebanks and users write quotes and dashes differently, and mean the same.
_PLAIN = str.maketrans({"’": "'", "‘": "'", "“": '"', "”": '"', "—": "--", "–": "-", "…": "..."})
_DIGIT, _RUN = re.compile(r"\d"), re.compile(r"(.)\1{2,}")


def frequent(items: Iterable[str], at_least: int = 1) -> list[str]:
    """Return the distinct items seen often enough, the commonest first."""
    return [item for item, count in Counter(items).most_common() if count >= at_least]


class Lexicon:
    """Turns words into numbers: one for the word, and one for each view of its spelling."""

    def __init__(self, words: Sequence[str], spellings: Sequence[str]) -> None:
        self.words, self.spellings = words, spellings
        self._words = {word: number for number, word in enumerate(words)}
        self._spellings = {spelling: number for number, spelling in enumerate(spellings)}
        self._numbers = lru_cache(maxsize=100_000)(self._look_up)

    @classmethod
    def learn(cls, words: Iterable[str]) -> Self:
        counts = Counter(words)
        features = {word: _features(word) for word in counts}
        forms = frequent((features[word][0] for word in counts.elements()), at_least=2)
        # Spellings count once a word type: they are there for the rare words.
        spellings = frequent((view for views in features.values() for view in views[1:]), 3)
        return cls([*_RESERVED, *forms], [*_RESERVED, *spellings])

    def encode(self, words: Sequence[str]) -> NDArray[np.int64]:
        """Return (words + 2, FEATURES). The start marker, in row 0, stands for the root."""
        rows = [(START,) * FEATURES, *map(self._numbers, words), (END,) * FEATURES]
        return np.array(rows, dtype=np.int64)

    def _look_up(self, word: str) -> tuple[int, ...]:
        form, *views = _features(word)
        return self._words.get(form, UNKNOWN), *(self._spellings.get(v, UNKNOWN) for v in views)


def _features(word: str) -> tuple[str, ...]:
    word = '"' if word in ("``", "''") else word.translate(_PLAIN)
    form = _DIGIT.sub("0", word.lower())
    kinds = (
        "X" if c.isupper() else "x" if c.isalpha() else "0" if c.isdigit() else c for c in word
    )
    shape = _RUN.sub(r"\1\1", "".join(kinds))[:8]
    suffixes = (f"{size}>{form[-size:]}" for size in (1, 2, 3, 4))
    return form, f"={shape}", f"1<{word[:1]}", f"3<{form[:3]}", *suffixes
