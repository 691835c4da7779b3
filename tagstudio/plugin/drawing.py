"""For plugins' views: scenes, the sketch that makes them, and the drawings of our own layers."""

from tagstudio.drawing import (
    Font,
    Ink,
    Measure,
    Notes,
    Rect,
    Scene,
    Sketch,
    Stroke,
    Target,
    dependencies_scene,
    supertag_scene,
    supertags_scene,
    tree_scene,
)
from tagstudio.drawing.arcs import Arc, Arcs, space_columns
from tagstudio.drawing.brackets import Bar, draw_bars
from tagstudio.drawing.charts import TITLE, Cell, draw_grid, write
from tagstudio.drawing.elementary import lay_out
from tagstudio.drawing.listing import grid_scene, notes_scene, stacked
from tagstudio.drawing.roles import roles_scene
from tagstudio.drawing.styles import BOLD, CATEGORY, DASHED, DOTTED, LABEL, SMALL, THIN, WORD
from tagstudio.drawing.text import runs_right_to_left, shown
from tagstudio.drawing.words import ARC_BASE, LINE_BOTTOM, draw_word, word_width

__all__ = [
    "ARC_BASE",
    "BOLD",
    "CATEGORY",
    "DASHED",
    "DOTTED",
    "LABEL",
    "LINE_BOTTOM",
    "SMALL",
    "THIN",
    "TITLE",
    "WORD",
    "Arc",
    "Arcs",
    "Bar",
    "Cell",
    "Font",
    "Ink",
    "Measure",
    "Notes",
    "Rect",
    "Scene",
    "Sketch",
    "Stroke",
    "Target",
    "dependencies_scene",
    "draw_bars",
    "draw_grid",
    "draw_word",
    "grid_scene",
    "lay_out",
    "notes_scene",
    "roles_scene",
    "runs_right_to_left",
    "shown",
    "space_columns",
    "stacked",
    "supertag_scene",
    "supertags_scene",
    "tree_scene",
    "word_width",
    "write",
]
