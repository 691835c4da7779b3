"""What the rest of the store asks of a database, whether it is a file or on a server."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

from sqlalchemy import Connection, Engine

from tagstudio.addresses import is_address, shown
from tagstudio.store import tables
from tagstudio.store.errors import StoreError
from tagstudio.store.serial import to_json


class Database(ABC):
    """Safe to share between threads: each transaction borrows a connection of its own."""

    def __init__(self, path: Path, engine: Engine) -> None:
        self.path = path
        self.logged: set[str] = set()  # our own operations, to tell them from colleagues'
        self.waits = True  # for a lost connection to come back, as a window must not
        self._engine = engine.execution_options(logged=self.logged)

    @staticmethod
    def at(path: Path, create: bool) -> Database:
        from tagstudio.store.local import LocalDatabase
        from tagstudio.store.server import ServerDatabase

        return (ServerDatabase if is_address(path) else LocalDatabase)(path, create)

    def close(self) -> None:
        self._engine.dispose()

    @abstractmethod
    def reading(self) -> AbstractContextManager[Connection]:
        """A consistent view. Keep it short: in a file, a writer cannot commit until it ends."""

    @abstractmethod
    def writing(self) -> AbstractContextManager[Connection]:
        """A transaction that takes the write lock first, so that what it reads stays true."""

    def probing(self) -> AbstractContextManager[Connection]:
        """As `reading`, but it tries to connect even while the connection is known to be lost."""
        return self.reading()

    def once(self, receipt: str) -> AbstractContextManager[None]:
        """Make this thread's write raise `AlreadyDone` if one with this receipt was committed."""
        return nullcontext()

    @abstractmethod
    def snapshot(self) -> AbstractContextManager[Connection]:
        """A consistent view that may last long, and keeps no writer waiting."""

    def initialize(self, settings: Mapping[str, object]) -> bool:
        """Give an empty database the current schema, and say whether it was empty."""
        with self.reading() as connection:
            if not self.is_empty(connection):
                return False
        with self.writing() as connection:
            if not self.is_empty(connection):  # another process was quicker
                return False
            self.create_tables(connection)
            rows = [{"key": key, "value": to_json(value)} for key, value in settings.items()]
            connection.execute(tables.settings.insert(), rows)
        return True

    def create_tables(self, connection: Connection) -> None:
        tables.metadata.create_all(connection, checkfirst=False)
        version = {"version_num": str(tables.SCHEMA_VERSION)}
        connection.execute(tables.alembic_version.insert(), version)
        self._stamp(connection)

    def bring_up_to_date(self) -> None:
        """Migrate an older project after backing it up. Refuse what is newer or not ours."""
        with self.reading() as connection:
            version = self._version(connection)
        if version > tables.SCHEMA_VERSION:
            raise StoreError(
                f"{shown(self.path)}: a newer TAG Studio saved this project (format {version}; "
                f"this one reads up to {tables.SCHEMA_VERSION}). Upgrade TAG Studio to open it."
            )
        if version < tables.SCHEMA_VERSION:
            from tagstudio.store.migrations import upgrade  # Alembic is slow to import

            self.back_up(keep_as=f"format-{version}")
            with self.writing() as connection:
                upgrade(connection)
                self._stamp(connection)

    @abstractmethod
    def is_empty(self, connection: Connection) -> bool: ...

    @abstractmethod
    def _version(self, connection: Connection) -> int:
        """Return the project's format, or raise `StoreError` if there is no project here."""

    # Only one kind of database needs each of these.

    def _stamp(self, connection: Connection) -> None:
        """Mark the database as a project of the current format."""
        return

    def expect_many(self) -> None:
        """Note, before it is used, that this will be filled while nobody else is reading."""
        return

    def grown(self, connection: Connection) -> None:
        """Note that many rows have been added."""
        return

    def wipe_deleted(self) -> None:
        """Leave no bytes of deleted rows in a file that people pass around."""
        return

    def verify(self) -> None:
        """Raise `DamagedProject` if the project is not sound."""
        return

    def back_up(self, keep_as: str = "") -> Path | None:
        return None

    @abstractmethod
    def maintain(self, progress: Callable[[int, int], None] | None) -> Path | None:
        """Do the housekeeping that is due, and return the backup if one was made."""
