"""Choosing among the three drawings of a tree: the most telling one that fits the pane."""

from PySide6.QtCore import QSize

from tagstudio.drawing import Scene, tree_scene
from tagstudio.drawing.deep_trees import bracketing_scene, stacked_scene
from tagstudio.model.tree import Tree
from tagstudio.ui.painting import measure
from tagstudio.ui.zooming import SMALLEST_FIT

_FURNITURE = 30  # a scroll bar, and the room for notes under the words
_TALLEST_STACK = 480  # any higher, and a label is too far from its words
_OVERHANG = 1.12  # the view shrinks a little further to show a drawing's whole height


def draw(tree: Tree, room: QSize, style: str | None) -> tuple[str, Scene]:
    """Draw a tree in a style, or with None in the first whose top can be seen with its words."""
    height = (room.height() - _FURNITURE) / SMALLEST_FIT
    if style in ("branches", None):
        scene = tree_scene(tree, measure, height)
        if style or scene.bounds.height <= height * _OVERHANG:
            return "branches", scene
    if style in ("stacked", None):
        scene = stacked_scene(tree, measure)
        if style or scene.bounds.height <= min(height * _OVERHANG, _TALLEST_STACK):
            return "stacked", scene
    for zoom in (1.2, 1, SMALLEST_FIT):
        scene = bracketing_scene(tree, (room.width() - _FURNITURE) / zoom, measure)
        if scene.bounds.height * zoom <= room.height() - _FURNITURE:
            break
    return "bracketing", scene
