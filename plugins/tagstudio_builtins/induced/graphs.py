"""Drawings of a sentence's graph: some of its arcs over the words, or all of them as a matrix."""

from collections.abc import Sequence

import numpy as np

from tagstudio.plugin.drawing import (
    ARC_BASE,
    Arc,
    Arcs,
    Cell,
    Measure,
    Scene,
    Sketch,
    Target,
    draw_grid,
    draw_word,
    runs_right_to_left,
    space_columns,
    word_width,
)

ROOT = "ROOT"
_MOST_CELLS = 600  # a long sentence's matrix shows only each word's best heads


def written(weight: float) -> str:
    return f"{round(weight, 2) + 0:.2f}".replace("-", "−")


def arc_of(head: int, word: int, weights: np.ndarray | None = None) -> Arc:
    """With weights, the arc shows its own and can be chosen."""
    arc = Arc(head - 1 if head else None, word - 1, "")
    if weights is None:
        return arc
    return arc._replace(label=written(weights[word - 1, head]), target=Target.of_token(word, "arc"))


def tree_arcs(heads: Sequence[int], weights: np.ndarray | None = None) -> list[Arc]:
    return [arc_of(head, word, weights) for word, head in enumerate(heads, 1)]


def sentence_scene(
    words: Sequence[str],
    roles: Sequence[str],
    arcs: Sequence[Arc],
    measure: Measure,
    is_live: bool = True,
    focus: int = 1,
) -> Scene:
    """If the words are live, they can be chosen. A long line opens at the token in focus."""
    sketch = Sketch(measure, runs_right_to_left(words))
    tagged = list(zip(words, roles or [""] * len(words), strict=True))
    above = Arcs(sketch, arcs, len(words))
    centres = space_columns([word_width(sketch, *each) for each in tagged], 8, above)
    above.draw(centres, ARC_BASE)
    for token, (x, (word, role)) in enumerate(zip(centres, tagged, strict=True), 1):
        draw_word(sketch, x, word, role, Target.of_token(token) if is_live else None)
    return sketch.scene(start=(centres[focus - 1], 0))


def matrix_scene(
    words: Sequence[str],
    weights: np.ndarray,
    shades: np.ndarray,
    heads: Sequence[int],
    measure: Measure,
) -> Scene:
    """Draw a row for each head, leave out the arcs without shade, and outline the tree's."""
    sketch, cells, most = Sketch(measure), [], max(1, _MOST_CELLS // len(words))
    for column, own in enumerate(heads):
        best = np.argsort(-shades[column], kind="stable")[:most].tolist()
        for head in sorted({own, *(head for head in best if shades[column, head] > 0)}):
            target = Target("part", (head, column + 1), (column + 1,))
            text = written(weights[column, head])
            cells.append(Cell(head, column, shades[column, head], text, target, head == own))
    draw_grid(sketch, [ROOT, *words], words, cells)
    return sketch.scene()
