"""`tagstudio grammar parse`: trying sentences on a grammar that someone wrote."""

from __future__ import annotations

import math
import os
import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tagstudio.cli.outputs import check_outputs, write_figure
from tagstudio.cli.shared import Encoding, Json, Reporter, keep_results_apart, print_json
from tagstudio.model.errors import FormatError, TagStudioError

if TYPE_CHECKING:
    from tagstudio.tag.own.parsing import Verdict

_GRAMMAR = "A written grammar, Alto's .tag, or the bundled english or anbncndn."
_SENTENCES = "A file with a sentence a line, - for standard input, or one sentence in quotes."


def parse(
    grammar: Annotated[Path, typer.Argument(metavar="GRAMMAR", help=_GRAMMAR)],
    sentences: Annotated[str, typer.Argument(metavar="SENTENCES", help=_SENTENCES)],
    most: Annotated[int, typer.Option(min=0, help="List at most so many derivations each.")] = 100,
    out: Annotated[
        Path | None, typer.Option("--out", "-o", help="Draw them: .svg, .pdf, .png or .tex.")
    ] = None,
    encoding: Encoding = None,
    as_json: Json = False,
) -> None:
    """List every derivation of each sentence, or say why it has none. No training is needed."""
    from tagstudio.operations.own_grammars import open_grammar
    from tagstudio.tag.own import parsing

    keep_results_apart(out, as_json)
    check_outputs([], out)
    read, reporter, verdicts = open_grammar(grammar), Reporter(), []
    for line, sentence in _lines(sentences, encoding):
        try:
            verdicts.append(parsing.parse(read, parsing.words_of(read, sentence), most))
        except TagStudioError as error:
            if not line:
                raise
            reporter(FormatError(sentences, line, str(error)))
            continue
        if not as_json and str(out) != "-":
            print(verdicts[-1], end="\n\n")
    if out:
        from tagstudio.drawing.own_grammar import verdicts_scene

        write_figure(out, partial(verdicts_scene, verdicts))
    if as_json:
        print_json({"sentences": list(map(_as_json, verdicts)), "problems": reporter.as_json()})
    reporter.exit()


def _lines(sentences: str, encoding: str | None) -> Iterator[tuple[int, str]]:
    """A sentence on the command line has line 0. What looks like a file's name must be one."""
    from tagstudio.formats.encodings import read_text

    is_name = re.fullmatch(r"-|\S*[/\\]\S*|\S+\.\w+", sentences)
    if not (is_name or os.path.exists(sentences)):  # noqa: PTH110 (Path raises on long text)
        yield 0, sentences
        return
    lines = read_text(Path(sentences), encoding).split("\n")
    yield from ((number, line) for number, line in enumerate(lines, 1) if line.strip())


def _as_json(verdict: Verdict) -> dict[str, object]:
    return {
        "words": verdict.words,
        "accepted": bool(verdict),
        "count": None if verdict.count == math.inf else verdict.count,
        "derivations": [
            {"derivation": str(each), "tree": each.brackets} for each in verdict.derivations
        ],
        "reasons": verdict.reasons,
    }
