"""Rotating backups beside the project. A copy counts only once it has been verified."""

import sqlite3
import time
from collections.abc import Callable
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from tagstudio.store.files import backup_folder, connect, explain, list_backups, verify

KEPT = 5
INTERVAL_SECONDS = 3600
_PAGES_A_STEP = 1024  # the project is free for edits between steps


def back_up_if_due(
    project: Path, progress: Callable[[int, int], None] | None = None
) -> Path | None:
    """Back up, unless the newest backup is recent or nothing has been written since."""
    if backups := list_backups(project):
        made = backups[-1].stat().st_mtime
        if made >= project.stat().st_mtime or time.time() - made < INTERVAL_SECONDS:
            return None
    return back_up(project, progress)


def back_up(
    project: Path, progress: Callable[[int, int], None] | None = None, keep_as: str = ""
) -> Path:
    """Copy the project, which may be in use. A copy named by `keep_as` is never rotated out."""
    folder = backup_folder(project)
    folder.mkdir(exist_ok=True)
    stamp = f"{datetime.now(UTC):%Y-%m-%d-%H%M%S-%f}"
    backup = folder / (f"{stamp}.{keep_as}.tagstudio" if keep_as else f"{stamp}.tagstudio")
    partial = backup.with_suffix(".partial")
    try:
        copy_file(project, partial, progress)
        verify(partial, project)
        partial.replace(backup)
    finally:
        partial.unlink(missing_ok=True)
    _rotate(project)
    return backup


def copy_file(project: Path, copy: Path, progress: Callable[[int, int], None] | None) -> None:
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
    for backup in rotating[:-KEPT]:
        backup.unlink(missing_ok=True)
    for leftover in backup_folder(project).glob("*.partial*"):  # from a process that was killed
        if time.time() - leftover.stat().st_mtime > INTERVAL_SECONDS:
            leftover.unlink(missing_ok=True)
