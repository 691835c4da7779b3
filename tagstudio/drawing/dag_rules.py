"""A DAG rule as a picture: states arrive at a node, which passes states on and writes trees."""

from typing import Literal, NamedTuple

from tagstudio.dag.rules import EMPTY, Fragment, Phrase, Repeat, Rule
from tagstudio.dag.writing import shown, variable_names
from tagstudio.drawing.scene import Rect, Scene, Target
from tagstudio.drawing.sketch import Sketch
from tagstudio.drawing.styles import CATEGORY, DASHED, LABEL, THIN, WORD, Font, Ink
from tagstudio.drawing.text import Measure, estimate_width
from tagstudio.drawing.tidy import tidy

STATE = Font(11)
_ROW, _GAP, _HALF = 32, 10, 9
_MOST_SIDE_BY_SIDE = 4  # incoming states; more are read off the trees
_FONTS = {"state": STATE, "phrase": CATEGORY, "word": WORD, "role": LABEL, "node": CATEGORY}


class _Item(NamedTuple):
    kind: Literal["state", "phrase", "word", "role", "node"]
    text: str
    parent: int | None
    ink: Ink = Ink.TEXT


def draw_state(
    sketch: Sketch, x: float, top: float, state: str, ink: Ink, target: Target | None = None
) -> None:
    half = sketch.width(state, STATE) / 2 + 4
    frame = Rect(x - half, top - 0.5, x + half, top + STATE.height + 0.5)
    sketch.panel(frame, Ink.PAPER, radius=7)
    sketch.panel(frame, ink, None if ink is Ink.MUTED else ink, 7, 0.12)
    sketch.text(x, top, state, STATE, ink, target)


def rule_scene(rule: Rule, measure: Measure = estimate_width) -> Scene:
    sketch = Sketch(measure)
    incoming = [state + "*" * (state in rule.starred) for state in rule.incoming]
    names = variable_names(len(rule.outgoing))
    items = [_Item("node", shown(rule.label or ""), None)]
    for place, state in enumerate(rule.outgoing):
        mark = rule.repeats[place] if rule.repeats else ""
        if rule.roles:
            items.append(_Item("role", rule.roles[place], 0, Ink.RELATION))
        text = (names[place] if rule.outputs else state) + mark
        items.append(_Item("state", text, len(items) - 1 if rule.roles else 0, Ink.CHANGED))
    x, right = _draw_trees(sketch, items, 0, 1.3)[0], _right_edge(sketch)

    above = incoming
    if len(above) > _MOST_SIDE_BY_SIDE and rule.outputs:
        above = [*above[: _MOST_SIDE_BY_SIDE - 2], "…"]
    widths = [sketch.width(state, STATE) + 8 for state in above]
    places = tidy([None] * len(above), widths, _GAP)
    middle = (places[0][0] + places[-1][0]) / 2
    for state, (offset, _) in zip(above, places, strict=True):
        tail, tip = (x + offset - middle, _HALF - 2), (x + (offset - middle) / 6, _ROW * 1.3 - 13)
        sketch.path("line", [tail, tip], Ink.LINE)
        sketch.arrowhead(tail, tip, Ink.LINE)
        draw_state(sketch, tail[0], -STATE.height / 2, state, Ink.SELECTION)

    if rule.outputs:
        right = max(right, _right_edge(sketch))
        sketch.text(right + 14, _ROW * 1.3 - 12, "→", Font(19), Ink.MUTED)
        items = []
        for state, tree in zip(incoming, rule.outputs, strict=True):
            items.append(_Item("state", state, None, Ink.SELECTION))
            _add_tree(
                items,
                tree or (EMPTY,),
                [f"{s}.{n}" for s, n in zip(rule.outgoing, names, strict=True)],
            )
        _draw_trees(sketch, items, right + 40, 0)
    return sketch.scene()


def _add_tree(items: list[_Item], fragment: Fragment, variables: list[str]) -> None:
    parent = len(items) - 1
    for item in fragment:
        if isinstance(item, int):
            items.append(_Item("state", variables[item], parent, Ink.CHANGED))
        elif isinstance(item, Phrase):
            items.append(_Item("phrase", shown(item.label), parent))
            _add_tree(items, item.children, variables)
        elif isinstance(item, Repeat):
            items.append(_Item("role", "each", parent, Ink.MUTED))
            _add_tree(items, item.children, variables)
        else:
            items.append(_Item("word", shown(item), parent))


def _right_edge(sketch: Sketch) -> float:
    return sketch.scene(margin=0).bounds.right


def _draw_trees(sketch: Sketch, items: list[_Item], left: float, first_row: float) -> list[float]:
    """Draw trees side by side, and return the centre of each item."""
    widths = [
        sketch.width(item.text, _FONTS[item.kind]) + (18 if item.kind == "node" else 8)
        for item in items
    ]
    places = tidy([item.parent for item in items], widths, _GAP)
    centres = [(left + x, (first_row + depth) * _ROW) for x, depth in places]
    for item, (x, y) in zip(items, centres, strict=True):
        if item.parent is not None:
            above, (from_x, from_y) = items[item.parent], centres[item.parent]
            stroke = DASHED if above.ink is Ink.MUTED else THIN
            start = from_y + (_HALF if above.text else 0)
            sketch.path("line", [(from_x, start), (x, y - _HALF)], Ink.LINE, stroke)
    for item, (x, y), width in zip(items, centres, widths, strict=True):
        font = _FONTS[item.kind]
        if item.kind == "state":
            draw_state(sketch, x, y - font.height / 2, item.text, item.ink)
            continue
        if item.kind == "node" and item.text:
            sketch.panel(Rect(x, y, x, y).grown(width / 2, 12), Ink.CARD, Ink.TEXT, 8)
        elif item.kind == "node":  # an epsilon or merge rule reads no node
            sketch.panel(Rect(x, y - 12, x, y).grown(2, 0), Ink.LINE, radius=2)
        sketch.text(x, y - font.height / 2, item.text, font, item.ink)
    return [x for x, _ in centres]
