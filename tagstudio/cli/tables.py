"""Tables as plain text."""

from collections.abc import Sequence

from tagstudio.operations.tables import Cell, decimals_of, written

_WIDEST = 70  # characters in a cell


def print_table(records: Sequence[Sequence[Cell]], widest: int = _WIDEST) -> None:
    """Print a heading and rows in columns, with numbers to the right."""
    columns = []
    for cells in zip(*records, strict=True):
        decimals = decimals_of(cells)
        texts = [written(cell, decimals, widest) for cell in cells]
        is_numeric = any(not isinstance(cell, str) for cell in cells)
        pad, width = str.rjust if is_numeric else str.ljust, max(map(len, texts))
        columns.append([pad(text, width) for text in texts])
    for row in zip(*columns, strict=True):
        print("  ".join(row).rstrip())
