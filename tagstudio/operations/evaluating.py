"""Scoring one source's analyses against another's."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from tagstudio.addresses import shown
from tagstudio.analysis.pairing import Mismatch, pair
from tagstudio.analysis.scores import score
from tagstudio.formats import ReadOptions, read_document
from tagstudio.model.errors import FormatError, TagStudioError
from tagstudio.model.sentence import Sentence
from tagstudio.operations.files import is_project
from tagstudio.operations.progress import Progress, no_progress, tracked
from tagstudio.operations.sources import Report, read_sentences, refuse, rules_of


@dataclass(frozen=True, slots=True)
class Evaluation:
    scores: dict[str, float]  # percentages
    sentences: int
    failed: int  # sentences whose system record could not be read; they count as wrong
    treeless: tuple[int, ...] = ()  # sentences whose system derivation is invalid


def evaluate(
    gold: Path,
    system: Path,
    options: ReadOptions | None = None,
    report: Report = refuse,
    progress: Progress = no_progress,
) -> Evaluation:
    """Score two files or projects, or refuse if their sentences are not the same."""
    numbered = paired(gold, system, options, report)
    pairs = [(ours, theirs) for _, ours, theirs in numbered]
    scores = score(tracked(pairs, progress, len(pairs)), rules_of(gold))
    if not scores:
        raise TagStudioError(
            f"There is nothing to score: {shown(gold)} has {_contents(ours for ours, _ in pairs)} "
            f"and {shown(system)} has {_contents(theirs for _, theirs in pairs)}. "
            "Both need syntax, dependencies, roles or graphs."
        )
    treeless = tuple(
        number
        for number, _, theirs in numbered
        if "f1" in scores and theirs and theirs.syntax and theirs.syntax.tree is None
    )
    return Evaluation(scores, len(pairs), sum(theirs is None for _, theirs in pairs), treeless)


def paired(
    gold: Path, system: Path, options: ReadOptions | None = None, report: Report = refuse
) -> list[tuple[int, Sentence, Sentence | None]]:
    """Return each gold sentence with its number, from 1, and the system's, or None if unread."""
    golds, systems = _read(gold, options, report), _read(system, options, report)
    try:
        places = pair(golds, systems)
    except Mismatch as mismatch:
        source, index = (
            (gold, mismatch.gold) if mismatch.system is None else (system, mismatch.system)
        )
        raise FormatError(source, _line_of(source, index or 0, options), mismatch.cause) from None
    return [
        (ours + 1, sentence, None if theirs is None else systems[theirs])
        for ours, theirs in places
        if (sentence := golds[ours])
    ]


def _read(source: Path, options: ReadOptions | None, report: Report) -> list[Sentence | None]:
    """Return the sentences, with None in the place of each unreadable record."""
    found: list[Sentence | None] = []

    def keep_place(problem: FormatError) -> None:
        found.append(None)
        report(problem)

    for sentence in read_sentences(source, options, keep_place):
        found.append(sentence)
    return found


def _line_of(source: Path, index: int, options: ReadOptions | None) -> int:
    """Return where a file's record starts; 0 for a project or a pipe, which we cannot reread."""
    if is_project(source) or not source.is_file():
        return 0
    records = read_document(source, options or ReadOptions()).records
    return next((record.line for record in islice(records, index, None)), 0)


def _contents(sentences: Iterable[Sentence | None]) -> str:
    layers = {layer for sentence in sentences if sentence for layer in sentence.layers}
    names = ("graphs" if layer == "graph" else layer for layer in sorted(layers))
    return ", ".join(names) or "no analyses"
