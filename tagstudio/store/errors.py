"""What can go wrong with a project, in words for its user."""

from pathlib import Path

from tagstudio.model.errors import EditRefused, TagStudioError


class StoreError(TagStudioError):
    """The project cannot be opened, read or written. Nothing has changed."""


class DamagedProject(StoreError):
    """The project's file is corrupt."""

    def __init__(self, project: Path, cause: str, has_backup: bool) -> None:
        super().__init__(project, cause, has_backup)
        self.project, self.has_backup, self.verdict = project, has_backup, f"{project}: {cause}."

    def __str__(self) -> str:
        advice = " `tagstudio backups PROJECT --restore 1` goes back to its newest backup."
        return self.verdict + advice * self.has_backup


class ProjectMoved(StoreError):
    """The file is no longer where it was opened."""


class StaleWrite(EditRefused):
    """The work that an edit was based on has changed since it was read."""


class LoginRefused(StoreError):
    """The server wants a password, or another one."""


class ConnectionLost(StoreError):
    """The server cannot be reached. A write that was under way may have been committed."""


class AlreadyDone(StoreError):
    """A write is being repeated because its answer was lost, but it was committed."""
