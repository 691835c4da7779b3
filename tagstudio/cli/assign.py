"""`tagstudio assign`: who annotates what, and how far each has come."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tagstudio.cli.shared import Json, keep_results_apart, print_json, say
from tagstudio.cli.tables import check_exhibit, print_table, write_exhibit

if TYPE_CHECKING:
    from tagstudio.analysis.pace import Dashboard


def assign(
    project: Annotated[Path, typer.Argument(help="The project.")],
    names: Annotated[
        list[str] | None, typer.Argument(help="The annotators. With none, only show progress.")
    ] = None,
    overlap: Annotated[
        float,
        typer.Option(min=0, max=100, metavar="PERCENT", help="The share that several annotate."),
    ] = 0,
    copies: Annotated[int, typer.Option(min=2, help="How many annotate each of those.")] = 2,
    sentences: Annotated[
        str, typer.Option(metavar="NUMBERS", help="Only these, such as 1-200,350.")
    ] = "",
    document: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Only this document; repeat it.")
    ] = None,
    blind: Annotated[
        bool | None,
        typer.Option("--blind/--no-blind", help="Hide other people's work from them, or show it."),
    ] = None,
    take_back: Annotated[
        bool, typer.Option("--take-back", help="Withdraw the sentences that they have not begun.")
    ] = False,
    out: Annotated[
        Path | None,
        typer.Option("--out", "-o", help="Write the chart as .svg, .pdf, .png, .tex or .csv."),
    ] = None,
    json: Json = False,
) -> None:
    """Deal unassigned sentences out evenly, and show each annotator's progress and speed."""
    from tagstudio.operations import assigning
    from tagstudio.operations.dashboard import dashboard
    from tagstudio.operations.exporting import documents_named
    from tagstudio.store import Project

    keep_results_apart(out, json)
    if out:
        check_exhibit(out)
    if not names and (overlap or sentences or document or take_back or blind is not None):
        raise typer.BadParameter("Name the annotators after the project.")
    with Project.open(project) as opened:
        documents = documents_named(opened, document) if document else None
        if names and take_back:
            say(assigning.take_back(opened, names, documents, sentences).description)
        elif names:
            change = assigning.assign(opened, names, overlap, copies, documents, sentences, blind)
            say(change.description)
        board = dashboard(opened)
    if out:
        _write(out, board)
    heading, *rows = board.records()
    if json:
        keys = [str(name).lower().replace(" ", "_") for name in heading]
        cells = ([None if cell == "" else cell for cell in row] for row in rows)
        print_json({"annotators": [dict(zip(keys, row, strict=True)) for row in cells]})
    elif not rows:
        say("Nobody has been assigned sentences or has annotated any yet.")
    elif str(out) != "-":
        print_table([heading, *rows])


def _write(out: Path, board: Dashboard) -> None:
    from tagstudio.drawing.dashboard import dashboard_scene
    from tagstudio.ui.figures import Exhibit

    write_exhibit(out, Exhibit("Progress", partial(dashboard_scene, board), board.sheet))
