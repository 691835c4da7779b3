"""Filling in the words of a PropBank skeleton file from the corpus that it annotates."""

from dataclasses import replace
from pathlib import Path

from tagstudio.analysis.masks import aligned, is_masked, unmasked
from tagstudio.formats import Document, ReadOptions, Record, read_document
from tagstudio.formats.propbank import MASK
from tagstudio.model.errors import FormatError
from tagstudio.model.tree import escape

HOW_TO_FILL = (
    "The words are masked. Fill them in with `tagstudio convert FILE --words CORPUS.conllu "
    "-o OUT.gold_conll`, or import the corpus and attach this file to it."
)
NO_PARTNER = "left out: no sentence with words has this one's place, length and tags."


def with_words(
    document: Document, file: Path, corpus: Path, options: ReadOptions
) -> tuple[Document, list[FormatError]]:
    """Return the document with its words, and the sentences that it had to leave out."""
    records = list(document.records)
    masked = [each.sentence if is_masked(each.sentence) else None for each in records]
    if not any(masked):
        raise FormatError(file, 0, f"no sentence here has {MASK} for its words.")
    full = [each.sentence for each in read_document(corpus, replace(options, format=None)).records]
    partners = aligned(masked, full)
    if not partners:
        raise FormatError(corpus, 0, f"these are not the sentences of {file}.")
    kept: list[Record] = []
    problems = []
    for index, record in enumerate(records):
        sentence = masked[index]
        if sentence is None:
            kept.append(record)
        elif index in partners and (partner := full[partners[index]]):
            first, *rest = record.source.split(MASK, len(partner.words))
            filled = (escape(word) + after for word, after in zip(partner.words, rest, strict=True))
            source = first + "".join(filled)
            kept.append(replace(record, source=source, sentence=unmasked(sentence, partner)))
        else:
            problems.append(FormatError(file, record.line, NO_PARTNER))
    kept[0] = replace(kept[0], before=records[0].before)
    kept[-1] = replace(kept[-1], after=records[-1].after)
    return replace(document, records=iter(kept)), problems
