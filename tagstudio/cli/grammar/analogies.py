"""`tagstudio grammar analogies`: the analogy test, neighbours, and the plot of embeddings."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tagstudio.cli import shared
from tagstudio.cli.grammar.options import SOURCES, Kept
from tagstudio.cli.outputs import check_outputs, write_figure
from tagstudio.cli.shared import Reporter, print_json, progress_bar, read_options, say
from tagstudio.cli.tables import print_table

if TYPE_CHECKING:
    from tagstudio.operations.embedding import Answer, Space


def analogies(
    source: Annotated[
        Path | None,
        typer.Argument(metavar="[SOURCE]", help=f"{SOURCES} Default: the arc-eager model."),
    ] = None,
    model: Annotated[
        Path | None, typer.Option("--model", metavar="NAME|DIR", help="A model, as the SOURCE.")
    ] = None,
    name: Kept = None,
    properties: Annotated[
        bool, typer.Option("--properties", help="Use tree properties, not what the model learnt.")
    ] = False,
    top: Annotated[
        int, typer.Option("--top", metavar="N", min=1, help="How many count as the commonest.")
    ] = 300,
    near: Annotated[
        str | None, typer.Option("--near", metavar="TAG", help="List this supertag's neighbours.")
    ] = None,
    solve: Annotated[
        tuple[str, str, str] | None,
        typer.Option("--solve", metavar="A B C", help="List those nearest to A − B + C."),
    ] = None,
    pairs: Annotated[bool, typer.Option("--pairs", help="List the commonest's pairs.")] = False,
    out: Annotated[
        Path | None,
        typer.Option("--out", "-o", metavar="OUT", help="Plot them as .svg, .pdf, .png or .tex."),
    ] = None,
    join: Annotated[
        str | None,
        typer.Option(
            "--join", metavar="NAME", help="In the plot, a transformation's pairs, or all."
        ),
    ] = None,
    only_pairs: Annotated[
        bool, typer.Option("--only-pairs", help="Plot only the supertags that are joined.")
    ] = False,
    encoding: shared.Encoding = None,
    as_json: shared.Json = False,
) -> None:
    """Score supertag embeddings on analogies, or plot or query them."""
    if source and model:
        raise typer.BadParameter("give a SOURCE or --model, not both.")
    if sum(map(bool, (near is not None, solve, pairs, out))) > 1:
        raise typer.BadParameter("give only one of --near, --solve, --pairs and -o.")
    if (join or only_pairs) and not (out and join):
        raise typer.BadParameter("--join goes with -o, and --only-pairs with --join.")
    from tagstudio.drawing.embeddings import plot_scene
    from tagstudio.operations.embedding import LEARNER, load_spaces

    shared.keep_results_apart(out, as_json)
    reporter, source = Reporter(), source or model or Path(LEARNER)
    check_outputs([source], out)
    with progress_bar("Reading") as progress:
        spaces = load_spaces(source, name, read_options(None, encoding), reporter, progress)
    spaces = spaces[-1:] if properties else spaces
    if out:
        plot = spaces[0].plot(top, join, only_pairs)
        write_figure(out, lambda measure: plot_scene(plot, measure))
        if as_json:
            print_json({"supertags": len(plot.trees), "pairs": len(plot.pairs)})
    elif solve or near is not None:
        _print_answer(spaces[0].around(solve or [near or ""]), as_json)
    elif pairs:
        _print_pairs(spaces[0], top, as_json)
    else:
        _print_tests(spaces, top, as_json)
    reporter.exit()


def _print_answer(answer: Answer, as_json: bool) -> None:
    asked = [tree.notation for tree in answer.terms]
    rows = [(tree.name, round(cosine, 3), tree.notation) for tree, cosine in answer.nearest]
    heading = "name", "cosine", "supertag"
    if as_json:
        print_json({"terms": asked, "nearest": [dict(zip(heading, r, strict=True)) for r in rows]})
    else:
        say("Nearest to " + "".join(map(str.__add__, ["", "  −  ", "  +  "], asked)))
        print_table([heading, *rows], widest=400)


def _print_pairs(space: Space, top: int, as_json: bool) -> None:
    pairs = space.vectors.commonest(top).pairs
    if as_json:
        print_json({"pairs": pairs})
    else:
        rows = [(name, *pair) for name, its in pairs.items() for pair in its]
        print_table([("transformation", "plain", "transformed"), *rows], widest=400)


def _print_tests(spaces: list[Space], top: int, as_json: bool) -> None:
    from tagstudio.operations.embedding import CONVENTIONS, published_json, tables, tests_json

    if as_json:
        ours = {"learnt" if s.is_learnt else "properties": tests_json(s.tests(top)) for s in spaces}
        print_json({**ours, "published": published_json()})
        return
    for space in spaces:
        for title, rows in tables(space.tests(top)):
            print(title)
            print_table(rows)
            print()
    print("\n".join(CONVENTIONS))
