"""Laying a graph out after an edit: what was there stays, and what is new finds a free place."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from tagstudio.drawing.free_space import FreeSpace
from tagstudio.drawing.graph_boxes import Box, Key, node_key
from tagstudio.drawing.graph_layout import (
    GAP,
    ROW,
    Arrangement,
    Size,
    frame_at,
    laid_out,
    lines_of,
    shown_boxes,
    tree_frames,
)
from tagstudio.drawing.scene import Point, Rect

_MOST_NEW = 24  # places to find; with more, a fresh layout is both quicker and better


def settled(
    boxes: Sequence[Box],
    sizes: Sequence[Size],
    earlier: Arrangement,
    wishes: Mapping[Key, Point],
) -> Arrangement:
    """Keep each box where it was, unless it has a new parent or `wishes` to be elsewhere."""
    earlier = _following_rename(earlier, boxes)
    shown, lines = shown_boxes(boxes, earlier.as_tree), lines_of(boxes, earlier.as_tree)
    before = {box.key: _parent_key(earlier.boxes, box) for box in earlier.boxes}
    places: dict[Key, Rect] = {}
    shifting: dict[int, Point] = {}
    blocks: dict[int, list[int]] = {}  # each new subtree's boxes, under each one of them
    for index, box in shown.items():
        old = earlier.places.get(box.key)
        is_rehung = box.parent is not None and before.get(box.key) != _parent_key(boxes, box)
        if box.parent in blocks:
            blocks[index] = blocks[box.parent]
            blocks[index].append(index)
        elif old is None or is_rehung or _is_leaving(boxes, index, before):
            blocks[index] = [index]
        elif box.key in wishes or math.dist((old.width, old.height), sizes[index]) > 0.01:
            shifting[index] = wishes.get(box.key, old.centre)
        else:
            places[box.key] = old
    new = [block for index, block in blocks.items() if block[0] == index]
    is_mostly_new = len(blocks) > max(4, len(shown) / 2) or len(new) > _MOST_NEW
    if is_mostly_new or boxes[0].key != earlier.boxes[0].key:
        return laid_out(boxes, sizes)

    routes = {
        (a, b): earlier.routes[a, b]
        for a, b, _ in lines
        if a in places and b in places and (a, b) in earlier.routes
    }
    space = FreeSpace(places.values(), routes.values())
    for index, wish in shifting.items():
        places[boxes[index].key] = space.take([frame_at(wish, sizes[index])], (0, 20, -20))[0]
    for block in sorted(new, key=lambda block: boxes[block[0]].kind == "reentrancy"):
        keys = [boxes[index].key for index in block]
        ends = [places[b] for a, b, _ in lines if a == keys[0] and b in places]
        frames = _place(boxes, sizes, block, places, ends, space)
        places.update(zip(keys, frames, strict=True))
    for a, b, _ in lines:
        if (a, b) not in routes:
            routes[a, b] = space.route(places[a], places[b])
    return Arrangement(boxes, places, routes, earlier.as_tree, is_fresh=False)


def _parent_key(boxes: Sequence[Box], box: Box) -> Key | None:
    return None if box.parent is None else boxes[box.parent].key


def _is_leaving(boxes: Sequence[Box], index: int, before: Mapping[Key, Key | None]) -> bool:
    """Whether a reentrancy's role has become the one at which its node is written."""
    return boxes[index].kind == "role" and before.get(boxes[index + 1].key) != boxes[index].key


def _place(
    boxes: Sequence[Box],
    sizes: Sequence[Size],
    block: list[int],
    places: Mapping[Key, Rect],
    ends: list[Rect],
    space: FreeSpace,
) -> list[Rect]:
    """Put a new subtree under its parent, a reentrancy between its ends, or a piece beside all."""
    number = {index: place for place, index in enumerate(block)}
    parents = [number.get(boxes[index].parent) for index in block]  # type: ignore[arg-type]
    frames = tree_frames(parents, [sizes[index] for index in block])
    parent = _parent_key(boxes, boxes[block[0]])
    if parent is None:
        x, y = places[boxes[0].key].centre
        beside = x + (places[boxes[0].key].width + frames[0].width) / 2 + 5 * GAP
        return space.take(_shifted(frames, (beside, y)), (0,))
    x, y = places[parent].centre
    if ends:
        middle = (x + ends[0].centre[0]) / 2, (y + ends[0].centre[1]) / 2
        rises = (0, ROW / 2, -ROW / 2, ROW, -ROW, 2 * ROW)
        return space.take(_shifted(frames, middle), rises, [places[parent], *ends])
    under = x, places[parent].bottom + ROW - 13
    return space.take(_shifted(frames, under), (0, ROW / 2, ROW, 2 * ROW), [places[parent]])


def _shifted(frames: Sequence[Rect], first_centre: Point) -> list[Rect]:
    x, y = frames[0].centre
    return [frame.moved(first_centre[0] - x, first_centre[1] - y) for frame in frames]


def _following_rename(earlier: Arrangement, boxes: Sequence[Box]) -> Arrangement:
    """If one variable has taken another's place, rewrite the earlier keys to say so."""
    old, new = _variables(earlier.boxes), _variables(boxes)
    pairs = [pair for pair in zip(old, new, strict=False) if pair[0] != pair[1]]
    if len(old) != len(new) or len(pairs) != 1:
        return earlier

    def key(parts: Key) -> Key:
        return tuple(pairs[0][1] if part == pairs[0][0] else part for part in parts)

    return replace(
        earlier,
        boxes=[box._replace(key=key(box.key)) for box in earlier.boxes],
        places={key(each): place for each, place in earlier.places.items()},
        routes={(key(a), key(b)): route for (a, b), route in earlier.routes.items()},
    )


def _variables(boxes: Iterable[Box]) -> list[str | int]:
    return [box.key[1] for box in boxes if box.kind == "instance"]


def dragged(arrangement: Arrangement, variable: str, to: Point) -> dict[Key, Point]:
    """Return the wishes that carry a node to a point, with its role and all that hangs from it."""
    boxes, places = arrangement.boxes, arrangement.places
    first = next(index for index, box in enumerate(boxes) if box.key == node_key(variable))
    carried = [first]
    for index, box in enumerate(boxes):
        if box.parent in carried and box.key in places:
            carried.append(index)
    x, y = places[boxes[first].key].centre
    keys = [boxes[index].key for index in (*carried, boxes[first].parent) if index is not None]
    return {key: places[key].moved(to[0] - x, to[1] - y).centre for key in keys}
