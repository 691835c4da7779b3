"""`tagstudio compare-parsers`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from tagstudio import console


def compare_parsers(
    gold: Annotated[Path, typer.Argument(metavar="GOLD", help="A treebank or a project.")],
    model: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME|DIR",
            help="A model for joint, chart, arc-eager or maxent; may be repeated.",
        ),
    ] = None,
    sentences: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Score only the first so many.")
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option("--out", "-o", help="Also write the table: .csv, .svg, .pdf, .png or .tex."),
    ] = None,
    from_: console.From = None,
    encoding: console.Encoding = None,
    as_json: console.Json = False,
) -> None:
    """Score the TAG parsers on a treebank, with gold and with predicted supertags."""
    from tagstudio_builtins.comparison.view import NOTES, PUBLISHED, Comparison

    console.check_outputs([gold], out)
    reporter = console.Reporter()
    read = console.read_gold(gold, console.read_options(from_, encoding), reporter)
    with console.progress_bar("Parsing") as progress:
        made = Comparison(gold, read, sentences, model or (), progress)
    if as_json:
        systems = [
            each.system._asdict()
            | {name: value and round(value, 2) for name, value in list(asdict(each).items())[1:]}
            | {"wsj_not_comparable": PUBLISHED.get(each.system)}
            for each in made.results
        ]
        counts = {"sentences": made.sentences, "words": made.words}
        console.print_json({**counts, "systems": systems, "problems": reporter.as_json()})
    else:
        console.print_table(made.table())
        print("", made.summary, *NOTES, sep="\n")
    if out and out.suffix.lower() == ".csv":
        console.write_csv(out, made.table())
    elif out:
        console.write_figure(out, lambda measure: made.scene(0, None, measure))
    reporter.exit()
