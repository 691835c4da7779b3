"""Frames are loaded once: for a user, or into a project so that they travel with it."""

from __future__ import annotations

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from tagstudio.amr.frames import Frames, frame_of, read_frames
from tagstudio.model.errors import FormatError, TagStudioError
from tagstudio.neural.models import Model
from tagstudio.operations.files import writing_to
from tagstudio.operations.home import home_folder

if TYPE_CHECKING:
    from tagstudio.store import Project

_RESOURCE = "frames", "PropBank"


def load_frames(source: Path, project: Path | None = None) -> tuple[int, list[FormatError]]:
    """Keep these frames in place of the old. Return their number, and what could not be read."""
    frames, problems = read_frames(source)
    if project:
        from tagstudio.store import Project

        with Project.open(project) as opened:
            opened.save_resource(*_RESOURCE, frames.to_json())
    else:
        with writing_to(_users_file()) as stream:
            stream.write(frames.to_json().encode())
    return len(frames), problems


def has_own_frames(project: Project) -> bool:
    return bool(project.resource_names(_RESOURCE[0]))


def frames_for(project: Project | None = None) -> Frames:
    """Return the project's frames, else the user's, else none."""
    if project and (kept := project.resource(*_RESOURCE)):
        return Frames.from_json(kept)
    if not _users_file().exists():
        return Frames()
    try:
        return Frames.from_json(_users_file().read_text("utf-8"))
    except (ValueError, TypeError):
        raise TagStudioError(f"{_users_file()}: this is damaged; load the frames again.") from None


def role_frames(project: Project | None = None) -> Frames:
    """Return the frames that were loaded, or else the bundled role parser's rolesets."""
    return frames_for(project) or _bundled_rolesets()


@cache
def _bundled_rolesets() -> Frames:
    rolesets = Model("roles", "roles").json("rolesets.json")
    return Frames(
        frame_of(
            name,
            meaning,
            [alias.rpartition("/")[0] for alias in aliases],
            [{"n": number, "descr": description} for number, (_, description) in roles.items()],
        )
        for name, (meaning, _, aliases, roles) in rolesets.items()
    )


def _users_file() -> Path:
    return home_folder() / "frames.json"
