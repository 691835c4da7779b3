"""Several analyses of one sentence under one another, over the same columns of words.

What all agree on is grey. With gold, the rest is ticked or crossed; without, it is marked ≠.
"""

from collections.abc import Sequence
from dataclasses import replace

from tagstudio.analysis.contrast import Decision, Decisions, disputed, shared
from tagstudio.drawing.arcs import Arc, Arcs, space_columns
from tagstudio.drawing.brackets import Bar, draw_bars
from tagstudio.drawing.charts import TITLE, write
from tagstudio.drawing.elementary import ElementaryTree, lay_out
from tagstudio.drawing.listing import stacked
from tagstudio.drawing.overlay import SHARED, SIDES, Look
from tagstudio.drawing.scene import Rect, Scene, Target
from tagstudio.drawing.sketch import Sketch
from tagstudio.drawing.styles import BOLD, CATEGORY, SMALL, WORD, Ink
from tagstudio.drawing.text import Measure, runs_right_to_left
from tagstudio.drawing.words import ARC_BASE, draw_word, word_width
from tagstudio.model.supertag import Supertag

_DISPUTED = Look("≠ ", Ink.ADJUNCTION, Ink.ADJUNCTION, BOLD)
_NAME_EVERY = 600  # pixels; a name is repeated, so that it is in sight along a long sentence
_Marked = list[tuple[Decision, Look]]


def contrast_scene(
    words: Sequence[str],
    names: Sequence[str],
    sides: Sequence[Decisions],
    has_gold: bool,
    measure: Measure,
) -> Scene:
    """Gold comes first. A side's name is a "part" whose key is its place.

    A long sentence starts at the first word in dispute.
    """
    contested, mirrored = disputed(sides), runs_right_to_left(words)

    def look(decision: Decision) -> Look:
        if decision not in contested:
            return SHARED
        return SIDES[decision not in sides[0]] if has_gold else _DISPUTED

    marked = [[(each, look(each)) for each in sorted(side)] for side in sides]
    sketches = [Sketch(measure, mirrored) for _ in sides]
    widths = _widths(sketches[0], words, [each for own in marked for each in own], measure)
    arcs = [Arcs(s, _arcs(own), len(words)) for s, own in zip(sketches, marked, strict=True)]
    spaced, scenes = space_columns(widths, 8, *arcs), []
    for sketch, own, its_arcs in zip(sketches, marked, arcs, strict=True):
        bars = [
            Bar(each.token - 1, each.other - 1, how.sign + each.label, None, *how[1:])
            for each, how in own
            if each.kind == "bracket"
        ]
        centres = draw_bars(sketch, bars, widths, -1) if bars else spaced
        its_arcs.draw(centres, ARC_BASE)
        for token, (x, word) in enumerate(zip(centres, words, strict=True), 1):
            draw_word(sketch, x, word, "", Target.of_token(token))
        for token, tree, how in _supertags(own, measure):
            x, half, top = centres[token - 1], tree.width / 2 + 5, WORD.height + 4
            card = Rect(x - half, top, x + half, top + tree.height + 8)
            sketch.panel(card, how.ink, how.ink, 6, 0.07)
            tree.draw(sketch, x, top + 4)
        scenes.append(sketch.scene(margin=8))
    whole, parts = Rect.around(scene.bounds for scene in scenes), []
    for number, (name, scene) in enumerate(zip(names, scenes, strict=True)):
        note = f"{shared(sides[0], sides[number]):.0f}% as in {names[0]}" if number else ""
        parts.append(_heading(name, note, number, whole.width, measure))
        parts.append(replace(scene, bounds=scene.bounds._replace(left=whole.left)))
    made = stacked(parts, measure)
    first = made.locate(Target.of_token(min((each.token for each in contested), default=1)))
    is_far = first and (mirrored or first.right > _NAME_EVERY)
    return replace(made, start=(first.centre[0], 0)) if first and is_far else made


def _heading(name: str, note: str, number: int, width: float, measure: Measure) -> Scene:
    sketch = Sketch(measure)
    for left in range(8, max(9, int(width) - _NAME_EVERY // 2), _NAME_EVERY):
        right = write(sketch, left, 3, name, TITLE, Ink.TEXT)
        right = write(sketch, right + 12, 4, note, SMALL, Ink.MUTED)
    text, back = sketch.scene(), Sketch(measure)
    box = Rect(0, 0, max(width - 8, right + 8), 22)
    back.panel(box, Ink.CARD, target=Target("part", number))
    return Scene(box.grown(4, 3), (*back.scene().shapes, *text.shapes))


def _arcs(marked: _Marked) -> list[Arc]:
    return [
        Arc(d.other - 1 if d.other else None, d.token - 1, how.sign + d.label, None, *how[1:])
        for d, how in marked
        if d.kind == "arc"
    ]


def _supertags(marked: _Marked, measure: Measure) -> list[tuple[int, ElementaryTree, Look]]:
    """Only those in dispute are drawn."""
    return [
        (each.token, lay_out(Supertag(each.label), measure), how)
        for each, how in marked
        if each.kind == "supertag" and how is not SHARED
    ]


def _widths(sketch: Sketch, words: Sequence[str], marked: _Marked, measure: Measure) -> list[float]:
    """Leave room for every side's labels, so that the words line up."""
    widths = [word_width(sketch, word) for word in words]
    for token, tree, _ in _supertags(marked, measure):
        widths[token - 1] = max(widths[token - 1], tree.width + 12)
    for each, how in marked:
        if each.kind == "bracket":
            columns = range(each.token - 1, each.other)
            need = sketch.width(how.sign + each.label, CATEGORY) + 16
            lack = max(0, need - sum(widths[column] for column in columns))
            for column in columns:
                widths[column] += lack / len(columns)
    return widths
