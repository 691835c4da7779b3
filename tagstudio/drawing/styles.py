"""How drawings look. Shapes name an ink, and a palette gives it a colour when they are painted."""

from collections.abc import Mapping
from enum import StrEnum, auto
from typing import NamedTuple


class Font(NamedTuple):
    size: int  # pixels
    serif: bool = False
    italic: bool = False
    bold: bool = False

    @property
    def height(self) -> float:
        """The height of a line. It is the same in every typeface, and so is a drawing's."""
        return self.size * 1.25

    @property
    def ascent(self) -> float:
        return self.size * 0.97


WORD = Font(15, serif=True)
TRACE = Font(13, serif=True, italic=True)
MULTIWORD = Font(13, serif=True)
CATEGORY = Font(13)
SMALL = Font(12)
LABEL = Font(11)


class Stroke(NamedTuple):
    width: float
    dashes: tuple[float, ...] = ()  # pixels on, pixels off


THIN = Stroke(1)
BOLD = Stroke(1.9)
DASHED = Stroke(1, (5, 3))
DOTTED = Stroke(1.6, (1.6, 2.6))


class Ink(StrEnum):
    PAPER = auto()
    CARD = auto()  # a panel that stands a little out from the paper
    BORDER = auto()
    TEXT = auto()
    MUTED = auto()
    LINE = auto()
    SUBSTITUTION = auto()
    ADJUNCTION = auto()
    COANCHOR = auto()
    RELATION = auto()  # dependency labels and graph roles
    REENTRANCY = auto()  # and enhanced dependencies, which also give a word a second head
    CONSTANT = auto()
    SELECTION = auto()
    DOUBT = auto()
    PINNED = auto()
    CHANGED = auto()
    PROBLEM = auto()


Palette = Mapping[Ink, str]

_COLOURS = {  # light, dark
    Ink.PAPER: ("#ffffff", "#1b1e24"),
    Ink.CARD: ("#f4f5f8", "#252a32"),
    Ink.BORDER: ("#d5d9e0", "#3b424e"),
    Ink.TEXT: ("#1c2129", "#e6e9ee"),
    Ink.MUTED: ("#667080", "#949eae"),
    Ink.LINE: ("#707a89", "#828c9c"),
    Ink.SUBSTITUTION: ("#1d5bb8", "#82b4ff"),
    Ink.ADJUNCTION: ("#96573a", "#d6a184"),
    Ink.COANCHOR: ("#0b7a75", "#5cccc4"),
    Ink.RELATION: ("#1d5bb8", "#82b4ff"),
    Ink.REENTRANCY: ("#96573a", "#d6a184"),
    Ink.CONSTANT: ("#0b7a75", "#5cccc4"),
    Ink.SELECTION: ("#2f6fe0", "#5c9bff"),
    Ink.DOUBT: ("#e09b00", "#e8b030"),
    Ink.PINNED: ("#7a3fc4", "#bb94f5"),
    Ink.CHANGED: ("#187f40", "#5bcf86"),
    Ink.PROBLEM: ("#c9302c", "#ff8078"),
}
LIGHT: Palette = {ink: light for ink, (light, _) in _COLOURS.items()}
DARK: Palette = {ink: dark for ink, (_, dark) in _COLOURS.items()}
