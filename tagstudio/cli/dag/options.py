"""What the `dag` commands share."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tagstudio.cli.shared import keep_results_apart, print_json, say

if TYPE_CHECKING:
    from tagstudio.operations.rule_tools import Product
    from tagstudio.operations.transducing import Rulebook

STEPS = 500_000
_RULES = (
    "A rule file, PROJECT:NAME, or a bundled rule set: want-believe, want-believe-acceptor, "
    "word-for-word, generator."
)

Rules = Annotated[str, typer.Argument(metavar="RULES", help=_RULES)]
Others = Annotated[str, typer.Argument(metavar="OTHER_RULES", help="The second rule set.")]
Graphs = Annotated[Path, typer.Argument(metavar="GRAPHS", help="A PENMAN file or a project.")]
NBest = Annotated[int, typer.Option("--n-best", "-n", metavar="N", min=1, help="How many results.")]
Steps = Annotated[
    int,
    typer.Option("--max-steps", metavar="N", min=1, help='The work allowed before "too large".'),
]
Dot = Annotated[bool, typer.Option("--dot", help="Write GraphViz's DOT language instead.")]
To = Annotated[
    Path | None,
    typer.Option("--out", "-o", metavar="OUT", help="The file to write. Default: standard output."),
]


def rulebook(name: str) -> Rulebook:
    """Open a rule set, and report what is odd in it."""
    from tagstudio.operations.transducing import open_rules

    book = open_rules(name)
    for warning in book.rules.warnings if book.text is not None else ():
        say(warning)
    return book


def check_output(out: Path | None, as_json: bool) -> None:
    from tagstudio.operations.files import check_writable

    keep_results_apart(out, as_json)
    if out:
        check_writable(out)


def deliver(product: Product, out: Path | None, as_dot: bool, as_json: bool) -> None:
    """Write a product. With `--json` and no file to write to, its text is one of the fields."""
    from tagstudio.operations.transducing import save_rule_text

    text = product.dot if as_dot else product.text
    if out:
        save_rule_text(text, out)
    if as_json:
        print_json(product.fields | ({} if out else {"text": text}))
    elif not out:
        print(text, end="")
    for note in product.notes:
        say(note)
