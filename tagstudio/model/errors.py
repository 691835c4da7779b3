"""Errors meant for users. The window and the command line show them as they are."""

from pathlib import Path

from tagstudio.addresses import shown


class TagStudioError(Exception):
    """Something the user can understand and put right."""


class FormatError(TagStudioError):
    """Input we cannot read, located for whoever must fix it. Line 0 is the whole file."""

    def __init__(self, path: Path | str, line: int, cause: str) -> None:
        # Passing every field lets the error be pickled between processes.
        super().__init__(path, line, cause)
        self.path, self.line, self.cause = path, line, cause

    def __str__(self) -> str:
        place = f"{shown(self.path)}:{self.line}" if self.line else shown(self.path)
        return f"{place}: {self.cause}"


class EditRefused(TagStudioError):
    """An edit that makes no sense. Nothing has changed."""


class InvalidDerivation(TagStudioError):
    """Elementary trees that do not combine, with the token where they first fail."""

    def __init__(self, token: int, cause: str) -> None:
        super().__init__(token, cause)
        self.token, self.cause = token, cause

    def __str__(self) -> str:
        return self.cause


class Cancelled(TagStudioError):
    """Raised by a progress callback to stop long work."""


def describe(error: OSError | MemoryError) -> str:
    """Word the system's error as we word our own: the file, then the cause."""
    if isinstance(error, MemoryError):
        return "There is not enough memory for this. Try a smaller file or shorter sentences."
    return f"{error.filename}: {error.strerror}" if error.filename else error.strerror or str(error)
