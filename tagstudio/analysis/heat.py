"""A model's scores for one sentence, as the cells of a heat map."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import exp

from tagstudio.model.derivation import Derivation

Scores = Sequence[Sequence[float]]  # log-probabilities, a row for each word
_FAINTEST = 0.005
_FAINTEST_SUPERTAG = 0.02  # each needs a row of its own


@dataclass(frozen=True, slots=True)
class HeatMap:
    """Words run across. Cells are keyed by row and column, and unlikely ones are left out."""

    title: str
    words: Sequence[str]
    rows: Sequence[str]
    cells: dict[tuple[int, int], float]
    gold: frozenset[tuple[int, int]]

    def describe(self, row: int, column: int) -> str:
        verdict = ", gold" * ((row, column) in self.gold)
        return f"“{self.words[column]}”: {self.rows[row]}, {self.cells[row, column]:.1%}{verdict}"

    def records(self) -> Iterator[tuple[str | int | float, ...]]:
        """Yield a heading, then each cell."""
        yield "Token", "Word", "Choice", "Probability", "Gold"
        for row, column in sorted(self.cells, key=lambda cell: (cell[1], -self.cells[cell])):
            probability, is_gold = round(self.cells[row, column], 6), (row, column) in self.gold
            yield column + 1, self.words[column], self.rows[row], probability, int(is_gold)


def arc_heat(words: Sequence[str], scores: Scores, gold: Derivation | None) -> HeatMap:
    """Give a row to each likely head. A word's scores begin with that of the root."""
    right = {(head, column) for column, head in enumerate(gold.heads if gold else ())}
    odds = {
        (head, column): exp(score)
        for column, heads in enumerate(scores)
        for head, score in enumerate(heads)
        if exp(score) >= _FAINTEST or (head, column) in right
    }
    rows = {head: row for row, head in enumerate(sorted({head for head, _ in odds}))}
    names = [f"{words[head - 1]} {head}" if head else "root" for head in rows]
    cells = {(rows[head], column): value for (head, column), value in odds.items()}
    marked = frozenset((rows[head], column) for head, column in right)
    return HeatMap("Each word's head", words, names, cells, marked)


def supertag_heat(
    words: Sequence[str], supertags: Sequence[str], scores: Scores, gold: Derivation | None
) -> HeatMap:
    """Give a row to each supertag that is likely for some word, or is right for it."""
    rows: dict[str, int] = {}
    cells, right = {}, set()
    for column, row in enumerate(scores):
        odds = dict(zip(supertags, map(exp, row), strict=True))
        wanted = gold.supertags[column] if gold else None
        shown = [name for name in supertags if odds[name] >= _FAINTEST_SUPERTAG]
        for name in sorted(
            {*shown, wanted or max(odds, key=odds.__getitem__)}, key=lambda n: -odds.get(n, 0)
        ):
            cell = rows.setdefault(str(name), len(rows)), column
            cells[cell] = odds.get(name, 0)
            if name == wanted:
                right.add(cell)
    return HeatMap("Each word's supertag", words, list(rows), cells, frozenset(right))
