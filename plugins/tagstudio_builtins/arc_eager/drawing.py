"""A configuration: the supertags that the network sees, over the arcs made so far."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import exp

import numpy as np

from tagstudio.plugin import Address, Derivation, NodeKind, Supertag
from tagstudio.plugin.decoding import LABELS, label_number
from tagstudio.plugin.drawing import (
    BOLD,
    DOTTED,
    LABEL,
    LINE_BOTTOM,
    SMALL,
    THIN,
    TITLE,
    WORD,
    Arc,
    Arcs,
    Ink,
    Measure,
    Rect,
    Scene,
    Sketch,
    Target,
    draw_word,
    lay_out,
    runs_right_to_left,
    space_columns,
    word_width,
    write,
)
from tagstudio_builtins.arc_eager.transitions import (
    AHEAD,
    COUNTS,
    DEPTH,
    FRONT,
    ITEMS,
    LEFT,
    MEMORY,
    STACK,
    run,
)

Tags = Sequence[tuple[Supertag, float]]  # each word's likeliest, with its log-probability
_PADDING, _GAP, _APART = 6, 5, 26
_HEADING = -_PADDING - TITLE.height - 6
_ROOM = 640, 130
_LONG = 900  # pixels; a longer line slides, to keep the buffer's front under its card
_NARROWEST = 40  # a column with room for a label stays still as arcs are added


def configuration_scene(
    words: Sequence[str], tags: Tags, path: Sequence[int], gold: Derivation | None, measure: Measure
) -> Scene:
    """Draw the configuration that the actions lead to."""
    sketch, (state, arcs) = Sketch(measure, runs_right_to_left(words)), run(len(words), path)
    stack = state[STACK, : state[COUNTS, DEPTH] + 1].tolist()
    buffer = list(range(state[COUNTS, FRONT], len(words) + 1))
    height = LINE_BOTTOM + max(lay_out(tag, measure).height for tag, _ in tags) + 2 * _PADDING
    cards, left = _Cards(sketch, words, tags, gold, state[MEMORY], height, measure), 0.0
    edges = []
    for name, tokens, seen, ink in (
        ("Stack", stack, stack[1 - ITEMS :], Ink.PINNED),
        ("Buffer", buffer, buffer[: 1 + AHEAD], Ink.MUTED),
    ):
        end = write(sketch, left, _HEADING, name, TITLE, ink if name == "Stack" else Ink.TEXT)
        more = f"{len(seen)} of {len(tokens)}" if len(tokens) > len(seen) else "empty" * (not seen)
        end = write(sketch, end + 6, _HEADING + 2, more, LABEL, Ink.MUTED)
        for token in seen:
            left = cards.draw(token, left, ink if token in (stack[-1], *buffer[:1]) else Ink.BORDER)
        left = max(left, end) + _APART
        edges.append(left)

    drawn = [_arc(*arc, gold) for arc in arcs]
    if path and path[-1] >= LEFT and drawn[-1].stroke == THIN:
        drawn[-1] = drawn[-1]._replace(stroke=BOLD, ink=Ink.TEXT)
    read, top = len(words) - len(buffer), height + _APART
    _draw_line(sketch, words, drawn, set(stack), read, (edges[0], top))
    # Keeping room for later steps keeps the drawing from zooming in and out.
    sketch.panel(Rect(0, top, _ROOM[0], top + _ROOM[1]))
    return sketch.scene(start=(edges[0], _HEADING))


@dataclass(frozen=True, slots=True)
class _Cards:
    sketch: Sketch
    words: Sequence[str]
    tags: Tags
    gold: Derivation | None
    memory: np.ndarray
    height: float
    measure: Measure

    def draw(self, token: int, left: float, outline: Ink) -> float:
        """Draw a token's supertag with its filled slots shaded. Return where the next card goes."""
        sketch = self.sketch
        if not token:
            right = left + sketch.width("ROOT", SMALL) + 2 * _PADDING
            sketch.panel(Rect(left, -_PADDING, right, self.height), Ink.CARD, outline)
            sketch.text((left + right) / 2, 2, "ROOT", SMALL, Ink.MUTED)
            return right + _GAP
        word, (supertag, score) = self.words[token - 1], self.tags[token - 1]
        tree, chance = lay_out(supertag, self.measure), f"{exp(score):.0%}" if score else ""
        is_wrong = bool(self.gold and self.gold.entry(token).supertag != supertag)
        chance += " ≠ gold" * is_wrong
        right = left + max(word_width(sketch, word, chance), tree.width) + 2 * _PADDING
        x, top = (left + right) / 2, LINE_BOTTOM + _PADDING
        sketch.panel(Rect(left, -_PADDING, right, self.height), Ink.CARD, outline)
        draw_word(sketch, x, word, "", Target.of_token(token))
        sketch.text(x, WORD.height + 1, chance, LABEL, Ink.PROBLEM if is_wrong else Ink.MUTED)
        for address, box in tree.boxes(x, top).items():
            if self.memory[token] & _bit(supertag, address):
                sketch.panel(box.grown(3, 0.5), Ink.CHANGED, Ink.CHANGED, opacity=0.15)
        tree.draw(sketch, x, top)
        return right + _GAP


def _bit(supertag: Supertag, address: Address) -> int:
    """Return the bit of a token's memory that says whether this node is filled."""
    node = supertag.nodes[address]
    if node.kind is NodeKind.SLOT:
        return 1 << label_number("SUB" if node.role is None else str(node.role))
    return (node.kind is NodeKind.COANCHOR) << label_number("CO")


def _arc(dependent: int, head: int, label: int, gold: Derivation | None) -> Arc:
    arc = Arc(head - 1 if head else None, dependent - 1, LABELS[label])
    link = gold.entry(dependent).attachment if gold else None
    if link and (link.head, label_number(link.label)) != (head, label):
        return arc._replace(ink=Ink.PROBLEM, label_ink=Ink.PROBLEM, stroke=DOTTED)
    return arc


def _draw_line(
    sketch: Sketch,
    words: Sequence[str],
    drawn: Sequence[Arc],
    stack: set[int],
    read: int,
    front: tuple[float, float],
) -> None:
    """Draw the sentence with the stack's words shaded, and its arcs below so that it stays put."""
    arcs = Arcs(sketch, drawn, len(words))
    widths = [max(word_width(sketch, word), _NARROWEST) for word in words]
    centres, (under, top) = space_columns(widths, _GAP, arcs), front
    if sum(widths) + _GAP * len(widths) > _LONG:
        slide = max(0, centres[min(read, len(words) - 1)] - under - _NARROWEST)
        centres = [x - slide for x in centres]
    for token, (word, x) in enumerate(zip(words, centres, strict=True), 1):
        half, target = word_width(sketch, word) / 2, Target.of_token(token)
        box = Rect(x - half, top - 1, x + half, top + WORD.height + 1)
        shade = Ink.PINNED if token in stack else None
        sketch.panel(box, shade, shade, opacity=0.12, target=target)
        sketch.text(x, top, word, WORD, Ink.MUTED if token > read else Ink.TEXT, target)
    arcs.draw(centres, top + WORD.height + 3, below=True)
