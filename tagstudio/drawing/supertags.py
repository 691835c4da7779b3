"""The derivation as arcs over one line of words, with each word's elementary tree below it."""

from collections.abc import Sequence

from tagstudio.drawing.arcs import Arc, Arcs, space_columns
from tagstudio.drawing.elementary import lay_out
from tagstudio.drawing.notes import Notes, draw_badge, draw_card
from tagstudio.drawing.scene import Rect, Scene, Target, Text
from tagstudio.drawing.sketch import Sketch, rounded
from tagstudio.drawing.styles import BOLD, DASHED, DOTTED, LABEL, THIN, WORD, Ink, Stroke
from tagstudio.drawing.text import Measure, estimate_width, runs_right_to_left
from tagstudio.drawing.words import ARC_BASE, LINE_BOTTOM, draw_word, word_width
from tagstudio.model.derivation import Derivation, Operation
from tagstudio.model.supertag import Address, format_address
from tagstudio.model.syntax import Bracket, Pin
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
_BRACKET_ROW = 18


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
    arcs = Arcs(
        sketch, [_arc(derivation, notes.pin(n)) for n in range(1, len(words) + 1)], len(words)
    )
    centres = space_columns(widths, 5, arcs)

    arcs.draw(centres, ARC_BASE)
    cards = []
    for column, (x, tree) in enumerate(zip(centres, trees, strict=True)):
        token, half = column + 1, widths[column] / 2
        draw_word(sketch, x, words[column], tags[column], Target.of_token(token))
        bottom = _CARD_TOP + tree.height + 2 * _PADDING
        cards.append(Rect(x - half, _CARD_TOP, x + half, bottom))
        draw_card(sketch, cards[-1], token, notes)
        tree.draw(sketch, x, _CARD_TOP + _PADDING, Target.of_token(token, "supertag"))
    for pin in notes.pins:
        if pin.tag:
            x = centres[pin.token - 1] + sketch.width(tags[pin.token - 1], LABEL) / 2
            draw_badge(sketch, x + 8, WORD.height + 8, Ink.PINNED)
        if pin.head and pin.address is not None:
            boxes = trees[pin.head - 1].boxes(centres[pin.head - 1], _CARD_TOP + _PADDING)
            if box := boxes.get(pin.address):
                sketch.panel(box.grown(3, 0.5), outline=Ink.PINNED, radius=7)
    _draw_brackets(sketch, notes.brackets, cards)
    return sketch.scene().showing("arcs", derivation)


def node_boxes(scene: Scene, derivation: Derivation) -> dict[tuple[int, Address], Rect]:
    """Return where `supertags_scene` drew each node of each word's supertag."""
    labels = (s for s in scene.shapes if isinstance(s, Text) and s.target)
    boxes = (s.box for s in labels if s.target and s.target.kind == "supertag")
    nodes = ((n, at) for n, tag in enumerate(derivation.supertags, 1) for at in tag.nodes)
    return dict(zip(nodes, boxes, strict=True))


def _arc(derivation: Derivation, pin: Pin) -> Arc:
    token, link = pin.token, derivation.entry(pin.token).attachment
    ink, stroke = OPERATION_STYLES[link.operation]
    head, target = link.head - 1 if link.head else None, Target.of_token(token, "arc")
    if pin.head is None and pin.label is None and pin.level is None:
        return Arc(head, token - 1, link.label, target, ink, ink, stroke)
    site = "" if pin.address is None else f" ({format_address(pin.address)})"
    return Arc(head, token - 1, link.label + site, target, ink, Ink.PINNED, stroke, Ink.PINNED)


def _draw_brackets(sketch: Sketch, brackets: Sequence[Bracket], cards: Sequence[Rect]) -> None:
    """Draw each under its words' cards, and under the shorter ones that it overlaps."""
    floors = [card.bottom for card in cards]
    for bracket in sorted(brackets, key=lambda bracket: len(bracket.tokens)):
        columns = slice(bracket.first - 1, bracket.last)
        span, y = Rect.around(cards[columns]), max(floors[columns]) + _BRACKET_ROW
        floors[columns] = [y] * len(bracket.tokens)
        text = f"{'' if bracket.present else 'no '}{bracket.label or 'bracket'}"
        target = Target("node", f"pin {text} {bracket.first}-{bracket.last}", bracket.tokens)
        corners = (span.left, y - 7), (span.left, y), (span.right, y), (span.right, y - 7)
        stroke = THIN if bracket.present else DASHED
        sketch.path("curve", rounded(corners, 4), Ink.PINNED, stroke, target)
        x = min(span.centre[0], span.left + 80)
        sketch.label(x, y - LABEL.height / 2, text, LABEL, Ink.PINNED, target, Ink.PAPER)
