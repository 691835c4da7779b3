"""`tagstudio parse`."""

import atexit
import gc
import time
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from tagstudio.cli import shared
from tagstudio.cli.shared import Reporter, progress_bar, read_options, say

_MOST_PARSES = 1000
_MOST_WORKERS = 256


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
        str | None,
        typer.Option(
            metavar="NAME|DIR",
            help="A bundled or trained model. Default: the project's, else the parser's own.",
        ),
    ] = None,
    k_best: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            min=1,
            max=_MOST_PARSES,
            help="Write up to N parses a sentence, each with its rank and probability.",
        ),
    ] = None,
    given_predicates: Annotated[
        bool,
        typer.Option("--given-predicates", help="For roles: label the source's own predicates."),
    ] = False,
    workers: Annotated[
        int, typer.Option(metavar="N", min=1, max=_MOST_WORKERS, help="Parse in N processes.")
    ] = 1,
    scheduler: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS", help="Parse on the Dask cluster that has this scheduler."),
    ] = None,
    from_: shared.From = None,
    to: shared.To = None,
    encoding: shared.Encoding = None,
    lines: shared.Lines = False,
    tokenized: shared.Tokenized = False,
    as_json: shared.Json = False,
) -> None:
    """Parse a file's sentences, or store proposals in a project."""
    from tagstudio.operations import batches
    from tagstudio.operations.files import STANDARD_STREAM, is_project
    from tagstudio.operations.output import counted

    if scheduler and workers > 1:
        raise typer.BadParameter("a cluster has its own workers; give --workers or --scheduler.")
    if k_best or not is_project(source):
        out = out or STANDARD_STREAM
        batches.check_format(parser, out, to)
    shared.keep_results_apart(out, as_json)
    batches.check_paths(source, out)
    atexit.register(gc.freeze)  # or Python searches numba's objects for garbage on its way out
    job = replace(batches.job_for(source, parser, model, k_best), given_predicates=given_predicates)
    options, reporter = read_options(from_, encoding, lines, tokenized), Reporter()
    with batches.started(job, workers, scheduler) as batch, progress_bar("Parsing") as progress:
        started = time.perf_counter()
        parsed, summary = batch.parse(source, out, to, options, reporter, progress)
        seconds = time.perf_counter() - started
    for warning in parsed.warnings:
        say(warning)
    if is_project(source):
        say(f"Stored proposals by {batch.author} for {counted(parsed.sentences, 'sentence')}.")
    if summary:
        for problem in summary.problems:
            reporter(problem)
        say("\n".join(summary.lines()))
    if as_json:
        counts = {"sentences": parsed.sentences, "words": parsed.words, "seconds": seconds}
        shared.print_json(counts | {"problems": reporter.as_json()})
    reporter.exit()
