"""Rotating backups beside the project. A copy counts only once it has been verified."""

import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path

from tagstudio.store.errors import DamagedProject
from tagstudio.store.files import (
    STAMP,
    backup_folder,
    connect,
    explain,
    list_backups,
    made_at,
    verify,
)

KEPT, KEPT_DAYS = 3, 3  # the newest, and the last of each of so many earlier days
# A large project is slow to copy, so it is copied less often.
_SHORTEST_WAIT, _LONGEST_WAIT, _BYTES_A_SECOND = 300, 3600, 300_000
_PAGES_A_STEP = 1024  # the project is free for edits between steps

Progress = Callable[[int, int], None] | None


def back_up_if_due(project: Path, progress: Progress = None) -> Path | None:
    """Back up, unless the newest backup is recent or nothing has been written since."""
    if backups := list_backups(project):
        made, status = backups[-1].stat().st_mtime, project.stat()
        wait = max(_SHORTEST_WAIT, min(_LONGEST_WAIT, status.st_size / _BYTES_A_SECOND))
        if made >= status.st_mtime or time.time() - made < wait:
            return None
    return back_up(project, progress)


def back_up(project: Path, progress: Progress = None, keep_as: str = "") -> Path:
    """Copy the project, which may be in use. A copy named by `keep_as` is never rotated out."""
    backup = _new_name(project, f".{keep_as}.tagstudio" if keep_as else ".tagstudio")
    with _verified_copy(project, project, progress) as copy:
        copy.replace(backup)
    _rotate(project)
    return backup


def restore(project: Path, backup: Path) -> Path | None:
    """Put a backup in the project's place. Return where what was there is now kept, for good."""
    with _verified_copy(backup, project, None) as copy:
        kept = _set_aside(project) if project.exists() else None
        if (journal := Path(f"{project}-journal")).exists():  # it would be played into the copy
            journal.replace(f"{kept or _new_name(project, '.damaged')}-journal")
        copy.replace(project)
    return kept


def _set_aside(project: Path) -> Path:
    try:
        verify(project, project, reads_text=True)
        suffix = ".replaced.tagstudio" if project.stat().st_size else ".damaged"
    except DamagedProject:
        suffix = ".damaged"
    return project.replace(_new_name(project, suffix))


def _new_name(project: Path, suffix: str) -> Path:
    backup_folder(project).mkdir(exist_ok=True)
    return backup_folder(project) / f"{datetime.now(UTC):{STAMP}}{suffix}"


@contextmanager
def _verified_copy(source: Path, project: Path, progress: Progress) -> Iterator[Path]:
    copy = _new_name(project, ".partial")
    try:
        copy_file(source, copy, progress)
        verify(copy, source, reads_text=True)
        yield copy
    finally:
        copy.unlink(missing_ok=True)


def copy_file(project: Path, copy: Path, progress: Progress) -> None:
    def step(_status: int, remaining: int, total: int) -> None:
        if progress:
            progress(total - remaining, total)

    try:
        with closing(connect(project)) as source, closing(connect(copy, create=True)) as target:
            source.backup(target, pages=_PAGES_A_STEP, progress=step)
    except sqlite3.Error as error:
        raise explain(project, error) from error


def _rotate(project: Path) -> None:
    rotating = [backup for backup in list_backups(project) if len(backup.suffixes) == 1]
    days = list({made_at(backup).date(): backup for backup in rotating}.values())
    for backup in set(rotating[:-KEPT]) - set(days[-1 - KEPT_DAYS :]):
        backup.unlink(missing_ok=True)
    for leftover in backup_folder(project).glob("*.partial*"):  # from a process that was killed
        if time.time() - leftover.stat().st_mtime > _LONGEST_WAIT:
            leftover.unlink(missing_ok=True)
