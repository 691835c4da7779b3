"""The command `copy`."""

from pathlib import Path
from typing import Annotated

import typer

from tagstudio.cli import shared


def copy(
    source: Annotated[
        Path, typer.Argument(metavar="PROJECT", help="A .tagstudio file or a PostgreSQL URL.")
    ],
    target: Annotated[
        Path, typer.Argument(metavar="COPY", help="A new .tagstudio file or PostgreSQL URL.")
    ],
    annotator: Annotated[
        str | None,
        typer.Option("--for", metavar="NAME", help="Who will annotate it. Default: it asks them."),
    ] = None,
    blind: Annotated[
        bool, typer.Option("--blind", help="With --for: leave other people's work out.")
    ] = False,
    as_json: shared.Json = False,
) -> None:
    """Copy a project with its history: for an annotator, or to or from a server."""
    from tagstudio.operations.sharing import copy_project, describe_copy

    with shared.progress_bar("Copying") as progress:
        sentences = copy_project(source, target, annotator, blind, progress)
    shared.say(describe_copy(target, sentences, annotator))
    if as_json:
        shared.print_json({"sentences": sentences})
