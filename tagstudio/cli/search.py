"""`tagstudio search`: words, Tregex patterns and Grew patterns."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, cast

import typer

from tagstudio.cli.shared import (
    Encoding,
    From,
    Grammar,
    Json,
    Lines,
    Reporter,
    To,
    Tokenized,
    keep_results_apart,
    print_json,
    read_options,
    say,
)

if TYPE_CHECKING:
    from tagstudio.analysis.search.hits import Domain
    from tagstudio.operations.corpus import Corpus
    from tagstudio.operations.searching import Match, Query

_DOMAINS = ("words", "text", "trees", "dependencies", "derivations", "roles", "graphs")


def _known_domain(name: str | None) -> str | None:
    if name not in (None, *_DOMAINS):
        raise typer.BadParameter(f'"{name}" is not one of {", ".join(_DOMAINS)}.')
    return name


PatternText = Annotated[
    str, typer.Argument(help="Such as 'NP < PP' or 'pattern { X -[obj]-> Y }'.")
]
Within = Annotated[
    str | None,
    typer.Option(
        "--in",
        metavar="WHAT",
        callback=_known_domain,
        help="words, text (a regular expression), trees (Tregex), or dependencies, derivations, "
        "roles or graphs (Grew). Default: by the pattern's look.",
    ),
]
StatusFilter = Annotated[
    str | None,
    typer.Option("--status", metavar="STATUS", help="new, in progress, accepted or flagged."),
]
AuthorFilter = Annotated[
    str | None,
    typer.Option("--author", metavar="NAME", help="An annotator's or a model's, or imported."),
]
SupertagFilter = Annotated[
    str | None,
    typer.Option(
        "--with-supertag", metavar="SUPERTAG", help="A matched word has one like this: 'passive'."
    ),
]
Below = Annotated[
    float | None,
    typer.Option("--below", metavar="PERCENT", help="The parser is less sure of a matched word."),
]
Saved = Annotated[bool, typer.Option("--saved", help="PATTERN is the name of a saved search.")]


def query_for(
    corpus: Corpus, is_saved: bool, pattern: str, within: str | None, **filters: object
) -> Query:
    """Return the query that the options describe. They override those of a saved one."""
    from dataclasses import replace

    from tagstudio.operations.results import saved_query
    from tagstudio.operations.searching import Query

    if is_saved and not corpus.project:
        raise typer.BadParameter("Only a project has saved searches.")
    query = saved_query(corpus.project, pattern) if corpus.project and is_saved else Query(pattern)
    given = {name: value for name, value in filters.items() if value is not None}
    return replace(query, domain=cast("Domain | None", within) or query.domain, **given)  # type: ignore[arg-type]


def search(
    source: Annotated[Path, typer.Argument(help="A file or a project.")],
    pattern: PatternText,
    within: Within = None,
    status: StatusFilter = None,
    author: AuthorFilter = None,
    supertag: SupertagFilter = None,
    below: Below = None,
    count: Annotated[
        str | None, typer.Option(metavar="NODE[.FEATURE]", help="Count the matches by this value.")
    ] = None,
    limit: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Stop at N matches.")
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option("--out", "-o", metavar="OUT", help="Write a .csv table, or the sentences."),
    ] = None,
    save: Annotated[
        str | None, typer.Option(metavar="NAME", help="Keep this search in the project.")
    ] = None,
    saved: Saved = False,
    format: From = None,
    to: To = None,
    encoding: Encoding = None,
    lines: Lines = False,
    tokenized: Tokenized = False,
    grammar: Grammar = None,
    json: Json = False,
) -> None:
    """Find words, Tregex patterns in trees, or Grew patterns in dependencies and graphs."""
    from tagstudio.operations import results
    from tagstudio.operations.corpus import open_corpus
    from tagstudio.operations.searching import Search

    keep_results_apart(out, json)
    reporter, numbers = Reporter(), list[int]()
    options = read_options(format, encoding, lines, tokenized, grammar)
    with open_corpus(source, options, reporter) as corpus:
        filters = {"status": status, "author": author, "supertag": supertag, "below": below}
        found = Search(corpus, query_for(corpus, saved, pattern, within, **filters))
        if count is not None:
            results.check_name(count, found.pattern.names)
        if save is not None:
            if not corpus.project:
                raise typer.BadParameter("Only a project has saved searches.")
            results.save_query(corpus.project, save, found.query)

        def matches() -> Iterator[Match]:
            for match in islice(found, limit):
                numbers.append(match.number)
                yield match

        counts: dict[str, object] = {}
        if count is not None:
            groups = results.group(matches(), count)
            counts["counts"] = {value: len(its) for value, its in groups.items()}
            if out:
                results.check_output(corpus, out)
                results.write_counts(out, count, groups)
            for value, its in () if out or json else groups.items():
                print(f"{len(its)}\t{value}")
        elif out:
            summary = results.export_matches(found, matches(), out, to)
            for problem in summary.problems if summary else ():
                if str(problem) not in map(str, reporter.problems):
                    reporter(problem)
            for line in summary.lines() if summary else ():
                say(line)
        else:
            for match in matches():
                if not json:
                    print(f"{match.number}\t{match.marked()}")
        sentences = list(dict.fromkeys(numbers))
        if json:
            print_json({"matches": len(numbers), "sentences": sentences, **counts})
        lack = None if numbers else found.lack()
        say(lack or f"{results.tally(len(numbers), len(sentences))}, in {found.pattern.domain}.")
    reporter.exit()
