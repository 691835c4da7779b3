"""Files to records. Nothing is dropped: a record that cannot be read keeps its text."""

import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain, islice, pairwise
from pathlib import Path
from typing import NamedTuple, TypeVar

from tagstudio.formats.encodings import Block, read_blocks, read_whole
from tagstudio.formats.identify import format_for, format_of, refined
from tagstudio.formats.mica import read_grammar
from tagstudio.formats.records import Document, Grammar, Layout, Passage, ReadOptions, Record
from tagstudio.formats.registry import format_named
from tagstudio.model.errors import FormatError
from tagstudio.model.limits import MAX_RECORD_BYTES

_NEWLINE = re.compile(r"\r\n?|\n")
_LONE_RETURN = re.compile(r"\r(?!\r?\n)")
_DEFAULTS = ReadOptions()
_UNSETTLED = MAX_RECORD_BYTES  # characters: the furthest that splitting looks ahead
Item = TypeVar("Item")


class Piece(NamedTuple):
    """The text of a record that has not been read yet."""

    text: str
    line: int


def read_document(path: Path | str, options: ReadOptions = _DEFAULTS) -> Document:
    """Open a file, or standard input for `-`. Raise FormatError if it has no readable record."""
    whole = read_whole(path, options.encoding)
    view = _plain_view(whole.text)
    layout = _layout(whole, view, path, options)
    grammar = read_grammar(options.grammar) if options.grammar else None
    records = _readable(_records(whole.text, view, layout, path, grammar), lambda one: one, path)
    title = "standard input" if str(path) == "-" else Path(path).name
    return Document(title, layout, records)


def stream_document(
    path: Path | str, options: ReadOptions = _DEFAULTS
) -> tuple[Callable[[Piece], Record], Iterator[Piece]]:
    """Like `read_document`, but in constant memory, and leaving each record to be read later.

    The function that reads a piece can be sent to another process.
    """
    blocks = read_blocks(path, options.encoding)
    first, second = next(blocks), list(islice(blocks, 1))
    if second and Path(path).is_file():  # a wrong encoding is better found before the work
        deque(read_blocks(path, options.encoding), maxlen=0)
    layout = _layout(first, _plain_view(first.text), path, options)
    grammar = read_grammar(options.grammar) if options.grammar else None
    read = partial(_read_piece, layout, path, grammar)
    return read, _readable(_pieces(chain([first], second, blocks), layout), read, path)


def _layout(opening: Block, view: str, path: Path | str, options: ReadOptions) -> Layout:
    newline = _NEWLINE.search(opening.text)
    name = options.format or format_for(path) or format_of(view)
    layout = Layout(name, opening.encoding, opening.bom, newline[0] if newline else "\n")
    if name == "text":
        layout = replace(layout, lines=options.lines, tokenized=options.tokenized)
    return refined(layout, view, path, named=options.format is not None)


def _readable(
    items: Iterator[Item], read: Callable[[Item], Record], path: Path | str
) -> Iterator[Item]:
    """Return the items, once one of them has turned out to hold a sentence."""
    opening = []
    for item in items:
        opening.append(item)
        if read(item).sentence:
            return chain(opening, items)
    problem = read(opening[0]).problem if opening else None
    raise problem or FormatError(path, 0, "no sentences were found.")


def _pieces(blocks: Iterable[Block], layout: Layout) -> Iterator[Piece]:
    """Split a window at a time. Records near its end wait, since what follows may bear on them."""
    text, line, waiting = "", 1, 0
    for block, following in pairwise(chain(blocks, [None])):
        assert block, "only the last item is None"
        text += block.text
        if following and len(text) < 2 * waiting:  # or an endless record would take quadratic time
            continue
        view, counted, done = _plain_view(text), 0, 0
        settled = len(view) - _UNSETTLED if following else len(view)
        spans = [at for at in format_named(layout.format).split(view, layout) if at[1] <= settled]
        if following:  # stop at a line's end if there is one, since indentation matters
            ending = (count for count, (_, end) in enumerate(spans, 1) if view[end] in "\r\n")
            del spans[max(ending, default=len(spans)) :]
        for start, end in spans:
            line += view.count("\n", counted, start)
            yield Piece(view[start:end], line)
            counted, done = start, end
        text, line = text[done:], line + view.count("\n", counted, done)
        waiting = len(text)


def _read_piece(layout: Layout, path: Path | str, grammar: Grammar | None, piece: Piece) -> Record:
    return _read(piece.text, layout, path, piece.line, grammar)


def _plain_view(text: str) -> str:
    """Return text of the same length in which every line ends in `\\n`.

    The byte order marks left by joining files, and DOS's end-of-file mark, become spaces.
    """
    view = _LONE_RETURN.sub("\n", text) if "\r" in text else text
    view = view.replace("\n\ufeff", "\n ")
    view = " " + view[1:] if view.startswith("\ufeff") else view
    return view[:-1] + " " if view.endswith("\x1a") else view


def _records(
    text: str, view: str, layout: Layout, path: Path | str, grammar: Grammar | None
) -> Iterator[Record]:
    spans = format_named(layout.format).split(view, layout)
    first_lines: dict[str, int] = {}
    line, counted, done = 1, 0, 0
    for span, following in pairwise(chain(spans, [None])):
        assert span, "only the last item is None"
        start, end = span
        line += view.count("\n", counted, start)
        record = _read(view[start:end], layout, path, line, grammar)
        warnings = record.warnings
        if record.sentence and (name := record.sentence.id):
            if name in first_lines:
                cause = f'the id "{name}" is also used on line {first_lines[name]}; both are kept.'
                warnings += (FormatError(path, line, cause),)
            first_lines.setdefault(name, line)
        before, source, after = text[done:start], text[start:end], "" if following else text[end:]
        yield Record(before, source, after, line, record.sentence, record.problem, warnings)
        counted, done = start, end


def read_record(source: str, layout: Layout, path: Path | str, line: int) -> Record:
    """Read the text of one record, as when a broken one has been mended."""
    view = _plain_view(source)
    spans = list(format_named(layout.format).split(view, layout))
    if len(spans) == 1:
        start, end = spans[0]
        record = _read(view[start:end], layout, path, line + view.count("\n", 0, start))
    elif spans and layout.format == "text":
        record = _read(view.strip(), layout, path, line)
    else:
        problem = FormatError(path, line, f"expected one sentence, but found {len(spans)}.")
        record = Record("", source, "", line, None, problem)
    return replace(record, source=source, line=line)


def _read(
    source: str, layout: Layout, path: Path | str, line: int, grammar: Grammar | None = None
) -> Record:
    passage = Passage(source.replace("\r", ""), path, line, grammar)
    try:
        if len(source) > MAX_RECORD_BYTES // 4 and len(source.encode()) > MAX_RECORD_BYTES:
            raise passage.error("the record is longer than 1 MB.")
        sentence = format_named(layout.format).read(passage, layout)
    except FormatError as problem:
        return Record("", source, "", line, None, problem.with_traceback(None))
    return Record("", source, "", line, sentence, None, tuple(passage.warnings))
