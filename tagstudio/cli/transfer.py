"""The commands `import`, `export` and `convert`."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, cast

import typer

from tagstudio.addresses import shown
from tagstudio.cli import shared
from tagstudio.cli.shared import Reporter, progress_bar, read_options, say
from tagstudio.model.errors import FormatError

if TYPE_CHECKING:
    from tagstudio.operations.output import Summary
    from tagstudio.store import Status

_WARNINGS_SHOWN = 20

ProjectPath = Annotated[
    Path, typer.Argument(metavar="PROJECT", help="A .tagstudio file or a PostgreSQL URL.")
]
HeadRulesFile = Annotated[
    Path | None,
    typer.Option("--head-rules", metavar="FILE", help="TOML rules in place of the English ones."),
]
Documents = Annotated[
    list[str] | None,
    typer.Option("--document", metavar="NAME", help="Only this document. May be repeated."),
]


def _status(name: str | None) -> str | None:
    if name is None:
        return None
    statuses = ("new", "in progress", "accepted", "flagged")
    status = name.lower().replace("-", " ").replace("_", " ")
    if status not in statuses:
        raise typer.BadParameter(f'"{name}" is not one of {", ".join(statuses)}.')
    return status


def import_(
    project: ProjectPath,
    files: Annotated[list[Path], typer.Argument(metavar="FILE...")],
    attach: Annotated[
        bool, typer.Option("--attach", help="Add analyses to the sentences already there.")
    ] = False,
    system: Annotated[
        str | None,
        typer.Option("--as", metavar="NAME", help="With --attach: as this system's proposals."),
    ] = None,
    documents: Documents = None,
    head_rules: HeadRulesFile = None,
    from_: shared.From = None,
    encoding: shared.Encoding = None,
    lines: shared.Lines = False,
    tokenized: shared.Tokenized = False,
    grammar: shared.Grammar = None,
    as_json: shared.Json = False,
) -> None:
    """Add files to a project, creating it if need be."""
    if not attach and (system is not None or documents):
        raise typer.BadParameter("--as and --document go with --attach.")
    if attach and head_rules:
        raise typer.BadParameter("--head-rules is for a new project, so not for --attach.")
    from tagstudio.operations.attaching import attach_files
    from tagstudio.operations.exporting import documents_named
    from tagstudio.operations.importing import import_files
    from tagstudio.operations.output import counted
    from tagstudio.store import Project

    options = read_options(from_, encoding, lines, tokenized, grammar)
    with progress_bar("Importing") as progress:
        if attach:
            with Project.open(project) as opened:
                chosen = documents_named(opened, documents) if documents else None
                result = attach_files(
                    opened, files, options, progress, system=system, documents=chosen
                )
        else:
            result = import_files(project, files, options, progress, head_rules=head_rules)
    reporter = _report(result.problems, result.warnings)
    read = counted(result.sentences, "sentence")
    said = f"Attached {read} to" if attach else f"Imported {read} into"
    say(f"{said} {shown(project)}.")
    if result.problems and not attach:
        say(f"Kept {counted(len(result.problems), 'unreadable record')}, to mend in the window.")
    for note in result.notes:
        say(note)
    if as_json:
        shared.print_json({"sentences": result.sentences, "problems": reporter.as_json()})
    reporter.exit()


def export(
    project: ProjectPath,
    out: shared.Out,
    to: shared.To = None,
    author: Annotated[
        str | None,
        typer.Option("--author", metavar="NAME", help="The annotator or system to take from."),
    ] = None,
    status: Annotated[
        str | None,
        typer.Option(
            "--status",
            metavar="STATUS",
            callback=_status,
            help="Only work that is new, in-progress, accepted or flagged.",
        ),
    ] = None,
    documents: Documents = None,
    sentences: Annotated[
        str | None,
        typer.Option("--sentences", metavar="RANGES", help="Only these, as in 1-20,35,100-."),
    ] = None,
    containing: Annotated[
        str | None,
        typer.Option("--filter", metavar="TEXT", help="Only what the window's filter would list."),
    ] = None,
    shares: Annotated[
        str | None,
        typer.Option(
            "--split",
            metavar="80/10/10",
            help="Share whole documents among OUT-train, OUT-dev and OUT-test.",
        ),
    ] = None,
    seed: Annotated[
        int | None, typer.Option("--seed", metavar="N", min=0, help="Of the split. Default: 0.")
    ] = None,
    utf8: Annotated[
        bool, typer.Option("--utf8", help="Write UTF-8, whatever was imported.")
    ] = False,
    as_json: shared.Json = False,
) -> None:
    """Write a project's sentences, as the window shows them, to a file."""
    shared.keep_results_apart(out, as_json)
    if seed is not None and shares is None:
        raise typer.BadParameter("--seed goes with --split.")
    from tagstudio.operations.exporting import documents_named, export_project
    from tagstudio.operations.portions import Split, read_numbers
    from tagstudio.store import Project

    split = None if shares is None else Split.read(shares, seed or 0)
    with Project.open(project) as opened, progress_bar("Exporting") as progress:
        numbers = None if sentences is None else read_numbers(sentences, opened.count())
        if containing:
            listed = frozenset(opened.matches(containing))
            numbers = listed if numbers is None else listed & numbers
        summary = export_project(
            opened,
            out,
            to,
            split=split,
            numbers=numbers,
            author=author,
            status=cast("Status | None", status),
            documents=documents_named(opened, documents) if documents else None,
            utf8=utf8,
            progress=progress,
        )
    more: dict[str, object] = {"kinds": summary.kinds, "statuses": summary.statuses}
    if split:
        more["files"] = summary.files
    _finish(summary, summary.sentences, as_json, **more)


def convert(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="- is standard input.")],
    out: shared.Out,
    from_: shared.From = None,
    to: shared.To = None,
    encoding: shared.Encoding = None,
    lines: shared.Lines = False,
    tokenized: shared.Tokenized = False,
    grammar: shared.Grammar = None,
    head_rules: HeadRulesFile = None,
    words: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="The corpus whose words a .gold_skel file masks."),
    ] = None,
    as_json: shared.Json = False,
) -> None:
    """Write a file in another format."""
    shared.keep_results_apart(out, as_json)
    from tagstudio.operations import converting, sources

    options = read_options(from_, encoding, lines, tokenized, grammar)
    rules = sources.read_head_rules(head_rules)
    with progress_bar("Converting") as progress:
        read, summary = converting.convert(file, out, options, to, rules, progress, words=words)
    _finish(summary, read, as_json)


def _report(problems: Sequence[FormatError], warnings: Sequence[FormatError]) -> Reporter:
    for warning in warnings[:_WARNINGS_SHOWN]:
        say(warning)
    if len(warnings) > _WARNINGS_SHOWN:
        say(f"…and {len(warnings) - _WARNINGS_SHOWN:,} more warnings.")
    reporter = Reporter()
    for problem in problems:
        reporter(problem)
    return reporter


def _finish(summary: Summary, sentences: int, as_json: bool, **more: object) -> None:
    reporter = _report(summary.problems, summary.warnings)
    for line in summary.lines():
        say(line)
    if as_json:
        result = {"sentences": sentences, "problems": reporter.as_json()}
        written = {"written": summary.sentences, "format": summary.format, "lost": summary.lost}
        shared.print_json(result | written | more)
    reporter.exit()
