"""Elementary trees in the field's notation: ↓ * ◇ ◆ ε, with deep roles as subscripts."""

from functools import lru_cache
from typing import NamedTuple

from tagstudio.drawing.scene import Rect, Scene, Target
from tagstudio.drawing.sketch import Sketch
from tagstudio.drawing.styles import SMALL, TRACE, Font, Ink
from tagstudio.drawing.text import Measure, estimate_width, shown
from tagstudio.drawing.tidy import tidy
from tagstudio.model.supertag import Address, Node, NodeKind, Supertag

ROW = 25
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
INKS = {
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
    address: Address | None  # None for the word
    width: float


class ElementaryTree(NamedTuple):
    """A supertag laid out, with its top left corner at the origin."""

    width: float
    height: float
    nodes: tuple[_Placed, ...]

    def boxes(self, x: float, top: float) -> dict[Address, Rect]:
        """Return where `draw` puts each node's label."""
        left = x - self.width / 2
        return {
            node.address: Rect(-node.width / 2, 0, node.width / 2, SMALL.height).moved(
                left + node.x, top + node.top
            )
            for node in self.nodes
            if node.address is not None
        }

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
    plain = Ink.COANCHOR if supertag.kind == "coanchor" else Ink.TEXT
    return _lay_out(supertag.root, measure, word, plain)


def _lay_out(root: Node, measure: Measure, word: str | None, plain: Ink) -> ElementaryTree:
    nodes = dict(root.walk())
    addresses: list[Address | None] = [*nodes]
    places = {address: place for place, address in enumerate(nodes)}
    parents = [places[address[:-1]] if address else None for address in nodes]
    labels = [(_label(node), SMALL, INKS.get(node.kind, plain)) for node in nodes.values()]
    if word is not None:
        kinds = [node.kind for node in nodes.values()]
        parents.append(kinds.index(NodeKind.ANCHOR) if NodeKind.ANCHOR in kinds else 0)
        labels.append((word, TRACE, Ink.TEXT))
        addresses.append(None)
    widths = [measure(shown(text), font) for text, font, _ in labels]
    placed = tuple(
        _Placed(x, depth * ROW, *labels[n], parents[n], addresses[n], widths[n])
        for n, (x, depth) in enumerate(tidy(parents, widths, 9))
    )
    width = max(node.x + node.width / 2 for node in placed)
    return ElementaryTree(width, max(node.top + node.font.height for node in placed), placed)


def _label(node: Node) -> str:
    role = "" if node.role is None else str(node.role).translate(_SUBSCRIPTS)
    return f"{node.category}{role}{node.kind}"


def supertag_scene(
    supertag: str, measure: Measure = estimate_width, word: str | None = None
) -> Scene:
    """Draw one supertag alone, with the word, if one is given, under its anchor."""
    sketch = Sketch(measure)
    lay_out(Supertag(supertag), measure, word).draw(sketch, 0, 0)
    scene = sketch.scene(margin=4)
    return scene if word else scene.showing("tree", Supertag(supertag))


def editable_scene(root: Node, measure: Measure, word: str) -> Scene:
    """Draw a tree that may not be a supertag yet, with a target for each node."""
    sketch, tree = Sketch(measure), _lay_out(root, measure, word, Ink.TEXT)
    for address, box in tree.boxes(0, 0).items():
        sketch.panel(box.grown(3, 1), Ink.CARD, target=Target("node", address))
    tree.draw(sketch, 0, 0)
    return sketch.scene()
