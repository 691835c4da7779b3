"""The commands that run rules on each graph of a corpus."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tagstudio.cli.dag.options import STEPS, Dot, Graphs, NBest, Rules, Steps, rulebook
from tagstudio.cli.shared import (
    Encoding,
    From,
    Json,
    Reporter,
    print_json,
    progress_bar,
    read_options,
    say,
)
from tagstudio.model.errors import FormatError

if TYPE_CHECKING:
    from tagstudio.formats import ReadOptions
    from tagstudio.operations.rule_reports import Form
    from tagstudio.operations.transducing import Question, Rulebook


def accept(
    rules: Rules,
    graphs: Graphs,
    steps: Steps = STEPS,
    from_format: From = None,
    encoding: Encoding = None,
    as_json: Json = False,
) -> None:
    """Print each graph's weight, best weight and derivation count."""
    from tagstudio.operations.rule_reports import WEIGHTS
    from tagstudio.operations.transducing import weighing

    options = read_options(from_format, encoding)
    _run(rulebook(rules), graphs, options, weighing, WEIGHTS, steps, as_json)


def transduce(
    rules: Rules,
    graphs: Graphs,
    n_best: NBest = 1,
    summed: Annotated[
        bool, typer.Option("--sum", help="Weigh a tree by all its derivations, not its best.")
    ] = False,
    then: Annotated[
        str | None,
        typer.Option("--then", metavar="TREE_RULES", help="Rewrite with a tree transducer."),
    ] = None,
    steps: Steps = STEPS,
    from_format: From = None,
    encoding: Encoding = None,
    as_dot: Dot = False,
    as_json: Json = False,
) -> None:
    """Print each graph's best output trees and their weights."""
    from tagstudio.operations.rule_reports import TREES
    from tagstudio.operations.rule_tools import tree_rules
    from tagstudio.operations.transducing import open_rules, transducing

    book, options = rulebook(rules), read_options(from_format, encoding)
    if book.text is not None and not book.rules.is_transducer:
        raise FormatError(rules, 0, 'an acceptor writes no trees; use "tagstudio dag accept".')
    question = transducing(n_best, summed, tree_rules(open_rules(then)) if then else None)
    _run(book, graphs, options, question, TREES, steps, as_json, as_dot)


def explain(
    rules: Rules,
    graphs: Graphs,
    sentence: Annotated[
        int | None, typer.Option("--sentence", metavar="N", min=1, help="Only this sentence.")
    ] = None,
    n_best: NBest = 1,
    steps: Steps = STEPS,
    from_format: From = None,
    encoding: Encoding = None,
    as_dot: Dot = False,
    as_json: Json = False,
) -> None:
    """Print a derivation step by step, or why there is none."""
    from tagstudio.operations.rule_reports import DERIVATIONS
    from tagstudio.operations.transducing import tracing

    book, options = rulebook(rules), read_options(from_format, encoding)
    _run(book, graphs, options, tracing(n_best), DERIVATIONS, steps, as_json, as_dot, sentence)


def coverage(
    rules: Rules,
    graphs: Graphs,
    top: Annotated[
        int, typer.Option("--top", metavar="N", min=0, help="How many of each list to print.")
    ] = 20,
    from_format: From = None,
    encoding: Encoding = None,
    as_json: Json = False,
) -> None:
    """Print coverage, the commonest failures and the unused rules."""
    from tagstudio.operations.rule_reports import survey_fields, survey_lines
    from tagstudio.operations.rule_survey import survey
    from tagstudio.operations.transducing import read_graphs

    book, report = rulebook(rules), Reporter()
    with progress_bar("Running") as progress:
        corpus = read_graphs(graphs, read_options(from_format, encoding), report)
        found = survey(book, corpus, progress)
    if as_json:
        print_json(survey_fields(found) | {"problems": report.as_json()})
    else:
        print(*survey_lines(found, top), sep="\n")
    report.exit()


def _run(
    book: Rulebook,
    graphs: Path,
    options: ReadOptions,
    question: Question,
    form: Form,
    steps: int,
    as_json: bool,
    as_dot: bool = False,
    only: int | None = None,
) -> None:
    from tagstudio import dag
    from tagstudio.operations.rule_reports import draw, verdict_fields
    from tagstudio.operations.transducing import graph_number, judge, read_graphs

    if as_json and as_dot:
        raise typer.BadParameter("Choose either --json or --dot.")
    report, results, dot = Reporter(), [], dag.Dot()
    bare: list[int] = []
    corpus = read_graphs(graphs, options, report, bare.append)
    for number, sentence, graph in [graph_number(graphs, only, options)] if only else corpus:
        verdict = judge(book, graph, question, dag.Budget(steps), 3 * (as_json or form.explains))
        if verdict.status == "too large":
            report(FormatError(graphs, 0, f"graph {number} is too large: {verdict.cause}"))
        elif verdict.outputs and verdict.cause:
            say(f"{graphs}: graph {number}: {verdict.cause}")
        if as_json:
            fields = verdict_fields(verdict) | form.fields(verdict)
            results.append({"sentence": number, "id": sentence.id} | fields)
        elif as_dot:
            draw(dot, number, verdict)
        else:
            for columns in form.lines(verdict):
                print(number, *columns, sep="\t")
    if bare:
        say(f"{graphs}: sentences without a graph: {len(bare):,}, the first being {bare[0]}.")
    if as_json:
        sys.set_int_max_str_digits(0)  # a count of derivations may run to thousands of digits
        print_json({"graphs": results, "problems": report.as_json()})
    elif as_dot:
        print(dot, end="")
    report.exit()
