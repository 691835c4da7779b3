"""A line of words, each over its part of speech. The line's top is at height 0."""

import math
from collections.abc import Sequence

from tagstudio.drawing.scene import Rect, Scene, Target
from tagstudio.drawing.sketch import MARGIN, Sketch
from tagstudio.drawing.styles import LABEL, WORD, Font, Ink
from tagstudio.drawing.text import Measure, estimate_width, runs_right_to_left

ARC_BASE = -3
LINE_BOTTOM = WORD.height + LABEL.height + 2


def word_width(sketch: Sketch, word: str, tag: str = "") -> float:
    return max(sketch.width(word, WORD), sketch.width(tag, LABEL), 10) + 6


def draw_word(
    sketch: Sketch,
    x: float,
    word: str,
    tag: str,
    target: Target | None,
    font: Font = WORD,
    ink: Ink = Ink.TEXT,
) -> None:
    half = word_width(sketch, word, tag) / 2
    bottom = LINE_BOTTOM if tag else WORD.height + 1
    sketch.panel(Rect(x - half, -1, x + half, bottom), target=target)
    sketch.text(x, WORD.ascent - font.ascent, word, font, ink, target)
    sketch.text(x, WORD.height + 1, tag, LABEL, Ink.MUTED, target)


def words_scene(
    words: Sequence[str], measure: Measure = estimate_width, width: float = math.inf
) -> Scene:
    """Draw a sentence that has no syntax yet as wrapped lines, whose words can be selected."""
    sketch = Sketch(measure, runs_right_to_left(words))
    left = top = 0.0
    for token, word in enumerate(words, 1):
        room, target = word_width(sketch, word), Target.of_token(token)
        if left and left + room > width - 2 * MARGIN:
            left, top = 0, top + WORD.height + 5
        sketch.panel(Rect(left, top - 1, left + room, top + WORD.height + 1), target=target)
        sketch.text(left + room / 2, top, word, WORD, Ink.TEXT, target)
        left += room + 1
    return sketch.scene()
