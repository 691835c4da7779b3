"""Values to scenes of shapes, given a text measure. Nothing here needs Qt."""

from tagstudio.drawing.dependencies import dependencies_scene
from tagstudio.drawing.derivation import derivation_scene
from tagstudio.drawing.elementary import supertag_scene
from tagstudio.drawing.features import features_scene
from tagstudio.drawing.graph import graph_scene
from tagstudio.drawing.graph_boxes import GraphNotes
from tagstudio.drawing.notes import Notes
from tagstudio.drawing.picking import target_at
from tagstudio.drawing.roles import roles_scene
from tagstudio.drawing.scene import Panel, Path, Point, Rect, Scene, Shape, Target, Text
from tagstudio.drawing.sketch import Sketch
from tagstudio.drawing.styles import DARK, LIGHT, Font, Ink, Palette, Stroke
from tagstudio.drawing.supertags import supertags_scene
from tagstudio.drawing.svg import to_svg
from tagstudio.drawing.text import Measure, estimate_width
from tagstudio.drawing.tree import tree_scene
from tagstudio.drawing.words import words_scene

__all__ = [
    "DARK",
    "LIGHT",
    "Font",
    "GraphNotes",
    "Ink",
    "Measure",
    "Notes",
    "Palette",
    "Panel",
    "Path",
    "Point",
    "Rect",
    "Scene",
    "Shape",
    "Sketch",
    "Stroke",
    "Target",
    "Text",
    "dependencies_scene",
    "derivation_scene",
    "estimate_width",
    "features_scene",
    "graph_scene",
    "roles_scene",
    "supertag_scene",
    "supertags_scene",
    "target_at",
    "to_svg",
    "tree_scene",
    "words_scene",
]
