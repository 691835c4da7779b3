"""What a supertag offers its dependents, in the order met walking outward from its anchor.

For `S(NP0↓ VP(V◇ NP1↓))`:

    left:  VP site, S site, NP0 slot, S site
    right: VP site, NP1 slot, VP site, S site
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from tagstudio.model.derivation import ADJOIN, COANCHOR, UNNUMBERED
from tagstudio.model.supertag import Address, Node, NodeKind, Side, Supertag

# How a supertag attaches: ("NP", None) substitutes, ("VP", "left") adjoins, () co-anchors.
Signature = tuple[str, Side | None] | tuple[()]
_WORDLESS = (NodeKind.PHRASE, NodeKind.EMPTY)


class Stop(NamedTuple):
    """A slot or co-anchor, which takes one dependent, or a site, which takes any number."""

    label: str
    signature: Signature
    address: Address
    gap: int = 0
    at_edge: bool = False  # no word of the node lies further out, so levels can be added

    @property
    def is_site(self) -> bool:
        return self.label == ADJOIN


def side_of(token: int, head: int) -> Side:
    return "left" if token < head else "right"


def slot_label(role: int | None) -> str:
    return UNNUMBERED if role is None else str(role)


@lru_cache(maxsize=32_768)
def signature(supertag: Supertag) -> Signature:
    if supertag.kind == "coanchor":
        return ()
    return supertag.root.category, supertag.side if supertag.adjoins else None


@lru_cache(maxsize=32_768)
def frontier(supertag: Supertag) -> dict[Side, tuple[Stop, ...]]:
    """Return the stops on each side of the anchor, innermost first."""
    walk = list(_walk(supertag.root, (), is_modifier=supertag.kind == "modifier"))
    anchor = walk.index(NodeKind.ANCHOR) if NodeKind.ANCHOR in walk else 0
    return {"left": _stops(walk[:anchor][::-1]), "right": _stops(walk[anchor + 1 :])}


def _stops(outward: list[Stop | NodeKind]) -> tuple[Stop, ...]:
    """Leave out the sites beyond the foot: adjoining there would wrap round the host."""
    foot = outward.index(NodeKind.FOOT) if NodeKind.FOOT in outward else len(outward)
    return tuple(
        stop
        for index, stop in enumerate(outward)
        if isinstance(stop, Stop) and (index < foot or not stop.is_site)
    )


def _walk(node: Node, address: Address, is_modifier: bool = False) -> Iterator[Stop | NodeKind]:
    if node.kind is NodeKind.SLOT:
        yield Stop(slot_label(node.role), (node.category, None), address)
    elif node.kind is NodeKind.COANCHOR:
        yield Stop(COANCHOR, (), address)
    elif node.kind in (NodeKind.ANCHOR, NodeKind.FOOT):
        yield node.kind
    elif worded := [index for index, child in enumerate(node.children) if _has_words(child)]:
        head, count = _head_child(node, worded), len(node.children)
        gaps = range(count + 1)
        if is_modifier:
            # Its root never appears in the tree, so it hosts only between its own children.
            gaps = (
                range(2, count) if node.children[0].kind is NodeKind.FOOT else range(1, count - 1)
            )
        for gap in range(count + 1):
            if gap in gaps:
                side: Side = "left" if gap <= head else "right"
                at_edge = not is_modifier and not worded[0] < gap <= worded[-1]
                yield Stop(ADJOIN, (node.category, side), address, gap, at_edge)
            if gap < count:
                yield from _walk(node.children[gap], (*address, gap + 1))


def _has_words(node: Node) -> bool:
    return any(map(_has_words, node.children)) if node.children else node.kind not in _WORDLESS


def _head_child(node: Node, worded: list[int]) -> int:
    """Return the child that holds the anchor; off the spine, the nearest co-anchor."""

    def distance(index: int) -> tuple[int, int]:
        child = node.children[index]
        below = list(child.walk()) if child.children else [((), child)]
        if any(n.kind is NodeKind.ANCHOR for _, n in below):
            return 0, 0
        depths = [len(address) for address, n in below if n.kind is NodeKind.COANCHOR]
        return (1, min(depths)) if depths else (2, 0)

    return worded[0] if len(worded) == 1 else min(worded, key=distance)
