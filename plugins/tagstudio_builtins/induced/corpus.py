"""Raw text as one array of word numbers."""

import re
import unicodedata
from array import array
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

BOUNDARY = ""  # before and after every sentence; its number is 0
_DIGITS = re.compile(r"\d+")


@lru_cache(maxsize=100_000)
def normalised(word: str) -> str:
    """Return a word in lower case, with 0 for each run of digits."""
    return _DIGITS.sub("0", unicodedata.normalize("NFC", word.lower()).replace("’", "'"))


def is_punctuation(word: str) -> bool:
    return not any(map(str.isalnum, word))


def looks_like_name(word: str, before: str) -> bool:
    """Whether it has a capital that the start of a sentence or quotation does not explain."""
    return word[:1].isupper() and not is_punctuation(before)


@dataclass(frozen=True, slots=True)
class Corpus:
    words: list[str]  # normalised: the boundary, then the commonest first
    counts: np.ndarray
    tokens: np.ndarray
    is_name: np.ndarray  # by token

    @classmethod
    def of(cls, sentences: Iterable[Sequence[str]]) -> "Corpus":
        numbers, tokens, is_name = {BOUNDARY: 0}, array("i", [0]), bytearray(1)
        for words in filter(None, sentences):
            tokens.extend([numbers.setdefault(normalised(word), len(numbers)) for word in words])
            is_name.extend(map(looks_like_name, words, (BOUNDARY, *words)))
            tokens.append(0)
            is_name.append(False)
        counts, found = np.bincount(tokens), list(numbers)
        order = np.r_[0, 1 + np.argsort(-counts[1:], kind="stable")]
        renumbered = np.argsort(order).astype(np.int32)[np.asarray(tokens)]
        return cls([found[n] for n in order], counts[order], renumbered, np.array(is_name, bool))

    def mean(self, values: np.ndarray, where: np.ndarray, usual: float, doubt: float) -> np.ndarray:
        """Average over each word's tokens among `where`, as if `doubt` more had the usual value."""
        tokens, size = self.tokens[where], len(self.words)
        totals = np.bincount(tokens, values, size) + doubt * usual
        return totals / (np.bincount(tokens, minlength=size) + doubt)
