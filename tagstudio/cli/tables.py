"""Tables as plain text."""

from collections.abc import Sequence

_WIDEST = 70  # characters in a cell


def print_table(records: Sequence[Sequence[str | int | float]]) -> None:
    """Print a heading and rows in columns, with numbers to the right."""
    columns = []
    for cells in zip(*records, strict=True):
        texts = [_written(cell) for cell in cells]
        is_numeric = any(not isinstance(cell, str) for cell in cells)
        pad, width = str.rjust if is_numeric else str.ljust, max(map(len, texts))
        columns.append([pad(text, width) for text in texts])
    for row in zip(*columns, strict=True):
        print("  ".join(row).rstrip())


def _written(cell: str | int | float) -> str:
    text = " ".join(cell.split()) if isinstance(cell, str) else f"{cell:,}"
    return text if len(text) <= _WIDEST else f"{text[: _WIDEST - 1]}…"
