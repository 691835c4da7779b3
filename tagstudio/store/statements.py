"""Reading and writing any number of rows in few statements."""

from __future__ import annotations

import time
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import islice
from typing import Any, TypeVar

from sqlalchemy import Column, Connection, Executable, Table, bindparam, select

from tagstudio.store.rows import Row

Item = TypeVar("Item")
BATCH_SIZE = 500


def batches(items: Iterable[Item]) -> Iterator[list[Item]]:
    rest = iter(items)
    while batch := list(islice(rest, BATCH_SIZE)):
        yield batch


def rows_where(connection: Connection, column: Column[Any], values: Iterable[str]) -> Iterator[Row]:
    for batch in batches(values):
        found = connection.execute(_selection(column), {"values": batch})
        yield from map(dict, found.mappings().all())


def rows_by_id(connection: Connection, table: Table, ids: Iterable[str]) -> dict[str, Row]:
    return {row["id"]: row for row in rows_where(connection, table.c.id, ids)}


def insert_rows(connection: Connection, table: Table, rows: Sequence[Row]) -> None:
    if rows:
        connection.execute(table.insert(), rows)


def update_rows(connection: Connection, table: Table, rows: Iterable[Row]) -> None:
    """Set each row's columns in the row with its id."""
    alike: dict[frozenset[str], list[Row]] = defaultdict(list)
    for row in rows:
        columns = {name: value for name, value in row.items() if name != "id"}
        alike[frozenset(row)].append(columns | {"row": row["id"]})
    for group in alike.values():
        connection.execute(_update(table), group)


def save_rows(
    connection: Connection, table: Table, rows: Sequence[Row], held: Mapping[str, Row]
) -> list[Row]:
    """Store those of the rows that are new or differ from what is held, and return them."""
    new = [row for row in rows if row["id"] not in held]
    changed = []
    for row in rows:
        if (old := held.get(row["id"])) and row | {"version": old["version"]} != old:
            # Later merges find a changed row by its time.
            when = time.time() if row["changed_at"] == old["changed_at"] else row["changed_at"]
            changed.append(row | {"version": old["version"] + 1, "changed_at": when})
    update_rows(connection, table, changed)
    insert_rows(connection, table, new)
    return [*new, *changed]


def unnumbered(row: Mapping[Any, Any]) -> Row:
    """Drop the number that orders a row within its own copy, so that it is given another."""
    return {name: value for name, value in row.items() if name != "number"}


@cache
def _selection(column: Column[Any]) -> Executable:
    return select(column.table).where(column.in_(bindparam("values")))


@cache
def _update(table: Table) -> Executable:
    return table.update().where(table.c.id == bindparam("row"))
