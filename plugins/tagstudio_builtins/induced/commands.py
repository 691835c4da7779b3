"""`tagstudio induce` and `tagstudio induction`."""

from pathlib import Path
from typing import Annotated

import typer

from tagstudio import console
from tagstudio_builtins.induced import BUNDLED, SHORT
from tagstudio_builtins.induced.settings import USUAL, Settings


def induce(
    raw: Annotated[
        list[Path],
        typer.Argument(metavar="RAW...", help="Plain text, or corpora of which only words count."),
    ],
    out: Annotated[Path, typer.Option("--out", "-o", metavar="DIR", help="The model's folder.")],
    dimensions: Annotated[
        int, typer.Option(metavar="N", min=1, max=1000, help="Of each space.")
    ] = USUAL.dimensions,
    vocabulary: Annotated[
        int, typer.Option(metavar="N", min=1, help="The spaces keep the N commonest words.")
    ] = USUAL.vocabulary,
    min_count: Annotated[
        int, typer.Option(metavar="N", min=1, help="They keep words and bigrams seen N times.")
    ] = USUAL.min_count,
    licence: Annotated[str, typer.Option(help="For the manifest.")] = "not stated",
    credit: Annotated[
        list[str] | None, typer.Option(help="For the manifest: a source of the text. Repeatable.")
    ] = None,
    from_: console.From = None,
    encoding: console.Encoding = None,
    lines: console.Lines = False,
    tokenized: console.Tokenized = False,
    as_json: console.Json = False,
) -> None:
    """Induce a parser from raw text, without a treebank."""
    from tagstudio_builtins.induced.inducing import Induction

    options, reporter = console.read_options(from_, encoding, lines, tokenized), console.Reporter()
    job = Induction(raw, out, Settings(dimensions, vocabulary, min_count), licence, credit or ())
    with console.progress_bar("Inducing") as progress:
        made = job.run(
            lambda path: console.read_sentences(path, options, reporter), console.say, progress
        )
    console.say(f"Wrote {out}. Use it with: tagstudio parse FILE --parser induced --model {out}")
    if as_json:
        console.print_json(made | {"problems": reporter.as_json()})
    reporter.exit()


def induction(
    gold: Annotated[
        list[Path],
        typer.Argument(metavar="GOLD...", help="Treebanks of dependencies or of trees."),
    ],
    model: Annotated[
        str, typer.Option(metavar="NAME|DIR", help="An induced model. Default: the English one.")
    ] = BUNDLED,
    max_words: Annotated[
        int, typer.Option(metavar="N", min=0, help="Score sentences of up to N words; 0 is all.")
    ] = SHORT,
    punctuation: Annotated[
        bool, typer.Option("--punctuation", help="Keep the punctuation, and score it.")
    ] = False,
    chart: Annotated[
        Path | None, typer.Option(metavar="OUT", help="Draw a chart, as SVG, PDF or PNG.")
    ] = None,
    csv: Annotated[
        Path | None, typer.Option(metavar="OUT", help="Write every score and sign test as CSV.")
    ] = None,
    from_: console.From = None,
    encoding: console.Encoding = None,
    as_json: console.Json = False,
) -> None:
    """Score every induced variant against the baselines."""
    from tagstudio_builtins.induced.experiment import run, short_sentences
    from tagstudio_builtins.induced.parser import InducedParser
    from tagstudio_builtins.induced.report import Report

    options, reporter = console.read_options(from_, encoding), console.Reporter()
    console.check_outputs(gold, chart, csv)
    parser, outcomes = InducedParser(model), []
    for path in gold:
        name = console.short_name(path)
        with console.progress_bar(name) as progress:
            sentences = console.read_gold(path, options, reporter)
            golds = short_sentences(sentences, max_words, punctuation, console.rules_of(path))
            outcomes.append(run(parser, name, golds, progress))
    report = Report(outcomes)
    if as_json:
        console.print_json(report.as_json() | {"problems": reporter.as_json()})
    else:
        print("\n".join(report.lines()))
    if chart:
        console.write_figure(chart, report.figure)
    if csv:
        console.write_csv(csv, report.table())
    reporter.exit()
