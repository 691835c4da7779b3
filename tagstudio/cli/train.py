"""`tagstudio train`."""

from pathlib import Path
from typing import Annotated

import typer

from tagstudio.cli.shared import Encoding, From, Json, Reporter, print_json, read_options, say


def train(
    parser: Annotated[str, typer.Argument(metavar="PARSER", help="For example, joint.")],
    train: Annotated[
        list[Path],
        typer.Option(
            "--train",
            metavar="FILE...",
            help="Treebanks or projects. The model writes the first one's conventions.",
        ),
    ],
    dev: Annotated[Path, typer.Option("--dev", metavar="FILE", help="Held-out trees to score.")],
    out: Annotated[Path, typer.Option("--out", "-o", metavar="DIR", help="The model's folder.")],
    more: Annotated[list[Path] | None, typer.Argument(metavar="", hidden=True)] = None,
    epochs: Annotated[int, typer.Option(min=1, help="Passes over the training data.")] = 20,
    resume: Annotated[bool, typer.Option("--resume", help="Go on from DIR's checkpoint.")] = False,
    head_rules: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Head rules other than the English ones.")
    ] = None,
    licence: Annotated[str, typer.Option(help="For the manifest.")] = "not stated",
    credit: Annotated[
        list[str] | None, typer.Option(help="For the manifest; may be repeated.")
    ] = None,
    from_: From = None,
    encoding: Encoding = None,
    json: Json = False,
) -> None:
    """Train a parser's model on treebanks."""
    from tagstudio.operations.sources import read_head_rules
    from tagstudio.operations.training import TrainingRequest, train_parser

    # An option takes one value, so the further files of `--train A B` arrive as arguments.
    files = [*train, *(more or ())]
    rules = read_head_rules(head_rules)
    request = TrainingRequest(parser, files, dev, out, epochs, resume, rules, licence, credit or ())
    reporter = Reporter()
    scores = train_parser(request, read_options(from_, encoding), reporter, say)
    if json:
        print_json(dict(scores))
    else:
        print("\n".join(f"{name:<10}{value:6.2f}" for name, value in scores.items()))
    reporter.exit()
