"""Phrase-structure trees, with their words on one baseline.

Each phrase stands as low as its children allow, so that a word's nearest brackets are in view
with it however tall the tree is.
"""

from __future__ import annotations

from dataclasses import dataclass, field

from tagstudio.drawing.scene import Scene, Target
from tagstudio.drawing.sketch import Sketch, rounded
from tagstudio.drawing.styles import CATEGORY, LABEL, TRACE, WORD, Font, Ink
from tagstudio.drawing.text import Measure, estimate_width, runs_right_to_left
from tagstudio.drawing.words import draw_word
from tagstudio.model.supertag import Address
from tagstudio.model.tree import Tree, unescape

_ROW = 33
_TAG_TOP = -25
_GAP = 11


@dataclass(slots=True)
class _Node:
    tree: Tree
    address: Address
    aside: bool
    children: list[_Node] = field(default_factory=list)
    span: range = range(0)
    row: int = 0  # counted upwards from the parts of speech; a bare word is at -1
    width: float = 0  # of everything at and below the node
    x: float = 0  # first from the subtree's left edge, then in the scene
    inset: float = 0  # from the subtree's left edge to its first child's

    @property
    def font(self) -> Font:
        return CATEGORY if self.tree.word is None else LABEL

    @property
    def word_font(self) -> Font:
        return WORD if self.span else TRACE

    @property
    def top(self) -> float:
        return -1 if self.row < 0 else _TAG_TOP - self.row * _ROW


def tree_scene(tree: Tree, measure: Measure = estimate_width) -> Scene:
    """Draw a treebank's tree or a transducer's, where a leaf labelled "" is a bare word."""
    sketch = Sketch(measure, runs_right_to_left(tree.words))
    nodes = _nodes(tree)
    for node in reversed(nodes):
        _measure(sketch, node)
    edges = {nodes[0].address: 0.0}
    for node in nodes:
        left = edges.pop(node.address)
        node.x += left
        left += node.inset
        for child in node.children:
            edges[child.address] = left
            left += child.width + _GAP
    for node in nodes:
        _draw(sketch, node)
    return sketch.scene()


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


def _measure(sketch: Sketch, node: _Node) -> None:
    """Size a node whose children have been sized."""
    half = sketch.width(node.tree.label, node.font) / 2
    if not node.children:
        word = unescape(node.tree.word or "")
        node.x = max(half, sketch.width(word, node.word_font) / 2, 3)
        node.width = 2 * node.x
        node.row = -1 if word and not node.tree.label else 0
        return
    first, last = node.children[0], node.children[-1]
    node.span = range(first.span.start, last.span.stop)
    node.row = 1 + max(child.row for child in node.children)
    below = sum(child.width + _GAP for child in node.children) - _GAP
    middle = (first.x + below - last.width + last.x) / 2
    node.inset = max(0, half - middle)
    node.x = node.inset + middle
    node.width = max(node.inset + below, node.x + half)


def _draw(sketch: Sketch, node: _Node) -> None:
    tree, x = node.tree, node.x
    target = Target("node", node.address, node.span)
    fork = x, node.top + (node.font.height + 1 if tree.label else node.font.height / 2)
    if tree.word is not None:
        ink = Ink.TEXT if node.span else Ink.MUTED
        target = Target.of_token(node.span[0]) if node.span else target
        draw_word(sketch, x, unescape(tree.word), "", target, node.word_font, ink)
        if tree.label:
            sketch.text(x, node.top, tree.label, LABEL, Ink.MUTED, target)
            sketch.path("line", (fork, (x, -1)), Ink.BORDER)
        return
    silent = node.aside or (node.children and not node.span)
    if tree.label:
        sketch.label(x, node.top, tree.label, CATEGORY, Ink.MUTED if silent else Ink.TEXT, target)
    for child in node.children:
        end = child.x, child.top - 1
        if child.row == node.row - 1:
            sketch.path("line", (fork, end), Ink.LINE)
        else:  # a straight edge could run through a taller sister
            bend = child.x, node.top + _ROW - 1
            sketch.path("curve", rounded((fork, bend, end), 9), Ink.LINE)
