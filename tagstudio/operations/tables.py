"""Tables: their cells as text, for the window and the command line, and their CSV files."""

import csv
import io
from collections.abc import Iterable, Sequence
from pathlib import Path

from tagstudio.operations.files import STANDARD_STREAM, writing_to

Cell = str | int | float
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def decimals_of(column: Iterable[Cell]) -> int:
    """Return the decimal places that a column's rounded numbers need to line up."""
    fractions = (str(cell).partition(".")[2] for cell in column if isinstance(cell, float))
    return max(map(len, fractions), default=0)


def written(cell: Cell, decimals: int, widest: int) -> str:
    text = " ".join(cell.split()) if isinstance(cell, str) else f"{cell:,.{decimals}f}"
    return text if len(text) <= widest else f"{text[: widest - 1]}…"


def write_csv(out: Path, records: Iterable[Sequence[Cell]]) -> None:
    """Write a table that a spreadsheet opens as text and numbers, never as formulas."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_harmless, record) for record in records)
    with writing_to(out) as stream:
        # Without a BOM, Excel takes a file for the system's own encoding.
        stream.write(text.getvalue().encode("utf-8" if out == STANDARD_STREAM else "utf-8-sig"))


def _harmless(cell: Cell) -> Cell:
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA_STARTS) else cell
