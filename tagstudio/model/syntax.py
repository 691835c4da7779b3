"""The syntax layer: one derivation with its tree, so that their views cannot disagree."""

from collections.abc import Sequence
from dataclasses import dataclass

from tagstudio.model.derivation import Derivation
from tagstudio.model.errors import TagStudioError
from tagstudio.model.tree import Tree


@dataclass(frozen=True, slots=True)
class Pin:
    """A decision about one token that the parser must honour."""

    token: int
    supertag: str | None = None
    head: int | None = None
    label: str | None = None


class PinConflict(TagStudioError):
    """No derivation honours these pins together."""

    def __init__(self, message: str, pins: Sequence[Pin]) -> None:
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
    """

    tree: Tree | None
    derivation: Derivation | None = None
    unfinished: bool = False
    pins: tuple[Pin, ...] = ()
    baseline: Derivation | None = None
