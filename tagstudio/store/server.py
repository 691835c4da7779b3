"""A project in a PostgreSQL database, where it has a schema of its own.

Writers queue for one lock, as they do for a file, so the rest of the store need not differ.
"""

from __future__ import annotations

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sqlalchemy import Connection, create_engine, select
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.exc import DBAPIError

from tagstudio.addresses import secrets_of, shown
from tagstudio.store import tables
from tagstudio.store.database import Database
from tagstudio.store.errors import AlreadyDone, ConnectionLost, LoginRefused, StoreError

if TYPE_CHECKING:
    import psycopg

SCHEMA = "tagstudio"
PATIENCE_SECONDS = 60.0  # how long a command waits for a lost connection
_RECEIPT_SECONDS = 90 * 24 * 3600
_WRITE_LOCK = f"SELECT pg_advisory_xact_lock({int.from_bytes(b'TAGS')})"
# Without the limit, a writer that was cut off would hold the lock for hours.
_BEGIN_WRITING = f"SET LOCAL idle_in_transaction_session_timeout = '60s'; {_WRITE_LOCK}"
_BEGIN_READING = "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY"
_SESSION = (
    f"SET search_path = {SCHEMA}; SET default_transaction_isolation = 'read committed';"
    "SET lock_timeout = '90s'; SET jit = off"
)
# These make a silent network count as a lost connection within seconds.
_DEFAULTS = {
    "application_name": "TAG Studio",
    "client_encoding": "UTF8",
    "connect_timeout": 5,
    "keepalives_idle": 5,
    "keepalives_interval": 2,
    "keepalives_count": 3,
    "tcp_user_timeout": 10_000,
}


