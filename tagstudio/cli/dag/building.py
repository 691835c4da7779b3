"""The commands that make a rule set out of others."""

from pathlib import Path
from typing import Annotated

import typer

from tagstudio.cli.dag.options import (
    Dot,
    Graphs,
    Others,
    Rules,
    To,
    check_output,
    deliver,
    rulebook,
)
from tagstudio.cli.shared import Encoding, From, Json, Reporter, progress_bar, read_options

Edges = Annotated[
    int | None,
    typer.Option(
        "--max-edges",
        metavar="N",
        min=1,
        max=2000,
        help="Unfold rules for nodes with up to so many edges. Default: 10, or fewer if need be.",
    ),
]


def union(
    rules: Rules, other: Others, out: To = None, as_dot: Dot = False, as_json: Json = False
) -> None:
    """Write rules under which a graph's two weights add."""
    from tagstudio.operations.rule_tools import unite

    check_output(out, as_json)
    deliver(unite(rulebook(rules), rulebook(other)), out, as_dot, as_json)


def intersect(
    rules: Rules,
    other: Others,
    most_edges: Edges = None,
    graphs: Annotated[
        Path | None,
        typer.Option("--graphs", metavar="GRAPHS", help="Make only the rules that these need."),
    ] = None,
    out: To = None,
    as_dot: Dot = False,
    as_json: Json = False,
) -> None:
    """Write rules under which a graph's two weights multiply."""
    from tagstudio.operations import rule_tools
    from tagstudio.operations.transducing import read_graphs

    check_output(out, as_json)
    report = Reporter()
    corpus = list(read_graphs(graphs, report=report)) if graphs else None
    both = rule_tools.intersect(rulebook(rules), rulebook(other), most_edges, corpus)
    deliver(both, out, as_dot, as_json)
    report.exit()


def compose(
    rules: Rules,
    tree_rules: Annotated[
        str,
        typer.Argument(metavar="TREE_RULES", help="A tree transducer, such as him-to-himself."),
    ],
    most_edges: Edges = None,
    out: To = None,
    as_dot: Dot = False,
    as_json: Json = False,
) -> None:
    """Write one transducer for a DAG transducer, then a tree one."""
    from tagstudio.operations import rule_tools
    from tagstudio.operations.transducing import open_rules

    check_output(out, as_json)
    composed = rule_tools.compose(rulebook(rules), open_rules(tree_rules), most_edges)
    deliver(composed, out, as_dot, as_json)


def determinize(
    rules: Rules,
    check: Annotated[
        bool, typer.Option("--check", help="Only say whether the rules are deterministic.")
    ] = False,
    out: To = None,
    as_dot: Dot = False,
    as_json: Json = False,
) -> None:
    """Make an acceptor of trees bottom-up deterministic."""
    from tagstudio.operations import rule_tools

    check_output(out, as_json)
    tool = rule_tools.check if check else rule_tools.determinize
    deliver(tool(rulebook(rules)), out, as_dot and not check, as_json)


def train(
    rules: Rules,
    graphs: Graphs,
    trees: Annotated[
        Path | None,
        typer.Argument(
            metavar="[TREES]", help="What each graph should write. Default: its sentence's words."
        ),
    ] = None,
    iterations: Annotated[int, typer.Option("--iterations", metavar="N", min=1)] = 10,
    smoothing: Annotated[
        float, typer.Option("--smoothing", min=0, max=1e6, help="A count added to every rule.")
    ] = 0.0,
    out: To = None,
    from_format: From = None,
    encoding: Encoding = None,
    as_json: Json = False,
) -> None:
    """Re-weigh a transducer by EM, or an acceptor conditionally."""
    from tagstudio.operations import rule_tools
    from tagstudio.operations.rule_examples import read_targets
    from tagstudio.operations.transducing import read_graphs

    check_output(out, as_json)
    book, report = rulebook(rules), Reporter()
    if trees and not book.rules.is_transducer:
        raise typer.BadParameter("An acceptor writes no trees; train it on GRAPHS alone.")
    corpus = list(read_graphs(graphs, read_options(from_format, encoding), report))
    targets = read_targets(trees, encoding) if trees else None
    with progress_bar("Training") as progress:
        trained = rule_tools.train(book, corpus, targets, iterations, smoothing, progress)
    deliver(trained, out, False, as_json)
    report.exit()


def dot(rules: Rules, out: To = None) -> None:
    """Draw each rule in GraphViz's DOT language."""
    from tagstudio.operations.rule_tools import of_rules

    check_output(out, False)
    deliver(of_rules(rulebook(rules).rules), out, True, False)
