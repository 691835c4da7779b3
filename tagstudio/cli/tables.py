"""Tables as plain text, or in a file as CSV or a figure."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from tagstudio.cli.shared import say
from tagstudio.operations.files import STANDARD_STREAM, check_writable
from tagstudio.operations.tables import Cell, decimals_of, written

if TYPE_CHECKING:
    from tagstudio.ui.figures import Exhibit

_WIDEST = 70  # characters in a cell


def print_table(records: Sequence[Sequence[Cell]], widest: int = _WIDEST) -> None:
    """Print a heading and rows in columns, with numbers to the right."""
    from tagstudio.drawing.text import printable

    columns = []
    for cells in zip(*records, strict=True):
        decimals = decimals_of(cells)
        texts = [printable(written(cell, decimals, widest)) for cell in cells]
        is_numeric = any(not isinstance(cell, str) for cell in cells)
        pad, width = str.rjust if is_numeric else str.ljust, max(map(len, texts))
        columns.append([pad(text, width) for text in texts])
    for row in zip(*columns, strict=True):
        print("  ".join(row).rstrip())


def check_exhibit(out: Path) -> None:
    endings = ".csv", ".svg", ".pdf", ".png", ".tex"
    if out != STANDARD_STREAM and out.suffix.lower() not in endings:
        raise typer.BadParameter(f'"{out}" must end in .csv, .svg, .pdf, .png or .tex.')
    check_writable(out)


def write_exhibit(out: Path, exhibit: "Exhibit") -> None:
    if advice := exhibit.write(out):
        say(f"{out}: {advice}")
