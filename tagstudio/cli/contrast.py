"""`tagstudio contrast`: parsers side by side."""

from enum import StrEnum, auto
from pathlib import Path
from typing import Annotated

import typer

from tagstudio.cli import shared
from tagstudio.cli.outputs import check_outputs, write_figure
from tagstudio.cli.render import picture_name
from tagstudio.cli.shared import Reporter, progress_bar, read_options
from tagstudio.model.errors import TagStudioError
from tagstudio.operations.files import STANDARD_STREAM

_LISTED = 10


class Compared(StrEnum):
    TREE = auto()
    DERIVATION = auto()
    DEPENDENCIES = auto()


def contrast(
    source: Annotated[Path, typer.Argument(metavar="SOURCE", help="A file, a project or -.")],
    names: Annotated[
        list[str],
        typer.Option("--parser", metavar="NAME[:MODEL]", help="A parser to run. Give several."),
    ],
    view: Annotated[
        Compared | None,
        typer.Option(help="What to compare. Default: tree, if the parsers give one."),
    ] = None,
    number: Annotated[
        int | None, typer.Option("--sentence", metavar="N", min=1, help="Only this sentence.")
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option(
            "--out",
            "-o",
            metavar="OUT",
            callback=lambda out: out and picture_name(out),
            help="Draw the sentence's parses, or else the report, as .svg, .png, .pdf or .tex.",
        ),
    ] = None,
    from_: shared.From = None,
    encoding: shared.Encoding = None,
    lines: shared.Lines = False,
    tokenized: shared.Tokenized = False,
    as_json: shared.Json = False,
) -> None:
    """Run several parsers, and show where they disagree. Nothing is stored."""
    from tagstudio.cli.tables import print_table
    from tagstudio.operations import contrasting
    from tagstudio.operations.gold import numbered_gold
    from tagstudio.operations.progress import tracked
    from tagstudio.operations.sources import rules_of

    shared.keep_results_apart(out, as_json)
    check_outputs([source], out)
    chosen, rules = list(map(contrasting.Contender.named, dict.fromkeys(names))), rules_of(source)
    compared, reporter = contrasting.view_for(chosen, view), Reporter()
    options = read_options(from_, encoding, lines, tokenized)
    with progress_bar("Parsing") as progress:
        numbered = numbered_gold(source, options, reporter, number)
        one = list(numbered) if number else []
        survey = contrasting.survey(tracked(one or numbered, progress), chosen, compared, rules)
    if not survey.sentences:
        raise TagStudioError(f"{source}: there is no sentence with words to parse.")
    if out:
        drawn = contrasting.contrast_one(one[0][1], chosen, compared, rules) if one else survey
        write_figure(out, drawn.scene)
    if as_json:
        shares = {
            name: {
                other: survey.agreement.between(name, other)
                for other in survey.names
                if other != name
            }
            for name in survey.names
        }
        worst = [{"sentence": at, "disputed": count} for count, at, _ in survey.worst]
        found = {"sentences": survey.sentences, "shared": shares, "disputed": worst}
        shared.print_json(found | {"problems": reporter.as_json()})
    elif out != STANDARD_STREAM:
        print(survey.title)
        print_table(survey.matrix())
        if survey.worst:
            print(f"\n{contrasting.WORST}")
            print_table(survey.listing()[: _LISTED + 1])
    reporter.exit()
