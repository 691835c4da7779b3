"""`tagstudio models`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tagstudio.addresses import shown
from tagstudio.cli.shared import Json, print_json, progress_bar, say
from tagstudio.model.errors import TagStudioError

if TYPE_CHECKING:
    from tagstudio.operations.models import ModelCard

_INDENT = 12


def models(
    model: Annotated[
        str | None, typer.Argument(metavar="[NAME|DIR]", help="A model to describe in full.")
    ] = None,
    project: Annotated[
        Path | None,
        typer.Option("--project", metavar="PROJECT", help="Mark the model that PROJECT uses."),
    ] = None,
    use: Annotated[
        Path | None,
        typer.Option("--use", metavar="PROJECT", help="Make it the model of PROJECT."),
    ] = None,
    refreshes: Annotated[
        bool, typer.Option("--refresh", help="With --use, replace the parser's proposals too.")
    ] = False,
    add: Annotated[bool, typer.Option("--add", help="Put the folder in the list.")] = False,
    remove: Annotated[
        bool,
        typer.Option("--remove", help="Take it off the list, deleting it if it is kept for you."),
    ] = False,
    as_json: Json = False,
) -> None:
    """List the models with their data, scores and licences, or choose one for a project."""
    from tagstudio.operations import models

    if (use or add or remove) and not model:
        raise typer.BadParameter("name a model.")
    if (refreshes and not use) or (remove and (use or add)):
        raise typer.BadParameter("--refresh needs --use, and --remove stands alone.")
    if not model:
        return _list(project, as_json)
    card = models.find_model(model)
    if remove:
        what = "Deleted" if models.is_kept_here(card) else "Took off the list, but kept,"
        models.remove_model(card)
        return say(f"{what} {card.folder}.")
    if use:
        models.use_model(use, card)
        say(f"{shown(use)} now uses {card.name}.")
        if refreshes:
            refresh(use)
    elif add:
        models.add_model(card)
    elif card.problem or card.is_unfinished:
        raise TagStudioError(_state(card))
    elif not as_json:
        for title, text in {**card.facts, "Scores": "\n".join(score_lines(card))}.items():
            if text:
                print(title.ljust(_INDENT) + text.replace("\n", "\n" + " " * _INDENT))
    return print_json(_as_json(card)) if as_json else None


def _list(project: Path | None, as_json: bool) -> None:
    from tagstudio.operations import models

    used = models.model_of(project) if project else None
    cards = models.list_models(used, verify=True)
    if as_json:
        return print_json({"models": list(map(_as_json, cards)), "used": used})
    width = max(len(card.name) for card in cards)
    for card in cards:
        mark = ("* " if card.location == used else "  ") if project else ""
        print(f"{mark}{card.name:{width}}  {_state(card)}")
    if project and any(card.problem for card in cards if card.location == used):
        default = models.default_model()
        say(f"To go back to the default: tagstudio models {default} --use {shown(project)}")
    return None


def _state(card: ModelCard) -> str:
    import shlex

    if card.is_unfinished:
        return f"unfinished: tagstudio train --resume -o {shlex.quote(str(card.folder))}"
    described = (card.facts.get("Parsers"), card.headline, card.facts.get("Licence"))
    return card.problem or " · ".join(filter(None, described))


def _as_json(card: ModelCard) -> dict[str, object]:
    from tagstudio.neural.models import read_manifest

    manifest = {} if card.problem or card.is_unfinished else read_manifest(card.folder)
    told = {key: manifest.get(key) for key in ("licence", "credits", "train", "dev", "command")}
    state = {"problem": card.problem or None, "unfinished": card.is_unfinished}
    place = {"name": card.name, "folder": str(card.folder), "bundled": card.is_bundled}
    return {**place, "parsers": card.parsers, "scores": card.scores, **told, **state}


def score_lines(card: ModelCard) -> list[str]:
    return [
        f"{parser:<14}{measure:<12}{'' if before is None else f'{before:6.2f} → '}{value:6.2f}"
        for parser, measure, before, value in card.score_rows()
    ]


def refresh(project: Path) -> int:
    from tagstudio.operations.output import counted
    from tagstudio.operations.refreshing import refresh_proposals

    with progress_bar("Refreshing proposals") as progress:
        count = refresh_proposals(project, progress)
    say(f"Refreshed the proposals for {counted(count, 'sentence')}.")
    return count
