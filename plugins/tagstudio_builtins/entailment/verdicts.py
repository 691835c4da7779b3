"""An answer with its reasons, as plain values."""

from dataclasses import dataclass
from typing import NamedTuple

from tagstudio.plugin import Derivation
from tagstudio_builtins.entailment.reading import Reading
from tagstudio_builtins.entailment.rules import Link
from tagstudio_builtins.entailment.subsumption import UNSPOKEN, Comparison
from tagstudio_builtins.entailment.words import Word

_ROLES = {"0": "the subject of", "1": "the object of", "2": "the indirect object of"}


class Triple(NamedTuple):
    """An arc between tokens, with the rule that added it, or none if the derivation has it."""

    dependent: int
    head: int
    label: str
    rule: str = ""


class Analysis(NamedTuple):
    derivation: Derivation
    added: tuple[Triple, ...]
    source: str  # which parse it is, such as "corrected parse"


@dataclass(frozen=True, slots=True, repr=False)
class Verdict:
    """True if the premise entails the hypothesis. `str(verdict)` is YES or NO."""

    entailed: bool
    premise: Analysis
    hypothesis: Analysis
    matches: dict[Triple, Triple | None]  # each arc that is required, with the premise's
    lacking: tuple[int, ...]  # the hypothesis's tokens that the premise lacks, or denies
    mentioned: tuple[int, ...]  # the premise's tokens that the hypothesis has too
    reasons: tuple[str, ...]

    def __bool__(self) -> bool:
        return self.entailed

    def __str__(self) -> str:
        return "YES" if self else "NO"

    def __repr__(self) -> str:
        return f"<{self}: {' '.join(self.reasons)}>"

    def _repr_svg_(self) -> str:
        from tagstudio_builtins.entailment.view import Judged, Pair

        return Judged([(Pair("", ""), self)])._repr_svg_()


def verdict_of(comparison: Comparison, sources: tuple[str, str]) -> Verdict:
    premise, hypothesis, missing, denied, matches = comparison
    used = {lemma for link in matches for word in link[:2] for lemma in word.lemmas}
    return Verdict(
        comparison.holds,
        _analysis(premise, sources[0]),
        _analysis(hypothesis, sources[1]),
        {_triple(link): match and _triple(match) for link, match in matches.items()},
        tuple(word.token for word in missing + denied),
        tuple(word.token for word in premise.words if word.lemmas & used),
        tuple(dict.fromkeys(_reasons(comparison))),
    )


def _analysis(reading: Reading, source: str) -> Analysis:
    added = tuple(_triple(link) for link in reading.links if link.rule)
    return Analysis(reading.derivation, added, source)


def _triple(link: Link) -> Triple:
    return Triple(link.dependent.token, link.head.token, link.label, link.rule)


def _reasons(comparison: Comparison) -> list[str]:
    premise, _, missing, denied, matches = comparison
    if comparison.holds:
        found = [_matched(link, match) for link, match in matches.items() if match]
        return found or ["The hypothesis asks for nothing but words that the premise has."]
    unmatched = (link for link, match in matches.items() if not match)
    return [
        *(f"The premise has no word like {_quoted(word)}." for word in missing),
        *(f"The premise negates {_quoted(word)}." for word in denied),
        *(_unmatched(link, premise) for link in unmatched if not {*link[:2]} & {*missing, *denied}),
    ]


def _matched(link: Link, match: Link) -> str:
    if match.rule == UNSPOKEN:
        return f"{_quoted(link.dependent)} is the unspoken object of {_quoted(match.head)}."
    rule = f" (rule: {match.rule})" if match.rule else ""
    return f"{_quoted(match.dependent)} is {_relation(match)}{rule}."


def _unmatched(link: Link, premise: Reading) -> str:
    """Say what the hypothesis needs, and what the premise has there instead."""
    word, head, label, _ = link
    needed = f"The hypothesis needs {_quoted(word)} to be {_relation(link)}."
    alike = [each for each in premise.links if each.head.lemmas & head.lemmas]
    if any(each.label == label and each.dependent.lemmas & word.lemmas for each in alike):
        return f"{needed} The premise says that only of another occurrence of these words."
    rivals = (each.dependent for each in alike if each.label == label and label.isdigit())
    if named := dict.fromkeys(_quoted(each) for each in rivals if not each.is_relative_pronoun):
        return f"{needed} In the premise, that is {' and '.join(list(named)[:3])}."
    own = (each for each in premise.links if each.dependent.lemmas & word.lemmas)
    if instead := next(own, None):
        return f"{needed} In the premise, it is {_relation(instead)}."
    return f"{needed} The premise has none."


def _relation(link: Link) -> str:
    word, head, label, _ = link
    if label == "0" and not head.is_verb:
        return f"described by {'the phrase with ' * head.is_preposition}{_quoted(head)}"
    is_argument = label == "0" or word.is_nominal
    return f"{_ROLES.get(label if is_argument else '', 'attached to')} {_quoted(head)}"


def _quoted(word: Word) -> str:
    return f"“{word.text}”"
