"""Phrase-structure trees, with their words on one baseline.

Each phrase stands as low as its children allow, so that a word's nearest brackets are in view
with it however tall the tree is. Edges are straight, unless a taller sister is in the way.
"""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from itertools import accumulate

from tagstudio.drawing.scene import Point, Scene, Target
from tagstudio.drawing.sketch import MARGIN, Sketch, rounded
from tagstudio.drawing.styles import CATEGORY, LABEL, TRACE, WORD, Font, Ink
from tagstudio.drawing.text import Measure, estimate_width, runs_right_to_left
from tagstudio.drawing.words import draw_word
from tagstudio.model.supertag import Address
from tagstudio.model.tree import Tree, unescape

_SQUEEZED_ROW, _LOWEST_ROW, _TALLEST_ROW = 26.0, 29.0, 42.0
_WORDS_AND_MARGINS = WORD.height + 2 * MARGIN + 2
_TAG_ROW = 22
_GAP = 11
_BEND = 12
_CLEARANCE = 6  # between an edge and a label that it passes
_FAN = 0.2  # each edge slopes at least this much less than the next one inwards


@dataclass(slots=True)
class _Node:
    tree: Tree
    address: Address
    aside: bool
    children: list[_Node] = field(default_factory=list)
    span: range = range(0)
    row: int = 1  # counted upwards: words are at 0, and their tags at 1
    label_width: float = 0
    left: float = 0  # the edge of everything at and below the node
    width: float = 0
    inset: float = 0  # from `left` to the first child's
    offset: float = 0  # from `left` to the label's centre
    top: float = 0
    obstacles: list[Point] = field(default_factory=list)  # what a sister's edge must pass above

    @property
    def x(self) -> float:
        return self.left + self.offset

    @property
    def font(self) -> Font:
        return CATEGORY if self.tree.word is None else LABEL

    @property
    def word_font(self) -> Font:
        return WORD if self.span else TRACE


def tree_scene(tree: Tree, measure: Measure = estimate_width, height: float = math.inf) -> Scene:
    """Draw a treebank's tree or a transducer's, where a leaf labelled "" is a bare word.

    The rows close up, as far as they can, to fit `height`.
    """
    sketch = Sketch(measure, runs_right_to_left(tree.words))
    nodes = _nodes(tree)
    for node in reversed(nodes):
        _size(sketch, node)
    _place(nodes, height - _WORDS_AND_MARGINS)
    for node in reversed(nodes):
        _draw_edges(sketch, node)
    for node in nodes:
        _draw_labels(sketch, node)
    return sketch.scene().showing("tree", tree)


def node_target(node: Tree, address: Address, span: range) -> Target:
    """Return what a node stands for in any drawing of its tree. A word stands for its token."""
    return Target.of_token(span[0]) if span and not node.children else Target("node", address, span)


def _nodes(tree: Tree) -> list[_Node]:
    """List the nodes, parents first, with the tokens of the leaves."""
    root = _Node(tree, (), tree.is_aside)
    if not tree.label and len(tree.children) == 1:  # the treebank's outer bracket
        root = _Node(tree.children[0], (1,), tree.children[0].is_aside)
    nodes, pending, token = [], [root], 1
    while pending:
        node = pending.pop()
        nodes.append(node)
        spoken = not (node.tree.word is None or node.aside or node.tree.is_empty_element)
        node.span = range(token, token + spoken)
        token += spoken
        node.children = [
            _Node(child, (*node.address, position), node.aside or child.is_aside)
            for position, child in enumerate(node.tree.children, 1)
        ]
        pending += reversed(node.children)
    return nodes


