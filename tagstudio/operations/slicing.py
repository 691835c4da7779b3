"""Long work done a slice at a time, so that a window can show results as they come.

The work is a generator that stays in the worker's process between slices. Results travel as pages
that are unpacked only when looked at, so that a million of them neither fill nor stall the window.
"""

import pickle
import time
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Generic, NamedTuple, TypeVar

Item = TypeVar("Item")
_PAGE = 200
_unpacked = lru_cache(maxsize=16)(pickle.loads)


class Pages(Generic[Item]):
    def __init__(self, items: Sequence[Item] = ()) -> None:
        self._starts = list(range(0, len(items), _PAGE))
        self._pages = [pickle.dumps(items[start : start + _PAGE]) for start in self._starts]
        self._size = len(items)

    def __len__(self) -> int:
        return self._size

    def __getitem__(self, index: int) -> Item:
        page = bisect_right(self._starts, index) - 1
        item: Item = _unpacked(self._pages[page])[index - self._starts[page]]
        return item

    def __iter__(self) -> Iterator[Item]:
        return (item for page in self._pages for item in _unpacked(page))

    def extend(self, more: "Pages[Item]") -> None:
        self._starts += [self._size + start for start in more._starts]
        self._pages += more._pages
        self._size += len(more)


class Step(NamedTuple):
    done: int  # how far the work has come
    items: Sequence[Any] = ()
    news: dict[str, Any] | None = None  # whatever else the window should know


@dataclass
class Slice:
    done: int = 0
    items: Pages[Any] = field(default_factory=Pages)
    news: dict[str, Any] = field(default_factory=dict)
    is_last: bool = False


_work: Iterator[Step] = iter(())


def begin(work: Callable[[], Iterator[Step]], seconds: float) -> Slice:
    """Abandon any earlier work, and run the first slice of this."""
    global _work
    _work = work()
    return resume(seconds)


def resume(seconds: float) -> Slice:
    deadline, result, items = time.monotonic() + seconds, Slice(), list[Any]()
    for step in _work:
        items += step.items
        result.done = step.done
        result.news |= step.news or {}
        if time.monotonic() > deadline:
            break
    else:
        result.is_last = True
    result.items = Pages(items)
    return result
