"""Numbering CoNLL-U rows afresh, with all that refers to them, after they are rearranged."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from tagstudio.model.dependencies import (
    BLANK,
    Dependencies,
    Row,
    column_of,
    connected,
    items_of,
)
from tagstudio.model.dependency_pins import honours
from tagstudio.model.limits import MAX_TOKENS
from tagstudio.model.syntax import Pin

UNUSED = 10 * MAX_TOKENS  # ids from here on are free for new rows
_POINTERS = ("CopyOf", "CxnElt")  # in MISC, these name other rows


def renumbered(
    rows: Sequence[Row], like: Dependencies, stand_ins: Mapping[str, str] | None = None
) -> Dependencies:
    """Number rows in order. Arcs from a row that is gone come from its stand-in, if it has one."""
    ids, words, empties = {"0": "0"}, 0, 0
    for row in rows:
        if not row.is_multiword:
            words, empties = (words + 1, 0) if row.is_word else (words, empties + 1)
            ids[row.id] = f"{words}.{empties}" if empties else str(words)
    heads = ids | {gone: ids[other] for gone, other in (stand_ins or {}).items() if other in ids}
    multiwords = {row.id.partition("-")[0]: row for row in rows if row.is_multiword}
    numbered = []
    for row in rows:
        if multiword := multiwords.get(row.id):
            first, last = multiword.id.split("-")
            numbered.append(replace(multiword, id=f"{ids[first]}-{ids[last]}"))
        if not row.is_multiword:
            numbered.append(_following(row, heads))
    result = connected(replace(like, rows=_padded(numbered)))
    kept = [pin for pin in like.pins if str(pin.token) in ids]
    return replace(result, pins=tuple(_pins_following(kept, heads, like, result)))


def shifted(dependencies: Dependencies, by: int) -> Dependencies:
    """Add to every id, so that the rows can stand with another sentence's."""

    def later(id: str) -> str:
        return re.sub(r"(?<![.\d])\d+", lambda number: str(int(number[0]) + by), id)

    ids = {"0": "0"} | {row.id: later(row.id) for row in dependencies.rows}
    pins = (
        replace(pin, token=pin.token + by, head=pin.head and pin.head + by)
        for pin in dependencies.pins
    )
    rows = tuple(_following(row, ids) for row in dependencies.rows)
    return replace(dependencies, rows=rows, pins=tuple(pins))


def _following(row: Row, ids: Mapping[str, str]) -> Row:
    id, misc = ids[row.id], []
    arcs = [(ids[head], label) for head, label in row.enhanced if ids.get(head, id) != id]
    for item in items_of(row.misc):
        key, _, values = item.partition("=")
        if key in _POINTERS and re.match(r"\d", values):
            pointers = (value.partition(":") for value in values.split(","))
            values = ",".join(ids[at] + colon + rest for at, colon, rest in pointers if at in ids)
            item = values and f"{key}={values}"
        misc += [item] if item else []
    head = ids.get(row.head, BLANK)
    return replace(row.with_enhanced(arcs), id=id, head=head, misc=column_of(misc))


def _pins_following(
    pins: Iterable[Pin], ids: Mapping[str, str], old: Dependencies, new: Dependencies
) -> Iterator[Pin]:
    """Renumber pins. One goes if the edit has overruled it."""
    before, after = {row.id: row for row in old.words}, new.words
    for pin in pins:
        token, head = int(ids[str(pin.token)]), ids.get(str(pin.head))
        moved = replace(pin, token=token, head=None if head is None else int(head))
        is_stranded = (pin.head is not None and head is None) or moved.head == token
        was_kept = honours(before[str(pin.token)], pin)
        if not is_stranded and (honours(after[token - 1], moved) or not was_kept):
            yield moved


def _padded(rows: Sequence[Row]) -> tuple[Row, ...]:
    """Give every word the unnamed further columns that any has."""
    names = sorted({name for row in rows for name, _ in row.extra if name.isdigit()}, key=int)
    blanks = dict.fromkeys(names, BLANK)
    return tuple(
        replace(row, extra=tuple((blanks | dict(row.extra)).items()))
        if names and row.is_word
        else row
        for row in rows
    )
