"""`tagstudio grammar show`: a grammar's trees, listed or drawn."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tagstudio.cli import shared
from tagstudio.cli.grammar.options import SOURCES, Kept
from tagstudio.cli.outputs import check_outputs, write_figure
from tagstudio.cli.shared import Reporter, print_json, progress_bar, read_options, say
from tagstudio.cli.tables import print_table
from tagstudio.model.errors import TagStudioError

if TYPE_CHECKING:
    from tagstudio.model.catalogue import Catalogue, NamedTree
    from tagstudio.operations.tables import Cell

_MOST_DRAWN = 2_000


def show(
    source: Annotated[Path, typer.Argument(metavar="SOURCE", help=SOURCES)],
    search: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[SEARCH]...",
            help="Names, nodes (NP1 PP), features (passive), properties (rel:0) or '\"words\"'.",
        ),
    ] = None,
    name: Kept = None,
    facet: Annotated[
        str | None,
        typer.Option(
            "--by",
            metavar="PROPERTY",
            help="Count the trees by category, anchor, feature, frame, family or any property.",
        ),
    ] = None,
    order: Annotated[
        str,
        typer.Option("--order", metavar="ORDER", help="commonest, rarest, category or smallest."),
    ] = "commonest",
    limit: Annotated[
        int | None, typer.Option("--limit", metavar="N", min=1, help="Only the first N.")
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option(
            "--out", "-o", metavar="OUT", help="Draw as .svg, .pdf, .png or .tex, or list as .csv."
        ),
    ] = None,
    from_: shared.From = None,
    encoding: shared.Encoding = None,
    as_json: shared.Json = False,
) -> None:
    """List or draw a grammar's trees. One tree is shown with its properties, words and examples."""
    from tagstudio.operations.catalogues import described, listing, load_catalogue
    from tagstudio.tag import facets

    shared.keep_results_apart(out, as_json)
    is_table = bool(out and out.suffix.lower() == ".csv")
    for given, known in ((order, [*facets.ORDERS]), (facet, facets.FACETS)):
        if given and given not in known:
            raise typer.BadParameter(f'"{given}" is not one of {", ".join(known)}.')
    if facet and out and not is_table:
        raise typer.BadParameter("--by makes a table, so OUT must end in .csv.")
    check_outputs([source], out)
    reporter = Reporter()
    with progress_bar("Reading") as progress:
        catalogue = load_catalogue(source, name, read_options(from_, encoding), reporter, progress)
    found = facets.ORDERS[order](facets.select(catalogue, " ".join(search or ())))
    trees, groups = found[:limit], facets.groups(found, facet)[:limit] if facet else []
    rows: list[tuple[Cell, ...]] = (
        [(facet, "trees", "words"), *groups] if facet else listing(catalogue, trees)
    )
    if out:
        _write(out, rows if is_table else None, trees)
    if as_json:
        keys = "value", "trees", "words"
        listed = (
            {"groups": [dict(zip(keys, group, strict=True)) for group in groups]}
            if facet
            else {"trees": [described(catalogue, tree) for tree in trees]}
        )
        print_json({"matches": len(found), **listed, "problems": reporter.as_json()})
    elif not found:
        say("No tree matches.")
    elif not out and len(trees) == 1 and not facet:
        _print_tree(catalogue, trees[0])
    elif not out:
        print_table(rows, widest=400)
    reporter.exit()


def _write(out: Path, rows: list[tuple[Cell, ...]] | None, trees: list[NamedTree]) -> None:
    from tagstudio.drawing.catalogue import sheet_scene
    from tagstudio.operations.tables import write_csv

    if rows:
        write_csv(out, rows)
    elif not 0 < len(trees) <= _MOST_DRAWN:
        raise TagStudioError(
            f"{len(trees):,} trees match, and a figure holds 1 to {_MOST_DRAWN:,}. "
            "Change the search, or give --limit."
        )
    else:
        write_figure(out, partial(sheet_scene, trees))


def _print_tree(catalogue: Catalogue, tree: NamedTree) -> None:
    from tagstudio.operations.catalogues import described

    for key, value in described(catalogue, tree).items():
        if key == "words":
            value = ", ".join(f"{word} {n:,}" if n else word for word, n in value.items())
        elif key == "properties":
            value = " ".join(f"{name}:{its}" for name, its in value.items())
        elif isinstance(value, list):
            value = ("\n" if key == "examples" else ", ").join(value)
        if value:
            print(f"{key:<12}" + str(value).replace("\n", "\n" + " " * 12))
