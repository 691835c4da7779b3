"""Where a parser is confident of something else than what was annotated."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import exp, log

from tagstudio.analysis.checks.findings import Finding, cited, word
from tagstudio.model.dependencies import Dependencies
from tagstudio.model.derivation import Derivation
from tagstudio.model.tree import split_label
from tagstudio.tag.odds import ScoreSheet

CONFIDENT = 0.9
Ranking = Sequence[Sequence[tuple[int, str, float]]]


def disputed_syntax(derivation: Derivation, sheet: ScoreSheet) -> Iterator[Finding]:
    words = derivation.words
    heads = ["the root", *(cited(words, [token]) for token in range(1, len(words) + 1))]
    supertags, tags, functions = map(_places, (sheet.supertags, sheet.tags, sheet.functions))
    for token, entry in enumerate(derivation.entries, 1):
        own = split_label(entry.label_at(entry.supertag.top)).functions
        function = "".join(f"-{each}" for each in own)
        aspects = (
            ("tag", sheet.tag_scores, sheet.tags, tags.get(entry.pos), entry.pos),
            (
                "supertag",
                sheet.supertag_scores,
                sheet.supertags,
                supertags.get(entry.supertag),
                entry.supertag,
            ),
            ("head", sheet.arc_scores, heads, entry.attachment.head, heads[entry.attachment.head]),
            ("function", sheet.function_scores, sheet.functions, functions.get(function), function),
        )
        for aspect, scores, names, index, name in aspects:
            if scores is None:
                continue
            row = scores[token - 1]
            best = int(row.argmax())
            if best != index and row[best] > log(CONFIDENT):
                weight = _weight(
                    aspect, float(row[best]), None if index is None else float(row[index])
                )
                message = _wording(heads[token], aspect, name, names[best], exp(row[best]))
                yield Finding("parser", weight, message, "trees", word(token))


def disputed_dependencies(dependencies: Dependencies, ranking: Ranking) -> Iterator[Finding]:
    words = [row.form for row in dependencies.words]
    names = ["the root", *(cited(words, [token]) for token in range(1, len(words) + 1))]
    for token, (head, ranked) in enumerate(zip(dependencies.heads, ranking, strict=True), 1):
        best, _, probability = ranked[0]
        if head is not None and head != best and probability > CONFIDENT:
            own = next((p for each, _, p in ranked if each == head), _LEAST)
            weight = _weight("head", log(probability), log(max(own, _LEAST)))
            message = _wording(names[token], "head", names[head], names[best], probability)
            yield Finding("parser", weight, message, "dependencies", word(token))


_LEAST = 1e-6


def _weight(aspect: str, best: float, own: float | None) -> float:
    return -own if own is not None else 5


def _wording(word: str, aspect: str, own: str, preferred: str, probability: float) -> str:
    sure = f"{min(probability, 0.99):.0%} sure"
    return (
        f"The {aspect} of {word} is {own or 'none'}; the parser is {sure} of {preferred or 'none'}."
    )


@lru_cache(maxsize=8)
def _places(names: tuple[str, ...]) -> dict[str, int]:
    return {name: index for index, name in enumerate(names)}
