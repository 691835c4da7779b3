"""Role bars: a line of words, and under it a row of bars for each predicate.

A bar's target is a "part": the predicate's token, and for an argument its index too. The stretch
behind a predicate's bars is a "row", keyed by the token.
"""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from tagstudio.drawing.scene import Rect, Scene, Target
from tagstudio.drawing.sketch import Sketch
from tagstudio.drawing.styles import DOTTED, LABEL, WORD, Font, Ink
from tagstudio.drawing.text import Measure, estimate_width, runs_right_to_left
from tagstudio.drawing.words import draw_word, word_width
from tagstudio.model.role_labels import number_of
from tagstudio.model.roles import PARTICLE, Argument, Predicate, Roles, Span, overlap, tokens_of

_SENSE = Font(11, bold=True)
_HEIGHT, _PITCH, _GAP, _PADDING = 18, 28, 4, 12
_INSET = 110
_REPEAT = 450  # a long bar is labelled again this often, since its predicate may be out of sight
_TOP = WORD.height + 12
WORD_LINE = Rect(0, -8, 0, _TOP - 7)  # how high and low the words reach, with their highlights


class RoleBar(NamedTuple):
    span: Span
    text: str
    ink: Ink
    head: int | None = None
    is_predicate: bool = False
    target: Target | None = None


def roles_scene(
    roles: Roles,
    measure: Measure = estimate_width,
    current: int | None = None,
    faulty: Collection[object] = (),
) -> Scene:
    """Shade the row of the `current` predicate, and mark the bars whose keys are `faulty`."""
    rows = {}
    for predicate in roles.predicates:
        token, sense = predicate.token, roles.sense(predicate)
        bars = [RoleBar(predicate.extent, sense, Ink.COANCHOR, None, True, target_of(predicate))]
        bars += [
            RoleBar(
                each.extent, each.label, _ink(each), each.head, False, target_of(predicate, each)
            )
            for each in predicate.arguments
        ]
        rows[token] = [
            bar._replace(text=f"! {bar.text}", ink=Ink.PROBLEM)
            if bar.target and bar.target.key in faulty
            else bar
            for bar in bars
        ]
    return bars_scene(roles.words, rows, measure, current)


def target_of(predicate: Predicate, argument: Argument | None = None) -> Target:
    index = (predicate.arguments.index(argument),) if argument else ()
    return Target("part", (predicate.token, *index), tokens_of((argument or predicate).extent))


def bars_scene(
    words: Sequence[str],
    rows: dict[int, list[RoleBar]],
    measure: Measure,
    current: int | None = None,
) -> Scene:
    """Draw rows of bars, each known by its predicate's token."""
    sketch = Sketch(measure, runs_right_to_left(words))
    columns = _columns(sketch, words, [bar for bars in rows.values() for bar in bars])
    for token, (word, box) in enumerate(zip(words, columns, strict=True), 1):
        ink = Ink.COANCHOR if token in rows else Ink.TEXT
        draw_word(sketch, box.centre[0], word, "", Target.of_token(token), ink=ink)
    top = _TOP
    for token, bars in rows.items():
        lanes = _lanes(bars)
        band = Rect(-_GAP, top - 6, columns[-1].right + _GAP, top - 6 + _PITCH * len(lanes))
        fill, outline = (Ink.CARD, Ink.BORDER) if token == current else (None, None)
        sketch.panel(band, fill, outline, target=Target("row", token))
        for lane in lanes:
            _draw_lane(sketch, lane, columns, top, token)
            top += _PITCH
    return sketch.scene()


def _ink(argument: Argument) -> Ink:
    if argument.label == PARTICLE:
        return Ink.COANCHOR
    return Ink.RELATION if number_of(argument.role) else Ink.ADJUNCTION


def _columns(sketch: Sketch, words: Sequence[str], bars: Sequence[RoleBar]) -> list[Rect]:
    """Give each word room for itself, and for the labels of the bars under it."""
    widths = [word_width(sketch, word) + 2 for word in words]
    for bar in sorted(bars, key=lambda bar: bar.span[1] - bar.span[0]):
        covered = range(bar.span[0] - 1, bar.span[1])
        needed = sketch.width(bar.text, _SENSE if bar.is_predicate else LABEL) + _PADDING
        lack = needed - sum(widths[at] + _GAP for at in covered) + _GAP
        for at in covered if lack > 0 else ():
            widths[at] += lack / len(covered)
    columns, left = [], 0.0
    for width in widths:
        columns.append(Rect(left, 0, left + width, WORD.height))
        left += width + _GAP
    return columns


def _lanes(bars: Sequence[RoleBar]) -> list[list[RoleBar]]:
    lanes: list[list[RoleBar]] = []
    for bar in bars:
        free = (lane for lane in lanes if not any(overlap(bar.span, b.span) for b in lane))
        if (lane := next(free, None)) is None:
            lanes.append(lane := [])
        lane.append(bar)
    return lanes


def _draw_lane(
    sketch: Sketch, bars: Sequence[RoleBar], columns: Sequence[Rect], top: float, predicate: int
) -> None:
    reached, middle = None, top + _HEIGHT / 2
    of = "".join(f" of {bar.text}" for bar in bars if bar.is_predicate)
    for bar in sorted(bars, key=lambda bar: bar.span):
        first, last = bar.span
        box = Rect(columns[first - 1].left, top, columns[last - 1].right, top + _HEIGHT)
        if reached and box.left - reached > 2 * _GAP:
            sketch.path("line", ((reached + 2, middle), (box.left, middle)), Ink.BORDER, DOTTED)
        reached = box.right
        font, opacity = (_SENSE, 0.3) if bar.is_predicate else (LABEL, 0.16)
        sketch.panel(box, bar.ink, None, 9 if bar.is_predicate else 3, opacity, bar.target)
        ink = Ink.TEXT if bar.is_predicate else bar.ink
        # The label of a long bar stands towards the predicate, so that both are in sight.
        inset = min(box.width / 2, max(_INSET, sketch.width(bar.text, font) / 2))
        x = box.right - inset if last < predicate else box.left + inset
        sketch.text(x, middle - font.height / 2, bar.text, font, ink, bar.target)
        for far in range(_REPEAT, int(box.width - inset) - _INSET, _REPEAT):
            away = x - far if last < predicate else x + far
            sketch.text(away, middle - font.height / 2, bar.text + of, font, ink, bar.target)
        if bar.head and first < last:
            x = columns[bar.head - 1].centre[0]
            sketch.path("area", ((x - 4.5, top), (x, top - 5), (x + 4.5, top)), bar.ink)
