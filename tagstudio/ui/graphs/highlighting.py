"""Colours for PENMAN text: the same as the picture's."""

from bisect import bisect_left
from collections.abc import Callable

from PySide6.QtGui import QColor, QSyntaxHighlighter
from PySide6.QtWidgets import QPlainTextEdit

from tagstudio.amr.spans import spans_of
from tagstudio.drawing import Ink
from tagstudio.formats.graphs import LIKE_VARIABLE
from tagstudio.ui import theme

_INKS = {"role": Ink.RELATION, "concept": Ink.TEXT, "value": Ink.CONSTANT, "stray": Ink.PROBLEM}
_LONGEST_LINE = 20_000  # what lies beyond cannot be seen, and would stall the typing


class Highlighter(QSyntaxHighlighter):
    def __init__(self, field: QPlainTextEdit) -> None:
        super().__init__(field.document())
        self._field = field

    def highlightBlock(self, text: str) -> None:
        position, colours = qt_positions(text), theme.inks(self._field)
        for kind, start, end, word, *_ in spans_of(text[:_LONGEST_LINE]):
            is_variable = kind == "variable" or (kind == "value" and LIKE_VARIABLE.fullmatch(word))
            ink = Ink.REENTRANCY if is_variable else _INKS.get(kind, Ink.MUTED)
            self.setFormat(position(start), position(end) - position(start), QColor(colours[ink]))


def before(text: str, position: int) -> str:
    """Return the text up to one of Qt's positions."""
    units = text.encode("utf-16-le", "surrogatepass")
    return units[: 2 * position].decode("utf-16-le", "surrogatepass")


def qt_positions(text: str) -> Callable[[int], int]:
    """Return the function from an index of the text to Qt's position, which counts UTF-16 units."""
    wide = [] if text.isascii() else [i for i, letter in enumerate(text) if letter > "\uffff"]
    return lambda index: index + bisect_left(wide, index)
