"""How long work says how far it has come, and learns that it should stop."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

Item = TypeVar("Item")

# Called with the work done and its total, where that is known. It may raise `Cancelled`.
Progress = Callable[[int, int | None], None]


def no_progress(done: int, total: int | None) -> None:
    """The default, for callers that show nothing."""


def tracked(
    items: Iterable[Item], progress: Progress, total: int | None = None, every: int = 100
) -> Iterator[Item]:
    """Yield the items, reporting progress at the start, now and then, and at the end."""
    done = 0
    for item in items:
        if done % every == 0:
            progress(done, total)
        yield item
        done += 1
    progress(done, total)
