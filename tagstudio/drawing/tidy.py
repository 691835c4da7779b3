"""Compact tree layout: subtrees slide together until they touch (Reingold and Tilford 1981)."""

from collections.abc import Sequence

_Outline = list[tuple[float, float]]  # a subtree's left and right edge in each row, from its root


def tidy(
    parents: Sequence[int | None], widths: Sequence[float], gap: float
) -> list[tuple[float, int]]:
    """Return each node's centre and depth, with the leftmost edge at 0.

    Nodes are listed after their parents, and siblings from left to right. Several roots stand
    side by side.
    """
    children: dict[int | None, list[int]] = {}
    for node, parent in enumerate(parents):
        children.setdefault(parent, []).append(node)
    offsets = [0.0] * len(parents)  # from the parent
    outlines: dict[int, _Outline] = {}

    def pack(siblings: list[int]) -> _Outline:
        packed: _Outline = []
        for node in siblings:
            outline = outlines.pop(node)
            facing = list(zip(packed, outline, strict=False))
            shift = offsets[node] = max((a[1] + gap - b[0] for a, b in facing), default=0)
            packed[: len(outline)] = [(a[0], b[1] + shift) for a, b in facing] + [
                (left + shift, right + shift) for left, right in outline[len(facing) :]
            ]
        middle = offsets[siblings[-1]] / 2 if siblings else 0
        for node in siblings:
            offsets[node] -= middle
        return [(left - middle, right - middle) for left, right in packed] if middle else packed

    for node in reversed(range(len(parents))):
        outlines[node] = [(-widths[node] / 2, widths[node] / 2), *pack(children.get(node, []))]
    origin = -min((left for left, _ in pack(children.get(None, []))), default=0)

    places: list[tuple[float, int]] = []
    for parent, offset in zip(parents, offsets, strict=True):
        x, depth = (origin, -1) if parent is None else places[parent]
        places.append((x + offset, depth + 1))
    return places
