"""Dependencies: the basic tree above the words, and enhanced arcs that differ from it below."""

from collections.abc import Iterator, Sequence

from tagstudio.drawing.arcs import Arc, Arcs, space_columns
from tagstudio.drawing.scene import Scene, Target, TargetKind
from tagstudio.drawing.sketch import Sketch, rounded
from tagstudio.drawing.styles import DASHED, LABEL, MULTIWORD, TRACE, WORD, Ink
from tagstudio.drawing.text import Measure, estimate_width, runs_right_to_left
from tagstudio.drawing.words import ARC_BASE, LINE_BOTTOM, draw_word, word_width
from tagstudio.model.dependencies import BLANK, Dependencies, Row

_GAP = 8
_BRACE = 6  # the height of the brace under a multiword token


def dependencies_scene(dependencies: Dependencies, measure: Measure = estimate_width) -> Scene:
    """Draw words, empty nodes and multiword tokens. A missing head is a question mark."""
    rows = [row for row in dependencies.rows if "-" not in row.id]
    columns = {row.id: column for column, row in enumerate(rows)}
    sketch = Sketch(measure, runs_right_to_left([row.form for row in rows]))
    tags = ["" if row.upos == BLANK else row.upos for row in rows]
    widths = [word_width(sketch, row.form, tag) for row, tag in zip(rows, tags, strict=True)]
    multiwords = list(_multiwords(dependencies, columns))
    for form, covered in multiwords:
        for column in covered:
            widths[column] = max(widths[column], sketch.width(form, MULTIWORD) / len(covered))
    basic = Arcs(sketch, list(_basic_arcs(rows, columns)), len(rows))
    enhanced = Arcs(sketch, list(_enhanced_arcs(rows, columns)), len(rows))
    centres = space_columns(widths, _GAP, basic, enhanced)

    basic.draw(centres, ARC_BASE)
    for x, row, tag in zip(centres, rows, tags, strict=True):
        font, ink = (WORD, Ink.TEXT) if row.is_word else (TRACE, Ink.MUTED)
        draw_word(sketch, x, row.form, tag, _target(row, "word"), font, ink)
        if row.is_word and row.head != "0" and row.head not in columns:
            top = ARC_BASE - LABEL.height
            sketch.label(x, top, "?", LABEL, Ink.PROBLEM, _target(row, "arc"), Ink.PAPER)
    for form, covered in multiwords:
        first, last = covered[0], covered[-1]
        _draw_brace(
            sketch, centres[first] - widths[first] / 2, centres[last] + widths[last] / 2, form
        )
    base = LINE_BOTTOM + 2 + (_BRACE + MULTIWORD.height + 2 if multiwords else 0)
    enhanced.draw(centres, base, below=True)
    return sketch.scene()


def _target(row: Row, kind: TargetKind) -> Target | None:
    return Target.of_token(int(row.id), kind) if row.is_word else None


def _basic_arcs(rows: Sequence[Row], columns: dict[str, int]) -> Iterator[Arc]:
    for column, row in enumerate(rows):
        if row.head == "0" or row.head in columns:
            yield Arc(columns.get(row.head), column, row.deprel, _target(row, "arc"))


def _enhanced_arcs(rows: Sequence[Row], columns: dict[str, int]) -> Iterator[Arc]:
    for column, row in enumerate(rows):
        for head, _, label in (link.partition(":") for link in row.deps.split("|")):
            if (head == "0" or head in columns) and (head, label) != (row.head, row.deprel):
                ink = Ink.REENTRANCY
                yield Arc(columns.get(head), column, label, _target(row, "arc"), ink, ink, DASHED)


def _multiwords(dependencies: Dependencies, columns: dict[str, int]) -> Iterator[tuple[str, range]]:
    """Yield each multiword token's form and columns, passing over one that overlaps the last."""
    free = 0
    for row in dependencies.rows:
        first, _, last = row.id.partition("-")
        if first in columns and last in columns and free <= columns[first] <= columns[last]:
            free = columns[last] + 1
            yield row.form, range(columns[first], free)


def _draw_brace(sketch: Sketch, left: float, right: float, form: str) -> None:
    top, bottom = LINE_BOTTOM - 1, LINE_BOTTOM + _BRACE - 2
    corners = (left, top), (left, bottom), (right, bottom), (right, top)
    sketch.path("curve", rounded(corners, 3), Ink.LINE)
    sketch.text((left + right) / 2, LINE_BOTTOM + _BRACE, form, MULTIWORD, Ink.MUTED)
