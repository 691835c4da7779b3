"""`tagstudio frames`: load PropBank's frames once, and look them up."""

from pathlib import Path
from typing import Annotated

import typer

from tagstudio.addresses import shown
from tagstudio.cli.shared import Json, Reporter, print_json, say
from tagstudio.model.errors import TagStudioError


def frames(
    source: Annotated[
        Path | None,
        typer.Argument(
            metavar="[FRAMES]",
            help="A folder of PropBank's XML files, or a JSON Lines file. "
            "Without it, count the frames that are loaded.",
        ),
    ] = None,
    project: Annotated[
        Path | None,
        typer.Option("--project", metavar="PROJECT", help="This project's frames, not the user's."),
    ] = None,
    word: Annotated[
        str | None, typer.Option("--show", metavar="WORD", help="Print a word's frames and roles.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Load PropBank frames for the graph editor's completion and checks."""
    from tagstudio.operations.frames import frames_for, load_frames
    from tagstudio.operations.output import counted
    from tagstudio.store import Project

    report = Reporter()
    if source:
        count, problems = load_frames(source, project)
        for problem in problems:
            report(problem)
        scope = shown(project) if project else "all your projects"
        say(f"Loaded {counted(count, 'frame')} for {scope}.")
    if project:
        with Project.open(project) as opened:
            loaded = frames_for(opened)
    else:
        loaded = frames_for()
    if word and not loaded:
        raise TagStudioError("No frames are loaded. Load them with: tagstudio frames FRAMES")
    found = loaded.look_up(word) if word else []
    if as_json:
        listed = [frame._asdict() for frame in found]
        print_json({"frames": len(loaded), "shown": listed, "problems": report.as_json()})
    elif word:
        for frame in found:
            roles = (f"  {role}  {meaning}" for role, meaning in frame.roles.items())
            print(f"{frame.concept}  {frame.meaning}", *roles, sep="\n")
        if not found:
            say(f'No frame has the word "{word}".')
    elif not source:
        print(f"{len(loaded):,} frames are loaded.")
    report.exit()
