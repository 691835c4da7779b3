"""Elementary trees in the field's notation: ↓ * ◇ ◆ ε, with deep roles as subscripts."""

from functools import lru_cache
from typing import NamedTuple

from tagstudio.drawing.scene import Scene, Target
from tagstudio.drawing.sketch import Sketch
from tagstudio.drawing.styles import SMALL, TRACE, Font, Ink
from tagstudio.drawing.text import Measure, estimate_width, shown
from tagstudio.drawing.tidy import tidy
from tagstudio.model.supertag import Node, NodeKind, Supertag

_ROW = 25
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_INKS = {
    NodeKind.SLOT: Ink.SUBSTITUTION,
    NodeKind.FOOT: Ink.ADJUNCTION,
    NodeKind.COANCHOR: Ink.COANCHOR,
    NodeKind.EMPTY: Ink.MUTED,
}


class _Placed(NamedTuple):
    x: float
    top: float
    text: str
    font: Font
    ink: Ink
    parent: int | None


class ElementaryTree(NamedTuple):
    """A supertag laid out, with its top left corner at the origin."""

    width: float
    height: float
    nodes: tuple[_Placed, ...]

    def draw(self, sketch: Sketch, x: float, top: float, target: Target | None = None) -> None:
        """Draw the tree centred on `x`."""
        left = x - self.width / 2
        for node in self.nodes:
            place = left + node.x, top + node.top
            if node.parent is not None:
                parent = self.nodes[node.parent]
                fork = left + parent.x, top + parent.top + SMALL.height
                sketch.path("line", (fork, place), Ink.LINE)
            sketch.text(*place, node.text, node.font, node.ink, target)


@lru_cache(maxsize=4096)
def lay_out(supertag: Supertag, measure: Measure, word: str | None = None) -> ElementaryTree:
    """Lay a supertag out, with the word, if one is given, under its anchor."""
    order = {address: place for place, address in enumerate(supertag.nodes)}
    parents = [order[address[:-1]] if address else None for address in order]
    plain = Ink.COANCHOR if supertag.kind == "coanchor" else Ink.TEXT
    labels = [
        (_label(node), SMALL, _INKS.get(node.kind, plain)) for node in supertag.nodes.values()
    ]
    if word is not None:
        parents.append(list(supertag.nodes.values()).index(supertag.anchor))
        labels.append((word, TRACE, Ink.TEXT))
    widths = [measure(shown(text), font) for text, font, _ in labels]
    nodes = tuple(
        _Placed(x, depth * _ROW, *label, parent)
        for (x, depth), label, parent in zip(tidy(parents, widths, 9), labels, parents, strict=True)
    )
    width = max(node.x + width / 2 for node, width in zip(nodes, widths, strict=True))
    return ElementaryTree(width, max(node.top + node.font.height for node in nodes), nodes)


def _label(node: Node) -> str:
    role = "" if node.role is None else str(node.role).translate(_SUBSCRIPTS)
    return f"{node.category}{role}{node.kind}"


def supertag_scene(
    supertag: str, measure: Measure = estimate_width, word: str | None = None
) -> Scene:
    """Draw one supertag alone, with the word, if one is given, under its anchor."""
    sketch = Sketch(measure)
    lay_out(Supertag(supertag), measure, word).draw(sketch, 0, 0)
    return sketch.scene(margin=4)
