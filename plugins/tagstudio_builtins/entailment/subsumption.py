"""Whether a premise's arcs hold all of a hypothesis's."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from tagstudio_builtins.entailment.english import ARTICLES, DUMMIES, VAGUE
from tagstudio_builtins.entailment.matching import consistent_matches
from tagstudio_builtins.entailment.reading import Reading
from tagstudio_builtins.entailment.rules import Link, deep_role
from tagstudio_builtins.entailment.words import Word

UNSPOKEN = "unspoken"  # the rule by which "something" matches a trace
_MOST_OPTIONS = 60  # only a premise that repeats the same two words has more


class Comparison(NamedTuple):
    premise: Reading
    hypothesis: Reading
    missing: list[Word]  # the hypothesis's words that the premise lacks
    denied: list[Word]  # those that it only negates
    matches: dict[Link, Link | None]  # each required arc, with the premise's that matches it

    @property
    def holds(self) -> bool:
        return not self.missing and not self.denied and all(self.matches.values())


def compare(premise: Reading, hypothesis: Reading) -> Comparison:
    places: dict[Word, set[Word]] = {}
    missing, denied, dummies = list[Word](), list[Word](), set[Word]()
    for word in hypothesis.words:
        if _is_free(word):
            continue
        found = {other for other in premise.words if other.lemmas & word.lemmas}
        if _is_dummy(word) or (not found and word.lemmas & VAGUE and not word.is_possessor):
            found = {other for other in premise.words if other.is_verb or not word.is_verb}
            dummies.add(word)
        places[word] = found
        if not word.head and word not in _negated(hypothesis):
            places[word] = found - _negated(premise)
        if not places[word] and word not in dummies:
            (denied if found else missing).append(word)
    options = {}
    for link in _required(hypothesis, dummies):
        dependents, heads = places[link.dependent], places[link.head]
        alike = _options(link, premise, hypothesis, link.dependent in dummies)
        fitting = (each for each in alike if each.dependent in dependents and each.head in heads)
        options[link] = list(islice(fitting, _MOST_OPTIONS))
    return Comparison(premise, hypothesis, missing, denied, consistent_matches(options))


def _negated(reading: Reading) -> set[Word]:
    return {
        head for word, head, *_ in reading.links if word.is_negation and word.token < head.token
    }


def _is_dummy(word: Word) -> bool:
    return word.form in DUMMIES or (word.form in ("who", "whom", "what") and word.phrase == "WHNP")


def _is_free(word: Word) -> bool:
    """Whether a hypothesis may use the word as it likes: tense, mood and articles do not count."""
    if word.is_relative_pronoun:
        return word.form in ("that", "which") or bool(word.head and word.head.head)
    return (
        word.is_punctuation
        or word.is_auxiliary
        or word.is_conjunction
        or word.is_copula
        or word.tag in ("EX", "POS")
        or (word.form in ARTICLES and word.label in ("ADJ", "SUB"))
        or deep_role(word) is not None
    )


def _required(hypothesis: Reading, dummies: set[Word]) -> list[Link]:
    """List the arcs that the premise must have, the main clause's first."""
    links = [each for each in hypothesis.links if not any(map(_is_free, each[:2]))]
    # A modifier counts as said of its noun, so "the red car" matches "the car is red".
    replaced = {(link.head, link.dependent) for link in links if link.label.isdigit()}
    replaced |= {(word, word.first_conjunct) for word in hypothesis.words if word.first_conjunct}
    links = [link for link in links if link.label != "ADJ" or link[:2] not in replaced]
    # Whatever is done, somebody does it.
    uses = Counter(word for link in links for word in link[:2])
    idle = {word for word in dummies if uses[word] == 1}
    order = {word: place for place, word in enumerate(hypothesis.words)}
    return sorted(
        (link for link in links if link.label != "0" or link.dependent not in idle),
        key=lambda link: max(order[link.dependent], order[link.head]),
    )


def _options(link: Link, premise: Reading, hypothesis: Reading, is_dummy: bool) -> Iterator[Link]:
    """Yield the premise's arcs that would do for this one, whatever their words."""
    word, head, label, _ = link
    # Parsers waver between argument and modifier for all but noun phrases.
    is_loose = label != "0" and not (label.isdigit() and word.is_nominal)
    for other in premise.links:
        if other.label == label or (is_loose and other.label != "0"):
            yield other
    if is_dummy and label == "1":
        yield from (
            Link(w, w, label, UNSPOKEN) for w in premise.words if w.is_passive or w.empty_nodes
        )
    # They also waver inside names and compounds, where the same words must mean the same.
    first, last = sorted((word.token, head.token))
    phrase = [hypothesis.by_token[token] for token in range(first, last + 1)]
    if not any((w.is_verb and w.is_finite) or w.is_preposition or w.is_auxiliary for w in phrase):
        for shift in (start - first for start in premise.by_token):
            same = (premise.by_token.get(each.token + shift) for each in phrase)
            if all(a and a.form == b.form for a, b in zip(same, phrase, strict=True)):
                ends = (premise.by_token[each.token + shift] for each in (word, head))
                yield Link(next(ends), next(ends), label, "same phrase")
