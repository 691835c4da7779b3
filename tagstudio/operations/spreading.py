"""Spreading a stream of work over several workers, in order and in bounded memory."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import accumulate, groupby
from typing import TypeVar

from tagstudio.operations.garbage import seldom_collecting

Item = TypeVar("Item")
Result = TypeVar("Result")
Work = Callable[[Iterable[Item]], Iterable[Result]]  # picklable, with one result for each item

_SHARE = 2000  # items in a task: enough for a network to find sentences of one length
_LARGEST_SHARE = 2_000_000  # characters
_AHEAD = 3  # tasks for each worker, so that one slow task does not leave the others idle


class Crew:
    """Those who do the work. This crew is only the present process."""

    def prepare(self, task: Callable[[], Result]) -> Result:
        """Have everybody run a task, and return what one of them got."""
        return task()

    def map(
        self, work: Work[Item, Result], items: Iterable[Item], size: Callable[[Item], int]
    ) -> Iterator[Result]:
        """Yield what `work(items)` does. `size` gives an item's length in characters."""
        return iter(work(items))

    def close(self) -> None:
        """Abandon whatever is unfinished."""


class Workers(Crew, ABC):
    """Other processes, which get the items in shares."""

    @abstractmethod
    def count(self) -> int: ...

    @abstractmethod
    def submit(self, task: Callable[[], Result]) -> Callable[[], Result]:
        """Start a task, and return a way to wait for it. It is redone if its worker dies."""

    def map(
        self, work: Work[Item, Result], items: Iterable[Item], size: Callable[[Item], int]
    ) -> Iterator[Result]:
        pending: deque[Callable[[], list[Result]]] = deque()
        for share in self._shares(items, size):
            pending.append(self.submit(partial(_listed, work, share)))
            while len(pending) > _AHEAD * self.count():
                yield from pending.popleft()()
        while pending:
            yield from pending.popleft()()

    def _shares(self, items: Iterable[Item], size: Callable[[Item], int]) -> Iterator[list[Item]]:
        """Deal in rounds of one equal share a worker, so that all finish together."""
        held: list[Item] = []
        length, count = 0, self.count()
        for item in items:
            held.append(item)
            length += size(item)
            if len(held) >= _SHARE * count or length >= _LARGEST_SHARE * count:
                yield from _divided(held, size, count)
                held, length, count = [], 0, self.count()
        yield from _divided(held, size, count)


@seldom_collecting()
def _listed(work: Work[Item, Result], items: Sequence[Item]) -> list[Result]:
    return list(work(items))


def _divided(items: list[Item], size: Callable[[Item], int], parts: int) -> Iterator[list[Item]]:
    starts = list(accumulate(map(size, items), initial=0))
    total = starts.pop() + 1
    for _, share in groupby(zip(starts, items, strict=True), lambda at: at[0] * parts // total):
        yield [item for _, item in share]
