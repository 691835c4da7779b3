"""Sentences to records. Each is known to read back before it is handed out."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import TYPE_CHECKING

from tagstudio.formats.conllu import surely_reads_back
from tagstudio.formats.encodings import encode
from tagstudio.formats.reading import read_record
from tagstudio.formats.records import Layout, Unwritable, Written
from tagstudio.formats.registry import format_named
from tagstudio.model.sentence import Sentence

if TYPE_CHECKING:
    from tagstudio.tag import HeadRules

_PLAIN_CONLLU = Layout("conllu")
_FRESH_IDS = {"conllu": "{}", "derivation": "{}", "up": "{}", "propbank": "document:{}"}


def write_record(
    sentence: Sentence,
    layout: Layout,
    source: str | None = None,
    rules: HeadRules | None = None,
    number: int | str | None = None,
) -> Written:
    """Write one record, without separators, or raise Unwritable.

    `source` is the record's earlier text in this format; what was not edited stays as it was.
    `number` is the sentence's place in the output: the id for a fresh one that has none.
    """
    old = read_record(source, layout, "record", 1).sentence if source else None
    if old and old.words == sentence.words:
        sentence = replace(sentence, comments=sentence.comments or old.comments)
    elif not old and number and not sentence.id and layout.format in _FRESH_IDS:
        sentence = replace(sentence, id=_FRESH_IDS[layout.format].format(number))
    earlier = re.sub(r"\r+\n?", "\n", source) if source and old else ""
    text, lost = format_named(layout.format).write(sentence, layout, earlier, rules)
    text = text.replace("\n", layout.newline)
    encode(text, layout)
    if layout == _PLAIN_CONLLU and not source and surely_reads_back(sentence, text):
        return Written(text, lost)
    again = read_record(text, layout, "record", 1)
    if again.sentence is None:
        assert again.problem, "a record has a sentence or a problem"
        raise Unwritable(f"it could not be read back: {again.problem.cause}")
    if len(again.sentence.words) != len(sentence.words) and layout.format != "text":
        raise Unwritable("it would be read back with other words.")
    if source and again.sentence == old:
        text = source
    dropped = [layer for layer in sentence.layers if layer not in again.sentence.layers]
    return Written(text, (*dropped, *lost))
