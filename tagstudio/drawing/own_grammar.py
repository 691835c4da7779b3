"""The trees of a written grammar: alone, combined into derived trees, and as derivation trees.

A target's key starts with the number of a combination. A step and an address may follow.
"""

from collections.abc import Sequence

from tagstudio.drawing.charts import TITLE, write
from tagstudio.drawing.listing import notes_scene, stacked
from tagstudio.drawing.scene import Point, Rect, Scene, Target
from tagstudio.drawing.sketch import Sketch
from tagstudio.drawing.styles import CATEGORY, LABEL, WORD, Font, Ink
from tagstudio.drawing.supertags import OPERATION_STYLES
from tagstudio.drawing.text import Measure, estimate_width
from tagstudio.drawing.tidy import tidy
from tagstudio.model.own_grammar import Branch, Combination, Features
from tagstudio.model.supertag import NodeKind, format_address
from tagstudio.tag.own.parsing import Verdict

_ROW, _STEP_ROW, _PADDING, _GAP = 32, 66, 10, 10
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_INKS = {NodeKind.SLOT: Ink.SUBSTITUTION, NodeKind.FOOT: Ink.ADJUNCTION, NodeKind.EMPTY: Ink.MUTED}


class _DerivedTree:
    """Features are shown only on a tree that stands alone, where they are still as written."""

    def __init__(self, sketch: Sketch, combination: Combination) -> None:
        self._sketch, self._combination, nodes = sketch, combination, combination.derived
        self._notes = [_notes(each.node) if len(combination.steps) == 1 else [] for each in nodes]
        self._labels = [
            _label(node, (step, address) not in combination.guests)
            for node, _, step, address in nodes
        ]
        widths = [
            max([sketch.width(label, _font(each.node)), *(sketch.width(n, LABEL) for n in notes)])
            for each, label, notes in zip(nodes, self._labels, self._notes, strict=True)
        ]
        places = tidy([each.parent for each in nodes], widths, 12)
        row = _ROW + LABEL.height * max(map(len, self._notes))
        self._places = [(x, depth * row) for x, depth in places]
        self.width = max(x + width / 2 for (x, _), width in zip(places, widths, strict=True))
        self.height = max(self._bottom(number) for number in range(len(nodes)))

    def _bottom(self, number: int) -> float:
        return self._places[number][1] + WORD.height + LABEL.height * len(self._notes[number]) - 2

    def draw(self, left: float, top: float, piece: int, by_node: bool) -> None:
        """Each node is a target of its own, or else shares its step's."""
        sketch, steps = self._sketch, self._combination.steps
        for number, (node, parent, step, address) in enumerate(self._combination.derived):
            x, y = left + self._places[number][0], top + self._places[number][1]
            if parent is not None:
                fork = left + self._places[parent][0], top + self._bottom(parent)
                sketch.path("line", (fork, (x, y)), Ink.LINE)
            is_adjoined = step and steps[step].tree.foot and not node.is_word
            ink = _INKS.get(node.kind, Ink.ADJUNCTION if is_adjoined else Ink.TEXT)
            target = Target("part", (piece, step, *address) if by_node else (piece, step))
            sketch.label(x, y, self._labels[number], _font(node), ink, target)
            for line, note in enumerate(self._notes[number]):
                sketch.text(x, y + CATEGORY.height + line * LABEL.height, note, LABEL, Ink.MUTED)


def _label(node: Branch, is_free: bool) -> str:
    label = f"{node.category}{node.index.translate(_SUBSCRIPTS)}{node.kind}"
    return f"{label}/{node.constraint}" if node.constraint and is_free else label


def _font(node: Branch) -> Font:
    return WORD if node.is_word else CATEGORY


def _notes(node: Branch) -> list[str]:
    def written(features: Features) -> str:
        return f"[{', '.join(f'{name}={value}' for name, value in features) or ' '}]"

    return [
        written(each) for each in (node.top, node.bottom)[: 2 if node.bottom else bool(node.top)]
    ]


