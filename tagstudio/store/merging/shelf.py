"""Merging rule sets, labels and the other named texts."""

from collections import defaultdict
from itertools import count

from sqlalchemy import Connection, select

from tagstudio.store import labels, resources, tables
from tagstudio.store.rows import Row
from tagstudio.store.serial import from_json, to_json
from tagstudio.store.statements import insert_rows, rows_where, unnumbered


def merge_resources(ours: Connection, theirs: Connection) -> tuple[int, list[str]]:
    """Add their versions. Return how many texts have new ones, and notes on those kept twice."""
    table = tables.resources
    known, known_to_them = (set(each.scalars(select(table.c.id))) for each in (ours, theirs))
    arrivals = defaultdict(list)
    new = rows_where(theirs, table.c.id, known_to_them - known)
    for row in sorted(new, key=lambda row: row["number"]):
        arrivals[row["kind"], row["name"]].append(unnumbered(row))
    notes = []
    for (kind, name), rows in arrivals.items():
        held = [version._asdict() for version in resources.versions(ours, kind, name)[:1]]
        their_versions = resources.versions(theirs, kind, name)
        other = their_versions[0]._asdict()
        insert_rows(ours, table, rows)
        for mine in held:
            if other["id"] in known:  # only older versions were new to us
                _make_latest(ours, mine)
            elif mine["id"] in known_to_them or mine["text"] == other["text"]:
                continue
            elif kind == labels.KIND:
                base = next((each.text for each in their_versions if each.id in known), None)
                merged = _blend_labels(base, mine["text"], other["text"])
                resources.save(ours, other["author"], kind, {name: merged})
            else:
                notes += _keep_both(ours, mine, other)
    return len(arrivals), notes


def _blend_labels(base: str | None, mine: str, other: str) -> str:
    before, merged = from_json(base or "{}"), from_json(mine)
    for kind, entries in from_json(other).items():
        changed = entries.items() - before.get(kind, {}).items()
        merged[kind] = merged.get(kind, {}) | dict(sorted(changed))
    return to_json(merged)


def _keep_both(connection: Connection, mine: Row, other: Row) -> list[str]:
    """The later text keeps the name, and any text outlasts a deletion."""
    older, newer = sorted((mine, other), key=lambda row: (not row["removed"], row["saved_at"]))
    if newer is mine:
        _make_latest(connection, mine)
    if older["removed"]:
        return []
    kind, name, author = older["kind"], older["name"], older["author"]
    names = (f"{name} ({author}{f' {number}' * (number > 1)})" for number in count(1))
    free = next(n for n in names if resources.read(connection, kind, n) in (None, older["text"]))
    resources.save(connection, author, kind, {free: older["text"]})
    return [f"“{name}” was changed in both; the earlier text is kept as “{free}”."]


def _make_latest(connection: Connection, row: Row) -> None:
    connection.execute(tables.resources.delete().filter_by(id=row["id"]))
    insert_rows(connection, tables.resources, [unnumbered(row)])
