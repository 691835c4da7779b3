"""Two analyses of one sentence in one picture.

What they share is grey. What only the first has is green, bold and ticked; what only the second
has is red, dashed and crossed.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeVar

from tagstudio.analysis.role_scores import alike, has_spans
from tagstudio.drawing.arcs import Arc, Arcs, space_columns
from tagstudio.drawing.brackets import Bar, draw_bars
from tagstudio.drawing.charts import write
from tagstudio.drawing.elementary import lay_out
from tagstudio.drawing.roles import RoleBar, bars_scene
from tagstudio.drawing.scene import Rect, Scene, Target, Text
from tagstudio.drawing.sketch import Sketch
from tagstudio.drawing.styles import BOLD, LABEL, THIN, TRACE, WORD, Ink, Stroke
from tagstudio.drawing.text import Measure, estimate_width, runs_right_to_left
from tagstudio.drawing.words import ARC_BASE, draw_word, word_width
from tagstudio.model.dependencies import Dependencies
from tagstudio.model.derivation import Derivation
from tagstudio.model.roles import Roles
from tagstudio.model.tree import WRAPPERS, Tree, split_label, unescape

Names = tuple[str, str]
_Part = TypeVar("_Part")
_TAGS_TOP = WORD.height + 1
_TREES_TOP = _TAGS_TOP + 2 * LABEL.height + 4
_DEEPEST, _SHORT = 16, 6  # brackets over one word; words in a phrase


class Look(NamedTuple):
    sign: str
    ink: Ink
    label_ink: Ink
    stroke: Stroke


SHARED = Look("", Ink.LINE, Ink.MUTED, THIN)
SIDES = (
    Look("✓ ", Ink.CHANGED, Ink.CHANGED, BOLD),
    Look("✕ ", Ink.PROBLEM, Ink.PROBLEM, Stroke(1.4, (5, 3))),
)


def trees_overlay(one: Tree, other: Tree, names: Names, measure: Measure = estimate_width) -> Scene:
    """Overlay brackets, function tags, parts of speech and empty elements, but not indices."""
    words = one.words
    sketch = Sketch(measure, runs_right_to_left(words))
    tags = [[unescape(leaf.label) for leaf in tree.tokens()] for tree in (one, other)]
    (phrases, empties), (other_phrases, other_empties) = _parts(one), _parts(other)
    gaps = sorted(_merged(empties, other_empties), key=lambda each: each[0][0])
    widths: list[float] = []
    columns, gap_columns = [], []
    for token in range(1, len(words) + 2):
        for (_, text), look in (gap for gap in gaps if gap[0][0] == token):
            gap_columns.append(len(widths))
            widths.append(sketch.width(look.sign + text, TRACE) + 6)
        if token <= len(words):
            columns.append(len(widths))
            widths.append(_width(sketch, words[token - 1], [side[token - 1] for side in tags]))
    # On a very tall stack, the differences would be out of sight of their words.
    depths = Counter(token for first, last, _ in phrases for token in range(first, last + 1))
    is_deep = max(depths.values(), default=0) > _DEEPEST
    bars = [
        Bar(columns[first - 1], columns[last - 1], look.sign + label, None, *look[1:])
        for (first, last, label), look in _merged(phrases, other_phrases)
        if not (is_deep and look is SHARED and last - first >= _SHORT)
    ]
    centres = draw_bars(sketch, bars, widths, -1)
    for ((_, text), look), column in zip(gaps, gap_columns, strict=True):
        draw_word(sketch, centres[column], look.sign + text, "", None, TRACE, look.label_ink)
    _draw_words(sketch, [centres[column] for column in columns], words, tags)
    shared = f"both, up to {_SHORT} words" if is_deep else "both"
    return _with_key(sketch.scene(margin=8), names, measure, shared)


def derivations_overlay(
    one: Derivation, other: Derivation, names: Names, measure: Measure = estimate_width
) -> Scene:
    """Overlay the arcs, and draw both supertags where they differ."""
    words, sides = one.words, (one, other)
    sketch = Sketch(measure, runs_right_to_left(words))
    tags = [[unescape(entry.pos) for entry in side.entries] for side in sides]
    pairs = [
        [lay_out(supertag, measure) for supertag in pair] if pair[0] != pair[1] else []
        for pair in zip(one.supertags, other.supertags, strict=True)
    ]
    room = [sum(tree.width + 14 for tree in pair) for pair in pairs]
    links = [list(zip(side.heads, side.labels, strict=True)) for side in sides]
    centres = _draw_arcs(sketch, words, tags, links, room)
    for x, width, pair in zip(centres, room, pairs, strict=True):
        left = x - width / 2
        for tree, look in zip(pair, SIDES, strict=False):
            bottom = _TREES_TOP + LABEL.height + tree.height + 6
            card = Rect(left + 1, _TREES_TOP, left + tree.width + 13, bottom)
            sketch.panel(card, look.ink, look.ink, 6, 0.07)
            sketch.text(card.centre[0], card.top + 1, look.sign.strip(), LABEL, look.ink)
            tree.draw(sketch, card.centre[0], card.top + LABEL.height + 2)
            left += tree.width + 14
    return _with_key(sketch.scene(margin=8), names, measure)


def dependencies_overlay(
    one: Dependencies, other: Dependencies, names: Names, measure: Measure = estimate_width
) -> Scene:
    """Overlay the basic arcs and the universal parts of speech."""
    words, sides = [row.form for row in one.words], (one, other)
    sketch = Sketch(measure, runs_right_to_left(words))
    tags = [[row.upos for row in side.words] for side in sides]
    links = [list(zip(s.heads, (row.deprel for row in s.words), strict=True)) for s in sides]
    _draw_arcs(sketch, words, tags, links, [0] * len(words))
    return _with_key(sketch.scene(margin=8), names, measure)


def _parts(tree: Tree) -> tuple[list[tuple[int, int, str]], list[tuple[int, str]]]:
    """List the phrases, inner ones first, and the empty elements with the word after each."""
    phrases, empties = [], []
    for address, span in tree.spans().items():
        node = tree.at(address)
        if node.is_empty_element:
            empties.append((span.start, (node.word or "").partition("-")[0]))
        elif span and node.children and node.label not in WRAPPERS:
            label = node.label.removesuffix(split_label(node.label).indices)
            phrases.append((span[0], span[-1], unescape(label)))
    return phrases[::-1], empties


def roles_overlay(
    one: Roles, other: Roles, names: Names, measure: Measure = estimate_width
) -> Scene:
    sides = (one, other) if has_spans(one) and has_spans(other) else alike(one, other)
    ours, theirs = (
        [(p.token, p.extent, side.sense(p), True) for p in side.predicates]
        + [(p.token, a.extent, a.label, False) for p in side.predicates for a in p.arguments]
        for side in sides
    )
    rows: dict[int, list[RoleBar]] = {}
    for (token, span, text, is_predicate), look in _merged(ours, theirs):
        bar = RoleBar(span, look.sign + text, look.label_ink, None, is_predicate)
        rows.setdefault(token, []).append(bar)
    return _with_key(bars_scene(one.words, dict(sorted(rows.items())), measure), names, measure)


def _merged(one: Iterable[_Part], other: Iterable[_Part]) -> list[tuple[_Part, Look]]:
    spare, merged = Counter(other), []
    for part in one:
        merged.append((part, SHARED if spare[part] > 0 else SIDES[0]))
        spare[part] -= 1
    return merged + [(part, SIDES[1]) for part in spare.elements()]


def _draw_arcs(
    sketch: Sketch,
    words: Sequence[str],
    tags: Sequence[Sequence[str]],
    links: Sequence[Sequence[tuple[int | None, str]]],
    room: Sequence[float],
) -> list[float]:
    arcs = []
    for (column, (head, label)), look in _merged(*map(enumerate, links)):
        if head is not None and head <= len(words):
            arcs.append(Arc(head - 1 if head else None, column, look.sign + label, None, *look[1:]))
    drawn = Arcs(sketch, arcs, len(words))
    widths = [
        max(least, _width(sketch, word, pair))
        for word, least, *pair in zip(words, room, *tags, strict=True)
    ]
    centres = space_columns(widths, 8, drawn)
    drawn.draw(centres, ARC_BASE)
    _draw_words(sketch, centres, words, tags)
    return centres


def _width(sketch: Sketch, word: str, tags: Sequence[str]) -> float:
    return max(
        word_width(sketch, word, look.sign + tag) for tag, look in _merged(tags[:1], tags[1:])
    )


def _draw_words(
    sketch: Sketch, centres: Sequence[float], words: Sequence[str], tags: Sequence[Sequence[str]]
) -> None:
    for token, (x, word, one, other) in enumerate(zip(centres, words, *tags, strict=True), 1):
        draw_word(sketch, x, word, "", Target.of_token(token))
        for row, (tag, look) in enumerate(_merged([one], [other])):
            sketch.text(x, _TAGS_TOP + row * LABEL.height, look.sign + tag, LABEL, look.label_ink)


def _with_key(scene: Scene, names: Names, measure: Measure, shared: str = "both") -> Scene:
    """Add the key, and start the view at the first difference."""
    sketch, left, top = Sketch(measure), scene.bounds.left + 8, scene.bounds.bottom
    texts = [f"{look.sign}only {name}" for look, name in zip(SIDES, names, strict=True)]
    for look, text in zip((*SIDES, SHARED), (*texts, shared), strict=True):
        y = top + LABEL.height / 2
        sketch.path("line", ((left, y), (left + 22, y)), look.ink, look.stroke)
        left = write(sketch, left + 27, top, text, LABEL, look.label_ink) + 16
    key = sketch.scene(margin=6)
    bounds = Rect.around([scene.bounds, key.bounds])
    inks = [look.label_ink for look in SIDES]
    differences = [s.box for s in scene.shapes if isinstance(s, Text) and s.ink in inks]
    first = min((box.centre[0] for box in differences), key=abs, default=0)
    return Scene(bounds, scene.shapes + key.shapes, (first, 0))
