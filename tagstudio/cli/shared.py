"""What the commands share: options, messages, exit statuses and the progress bar."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tagstudio.cli.terminal import before_results, inert
from tagstudio.model.errors import FormatError
from tagstudio.operations.progress import Progress, no_progress

if TYPE_CHECKING:
    from tagstudio.formats import ReadOptions

DONE, REFUSED, PARTIAL = 0, 1, 3


def _known_format(name: str | None) -> str | None:
    if name is None:
        return None
    from tagstudio.formats import FORMATS

    if name not in FORMATS:
        raise typer.BadParameter(f'"{name}" is not one of {", ".join(FORMATS)}.')
    return name


From = Annotated[
    str | None,
    typer.Option(
        "--from",
        metavar="FORMAT",
        callback=_known_format,
        help="The input's format. Default: by its extension, else by its content.",
    ),
]
To = Annotated[
    str | None,
    typer.Option(
        "--to",
        metavar="FORMAT",
        callback=_known_format,
        help="penn, conllu, conllx, penman, umr, text, derivation, kasai, propbank, up or jsonl. "
        "Default: by the output's extension, else the format that was read.",
    ),
]
Encoding = Annotated[
    str | None,
    typer.Option("--encoding", metavar="NAME", help="The input's encoding, if it is not UTF-8."),
]
Lines = Annotated[bool, typer.Option("--lines", help="Plain text has one sentence a line.")]
Tokenized = Annotated[
    bool, typer.Option("--tokenized", help="As --lines, with spaces between the tokens.")
]
Grammar = Annotated[
    Path | None,
    typer.Option("--grammar", metavar="FILE", help="The grammar that defines supertag names."),
]
Json = Annotated[bool, typer.Option("--json", help="Print the result as one JSON object.")]
Out = Annotated[
    Path,
    typer.Option("--out", "-o", metavar="OUT", help="The file to write; - is standard output."),
]


def read_options(
    format: str | None = None,
    encoding: str | None = None,
    lines: bool = False,
    tokenized: bool = False,
    grammar: Path | None = None,
) -> ReadOptions:
    from tagstudio.formats import ReadOptions

    return ReadOptions(format, encoding, lines, tokenized, grammar)


def keep_results_apart(out: Path | None, as_json: bool) -> None:
    if as_json and str(out) == "-":
        raise typer.BadParameter("--json needs -o FILE, or both would write to standard output.")


def say(message: object) -> None:
    """Write a message to standard error, as plain text."""
    print(inert(str(message).encode(errors="backslashreplace")).decode(), file=sys.stderr)


def print_json(result: dict[str, object]) -> None:
    print(json.dumps(result))


class Reporter:
    """Call it with each record that could not be read or written, then call `exit`."""

    def __init__(self) -> None:
        self.problems: list[FormatError] = []

    def __call__(self, problem: FormatError) -> None:
        self.problems.append(problem)
        say(problem)

    @property
    def status(self) -> int:
        return PARTIAL if self.problems else DONE

    def as_json(self) -> list[dict[str, object]]:
        return [
            {"file": str(problem.path), "line": problem.line, "cause": problem.cause}
            for problem in self.problems
        ]

    def exit(self) -> None:
        raise typer.Exit(self.status)


@contextmanager
def progress_bar(description: str) -> Iterator[Progress]:
    """Yield a progress callback that draws on standard error, if that is a terminal."""
    if not sys.stderr.isatty():
        yield no_progress
        return
    from rich import progress
    from rich.console import Console

    with progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeElapsedColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    ) as bar:
        before_results.append(bar.stop)
        task = bar.add_task(description, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
