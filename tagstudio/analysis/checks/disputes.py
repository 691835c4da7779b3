"""Where a parser is confident of something else than what was annotated."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import exp, log

from tagstudio.analysis.checks.findings import Finding, cited, word
from tagstudio.analysis.search.hits import Domain
from tagstudio.model.dependencies import Dependencies
from tagstudio.model.derivation import Derivation
from tagstudio.model.tree import split_label
from tagstudio.tag import placements
from tagstudio.tag.odds import ScoreSheet

Ranking = Sequence[Sequence[tuple[int, str, float]]]  # each word's heads, relations and odds
# These and the weights in `_dispute` come from a logistic regression on planted errors.
_TRUST = {"tag": 0.0, "supertag": 1.0, "function tag": 0.3, "head": 0.4, "placement": 1.0}
_LEVELS = "flat", "nested"  # a modifier is a sister of the head, or of a phrase round the head
_UNSEEN = exp(-8.5)  # the probability of a label that the model does not know
_LEAST_WEIGHT = 5


def disputed_syntax(derivation: Derivation, sheet: ScoreSheet) -> list[Finding]:
    """The parser's word counts for less in a sentence where it is unsure of much."""
    doubt = -2.5 * float(sheet.supertag_scores.max(1).mean() + sheet.arc_scores.max(1).mean())
    found = (each._replace(weight=each.weight - doubt) for each in _syntax(derivation, sheet))
    return [finding for finding in found if finding.weight >= _LEAST_WEIGHT]


def _syntax(derivation: Derivation, sheet: ScoreSheet) -> Iterator[Finding]:
    names = _names(derivation.words)
    functions = [
        "".join(f"-{each}" for each in split_label(entry.label_at(entry.supertag.top)).functions)
        for entry in derivation.entries
    ]
    for aspect, scores, labels, annotated in (
        ("tag", sheet.tag_scores, sheet.tags, [entry.pos for entry in derivation.entries]),
        ("supertag", sheet.supertag_scores, sheet.supertags, derivation.supertags),
        ("function tag", sheet.function_scores, sheet.functions, functions),
    ):
        places = _places(labels)
        for token, own in enumerate(annotated if scores is not None else (), 1):
            assert scores is not None
            row = scores[token - 1]
            chance = exp(row[places[own]]) if own in places else _UNSEEN
            best = int(row.argmax())
            rivals = (own, chance), (labels[best], exp(row[best]))
            yield from _dispute("trees", names, token, aspect, *rivals, derivation.heads[token - 1])
    for token, (head, row) in enumerate(zip(derivation.heads, sheet.arc_scores, strict=True), 1):
        if (best := int(row.argmax())) != head:
            rivals = (names[head], exp(row[head])), (names[best], exp(row[best]))
            yield from _dispute("trees", names, token, "head", *rivals, head, best)
    if sheet.level_scores is not None:
        for token, placement in placements(derivation).items():
            head, step = derivation.entry(token).attachment.head, int(placement.step > 0)
            levels = list(zip(_LEVELS, map(exp, sheet.level_scores[token - 1, head]), strict=True))
            rivals = levels[step], levels[1 - step]
            yield from _dispute("trees", names, token, "placement", *rivals, head)


def disputed_dependencies(dependencies: Dependencies, ranking: Ranking) -> Iterator[Finding]:
    names = _names([row.form for row in dependencies.words])
    for token, (head, ranked) in enumerate(zip(dependencies.heads, ranking, strict=True), 1):
        best, _, probability = ranked[0]
        if head is not None and head != best:
            chance = next((p for each, _, p in ranked if each == head), ranked[-1][2])
            rivals = (names[head], chance), (names[best], probability)
            yield from _dispute("dependencies", names, token, "head", *rivals, head, best)


def _dispute(
    domain: Domain,
    names: Sequence[str],
    token: int,
    aspect: str,
    own: tuple[str, float],
    preferred: tuple[str, float],
    *related: int,
) -> Iterator[Finding]:
    """Weigh how unlikely the annotation is, and how sure the parser is of something else."""
    (label, chance), (other, certainty) = own, preferred
    if chance >= certainty or certainty < 0.5:
        return
    surprise, sureness = -log(max(chance, 1e-6)), -log(max(1 - certainty, 0.002))
    weight = 0.55 * surprise + 0.7 * sureness + _TRUST[aspect]
    weight -= not any(map(str.isalnum, names[token]))  # punctuation is attached by convention
    if weight >= _LEAST_WEIGHT:
        message = (
            f"The {aspect} of {names[token]} is {label or 'none'}; "
            f"the parser is {min(certainty, 0.99):.0%} sure of {other or 'none'}."
        )
        yield Finding("parser", weight, message, domain, word(token), related)


def _names(words: Sequence[str]) -> list[str]:
    return ["the root", *(cited(words, [token]) for token in range(1, len(words) + 1))]


@lru_cache(maxsize=8)
def _places(labels: tuple[str, ...]) -> dict[str, int]:
    return {label: index for index, label in enumerate(labels)}
