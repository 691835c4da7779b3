"""Writing files without a project: converting one, or streaming sentences into one."""

from collections.abc import Container, Iterable, Iterator
from itertools import chain, islice, pairwise
from pathlib import Path

from tagstudio.addresses import shown
from tagstudio.formats import ReadOptions, Unwritable, default_layout, extras, read_document
from tagstudio.model.errors import FormatError, TagStudioError
from tagstudio.model.sentence import Layer, Sentence
from tagstudio.operations.files import is_project, same_file, writing_to
from tagstudio.operations.output import Output, Place, Summary, choose_format
from tagstudio.operations.progress import Item, Progress, no_progress, tracked
from tagstudio.operations.unmasking import with_words
from tagstudio.tag import HeadRules

_LOOK_AHEAD = 200  # sentences whose layers decide a format that the user did not name


def convert(
    file: Path,
    out: Path,
    options: ReadOptions | None = None,
    format: str | None = None,
    rules: HeadRules | None = None,
    progress: Progress = no_progress,
    numbers: Container[int] | None = None,
    words: Path | None = None,
) -> tuple[int, Summary]:
    """Write a file, or the sentences with these `numbers`, in the same format or another.

    `words` is a corpus that has the words which the file masks.
    Return how many sentences were read, and what was written.
    """
    if is_project(file):
        raise TagStudioError(f"{shown(file)}: this is a project; use `tagstudio export`.")
    if same_file(file, out):
        raise TagStudioError(f"{out}: converting would replace the input; write to another file.")
    document = read_document(file, options or ReadOptions())
    unmatched: list[FormatError] = []
    if words:
        if same_file(words, out):
            raise TagStudioError(f"{out}: that would replace the words; write to another file.")
        document, unmatched = with_words(document, file, words, options or ReadOptions())
    opening, records = _peek(document.records)
    layers = _layers(record.sentence for record in opening if record.sentence)
    format, notes = choose_format(out, format, [document.layout.format], layers)
    verbatim = format == document.layout.format
    read = 0
    with writing_to(out) as stream:
        output = Output(stream, document.layout if verbatim else default_layout(format), rules)
        output.notes += notes
        output.problems += unmatched
        pairs = pairwise(chain(tracked(records, progress), [None]))
        for position, (record, following) in enumerate(pairs):
            assert record, "only the last item is None"
            if numbers is not None and position + 1 not in numbers:
                continue
            read += record.sentence is not None
            output.warnings += record.warnings
            output.problems += [record.problem] if record.problem else []
            if verbatim:
                place = Place(
                    "", position, record.before, record.source, record.after, document.layout
                )
                output.copy(place, following is None, broken=record.sentence is None)
            elif record.sentence:
                try:
                    output.write(record.sentence)
                    output.lost.update(extras(record.source, document.layout))
                except Unwritable as error:
                    output.unwritable(file, record.line, position + 1, error)
        return read, output.finish(out)


def write_sentences(
    sentences: Iterable[Sentence],
    out: Path | str,
    format: str | None = None,
    *,
    rules: HeadRules | None = None,
    imported: str | None = None,
) -> Summary:
    """Stream sentences to a file, which appears only when it is whole.

    Without a `format`, the extension decides; else the `imported` format, if it holds the
    sentences' layers; else one that does. Sentences that cannot be written become `problems`.
    """
    out = Path(out)
    with writing_to(out) as stream:  # first, so that a bad path is refused before any long work
        opening, sentences = _peek(sentences, needed=not format)
        format, notes = choose_format(out, format, [imported] if imported else [], _layers(opening))
        output = Output(stream, default_layout(format), rules)
        output.notes += notes
        for number, sentence in enumerate(sentences, 1):
            if sentence == Sentence(()):
                output.keep_place()
                continue
            try:
                output.write(sentence)
            except Unwritable as error:
                output.unwritable(out, 0, number, error)
        return output.finish(out)


def _peek(items: Iterable[Item], needed: bool = True) -> tuple[list[Item], Iterator[Item]]:
    items = iter(items)
    opening = list(islice(items, _LOOK_AHEAD * needed))
    return opening, chain(opening, items)


def _layers(sentences: Iterable[Sentence]) -> set[Layer]:
    return {layer for sentence in sentences for layer in sentence.layers}
