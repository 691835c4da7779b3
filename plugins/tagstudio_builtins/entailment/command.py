"""`tagstudio entail`."""

from pathlib import Path
from typing import Annotated

import typer

import tagstudio
from tagstudio import console


def entail(
    file: Annotated[
        Path | None,
        typer.Argument(
            metavar="PAIRS.tsv",
            help="Premise TAB hypothesis on each line. A third column of YES or NO gives scores.",
        ),
    ] = None,
    example: Annotated[bool, typer.Option("--example", help="Judge the bundled pairs.")] = False,
    project: Annotated[
        Path | None,
        typer.Option("--project", metavar="PROJECT", help="Use its corrected and imported parses."),
    ] = None,
    parser: Annotated[
        str, typer.Option("--parser", metavar="NAME", help="A parser that gives derivations.")
    ] = "joint",
    model: Annotated[
        str | None, typer.Option("--model", metavar="NAME|DIR", help="The parser's model.")
    ] = None,
    best_only: Annotated[
        bool, typer.Option("--best-only", help="Do not try near rivals of the best parses.")
    ] = False,
    why: Annotated[bool, typer.Option("--why", help="Add a tab and the reasons.")] = False,
    encoding: console.Encoding = None,
    as_json: console.Json = False,
) -> None:
    """Print YES or NO for each pair: whether the premise's syntax entails the hypothesis."""
    from tagstudio.plugin.corpora import FormatError
    from tagstudio_builtins.entailment.judging import Judge
    from tagstudio_builtins.entailment.pairs import (
        EXAMPLE,
        describe,
        judge_all,
        read_pairs,
        score,
        texts_of,
    )

    if example == bool(file):
        raise typer.BadParameter("Give either a file of pairs or --example.")
    file = file or EXAMPLE
    pairs, reporter = read_pairs(file, encoding), console.Reporter()
    corrected = console.corrected(project, texts_of(pairs)) if project else {}
    judge = Judge(tagstudio.load_parser(parser, model), corrected, best_only=best_only)
    answers, results = [], []
    with console.progress_bar("Judging") as progress:
        for pair, verdict in judge_all(judge, pairs, progress):
            if isinstance(verdict, str):
                reporter(FormatError(file, pair.line, f"{verdict} It is answered NO."))
                answer, reasons = "NO", verdict
            else:
                answer, reasons = str(verdict), " ".join(verdict.reasons)
            if pair.answer and pair.gold is None:
                cause = f'The answer should be YES or NO, not "{pair.answer[:40]}".'
                reporter(FormatError(file, pair.line, cause))
            answers.append((pair.gold, answer == "YES"))
            results.append({"line": pair.line, "answer": answer, "why": reasons})
    scores = score(answers)
    if as_json:
        console.print_json({"pairs": results, **scores, "problems": reporter.as_json()})
    else:
        for each in results:
            print(f"{each['answer']}\t{each['why']}" if why else each["answer"])
        if scores:
            console.say(describe(scores))
    reporter.exit()
