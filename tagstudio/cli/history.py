"""`tagstudio history`: who changed what, and going back to any version."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tagstudio.cli.shared import Json, print_json, say

if TYPE_CHECKING:
    from tagstudio.operations.versions import Event


def history(
    project: Annotated[Path, typer.Argument(help="The project.")],
    sentence: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Everything done to this sentence.")
    ] = None,
    author: Annotated[str | None, typer.Option(metavar="NAME", help="Only their changes.")] = None,
    limit: Annotated[int, typer.Option(min=1, help="How many of the latest to list.")] = 50,
    show: Annotated[
        int | None, typer.Option(min=1, metavar="VERSION", help="Print this version of it.")
    ] = None,
    restore: Annotated[
        int | None,
        typer.Option(min=1, metavar="VERSION", help="Make this version of it your analysis."),
    ] = None,
    json: Json = False,
) -> None:
    """List who changed what, newest first, or show or restore a version of a sentence."""
    from tagstudio.operations import versions
    from tagstudio.store import Project

    if (show or restore) and (not sentence or (show and (restore or json))):
        raise typer.BadParameter("--show or --restore needs --sentence; --show goes alone with it.")
    with Project.open(project) as opened:
        rules = opened.rules
        if sentence is None:
            found = list(versions.recent(opened, author, limit))
        elif show:
            return print(versions.written(versions.version_of(opened, opened.view(sentence), show)))
        else:
            if restore:
                say(f"{versions.restore(opened, sentence, restore).description}: done.")
            view = opened.view(sentence)
            events = reversed(versions.events(opened, view))
            found = [(view, event) for event in events if author in (None, event.author)][:limit]
    listed = [(view.number, event, event.changes(rules)) for view, event in found]
    if json:
        return print_json({"history": [_as_json(*each) for each in listed]})
    for number, event, changes in listed:
        version = f" version {event.number}" if event.number else ""
        parts = event.time, f"sentence {number}{version}", event.author, event.description
        print("  ".join(filter(None, parts)), *changes, sep="\n    ")
    return None if listed else say("There are no such changes yet.")


def _as_json(number: int, event: Event, changes: list[str]) -> dict[str, object]:
    analysis = event.version.analysis if event.version else None
    return {
        "sentence": number,
        "version": event.number,
        "when": event.when.isoformat(),
        "author": event.author,
        "description": event.description,
        **{key: analysis and getattr(analysis, key) for key in ("layer", "kind", "status")},
        "changes": changes,
    }
