"""Drawings for a tree whose branches would not fit its pane. They have the same targets."""

from collections.abc import Iterator
from typing import NamedTuple

from tagstudio.drawing.brackets import Bar, draw_bars
from tagstudio.drawing.scene import Rect, Scene, Target
from tagstudio.drawing.sketch import Sketch
from tagstudio.drawing.styles import CATEGORY, LABEL, TRACE, WORD, Font, Ink
from tagstudio.drawing.text import Measure, estimate_width, runs_right_to_left
from tagstudio.drawing.tree import node_target
from tagstudio.drawing.words import LINE_BOTTOM, word_width
from tagstudio.model.supertag import Address
from tagstudio.model.tree import Tree, unescape

_MARGIN = 8
_LINE = LINE_BOTTOM + 16  # from one line of labelled bracketing to the next
_CLOSER = 6


class _Step(NamedTuple):
    """A leaf, or the start or the end of a phrase."""

    node: Tree
    target: Target
    is_end: bool = False

    @property
    def label(self) -> str:
        return unescape(self.node.label)

    @property
    def ink(self) -> Ink:
        return Ink.TEXT if self.target.tokens else Ink.MUTED

    @property
    def font(self) -> Font:
        return WORD if self.target.tokens else TRACE


def stacked_scene(tree: Tree, measure: Measure = estimate_width) -> Scene:
    """Stack the brackets over the words, which takes half the height of branches."""
    sketch, bars = Sketch(measure, runs_right_to_left(tree.words)), []
    starts: list[int] = []
    leaves: list[_Step] = []
    for step in _steps(tree):
        if not step.node.children:
            leaves.append(step)
        elif step.is_end:
            columns = starts.pop(), len(leaves) - 1
            bars.append(Bar(*columns, step.label, step.target, label_ink=step.ink))
        else:
            starts.append(len(leaves))
    centres = draw_bars(sketch, bars, [_width(sketch, leaf) for leaf in leaves], -1)
    for leaf, x in zip(leaves, centres, strict=True):
        _draw_leaf(sketch, leaf, x, 0)
    return sketch.scene(margin=_MARGIN)


def bracketing_scene(tree: Tree, width: float, measure: Measure = estimate_width) -> Scene:
    """Write the labelled bracketing in wrapped lines, whose height does not grow with depth."""
    sketch, left, top = Sketch(measure, runs_right_to_left(tree.words)), 0.0, 0.0
    runs: list[list[_Step]] = [[]]  # each leaf, with the brackets that open and close at it
    for step in _steps(tree):
        if not step.is_end and any(not each.node.children for each in runs[-1]):
            runs.append([])
        runs[-1].append(step)
    for run in runs:
        widths = [_width(sketch, step) for step in run]
        for index, (step, room) in enumerate(zip(run, widths, strict=True)):
            needed = room if index else min(sum(widths), width / 2)
            if left and left + needed > width - 2 * _MARGIN:
                left, top = 0, top + _LINE
            if step.node.children:
                _draw_bracket(sketch, step, Rect(left, top, left + room, top + WORD.height))
            else:
                _draw_leaf(sketch, step, left + room / 2, top)
            left += room
        left += 4
    return sketch.scene(margin=_MARGIN)


def _steps(tree: Tree) -> Iterator[_Step]:
    spans = tree.spans()

    def walk(node: Tree, address: Address) -> Iterator[_Step]:
        step = _Step(node, node_target(node, address, spans.get(address, range(0))))
        is_drawn = bool(node.label or not node.children)  # unlike a treebank's outer bracket
        if is_drawn:
            yield step
        for position, child in enumerate(node.children, 1):
            yield from walk(child, (*address, position))
        if is_drawn and node.children:
            yield step._replace(is_end=True)

    return walk(tree, ())


def _width(sketch: Sketch, step: _Step) -> float:
    if not step.node.children:
        return word_width(sketch, unescape(step.node.word or ""), step.label)
    return _CLOSER if step.is_end else sketch.width(step.label, CATEGORY) + 9


def _draw_leaf(sketch: Sketch, leaf: _Step, x: float, top: float) -> None:
    half, word, target = _width(sketch, leaf) / 2, unescape(leaf.node.word or ""), leaf.target
    sketch.panel(Rect(x - half, top - 1, x + half, top + LINE_BOTTOM), target=target)
    sketch.text(x, top + WORD.ascent - leaf.font.ascent, word, leaf.font, leaf.ink, target)
    sketch.text(x, top + WORD.height + 1, leaf.label, LABEL, Ink.MUTED, target)


def _draw_bracket(sketch: Sketch, step: _Step, box: Rect) -> None:
    ink = Ink.RELATION if step.target.tokens else Ink.MUTED
    sketch.panel(box, radius=2, target=step.target)
    back, tip = (box.right - 2, box.left + 1) if step.is_end else (box.left + 2, box.left + 5)
    top, bottom = box.top + 2, box.bottom - 1
    sketch.path("line", ((tip, top), (back, top), (back, bottom), (tip, bottom)), ink)
    if not step.is_end:
        top = box.top + WORD.ascent - CATEGORY.ascent
        sketch.text(box.centre[0] + 2, top, step.label, CATEGORY, ink, step.target)
