"""`tagstudio backups`."""

from pathlib import Path
from typing import Annotated

import typer

from tagstudio.cli.shared import say
from tagstudio.model.errors import TagStudioError


def backups(
    project: Annotated[Path, typer.Argument(help="The project, which may be damaged or gone.")],
    make: Annotated[bool, typer.Option("--make", help="Make a backup now.")] = False,
    restore: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help="Go back to this one; 1 is the newest."),
    ] = None,
) -> None:
    """List a project's backups, make one, or restore one. What it replaces is kept."""
    from tagstudio.operations import restoring
    from tagstudio.operations.importing import require_project_name
    from tagstudio.store import Project
    from tagstudio.store.backups import back_up

    if make and restore:
        raise typer.BadParameter("Give --make or --restore, not both.")
    require_project_name(project)
    found = restoring.backups_of(project)
    if make:
        with Project.open(project):
            say(f"Made {back_up(project)}.")
    elif not found:
        raise TagStudioError(f"{project}: there are no backups. Make one with --make.")
    elif restore is None:
        for number, backup in enumerate(found, 1):
            print(number, backup.title, backup.path, sep="\t")
    elif restore > len(found):
        raise TagStudioError(
            f"{project}: there is no backup {restore}; the oldest is {len(found)}."
        )
    else:
        say(restoring.restore(project, found[restore - 1]))
