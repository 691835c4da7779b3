"""`tagstudio dag`: DAG acceptors and transducers."""

from __future__ import annotations

import math
import sys
from collections.abc import Iterator
from decimal import Decimal
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tagstudio.cli.shared import Encoding, From, Json, Reporter, print_json, read_options, say
from tagstudio.model.errors import FormatError

if TYPE_CHECKING:
    from tagstudio.formats import ReadOptions
    from tagstudio.operations.transducing import Verdict

app = typer.Typer(help="Run DAG acceptors and transducers on graphs.", no_args_is_help=True)

Rules = Annotated[
    str,
    typer.Argument(
        metavar="RULES", help="A rule file, or a bundled one: want-believe, want-believe-acceptor."
    ),
]
Graphs = Annotated[Path, typer.Argument(metavar="GRAPHS", help="A PENMAN file or a project.")]


@app.command()
def accept(
    rules: Rules,
    graphs: Graphs,
    from_format: From = None,
    encoding: Encoding = None,
    as_json: Json = False,
) -> None:
    """Print each graph's weight, best weight and derivation count."""
    _run(rules, graphs, read_options(from_format, encoding), None, as_json)


@app.command()
def transduce(
    rules: Rules,
    graphs: Graphs,
    n_best: Annotated[
        int, typer.Option("--n-best", metavar="N", min=1, help="How many trees for each graph.")
    ] = 1,
    from_format: From = None,
    encoding: Encoding = None,
    as_json: Json = False,
) -> None:
    """Print each graph's best output trees and their weights."""
    _run(rules, graphs, read_options(from_format, encoding), n_best, as_json)


def _run(name: str, graphs: Path, options: ReadOptions, n_best: int | None, as_json: bool) -> None:
    from tagstudio.operations.transducing import judge, load_rules, read_graphs

    rules = load_rules(name)
    if n_best and not rules.is_transducer:
        raise FormatError(name, 0, 'an acceptor writes no trees; use "tagstudio dag accept".')
    for warning in rules.warnings:
        say(warning)
    report, results = Reporter(), []
    bare: list[int] = []
    for number, sentence, graph in read_graphs(graphs, options, report, bare.append):
        verdict = judge(rules, graph, n_best)
        if verdict.status == "too large":
            report(FormatError(graphs, 0, f"graph {number} is too large: {verdict.cause}"))
        elif verdict.outputs and verdict.cause:
            say(f"{graphs}: graph {number}: {verdict.cause}")
        if as_json:
            result = {"sentence": number, "id": sentence.id, "status": verdict.status}
            result |= {"cause": verdict.cause or None, "node": verdict.variable}
            results.append(result | (_outputs(verdict) if n_best else _weights(verdict)))
        else:
            for columns in _lines(verdict):
                print(number, *columns, sep="\t")
    if bare:
        say(f"{graphs}: sentences without a graph: {len(bare):,}, the first being {bare[0]}.")
    if as_json:
        sys.set_int_max_str_digits(0)  # a count of derivations may run to thousands of digits
        print_json({"graphs": results, "problems": report.as_json()})
    report.exit()


def _lines(verdict: Verdict) -> Iterator[tuple[str, ...]]:
    from tagstudio.operations.transducing import format_number

    if verdict.status != "accepted":
        yield verdict.status, verdict.cause
    if found := verdict.membership:
        weight, best = format_number(found.weight), format_number(found.best)
        count = format_number(found.derivations)
        yield "accepted", f"weight {weight}", f"best {best}", f"derivations {count}"
    for output in verdict.outputs:
        yield format_number(output.weight), output.sentence, str(output)


def _weights(verdict: Verdict) -> dict[str, object]:
    if found := verdict.membership:
        weights = _weight("weight", found.weight) | _weight("best", found.best)
        return weights | {"derivations": found.derivations}
    known = 0 if verdict.status == "rejected" else None
    return {"weight": known, "best": known, "derivations": known}


def _outputs(verdict: Verdict) -> dict[str, object]:
    return {
        "outputs": [
            {"tree": str(output), "text": output.sentence} | _weight("weight", output.weight)
            for output in verdict.outputs
        ]
    }


def _weight(name: str, weight: Decimal) -> dict[str, object]:
    """Give the logarithm too, for weights beyond a float's range. JSON has no infinities."""
    numbers = {name: float(weight), f"log_{name}": float(weight.ln())}
    return {key: number if math.isfinite(number) else None for key, number in numbers.items()}
