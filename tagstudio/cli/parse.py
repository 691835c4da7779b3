"""`tagstudio parse`."""

import time
from pathlib import Path
from typing import Annotated

import typer

from tagstudio.cli import shared
from tagstudio.cli.shared import Reporter, progress_bar, read_options, say


def parse(
    source: Annotated[Path, typer.Argument(metavar="SOURCE", help="A file, a project or -.")],
    out: Annotated[
        Path | None,
        typer.Option(
            "--out", "-o", metavar="OUT", help="The file to write. Default: standard output."
        ),
    ] = None,
    parser: Annotated[str, typer.Option(metavar="NAME", help="The parser to run.")] = "joint",
    model: Annotated[
        str | None, typer.Option(metavar="NAME|DIR", help="A bundled or trained model.")
    ] = None,
    from_: shared.From = None,
    to: shared.To = None,
    encoding: shared.Encoding = None,
    lines: shared.Lines = False,
    tokenized: shared.Tokenized = False,
    as_json: shared.Json = False,
) -> None:
    """Parse a file's sentences, or store proposals in a project."""
    from tagstudio.operations import parsing
    from tagstudio.operations.files import STANDARD_STREAM, is_project
    from tagstudio.operations.output import counted

    if not is_project(source):
        out = out or STANDARD_STREAM
    shared.keep_results_apart(out, as_json)
    parsing.check_paths(source, out)
    loaded = parsing.load_parser(parser, model)
    options, reporter = read_options(from_, encoding, lines, tokenized), Reporter()
    started = time.perf_counter()
    with progress_bar("Parsing") as progress:
        parsed, summary = parsing.parse_source(loaded, source, out, to, options, reporter, progress)
    seconds = time.perf_counter() - started
    for warning in parsed.warnings:
        say(warning)
    if is_project(source):
        say(f"Stored proposals by {loaded.model} for {counted(parsed.sentences, 'sentence')}.")
    if summary:
        for problem in summary.problems:
            reporter(problem)
        say("\n".join(summary.lines()))
    if as_json:
        counts = {"sentences": parsed.sentences, "words": parsed.words, "seconds": seconds}
        shared.print_json(counts | {"problems": reporter.as_json()})
    reporter.exit()
