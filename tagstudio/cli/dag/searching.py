"""The commands that find graphs, and the one that packs what a graph has."""

import os
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from tagstudio.cli.dag.options import (
    STEPS,
    Dot,
    Graphs,
    NBest,
    Rules,
    Steps,
    To,
    check_output,
    deliver,
    rulebook,
)
from tagstudio.cli.shared import Encoding, From, Json, Reporter, read_options
from tagstudio.model.errors import FormatError


class Rank(StrEnum):
    SUM = "sum"
    BEST = "best"


Nodes = Annotated[
    int, typer.Option("--max-nodes", metavar="N", min=1, max=140, help="The largest graph to try.")
]
By = Annotated[
    Rank, typer.Option("--by", help="Rank by all of a graph's derivations, or by its best.")
]


def best(
    rules: Rules,
    n_best: NBest = 10,
    most_nodes: Nodes = 40,
    by: By = Rank.SUM,
    steps: Steps = STEPS,
    out: To = None,
    as_dot: Dot = False,
    as_json: Json = False,
) -> None:
    """Print the graphs that weigh most, in PENMAN."""
    from tagstudio.operations.rule_tools import search

    check_output(out, as_json)
    found = search(rulebook(rules), None, n_best, most_nodes, by.value, steps)
    deliver(found, out, as_dot, as_json)


def backward(
    rules: Rules,
    trees: Annotated[
        str,
        typer.Argument(
            metavar="TREES",
            help="A treebank, a file with one tree or sentence a line, or one of those in quotes.",
        ),
    ],
    n_best: NBest = 10,
    most_nodes: Nodes = 40,
    by: By = Rank.SUM,
    steps: Steps = STEPS,
    out: To = None,
    encoding: Encoding = None,
    as_dot: Dot = False,
    as_json: Json = False,
) -> None:
    """Print the graphs for which a transducer writes each tree."""
    from tagstudio.dag import TooLarge
    from tagstudio.operations.rule_examples import read_target, read_targets
    from tagstudio.operations.rule_tools import Product, search

    check_output(out, as_json)
    book, report, products, results = rulebook(rules), Reporter(), [], []
    # os.path gives False for a tree that is too long to be a file's name.
    is_typed = not os.path.exists(trees) and any(mark in trees for mark in "( ")  # noqa: PTH110
    targets = [read_target(trees)] if is_typed else read_targets(Path(trees), encoding)
    for number, target in enumerate(targets, 1):
        try:
            found = search(book, target, n_best, most_nodes, by.value, steps)
        except TooLarge as error:
            report(FormatError(trees, 0, f"tree {number}: {error}"))
            results.append({"tree": number, "status": "too large", "graphs": [], "exact": False})
            continue
        status = "accepted" if found.graphs else "rejected"
        results.append({"tree": number, "status": status} | found.fields)
        products.append((number, found))
    whole = Product(
        "graphs",
        "\n".join(found.text for _, found in products if found.text),
        tuple(f"Tree {number}: {' '.join(found.notes)}" for number, found in products),
        "".join(found.dot for _, found in products),
        {"trees": results, "problems": report.as_json()},
    )
    deliver(whole, out, as_dot, as_json)
    report.exit()


def pack(
    rules: Rules,
    graphs: Graphs,
    sentence: Annotated[
        int | None,
        typer.Option("--sentence", metavar="N", min=1, help="Which graph. Default: the first."),
    ] = None,
    outputs: Annotated[
        bool, typer.Option("--outputs", help="Pack its trees into a regular tree grammar instead.")
    ] = False,
    distinct: Annotated[
        bool, typer.Option("--determinize", help="As --outputs, with one derivation a tree.")
    ] = False,
    steps: Steps = STEPS,
    out: To = None,
    from_format: From = None,
    encoding: Encoding = None,
    as_dot: Dot = False,
    as_json: Json = False,
) -> None:
    """Pack one graph's derivations into an acceptor."""
    from tagstudio.operations import rule_tools
    from tagstudio.operations.transducing import graph_number

    check_output(out, as_json)
    book = rulebook(rules)
    _, _, graph = graph_number(graphs, sentence, read_options(from_format, encoding))
    what: rule_tools.Packing = "distinct" if distinct else "outputs" if outputs else "derivations"
    deliver(rule_tools.pack(book, graph, what, steps), out, as_dot, as_json)
