"""Copying a whole project, history included, between any two kinds of database."""

import secrets
from collections.abc import Callable, Mapping
from contextlib import closing
from pathlib import Path

from sqlalchemy import Connection, func, select

from tagstudio.addresses import is_address, shown
from tagstudio.store import backups, files, tables, withholding
from tagstudio.store.database import Database
from tagstudio.store.errors import StoreError
from tagstudio.store.serial import to_json
from tagstudio.store.statements import batches, insert_rows, unnumbered

_LEFT_BEHIND = tables.alembic_version, tables.receipts
_TABLES = [table for table in tables.metadata.sorted_tables if table not in _LEFT_BEHIND]

Report = Callable[[int, int], None] | None


def copy(
    source: Database,
    target: Path,
    settings: Mapping[str, object],
    progress: Report,
    blind_reader: str | None = None,
) -> None:
    """A file for a `blind_reader` has nobody else's work."""
    if is_address(target):
        return _fill(source, target, settings, progress)
    if target.exists():
        raise _taken(target)
    if not target.parent.is_dir():
        raise StoreError(f"{target}: the folder {target.parent} does not exist.")
    partial = target.with_name(f".{target.name}-{secrets.token_hex(4)}.partial")
    try:
        if is_address(source.path):
            _fill(source, partial, settings, progress)
        else:  # page by page is several times quicker than row by row
            backups.copy_file(source.path, partial, progress)
            files.verify(partial, source.path, reads_text=True)
        with closing(Database.at(partial, create=False)) as database:
            with database.writing() as connection:
                _set(connection, settings)
                if blind_reader:
                    withholding.withhold_work(connection, blind_reader)
                    withholding.withhold_drafts(connection, blind_reader)
            database.wipe_deleted()
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)
    return None


def _fill(source: Database, path: Path, settings: Mapping[str, object], progress: Report) -> None:
    target = Database.at(path, create=True)
    target.expect_many()
    with closing(target), source.snapshot() as theirs, target.writing() as ours:
        if not target.is_empty(ours):
            raise _taken(path)
        target.create_tables(ours)
        _copy_rows(theirs, ours, progress)
        _set(ours, settings)
        target.grown(ours)


def _set(connection: Connection, settings: Mapping[str, object]) -> None:
    connection.execute(tables.settings.delete().where(tables.settings.c.key.in_(settings)))
    rows = [{"key": key, "value": to_json(value)} for key, value in settings.items()]
    insert_rows(connection, tables.settings, rows)


def _copy_rows(source: Connection, target: Connection, progress: Report) -> None:
    counts = (source.execute(select(func.count()).select_from(table)) for table in _TABLES)
    done, total = 0, sum(count.scalar_one() for count in counts)
    for table in _TABLES:
        query = select(table).order_by(*table.primary_key).execution_options(yield_per=2000)
        with source.execute(query) as rows:
            for batch in batches(rows.mappings()):
                insert_rows(target, table, [unnumbered(row) for row in batch])
                done += len(batch)
                if progress:
                    progress(done, total)


def _taken(target: Path) -> StoreError:
    return StoreError(
        f"{shown(target)}: there is already a project there. Name a new one, "
        "or add the work to it with `tagstudio merge`."
    )
