"""The derivation as arcs over one line of words, with each word's elementary tree below it."""

from tagstudio.drawing.arcs import Arc, Arcs, space_columns
from tagstudio.drawing.elementary import lay_out
from tagstudio.drawing.notes import Notes, draw_card
from tagstudio.drawing.scene import Rect, Scene, Target
from tagstudio.drawing.sketch import Sketch
from tagstudio.drawing.styles import BOLD, DASHED, DOTTED, THIN, Ink, Stroke
from tagstudio.drawing.text import Measure, estimate_width, runs_right_to_left
from tagstudio.drawing.words import ARC_BASE, LINE_BOTTOM, draw_word, word_width
from tagstudio.model.derivation import Derivation, Operation
from tagstudio.model.tree import unescape

OPERATION_STYLES: dict[Operation, tuple[Ink, Stroke]] = {
    "root": (Ink.MUTED, THIN),
    "substitute": (Ink.SUBSTITUTION, DASHED),
    "adjoin": (Ink.ADJUNCTION, BOLD),
    "coanchor": (Ink.COANCHOR, DOTTED),
}
_CARD_TOP = LINE_BOTTOM + 4
_PADDING = 6
_NARROWEST_CARD = 36  # holds every badge


def supertags_scene(
    derivation: Derivation, measure: Measure = estimate_width, notes: Notes | None = None
) -> Scene:
    """Draw a derivation, finished or not."""
    entries, words, notes = derivation.entries, derivation.words, notes or Notes()
    sketch = Sketch(measure, runs_right_to_left(words))
    tags = [unescape(entry.pos) for entry in entries]
    trees = [lay_out(entry.supertag, measure) for entry in entries]
    widths = [
        max(word_width(sketch, word, tag), tree.width + 2 * _PADDING, _NARROWEST_CARD)
        for word, tag, tree in zip(words, tags, trees, strict=True)
    ]
    arcs = Arcs(sketch, [_arc(derivation, n) for n in range(1, len(words) + 1)], len(words))
    centres = space_columns(widths, 5, arcs)

    arcs.draw(centres, ARC_BASE)
    for column, (x, tree) in enumerate(zip(centres, trees, strict=True)):
        token, half = column + 1, widths[column] / 2
        draw_word(sketch, x, words[column], tags[column], Target.of_token(token))
        bottom = _CARD_TOP + tree.height + 2 * _PADDING
        draw_card(sketch, Rect(x - half, _CARD_TOP, x + half, bottom), token, notes)
        tree.draw(sketch, x, _CARD_TOP + _PADDING, Target.of_token(token, "supertag"))
    return sketch.scene()


def _arc(derivation: Derivation, token: int) -> Arc:
    link = derivation.entry(token).attachment
    ink, stroke = OPERATION_STYLES[link.operation]
    head = link.head - 1 if link.head else None
    return Arc(head, token - 1, link.label, Target.of_token(token, "arc"), ink, ink, stroke)
