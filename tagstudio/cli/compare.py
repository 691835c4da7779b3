"""`tagstudio compare`: agreement between two files, or between a project's annotators."""

from __future__ import annotations

from enum import StrEnum, auto
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, cast

import typer

from tagstudio.cli.shared import (
    Encoding,
    From,
    Grammar,
    Json,
    Reporter,
    print_json,
    progress_bar,
    read_options,
)
from tagstudio.cli.tables import print_table

if TYPE_CHECKING:
    from tagstudio.model.sentence import Layer
    from tagstudio.operations.comparing import Agreement


class _Layer(StrEnum):
    SYNTAX = auto()
    DEPENDENCIES = auto()
    ROLES = auto()
    GRAPH = auto()


def compare(
    source: Annotated[Path, typer.Argument(help="A project, or the first of two sources.")],
    other: Annotated[Path | None, typer.Argument(help="A second file or project.")] = None,
    author: Annotated[
        list[str] | None,
        typer.Option(
            "--author",
            metavar="NAME",
            help='Whom to compare; repeat it. Also a parser, "imported" or "adjudicated".',
        ),
    ] = None,
    layer: Annotated[_Layer | None, typer.Option(help="Compare only this layer.")] = None,
    accepted: Annotated[
        bool, typer.Option("--accepted", help="Leave out work that is not accepted.")
    ] = False,
    worst: Annotated[
        int, typer.Option(min=0, help="How many of the least agreed sentences to list.")
    ] = 10,
    format: From = None,
    encoding: Encoding = None,
    grammar: Grammar = None,
    json: Json = False,
) -> None:
    """Measure agreement on attachment, brackets, supertags and graphs."""
    from tagstudio.model.sentence import LAYERS
    from tagstudio.operations import comparing
    from tagstudio.operations.annotators import on_project
    from tagstudio.operations.files import is_project

    if not (other or is_project(source)):
        raise typer.BadParameter("A file has one annotator. Give a second file, or a project.")
    if other and (author or accepted):
        raise typer.BadParameter("--author and --accepted are for one project, not two sources.")
    reporter, layers = Reporter(), [cast("Layer", layer.value)] if layer else LAYERS
    with progress_bar("Comparing") as progress:
        if other:
            options = read_options(format, encoding, grammar=grammar)
            agreement = comparing.compare_files(source, other, layers, options, reporter, progress)
        else:
            work = partial(comparing.compare_annotators, layers=layers, accepted_only=accepted)
            agreement = on_project(source, None, partial(work, names=author or ()), progress)
    if json:
        print_json(_as_json(agreement) | {"problems": reporter.as_json()})
    else:
        _print(agreement, worst)
    reporter.exit()


def _print(agreement: Agreement, worst: int) -> None:
    from tagstudio.operations.comparing import DISCORD_HEADING

    if agreement.pairs:
        print_table(agreement.records())
    if listed := agreement.discords[:worst]:
        print(f"\nLeast agreed, {len(listed):,} of {len(agreement.discords):,}:")
        print_table([DISCORD_HEADING, *(each.cells() for each in listed)])


def _as_json(agreement: Agreement) -> dict[str, object]:
    return {
        **agreement.scores(),
        "sentences": agreement.sentences(),
        "pairs": [
            {"annotators": pair, "sentences": agreement.sentences(pair), **agreement.scores(pair)}
            for pair in sorted(agreement.pairs)
        ],
        "disagreements": [
            {
                "sentence": each.number,
                "layer": each.layer or "tokens",
                "annotators": each.pair,
                "score": each.score if each.layer else None,
                "adjudicated": each.is_adjudicated,
            }
            for each in agreement.discords
        ],
    }