class ServerDatabase(Database):
    def __init__(self, path: Path, create: bool) -> None:
        try:
            from psycopg import ProgrammingError, conninfo
        except ImportError:
            raise StoreError(
                "PostgreSQL projects need psycopg. Install it with: pip install 'psycopg[binary]'"
            ) from None
        try:
            given = conninfo.conninfo_to_dict(shown(path))
        except ProgrammingError as error:
            raise StoreError(f"{shown(path)}: {_first_line(error)}.") from None
        self._options: dict[str, Any] = _DEFAULTS | given | secrets_of(path)
        self._may_create, self._was_reached, self._is_lost = create, False, False
        self._thread = threading.local()
        super().__init__(path, create_engine("postgresql+psycopg://", creator=self._connect))

    def _connect(self) -> psycopg.Connection[Any]:
        import psycopg

        try:
            connection = psycopg.connect(**self._options)
        except psycopg.OperationalError as error:
            if not (self._may_create and self._create_database(error)):
                raise
            connection = psycopg.connect(**self._options)
        connection.execute(_SESSION)
        connection.commit()
        self._may_create, self._was_reached = False, True
        return connection

    def _create_database(self, refusal: psycopg.OperationalError) -> bool:
        from psycopg import connect, errors, sql

        name = self._options.get("dbname")
        if f'"{name}" does not exist' not in str(refusal):  # libpq gives no code for this
            return False
        create = sql.SQL("CREATE DATABASE {} ENCODING 'UTF8' TEMPLATE template0")
        options: dict[str, Any] = self._options | {"dbname": "postgres"}
        with (
            connect(**options, autocommit=True) as connection,
            suppress(errors.DuplicateDatabase, errors.UniqueViolation),
        ):
            connection.execute(create.format(sql.Identifier(str(name))))
        return True

    def reading(self) -> AbstractContextManager[Connection]:
        return self._transaction(_BEGIN_READING)

    snapshot = reading

    def probing(self) -> AbstractContextManager[Connection]:
        return self._transaction(_BEGIN_READING, is_probe=True)

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        with self._transaction(_BEGIN_WRITING) as connection:
            if receipt := getattr(self._thread, "receipt", None):
                row = {"id": receipt, "made_at": time.time()}
                first = insert(tables.receipts).on_conflict_do_nothing()
                if not connection.scalar(first.returning(tables.receipts.c.id), row):
                    raise AlreadyDone
            yield connection

    @contextmanager
    def once(self, receipt: str) -> Iterator[None]:
        self._thread.receipt = receipt
        try:
            yield
        finally:
            self._thread.receipt = None

    @contextmanager
    def _transaction(self, begin: str, is_probe: bool = False) -> Iterator[Connection]:
        if self._is_lost and not (self.waits or is_probe):
            raise self._loss()
        try:
            with self._begin(begin) as connection:
                yield connection
                connection.commit()
        except DBAPIError as error:
            # Not chained: a log would print the driver's error, with its parameters.
            raise self._explain(error) from None

    def _begin(self, begin: str) -> Connection:
        """Start a transaction, on a new connection if the idle one has died."""
        deadline, is_first = time.monotonic() + PATIENCE_SECONDS * self.waits, True
        while True:
            connection = None
            try:
                connection = self._engine.connect()
                connection.exec_driver_sql(begin)
            except DBAPIError as error:
                if connection is not None:
                    connection.close()
                is_stale = is_first and error.connection_invalidated
                if not (is_stale or (self._is_loss(error) and time.monotonic() < deadline)):
                    raise
                time.sleep(0 if is_first else 0.5)
                is_first = False
            else:
                self._is_lost = False
                return connection

    def _is_loss(self, error: DBAPIError) -> bool:
        is_connecting = error.statement is None and not getattr(error.orig, "sqlstate", None)
        is_unreachable = is_connecting and not _is_about_password(error)
        return self._was_reached and (error.connection_invalidated or is_unreachable)

    def _loss(self) -> ConnectionLost:
        return ConnectionLost(f"{shown(self.path)}: the connection to the server was lost.")

    def _explain(self, error: DBAPIError) -> StoreError:
        if self._is_loss(error):
            self._is_lost = True
            return self._loss()
        cause = _first_line(error.orig or error).rpartition("failed: ")[2]
        message = f"{shown(self.path)}: {' '.join(cause.removeprefix('FATAL:').split())}."
        if _is_about_password(error):
            return LoginRefused(f"{message} Give the password in the URL, PGPASSWORD or ~/.pgpass.")
        return StoreError(message)

    def is_empty(self, connection: Connection) -> bool:
        ours = f"SELECT 1 FROM pg_tables WHERE schemaname = '{SCHEMA}'"
        return connection.exec_driver_sql(ours).first() is None

    def create_tables(self, connection: Connection) -> None:
        # An administrator may have made the schema for a user who has no right to.
        if not connection.exec_driver_sql(f"SELECT to_regnamespace('{SCHEMA}')").scalar():
            connection.exec_driver_sql(f"CREATE SCHEMA {SCHEMA}")
        super().create_tables(connection)

    def _version(self, connection: Connection) -> int:
        if self.is_empty(connection):
            raise StoreError(f"{shown(self.path)}: there is no project in this database.")
        # Naming the schema turns a missing right into an error that says so.
        connection.exec_driver_sql(f"SELECT FROM {SCHEMA}.{tables.alembic_version.name}")
        return int(connection.execute(select(tables.alembic_version)).scalar_one())

    def grown(self, connection: Connection) -> None:
        """Until it has counted the new rows, the planner would read whole tables."""
        connection.exec_driver_sql(f"ANALYZE {', '.join(tables.metadata.tables)}")

    def maintain(self, progress: Callable[[int, int], None] | None) -> None:
        old = tables.receipts.c.made_at < time.time() - _RECEIPT_SECONDS
        with self.writing() as connection:
            connection.execute(tables.receipts.delete().where(old))


def _first_line(error: BaseException) -> str:
    return str(error).strip().partition("\n")[0].rstrip(".")


def _is_about_password(error: DBAPIError) -> bool:
    return error.statement is None and "password" in str(error.orig)
