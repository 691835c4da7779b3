"""The syntax layer: one derivation with its tree, so that their views cannot disagree."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Self

from tagstudio.model.derivation import Derivation
from tagstudio.model.errors import TagStudioError
from tagstudio.model.supertag import Address
from tagstudio.model.tree import Tree


@dataclass(frozen=True, slots=True)
class Pin:
    """A decision about one token that the parser must honour.

    `address`, `level` and `gap` place the token in its head's supertag, as in an `Attachment`.
    """

    token: int
    supertag: str | None = None
    head: int | None = None
    label: str | None = None
    address: Address | None = None
    level: int | None = None
    gap: int | None = None
    tag: str | None = None  # the part of speech
    keeps_marks: bool = False  # its function tags, indices and traces were set by hand

    @property
    def tokens(self) -> range:
        return range(self.token, self.token + 1)


@dataclass(frozen=True, slots=True)
class Bracket:
    """A phrase over the words `first` to `last`. As a pin, the tree must have it, or lack it."""

    first: int
    last: int
    label: str | None = None  # None stands for any
    present: bool = True
    is_exact: bool = False  # it has the function tags of its label and no others

    @property
    def tokens(self) -> range:
        return range(self.first, self.last + 1)


AnyPin = Pin | Bracket


class PinConflict(TagStudioError):
    """No derivation honours these pins together."""

    def __init__(self, message: str, pins: Sequence[AnyPin]) -> None:
        super().__init__(message, pins)
        self.message, self.pins = message, tuple(pins)

    def __str__(self) -> str:
        return self.message


@dataclass(frozen=True, slots=True)
class Syntax:
    """An imported tree alone, whose derivation is computed, or a derivation with its tree.

    A derivation that does not replay is `unfinished`. Then `tree` is the last valid one, or
    None if there never was one, as when the supertags are names from an unknown grammar.
    `baseline` is the imported or accepted derivation that it descends from, if any.
    `passed` are the tokens that the annotator went past, so confirming supertag and head.
    """

    tree: Tree | None
    derivation: Derivation | None = None
    unfinished: bool = False
    pins: tuple[Pin, ...] = ()
    baseline: Derivation | None = None
    brackets: tuple[Bracket, ...] = ()
    passed: tuple[int, ...] = ()

    @property
    def all_pins(self) -> tuple[AnyPin, ...]:
        return (*self.pins, *self.brackets)

    def with_pins(self, pins: Iterable[AnyPin]) -> Self:
        """Return this analysis with other pins, of both kinds."""
        every = tuple(pins)
        return replace(
            self,
            pins=tuple(pin for pin in every if isinstance(pin, Pin)),
            brackets=tuple(pin for pin in every if isinstance(pin, Bracket)),
        )
