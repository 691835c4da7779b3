"""`tagstudio check`: what is wrong in a treebank, or may be, the likeliest first."""

from pathlib import Path
from typing import Annotated

import typer

from tagstudio.addresses import shown
from tagstudio.cli.shared import (
    Encoding,
    From,
    Grammar,
    Json,
    Reporter,
    keep_results_apart,
    print_json,
    progress_bar,
    read_options,
    say,
)

_CHECKS = "derivations, traces, ud, roles, amr, variation, parser"


def check(
    source: Annotated[Path, typer.Argument(help="A file or a project.")],
    only: Annotated[str, typer.Option(metavar="CHECK,…", help=f"Some of {_CHECKS}.")] = "",
    skip: Annotated[
        str, typer.Option(metavar="CHECK,…", help="Leave these out; parser is the slow one.")
    ] = "",
    limit: Annotated[int | None, typer.Option(min=1, metavar="N", help="List only N.")] = None,
    model: Annotated[
        str | None, typer.Option(metavar="NAME|DIR", help="The parser's model.")
    ] = None,
    out: Annotated[
        Path | None, typer.Option("--out", "-o", metavar="OUT", help="Write a CSV table.")
    ] = None,
    format: From = None,
    encoding: Encoding = None,
    grammar: Grammar = None,
    json: Json = False,
) -> None:
    """List broken rules, then inconsistent and unlikely analyses."""
    from tagstudio.analysis.checks.findings import CERTAIN, CHECKS
    from tagstudio.operations import checking
    from tagstudio.operations.corpus import open_corpus
    from tagstudio.operations.output import counted
    from tagstudio.operations.results import check_output

    keep_results_apart(out, json)
    wanted, unwanted = (set(each.replace(",", " ").split()) for each in (only, skip))
    if unknown := (wanted | unwanted) - set(CHECKS):
        raise typer.BadParameter(f'"{min(unknown)}" is not one of {_CHECKS}.')
    reporter = Reporter()
    with open_corpus(source, read_options(format, encoding, grammar=grammar), reporter) as corpus:
        if out:
            check_output(corpus, out)
        checker = checking.Checker(corpus, (wanted or set(CHECKS)) - unwanted, model)
        with progress_bar("Checking") as progress:
            for number in checker.steps():
                progress(number, corpus.size)
        suspects = checker.suspects()
    if out:
        checking.write_suspects(out, suspects[:limit])
    if json:
        rows = [
            {
                "sentence": suspect.match.number,
                "tokens": sorted(suspect.match.tokens),
                "score": round(suspect.score, 1),
                "checks": suspect.checks,
                "message": suspect.message,
            }
            for suspect in suspects[:limit]
        ]
        print_json({"suspects": rows, "problems": reporter.as_json()})
    for suspect in () if out or json else suspects[:limit]:
        place = f"{shown(source)}:{suspect.line}" if suspect.line else shown(source)
        print(f"{place}: sentence {suspect.match.number}: {suspect.checks[0]}: {suspect.message}")
    broken = sum(suspect.score >= CERTAIN for suspect in suspects)
    for note in checker.notes:
        say(note)
    say(f"{counted(len(suspects), 'suspect')}, of which {broken:,} against a rule.")
    reporter.exit()
