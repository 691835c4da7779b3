"""Tables and notes as scenes, and scenes under one another."""

from collections.abc import Iterable, Mapping, Sequence
from textwrap import wrap

from tagstudio.drawing.charts import TITLE, write
from tagstudio.drawing.scene import Path, Rect, Scene, Shape, Target
from tagstudio.drawing.sketch import MARGIN, Sketch
from tagstudio.drawing.styles import SMALL, Font, Ink
from tagstudio.drawing.text import LONGEST_LABEL, Measure

_ROW, _GAP, _BAR = 21, 16, 70


def grid_scene(
    rows: Sequence[Sequence[str | int | float]],
    measure: Measure,
    title: str = "",
    *,
    decimals: int = 2,
    bars: Sequence[float] = (),
    inks: Mapping[int, Ink] | None = None,
    targets: Sequence[Target | None] = (),
) -> Scene:
    """Draw a heading and rows, with numbers set right.

    `bars` (from 0 to 1), `inks` and `targets` go by the rows under the heading, counted from 0.
    """
    sketch = Sketch(measure)
    cells = [[_written(cell, decimals) for cell in row] for row in rows]
    widths = [max(sketch.width(text, SMALL) for text in each) for each in zip(*cells, strict=True)]
    is_numeric = [any(not isinstance(c, str) for c in each) for each in zip(*rows, strict=True)]
    right = sum(widths) + _GAP * (len(widths) - 1) + (_GAP + _BAR) * bool(bars)
    write(sketch, 0, -_ROW - 2, title, TITLE, Ink.TEXT)
    sketch.path("line", ((-4, _ROW - 3), (right + 4, _ROW - 3)), Ink.BORDER)
    for index, row in enumerate(cells, -1):
        top, left = (index + 1) * _ROW, 0.0
        ink = Ink.MUTED if index < 0 else (inks or {}).get(index, Ink.TEXT)
        target = targets[index] if 0 <= index < len(targets) else None
        if target:
            sketch.panel(Rect(-4, top - 2, right + 4, top + _ROW - 3), target=target)
        for text, width, is_number in zip(row, widths, is_numeric, strict=True):
            own = sketch.width(text, SMALL)
            sketch.text(left + (width - own) * is_number + own / 2, top, text, SMALL, ink, target)
            left += width + _GAP
        if 0 <= index < len(bars):
            bar = Rect(left, top + 3, left + max(1, _BAR * bars[index]), top + 12)
            sketch.panel(bar, Ink.SELECTION if ink is Ink.TEXT else ink, radius=2, opacity=0.7)
    return sketch.scene(start=(0, -_ROW))


def notes_scene(
    notes: Iterable[str], measure: Measure, font: Font = SMALL, ink: Ink = Ink.MUTED
) -> Scene:
    """Write paragraphs, in lines short enough that a drawing does not cut them."""
    sketch, top = Sketch(measure), 0.0
    for note in notes:
        for line in wrap(note, LONGEST_LABEL):
            write(sketch, 0, top, line, font, ink)
            top += font.height
        top += 3
    return sketch.scene()


def stacked(parts: Iterable[Scene | tuple[str, Scene]], measure: Measure) -> Scene:
    """Set scenes under one another, flush left, each under its caption if it has one."""
    captions, shapes, top, right = Sketch(measure), list[Shape](), 0.0, 0.0
    for part in parts:
        caption, scene = ("", part) if isinstance(part, Scene) else part
        if caption:
            write(captions, MARGIN, top + MARGIN / 2, caption, TITLE, Ink.TEXT)
            right = max(right, captions.width(caption, TITLE) + 2 * MARGIN)
            top += TITLE.height + MARGIN / 2
        x, y = -scene.bounds.left, top - scene.bounds.top
        shapes += (moved(shape, x, y) for shape in scene.shapes)
        top, right = top + scene.bounds.height, max(right, scene.bounds.width)
    return Scene(Rect(0, 0, right, top), (*captions.scene().shapes, *shapes))


def moved(shape: Shape, x: float, y: float) -> Shape:
    if isinstance(shape, Path):
        shape = shape._replace(points=tuple((a + x, b + y) for a, b in shape.points))
    return shape._replace(box=shape.box.moved(x, y))


def _written(cell: str | int | float, decimals: int) -> str:
    if isinstance(cell, str):
        return cell
    return f"{cell:,}" if isinstance(cell, int) else f"{cell:z,.{decimals}f}"
