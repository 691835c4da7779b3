"""An analysis taken apart into small decisions, so that two can be compared and mixed."""

from collections.abc import Collection, Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol

Key = tuple[Any, ...]  # what is decided, such as ("arc", 3)
Place = tuple[
    Literal["word", "arc", "node", "variable", "edge", "part"], int | str | tuple[int, ...]
]


@dataclass(frozen=True, slots=True)
class Part:
    """One decision. Two annotators have decided alike if `value` is the same."""

    value: Hashable
    topic: str = field(compare=False)
    text: str = field(compare=False)
    order: int = field(compare=False)
    places: tuple[Place, ...] = field(default=(), compare=False)  # in its analysis's drawing
    written: Any = field(default=None, compare=False)  # what is needed to put it back
    is_minor: bool = field(default=False, compare=False)  # others in its difference say enough


Parts = dict[Key, Part]


class Anatomy(Protocol):
    """How one layer comes apart, and goes together again."""

    def split(self, value: Any) -> Parts: ...

    def ties(self, keys: Collection[Key], left: Parts, right: Parts) -> Iterator[list[Key]]:
        """Yield groups of differing parts that only make sense together."""

    def join(self, parts: Parts) -> Any:
        """Return the analysis with these parts, or None if it would not be valid."""


def grouped(keys: Iterable[Key], ties: Iterable[list[Key]]) -> list[list[Key]]:
    """Gather the keys that are tied, directly or through others. Other keys in ties are ignored."""
    groups = {key: [key] for key in keys}
    for tie in ties:
        members = [key for key in tie if key in groups]
        for key in members[1:]:
            small, large = sorted((groups[key], groups[members[0]]), key=len)
            if small is not large:
                large += small
                groups.update(dict.fromkeys(small, large))
    return list({id(group): group for group in groups.values()}.values())
