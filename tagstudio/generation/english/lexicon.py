"""The open-class words for a concept, their inflections, and how its roles are voiced.

General English comes from PropBank and tagged text. A sembank's own counts take over from it as
they grow.
"""

import math
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import Any, NamedTuple

from lemminflect import getAllInflections, getAllInflectionsOOV

from tagstudio.generation.english.forms import ADJECTIVE, ADVERB, NOUN, VERB, category_of
from tagstudio.generation.english.words import Words, is_frame, lemma_of, lemma_words

Counts = Mapping[str, Mapping[str, int]]

_GENERAL_WEIGHT = 2.0  # general English counts as this many of the sembank's examples
_UPOS = {"V": "VERB", "N": "NOUN", "J": "ADJ"}
_PLURALS = {"person": "people", "one": "ones", "other": "others", "sheep": "sheep", "fish": "fish"}
_ADVERBS = {"good": "well", "hard": "hard", "fast": "fast", "late": "late", "true": "truly"}
_ARTICLES = {"NN the": 0.27, "NN a": 0.2, "NN": 0.06, "NN other": 0.15}
_ARTICLES |= {"NNS the": 0.07, "NNS": 0.15, "NNS other": 0.06}


@dataclass(frozen=True, slots=True)
class Usage:
    """What extraction counted in a sembank."""

    words: Counts = field(default_factory=dict)  # concept: "noun decision"
    ways: Counts = field(default_factory=dict)  # "want-01 :ARG1": "infinitive"
    phrases: Counts = field(default_factory=dict)  # a form and a subgraph: its words


class Reading(NamedTuple):
    words: Words
    prior: float


@lru_cache(maxsize=50_000)
def inflect(lemma: str, tag: str) -> str:
    if tag == "NNS" and lemma in _PLURALS:
        return _PLURALS[lemma]
    if tag == "NNS" and is_plural(lemma):
        return lemma
    if tag in ("VB", "NN") or not (lemma.isascii() and lemma.isalpha()):
        return lemma
    forms = getAllInflections(lemma, _UPOS[tag[0]]) or getAllInflectionsOOV(lemma, _UPOS[tag[0]])
    fallback = forms.get("VBD" if tag == "VBN" else "VB", (lemma,))
    return str(forms.get(tag, fallback)[0])


def is_plural(noun: str) -> bool:
    """Some concepts are plural already: `politics`, `arts`."""
    if noun in ("people", "men", "women", "children", "police"):
        return True
    return noun.endswith("s") and not noun.endswith(("ss", "us", "is", "as", "news"))


def compared(adjective: str, degree: str) -> Words:
    """`taller`, or `more beautiful`."""
    forms = getAllInflections("good" if adjective == "well" else adjective)
    single = forms.get("JJR" if degree == "more" else "JJS")
    return (single[0],) if single else (degree, adjective)


class Lexicon:
    def __init__(self, general: Mapping[str, Any], usage: Usage) -> None:
        self.categories: Counts = general["categories"]
        self._articles: Counts = general["articles"]
        self._frames = general["frames"]
        self.usage = usage
        self.shares = cache(self._shares)
        self.readings = cache(self._readings)

    def leaning(self, concept: str, category: str) -> float:
        """How much of a concept's use is in this word class."""
        return sum(self.shares(concept).get(category, {}).values())

    def roles(self, concept: str) -> Mapping[str, str]:
        """A frame's numbered roles, with PropBank's function tags such as GOL."""
        return self._frames[concept]["roles"] if concept in self._frames else {}

    def ways(self, concept: str, category: str, role: str) -> Counter[str]:
        """How often a role was a subject, an `object to`, an `infinitive`, and so on."""
        frame = self._frames.get(concept)
        ways = Counter(frame["ways"].get(f"{category} {role}", {}) if frame else {})
        return ways + Counter(self.usage.ways.get(f"{concept} {category} {role}", {}))

    def articles(self, noun: str) -> dict[str, float]:
        """The share of each number with each kind of determiner, such as `NNS the`."""
        counts = self._articles.get(noun, {})
        total = sum(counts.values()) + 4
        return {
            name: (counts.get(name, 0) + 4 * share) / total for name, share in _ARTICLES.items()
        }

    def agent_noun(self, concept: str) -> str | None:
        verb = lemma_of(concept)
        nouns = (
            verb.removesuffix("e") + "er",
            verb.removesuffix("e") + "or",
            verb + verb[-1] + "er",
        )
        known = (
            noun
            for noun in nouns
            if NOUN in self.categories.get(noun, {}) or "NN" in getAllInflections(noun)
        )
        return next(known, None) if len(verb) > 3 and verb not in ("have", "like") else None

    def _readings(self, concept: str, category: str) -> list[Reading]:
        """A concept's likeliest words in one class. An adjective lends its adverb."""
        shares = dict(self.shares(concept).get(category, {}))
        if category == ADVERB:
            for adjective, share in self.shares(concept).get(ADJECTIVE, {}).items():
                if adverb := self._adverb(adjective):
                    shares[adverb] = shares.get(adverb, 0) + share
        total = sum(shares.values())
        return [
            Reading(tuple(words.split()), math.log(share / total))
            for words, share in Counter(shares).most_common(3)
            if share > total / 20
        ]

    def _adverb(self, adjective: str) -> str | None:
        stems = (adjective, adjective[:-1] + "i", adjective + "al", adjective.removesuffix("le"))
        known = (
            adverb
            for adverb in (stem + "ly" for stem in stems)
            if ADVERB in self.categories.get(adverb, {}) or "RB" in getAllInflections(adverb)
        )
        return _ADVERBS.get(adjective) or next(known, None)

    def _shares(self, concept: str) -> dict[str, dict[str, float]]:
        general, own = self._general_counts(concept), self.usage.words.get(concept, {})
        counts = Counter(
            {key: _GENERAL_WEIGHT * n / sum(general.values()) for key, n in general.items()}
        )
        counts.update(own)
        shares: dict[str, dict[str, float]] = {}
        for key, count in counts.items():
            category, _, words = key.partition(" ")
            if (share := count / counts.total()) > 0.01:
                shares.setdefault(category, {})[words] = share
        return shares

    def _general_counts(self, concept: str) -> dict[str, float]:
        lemma = " ".join(lemma_words(concept))
        last = lemma.split()[-1]
        seen = self.categories.get(last, {})
        classes = {category_of(tag) for tag in getAllInflections(last)} | set(seen)
        counts = {
            f"{kind} {lemma}": seen.get(kind, 0) + 0.5 for kind in sorted(filter(None, classes))
        }
        if not is_frame(concept):
            counts.pop(f"{VERB} {lemma}", None)
            return counts or {f"{NOUN} {lemma}": 1}
        aliases = self._frames.get(concept, {}).get("words")
        if not aliases:
            return counts if counts and lemma == last else {f"{VERB} {lemma}": 1}
        # PropBank's own counts tell the senses apart; those of plain text fill its gaps.
        plain = {}
        for alias in aliases:
            category, _, words = alias.partition(" ")
            count = self.categories.get(words, {}).get(category, 0) + 0.5 * (" " not in words)
            plain[alias] = (count + 0.1) * (4 if words == lemma else 1)
        if adverb := seen.get(ADVERB) if lemma == last else None:
            plain[f"{ADVERB} {lemma}"] = adverb
        total = sum(plain.values())
        return {alias: aliases.get(alias, 0) ** 0.7 + 8 * n / total for alias, n in plain.items()}
