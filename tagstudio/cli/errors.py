"""`tagstudio errors`: where a parser goes wrong."""

from __future__ import annotations

from enum import StrEnum, auto
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tagstudio.cli.shared import (
    Encoding,
    From,
    Grammar,
    Json,
    Reporter,
    keep_results_apart,
    print_json,
    progress_bar,
    read_options,
)
from tagstudio.cli.tables import check_exhibit, print_table, write_exhibit
from tagstudio.model.errors import TagStudioError
from tagstudio.operations.files import is_project, same_file

if TYPE_CHECKING:
    from tagstudio.analysis.errors import ErrorReport, Table


class Layer(StrEnum):
    SYNTAX = auto()
    DEPENDENCIES = auto()
    ROLES = auto()


def errors(
    gold: Annotated[
        Path, typer.Argument(metavar="GOLD", help="The right analyses, or a project with both.")
    ],
    system: Annotated[
        Path | None, typer.Argument(metavar="[SYSTEM]", help="The analyses to examine.")
    ] = None,
    author: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="In a project, whose analyses to examine."),
    ] = None,
    against: Annotated[
        str | None, typer.Option(metavar="NAME", help="In a project, whose to take as gold.")
    ] = None,
    layer: Annotated[Layer | None, typer.Option(help="Default: syntax, if both have it.")] = None,
    name: Annotated[
        str | None,
        typer.Option(
            "--table",
            metavar="WORD",
            help="Only the table with this in its title: worst, types, length, labels, speech…",
        ),
    ] = None,
    top: Annotated[int, typer.Option(min=1, metavar="N", help="Rows to print a table.")] = 10,
    out: Annotated[
        Path | None,
        typer.Option(
            "--out",
            "-o",
            metavar="OUT",
            help="Write --table as .csv (or -), .svg, .pdf, .png or .tex.",
        ),
    ] = None,
    format: From = None,
    encoding: Encoding = None,
    grammar: Grammar = None,
    json: Json = False,
) -> None:
    """List the worst sentences, error types, confusions and error by length."""
    from tagstudio.operations import debugging

    if system is None and not is_project(gold):
        raise typer.BadParameter("Give GOLD and SYSTEM, or one project that holds both.")
    if system and (author or against):
        raise typer.BadParameter("--author and --against choose within one project, given alone.")
    keep_results_apart(out, json)
    if out:
        _check_output(out, name, [gold, system or gold])
    reporter, wanted = Reporter(), debugging.COMPARABLE[list(Layer).index(layer)] if layer else None
    with progress_bar("Comparing") as progress:
        if system:
            options = read_options(format, encoding, grammar=grammar)
            report = debugging.compare_sources(gold, system, wanted, options, reporter, progress)
        else:
            report = debugging.compare_in_project(gold, wanted, against, author, progress)
    tables = [report.table(name)] if name else list(report.tables.values())
    if out:
        _write(out, tables[0])
    if json:
        print_json(_as_json(report, tables))
    elif not out:
        print(report.summary)
        for table in tables:
            shown = f" ({top} of {len(table.rows):,})" * (top < len(table.rows))
            print(f"\n{table.title}{shown}")
            print_table(table.records()[: top + 1])
    reporter.exit()


def _check_output(out: Path, name: str | None, sources: list[Path]) -> None:
    if not name:
        raise typer.BadParameter("-o writes one table; name it with --table.")
    check_exhibit(out)
    if any(same_file(source, out) for source in sources):
        raise TagStudioError(f"{out}: that is a source; write to another file.")


def _write(out: Path, table: Table) -> None:
    from tagstudio.drawing.charts import table_scene
    from tagstudio.ui.figures import Exhibit

    write_exhibit(out, Exhibit(table.title, partial(table_scene, table), table.records))


def _as_json(report: ErrorReport, tables: list[Table]) -> dict[str, object]:
    return {
        "sentences": len(report.sentences),
        report.measure.lower().replace(" ", "_"): report.score,
        "exact": report.exact,
        "tables": {
            table.title: [
                dict(zip(map(str.lower, table.columns), row.cells, strict=True))
                | ({"numbers": report.numbers(row)} if row.sentences else {})
                for row in table.rows
            ]
            for table in tables
        },
    }