def _draw_steps(sketch: Sketch, combination: Combination, left: float, piece: int) -> None:
    steps, children = combination.steps, dict[int | None, list[int]]()
    for number in sorted(range(len(steps)), key=lambda number: steps[number].address):
        children.setdefault(steps[number].host, []).append(number)
    order = [0]
    for number in order:
        order += children.get(number, [])
    ranks = {None: None} | {number: rank for rank, number in enumerate(order)}
    texts = [(steps[n].tree.listing.tree, " ".join(steps[n].tree.listing.words)) for n in order]
    widths = [max(sketch.width(name, CATEGORY), sketch.width(word, WORD)) for name, word in texts]
    places = tidy([ranks[steps[number].host] for number in order], widths, 14)
    for number, (name, words), width, (x, depth) in zip(order, texts, widths, places, strict=True):
        (tree, host, address), target = steps[number], Target("part", (piece, number))
        x, top = left + x, depth * _STEP_ROW
        if (parent := ranks[host]) is not None:
            ink, stroke = OPERATION_STYLES["adjoin" if tree.foot else "substitute"]
            above = CATEGORY.height + WORD.height * bool(texts[parent][1])
            fork = left + places[parent][0], top - _STEP_ROW + above
            sketch.path("line", (fork, (x, top - LABEL.height)), ink, stroke)
            sketch.text(x, top - LABEL.height, format_address(address), LABEL, ink, target)
        height = CATEGORY.height + WORD.height * bool(words)
        sketch.panel(
            Rect(-width / 2, 0, width / 2, height).grown(3, 0).moved(x, top), target=target
        )
        sketch.text(x, top, name, CATEGORY, Ink.MUTED if words else Ink.TEXT, target)
        sketch.text(x, top + CATEGORY.height, words, WORD, Ink.TEXT, target)


def combination_scene(combination: Combination, measure: Measure = estimate_width) -> Scene:
    """Draw the derived tree, with what adjoined in its own ink, beside the derivation tree."""
    sketch = Sketch(measure)
    tree = _DerivedTree(sketch, combination)
    left = max(tree.width, write(sketch, 0, -_ROW, "Derived tree", TITLE, Ink.MUTED)) + 36
    tree.draw(0, 0, 0, by_node=False)
    write(sketch, left, -_ROW, "Derivation tree", TITLE, Ink.MUTED)
    _draw_steps(sketch, combination, left, 0)
    return sketch.scene(start=(0, -_ROW))


def verdicts_scene(verdicts: Sequence[Verdict], measure: Measure = estimate_width) -> Scene:
    """Draw each sentence's listed derivations, or its reasons for having none."""
    parts: list[Scene | tuple[str, Scene]] = []
    for verdict in verdicts:
        said = notes_scene([f"{verdict.summary}.", *verdict.reasons], measure, CATEGORY, Ink.TEXT)
        parts.append((" ".join(verdict.words), said))
        parts += [combination_scene(each, measure) for each in verdict.derivations]
        parts.append(cards_scene([("What comes nearest", verdict.nearest)], measure))
    return stacked(parts, measure)


def draw_carried(sketch: Sketch, combination: Combination, pointer: Point) -> None:
    """Draw a tree that is being dragged, hanging below the pointer."""
    tree, (x, y) = _DerivedTree(sketch, combination), pointer
    box = Rect(x - tree.width / 2, y + 22, x + tree.width / 2, y + 22 + tree.height)
    sketch.panel(box.grown(8, 6), Ink.PAPER, Ink.SELECTION, 6, 0.88)
    tree.draw(box.left, box.top, 0, by_node=False)


def cards_scene(
    groups: Sequence[tuple[str, Sequence[Combination]]],
    measure: Measure = estimate_width,
    width: float = 760,
) -> Scene:
    """Draw each combination on a card, in rows under its group's heading. They are numbered on."""
    sketch, bottom, piece = Sketch(measure), 0.0, 0
    for heading, combinations in (group for group in groups if group[1]):
        write(sketch, 0, bottom, heading, TITLE, Ink.MUTED)
        left = 0.0
        top = bottom = bottom + TITLE.height + 6
        for combination in combinations:
            tree, name = _DerivedTree(sketch, combination), combination.steps[0].tree.listing.tree
            name += f" + {len(combination.steps) - 1}" if len(combination.steps) > 1 else ""
            room = max(tree.width, sketch.width(name, LABEL)) + 2 * _PADDING
            if left and left + room > width:
                left, top = 0, bottom + _GAP
            card = Rect(left, top, left + room, top + tree.height + LABEL.height + 2 * _PADDING)
            sketch.panel(card, Ink.CARD, Ink.BORDER, 6, target=Target("part", (piece,)))
            sketch.text(card.centre[0], top + 4, name, LABEL, Ink.MUTED)
            tree.draw(card.centre[0] - tree.width / 2, top + LABEL.height + _PADDING, piece, True)
            left, bottom, piece = card.right + _GAP, max(bottom, card.bottom), piece + 1
        bottom += 2 * _GAP
    return sketch.scene()
