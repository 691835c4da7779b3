"""The project that is kept beside a plain file, and what it remembers of that file."""

import hashlib
from pathlib import Path

from tagstudio.operations.files import PROJECT_SUFFIX, same_file
from tagstudio.store import Project

_DIGEST = "file_digest"


def project_beside(file: Path) -> Path:
    """Keep the file's own extension, so that `dev.mrg` and `dev.conllu` do not share one."""
    return file.parent / (file.name + PROJECT_SUFFIX)


def remember_file(project: Project, file: Path) -> None:
    """Note the content of a file just imported or exported, if this is the project beside it."""
    if file.is_file() and same_file(project_beside(file), project.path):
        project.set_setting(_DIGEST, _digest(file))


def file_has_changed(project: Project, file: Path) -> bool:
    return bool(project.setting(_DIGEST) != _digest(file))


def _digest(file: Path) -> str:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()
