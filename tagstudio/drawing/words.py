"""A line of words, each over its part of speech. The line's top is at height 0."""

from collections.abc import Sequence

from tagstudio.drawing.arcs import space_columns
from tagstudio.drawing.scene import Rect, Scene, Target
from tagstudio.drawing.sketch import Sketch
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


def words_scene(words: Sequence[str], measure: Measure = estimate_width) -> Scene:
    """Draw a sentence that has no syntax yet, so that its words can still be selected."""
    sketch = Sketch(measure, runs_right_to_left(words))
    centres = space_columns([word_width(sketch, word) for word in words], gap=1)
    for token, (x, word) in enumerate(zip(centres, words, strict=True), 1):
        draw_word(sketch, x, word, "", Target.of_token(token))
    return sketch.scene()
