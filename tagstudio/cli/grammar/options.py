"""What the grammar commands share."""

from pathlib import Path
from typing import Annotated

import typer

SOURCES = "A treebank, a project, a model, or a MICA/Chen, XTAG or Alto grammar."
Kept = Annotated[
    str | None,
    typer.Option("--grammar", metavar="NAME", help="One that the project has imported."),
]
Properties = Annotated[
    Path | None,
    typer.Option(
        "--properties",
        metavar="FILE",
        help="Where to write the tree properties. Default: beside OUT, as .treeproperties.",
    ),
]
MicaOut = Annotated[
    Path | None,
    typer.Option("--out", "-o", metavar="OUT", help="Write MICA's format; - is standard output."),
]
