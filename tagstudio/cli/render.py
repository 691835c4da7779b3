"""`tagstudio render`: one sentence as a picture."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tagstudio.addresses import shown
from tagstudio.cli.shared import Encoding, From, read_options, say
from tagstudio.model.errors import TagStudioError
from tagstudio.operations.files import STANDARD_STREAM, is_project, same_file

if TYPE_CHECKING:
    from tagstudio.formats import ReadOptions
    from tagstudio.ui.figures import Draw


def _known_view(name: str | None) -> str | None:
    from tagstudio.operations.rendering import View

    if name is not None and name not in list(View) and name not in _parsers_views():
        raise typer.BadParameter(f'"{name}" is not one of {", ".join([*View, *_parsers_views()])}.')
    return name


def _parsers_views() -> list[str]:
    from tagstudio.plugin.discovery import views

    return [name for name, spec in views().items() if spec.parser]


def picture_name(path: Path) -> Path:
    if path != STANDARD_STREAM and path.suffix.lower() not in (".svg", ".png", ".pdf", ".tex"):
        raise typer.BadParameter(f'"{path}" must end in .svg, .png, .pdf or .tex.')
    return path


def render(
    source: Annotated[Path, typer.Argument(metavar="SOURCE", help="A project or a file.")],
    out: Annotated[
        Path,
        typer.Option(
            "--out",
            "-o",
            metavar="OUT",
            callback=picture_name,
            help="The .svg, .png, .pdf or .tex file to write; - is SVG on standard output.",
        ),
    ],
    number: Annotated[
        int, typer.Option("--sentence", metavar="N", min=1, help="Which sentence, from 1.")
    ] = 1,
    view: Annotated[
        str | None,
        typer.Option(
            "--view",
            metavar="VIEW",
            callback=_known_view,
            help="supertags, derivation, tree, dependencies, roles, graph or features. "
            "Default: the first of these that the sentence has. "
            "A parser's name, such as chart, shows that parser at work.",
        ),
    ] = None,
    step: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Which step of a parser's view.")
    ] = None,
    model: Annotated[
        str | None, typer.Option(metavar="NAME|DIR", help="The model for a parser's view.")
    ] = None,
    against: Annotated[
        Path | None,
        typer.Option(
            "--against",
            metavar="SOURCE",
            help="Overlay this source's graph of the same number, and mark the differences.",
        ),
    ] = None,
    dark: Annotated[bool, typer.Option("--dark", help="Draw light on dark.")] = False,
    tikz: Annotated[
        bool, typer.Option("--tikz", help="LaTeX as plain TikZ, not forest or tikz-dependency.")
    ] = False,
    format: From = None,
    encoding: Encoding = None,
) -> None:
    """Draw a sentence as SVG, PNG, PDF or LaTeX."""
    from tagstudio.drawing import DARK, LIGHT, Measure, Scene
    from tagstudio.operations.rendering import (
        NothingToDraw,
        View,
        overlay_scene,
        scene_for,
        sentence_at,
    )
    from tagstudio.operations.sources import rules_of
    from tagstudio.ui.figures import write_figure

    if against and view not in (None, "graph", "features"):
        raise typer.BadParameter("--against compares graphs; use --view graph or features.")
    if same_file(source, out) or (against and same_file(against, out)):
        raise TagStudioError(f"{out}: that is the source; write to another file.")
    options, traced = read_options(format, encoding), None
    if view and view not in list(View):
        traced = _traced(source, number, options, view, model, step)
    elif step or model:
        raise typer.BadParameter("--step and --model go with a parser's view.")
    else:
        sentence = sentence_at(source, number, options)

    def draw(measure: Measure) -> Scene:
        if traced:
            return traced(measure)
        if against is None:
            scene = scene_for(sentence, view, measure, rules_of(source))
            return replace(scene, subject=None) if tikz else scene
        other = sentence_at(against, number, options)
        if not (sentence.graph and other.graph):
            raise NothingToDraw(f"There is no graph in {against if sentence.graph else source}.")
        return overlay_scene(sentence.graph, other.graph, view, measure)

    try:
        if advice := write_figure(out, draw, DARK if dark else LIGHT):
            say(f"{out}: {advice}")
    except NothingToDraw as lack:
        raise TagStudioError(f"{shown(source)}, sentence {number}: {lack}") from None


def _traced(
    source: Path, number: int, options: ReadOptions, view: str, model: str | None, step: int | None
) -> Draw:
    from tagstudio.operations import gold, tracing
    from tagstudio.operations.sources import refuse

    [(_, sentence)] = gold.numbered_gold(source, options, refuse, number)
    trace = tracing.trace(view, sentence, model, project=source if is_project(source) else None)
    if step and step > len(trace.steps):
        raise TagStudioError(f"There is no step {step:,}; the last is {len(trace.steps):,}.")
    return partial(tracing.whole_scene, trace, step - 1 if step else trace.start, None)
