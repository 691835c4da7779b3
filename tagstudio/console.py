"""For plugins' commands: the options, messages, progress and files that our own commands use.

A command raises TagStudioError to refuse. What reads or draws is loaded only when it is called.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from tagstudio.cli.outputs import check_outputs, write_figure
from tagstudio.cli.shared import (
    Encoding,
    From,
    Json,
    Lines,
    Reporter,
    Tokenized,
    print_json,
    progress_bar,
    read_options,
    say,
)
from tagstudio.cli.tables import print_table

if TYPE_CHECKING:
    from tagstudio.formats import ReadOptions
    from tagstudio.model.errors import FormatError
    from tagstudio.model.sentence import Sentence
    from tagstudio.tag import HeadRules

__all__ = [
    "Encoding",
    "From",
    "Json",
    "Lines",
    "Reporter",
    "Tokenized",
    "check_outputs",
    "corrected",
    "list_model",
    "print_json",
    "print_table",
    "progress_bar",
    "read_gold",
    "read_options",
    "read_sentences",
    "rules_of",
    "say",
    "short_name",
    "unused_model_folder",
    "write_csv",
    "write_figure",
]


def read_sentences(source: Path, options: ReadOptions, reporter: Reporter) -> Iterator[Sentence]:
    """Yield a file's or a project's sentences, and report those that cannot be read."""
    from tagstudio.operations import sources

    return sources.read_sentences(source, options, reporter)


def read_gold(
    source: Path, options: ReadOptions, report: Callable[[FormatError], None]
) -> Iterator[Sentence]:
    """Like `read_sentences`, but a project's proposals are left out."""
    from tagstudio.operations import gold

    return (sentence for _, sentence in gold.numbered_gold(source, options, report))


def rules_of(source: Path) -> HeadRules:
    """Return the head rules that a project records, or the default ones for a file."""
    from tagstudio.operations import sources

    return sources.rules_of(source)


def corrected(project: Path, texts: Iterable[str]) -> Mapping[str, Sentence]:
    """Return the project's imported or corrected syntax for those of the texts that have any."""
    from tagstudio.operations import gold

    return gold.corrected(project, texts)


def write_csv(out: Path, rows: Iterable[Sequence[str | int | float]]) -> None:
    from tagstudio.operations import tables

    tables.write_csv(out, rows)


def short_name(source: Path) -> str:
    """Return as much of a source's path as a model's manifest should pass on."""
    from tagstudio.operations import training_manifests

    return training_manifests.short(source)


def unused_model_folder(name: str) -> Path:
    """Return a place among the user's own models."""
    from tagstudio.operations import models

    return models.unused_folder(name)


def list_model(folder: Path) -> None:
    """Add a finished model to those that the user can choose among."""
    from tagstudio.operations import models

    models.add_model(models.card_of(str(folder.resolve())))
