"""`tagstudio change`: one change at every match of a pattern."""

from pathlib import Path
from typing import Annotated

import typer

from tagstudio.cli.search import (
    AuthorFilter,
    Below,
    Saved,
    StatusFilter,
    SupertagFilter,
    Within,
    query_for,
)
from tagstudio.cli.shared import Json, print_json, progress_bar, say
from tagstudio.model.errors import TagStudioError


def change(
    project: Annotated[Path, typer.Argument(help="The project to change.")],
    pattern: Annotated[str, typer.Argument(help="A pattern, as for search.")] = "",
    relabel: Annotated[
        str | None,
        typer.Option(metavar="NODE[.FEATURE]=LABEL", help="Such as match=NML or X.upos=AUX."),
    ] = None,
    attach: Annotated[
        str | None, typer.Option(metavar="NODE=HEAD", help="Both are names in the pattern.")
    ] = None,
    supertag: Annotated[
        str | None, typer.Option(metavar="NODE=SUPERTAG", help="The parser repairs the rest.")
    ] = None,
    skip: Annotated[
        str, typer.Option(metavar="N,N…", help="Leave out these lines of the preview.")
    ] = "",
    apply: Annotated[bool, typer.Option("--apply", help="Make the changes, as one step.")] = False,
    undo: Annotated[bool, typer.Option("--undo", help="Take back your last step.")] = False,
    within: Within = None,
    status: StatusFilter = None,
    author: AuthorFilter = None,
    with_supertag: SupertagFilter = None,
    below: Below = None,
    saved: Saved = False,
    json: Json = False,
) -> None:
    """Relabel, re-attach or swap a supertag at every match. Without --apply, only preview."""
    from tagstudio.operations import changing
    from tagstudio.operations.corpus import ProjectCorpus
    from tagstudio.operations.files import is_project
    from tagstudio.operations.rewriting import Action, Rewrite
    from tagstudio.operations.searching import Search
    from tagstudio.store import Project

    actions: dict[Action, str | None] = {"relabel": relabel, "attach": attach, "supertag": supertag}
    given = [(action, text) for action, text in actions.items() if text is not None]
    if len(given) + undo != 1 or undo == bool(pattern) or any("=" not in t for _, t in given):
        raise typer.BadParameter(
            "Give a pattern and one of --relabel, --attach or --supertag NODE=…, or --undo alone."
        )
    skipped = skip.replace(",", " ").split()
    if not all(each.isdecimal() and len(each) < 10 for each in skipped):
        raise typer.BadParameter("--skip takes the preview's line numbers, such as 2,5.")
    if not is_project(project):
        raise TagStudioError(f"{project}: only a project can be changed. Import the file first.")
    with Project.open(project) as opened:
        if undo:
            undone = opened.undo()
            return say(f"Undid: {undone.description}." if undone else "There is nothing to undo.")
        corpus, (action, text) = ProjectCorpus(opened), given[0]
        rewrite = Rewrite(action, *text.split("=", 1))
        filters = {"status": status, "author": author, "supertag": with_supertag, "below": below}
        found = Search(corpus, query_for(corpus, saved, pattern, within, **filters))
        changing.check_rewrite(rewrite, found.pattern.domain, found.pattern.names)
        rows, chosen, left_out = [], [], set(map(int, skipped))
        for line, proposal in enumerate(changing.preview(corpus, found, rewrite), 1):
            match, summary, is_possible, _ = proposal
            state = "cannot" if not is_possible else "skip" if line in left_out else "change"
            chosen += [match] * (state == "change")
            rows.append({"line": line, "sentence": match.number, "state": state, "change": summary})
            if not json:
                print(*rows[-1].values(), match.marked(), sep="\t")
        if missing := left_out - set(range(1, len(rows) + 1)):
            raise TagStudioError(f"The preview has no line {min(missing)}. Nothing was changed.")
        if apply and chosen:
            with progress_bar("Changing") as progress:
                done = changing.apply(corpus, chosen, rewrite, progress)
            say(f"{done.description}. --undo takes it back.")
        else:
            advice = " Add --apply to change them." * bool(chosen)
            say(f"{len(chosen):,} of {len(rows):,} can be changed.{advice}")
    return print_json({"changes": rows, "applied": len(chosen) * apply}) if json else None
