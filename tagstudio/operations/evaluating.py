"""Scoring one source's analyses against another's."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from tagstudio.analysis.pairing import Mismatch, pair
from tagstudio.analysis.scores import score
from tagstudio.formats import ReadOptions
from tagstudio.model.errors import FormatError, TagStudioError
from tagstudio.model.sentence import Sentence
from tagstudio.operations.progress import Progress, no_progress
from tagstudio.operations.sources import Report, read_sentences, refuse, rules_of


@dataclass(frozen=True, slots=True)
class Evaluation:
    scores: dict[str, float]  # percentages
    sentences: int
    failed: int  # sentences whose system record could not be read; they count as wrong


def evaluate(
    gold: Path,
    system: Path,
    options: ReadOptions | None = None,
    report: Report = refuse,
    progress: Progress = no_progress,
) -> Evaluation:
    """Score two files or projects, or refuse if their sentences are not the same."""
    golds, systems = _read(gold, options, report), _read(system, options, report)
    try:
        places = pair(golds, systems)
    except Mismatch as mismatch:
        source = gold if mismatch.system is None else system
        raise FormatError(source, 0, mismatch.cause) from None
    pairs = [
        (sentence, None if theirs is None else systems[theirs])
        for ours, theirs in places
        if (sentence := golds[ours])
    ]

    def watched() -> Iterator[tuple[Sentence, Sentence | None]]:
        for done, both in enumerate(pairs):
            progress(done, len(pairs))
            yield both

    scores = score(watched(), rules_of(gold))
    if not scores:
        raise TagStudioError(
            f"There is nothing to score: {gold} has {_contents(golds)} and {system} has "
            f"{_contents(systems)}. Both need syntax, or both dependencies; graphs are not scored."
        )
    return Evaluation(scores, len(pairs), sum(theirs is None for _, theirs in pairs))


def _read(source: Path, options: ReadOptions | None, report: Report) -> list[Sentence | None]:
    """Return the sentences, with None in the place of each unreadable record."""
    found: list[Sentence | None] = []

    def keep_place(problem: FormatError) -> None:
        found.append(None)
        report(problem)

    for sentence in read_sentences(source, options, keep_place):
        found.append(sentence)
    return found


def _contents(sentences: list[Sentence | None]) -> str:
    layers = {layer for sentence in sentences if sentence for layer in sentence.layers}
    names = ("graphs" if layer == "graph" else layer for layer in sorted(layers))
    return ", ".join(names) or "no analyses"
