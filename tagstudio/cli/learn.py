"""`tagstudio learn`."""

from pathlib import Path
from typing import Annotated

import typer

from tagstudio.cli.models import refresh, score_lines
from tagstudio.cli.shared import Json, print_json, progress_bar, say
from tagstudio.cli.train import Epochs, Minutes


def learn(
    project: Annotated[Path, typer.Argument(metavar="PROJECT")],
    out: Annotated[
        Path | None,
        typer.Option(
            "--out", "-o", metavar="DIR", help="The model's folder. Default: among your models."
        ),
    ] = None,
    imported: Annotated[
        bool, typer.Option("--imported", help="Learn from imported analyses too.")
    ] = False,
    epochs: Epochs = None,
    minutes: Minutes = None,
    resume: Annotated[
        bool, typer.Option("--resume", help="Go on with learning that was stopped.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Fine-tune a project's model on its accepted sentences, and refresh its proposals."""
    from dataclasses import replace

    from tagstudio.operations import adapting

    if resume:
        request = adapting.unfinished_lesson(project, out)
    else:
        request = adapting.plan_lesson(project, imported)
    request = replace(
        request,
        folder=out or request.folder,
        epochs=epochs or request.epochs,
        minutes=minutes or request.minutes,
    )
    with progress_bar("Learning") as progress:
        lesson = adapting.take_lesson(request, say, progress)
    say(lesson)
    card, refreshed = lesson.card, 0 if lesson.is_worse else refresh(project)
    if as_json:
        outcome = {"model": card.location, "used": not lesson.is_worse, "refreshed": refreshed}
        print_json({**outcome, "before": card.before, "after": card.scores})
    else:
        print("\n".join(score_lines(card)))
