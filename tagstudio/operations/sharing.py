"""Sending out copies of a project, and merging them back."""

from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

from tagstudio.addresses import is_address, locate, shown, title
from tagstudio.model.errors import TagStudioError
from tagstudio.operations.importing import require_project_name
from tagstudio.operations.output import counted
from tagstudio.operations.progress import Progress, no_progress
from tagstudio.store import Merged, Project

_NUMBERS_SHOWN = 8


def copy_project(
    source: Path | str,
    target: Path | str,
    annotator: str | None = None,
    blind: bool = False,
    progress: Progress = no_progress,
) -> int:
    """Copy a project to a new file or database, and return how many sentences it has.

    A file is for one annotator, whom it asks for their name unless it is given here.
    """
    source, target = locate(source), locate(target)
    for path in source, target:
        require_project_name(path)
    name = " ".join((annotator or "").split())
    if name and is_address(target):
        raise TagStudioError("A project on a server is for everybody, so it takes no one's name.")
    if blind and not name:
        raise TagStudioError("A blind copy needs its annotator's name.")
    with Project.open(source) as project:
        project.copy_to(target, None if is_address(target) else name, progress, blind)
        return project.count()


def merge_copies(
    path: Path | str, copies: Sequence[Path | str], progress: Progress = no_progress
) -> list[Merged]:
    """Merge each copy in turn. If any is not a copy of this project, merge none."""
    with ExitStack() as stack:
        for each in path, *copies:
            require_project_name(locate(each))
        project, *others = [stack.enter_context(Project.open(each)) for each in (path, *copies)]
        for other in others:
            project.require_copy(other)
        results = []
        for done, other in enumerate(others):
            progress(done, len(others))
            results.append(project.merge(other))
        return results


def describe_copy(target: Path, sentences: int, annotator: str | None) -> str:
    said = f"Copied {counted(sentences, 'sentence')} to {shown(target)}"
    if is_address(target):
        return f"{said}. Everybody can now open that address."
    return (
        f"{said}, for {annotator}." if annotator else f"{said}. It will ask its annotator's name."
    )


def describe_merge(copy: Path, merged: Merged) -> list[str]:
    parts = [
        f"{count:,} {'analysis' if count == 1 else 'analyses'} {source}"
        for source, count in (
            *((f"by {author}", count) for author, count in merged.analyses.items()),
            ("imported or proposed", merged.loaded),
        )
        if count
    ]
    others = {
        "document": merged.documents,
        "comment": merged.comments,
        "assignment": merged.assignments,
        "rule set or list": merged.resources,
    }
    parts += [counted(count, noun) for noun, count in others.items() if count]
    if merged.edits and not parts:
        parts = [counted(merged.edits, "edit")]
    lines = [f"Merged {title(copy)}: {', '.join(parts) or 'nothing new'}."]
    if merged.recut:
        lines.append(f"Annotators split {_listed(merged.recut)} differently.")
    if merged.diverged:
        lines.append(
            f"One annotator changed {_listed(merged.diverged)} differently in two copies; "
            "the older work is kept under “NAME (earlier)”."
        )
    return [*lines, *merged.notes]


def _listed(numbers: Sequence[int]) -> str:
    more = len(numbers) - _NUMBERS_SHOWN
    listing = ", ".join(map(str, numbers[:_NUMBERS_SHOWN])) + f" and {more:,} more" * (more > 0)
    return f"sentence{'s' * (len(numbers) > 1)} {listing}"
