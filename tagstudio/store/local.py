"""A project in one SQLite file: its settings, its transactions, and taking turns at it."""

import random
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import cast

from sqlalchemy import Connection, QueuePool, create_engine
from sqlalchemy.exc import DBAPIError

from tagstudio.store import backups, files, tables
from tagstudio.store.database import Database
from tagstudio.store.errors import StoreError
from tagstudio.store.files import connect, explain, verify

APPLICATION_ID = int.from_bytes(b"TAGS")

# SQLite keeps no queue, and a waiter looks ever more seldom, so a busy writer could starve it.
# Instead, waiters look often, and whoever has had a whole turn pauses for longer than that.
_LOOK_SECONDS = 0.004
_PAUSE_SECONDS = 0.005
_TURN_SECONDS = 0.1


class LocalDatabase(Database):
    def __init__(self, path: Path, create: bool) -> None:
        if not create and not path.is_file():
            raise StoreError(f"{path}: there is no such project.")
        if path.is_file() and not path.stat().st_size and files.list_backups(path):
            raise files.damaged(path, "the project is damaged: its file is empty")
        self._file = path.absolute()
        self._may_create, self._spills = create, False
        self._turn_began = self._last_write = 0.0
        engine = create_engine("sqlite://", creator=self._connect, poolclass=QueuePool)
        super().__init__(path, engine)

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
            connection.execute(f"PRAGMA cache_spill = {self._spills}")
        except files.FAILURES as error:
            connection.close()
            raise explain(self.path, error) from error
        return connection

    def reading(self) -> AbstractContextManager[Connection]:
        return self._transaction("BEGIN")

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        now = time.monotonic()
        if now - self._last_write > _PAUSE_SECONDS:
            self._turn_began = now
        elif now - self._turn_began > _TURN_SECONDS:
            time.sleep(_PAUSE_SECONDS)
            self._turn_began = time.monotonic()
        try:
            with self._transaction("BEGIN IMMEDIATE") as connection:
                yield connection
        finally:
            self._last_write = time.monotonic()

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[Connection]:
        try:
            with self._engine.begin() as connection:
                _take_lock(cast(sqlite3.Connection, connection.connection.driver_connection), begin)
                yield connection
        except DBAPIError as error:
            raise explain(self.path, error.orig or error) from error
        except sqlite3.Error as error:
            raise explain(self.path, error) from error

    @contextmanager
    def snapshot(self) -> Iterator[Connection]:
        with TemporaryDirectory() as folder:
            copy = Path(folder, self.path.name)
            backups.copy_file(self._file, copy, None)
            verify(copy, self.path)
            with closing(LocalDatabase(copy, False)) as frozen, frozen.reading() as connection:
                yield connection

    def is_empty(self, connection: Connection) -> bool:
        return _pragma(connection, "schema_version") == _pragma(connection, "application_id") == 0

    def _version(self, connection: Connection) -> int:
        if _pragma(connection, "application_id") != APPLICATION_ID:
            raise StoreError(f"{self.path}: this is not a TAG Studio project.")
        return _pragma(connection, "user_version")

    def _stamp(self, connection: Connection) -> None:
        connection.exec_driver_sql(f"PRAGMA application_id = {APPLICATION_ID}")
        connection.exec_driver_sql(f"PRAGMA user_version = {tables.SCHEMA_VERSION}")

    def expect_many(self) -> None:
        self._spills = True  # or all would stay in memory

    def wipe_deleted(self) -> None:
        try:
            with closing(connect(self._file)) as connection:
                connection.execute("VACUUM")
        except sqlite3.Error as error:
            raise explain(self.path, error) from error

    def verify(self) -> None:
        verify(self._file, self.path)

    def back_up(self, keep_as: str = "") -> Path:
        return backups.back_up(self.path, keep_as=keep_as)

    def maintain(self, progress: Callable[[int, int], None] | None) -> Path | None:
        return backups.back_up_if_due(self.path, progress)


def _take_lock(connection: sqlite3.Connection, begin: str) -> None:
    deadline = time.monotonic() + files.LOCK_WAIT_SECONDS
    connection.execute("PRAGMA busy_timeout = 0")
    try:
        while True:
            try:
                connection.execute(begin)
                # A reader takes its lock at its first read.
                connection.execute("PRAGMA user_version").fetchall()
                return
            except sqlite3.OperationalError as error:
                connection.rollback()
                if error.sqlite_errorname != "SQLITE_BUSY" or time.monotonic() > deadline:
                    raise
            time.sleep(random.uniform(0, _LOOK_SECONDS))
    finally:  # a commit waits for readers in SQLite's own way
        connection.execute(f"PRAGMA busy_timeout = {int(files.LOCK_WAIT_SECONDS * 1000)}")


def _pragma(connection: Connection, name: str) -> int:
    return int(connection.exec_driver_sql(f"PRAGMA {name}").scalar_one())
