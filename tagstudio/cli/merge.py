"""The command `merge`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from tagstudio.addresses import shown
from tagstudio.cli import shared
from tagstudio.cli.transfer import ProjectPath


def merge(
    project: ProjectPath,
    copies: Annotated[list[Path], typer.Argument(metavar="COPY...")],
    as_json: shared.Json = False,
) -> None:
    """Add the work done in copies of a project. Nobody's work is overwritten."""
    from tagstudio.operations.sharing import describe_merge, merge_copies

    with shared.progress_bar("Merging") as progress:
        results = list(zip(copies, merge_copies(project, copies, progress), strict=True))
    for copy, merged in results:
        shared.say("\n".join(describe_merge(copy, merged)))
    if any(merged.recut or merged.diverged for _, merged in results):
        shared.say("Settle these in the window, under Review, Adjudication.")
    if as_json:
        listed = [{"copy": shown(copy)} | asdict(merged) for copy, merged in results]
        shared.print_json({"copies": listed})
