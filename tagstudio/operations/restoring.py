"""Listing a project's backups, and going back to one."""

from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from tagstudio.addresses import is_address, shown
from tagstudio.model.errors import TagStudioError
from tagstudio.operations.progress import Progress, no_progress
from tagstudio.store import backups, files

_OCCASIONS = {"replaced": "before a restore", "format": "before an upgrade"}


class Backup(NamedTuple):
    path: Path
    made: datetime

    @property
    def title(self) -> str:
        kind = self.path.suffixes[0][1:].partition("-")[0]
        return f"{self.made:%Y-%m-%d %H:%M:%S}" + (
            f", {_OCCASIONS[kind]}" if kind in _OCCASIONS else ""
        )


def backups_of(project: Path) -> list[Backup]:
    """Return them newest first."""
    if is_address(project):
        raise TagStudioError(f"{shown(project)}: a server keeps its own backups; see pg_dump.")
    return [Backup(path, files.made_at(path)) for path in reversed(files.list_backups(project))]


def restore(project: Path, backup: Backup, progress: Progress = no_progress) -> str:
    """Return what to tell the user."""
    kept = backups.restore(project, backup.path)
    said = f"Restored the backup of {backup.title}."
    return f"{said} The file that it replaced is now {kept}." if kept else said
