"""One SQLite file: its settings, its transactions, and whether it is ours to open."""

import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from sqlalchemy import Connection, QueuePool, create_engine
from sqlalchemy.exc import DBAPIError

from tagstudio.store import tables
from tagstudio.store.backups import back_up
from tagstudio.store.errors import StoreError
from tagstudio.store.files import connect, explain, verify
from tagstudio.store.rows import to_json

APPLICATION_ID = int.from_bytes(b"TAGS")


class Database:
    """Safe to share between threads: each transaction borrows a connection of its own."""

    def __init__(self, path: Path, create: bool) -> None:
        self.path = path
        self._file = path.absolute()
        self._may_create = create
        self._engine = create_engine("sqlite://", creator=self._connect, poolclass=QueuePool)

    def _connect(self) -> sqlite3.Connection:
        connection = connect(self._file, create=self._may_create)
        # If the file is moved while open, a later connection must not start a new one.
        self._may_create = False
        try:
            connection.execute("PRAGMA foreign_keys = ON")
            # With the default rollback journal, so that a closed project is one file.
            connection.execute("PRAGMA synchronous = EXTRA")
            connection.execute("PRAGMA fullfsync = ON")  # macOS's plain fsync stops at the cache
            # Spilling would lock readers out before the commit.
            connection.execute("PRAGMA cache_spill = OFF")
        except sqlite3.Error:
            connection.close()
            raise
        return connection

    def close(self) -> None:
        self._engine.dispose()

    def reading(self) -> AbstractContextManager[Connection]:
        """A consistent view. Keep it short: a writer cannot commit until it ends."""
        return self._transaction("BEGIN")

    def writing(self) -> AbstractContextManager[Connection]:
        """A transaction that takes the write lock first, so that what it reads stays true."""
        return self._transaction("BEGIN IMMEDIATE")

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[Connection]:
        try:
            with self._engine.begin() as connection:
                connection.exec_driver_sql(begin)
                yield connection
        except DBAPIError as error:
            raise explain(self.path, error.orig or error) from error

    def initialize(self, settings: Mapping[str, object]) -> bool:
        """Give an empty file the current schema, and say whether it was empty."""
        with self.reading() as connection:
            if not _is_empty(connection):
                return False
        with self.writing() as connection:
            if not _is_empty(connection):  # another process was quicker
                return False
            tables.metadata.create_all(connection, checkfirst=False)
            connection.execute(
                tables.alembic_version.insert().values(version_num=str(tables.SCHEMA_VERSION))
            )
            rows = [{"key": key, "value": to_json(value)} for key, value in settings.items()]
            connection.execute(tables.settings.insert(), rows)
            _stamp(connection)
        return True

    def bring_up_to_date(self) -> None:
        """Migrate an older project after backing it up. Refuse what is newer or not ours."""
        with self.reading() as connection:
            application = _pragma(connection, "application_id")
            version = _pragma(connection, "user_version")
        if application != APPLICATION_ID:
            raise StoreError(f"{self.path}: this is not a TAG Studio project.")
        if version > tables.SCHEMA_VERSION:
            raise StoreError(
                f"{self.path}: a newer TAG Studio saved this project (format {version}; this one "
                f"reads up to {tables.SCHEMA_VERSION}). Upgrade TAG Studio to open it."
            )
        if version < tables.SCHEMA_VERSION:
            from tagstudio.store.migrations import upgrade  # Alembic is slow to import

            back_up(self.path, keep_as=f"format-{version}")
            with self.writing() as connection:
                upgrade(connection)
                _stamp(connection)

    def verify(self) -> None:
        """Read the whole file, and raise `DamagedProject` if it is not sound."""
        verify(self._file, self.path)


def _pragma(connection: Connection, name: str) -> int:
    return int(connection.exec_driver_sql(f"PRAGMA {name}").scalar_one())


def _is_empty(connection: Connection) -> bool:
    return _pragma(connection, "schema_version") == _pragma(connection, "application_id") == 0


def _stamp(connection: Connection) -> None:
    connection.exec_driver_sql(f"PRAGMA application_id = {APPLICATION_ID}")
    connection.exec_driver_sql(f"PRAGMA user_version = {tables.SCHEMA_VERSION}")
