"""Dependencies: the basic tree above the words, and enhanced arcs that differ from it below."""

from collections.abc import Iterator, Sequence

from tagstudio.drawing.arcs import Arc, Arcs, space_columns
from tagstudio.drawing.notes import SURE, Notes, draw_card
from tagstudio.drawing.scene import Rect, Scene, Target
from tagstudio.drawing.sketch import Sketch, rounded
from tagstudio.drawing.styles import DASHED, LABEL, MULTIWORD, TRACE, WORD, Ink
from tagstudio.drawing.text import Measure, estimate_width, runs_right_to_left
from tagstudio.drawing.words import ARC_BASE, LINE_BOTTOM, draw_word, word_width
from tagstudio.model.dependencies import BLANK, Dependencies, Row

_GAP = 8
_BRACE = 6  # the height of the brace under a multiword token
_BADGES = 12  # the room under the words for their notes


def dependencies_scene(
    dependencies: Dependencies, measure: Measure = estimate_width, notes: Notes | None = None
) -> Scene:
    """Draw words, empty nodes and multiword tokens. A missing head is a question mark."""
    rows = dependencies.nodes
    columns = {row.id: column for column, row in enumerate(rows)}
    sketch = Sketch(measure, runs_right_to_left([row.form for row in rows]))
    tags = ["" if row.upos == BLANK else row.upos for row in rows]
    widths = [word_width(sketch, row.form, tag) for row, tag in zip(rows, tags, strict=True)]
    multiwords = list(multiwords_of(dependencies, columns))
    for token, covered in multiwords:
        for column in covered:
            widths[column] = max(widths[column], sketch.width(token.form, MULTIWORD) / len(covered))
    basic = Arcs(sketch, list(_basic_arcs(rows, columns)), len(rows))
    enhanced = Arcs(sketch, list(_enhanced_arcs(rows, columns)), len(rows))
    centres = space_columns(widths, _GAP, basic, enhanced)

    basic.draw(centres, ARC_BASE)
    for x, row, tag in zip(centres, rows, tags, strict=True):
        font, ink = (WORD, Ink.TEXT) if row.is_word else (TRACE, Ink.MUTED)
        if notes and row.is_word and _is_noted(int(row.id), notes):
            half = word_width(sketch, row.form, tag) / 2 + 1
            draw_card(sketch, Rect(x - half, -2, x + half, LINE_BOTTOM + 4), int(row.id), notes)
        draw_word(sketch, x, row.form, tag, target_of(row), font, ink)
        if row.is_word and row.head != "0" and row.head not in columns:
            top = ARC_BASE - LABEL.height
            sketch.label(x, top, "?", LABEL, Ink.PROBLEM, _arc_target(row), Ink.PAPER)
    base = LINE_BOTTOM + (_BADGES if notes else 0)
    for token, covered in multiwords:
        first, last = covered[0], covered[-1]
        left, right = centres[first] - widths[first] / 2, centres[last] + widths[last] / 2
        _draw_brace(sketch, left, right, base, token)
    base += 2 + (_BRACE + MULTIWORD.height + 2 if multiwords else 0)
    enhanced.draw(centres, base, below=True)
    return sketch.scene().showing("arcs", dependencies)


def target_of(row: Row) -> Target:
    return Target.of_token(int(row.id)) if row.is_word else Target("row", row.id, row.tokens)


def enhanced_target(row: Row, head: str, label: str) -> Target:
    return Target("enhanced", f"{row.id} {head} {label}", row.tokens)


def _arc_target(row: Row) -> Target | None:
    return Target.of_token(int(row.id), "arc") if row.is_word else None


def _is_noted(word: int, notes: Notes) -> bool:
    probability = notes.probabilities[word - 1] if notes.probabilities else None
    is_doubtful = probability is not None and probability < SURE
    return is_doubtful or any(word in its for its in (notes.pinned, notes.changed, notes.problems))


def _basic_arcs(rows: Sequence[Row], columns: dict[str, int]) -> Iterator[Arc]:
    for column, row in enumerate(rows):
        if row.head == "0" or row.head in columns:
            yield Arc(columns.get(row.head), column, row.deprel, _arc_target(row))


def _enhanced_arcs(rows: Sequence[Row], columns: dict[str, int]) -> Iterator[Arc]:
    for column, row in enumerate(rows):
        for head, label in row.enhanced:
            if (head == "0" or head in columns) and (head, label) != (row.head, row.deprel):
                ink, target = Ink.REENTRANCY, enhanced_target(row, head, label)
                yield Arc(columns.get(head), column, label, target, ink, ink, DASHED)


def multiwords_of(
    dependencies: Dependencies, columns: dict[str, int]
) -> Iterator[tuple[Row, range]]:
    """Yield each multiword token with its columns, passing over one that overlaps the last."""
    free = 0
    for row in dependencies.rows:
        first, _, last = row.id.partition("-")
        if first in columns and last in columns and free <= columns[first] <= columns[last]:
            free = columns[last] + 1
            yield row, range(columns[first], free)


def _draw_brace(sketch: Sketch, left: float, right: float, base: float, token: Row) -> None:
    top, bottom, target = base - 1, base + _BRACE - 2, target_of(token)
    corners = (left, top), (left, bottom), (right, bottom), (right, top)
    sketch.path("curve", rounded(corners, 3), Ink.LINE, target=target)
    sketch.label((left + right) / 2, base + _BRACE, token.form, MULTIWORD, Ink.MUTED, target)
