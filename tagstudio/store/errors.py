"""What can go wrong with a project, in words for its user."""

from tagstudio.model.errors import EditRefused, TagStudioError


class StoreError(TagStudioError):
    """The project cannot be opened, read or written. Nothing has changed."""


class DamagedProject(StoreError):
    """The project's file is corrupt. The message names the newest backup, if there is one."""


class StaleWrite(EditRefused):
    """The work that an edit was based on has changed since it was read."""
