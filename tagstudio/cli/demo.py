"""`tagstudio demo`."""

from pathlib import Path
from typing import Annotated

import typer

from tagstudio.cli.shared import say


def demo(
    out: Annotated[
        Path | None,
        typer.Option("--out", "-o", metavar="DIR", help="Write an export and pictures here."),
    ] = None,
) -> None:
    """Open the sample project. With --out or no display, write its export and pictures."""
    from tagstudio.operations.sample import sample_project
    from tagstudio.ui.app import has_display, run

    if out is None and has_display():
        raise typer.Exit(run(sample_project()))
    from tagstudio.ui.showcase import write_showcase

    if out is None:
        say("There is no display, so the demo is written to files.")
    say("Parsing the sample…")
    for path in write_showcase(sample_project(), out or Path("demo")):
        print(path.resolve())
