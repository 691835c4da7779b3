"""Figures of tables: bars, confusion matrices and heat maps.

A bar or cell's target is a "node" whose key is its row in the table, or its place in a heat map.
"""

import math
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from textwrap import shorten
from typing import NamedTuple

from tagstudio.analysis.errors import Table
from tagstudio.analysis.heat import HeatMap
from tagstudio.drawing.scene import Rect, Scene, Target
from tagstudio.drawing.sketch import Sketch
from tagstudio.drawing.styles import LABEL, SMALL, WORD, Font, Ink
from tagstudio.drawing.text import Measure, estimate_width, runs_right_to_left
from tagstudio.drawing.words import draw_word, word_width

TITLE = Font(13, bold=True)
MOST_BARS, MOST_LABELS = 20, 10
_ROW, _BAR, _CELL = 19, 190, 30
_LONGEST_AXIS_LABEL = 18  # characters; a table with longer labels is drawn as bars


class Cell(NamedTuple):
    row: int
    column: int
    shade: float  # from 0 to 1
    text: str
    target: Target | None = None
    is_marked: bool = False


_COUNTED = {"F1": "brackets", "Role F1": "arguments"}  # by measure


def table_scene(table: Table, measure: Measure = estimate_width) -> Scene:
    """Draw a table's first rows."""
    sketch = Sketch(measure)
    longest = max((len(str(cell)) for row in table.rows for cell in row.cells[:2]), default=0)
    if table.kind == "confusions" and longest <= _LONGEST_AXIS_LABEL and table.title != "Supertags":
        _draw_matrix(sketch, table)
    else:
        _draw_bars(sketch, table)
    return sketch.scene(start=(0, -_ROW), margin=8)


def heat_scene(heat: HeatMap, measure: Measure = estimate_width) -> Scene:
    """Draw probabilities in percent, a word to a column, and outline the gold choices."""
    sketch, cells = Sketch(measure), []
    for (row, column), probability in heat.cells.items():
        text = f"{probability * 100:.0f}" if probability >= 0.005 else "<1"
        target = Target("node", (row, column), (column + 1,))
        cells.append(Cell(row, column, probability, text, target, (row, column) in heat.gold))
    end = write(sketch, 0, -_ROW - 4, heat.title, TITLE, Ink.TEXT)
    caption = "percent, before decoding" + " · gold is outlined" * bool(heat.gold)
    write(sketch, end + 8, -_ROW - 2, caption, LABEL, Ink.MUTED)
    draw_grid(sketch, heat.rows, heat.words, cells)
    return sketch.scene(start=(0, -_ROW), margin=8)


def losses_scene(
    words: Sequence[str],
    losses: Mapping[int, float],
    blamed: Collection[int],
    measure: Measure = estimate_width,
) -> Scene:
    """Draw over each word the log-probability that it loses, and outline the words to blame."""
    sketch, left = Sketch(measure, runs_right_to_left(words)), 0.0
    most, start = max([1, *map(abs, losses.values())]), None
    for token, word in enumerate(words, 1):
        half = max(word_width(sketch, word), _CELL) / 2
        x, left = left + half, left + 2 * half + 4
        if token in blamed:
            start = start or x
            sketch.panel(
                Rect(x - half, -1, x + half, WORD.height + 1), Ink.PROBLEM, Ink.PROBLEM, 4, 0.1
            )
        draw_word(sketch, x, word, "", Target.of_token(token))
        if loss := round(losses.get(token, 0), 1):
            top, ink = -5 - 80 * abs(loss) / most, Ink.PROBLEM if loss > 0 else Ink.CHANGED
            sketch.panel(Rect(x - 8, top, x + 8, -4), ink, radius=2)
            sketch.text(x, top - LABEL.height, f"{-loss:+.1f}".replace("-", "−"), LABEL, ink)
    return sketch.scene(start=(start or 0, 0))


def write(sketch: Sketch, left: float, top: float, text: str, font: Font, ink: Ink) -> float:
    """Write text that starts at `left`, and return where it ends."""
    width = sketch.width(text, font)
    sketch.text(left + width / 2, top, text, font, ink)
    return left + width


