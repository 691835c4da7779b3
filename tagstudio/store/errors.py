"""What can go wrong with a project, in words for its user."""

from tagstudio.model.errors import EditRefused, TagStudioError


class StoreError(TagStudioError):
    """The project cannot be opened, read or written. Nothing has changed."""


class DamagedProject(StoreError):
    """The project's file is corrupt. The message names the newest backup, if there is one."""


class StaleWrite(EditRefused):
    """The work that an edit was based on has changed since it was read."""


class LoginRefused(StoreError):
    """The server wants a password, or another one."""


class ConnectionLost(StoreError):
    """The server cannot be reached. A write that was under way may have been committed."""


class AlreadyDone(StoreError):
    """A write is being repeated because its answer was lost, but it was committed."""
