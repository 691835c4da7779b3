"""Features of a word in its context, each hashed to 32 bits.

A template names attributes at offsets from the word: `tag-1 word0` pairs the tag before with
the word itself.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from zlib import crc32

import numpy as np

FOR_TAGS = (
    *("word0", "word-1", "word1", "word-2", "word2", "word-1 word0", "word0 word1"),
    *("a0", "ab0", "z0", "yz0", "xyz0", "wxyz0", "shape0", "shape-1 shape0", "shape0 shape1"),
    *("xyz-1", "xyz1", "word-1 yz0", "yz0 word1"),
)
FOR_SUPERTAGS = (
    *("tag0", "word0", "word0 tag0", "xyz0 tag0", "word0 tag1", "tag-1 word0"),
    *("word-1 tag0", "tag0 word1", "word-2 tag0", "tag0 word2", "word-1 word0", "word0 word1"),
    *("tag-1 tag0", "tag0 tag1", "tag-2 tag0", "tag0 tag2", "tag-3 tag0", "tag0 tag3"),
    *("tag-2 tag-1 tag0", "tag-1 tag0 tag1", "tag0 tag1 tag2", "tag0 tag2 tag3"),
    *("tag-3 tag-2 tag0", "word0 tag1 tag2"),
)
_ATTRIBUTES = ("word", "a", "ab", "z", "yz", "xyz", "wxyz", "shape", "tag")  # a… and …z: affixes
_REACH = 3
_MIXER = np.uint64(0x9E3779B97F4A7C15)


def features(
    templates: Sequence[str], sentences: Sequence[Sequence[str]], tags: np.ndarray | None = None
) -> np.ndarray:
    """Return (word, template) keys for the words of all the sentences, one after another."""
    lengths = [len(words) for words in sentences]
    places = np.arange(sum(lengths)) + _REACH * np.repeat(np.arange(1, len(lengths) + 1), lengths)
    padded = np.zeros((places[-1] + _REACH + 1, len(_ATTRIBUTES)), np.uint64)
    padded[places, :-1] = [_spelling(word) for words in sentences for word in words]
    padded[places, -1] = 0 if tags is None else tags + 1
    keys = np.empty((len(places), len(templates)), np.uint32)
    for number, template in enumerate(templates):
        key = np.full(len(places), crc32(template.encode()), np.uint64)
        for attribute, offset in _parts(template):
            key = (key * _MIXER ^ padded[places + offset, attribute]) * _MIXER
        keys[:, number] = key >> np.uint64(32)
    return keys


@lru_cache
def _parts(template: str) -> list[tuple[int, int]]:
    named = re.findall(r"([a-z]+)(-?\d)", template)
    return [(_ATTRIBUTES.index(name), int(offset)) for name, offset in named]


@lru_cache(maxsize=100_000)
def _spelling(word: str) -> tuple[int, ...]:
    low = word.lower()
    kinds = (
        "A" if c.isupper() else "a" if c.isalpha() else "9" if c.isdigit() else c for c in word
    )
    shape = re.sub(r"(.)\1+", r"\1", "".join(kinds))
    attributes = low, low[:1], low[:2], low[-1:], low[-2:], low[-3:], low[-4:], shape
    return tuple(crc32(attribute.encode()) for attribute in attributes)
