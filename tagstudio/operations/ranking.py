"""A sentence's best few parses, as records whose comments give their rank and probability."""

from collections.abc import Sequence
from dataclasses import replace

from tagstudio.formats import Layout, Written
from tagstudio.formats.comments import CONLLU, PENMAN
from tagstudio.model.errors import TagStudioError
from tagstudio.model.sentence import Sentence
from tagstudio.operations.output import prepare
from tagstudio.operations.parsing import parse_sentences, with_parse
from tagstudio.plugin import Parse, Parser

_COMMENTED = ("penn", "conllu", "derivation", "penman", "jsonl")


def check_format(format: str) -> None:
    if format not in _COMMENTED:
        raise TagStudioError(
            f"{format} has no place for a parse's rank and probability. "
            f"With --k-best, write one of {', '.join(_COMMENTED)}."
        )


def check_parser(parser: Parser, name: str) -> None:
    ((sample, _),) = parse_sentences(parser, [Sentence(("Ready", "."))])
    try:
        _best(parser, sample, 2)
    except TagStudioError:
        raise TagStudioError(
            f'The parser "{name}" gives only its best parse, so it cannot take --k-best.'
        ) from None


def best_records(
    parser: Parser, parsed: Sentence, count: int, number: int, layout: Layout
) -> list[Written]:
    """Return the records of a sentence that has been parsed, and is the `number`th of its source.

    A fallback has no rivals, and no probability to speak of.
    """
    name, records = parsed.id or str(number), []
    found = [(with_parse(parsed, parse), p) for parse, p in _best(parser, parsed, count)]
    for rank, (sentence, probability) in enumerate(found or [(parsed, 0)], 1):
        values = {"parse_of": name, "rank": str(rank), "probability": f"{probability:.6g}"}
        if layout.format == "penn":
            text, lost = prepare(sentence, layout)
            heading = ", ".join(f"{key} = {value}" for key, value in values.items())
            records.append(Written(f"# {heading}\n{text}", lost))
        else:
            comments = (PENMAN if layout.format == "penman" else CONLLU).updated(
                sentence.comments, values
            )
            ranked = replace(sentence, id=f"{name}.{rank}", comments=tuple(comments))
            records.append(prepare(ranked, layout))
    return records


def _best(parser: Parser, parsed: Sentence, count: int) -> Sequence[tuple[Parse, float]]:
    if parsed.syntax:
        return [(Parse({"syntax": one}), p) for one, p in parser.best_parses(parsed.syntax, count)]
    from tagstudio.plugin.graphs import GraphParser

    if not isinstance(parser, GraphParser):
        raise TagStudioError("This parser gives only its best parse.")
    return [(Parse({"graph": one}), p) for one, p in parser.rank_graphs(parsed.words, count)]