def _size(sketch: Sketch, node: _Node) -> None:
    """Size a node whose children have been sized."""
    node.label_width = sketch.width(unescape(node.tree.label), node.font)
    if not node.children:
        word = unescape(node.tree.word or "")
        node.width = max(node.label_width, sketch.width(word, node.word_font), 6)
        node.offset = node.width / 2
        if word and not node.tree.label:
            node.row, node.label_width = 0, node.width
        return
    node.span = range(node.children[0].span.start, node.children[-1].span.stop)
    node.row = 1 + max(child.row for child in node.children)
    edges = list(accumulate((child.width + _GAP for child in node.children), initial=0.0))
    centres = [edge + child.offset for edge, child in zip(edges, node.children, strict=False)]
    tallest = [x for x, c in zip(centres, node.children, strict=True) if c.row == node.row - 1]
    # From beyond its tallest children, a phrase's other edges would all graze the same label.
    middle, below = (centres[0] + centres[-1]) / 2, edges[-1] - _GAP
    if tallest[0] != centres[0]:
        middle = min(middle, tallest[-1])
    if tallest[-1] != centres[-1]:
        middle = max(middle, tallest[0])
    node.inset = max(0, node.label_width / 2 - middle)
    node.offset = node.inset + middle
    node.width = max(node.inset + below, node.offset + node.label_width / 2)


def _place(nodes: list[_Node], room: float) -> None:
    heights = [0, _TAG_ROW] + [_LOWEST_ROW] * nodes[0].row
    for node in nodes:
        left = node.left + node.inset
        for child in node.children:
            child.left = left
            left += child.width + _GAP
        if node.children:  # a wide fan of edges needs height, or they run together
            spread = node.children[-1].x - node.children[0].x
            heights[node.row] = max(heights[node.row], min(_TALLEST_ROW, _LOWEST_ROW + spread / 70))
    heights = heights[: nodes[0].row + 1]
    spare = sum(height - _SQUEEZED_ROW for height in heights[2:])
    squeeze = max(0, min(1, (sum(heights) - room) / spare)) if spare else 0
    heights[2:] = [height - (height - _SQUEEZED_ROW) * squeeze for height in heights[2:]]
    tops = list(accumulate(heights))
    for node in nodes:
        node.top = -tops[node.row]


def _draw_edges(sketch: Sketch, node: _Node) -> None:
    """Draw the edges below a node, once those below its children have been drawn."""
    x, half = node.x, node.label_width / 2 + _CLEARANCE
    y = node.top + (node.font.height + 1 if node.tree.label else 0)
    if node.tree.word is not None and node.tree.label:
        sketch.path("line", ((x, y), (x, 0)), Ink.LINE)
    roof = node.top - _CLEARANCE / 2
    node.obstacles = [(x - half, roof), (x + half, roof)]
    next_row = min((child.top for child in node.children), default=0)
    for side in (-1, 1):
        slope = math.inf  # the steepest that clears everything passed on the way outwards
        for child in node.children[::side]:
            if (child.x >= x) == (side > 0):
                reach = abs(child.x - x) or 1
                bend = child.x, min(child.top, max(next_row, y + slope * reach))
                _draw_edge(sketch, (x, y), bend, (child.x, child.top))
                node.obstacles += [bend, *child.obstacles]
                slope = min(slope, (bend[1] - y) / reach * (1 - _FAN))
            ahead = [(oy - y) / abs(ox - x) for ox, oy in child.obstacles if (ox - x) * side > 0]
            slope = min([slope, *ahead])


def _draw_edge(sketch: Sketch, fork: Point, bend: Point, end: Point) -> None:
    if bend == end:
        sketch.path("line", (fork, end), Ink.LINE)
    else:
        sketch.path("curve", rounded((fork, bend, end), _BEND), Ink.LINE)


def _draw_labels(sketch: Sketch, node: _Node) -> None:
    tree, label = node.tree, unescape(node.tree.label)
    target = node_target(tree, node.address, node.span)
    if tree.word is not None:
        ink = Ink.TEXT if node.span else Ink.MUTED
        draw_word(sketch, node.x, unescape(tree.word), "", target, node.word_font, ink)
        sketch.text(node.x, node.top, label, LABEL, Ink.MUTED, target)
    elif label:
        silent = node.aside or (node.children and not node.span)
        sketch.label(node.x, node.top, label, CATEGORY, Ink.MUTED if silent else Ink.TEXT, target)
