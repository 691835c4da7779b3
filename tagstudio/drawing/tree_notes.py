"""What the annotator should notice about a tree, laid over its drawing so that nothing moves."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

from tagstudio.drawing.notes import SURE, draw_badge
from tagstudio.drawing.scene import Panel, Point, Rect, Scene, Target
from tagstudio.drawing.sketch import Sketch, rounded
from tagstudio.drawing.styles import BOLD, DASHED, DOTTED, LABEL, Font, Ink
from tagstudio.drawing.text import Measure
from tagstudio.model.syntax import Bracket

_BELOW = 14  # room under the words, for brackets that the tree does not have
_LETTER = Font(12, bold=True)


@dataclass(frozen=True, slots=True)
class TreeNotes:
    probabilities: Mapping[Target, float] = field(default_factory=dict)
    badges: Mapping[Target, Ink] = field(default_factory=dict)  # pinned, changed or problem
    selected: Collection[Target] = ()  # the nodes of a range, or those that a drag may end on
    linked: Collection[Target] = ()  # they share an index with the selection
    ghosts: Sequence[tuple[Bracket, Ink]] = ()
    letters: Mapping[str, Target] = field(default_factory=dict)
    is_wrapped: bool = False  # in lines of labelled bracketing, every letter goes below
    arrow: tuple[Target, Point] | None = None


def with_notes(scene: Scene, notes: TreeNotes, measure: Measure) -> Scene:
    boxes = {s.target: s.box for s in scene.shapes[::-1] if isinstance(s, Panel) and s.target}
    under, over = Sketch(measure), Sketch(measure)
    for target, box in boxes.items():
        if (probability := notes.probabilities.get(target, 1)) < SURE:
            under.panel(box, Ink.DOUBT, opacity=0.1 + 0.3 * (1 - probability))
            gauge = Rect(box.left, box.bottom - 1.5, box.left + box.width * probability, box.bottom)
            under.panel(gauge, Ink.DOUBT, radius=0)
        if target in notes.selected:
            under.panel(box, Ink.SELECTION, Ink.SELECTION, opacity=0.12)
        if target in notes.linked:
            left, top, right, bottom = box
            corners = (left, top), (right, top), (right, bottom), (left, bottom), (left, top)
            under.path("line", corners, Ink.SELECTION, DOTTED)
        if ink := notes.badges.get(target):
            draw_badge(over, box.right + 4, box.top + 5, ink)
    floor = max(box.bottom for box in boxes.values())
    for bracket, ink in notes.ghosts:
        words = [boxes[Target.of_token(token)] for token in bracket.tokens]
        for _, line in groupby(words, key=lambda box: box.bottom):
            _draw_ghost(over, Rect.around(line), bracket, ink)
    for name, target in notes.letters.items():
        _draw_letter(over, boxes[target], name, notes.is_wrapped or target.token is not None)
    if notes.arrow:
        box, end = boxes[notes.arrow[0]], notes.arrow[1]
        start = max(box.left, min(box.right, end[0])), max(box.top, min(box.bottom, end[1]))
        over.path("line", (start, end), Ink.SELECTION, BOLD)
        over.arrowhead(start, end, Ink.SELECTION)
    shapes = under.scene().shapes + scene.shapes + over.scene().shapes
    return replace(scene, shapes=shapes, bounds=scene.bounds._replace(bottom=floor + _BELOW + 6))


def _draw_ghost(sketch: Sketch, words: Rect, bracket: Bracket, ink: Ink) -> None:
    left, _, right, top = words
    y = top + _BELOW / 2 + 2
    corners = (left, top + 1), (left, y), (right, y), (right, top + 1)
    sketch.path("curve", rounded(corners, 4), ink, BOLD if bracket.present else DASHED)
    text = f"{'' if bracket.present else 'no '}{bracket.label or 'bracket'}"
    x = min(words.centre[0], left + 60)
    sketch.label(x, y - LABEL.height / 2, text, LABEL, ink, None, Ink.PAPER)


def _draw_letter(sketch: Sketch, box: Rect, name: str, is_below: bool) -> None:
    half = max(13, sketch.width(name, _LETTER) + 5) / 2
    x, top = (box.centre[0], box.bottom) if is_below else (box.left + 4 - half, box.top - 8)
    sketch.panel(Rect(x - half, top, x + half, top + _LETTER.height), Ink.SELECTION, radius=3)
    sketch.text(x, top, name, _LETTER, Ink.PAPER)
