"""Files to records. Nothing is dropped: a record that cannot be read keeps its text."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, pairwise
from pathlib import Path

from tagstudio.formats.encodings import read_text
from tagstudio.formats.identify import format_for, format_of, refined
from tagstudio.formats.mica import read_grammar
from tagstudio.formats.records import Document, Grammar, Layout, Passage, ReadOptions, Record
from tagstudio.formats.registry import format_named
from tagstudio.model.errors import FormatError
from tagstudio.model.limits import MAX_RECORD_BYTES

_NEWLINE = re.compile(r"\r\n?|\n")
_LONE_RETURN = re.compile(r"\r(?!\r?\n)")
_DEFAULTS = ReadOptions()


def read_document(path: Path | str, options: ReadOptions = _DEFAULTS) -> Document:
    """Open a file, or standard input for `-`. Raise FormatError if it has no readable record."""
    text, encoding, bom = read_text(path, options.encoding)
    view = _plain_view(text)
    newline = _NEWLINE.search(text)
    name = options.format or format_for(path) or format_of(view)
    layout = Layout(name, encoding, bom, newline[0] if newline else "\n")
    if name == "text":
        layout = replace(layout, lines=options.lines, tokenized=options.tokenized)
    layout = refined(layout, view, path, named=options.format is not None)
    grammar = read_grammar(options.grammar) if options.grammar else None
    records = _records(text, view, layout, path, grammar)
    opening = []
    for record in records:
        opening.append(record)
        if record.sentence:
            title = "standard input" if str(path) == "-" else Path(path).name
            return Document(title, layout, chain(opening, records))
    problem = opening[0].problem if opening else None
    raise problem or FormatError(path, 0, "no sentences were found.")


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
