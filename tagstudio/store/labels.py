"""The list of labels: those found in imported work, and what people added and struck out."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from sqlalchemy import Connection

from tagstudio.model.labels import NOUNS, LabelKind, Labels, Listed, distinct, seeded
from tagstudio.store import resources
from tagstudio.store.serial import from_json, to_json

KIND, _FOUND, _CHOSEN = "labels", "found", "chosen"


def read(connection: Connection) -> Labels:
    return _combine(*(resources.read(connection, KIND, name) for name in (_FOUND, _CHOSEN)))


def record_found(connection: Connection, author: str, counts: Mapping[Listed, int]) -> None:
    if not counts:
        return
    found = _load(connection, _FOUND)
    for (kind, label), count in counts.items():
        of_kind = found.setdefault(kind, {})
        of_kind[label] = of_kind.get(label, 0) + count
    resources.save(connection, author, KIND, {_FOUND: to_json(found)})


def choose(connection: Connection, author: str, choices: Iterable[tuple[Listed, bool]]) -> None:
    """List or strike out labels. A choice outlasts later imports."""
    chosen = _load(connection, _CHOSEN)
    for (kind, label), listed in choices:
        chosen.setdefault(kind, {})[label] = listed
    resources.save(connection, author, KIND, {_CHOSEN: to_json(chosen)})


def _load(connection: Connection, name: str) -> Any:
    return from_json(resources.read(connection, KIND, name) or "{}")


@lru_cache(maxsize=4)
def _combine(found_text: str | None, chosen_text: str | None) -> Labels:
    found, chosen = from_json(found_text or "{}"), from_json(chosen_text or "{}")

    def listed(kind: LabelKind) -> tuple[str, ...]:
        choices = chosen.get(kind, {})
        labels = distinct([*seeded(kind, found.get(kind, {})), *choices])
        return tuple(label for label in labels if choices.get(label, True))

    return Labels({kind: listed(kind) for kind in NOUNS})
