"""`tagstudio train`."""

from pathlib import Path
from typing import Annotated

import typer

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

Epochs = Annotated[int | None, typer.Option(min=1, help="Passes over the training data.")]
Minutes = Annotated[
    float | None, typer.Option(min=0.01, help="Fit the passes into this time, if they take longer.")
]


def train(
    out: Annotated[Path, typer.Option("--out", "-o", metavar="DIR", help="The model's folder.")],
    parser: Annotated[
        str | None, typer.Argument(metavar="PARSER", help="joint, dependencies or amr.")
    ] = None,
    train: Annotated[
        list[Path] | None,
        typer.Option(
            "--train",
            metavar="FILE...",
            help="Treebanks or projects. The model writes the first one's conventions.",
        ),
    ] = None,
    dev: Annotated[
        list[Path] | None,
        typer.Option(
            "--dev",
            metavar="FILE",
            help="Held-out data; may be repeated. Default: part of the first treebank.",
        ),
    ] = None,
    more: Annotated[list[Path] | None, typer.Argument(metavar="", hidden=True)] = None,
    epochs: Epochs = None,
    minutes: Minutes = None,
    resume: Annotated[
        bool,
        typer.Option("--resume", help="Go on with DIR's run; without --train, as it was begun."),
    ] = False,
    encoder: Annotated[
        str | None,
        typer.Option(
            metavar="NAME|DIR", help="bilstm (the default), kasai, or a Hugging Face encoder."
        ),
    ] = None,
    from_model: Annotated[
        str | None, typer.Option(metavar="NAME|DIR", help="A model to fine-tune.")
    ] = None,
    teacher: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME|DIR",
            help="A model to distil; may be repeated. For chart and arc-eager, the supertagger.",
        ),
    ] = None,
    raw: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="Text for the teacher to label; may be repeated."),
    ] = None,
    supertags_only: Annotated[
        bool, typer.Option("--supertags-only", help="Learn tags and supertags, but no arcs.")
    ] = False,
    variant: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="A switch of the parser's own, such as chunk's window."),
    ] = None,
    no_supertags: Annotated[
        bool, typer.Option("--no-supertags", help="Learn roles without supertags as features.")
    ] = False,
    seed: Annotated[int, typer.Option(min=0, help="For the initial weights and the order.")] = 0,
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
    from tagstudio.operations.training import train_parser
    from tagstudio.operations.training_runs import Run, TrainingRequest

    if not (parser and train) and (train or not resume):
        raise typer.BadParameter("name a parser, and after --train a treebank to learn from.")
    request = TrainingRequest(
        parser or "",
        # An option takes one value, so B in `--train A B` is an argument.
        [*(train or ()), *(more or ())],
        dev or (),
        out,
        epochs=epochs,
        minutes=minutes,
        encoder=encoder,
        base=from_model,
        teachers=teacher or (),
        seed=seed,
        raw=raw or (),
        supertags_only=supertags_only,
        supertags=not no_supertags,
        variants=variant or (),
        resume=resume,
        rules=read_head_rules(head_rules),
        licence=licence,
        credits=credit or (),
        options=read_options(from_, encoding),
    )
    reporter = Reporter()
    with progress_bar("Training") as progress:
        request = request if train else Run(out).request()
        scores = train_parser(request, reporter, say, progress)
    if json:
        print_json({**scores.pop(request.parser), **scores})
    else:
        for name, its in scores.items():
            print("\n".join(f"{name} {measure:<12}{value:6.2f}" for measure, value in its.items()))
    reporter.exit()
