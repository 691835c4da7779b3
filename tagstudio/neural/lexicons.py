"""Turning words into the numbers that an encoder reads: a row of features for each word."""

from __future__ import annotations

import json
import re
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain
from struct import Struct
from typing import Any, ClassVar, Self, TypeVar
from unicodedata import normalize

import numpy as np

Item = TypeVar("Item")
UNKNOWN, START, END = 0, 1, 2
_RESERVED = ("<unknown>", "<start>", "<end>")
# Treebanks and users write quotes and dashes differently, and mean the same.
_PLAIN = str.maketrans({"’": "'", "‘": "'", "“": '"', "”": '"', "—": "--", "–": "-", "…": "..."})
_QUOTES = {"``": '"', "''": '"', "`": "'"}
_DIGIT, _RUN = re.compile(r"\d"), re.compile(r"(.)\1{2,}")


def frequent(items: Iterable[Item], at_least: int = 1, limit: int | None = None) -> list[Item]:
    """Return the distinct items seen often enough, the commonest first."""
    return [item for item, count in Counter(items).most_common(limit) if count >= at_least]


def extended(known: Iterable[Any], more: Iterable[Any]) -> list[Any]:
    """Add the classes that are new, so that the known ones keep their numbers."""
    return list(dict.fromkeys(chain(known, more)))


class Lexicon(ABC):
    kind: ClassVar[str]
    width: ClassVar[int]  # features a word
    window: int | None = None  # how many features other than 0 the encoder reads at once

    def __init__(self) -> None:
        self._pack = Struct(f"{self.width}q").pack
        self._row = lru_cache(maxsize=100_000)(self._packed)

    def encode(self, sentences: Sequence[Sequence[str]]) -> np.ndarray:
        """Return (sentence, words + 2, width) for sentences of one length.

        Markers stand before and after the words. The first stands for the root.
        """
        start, end = (self._pack(*self._filled(marker)) for marker in self._markers())
        rows = chain.from_iterable((start, *map(self._row, words), end) for words in sentences)
        return np.frombuffer(b"".join(rows), np.int64).reshape(len(sentences), -1, self.width)

    def _packed(self, word: str) -> bytes:
        return self._pack(*self._filled(self._features(_plain(word))))

    def _filled(self, features: list[int]) -> list[int]:
        return features + [0] * (self.width - len(features))

    def _markers(self) -> tuple[list[int], list[int]]:
        return [START] * self.width, [END] * self.width

    @abstractmethod
    def _features(self, word: str) -> list[int]: ...

    @abstractmethod
    def to_json(self) -> dict[str, Any]:
        """Return the arguments that make this lexicon again."""


class WordLexicon(Lexicon):
    """Numbers the word itself, then seven views of its spelling."""

    kind = "words"
    width = 8

    def __init__(self, words: Sequence[str], spellings: Sequence[str]) -> None:
        super().__init__()
        self.words, self.spellings = words, spellings
        self._words = {word: number for number, word in enumerate(words)}
        self._spellings = {spelling: number for number, spelling in enumerate(spellings)}

    @classmethod
    def learn(cls, counts: Counter[str]) -> Self:
        forms: Counter[str] = Counter()
        for word, count in counts.items():
            forms[_form(_plain(word))] += count
        words = [form for form, count in forms.most_common(24_000) if count > 1]
        # Spellings count once a word type: they are there for the rare words.
        views = (view for word in counts for view in cls._views(_plain(word)))
        return cls([*_RESERVED, *words], [*_RESERVED, *frequent(views, 3, 12_000)])

    def to_json(self) -> dict[str, Any]:
        return {"words": self.words, "spellings": self.spellings}

    def _features(self, word: str) -> list[int]:
        number = self._spellings.get
        views = [number(view, UNKNOWN) for view in self._views(word)]
        return [self._words.get(_form(word), UNKNOWN), *views]

    @staticmethod
    def _views(word: str) -> Sequence[str]:
        form = _form(word)
        prefixes = f"1<{word[:1]}", f"3<{form[:3]}"
        suffixes = f"1>{form[-1:]}", f"2>{form[-2:]}", f"3>{form[-3:]}", f"4>{form[-4:]}"
        return f"={_shape(word)}", *prefixes, *suffixes


class CharacterLexicon(WordLexicon):
    """Numbers the word itself, then its characters between two markers."""

    kind = "characters"
    width = 21

    @staticmethod
    def _views(word: str) -> Sequence[str]:
        characters = word if len(word) <= 18 else word[:8] + word[-10:]
        return "<w", *characters, "w>"


class PieceLexicon(Lexicon):
    """Numbers a word's pieces, for a pretrained encoder.

    A feature is 1 + piece × MARKS + mark. The mark gives what an uncased tokeniser loses: the
    word's capitals, and whether this piece begins it.
    """

    kind = "pieces"
    width = 8
    window = 256
    MARKS = 8

    def __init__(self, tokenizer: dict[str, Any], start: int, end: int, unknown: int) -> None:
        from tokenizers import Tokenizer

        super().__init__()
        self._given = {"tokenizer": tokenizer, "start": start, "end": end, "unknown": unknown}
        self._start, self._end, self._unknown = start, end, unknown
        self._tokenizer = Tokenizer.from_str(json.dumps(tokenizer))
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        self._tokenizer.encode_special_tokens = True  # a user's "[SEP]" is text

    def to_json(self) -> dict[str, Any]:
        return self._given

    def _markers(self) -> tuple[list[int], list[int]]:
        return [1 + self._start * self.MARKS], [1 + self._end * self.MARKS]

    def _features(self, word: str) -> list[int]:
        pieces = self._tokenizer.encode(f" {word}", add_special_tokens=False).ids or [self._unknown]
        if len(pieces) > self.width:
            pieces = pieces[: self.width // 2] + pieces[-self.width // 2 :]
        capitals = 0 if word == word.lower() else 1 if word.istitle() else 2 + word.isupper()
        return [1 + p * self.MARKS + 2 * capitals + bool(n) for n, p in enumerate(pieces)]


LEXICONS: dict[str, type[Lexicon]] = {
    lexicon.kind: lexicon for lexicon in (WordLexicon, CharacterLexicon, PieceLexicon)
}


def _plain(word: str) -> str:
    return _QUOTES.get(word) or (
        word if word.isascii() else normalize("NFC", word).translate(_PLAIN)
    )


def _form(word: str) -> str:
    return word.lower() if word.isalpha() else _DIGIT.sub("0", word.lower())


def _shape(word: str) -> str:
    if word.isalpha() and word.islower():  # most words, and the loop below is slow
        return "xx"[: len(word)]
    kinds = (
        "X" if c.isupper() else "x" if c.isalpha() else "0" if c.isdigit() else c for c in word
    )
    return _RUN.sub(r"\1\1", "".join(kinds))[:8]
