"""Factoring the extracted rules: the words that voice a concept, and the ways to voice a role."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from lemminflect import getAllLemmas

from tagstudio.amr.spelling import likeness
from tagstudio.generation.english.forms import ADJECTIVE, NOUN, VERB, Form, category_of, way_of
from tagstudio.generation.english.lexicon import Usage
from tagstudio.generation.english.units import Kind, Unit, units_of
from tagstudio.generation.english.words import NEGATIONS
from tagstudio.generation.examples import Example
from tagstudio.generation.ngrams import fold

Fact = tuple[str, str, str]  # a table of Usage, and two keys

_LEMMAS = {VERB: "VERB", NOUN: "NOUN", ADJECTIVE: "ADJ"}
_MOST_WORDS = 8  # in a remembered phrase


def facts_of(example: Example) -> list[Fact]:
    return [*_words(example), *_ways(example), *_phrases(example)]


def count_usage(facts: Iterable[Fact]) -> Usage:
    tables: dict[str, defaultdict[str, Counter[str]]] = {
        name: defaultdict(Counter) for name in ("words", "ways", "phrases", "guesses")
    }
    for table, first, second in facts:
        tables[table][first][second] += 1
    # A word unlike its concept may be the aligner's mistake, unless it keeps coming back.
    for concept, guesses in tables.pop("guesses").items():
        total = guesses.total() + tables["words"][concept].total()
        tables["words"][concept].update({w: n for w, n in guesses.items() if n > max(1, total / 4)})
    return Usage(
        **{name: {k: dict(v) for k, v in table.items() if v} for name, table in tables.items()}
    )


def _heads(example: Example) -> Iterator[tuple[int, int, str]]:
    """Yield each node that an open-class word voices, with the word's place and class."""
    for node, (place, *_) in example.alignment.words.items():
        category = category_of(example.tags[place])
        if category and example.dag.nodes[node].kind == "instance":
            yield node, place, category


def _words(example: Example) -> Iterator[Fact]:
    for node, place, category in _heads(example):
        concept, word = example.dag.nodes[node].label, example.words[place].lower()
        if category != ADJECTIVE or example.tags[place] != "JJ":
            word = getAllLemmas(word).get(_LEMMAS.get(category, ""), (word,))[0]
        plain = "-" not in concept.rstrip("0123456789").rstrip("-") and word.isalpha()
        # "unhappy" would hide a negation, or add one.
        negated = ":polarity" in example.dag.nodes[node].roles or word in NEGATIONS
        if plain and not (negated and word[:3] != concept[:3]) and word not in ("be", "have", "do"):
            sure = likeness(concept, word) >= 0.3 and word[:2] == concept[:2]
            yield "words" if sure else "guesses", concept, f"{category} {word}"


def _ways(example: Example) -> Iterator[Fact]:
    for number, place, category in _heads(example):
        node = example.dag.nodes[number]
        for position, arc in enumerate(node.arcs):
            _, span, label = example.cuts[number, position]
            if not label or example.dag.nodes[arc.target].kind != "instance":
                continue
            may_lead = category == ADJECTIVE or arc.role == ":ARG0" or ":ARG0" not in node.roles
            key = f"{node.label} {category} {arc.role}"
            if span.start > place:
                words, tags = (
                    each[span.start : span.stop] for each in (example.words, example.tags)
                )
                marked = "PP" if label.startswith("IN+N") else label
                yield "ways", key, way_of(marked, words, tags)
            elif label == "NP" and category != NOUN and may_lead and arc.role[:4] == ":ARG":
                yield "ways", key, "passive" if example.tags[place] == "VBN" else "subject"


def _phrases(example: Example) -> Iterator[Fact]:
    numbers = {n.variable: i for i, n in enumerate(example.dag.nodes) if n.kind == "instance"}
    for unit in units_of(example.graph).walk():
        if not (unit.is_overt and unit.shape and isinstance(unit.source, str) and _is_safe(unit)):
            continue
        node = numbers[unit.source]
        _, span, label = example.cuts[example.alignment.primary[node]]
        places = [p for p in span if example.tags[p][0].isalpha() or example.words[p] in "-,"]
        while places and not example.tags[places[-1]][0].isalpha():
            places.pop()
        words = [example.words[p] for p in places]
        if not 0 < len(words) <= _MOST_WORDS or NEGATIONS.intersection(map(str.lower, words)):
            continue
        if not _is_spelled(unit, words):
            continue
        if words[0] != "I" and not example.tags[places[0]].startswith("NNP"):
            words[0] = words[0].lower()
        number = "plural" if any(example.tags[p] in ("NNS", "CC") for p in places) else "singular"
        if node == 0 or (label == "NP" and unit.kind is Kind.CONCEPT and not unit.gap):
            form = Form.OBJECT if node else Form.MAIN
            label = label if label.isalpha() else "S"
            yield "phrases", f"{form} {unit.shape}", " ".join([label, number, *words])


def _is_spelled(unit: Unit, words: list[str]) -> bool:
    """Whether the words are well written, and say what the subgraph says in so many words."""
    if any(word == "i" or fold(word) != word.lower() != "an" for word in words):
        return False
    return all(
        any(likeness(part.concept, word) for word in words)
        for part in unit.walk()
        if part.is_overt and part.concept not in ("person", "thing", "date-entity")
    )


def _is_safe(unit: Unit) -> bool:
    """Negations, names and numbers are always voiced by rule, so that none can be lost."""
    return not any(part.negated or part.kind is Kind.LITERAL for part in unit.walk())
