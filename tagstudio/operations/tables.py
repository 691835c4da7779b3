"""Writing a table's cells as text, for the window and the command line."""

from collections.abc import Iterable

Cell = str | int | float


def decimals_of(column: Iterable[Cell]) -> int:
    """Return the decimal places that a column's rounded numbers need to line up."""
    fractions = (str(cell).partition(".")[2] for cell in column if isinstance(cell, float))
    return max(map(len, fractions), default=0)


def written(cell: Cell, decimals: int, widest: int) -> str:
    text = " ".join(cell.split()) if isinstance(cell, str) else f"{cell:,.{decimals}f}"
    return text if len(text) <= widest else f"{text[: widest - 1]}…"
