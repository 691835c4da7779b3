"""A grammar's trees, alone or as a sheet."""

from collections.abc import Sequence
from dataclasses import replace

from tagstudio.drawing.charts import write
from tagstudio.drawing.elementary import INKS, ROW, supertag_scene
from tagstudio.drawing.listing import moved
from tagstudio.drawing.scene import Rect, Scene, Shape
from tagstudio.drawing.sketch import MARGIN, Sketch
from tagstudio.drawing.styles import LABEL, SMALL, TRACE, Font, Ink
from tagstudio.drawing.text import Measure, estimate_width
from tagstudio.drawing.tidy import tidy
from tagstudio.model.catalogue import NamedTree, SourceNode
from tagstudio.model.supertag import NodeKind

_SCRIPT = Font(9)
_SHEET, _GAP = 1000, 22


def named_tree_scene(tree: NamedTree, measure: Measure = estimate_width) -> Scene:
    if tree.source:
        return _source_scene(tree.source, measure)
    return supertag_scene(tree.notation, measure)


def caption(tree: NamedTree) -> str:
    return tree.name + f" · {tree.frequency:,}" * bool(tree.frequency)


def sheet_scene(trees: Sequence[NamedTree], measure: Measure = estimate_width) -> Scene:
    """Set trees in lines, each under its name and frequency."""
    if len(trees) == 1:
        return named_tree_scene(trees[0], measure)
    captions, shapes = Sketch(measure), list[Shape]()
    left = top = right = bottom = 0.0
    for tree in trees:
        scene = named_tree_scene(tree, measure)
        width = max(scene.bounds.width, captions.width(caption(tree), LABEL))
        if left and left + width > _SHEET:
            left, top = 0, bottom + _GAP
        captions.text(left + width / 2, top, caption(tree), LABEL, Ink.MUTED)
        x, y = left + width / 2 - scene.bounds.centre[0], top + LABEL.height - scene.bounds.top
        shapes += (moved(shape, x, y) for shape in scene.shapes)
        right, bottom = max(right, left + width), max(bottom, y + scene.bounds.bottom)
        left += width + _GAP
    sheet, bounds = captions.scene(), Rect(0, 0, right, bottom).grown(MARGIN, MARGIN)
    return replace(sheet, bounds=bounds, shapes=(*sheet.shapes, *shapes))


def _source_scene(root: SourceNode, measure: Measure) -> Scene:
    """Draw a tree with its grammar's subscripts and constraints, and all its anchors."""
    sketch, nodes = Sketch(measure), [(root, -1)]
    for index, (node, _) in enumerate(nodes):
        nodes += [(child, index) for child in node.children]
    labels = [_label(node) for node, _ in nodes]
    widths = [sum(sketch.width(text, font) for text, font, _, _ in label) for label in labels]
    places = tidy([None if parent < 0 else parent for _, parent in nodes], widths, 9)
    for (_, parent), label, width, (x, depth) in zip(nodes, labels, widths, places, strict=True):
        left, top = x - width / 2, depth * ROW
        if parent >= 0:
            sketch.path("line", ((places[parent][0], top - ROW + SMALL.height), (x, top)), Ink.LINE)
        for text, font, ink, drop in label:
            left = write(sketch, left, top + drop, text, font, ink)
    return sketch.scene(margin=4)


def _label(node: SourceNode) -> list[tuple[str, Font, Ink, float]]:
    """Return a label's pieces, and how far each is lowered."""
    ink = INKS.get(node.kind, Ink.TEXT)
    if node.is_word:
        return [(node.label, TRACE, ink, 0)]
    is_empty = node.kind is NodeKind.EMPTY
    return [
        (node.label or node.kind, SMALL, ink, 0),
        (node.subscript, _SCRIPT, ink, 5),
        ("" if is_empty else node.kind, SMALL, ink, 0),
        (node.constraint and f" {node.constraint}", _SCRIPT, Ink.MUTED, 0),
    ]
