"""A project as a file: connecting to it, checking it, and explaining its failures.

Only SQLite may open the file. On POSIX systems, closing any other handle to it would release
the locks that this process's connections hold.
"""

import sqlite3
from collections import deque
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from tagstudio.store.errors import DamagedProject, ProjectMoved, StoreError

LOCK_WAIT_SECONDS = 30
FAILURES = sqlite3.Error, UnicodeDecodeError  # the second, when SQLite quotes a damaged schema
STAMP = "%Y-%m-%d-%H%M%S-%f"  # a backup's name, in UTC

_CAUSES = {
    "SQLITE_NOTADB": "this is not a TAG Studio project, or it is damaged",
    "SQLITE_CORRUPT": "the project is damaged",
    "SQLITE_BUSY": "another program has kept the project locked; try again",
    "SQLITE_FULL": "the disk is full, so nothing was saved",
    "SQLITE_READONLY_DBMOVED": "the project was moved or deleted while open; open it again",
    "SQLITE_READONLY": "the project or its folder is read-only",
    "SQLITE_CANTOPEN": "the project cannot be opened; check that its folder exists and is writable",
    "SQLITE_IOERR": "the disk could not be read or written",
}


def connect(path: Path, create: bool = False) -> sqlite3.Connection:
    """Connect, leaving BEGIN to the caller."""
    # An empty authority keeps Windows network paths (file://server/…) acceptable to SQLite.
    address = path.absolute().as_uri().removeprefix("file://")
    address = address if address.startswith("/") else f"//{address}"
    return sqlite3.connect(
        f"file://{address}?mode={'rwc' if create else 'rw'}",
        uri=True,
        timeout=LOCK_WAIT_SECONDS,
        isolation_level=None,
        check_same_thread=False,
    )


def verify(file: Path, project: Path, reads_text: bool = False) -> None:
    """Raise `DamagedProject` unless `file`, which is the project or a copy of it, is sound.

    SQLite's own check passes over what rows hold, where damage shows as text that is not UTF-8.
    """
    try:
        with closing(connect(file)) as connection:
            if connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise damaged(project)
            tables = connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
            for (name,) in tables.fetchall() if reads_text else ():
                quoted = name.replace('"', '""')
                deque(connection.execute(f'SELECT * FROM "{quoted}"'), maxlen=0)
    except FAILURES as error:
        raise explain(project, error) from error


def explain(project: Path, error: BaseException) -> StoreError:
    code = getattr(error, "sqlite_errorname", "")
    if isinstance(error, UnicodeDecodeError) or str(error).startswith("Could not decode to UTF-8"):
        code = "SQLITE_CORRUPT"
    cause = next((text for name, text in _CAUSES.items() if code.startswith(name)), str(error))
    if code.startswith(("SQLITE_NOTADB", "SQLITE_CORRUPT")):
        return damaged(project, cause)
    kind = ProjectMoved if code == "SQLITE_READONLY_DBMOVED" else StoreError
    return kind(f"{project}: {cause}.")


def backup_folder(project: Path) -> Path:
    return project.with_name(f"{project.name}.backups")


def list_backups(project: Path) -> list[Path]:
    """Return the project's backups, oldest first. Each is a project that can be opened."""
    return sorted(backup_folder(project).glob("????-??-??-??????-??????*.tagstudio"))


def made_at(backup: Path) -> datetime:
    """Return the local time at which a backup was made."""
    return datetime.strptime(backup.name[:24], STAMP).replace(tzinfo=UTC).astimezone()


def damaged(project: Path, cause: str = _CAUSES["SQLITE_CORRUPT"]) -> DamagedProject:
    return DamagedProject(project, cause, bool(list_backups(project)))
