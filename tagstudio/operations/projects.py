"""Opening a project, or a plain file by way of a project beside it."""

from dataclasses import dataclass
from pathlib import Path

from tagstudio.formats import ReadOptions
from tagstudio.model.errors import FormatError, TagStudioError
from tagstudio.operations.companions import file_has_changed, project_beside
from tagstudio.operations.files import is_project
from tagstudio.operations.importing import import_files
from tagstudio.operations.progress import Progress, no_progress
from tagstudio.store import Project


@dataclass(frozen=True, slots=True)
class Opened:
    """An open project, which the caller closes, and what to tell the user about it."""

    project: Project
    notes: tuple[str, ...] = ()
    file_changed: bool = False
    problems: tuple[FormatError, ...] = ()
    warnings: tuple[FormatError, ...] = ()


def needs_import(path: Path) -> bool:
    """Whether `open_path` would read a file, which can take a while and may need options."""
    if is_project(path):
        return False
    if not project_beside(path).exists():
        return True
    with Project.open(project_beside(path), create=True) as project:
        return project.is_blank()  # its first import was interrupted


def open_path(
    path: Path,
    options: ReadOptions | None = None,
    progress: Progress = no_progress,
    annotator: str | None = None,
) -> Opened:
    """Open a project. Given a plain file, create or reopen the project beside it."""
    if is_project(path):
        return Opened(Project.open(path, annotator=annotator))
    if not path.is_file():
        raise TagStudioError(f"{path}: there is no such file.")
    beside = project_beside(path)
    if needs_import(path):
        imported = import_files(beside, [path], options, progress, annotator=annotator)
        note = f"Your work on {path.name} is saved in a new project beside it, {beside.name}."
        project = Project.open(beside, annotator=annotator)
        return Opened(project, (note,), False, imported.problems, imported.warnings)
    project = Project.open(beside, annotator=annotator)
    notes = [f"Reopened {beside.name}, which holds your work on {path.name}."]
    if changed := file_has_changed(project, path):
        notes.append(
            f"{path.name} has changed since, and the project does not have those changes. "
            "Import the file to add it as another document."
        )
    return Opened(project, tuple(notes), changed)
