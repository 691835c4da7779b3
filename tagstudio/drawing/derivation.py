"""The derivation tree: which elementary tree joins which, how, and at what Gorn address."""

from tagstudio.drawing.scene import Rect, Scene, Target
from tagstudio.drawing.sketch import Sketch
from tagstudio.drawing.styles import LABEL, TRACE, WORD, Ink
from tagstudio.drawing.supertags import OPERATION_STYLES
from tagstudio.drawing.text import Measure, estimate_width, runs_right_to_left
from tagstudio.drawing.tidy import tidy
from tagstudio.model.derivation import Attachment, Derivation
from tagstudio.model.supertag import Supertag, format_address

_ROW = 64.0
_WORD_TOP = LABEL.height + 1
_FORK = _WORD_TOP + WORD.height + 3
_LETTERS = {"initial": "α", "modifier": "β", "auxiliary": "β", "coanchor": "◆"}


def derivation_scene(derivation: Derivation, measure: Measure = estimate_width) -> Scene:
    """Draw initial trees as α and the others as β. A cycle is cut, and the cut is named."""
    words = derivation.words
    sketch = Sketch(measure, runs_right_to_left(words))
    tokens, parents = _top_down(derivation)
    entries = [derivation.entry(token) for token in tokens]
    labels = [edge_label(entry.attachment) for entry in entries]
    cuts = {n for n, entry in enumerate(entries) if parents[n] is None and entry.attachment.head}
    for node in cuts:
        labels[node] += f" ↺ {words[entries[node].attachment.head - 1]}"
    names = [
        sketch.width(tree_name(entry.supertag), TRACE) + 3 + sketch.width(words[token - 1], WORD)
        for token, entry in zip(tokens, entries, strict=True)
    ]
    widths = [
        max(name, sketch.width(label, LABEL)) for name, label in zip(names, labels, strict=True)
    ]
    places = [(x, depth * _ROW) for x, depth in tidy(parents, widths, 16)]

    for node, (token, entry, parent) in enumerate(zip(tokens, entries, parents, strict=True)):
        (x, top), arc = places[node], Target.of_token(token, "arc")
        ink, stroke = OPERATION_STYLES[entry.attachment.operation]
        if parent is not None:
            fork = places[parent][0], places[parent][1] + _FORK
            sketch.path("line", (fork, (x, top - 2)), ink, stroke, arc)
        sketch.label(x, top, labels[node], LABEL, Ink.PROBLEM if node in cuts else ink, arc)
        top += _WORD_TOP
        box = Rect(x - names[node] / 2, top, x + names[node] / 2, top + WORD.height)
        _draw_node(sketch, box, tree_name(entry.supertag), words[token - 1], Target.of_token(token))
    return sketch.scene(places[0] if places else (0, 0)).showing("tree", derivation)


def _draw_node(sketch: Sketch, box: Rect, name: str, word: str, target: Target) -> None:
    sketch.panel(box.grown(4, 0.5), target=target)
    name_top = box.top + WORD.ascent - TRACE.ascent
    sketch.text(box.left + sketch.width(name, TRACE) / 2, name_top, name, TRACE, Ink.MUTED, target)
    sketch.text(box.right - sketch.width(word, WORD) / 2, box.top, word, WORD, Ink.TEXT, target)


def tree_name(supertag: Supertag) -> str:
    return _LETTERS.get(supertag.kind, supertag)


def edge_label(link: Attachment) -> str:
    return link.label if link.address is None else f"{link.label} ({format_address(link.address)})"


def _top_down(derivation: Derivation) -> tuple[list[int], list[int | None]]:
    """List the tokens, heads first, and the place in that list of each one's parent."""
    dependents = derivation.dependents()
    places: dict[int, int] = {}
    parents: list[int | None] = []
    for start in (*dependents[0], *range(1, len(dependents))):
        if start in places:
            continue
        *_, root = derivation.ancestry(start)  # in a cycle, this ends somewhere on it
        pending: list[tuple[int, int | None]] = [(root, None)]
        while pending:
            token, parent = pending.pop()
            places[token] = len(parents)
            parents.append(parent)
            pending += [(d, places[token]) for d in reversed(dependents[token]) if d != root]
    return list(places), parents
