"""Files of pairs: a premise, a tab, a hypothesis, and perhaps a tab and the right answer."""

import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from tagstudio.plugin import TagStudioError
from tagstudio.plugin.corpora import FormatError, read_text
from tagstudio_builtins.entailment.judging import Judge
from tagstudio_builtins.entailment.verdicts import Verdict

EXAMPLE = Path(__file__).with_name("example.tsv")
_ANSWERS = {
    **dict.fromkeys(("yes", "y", "true", "1", "entailment"), True),
    **dict.fromkeys(("no", "n", "false", "0", "not_entailment", "neutral", "contradiction"), False),
}
_HEADINGS = (
    ("premise", "text", "sentence1"),
    ("hypothesis", "sentence2"),
    ("answer", "gold", "label", "gold_label", "entailment"),
)
_QUOTED = re.compile(r'"((?:[^"]|"")*)"')


class Pair(NamedTuple):
    premise: str
    hypothesis: str | None  # None on a line without a tab
    answer: str = ""  # as it is written
    line: int = 0

    @property
    def gold(self) -> bool | None:
        return _ANSWERS.get(self.answer.lower())


def read_pairs(path: Path, encoding: str | None = None) -> list[Pair]:
    """Return a pair for each line but blank ones, comments, a heading and the titles above it."""
    pairs: list[Pair] = []
    columns = [0, 1, 2]
    for number, line in enumerate(read_text(path, encoding).split("\n"), 1):
        cells = [_cell(text) for text in line.split("\t")]
        if named := _columns(cells):
            columns = named
            pairs = pairs if any(pair.hypothesis for pair in pairs) else []
        elif any(cells) and not (cells[0].startswith("#") and not any(cells[1:])):
            premise, hypothesis, answer = ("".join(cells[at : at + 1]) for at in columns)
            pairs.append(Pair(premise, hypothesis if len(cells) > 1 else None, answer, number))
    if not any(pair.premise and pair.hypothesis for pair in pairs):
        raise FormatError(path, 0, "no line has a premise, a tab and a hypothesis.")
    return pairs


def _columns(cells: list[str]) -> list[int] | None:
    """Return where a heading puts the premise, hypothesis and answer, if this is one."""
    names = [cell.lower().removeprefix("#").strip() for cell in cells]
    premise, hypothesis, answer = (
        next((at for at, name in enumerate(names) if name in heading), None)
        for heading in _HEADINGS
    )
    if premise is None or hypothesis is None:
        return None
    return [premise, hypothesis, max(premise, hypothesis) + 1 if answer is None else answer]


def _cell(text: str) -> str:
    """Undo a spreadsheet's quoting. A CSV reader would run on past a sentence's unpaired quote."""
    quoted = _QUOTED.fullmatch(text.strip())
    return (quoted[1].replace('""', '"') if quoted else text).strip()


def texts_of(pairs: Sequence[Pair]) -> set[str]:
    return {text for pair in pairs for text in (pair.premise, pair.hypothesis) if text}


def judge_all(
    judge: Judge, pairs: Sequence[Pair], progress: Callable[[int, int | None], None]
) -> Iterator[tuple[Pair, Verdict | str]]:
    """Yield each pair with its verdict, or with the reason why it has none."""
    for done, pair in enumerate(pairs):
        progress(done, len(pairs))
        if pair.hypothesis is None:
            yield pair, "There is no tab between a premise and a hypothesis."
        elif pair.hypothesis.upper() in ("YES", "NO"):
            yield pair, "The hypothesis is an answer: a tab is missing, or a line is broken."
        else:
            try:
                yield pair, judge(pair.premise, pair.hypothesis)
            except TagStudioError as error:
                yield pair, str(error)


def score(answers: Sequence[tuple[bool | None, bool]]) -> dict[str, float]:
    """Score (gold, given) answers in percent. Precision, recall and F1 are of YES."""
    scored = [(gold, given) for gold, given in answers if gold is not None]
    if not scored:
        return {}
    right = scored.count((True, True))
    wanted, given = (sum(column) for column in zip(*scored, strict=True))
    shares = {
        "accuracy": (right + scored.count((False, False))) / len(scored),
        "precision": right / max(given, 1),
        "recall": right / max(wanted, 1),
        "f1": 2 * right / max(wanted + given, 1),
    }
    return {"scored": len(scored)} | {name: round(100 * each, 2) for name, each in shares.items()}


def describe(scores: dict[str, float]) -> str:
    return (
        "Accuracy {accuracy:.1f} on {scored:,} with answers. "
        "YES: precision {precision:.1f}, recall {recall:.1f}, F1 {f1:.1f}."
    ).format(**scores)
