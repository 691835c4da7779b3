"""Users' text in drawings: how wide it is, what is shown of it, and which way it runs."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache

from tagstudio.drawing.styles import Font

Measure = Callable[[str, Font], float]  # the width of a line of text, in pixels

LONGEST_LABEL = 60
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")
_CONTROL_PICTURES = 0x2400
_RIGHT_TO_LEFT_MARK = "\u200f"

# Widths in ems. A viewer picks its own typeface for an SVG, so these suit the widest usual ones.
_EMS = {
    character: ems
    for characters, ems in [
        (" ijlI.,:;'|!/\\‘’-", 0.35),
        ('ftrJ()[]"₀₁₂₃₄₅₆₇₈₉', 0.44),
        ("cszvxyk*?_“”", 0.57),
        ("abdeghnopqu0123456789$EFLPSTYε", 0.64),
        ("ABCKRVXZ", 0.72),
        ("DGHNOQUw&↓◇◆", 0.82),
        ("mMW@%—…", 1.0),
    ]
    for character in characters
}


@lru_cache(maxsize=16_384)
def estimate_width(text: str, font: Font) -> float:
    """Measure text without a font engine."""
    return sum(map(_ems, text)) * font.size * (1.12 if font.bold else 1)


def _ems(character: str) -> float:
    if character in _EMS:
        return _EMS[character]
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return 0
    if unicodedata.east_asian_width(character) in "WF":
        return 1.05
    return 0.68 if character.isalpha() and not character.isupper() else 0.85


def printable(text: str) -> str:
    """Replace the characters that would break a line of text, or an SVG file, with signs."""
    return _UNPRINTABLE.sub(_sign, text)


def decimal(number: float) -> str:
    """Write a length for a picture's source, as briefly as can be."""
    return f"{number:z.2f}".rstrip("0").rstrip(".")


def _sign(match: re.Match[str]) -> str:
    code = ord(match[0])
    return chr(_CONTROL_PICTURES + code) if code < 0x20 else "\ufffd"


def shown(text: str, longest: int = LONGEST_LABEL) -> str:
    """Return text as a drawing shows it: printable, and cut short if it is very long."""
    if len(text) > longest:
        text = text[: longest - 1] + "…"
    return text if text.isprintable() else printable(text)


def runs_right_to_left(words: Sequence[str]) -> bool:
    """Whether most words are in a script such as Hebrew or Arabic."""
    votes = Counter(map(_direction, words))
    return votes["R"] + votes["AL"] > votes["L"]


def _direction(word: str) -> str:
    return next((d for d in map(unicodedata.bidirectional, word) if d in ("L", "R", "AL")), "")


def in_right_to_left_line(word: str) -> str:
    """Make a word without letters take the line's direction, so that a bracket faces inwards."""
    turns = not _direction(word) and any(map(unicodedata.mirrored, word))
    return f"{_RIGHT_TO_LEFT_MARK}{word}{_RIGHT_TO_LEFT_MARK}" if turns else word
