"""Tables of one token a line: what CoNLL-U, CoNLL-X and Kasai's files have in common."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from operator import attrgetter

from tagstudio.formats.records import Layout, Passage, Span, Unwritable, quoted
from tagstudio.formats.tokens import offsets
from tagstudio.model.dependencies import BLANK, Row, ancestry
from tagstudio.model.limits import MAX_TOKENS
from tagstudio.model.sentence import Sentence

STANDARD = ("ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC")
DECLARATION = re.compile(r"\s*#\s*global\.columns\s*=([^\n]*)")

_BLOCK = re.compile(r"\S[^\n]*(?:\n[^\S\n]*\S[^\n]*)*")
_ROW = re.compile(r'^[^\S\n]*(?!"?#)\S', re.MULTILINE)
_ID = re.compile(r"(\d{1,9})(?:([-.])(\d{1,9}))?", re.ASCII)
_HEAD = re.compile(r"\d{1,9}", re.ASCII)
_NUMBERS = {str(number): number for number in range(MAX_TOKENS + 1)}  # quicker than checking
_CELLS, _EXTRA = attrgetter(*map(str.lower, STANDARD)), attrgetter("extra")
_QUOTED = re.compile(r'"((?:[^"]|"")++)"')


@dataclass(frozen=True, slots=True)
class Table:
    comments: tuple[str, ...]
    rows: tuple[Row, ...]
    lines: tuple[int, ...]  # of each word in its passage, from 0

    @property
    def words(self) -> list[Row]:
        return [row for row in self.rows if row.id.isdigit()]


def split(text: str, layout: Layout) -> Iterator[Span]:
    """Find the blocks between blank lines, passing over those that are all comments."""
    declaration = DECLARATION.match(text)
    for block in _BLOCK.finditer(text, declaration.end() if declaration else 0):
        if _ROW.search(block[0]):
            yield block.start(), block.end() - block[0].endswith("\r")


def read_table(passage: Passage, names: Sequence[str], cycles: bool = False) -> Table:
    """Read a block with these columns. Any further ones are named by their position."""
    comments: list[str] = []
    rows: list[Row] = []
    lines: list[int] = []
    usual, numbered = tuple(names) == STANDARD, "ID" in names
    for number, line in enumerate(passage.text.split("\n")):
        if "#" in line and line.lstrip().startswith(("#", '"#')):
            comments.append(_unquote(line.strip(" \t")))
            continue
        cells = line.strip(" ").split("\t")
        if len(cells) < len(names):
            found = f"{len(cells)} column{'s' * (len(cells) > 1)} found, {len(names)} expected"
            raise passage.error(f"{found}; separate columns with tabs.", number)
        if '"' in line:
            cells = list(map(_unquote, cells))
        row = Row(*cells) if usual and len(cells) == 10 else _row(cells, names)  # type: ignore[arg-type]
        if not numbered:
            row = _row([str(len(rows) + 1), *cells], ["ID", *names])
        if cause := row_fault(row, len(lines)):
            raise passage.error(cause, number)
        rows.append(row)
        if row.id.isdigit():
            lines.append(number)
        if number >= MAX_TOKENS:
            passage.limit_tokens(max(len(lines), len(rows) - 2 * MAX_TOKENS))
    table = Table(tuple(comments), tuple(rows), tuple(lines))
    if not lines:
        raise passage.error("the sentence has no words.")
    if fault := tree_fault(rows, cycles):
        raise passage.error(fault[0], lines[fault[1] - 1])
    return table


def _unquote(cell: str) -> str:
    """Undo the quotes that a spreadsheet puts round a cell that holds a quote or a comma."""
    match = _QUOTED.fullmatch(cell)
    return match[1].replace('""', '"') if match and set(match[1]) & set('",') else cell


def _row(cells: Sequence[str], names: Sequence[str]) -> Row:
    named = dict(zip(names, cells, strict=False))
    extra = [(name, cell) for name, cell in named.items() if name not in STANDARD and cell != BLANK]
    extra += [(str(number), cell) for number, cell in enumerate(cells, 1) if number > len(names)]
    return Row(**{name.lower(): named.get(name, BLANK) for name in STANDARD}, extra=tuple(extra))


def row_fault(row: Row, words_before: int) -> str | None:
    """Say what is wrong with a row that follows so many words, if anything is."""
    if _NUMBERS.get(row.id) == words_before + 1 and row.head in _NUMBERS and row.form:
        return None
    if row.id != str(words_before + 1):
        match = _ID.fullmatch(row.id)
        if not match:
            return f"{quoted(row.id)} is not an ID such as 3, 2-3 or 5.1."
        if not match[2]:
            hint = " Is a blank line missing?" if row.id == "1" else ""
            return f"expected word {words_before + 1}, but found {row.id}.{hint}"
        if int(match[1]) != words_before + (match[2] == "-"):
            return f"row {row.id} cannot follow word {words_before}."
    elif row.head != BLANK and not _HEAD.fullmatch(row.head):
        return f"the head {quoted(row.head)} is neither a word's number nor _."
    return None if row.form else "the word's form is empty."


def rows_fault(rows: Sequence[Row]) -> str | None:
    """Say what is wrong with rows that were not read from a table, if anything is."""
    words = 0
    for row in rows:
        if cause := row_fault(row, words):
            return cause
        words += row.id.isdigit()
    fault = tree_fault(rows)
    return fault[0] if fault else None


def tree_fault(rows: Sequence[Row], cycles: bool = False) -> tuple[str, int] | None:
    """Return what is wrong with the heads or the ranges, and at which word."""
    heads = [0] + [0 if row.head == BLANK else int(row.head) for row in rows if row.id.isdigit()]
    for row in rows if len(rows) >= len(heads) else ():
        if "-" in row.id:
            first, last = map(int, row.id.split("-"))
            if not first < last < len(heads):
                return f"the range {row.id} does not cover existing words.", min(
                    first, len(heads) - 1
                )
    if max(heads) >= len(heads):
        token = next(token for token, head in enumerate(heads) if head >= len(heads))
        return f"head {heads[token]} does not exist: the last word is {len(heads) - 1}.", token
    reached = [0] * len(heads)  # from which word each was first reached
    for start in () if cycles else range(1, len(heads)):
        token = start
        while token and not reached[token]:
            reached[token], token = start, heads[token]
        if token and reached[token] == start:
            cycle = sorted(set(ancestry(tuple(heads[1:]), token)))
            return f"the heads form a cycle: {'-'.join(map(str, cycle))}.", cycle[0]
    return None


def format_table(comments: Sequence[str], rows: Sequence[Row], names: Sequence[str]) -> str:
    if names == STANDARD and not any(map(_EXTRA, rows)):
        table: list[Sequence[str]] = list(map(_CELLS, rows))
    else:
        table = [_cells_named(row, names) for row in rows]
    text = "\n".join(map("\t".join, table))
    if table and text.count("\t") + text.count("\n") >= sum(map(len, table)):
        pairs = zip(rows, map("".join, table), strict=True)
        row = next(row for row, cells in pairs if "\t" in cells or "\n" in cells)
        raise Unwritable(f"row {row.id} holds a tab or a line break.")
    return "\n".join([*comments, text] if table else comments)


def _cells_named(row: Row, names: Sequence[str]) -> list[str]:
    named = cells_of(row)
    unnamed = [cell for name, cell in row.extra if name.isdigit()]
    return [named.get(name, BLANK) for name in names] + unnamed


def cells_of(row: Row) -> dict[str, str]:
    return dict(zip(STANDARD, _CELLS(row), strict=True)) | dict(row.extra)


def bare_rows(sentence: Sentence) -> tuple[Row, ...]:
    """Return rows that hold only the words, and where the text has no space between them."""
    joined = joined_words(sentence)
    return tuple(
        Row(str(token), word, misc="SpaceAfter=No" if token in joined else BLANK)
        for token, word in enumerate(sentence.words, 1)
    )


def joined_words(sentence: Sentence) -> set[int]:
    """Return the words that the next one follows without a space in the sentence's text."""
    spans = offsets(sentence.text, sentence.words) if sentence.text else ()
    return {n for n in range(1, len(spans)) if spans[n - 1][0] < spans[n - 1][1] == spans[n][0]}
