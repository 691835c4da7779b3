"""What annotators differ in: numbers over an analysis's drawing, and rows of tokens."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import count

from tagstudio.analysis.disputes import Place
from tagstudio.drawing.charts import TITLE, write
from tagstudio.drawing.scene import Panel, Rect, Scene, Target
from tagstudio.drawing.sketch import Sketch
from tagstudio.drawing.styles import LABEL, WORD, Font, Ink
from tagstudio.drawing.text import Measure

_NUMBER = Font(9, bold=True)
_INDENT, _LINE, _WIDTH = 18.0, 27, 860


def panels_at(scene: Scene, places: Sequence[Place]) -> list[Panel]:
    """Return the panels that stand for these places, in their order."""
    order = {place: index for index, place in enumerate(places)}
    panels = ((s.target[:2], s) for s in scene.shapes if isinstance(s, Panel) and s.target)
    found = [(order[place], panel) for place, panel in panels if place in order]
    return [panel for _, panel in sorted(found, key=lambda each: each[0])]


def with_differences(
    scene: Scene,
    differences: Sequence[Sequence[Place]],
    decided: Collection[int],
    current: int,
    measure: Measure,
) -> Scene:
    """Mark the current difference in blue, the undecided in amber, and the decided in green."""
    sketch, badges = Sketch(measure), Sketch(measure)
    for index, places in sorted(enumerate(differences), key=lambda each: each[0] == current):
        is_current, boxes = index == current, [panel.box for panel in panels_at(scene, places)]
        ink = Ink.SELECTION if is_current else Ink.CHANGED if index in decided else Ink.DOUBT
        for box in boxes:
            sketch.panel(box, ink, ink if is_current else None, opacity=0.16)
        for box in boxes[:1]:
            text = "✓" * (index in decided) + str(index + 1)
            half, x, y = badges.width(text, _NUMBER) / 2 + 3, box.left - 1, box.top - 7
            badges.panel(Rect(x - half, y, x + half, y + _NUMBER.height), ink, radius=5)
            badges.text(x, y, text, _NUMBER, Ink.PAPER)
    marks = sketch.scene().shapes + badges.scene().shapes
    return replace(scene, shapes=scene.shapes + marks, subject=None)


def difference_at(differences: Sequence[Sequence[Place]], target: Target, after: int) -> int | None:
    """Return the difference that was clicked. If several share the place, take them in turn."""
    found = [index for index, places in enumerate(differences) if target[:2] in places]
    return next((index for index in found if index > after), found[0] if found else None)


def with_caption(scene: Scene, caption: str, measure: Measure) -> Scene:
    sketch = Sketch(measure)
    sketch.text(scene.start[0], scene.bounds.top - 8, caption, LABEL, Ink.MUTED)
    above = sketch.scene(margin=4)
    return Scene(
        Rect.around([scene.bounds, above.bounds]), scene.shapes + above.shapes, scene.start
    )


def cuts_scene(
    ways: Sequence[tuple[str, Sequence[Sequence[str]]]], chosen: int, measure: Measure
) -> Scene:
    """Draw each named way to cut a passage, a sentence to a line, outlining disputed tokens."""
    sketch, top = Sketch(measure), 0.0
    passages = [[word for words in sentences for word in words] for _, sentences in ways]
    for index, (name, sentences) in enumerate(ways):
        disputed = set().union(*(_unshared(passages[index], other) for other in passages))
        is_chosen, tokens = index == chosen, count()
        title = f"{'✓ ' * is_chosen}{name}{'' if sentences else ': deleted'}"
        write(sketch, 0, top, title, TITLE, Ink.SELECTION if is_chosen else Ink.MUTED)
        for number, words in enumerate(sentences, 1):
            left, top = _INDENT, top + _LINE
            write(sketch, 0, top + 3, str(number), LABEL, Ink.MUTED)
            for word, token in zip(words, tokens, strict=False):
                width = sketch.width(word, WORD) + 8
                if left > _INDENT and left + width > _WIDTH:
                    left, top = _INDENT, top + _LINE
                box = Rect(left, top - 1, left + width, top + WORD.height + 1)
                if token in disputed:
                    sketch.panel(box, Ink.DOUBT, Ink.DOUBT, opacity=0.2)
                else:
                    sketch.panel(box, Ink.CARD)
                sketch.text(box.centre[0], top, word, WORD, Ink.TEXT)
                left += width + 5
        top += 2 * _LINE
    return sketch.scene()


def _unshared(words: Sequence[str], others: Sequence[str]) -> set[int]:
    blocks = SequenceMatcher(None, words, others, autojunk=False).get_matching_blocks()
    return set(range(len(words))) - {a + each for a, _, size in blocks for each in range(size)}
