"""Running a saved encoder, without torch."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any, ClassVar, TypeVar
from weakref import WeakValueDictionary

import numpy as np

from tagstudio.neural.lexicons import LEXICONS, Lexicon
from tagstudio.neural.models import ENCODER, Model

Words = Sequence[str]
Result = TypeVar("Result")
_BATCH = 400  # words
_READ_AHEAD = 32_000  # words; the more, the more sentences of one length there are


def lexicon_of(described: dict[str, Any]) -> Lexicon:
    return LEXICONS[described["kind"]](**described["lexicon"])


class Encoder:
    """Gives states with a row a word, after one for the root and before one for the end.

    A sentence's states are the same whatever it is batched with.
    """

    _loaded: ClassVar[WeakValueDictionary[str, Encoder]] = WeakValueDictionary()

    def __init__(self, model: Model) -> None:
        self._lexicon = lexicon_of(model.json(f"{ENCODER}.json"))
        self._session = model.session(ENCODER)
        self._remembered = lru_cache(maxsize=16)(lambda words: self._run([words])[0])

    @classmethod
    def of(cls, model: Model) -> Encoder:
        """Return the model's encoder, which its parsers share."""
        digest = model.manifest["sha256"].get(f"{ENCODER}.onnx", "")
        encoder = cls._loaded[digest] = cls._loaded.get(digest) or cls(model)
        return encoder

    def states(self, words: Words) -> np.ndarray:
        """Return (words + 2, width). The last few sentences' are remembered."""
        return self._remembered(tuple(words))

    def map(
        self,
        finish: Callable[[Sequence[Words], np.ndarray], Iterable[Result]],
        sentences: Iterable[Words],
    ) -> Iterator[Result]:
        """Give `finish` batches of sentences with their states, and yield its results in order."""
        if self._lexicon.window:
            for words in sentences:
                yield from finish([words], self.states(words)[None])
            return
        for chunk in in_batches(sentences, _READ_AHEAD):
            results: dict[int, Result] = {}
            for numbers in _of_one_length(chunk):
                batch = [chunk[number] for number in numbers]
                results.update(zip(numbers, finish(batch, self._run(batch)), strict=True))
            yield from (results.pop(number) for number in range(len(chunk)))

    def _run(self, sentences: Sequence[Words]) -> np.ndarray:
        features, window = self._lexicon.encode(sentences), self._lexicon.window
        if window and np.count_nonzero(features) > window:
            return self._in_overlapping_parts(features[0], window)[None]
        return self._session.run(None, {"features": features})[0]

    def _in_overlapping_parts(self, features: np.ndarray, window: int) -> np.ndarray:
        """Encode a sentence longer than the window. Each word takes the part it is deepest in."""
        ends = np.cumsum(np.count_nonzero(features, axis=1))
        last, parts, start = len(features) - 1, [], 1
        while True:
            stop = min(last, int(np.searchsorted(ends, ends[start - 1] + window - 2, "right")))
            part = features[np.r_[0, start:stop, last]]
            parts.append((start, stop, self._session.run(None, {"features": part[None]})[0][0]))
            if stop == last:
                break
            start = (start + stop) // 2
        states = np.empty((len(features), parts[0][2].shape[1]), np.float32)
        states[0], states[last], done = parts[0][2][0], parts[-1][2][-1], 1
        for start, stop, part in parts:
            middle = (start + done) // 2
            states[middle:stop], done = part[1 + middle - start : -1], stop
        return states


def in_batches(sentences: Iterable[Words], most: int) -> Iterator[list[Words]]:
    """Yield runs of sentences with about so many words. The last may be empty."""
    chunk, size = [], 0
    for words in sentences:
        chunk.append(words)
        size += len(words)
        if size >= most:
            yield chunk
            chunk, size = [], 0
    yield chunk


def _of_one_length(sentences: Sequence[Words]) -> Iterator[list[int]]:
    by_length = defaultdict(list)
    for number, words in enumerate(sentences):
        by_length[len(words)].append(number)
    for length, numbers in by_length.items():
        step = _BATCH // (length + 2) + 1
        yield from (numbers[at : at + step] for at in range(0, len(numbers), step))