def _draw_bars(sketch: Sketch, table: Table) -> None:
    bars = []
    for row in table.rows[:MOST_BARS]:
        match table.kind, row.cells:
            case "worst", (_, 0, *_):
                break  # the rest have no errors either
            case "worst", (number, errors, _, _, text):
                bars.append(
                    (
                        f"{number}  {shorten(str(text)[:60], 30, placeholder='…')}",
                        float(errors),
                        f"{errors}",
                    )
                )
            case "lengths", (words, error, _, _, count):
                bars.append((f"{words} words", float(error), f"{error:.1f}%  ({count:,})"))
            case _, (*names, count, _):
                bars.append((" → ".join(map(str, names)), float(count), f"{count:,}"))
    captions = {
        "worst": f"wrong {_COUNTED.get(table.columns[2], 'arcs')}",
        "lengths": f"100 − {table.columns[2]} (sentences)",
        "confusions": "gold → system",
    }
    _draw_title(sketch, table, captions.get(table.kind, ""), len(bars))
    if not bars:
        write(sketch, 0, 2, "No errors.", SMALL, Ink.MUTED)
        return
    left = max(sketch.width(name, SMALL) for name, _, _ in bars) + 12
    most = max(value for _, value, _ in bars) or 1
    right = left + _BAR + 10 + max(sketch.width(text, SMALL) for _, _, text in bars)
    for index, (name, value, text) in enumerate(bars):
        top, end, target = index * _ROW, left + _BAR * value / most, Target("node", index)
        sketch.panel(
            Rect(left, top + 3, max(end, left + 1), top + _ROW - 3), Ink.SELECTION, radius=2
        )
        start = 4 if table.kind == "worst" else left - 8 - sketch.width(name, SMALL)
        write(sketch, start, top + 2, name, SMALL, Ink.TEXT)
        write(sketch, end + 6, top + 2, text, SMALL, Ink.MUTED)
        sketch.panel(Rect(0, top, right, top + _ROW), target=target)


def _draw_matrix(sketch: Sketch, table: Table) -> None:
    totals: Counter[str] = Counter()
    for gold, system, count, _ in (row.cells for row in table.rows):
        totals.update({str(gold): int(count), str(system): int(count)})
    names = [name for name, _ in totals.most_common(MOST_LABELS)]
    most, cells = float(table.rows[0].cells[2]), []
    for index, (gold, system, count, _) in enumerate(row.cells for row in table.rows):
        if gold in names and system in names:
            place = names.index(str(gold)), names.index(str(system))
            shade = math.sqrt(float(count) / most)
            cells.append(Cell(*place, shade, f"{count:,}", Target("node", index)))
    _draw_title(sketch, table, "gold down, system across", len(cells))
    draw_grid(sketch, names, names, cells)


def _draw_title(sketch: Sketch, table: Table, caption: str, drawn: int) -> None:
    share = f"{drawn} of {len(table.rows):,}" if drawn < len(table.rows) else ""
    end = write(sketch, 0, -_ROW - 4, table.title, TITLE, Ink.TEXT)
    write(sketch, end + 8, -_ROW - 2, " · ".join(filter(None, (caption, share))), LABEL, Ink.MUTED)


def draw_grid(
    sketch: Sketch, rows: Sequence[str], columns: Sequence[str], cells: Sequence[Cell]
) -> None:
    """Draw shaded cells under and beside their names. A marked cell is outlined."""
    left = max(sketch.width(name, SMALL) for name in rows) + 8
    widths = [max(_CELL, sketch.width(name, LABEL) + 6) for name in columns]
    for cell in cells:
        widths[cell.column] = max(widths[cell.column], sketch.width(cell.text, LABEL) + 8)
    edges = [left]
    for name, width in zip(columns, widths, strict=True):
        sketch.text(edges[-1] + width / 2, 2, name, LABEL, Ink.TEXT)
        edges.append(edges[-1] + width)
    for row, name in enumerate(rows, 1):
        write(sketch, left - 6 - sketch.width(name, SMALL), row * _ROW + 2, name, SMALL, Ink.TEXT)
        sketch.panel(
            Rect(left, row * _ROW + 1, edges[-1], (row + 1) * _ROW - 1), Ink.CARD, radius=0
        )
    for cell in cells:
        top = (cell.row + 1) * _ROW
        box = Rect(edges[cell.column], top, edges[cell.column + 1], top + _ROW).grown(-1, -1)
        outline = Ink.TEXT if cell.is_marked else None
        sketch.panel(box, Ink.DOUBT, outline, 2, 0.08 + 0.62 * cell.shade, cell.target)
        sketch.text(box.centre[0], top + 2.5, cell.text, LABEL, Ink.TEXT, cell.target)
